/* Internal. Whether a world is of the release, the schema and the layout that some code was compiled for.
 *
 * All of it is inline, so that it tests the constants of the file that calls it. A linked function might be
 * that of another library, and until a world has passed, nothing but its MrtiIdentity may be read. */
#ifndef MORTISE_INTERNAL_IDENTITY_H
#define MORTISE_INTERNAL_IDENTITY_H

#include "state.h"

/// "MORTISE!". A world of 0.1 starts with a pointer instead.
#define MRTI_WORLD_MAGIC 0x4d4f525449534521u

#define MRTI_TEXT(text) #text
#define MRTI_VERSION_TEXT(major, minor, patch) MRTI_TEXT(major) "." MRTI_TEXT(minor) "." MRTI_TEXT(patch)

// These add to the variable `mrti_layout`. A compiler that optimises folds a run of them into one constant.
#define MRTI_MIX_PAIR(a, b)                                                                                  \
    mrti_layout = ((mrti_layout + (a)) * 0x9e3779b97f4a7c13u + (b)) * 0x9e3779b97f4a7c13u
#define MRTI_MIX_TYPE(Type) MRTI_MIX_PAIR(sizeof(Type), MRTI_ALIGNOF(Type))
// NOLINTNEXTLINE(bugprone-sizeof-expression): of a pointer field, the size of the pointer is meant.
#define MRTI_MIX_FIELD(Type, name) MRTI_MIX_PAIR(offsetof(Type, name), sizeof(((Type *)0)->name))

/// The identity that this file expects, given the generated source that it links and the header that it has.
MRTI_INLINE MrtiIdentity mrti_identity(const MrtiSchema *schema, MrtiHeaderHashes header)
{
    uint64_t mrti_layout = 0;
    MRTI_MIX_TYPE(MrtiWorld);
    MRTI_MIX_TYPE(MrtiStore);
    MRTI_MIX_TYPE(MrtType);
    MRTI_MIX_TYPE(MrtField);
    MRTI_MIX_TYPE(MrtStatus);
    uint64_t version = MRT_VERSION_MAJOR << 20 | MRT_VERSION_MINOR << 10 | MRT_VERSION_PATCH;
    uint64_t release = version << 32 | MRTI_ABI_VERSION;
    MrtiIdentity identity = {MRTI_WORLD_MAGIC, release, mrti_layout, schema->fingerprint, header, NULL};
    return identity;
}

/// Why the runtime that is expected cannot read a world at all, or NULL.
MRTI_INLINE const char *mrti_runtime_mismatch(const MrtiIdentity *found, const MrtiIdentity *expected)
{
    if (found->magic != expected->magic || found->release != expected->release)
        return "it was created by another release of Mortise than " MRTI_VERSION_TEXT(
            MRT_VERSION_MAJOR, MRT_VERSION_MINOR, MRT_VERSION_PATCH);
    if (found->runtime_layout != expected->runtime_layout)
        return "its runtime has another layout: compare the compilers' options for packing and enums";
    return NULL;
}

/// Why a world is not of the expected release, schema and layout, or NULL.
MRTI_INLINE const char *mrti_mismatch(const MrtiIdentity *found, const MrtiIdentity *expected)
{
    const char *cause = mrti_runtime_mismatch(found, expected);
    if (cause)
        return cause;
    if (found->schema != expected->schema || found->header.code != expected->header.code)
        return "it was created from another schema, or from another version of this one";
    if (found->header.layout != expected->header.layout)
        return "its types have another layout: compare packing pragmas, and the headers of extern types";
    return NULL;
}

/// Whether `other` has the release, the schema and the layout of `w`. If not, `w` reports MRT_MISMATCH.
static inline bool mrti_check_match(const MrtiWorld *w, const MrtiWorld *other)
{
    const char *cause = mrti_mismatch(&other->identity, &w->identity);
    if (cause)
        w->identity.report_mismatch(w, cause);
    return !cause;
}

/// Whether there is a world, and it is as expected. A world that is not reports MRT_MISMATCH.
MRTI_INLINE bool mrti_check_identity(const MrtWorld *base, MrtiIdentity expected)
{
    const MrtiIdentity *found = (const MrtiIdentity *)(const void *)base;
    if (!found)
        return false;
    const char *cause = mrti_mismatch(found, &expected);
    if (MRTI_UNLIKELY(cause) && found->magic == MRTI_WORLD_MAGIC)
        found->report_mismatch(base, cause);
    return !cause;
}

#endif
