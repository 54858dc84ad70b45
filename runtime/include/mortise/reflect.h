/* Descriptions of a schema's types. They are constants in the generated code that created the world, and stay
 * valid while that code is loaded: until the program exits, or until its plugin is unloaded.
 *
 * Each `doc` is the declaration's doc comment, with '\n' between its lines, or NULL if it has none. */
#ifndef MORTISE_REFLECT_H
#define MORTISE_REFLECT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The type of one element of a field. Saves store these numbers and those of MrtRole, so they never change.
typedef enum MrtKind {
    MRT_KIND_BOOL,
    MRT_KIND_CHAR,  ///< Plain char. An array of them is text.
    MRT_KIND_INT,   ///< A signed integer of MrtField.size bytes.
    MRT_KIND_UINT,  ///< An unsigned integer of MrtField.size bytes.
    MRT_KIND_FLOAT, ///< float, double or long double, by MrtField.size.
    MRT_KIND_ENUM,
    MRT_KIND_ENTITY,
    MRT_KIND_STRING,
    MRT_KIND_KEY,
    MRT_KIND_STRUCT, ///< A struct or a named union of the schema, or a vector, quaternion or matrix.
    MRT_KIND_POINTER,
    MRT_KIND_EXTERN
} MrtKind;

/// The keyword with which a type was declared.
typedef enum MrtRole {
    MRT_ROLE_COMPONENT,
    MRT_ROLE_TAG,
    MRT_ROLE_TRANSFORM,
    MRT_ROLE_SINGLETON,
    MRT_ROLE_POOL,
    MRT_ROLE_STRUCT,
    MRT_ROLE_BUILTIN, ///< vec3, quat and the like.
    MRT_ROLE_LIST = 7,
    MRT_ROLE_RELATION = 8,
    MRT_ROLE_EVENT = 9
} MrtRole;

/// One named value of an enum.
typedef struct MrtEnumValue {
    const char *name;
    const char *was; ///< Its former name, or NULL.
    int value;
    const char *doc;
} MrtEnumValue;

/// An enum of the schema, with its values in order of declaration.
typedef struct MrtEnum {
    const char *name;
    const MrtEnumValue *values;
    size_t value_count;
    const char *doc;
} MrtEnum;

typedef struct MrtType MrtType;

/// One member of a struct or a union. The members of an anonymous union are fields of the struct around it.
typedef struct MrtField {
    const char *name;
    const char *was; ///< Its former name, or NULL.
    MrtKind kind;
    bool transient;
    bool varies;      ///< Its size depends on the platform, as that of long and size_t does.
    bool has_default; ///< Its declaration states a default.
    /// It is a function pointer or a `const char *`, and so is taken not to outlive the library that set it.
    bool points_into_code;
    size_t offset; ///< In bytes, from the start of the struct.
    size_t size;   ///< The size of one element in bytes.
    size_t count;  ///< The total number of elements: 1 unless the field is an array.
    size_t rank;   ///< The number of array dimensions: 0 unless the field is an array.
    const size_t *dimensions;
    const MrtType *type;        ///< The struct of MRT_KIND_STRUCT, or the pool of MRT_KIND_KEY.
    const MrtEnum *enumeration; ///< The enum of MRT_KIND_ENUM.

    // Which part is live. A count or a tag is a field of the innermost struct. See mrt_field_live_count.
    bool text;                      ///< Each row of its chars is live up to its terminator.
    const struct MrtField *counter; ///< The count of its first dimension, or NULL.
    const struct MrtField *tag;     ///< For a member of a union, the tag. Otherwise NULL.
    int tag_value;                  ///< The value of the tag that makes this member live.
    size_t union_offset;            ///< For a member of a named union, where that starts in the struct.
    const void *defaults;           ///< The default of a union's member, unless it is a union itself.

    bool unique, indexed; ///< Either makes it a key, by which entities can be found.

    const char *doc;
    bool has_min, has_max; ///< It has these hints for an editor. Nothing enforces them.
    double min, max;       ///< They apply to each element of an array, and to each number of a vector.
} MrtField;

/// A declaration of the schema, or a built-in type. The fields of a transform are those of its local value.
struct MrtType {
    const char *name; ///< As the schema spells it.
    const char *was;  ///< Its former name, or NULL.
    MrtRole role;
    bool direct, tracked, hooks, excluded; ///< Its attributes.
    size_t capacity;                       ///< Zero unless the schema states one.
    size_t size, align;                    ///< Both are zero for a tag.
    const void *defaults;                  ///< A value with every field at its default. NULL for a tag.
    const MrtField *fields;
    size_t field_count;
    bool transient;   ///< It is never saved or hashed.
    bool is_union;    ///< A named union. Its role is MRT_ROLE_STRUCT, and its name a path such as "Order.as".
    bool partly_live; ///< It holds a counted array, a [text] or a union, at any depth.
    const MrtField *label; ///< Its [label] field, or NULL.
    const char *inherited; ///< The name of the hierarchy through which a tag is inherited, or NULL.
    size_t key_count;      ///< Of its unique and indexed fields. With any, it cannot be edited in place.
    /// For a list, a struct whose one field, `value`, is an element. The list itself has no fields: its value
    /// is an MrtListView, and its capacity counts elements. NULL for any other type.
    const MrtType *element;
    const char *group;      ///< The name of a tag's group, or NULL.
    bool single, symmetric; ///< The attributes of a relation. One with no fields has no size or defaults.
    const char *doc;
};

/// A hierarchy of the schema.
typedef struct MrtHierarchy {
    const char *name;
    const char *was;    ///< Its former name, or NULL.
    bool orphans;       ///< Children outlive their parent.
    bool reports_loops; ///< A link that would create a cycle is suspended rather than refused.
    const char *doc;
} MrtHierarchy;

/// What a declared query asks of one type. A type in an `any` term may have a second entry.
typedef struct MrtQueryTerm {
    MrtId id;
    bool with, without, optional, changed;
    bool reads, writes; ///< The query's iterator has the type's value, and may write it.
    int any; ///< The number of its `any` term, from 1, or else zero. Those of one term are adjacent.
} MrtQueryTerm;

/// A query of the schema. Its terms leave out the excluded tags that it does not name.
typedef struct MrtDeclaredQuery {
    const char *name;
    const MrtQueryTerm *terms;
    size_t term_count;
    const char *doc;
} MrtDeclaredQuery;

/// One type of a prefab.
typedef struct MrtPrefabMember {
    MrtId id;
    size_t offset; ///< Of its value in the prefab's struct. A tag or a list has no value there.
} MrtPrefabMember;

/// A prefab of the schema.
typedef struct MrtPrefab {
    const char *name;
    const char *was;                ///< Its former name, or NULL.
    const MrtPrefabMember *members; ///< Those of its base come first.
    size_t member_count;
    size_t size, align;   ///< Of the struct that a spawn takes.
    const void *defaults; ///< Such a struct.
    const char *doc;
    const uint64_t *mask; ///< Private.
} MrtPrefab;

/// A list's value in the calls by id. Each element takes MrtType.element->size bytes.
typedef struct MrtListView {
    const void *values;
    size_t count;
} MrtListView;

/// Returns the type's field with this name, or NULL if there is none or either argument is NULL.
MRTI_API const MrtField *mrt_type_field(const MrtType *type, const char *name);

/// Returns how many of a field's `count` elements are live: fewer in a counted array, and none in a member
/// that its tag does not select. `holder` points to the struct that has the field, or to the union in its
/// struct.
MRTI_API size_t mrt_field_live_count(const MrtField *field, const void *holder);

#ifdef __cplusplus
}
#endif

#endif
