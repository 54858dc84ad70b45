/* Random changes. Values are few, so that one often changes to what it was. */
#include <stdio.h>

#include "fixture.h"

// Mostly one of the first few, so that changes meet.
static MrtEntity pick_entity(MirrorWorld *w, Random *random)
{
    MrtQuery it = mrt_query_begin(mirror_world_base(w), &(MrtQueryDesc){.include_excluded = true});
    uint32_t count = (uint32_t)mirror_entity_count(w);
    mrt_query_skip(&it, random_below(random, count > 12 && random_below(random, 8) != 0 ? 12 : count + 1));
    return mrt_query_next(&it) ? it.entity : mirror_entity_create(w);
}

static int32_t pick_value(Random *random)
{
    return (int32_t)random_below(random, 3);
}

static MirrorSlot pick_slot(Random *random)
{
    return (MirrorSlot){pick_value(random), LEADERS_CACHE};
}

static MirrorBag pick_bag(Random *random)
{
    MirrorBag bag = {.used = (int32_t)random_below(random, 5), .kind = (MirrorKind)random_below(random, 5)};
    for (size_t i = 0; i < COUNT_OF(bag.slots); i++)
        bag.slots[i] = (MirrorSlot){random_below(random, 6) == 0, LEADERS_CACHE};
    bag.slot = pick_slot(random);
    if (bag.kind == MIRROR_KIND_FLAG)
        bag.flag = random_below(random, 2);
    if (bag.kind == MIRROR_KIND_WORD)
        memcpy(bag.word, &"no\0end of text"[pick_value(random) * 2], sizeof bag.word);
    return bag;
}

static void set_component(MirrorWorld *w, Random *random, MrtEntity e)
{
    int32_t value = pick_value(random);
    char text[16];
    (void)snprintf(text, sizeof text, "name %d", (int)random_below(random, 30));
    switch (random_below(random, 9)) {
    case 0: mirror_plain_set(w, e, (MirrorPlain){value}); break;
    case 1: mirror_padded_set(w, e, (MirrorPadded){1, value, -(long)random_below(random, 2)}); break;
    case 2: mirror_spot_set(w, e, (MirrorSpot){.z = (float)value}); break;
    case 3: mirror_cached_set(w, e, (MirrorCached){LEADERS_CACHE, value}); break;
    case 4: mirror_body_set(w, e, (MirrorBody){value, LEADERS_CACHE}); break;
    case 5: mirror_bag_set(w, e, pick_bag(random)); break;
    case 6: mirror_name_set(w, e, (MirrorName){mirror_string_intern(w, text)}); break;
    case 7: mirror_cell_set(w, e, (MirrorCell){value, random_below(random, 9)}); break;
    default: mirror_pose_add(w, e); mirror_pose_set_local_position(w, e, (MrtVec2){(float)value, 1});
    }
}

static void change_list(MirrorWorld *w, Random *random, MrtEntity e)
{
    size_t position = random_below(random, (uint32_t)mirror_path_get(w, e).count + 1);
    switch (random_below(random, 6)) {
    case 0: mirror_path_erase(w, e, position); break;
    case 1: mirror_path_resize(w, e, random_below(random, 20)); break;
    case 2: mirror_cargo_resize(w, e, random_below(random, 120)); break;
    case 3: mirror_cargo_push(w, e, pick_value(random)); break;
    default: mirror_path_insert(w, e, position, pick_slot(random));
    }
}

static void change_link(MirrorWorld *w, Random *random, MrtEntity e)
{
    MrtEntity other = pick_entity(w, random);
    switch (random_below(random, 10)) {
    case 0: mirror_likes_set(w, e, other, (MirrorLikes){pick_value(random), LEADERS_CACHE}); break;
    case 1: mirror_ally_set(w, e, other, (MirrorAlly){pick_value(random), LEADERS_CACHE}); break;
    case 2:
        mirror_likes_unlink(w, e, mrt_relation_target(mirror_world_base(w), MIRROR_RELATION_LIKES, e));
        break;
    case 3:
        mirror_ally_unlink(w, e, mrt_relation_target(mirror_world_base(w), MIRROR_RELATION_ALLY, e));
        break;
    case 4: mirror_targets_link(w, e, other); break;
    case 5: mirror_tree_set_parent(w, e, MRT_NULL); break;
    case 6: mirror_tree_insert_before(w, e, other); break;
    case 7: (random_below(random, 2) ? mirror_pose_pin : mirror_pose_unpin)(w, e); break;
    default: mirror_tree_set_parent(w, e, other);
    }
}

static void change_the_rest(MirrorWorld *w, Random *random)
{
    MrtWorld *base = mirror_world_base(w);
    MrtIter item = mrt_pool_begin_after(base, MIRROR_POOL_ITEM, random_below(random, 4));
    mrt_iter_next(&item);
    MirrorItem value = {pick_value(random), LEADERS_CACHE};
    switch (random_below(random, 9)) {
    case 0: mirror_item_insert(w, value); break;
    case 1: mrt_pool_set(base, MIRROR_POOL_ITEM, item.entity, &value); break;
    case 2: mrt_pool_erase(base, MIRROR_POOL_ITEM, item.entity); break;
    case 3: mirror_rules_set(w, (MirrorRules){value.value, LEADERS_CACHE}); break;
    case 4: mirror_hit_drop(w, random_below(random, 3)); break;
    case 5: mrt_world_send_event(base, MIRROR_EVENT_PING, NULL); break;
    case 6: mirror_ping_clear(w); break;
    default: mirror_hit_send(w, (MirrorHit){value.value, LEADERS_CACHE});
    }
}

static void change_whole_world(MirrorWorld *w, Random *random)
{
    switch (random_below(random, 12)) {
    case 0: mirror_world_clear(w); break;
    case 1: mirror_world_compact(w, &(MrtCompactDesc){.free_strings = random_below(random, 2)}); break;
    case 2: mirror_world_tidy(w); break;
    case 3: mirror_crowd_spawn_many(w, NULL, random_below(random, 4) == 0 ? 1100 : 20, NULL); break;
    case 4: mirror_cached_sort_by_tree(w); break;
    case 5:
        for (size_t left = mirror_entity_count(w); left > 40; left--)
            mirror_entity_destroy(w,
                                  mrt_query_first(mirror_world_base(w), &(MrtQueryDesc){.first_index = 30}));
        break;
    default: mirror_world_sweep(w);
    }
}

void change_something_transient(MirrorWorld *w, Random *random)
{
    if (mirror_entity_count(w) == 0)
        return;
    MrtEntity e =
        mrt_entity_at(mirror_world_base(w), random_below(random, 2) ? random_below(random, 12) : 1050);
    switch (random_below(random, 6)) {
    case 0: mirror_picked_add(w, e); break;
    case 1: mirror_trail_push(w, e, pick_value(random)); break;
    case 2: mirror_scratch_remove(w, e); break;
    case 3: mirror_sound_send(w, (MirrorSound){pick_value(random)}); break;
    default: mirror_scratch_set(w, e, (MirrorScratch){pick_value(random), DEFAULT_CACHE});
    }
    mirror_camera_edit(w)->value = pick_value(random);
    errors.count = 0;
}

void change_something(MirrorWorld *w, Random *random)
{
    static const MrtId tags[] = {MIRROR_ID_LIT, MIRROR_ID_OFF, MIRROR_ID_HIDDEN, MIRROR_ID_IDLE,
                                 MIRROR_ID_BUSY};
    MrtEntity e = pick_entity(w, random);
    MrtId ids[32];
    size_t count = mrt_entity_types(mirror_world_base(w), e, ids, COUNT_OF(ids));
    uint32_t choice = random_below(random, 40);
    if (choice < 12)
        set_component(w, random, e);
    else if (choice < 16)
        change_list(w, random, e);
    else if (choice < 24)
        change_link(w, random, e);
    else if (choice < 28)
        change_the_rest(w, random);
    else if (choice < 31)
        mirror_entity_add(w, e, tags[random_below(random, COUNT_OF(tags))]);
    else if (choice < 35 && count != 0)
        mirror_entity_remove(w, e, ids[random_below(random, (uint32_t)count)]);
    else if (choice == 35)
        (random_below(random, 2) ? mirror_entity_destroy : mirror_entity_destroy_later)(w, e);
    else if (choice == 36)
        change_whole_world(w, random);
    else if (choice == 37)
        mirror_entity_clone(w, w, e);
    else
        change_something_transient(w, random);
    errors.count = 0;
}
