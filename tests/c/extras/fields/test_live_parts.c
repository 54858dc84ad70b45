/* Only the live part of a counted array, a text or a union counts, in every call. */
#include <stdio.h>

#include "extras/check/compare.h"
#include "extras/save/digest.h"
#include "extras/save/format.h"
#include "fixture.h"

FIXTURE(create_worlds, destroy_worlds);

enum { JUNK = 0xa5 };

static bool holds(const MrtLoadDesc *save, const char *bytes)
{
    for (size_t i = 0; i + strlen(bytes) <= save->size - MRTI_CHECKSUM_SIZE; i++)
        if (memcmp((const char *)save->data + i, bytes, strlen(bytes)) == 0)
            return true;
    return false;
}

static void require_alike(const LiveWorld *first, const LiveWorld *second)
{
    require(live_world_hash(first) == live_world_hash(second) && !live_world_differs(first, second, NULL));
    char texts[2][2048];
    for (LiveQuery it = live_query_begin(first, LIVE_MASK_NONE, LIVE_MASK_NONE); live_query_next(&it);) {
        live_entity_dump(first, it.entity, texts[0], sizeof texts[0]);
        live_entity_dump(second, it.entity, texts[1], sizeof texts[1]);
        // A dump also shows transient fields, which hold junk here.
        require(strstr(texts[0], ".cache") || strcmp(texts[0], texts[1]) == 0);
    }
}

TEST(worlds_that_differ_only_in_dead_parts_have_one_hash_and_one_save)
{
    for (uint64_t seed = 1; seed <= 100; seed++) {
        LiveWorld *dirty = live_world_create(NULL), *clean = live_world_create(NULL);
        populate(dirty, seed, JUNK);
        populate(clean, seed, (int)seed % 2);
        require_alike(dirty, clean);

        MrtLoadDesc *save = save_of(clean);
        size_t size = save->size;
        void *first = memcpy(malloc(size), save->data, size);
        save = save_of(dirty);
        require(save->size == size && memcmp(save->data, first, size) == 0 && !holds(save, "\xa5"));
        free(first);

        require(live_world_load_with(b, save) == MRT_OK && *drops == '\0');
        require_alike(dirty, b);
        for (int i = 0; i < 2; i++) {
            LiveWorld *w = i ? dirty : clean;
            live_entity_destroy(w, live_query_first(w, LIVE_MASK_NONE, LIVE_MASK_NONE));
            require(
                !mrt_is_null(live_entity_clone(w, b, live_query_first(b, LIVE_MASK_NONE, LIVE_MASK_NONE))));
            require(live_world_compact(w, &(MrtCompactDesc){.free_strings = true}) == MRT_OK);
        }
        require_alike(dirty, clean);
        live_world_destroy(dirty);
        live_world_destroy(clean);
    }
}

TEST(the_tail_of_an_earlier_text_is_in_neither_the_save_nor_the_hash)
{
    LiveBag *bag = live_bag_add(a, hero);
    mrt_text_copy(bag->owner, sizeof bag->owner, "my password");
    mrt_text_copy(bag->owner, sizeof bag->owner, "hi");
    mrt_text_copy(live_bag_add(b, live_entity_create(b))->owner, sizeof bag->owner, "hi");
    ck_assert_str_eq(bag->owner + 3, "password");
    ck_assert(!holds(save_of(a), "password"));
    ck_assert_uint_eq(live_world_hash(a), live_world_hash(b));
}

static const char *difference(void)
{
    static MrtDifference found;
    ck_assert(live_world_differs(a, b, &found) && live_world_hash(a) != live_world_hash(b));
    assert_ok(live_world_copy(b, a));
    return strchr(found.message, ',') + 2;
}

TEST(a_difference_in_a_live_part_is_found_and_named)
{
    LiveBag *bag = live_bag_add(a, hero);
    LiveOrder *order = live_order_add(a, hero);
    assert_ok(live_world_copy(b, a));
    bag->items[0] = 3;
    bag->used = 1;
    ck_assert_str_eq(difference(), "Bag.used: 1 against 0");
    bag->items[0] = 4;
    ck_assert_str_eq(difference(), "Bag.items[0]: 4 against 3");
    bag->owner[2] = '\0';
    ck_assert_str_eq(difference(), "Bag.owner: \"no\" against \"nobody\"");
    *order = (LiveOrder){.kind = LIVE_KIND_CAST, .spell = LIVE_SPELL_FIRE, .as.cast.fire = 1};
    ck_assert_str_eq(difference(), "Order.kind: cast against idle");
    order->as.cast.fire = 2;
    ck_assert_str_eq(difference(), "Order.as.cast.fire: 2 against 1");
}

TEST(arrays_of_values_are_compared_by_their_live_parts)
{
    const MrtType *type = live_world_type(a, LIVE_ID_BAG);
    LiveBag first[2] = {{.used = 1}, {.used = 1}},
            second[2] = {{.used = 1, .items[1] = 5}, {.used = 1, .items[0] = 5}};
    ck_assert(mrti_arrays_equal(type, first, second, 1) && !mrti_arrays_equal(type, first, second, 2));
}

TEST(prefabs_and_defaults_give_the_live_member_its_own_default)
{
    ck_assert(live_step_default().move.y == 2 && live_plan_default().last.attack.damage == 6);
    ck_assert(live_guard_default().order.as.cast.fire == 2.5);
    char text[512];
    live_entity_dump(a, live_archer_spawn(a, NULL), text, sizeof text);
    ck_assert_str_eq(
        strchr(text, '\n') + 1,
        "  Bag {.items = {7, 8}, .labels = {\"\", \"\"}, .used = 2, .owner = \"Ulf\", .notes = {}, "
        ".note_count = 0, .grid = {{0, 0}}, .rows = 1, .bytes = \"\"}\n"
        "  Order {.kind = attack, .spell = fire, .stops = 0, .as = {.attack = {.victim = null, "
        ".damage = 5, .effect = <pointer>, .cache = 1}}}\n");
}

TEST(unsaved_fields_of_a_member_start_from_that_members_default)
{
    LiveStep attack = {.kind = LIVE_KIND_ATTACK, .attack = {.effect = a, .cache = 1}};
    live_plan_set(a, hero, (LivePlan){.steps = {attack}, .length = 1});
    assert_ok(live_world_load_with(b, save_of(a)));
    const LiveStrike *loaded = &live_plan_get(b, hero)->steps[0].attack;
    ck_assert(loaded->effect == NULL && loaded->cache == 9);
    ck_assert_int_eq(live_plan_get(a, live_entity_clone(a, a, hero))->steps[0].attack.cache, 9);
}

TEST(a_clone_remaps_and_interns_only_what_is_live)
{
    live_order_set(a, hero, (LiveOrder){.kind = LIVE_KIND_PATROL, .stops = 1, .as.patrol = {hero, hero}});
    MrtString kept = live_string_intern(a, "kept"), dead = live_string_intern(a, "dead");
    live_bag_set(a, hero, (LiveBag){.labels = {kept, dead}, .used = 1});
    // Its numbers have the bits of the handle.
    LiveStep step = {.attack.victim = hero, .kind = LIVE_KIND_MOVE};
    live_plan_set(a, hero, (LivePlan){.last = step});
    live_entity_create(b);
    MrtEntity clone = live_entity_clone(b, a, hero);
    const MrtEntity *patrol = live_order_get(b, clone)->as.patrol;
    ck_assert(mrt_same(patrol[0], clone) && mrt_same(patrol[1], hero));
    ck_assert(mrt_same(live_plan_get(b, clone)->last.attack.victim, hero));
    ck_assert_str_eq(live_string_text(b, live_bag_get(b, clone)->labels[0]), "kept");
    ck_assert_uint_eq(live_string_find(b, "dead"), 0);
}

TEST(a_compaction_follows_and_keeps_only_what_is_live)
{
    MrtEntity e = live_entity_create(a);
    MrtString dead = live_string_intern(a, "dead"), kept = live_string_intern(a, "kept");
    live_bag_set(a, e, (LiveBag){.labels = {kept, dead}, .used = 1});
    live_director_edit(a)->order = (LiveOrder){.kind = LIVE_KIND_PATROL, .stops = 1, .as.patrol = {e, e}};
    assert_ok(live_entity_destroy(a, hero));
    assert_ok(live_world_compact(a, &(MrtCompactDesc){.free_strings = true}));
    const MrtEntity *patrol = live_director_get(a)->order.as.patrol;
    ck_assert(!mrt_same(patrol[0], e) && mrt_same(patrol[1], e));
    ck_assert_str_eq(live_string_text(a, live_bag_get(a, patrol[0])->labels[0]), "kept");
    ck_assert_uint_eq(live_string_find(a, "dead"), 0);
}

TEST(validate_names_a_count_out_of_range_wherever_it_is_live)
{
    LiveBag *bag = live_bag_add(a, hero);
    const int counts[] = {-1, 7, INT32_MIN, INT32_MAX};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        bag->used = counts[i];
        ck_assert_str_eq(live_world_validate(a),
                         "the count Bag.used is outside 0 to 6, the length of Bag.items");
    }
    bag->used = 6;
    live_director_edit(a)->order.stops = 4;
    ck_assert_ptr_null(live_world_validate(a));
    live_director_edit(a)->order.kind = LIVE_KIND_PATROL;
    ck_assert_str_eq(live_world_validate(a),
                     "the count Order.stops is outside 0 to 3, the length of Order.as.patrol");
    live_director_edit(a)->order.stops = 0;
    live_script_insert(a, (LiveScript){.plan.length = SIZE_MAX});
    ck_assert_str_eq(live_world_validate(a),
                     "the count Plan.length is outside 0 to 4, the length of Plan.steps");
}

TEST(reflection_tells_what_is_live)
{
    const MrtType *bag = live_world_type(a, LIVE_ID_BAG), *order = live_world_type(a, LIVE_ID_ORDER);
    const MrtField *grid = mrt_type_field(bag, "grid"), *as = mrt_type_field(order, "as");
    ck_assert(bag->partly_live && mrt_type_field(bag, "owner")->text &&
              grid->counter == mrt_type_field(bag, "rows"));
    ck_assert_uint_eq(mrt_field_live_count(grid, &(LiveBag){.rows = 2}), 4);
    ck_assert_uint_eq(mrt_field_live_count(grid, &(LiveBag){.rows = 9}), 6);
    ck_assert_uint_eq(mrt_field_live_count(grid, &(LiveBag){.rows = -1}), 0);
    LiveOrder value = {.kind = LIVE_KIND_PATROL, .stops = 2};
    ck_assert(as->type->is_union && !live_world_type(a, LIVE_ID_POSE)->partly_live);
    ck_assert_uint_eq(mrt_field_live_count(mrt_type_field(as->type, "patrol"), &value.as), 2);
    ck_assert_uint_eq(mrt_field_live_count(mrt_type_field(as->type, "move"), &value.as), 0);
}

TEST(a_text_is_copied_whole_or_cut_between_characters)
{
    char text[5];
    ck_assert(mrt_text_copy(text, sizeof text, "four") && strcmp(text, "four") == 0);
    ck_assert(mrt_text_copy(text, sizeof text, text + 1) && strcmp(text, "our") == 0);
    ck_assert(!mrt_text_copy(text, sizeof text, "caf\xc3\xa9") && strcmp(text, "caf") == 0);
    ck_assert(!mrt_text_copy(text, 4, "\xf0\x9f\x98\x80") && *text == '\0');
    ck_assert(mrt_text_copy(text, 1, NULL) && !mrt_text_copy(text, 0, ""));
}

TEST(a_damaged_save_is_refused_or_gives_a_world_that_saves_again)
{
    populate(a, 3, JUNK);
    MrtLoadDesc *save = save_of(a);
    size_t size = save->size, body = size - MRTI_CHECKSUM_SIZE, accepted = 0, refused = 0;
    unsigned char *sound = memcpy(malloc(size), save->data, size), *data = malloc(size);
    Random random = {1};
    for (int i = 0; i < 1500; i++) {
        memcpy(data, sound, size);
        data[random_below(&random, (uint32_t)body)] ^= (unsigned char)(1u << random_below(&random, 8));
        mrti_encode(data + body, mrti_digest(data, body), MRTI_CHECKSUM_SIZE);
        MrtStatus status = live_world_load_with(b, loading(data, size));
        require(claim_error(status));
        refused += status != MRT_OK;
        if (status == MRT_OK && ++accepted % 8 == 0)
            require(live_world_load_with(a, save_of(b)) == MRT_OK && !live_world_differs(a, b, NULL));
    }
    ck_assert(accepted > 100 && refused > 100);
    free(sound);
    free(data);
}
