/* Seeded random operations on inherited and tracked tags, compared with a walk up the parents. */
#include "grove.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

enum { SLOTS = 24, TAGS = 5, STEPS = 1500, CAPACITY = 1024 };

typedef MrtEntity ParentOf(const GroveWorld *w, MrtEntity e);

// Each is at its id.
static const struct {
    ParentOf *parent;
    MrtStatus (*add)(GroveWorld *w, MrtEntity e), (*remove)(GroveWorld *w, MrtEntity e);
    bool (*has)(const GroveWorld *w, MrtEntity e), (*has_own)(const GroveWorld *w, MrtEntity e);
    size_t (*count)(const GroveWorld *w);
    bool excluded;
} tags[TAGS] = {
#define CALLS(name, own)                                                                                     \
    grove_##name##_add, grove_##name##_remove, grove_##name##_has, grove_##name##_##own, grove_##name##_count
    [GROVE_ID_DISABLED] = {grove_scene_parent, CALLS(disabled, has_own), true},
    [GROVE_ID_MUTED] = {grove_loose_parent, CALLS(muted, has_own), true},
    [GROVE_ID_LIT] = {grove_scene_parent, CALLS(lit, has_own), false},
    [GROVE_ID_LOUD] = {grove_ring_parent, CALLS(loud, has_own), false},
    [GROVE_ID_ASLEEP] = {NULL, CALLS(asleep, has), true},
};

typedef struct Slot {
    MrtEntity e;
    bool own[TAGS], had[TAGS];
} Slot;

static GroveWorld *w;
static Slot slots[SLOTS];
static Random numbers;
static MrtTick since;
static int announced; ///< `added` less `removed` of Disabled.

static Slot *slot_of(MrtEntity e)
{
    Slot *slot = slots;
    while (slot != slots + SLOTS && !mrt_same(slot->e, e))
        slot++;
    require(slot != slots + SLOTS);
    return slot;
}

static Slot *any_slot(void)
{
    return &slots[random_below(&numbers, SLOTS)];
}

static bool should_have(MrtEntity e, MrtId id)
{
    for (; !mrt_is_null(e); e = tags[id].parent ? tags[id].parent(w, e) : MRT_NULL)
        if (slot_of(e)->own[id])
            return true;
    return false;
}

static void change_a_tag(void)
{
    Slot *slot = any_slot();
    MrtId id = (MrtId)random_below(&numbers, TAGS);
    bool by_id = random_below(&numbers, 2);
    if (random_below(&numbers, 4) == 0) {
        require((by_id ? grove_entity_add(w, slot->e, id) : tags[id].add(w, slot->e)) == MRT_OK);
        slot->own[id] = true;
    } else {
        require((by_id ? grove_entity_remove(w, slot->e, id) : tags[id].remove(w, slot->e)) ==
                (slot->own[id] ? MRT_OK : MRT_MISSING));
        slot->own[id] = false;
    }
}

static void change_a_link(void)
{
    MrtEntity child = any_slot()->e, parent = random_below(&numbers, 8) ? any_slot()->e : MRT_NULL;
    switch (random_below(&numbers, 6)) {
    case 0: grove_scene_set_parent(w, child, parent); break;
    case 1: grove_pose_reparent(w, child, parent); break;
    case 2: grove_scene_insert_before(w, child, parent); break;
    case 3: grove_ring_set_parent(w, child, parent); break;
    default: grove_loose_set_parent(w, child, parent);
    }
}

static void refill_slots(void)
{
    for (Slot *slot = slots; slot != slots + SLOTS; slot++) {
        if (grove_entity_alive(w, slot->e))
            continue;
        *slot = (Slot){.e = MRT_NULL};
        MrtId id = (MrtId)random_below(&numbers, 4 * TAGS);
        if (id < TAGS) {
            grove_entity_spawn(w, GROVE_MASK(id), 1, &slot->e);
            slot->own[id] = true;
        } else if (id == TAGS) {
            slot->e = grove_sleeper_spawn(w, NULL);
            slot->own[GROVE_ID_DISABLED] = slot->own[GROVE_ID_LOUD] = true;
        } else {
            slot->e = grove_entity_create(w);
        }
        require(grove_health_add(w, slot->e) && grove_pose_add(w, slot->e) == MRT_OK);
    }
}

static void follow_move(MrtEntity from, MrtEntity to, void *context)
{
    (void)context;
    slot_of(from)->e = to;
}

static void note_added(GroveWorld *world, MrtEntity e, void *context)
{
    (void)context;
    require(grove_disabled_has_own(world, e));
    announced++;
}

static void note_removed(GroveWorld *world, MrtEntity e, void *context)
{
    (void)context;
    require(grove_disabled_has_own(world, e));
    announced--;
}

static GroveWorld *create_world(void)
{
    return grove_world_create(&(MrtWorldDesc){.capacity = CAPACITY, .on_error = record_error});
}

static void listen(void)
{
    grove_disabled_set_hooks(w, (GroveDisabledHooks){note_added, note_removed, NULL});
}

static void move_to_a_copy(void)
{
    GroveWorld *copy = create_world();
    require(grove_world_copy(copy, w) == MRT_OK);
    grove_disabled_set_hooks(w, (GroveDisabledHooks){0});
    grove_world_destroy(w);
    w = copy;
    since = 0; // Each world has its own ticks.
    listen();
}

static void save_and_load(void)
{
    size_t size = grove_world_save_size(w);
    void *data = malloc(size);
    require(grove_world_save_memory(w, data, size) == MRT_OK &&
            grove_world_load_memory(w, data, size) == MRT_OK);
    free(data);
    for (Slot *slot = slots; slot != slots + SLOTS; slot++)
        slot->own[GROVE_ID_LIT] = false;
}

static void check_clone(MrtEntity source, MrtEntity clone, void *context)
{
    for (MrtId id = 0; id < TAGS; id++)
        require(tags[id].has_own(context, clone) == slot_of(source)->own[id]);
}

static void clone_elsewhere(void)
{
    GroveWorld *other = create_world();
    MrtCloneDesc desc = {.roots = &any_slot()->e, .root_count = 1, .on_clone = check_clone, .context = other};
    require(grove_entity_clone_with(other, w, &desc) == MRT_OK && !grove_world_validate(other));
    grove_world_destroy(other);
}

/// Which entities an operation may mark as changed, besides those that lose a tracked tag.
typedef enum Marks { NO_OTHERS, OTHER_POSES, ANY } Marks;

static Marks operate(void)
{
    uint32_t choice = random_below(&numbers, 100);
    if (choice < 45) {
        change_a_tag();
        return NO_OTHERS;
    }
    if (choice < 85) {
        change_a_link();
        return OTHER_POSES;
    }
    switch (choice) {
    case 85: move_to_a_copy(); break;
    case 86: save_and_load(); break;
    case 87: grove_world_compact(w, &(MrtCompactDesc){.on_move = follow_move}); break;
    case 88: clone_elsewhere(); break;
    case 89: grove_pose_flush(w); break;
    case 90:
    case 91: grove_entity_destroy(w, any_slot()->e); break;
    default: grove_pose_set_local(w, any_slot()->e, grove_pose_default());
    }
    refill_slots();
    return ANY;
}

static void compare_with_model(Marks marks)
{
    size_t counts[TAGS] = {0}, awake = 0;
    int disabled = 0;
    for (Slot *slot = slots; slot != slots + SLOTS; slot++) {
        bool lost = false, skipped = false;
        for (MrtId id = 0; id < TAGS; id++) {
            bool has = should_have(slot->e, id);
            require(tags[id].has(w, slot->e) == has && tags[id].has_own(w, slot->e) == slot->own[id]);
            require(grove_entity_has(w, slot->e, id) == has &&
                    grove_mask_has(grove_mask_of(w, slot->e), id) == has);
            lost |= tags[id].excluded && slot->had[id] && !has;
            skipped |= tags[id].excluded && has;
            counts[id] += slot->had[id] = has;
        }
        awake += !skipped;
        disabled += slot->own[GROVE_ID_DISABLED];
        require(grove_health_changed(w, slot->e, since) == lost || (marks == ANY && !lost));
        require(grove_pose_changed(w, slot->e, since) == lost || (marks != NO_OTHERS && !lost));
    }
    for (MrtId id = 0; id < TAGS; id++)
        require(tags[id].count(w) == counts[id]);
    require(grove_awake_count(w) == awake && grove_query_count(w, GROVE_MASK_NONE, GROVE_MASK_NONE) == awake);
    for (GroveAwake it = grove_awake_begin(w); grove_awake_next(&it); awake--)
        require(it.lit == should_have(it.entity, GROVE_ID_LIT));
    require(awake == 0 && announced == disabled);
    const char *fault = grove_world_validate(w);
    if (fault)
        fail_at(__FILE__, __LINE__, fault);
}

LOOP_TEST(tags_follow_a_plain_model, 8)
{
    numbers = (Random){(uint64_t)_i + 1};
    memset(slots, 0, sizeof slots);
    w = create_world();
    listen();
    refill_slots();
    since = 0;
    Marks marks = ANY;
    for (int step = 0; step < STEPS; step++) {
        char text[64];
        snprintf(text, sizeof text, "seed %d, step %d", _i, step);
        set_circumstances(text);
        compare_with_model(marks);
        // Now and then several operations share a tick, which is when marking a transform takes short cuts.
        bool ticks = random_below(&numbers, 3) != 0;
        since = ticks ? grove_world_tick(w) : since;
        marks = operate();
        marks = ticks ? marks : ANY;
    }
    grove_world_destroy(w);
    ck_assert_int_eq(announced, 0);
}
