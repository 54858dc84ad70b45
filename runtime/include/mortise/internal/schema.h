/* Internal. The one constant table through which generated code tells the runtime about a schema. */
#ifndef MORTISE_INTERNAL_SCHEMA_H
#define MORTISE_INTERNAL_SCHEMA_H

#include "../reflect.h"
#include "subsystems.h"

/// Generated code works only with a runtime of the number that it was generated for. Raise it, here and in
/// codegen/mortise/__init__.py and tools/mortise_gdb.py, with any change to the headers of this folder.
#define MRTI_ABI_VERSION 2

enum { MRTI_MAX_IDS = 4096 };

typedef struct MrtiTransformKind MrtiTransformKind;

typedef struct MrtiTransformInfo {
    MrtId id;
    int hierarchy;
    enum { MRTI_TRS2, MRTI_TRS2_ADDITIVE, MRTI_TRS3, MRTI_TRS3D, MRTI_AFFINE2, MRTI_AFFINE3 } builtin;
    const MrtiTransformKind *custom; ///< In place of `builtin`, for a struct of the user's.
    bool lacks_inverse;              ///< That struct has no `invert`.
} MrtiTransformInfo;

/// What `validate` returns when the count of this array is out of range.
typedef struct MrtiCountFault {
    const MrtField *array;
    const char *text;
} MrtiCountFault;

/// A generated header as one file compiled it. Defaults are not in it, so changing one recompiles little.
typedef struct MrtiHeaderHashes {
    uint64_t code;   ///< Of its text, without comments.
    uint64_t layout; ///< Of the sizes and offsets that the compiler gave its types.
} MrtiHeaderHashes;

/// What a world was made by. It starts every world, and code of one release reads that of another, so its
/// members never change. identity.h compares two.
typedef struct MrtiIdentity {
    uint64_t magic;
    uint64_t release;
    uint64_t runtime_layout; ///< A hash of the sizes of the runtime's own structs.
    uint64_t schema;         ///< MrtiSchema.fingerprint.
    MrtiHeaderHashes header;
    /// Calls the world's on_error, in the way of the runtime that made it.
    void (*report_mismatch)(const void *world, const char *cause);
} MrtiIdentity;

typedef struct MrtiSchema {
    int abi_version;      ///< First in every version, so that a runtime can refuse a table it cannot read.
    uint64_t fingerprint; ///< A hash of the schema's text, without comments.
    MrtiHeaderHashes (*header_hashes)(void);
    size_t capacity; ///< Zero unless the schema states one.

    /// First the types that have ids, in id order; then singletons; then pools; then relations; then events;
    /// then structs and the built-in types in use. The first three groups have a store, at the same index.
    const MrtType *types;
    MrtId id_count, singleton_count, pool_count, relation_count, event_count, type_count;

    MrtiGetSubsystem *const *features; ///< The subsystems beyond the core: NULL, or a list that ends with it.
    const MrtHierarchy *hierarchies;
    const MrtiTransformInfo *transforms;
    int hierarchy_count, transform_count;

    /// Sorted by name, as by strcmp. The `mask` of each is that of its spawn group, so has no transient type.
    const MrtPrefab *prefabs;
    int prefab_count;

    const MrtDeclaredQuery *queries;
    int query_count;

    /// The texts of `string` defaults. A world interns them first, so that literals[i] is string i + 1.
    const char *const *literals;
    size_t literal_count;

    const MrtiCountFault *count_faults; ///< One for each counted array, or NULL if there is none.
} MrtiSchema;

static inline MrtId mrti_first_pool(const MrtiSchema *schema)
{
    return schema->id_count + schema->singleton_count;
}

static inline MrtId mrti_store_count(const MrtiSchema *schema)
{
    return mrti_first_pool(schema) + schema->pool_count;
}

/// A relation has an MrtiStore too, for queries and listeners, but does not count as one of the stores.
static inline MrtId mrti_first_relation(const MrtiSchema *schema)
{
    return mrti_store_count(schema);
}

static inline MrtId mrti_end_of_relations(const MrtiSchema *schema)
{
    return mrti_first_relation(schema) + schema->relation_count;
}

/// The types that a program can reach by id, and that a load matches by name.
static inline MrtId mrti_reflected_count(const MrtiSchema *schema)
{
    return mrti_end_of_relations(schema) + schema->event_count;
}

#endif
