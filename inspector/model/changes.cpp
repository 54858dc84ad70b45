#include "changes.h"

namespace mrti_inspector
{
namespace
{

/// Counts the leaves of one value that differ. An array or a list of another length counts as one leaf.
struct ValueComparison {
    const MrtWorld *before, *after;
    Line *path; ///< If it is not null, the count stops at the leaf `wanted`, and leaves its path here.
    uint32_t wanted;
    uint32_t count;

    bool stopped() const
    {
        return path && count > wanted;
    }

    void compare_part(Place a, Place b, const MrtField *field, size_t index)
    {
        size_t length = path ? path->length : 0;
        if (path && field)
            add_to_path(*path, field);
        else if (path)
            path->format("[%zu]", index);
        compare(a, b);
        if (path && !stopped())
            path->truncate(length);
    }

    void compare_fields(const MrtType *record, const void *a, const void *b)
    {
        for (size_t i = 0; i < record->field_count && !stopped(); i++) {
            const MrtField *field = &record->fields[i];
            if (is_saved(field) && (!field->tag || (is_selected(field, a) && is_selected(field, b))))
                compare_part(field_place(field, a), field_place(field, b), field, 0);
        }
    }

    void compare(Place a, Place b)
    {
        if (is_leaf(a))
            count += !same_leaf(before, a, after, b);
        else if (a.rank == 0)
            compare_fields(a.field->type, a.data, b.data);
        else if (a.count != b.count)
            count++;
        else
            for (size_t i = 0; i < place_length(a) && !stopped(); i++)
                compare_part(element_place(a, i), element_place(b, i), nullptr, i);
    }

    void compare_values(const MrtType *type, const void *a, const void *b)
    {
        if (!a || !b)
            return;
        if (!type->element) {
            compare_fields(type, a, b);
            return;
        }
        MrtListView old_list = read_as<MrtListView>(a), new_list = read_as<MrtListView>(b);
        count += old_list.count != new_list.count;
        for (size_t i = 0; old_list.count == new_list.count && i < new_list.count && !stopped(); i++)
            compare_part(list_element_place(type, old_list, i), list_element_place(type, new_list, i),
                         nullptr, i);
    }

    void compare_target(Target target)
    {
        compare_values(mrt_world_type(after, target.id), target_value(before, target),
                       target_value(after, target));
    }
};

struct WorldComparison {
    const MrtWorld *before, *after;
    Changes &changes;

    void add(ChangeKind kind, Target target, uint32_t number = 0)
    {
        if (changes.count++ == changes.kept.count && changes.kept.count < Changes::MOST_KEPT)
            changes.kept.push({kind, target, number});
    }

    void compare(Target target, bool was_there, bool is_there)
    {
        if (was_there != is_there)
            add(is_there ? ChangeKind::added : ChangeKind::removed, target);
        ValueComparison value = {before, after, nullptr, 0, 0};
        if (was_there && is_there)
            value.compare_target(target);
        for (uint32_t i = 0; i < value.count; i++)
            add(ChangeKind::field, target, i);
    }

    void compare_links(MrtId id, MrtEntity e, bool both_ways)
    {
        // A symmetric link reads the same from both ends, and is listed once.
        uint32_t lowest = mrt_world_type(after, id)->symmetric && !both_ways ? e.index : 0;
        for (MrtIter it = mrt_relation_from(after, id, e); mrt_iter_next(&it);)
            if (it.entity.index >= lowest)
                compare({id, e, it.entity}, mrt_relation_has(before, id, e, it.entity), true);
        for (MrtIter it = mrt_relation_from(before, id, e); mrt_iter_next(&it);)
            if (it.entity.index >= lowest && !mrt_relation_has(after, id, e, it.entity))
                add(ChangeKind::removed, {id, e, it.entity});
    }

    void compare_entity(MrtEntity e, bool alone)
    {
        bool was_alive = mrt_entity_alive(before, e), is_alive = mrt_entity_alive(after, e);
        if (was_alive != is_alive)
            add(is_alive ? ChangeKind::created : ChangeKind::destroyed, {MRT_NO_ID, e, MRT_NULL});
        if (!was_alive || !is_alive)
            return;
        for (int h = 0; mrt_world_hierarchy(after, h); h++)
            if (!mrt_same(mrt_hierarchy_parent(before, h, e), mrt_hierarchy_parent(after, h, e)))
                add(ChangeKind::parent, {MRT_NO_ID, e, MRT_NULL}, static_cast<uint32_t>(h));
        const MrtType *type;
        for (MrtId id = 0; (type = mrt_world_type(after, id)); id++) {
            if (type->role == MRT_ROLE_RELATION)
                compare_links(id, e, alone);
            else if (!type->transient && is_entity_type(type))
                compare({id, e, MRT_NULL}, mrt_entity_has_own(before, e, id),
                        mrt_entity_has_own(after, e, id));
        }
    }

    void compare_pool(MrtId id)
    {
        for (MrtIter it = mrt_pool_begin(after, id); mrt_iter_next(&it);)
            compare({id, it.entity, MRT_NULL}, mrt_pool_get(before, id, it.entity) != nullptr, true);
        for (MrtIter it = mrt_pool_begin(before, id); mrt_iter_next(&it);)
            if (!mrt_pool_get(after, id, it.entity))
                add(ChangeKind::removed, {id, it.entity, MRT_NULL});
    }

    void compare_queue(MrtId id)
    {
        size_t count = mrt_world_count(after, id);
        ValueComparison events = {before, after, nullptr, 0, count != mrt_world_count(before, id)};
        for (uint32_t i = 0; events.count == 0 && i < count; i++)
            events.compare_target({id, {i, 0}, MRT_NULL});
        if (events.count != 0)
            add(ChangeKind::events, {id, MRT_NULL, MRT_NULL});
    }

    void compare_all()
    {
        const MrtType *type;
        for (MrtId id = 0; (type = mrt_world_type(after, id)); id++) {
            if (type->role == MRT_ROLE_SINGLETON && !type->transient)
                compare({id, MRT_NULL, MRT_NULL}, true, true);
            else if (type->role == MRT_ROLE_POOL)
                compare_pool(id);
            else if (type->role == MRT_ROLE_EVENT && !type->transient)
                compare_queue(id);
        }
        // What comes and goes is listed first, as it is rare and would be lost among what moves.
        MrtQueryDesc all = MrtQueryDesc();
        all.include_excluded = true;
        for (MrtQuery it = mrt_query_begin(before, &all); mrt_query_next(&it);)
            if (!mrt_entity_alive(after, it.entity))
                compare_entity(it.entity, false);
        for (int lasting = 0; lasting < 2; lasting++)
            for (MrtQuery it = mrt_query_begin(after, &all); mrt_query_next(&it);)
                if (mrt_entity_alive(before, it.entity) == (lasting != 0))
                    compare_entity(it.entity, false);
    }
};

} // namespace

void Changes::find(const MrtWorld *before, const MrtWorld *after, MrtEntity only)
{
    kept.count = count = 0;
    WorldComparison comparison = {before, after, *this};
    if (mrt_is_null(only))
        comparison.compare_all();
    else
        comparison.compare_entity(only, true);
}

Line changed_path(const MrtWorld *before, const MrtWorld *after, const Change &change)
{
    Line path;
    ValueComparison value = {before, after, &path, change.number, 0};
    value.compare_target(change.target);
    return path;
}

} // namespace mrti_inspector
