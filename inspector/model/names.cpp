#include "names.h"

namespace mrti_inspector
{

static bool holds_text(const MrtField *field)
{
    return field && !field->tag && is_text({field, nullptr, field->rank, field->count});
}

static const MrtField *first_text_field(const MrtType *type)
{
    for (size_t i = 0; i < type->field_count; i++)
        if (holds_text(&type->fields[i]))
            return &type->fields[i];
    return type->label;
}

static const MrtField *name_field(const MrtType *type, int preference)
{
    if (preference == 0)
        return type->label;
    if (preference == 1)
        return strcmp(type->name, "Name") == 0 ? first_text_field(type) : nullptr;
    return mrt_type_field(type, "name");
}

Names::Names(const MrtWorld *w) : world(w)
{
    for (int preference = 0; preference < 3; preference++) {
        for (MrtId id = 0; is_entity_type(mrt_world_type(w, id)); id++) {
            const MrtType *type = mrt_world_type(w, id);
            const MrtField *field = name_field(type, preference);
            if (holds_text(field) && (preference == 0 || field != type->label) &&
                source_count < sizeof sources / sizeof *sources)
                sources[source_count++] = {id, field};
        }
    }
}

static void add_field_text(Line &line, const MrtWorld *w, const MrtField *field, const void *holder)
{
    if (!field || !holder)
        return;
    TextView text = place_text(w, field_place(field, holder));
    line.add(text.chars, text.length);
}

Line Names::name_of(MrtEntity e) const
{
    Line name;
    for (size_t i = 0; i < source_count && name.length == 0; i++)
        add_field_text(name, world, sources[i].field, mrt_entity_get(world, e, sources[i].id));
    return name;
}

// How well a prefab describes an entity, or zero if the entity lacks one of its types. Prefabs often have the
// same types, and then the values that are still the prefab's tell them apart.
static size_t prefab_score(const MrtWorld *w, MrtEntity e, const MrtPrefab *prefab)
{
    size_t score = 0;
    for (size_t i = 0; i < prefab->member_count; i++) {
        MrtPrefabMember member = prefab->members[i];
        const MrtType *type = mrt_world_type(w, member.id);
        if (!type->group && !mrt_entity_has_own(w, e, member.id)) // A group's tag is a state, which passes.
            return 0;
        score += 1024;
        const char *value = static_cast<const char *>(mrt_entity_get(w, e, member.id));
        const char *initial = static_cast<const char *>(prefab->defaults) + member.offset;
        for (size_t f = 0; f < type->field_count; f++) {
            const MrtField &field = type->fields[f];
            score += memcmp(value + field.offset, initial + field.offset, field.size * field.count) == 0;
        }
    }
    return score;
}

// A rare type says more about an entity than a common one, and a tag tends to be a passing state.
static bool says_more(const MrtWorld *w, MrtId a, MrtId b)
{
    bool a_is_tag = mrt_world_type(w, a)->role == MRT_ROLE_TAG,
         b_is_tag = mrt_world_type(w, b)->role == MRT_ROLE_TAG;
    return a_is_tag != b_is_tag ? b_is_tag : mrt_world_count(w, a) < mrt_world_count(w, b);
}

Line Names::kind_of(MrtEntity e) const
{
    enum { MOST_IDS = 16 };
    MrtId ids[MOST_IDS];
    size_t count = mrt_entity_types(world, e, ids, MOST_IDS), best_score = 0;
    const MrtPrefab *best = nullptr, *prefab;
    for (int number = 0; (prefab = mrt_world_prefab(world, number)); number++) {
        size_t score = 2 * prefab->member_count > count ? prefab_score(world, e, prefab) : 0;
        best = score > best_score ? prefab : best;
        best_score = larger(score, best_score);
    }
    Line kind = Line().add(best ? best->name : "");
    for (size_t left = best ? 0 : smaller<size_t>(count, MOST_IDS); left != 0;) {
        size_t rarest = 0;
        for (size_t i = 1; i < left; i++)
            rarest = says_more(world, ids[i], ids[rarest]) ? i : rarest;
        if (source_count == 0 || ids[rarest] != sources[0].id)
            kind.add(kind.length != 0 ? ", " : "").add(mrt_world_type(world, ids[rarest])->name);
        ids[rarest] = ids[--left];
    }
    return kind;
}

Line Names::describe(MrtEntity e) const
{
    if (!mrt_entity_alive(world, e))
        return mrt_is_null(e) ? Line().add("null") : handle_text(e).add(" (dead)");
    Line line = name_of(e);
    if (line.length == 0) {
        line = kind_of(e);
        line.truncate(strcspn(line.text, ","));
    }
    return line.add(line.length != 0 ? " " : "entity ").add(handle_text(e).text);
}

Line Names::describe_key(MrtId pool, MrtKey key) const
{
    const void *value = mrt_pool_get(world, pool, key);
    if (!value)
        return mrt_is_null(key) ? Line().add("null") : handle_text(key).add(" (erased)");
    const MrtType *type = mrt_world_type(world, pool);
    Line line;
    add_field_text(line, world, type->label ? type->label : first_text_field(type), value);
    return line.add(line.length != 0 ? "" : type->name).add(" ").add(handle_text(key).text);
}

Line Names::describe_owner(Target target) const
{
    const MrtType *type = mrt_world_type(world, target.id);
    if (type && (type->role == MRT_ROLE_SINGLETON || type->role == MRT_ROLE_EVENT))
        return Line();
    if (type && type->role == MRT_ROLE_POOL)
        return describe_key(target.id, target.owner);
    return describe(target.owner);
}

Line handle_text(MrtEntity handle)
{
    return Line().format("%lu:%lu", static_cast<unsigned long>(handle.index),
                         static_cast<unsigned long>(handle.generation));
}

} // namespace mrti_inspector
