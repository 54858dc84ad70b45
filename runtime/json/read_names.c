/* Finds the types and hierarchies that a scene names, and advises on a name that the schema lacks. */
#include "json/reader.h"

static int fold_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

// Whether two names differ in nothing but case and one letter that is wrong, missing or extra.
static bool resemble(const char *a, const char *b)
{
    size_t a_end = strlen(a), b_end = strlen(b), start = 0;
    while (start < a_end && fold_case(a[start]) == fold_case(b[start]))
        start++;
    for (; a_end > start && b_end > start && fold_case(a[a_end - 1]) == fold_case(b[b_end - 1]); b_end--)
        a_end--;
    return a_end - start <= 1 && b_end - start <= 1;
}

// `type_index` is that of a type with this name in another section of the scene, or MRT_NO_ID.
static void advise_on_type(MrtiSceneReader *r, const char *name, MrtId type_index, MrtId first, MrtId end)
{
    if (type_index != MRT_NO_ID) {
        const char *section = type_index < mrti_first_pool(r->schema)       ? "singletons"
                              : type_index < mrti_first_relation(r->schema) ? "pools"
                                                                            : "relations";
        mrti_scene_say(r, " (it belongs under \"%s\")",
                       type_index < r->schema->id_count ? "components" : section);
        return;
    }
    if (json_object_get(r->prefabs, name)) {
        mrti_scene_say(r, " (it is a prefab, which belongs under \"base\")");
        return;
    }
    while (first < end && !resemble(name, r->schema->types[first].name))
        first++;
    if (first < end)
        mrti_scene_say(r, " (did you mean \"%s\"?)", r->schema->types[first].name);
}

MrtId mrti_scene_type(MrtiSceneReader *r, const char *name, MrtId first, MrtId end, const char *what)
{
    const json_t *number = json_object_get(r->types, name);
    MrtId type_index = number ? (MrtId)json_integer_value(number) : MRT_NO_ID;
    r->name = r->label = NULL;
    if (type_index < first || type_index >= end) {
        if (mrti_scene_drop(r, name, "", number ? "the type is now of another kind" : "the type is gone"))
            return MRT_NO_ID;
        bool is_first_fault = r->status == MRT_OK;
        mrti_scene_fail(r, MRT_INVALID, "the schema has no %s \"%.160s\"", what, name);
        if (is_first_fault)
            advise_on_type(r, name, type_index, first, end);
        return MRT_NO_ID;
    }
    r->name = name;
    return type_index;
}

MrtId mrti_scene_relation(MrtiSceneReader *r, const char *name)
{
    mrti_scene_at(r, MRTI_NONE, "relations");
    return mrti_scene_type(r, name, mrti_first_relation(r->schema), mrti_end_of_relations(r->schema),
                           "relation");
}

int mrti_scene_linked_hierarchy(MrtiSceneReader *r, const char *name)
{
    int h = mrti_scene_hierarchy(r->schema, name);
    r->name = h >= 0 ? name : NULL;
    if (h < 0 && !mrti_scene_drop(r, name, "", MRTI_HIERARCHY_IS_GONE))
        mrti_scene_fail(r, MRT_INVALID, "the schema has no hierarchy \"%.160s\"", name);
    return h;
}

MrtiTransform *mrti_scene_pinned_transform(MrtiSceneReader *r, const json_t *pin)
{
    const char *name = mrti_scene_name(pin);
    MrtId id = name ? mrti_scene_type(r, name, 0, r->schema->id_count, "transform") : MRT_NO_ID;
    r->name = NULL;
    if (name && id == MRT_NO_ID)
        return NULL;
    const MrtiStore *store = name ? mrti_store(r->side, id) : NULL;
    if (!store || !mrti_bitset_has(&store->present, r->item) ||
        (!store->transform &&
         !mrti_scene_drop(r, store->type->name, "", "it is no longer a transform, so its pins are gone"))) {
        mrti_scene_expected(r, "a transform that the entity has", pin);
        return NULL;
    }
    return store->transform;
}
