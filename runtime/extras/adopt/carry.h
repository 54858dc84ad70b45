/* Carrying over what a load leaves out, from a world of one schema to the world of another that was loaded
 * from it: pointers, undescribed extern values, and transient fields and types.
 *
 * A field is carried if either schema leaves it unsaved. So is every field of a *whole* value, which is one
 * that the load did not write at all. plan.c lists the steps for a type once, values.c runs them for each
 * value, and types.c finds the values. Failures and drops go to the loader. */
#ifndef MORTISE_CARRY_H
#define MORTISE_CARRY_H

#include "extras/load/loader.h"

/// What becomes of one field. The counts and tags of a struct come before the fields that depend on them.
typedef struct MrtiCarryStep {
    struct MrtiCarryStep *next;
    struct MrtiCarryStep *inner; ///< The steps for each element, if it is a struct.
    const MrtField *from;        ///< NULL if there is nothing to take.
    const MrtField *to;
    bool whole;     ///< Its struct is whole, so its count or tag may have changed since it got its default.
    bool lost;      ///< It had a value that it cannot take.
    bool renumbers; ///< It is an enum, and not every value has kept its number.
    bool reported;
    const char *type, *path; ///< As in MrtDrop.
} MrtiCarryStep;

typedef struct MrtiCarry {
    MrtiLoader *in;
    const MrtiWorld *old;
    const void *defaults;
    MrtiCarryStep *steps; ///< NULL if there is nothing to carry.
} MrtiCarry;

/// Whether something of this name and former name, which may be NULL, had that name in the old schema.
static inline bool mrti_was_named(const char *name, const char *was, const char *old_name)
{
    return strcmp(name, old_name) == 0 || (was && strcmp(was, old_name) == 0);
}

/// The value of today's enum that an old one became, or NULL.
const MrtEnumValue *mrti_enum_successor(const MrtEnum *enumeration, const MrtEnumValue *old);

/// Reports the fields that are lost, so call it only for a type that has values.
MrtiCarry mrti_plan_carry(MrtiLoader *in, const MrtiWorld *old, const MrtType *from, const MrtType *to,
                          bool whole);
/// `to` is as the load left it, or has its defaults if it is whole.
void mrti_carry_value(const MrtiCarry *carry, const void *from, void *to);
/// Completes the loader's world, which has been read from a save of `old`.
void mrti_carry_types(MrtiLoader *in, const MrtiWorld *old);

#endif
