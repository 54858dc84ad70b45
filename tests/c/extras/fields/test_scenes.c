/* Counted arrays, texts and unions in JSON scenes. */
#include <stdio.h>

#include "fixture.h"

FIXTURE(create_worlds, destroy_worlds);

enum { ROOM = 1 << 15 };

static char *scene_of(const LiveWorld *w, char *text)
{
    assert_ok(live_world_save_json_with(w, &(MrtJsonSaveDesc){.text = text, .size = ROOM}));
    return text;
}

// Loads the members of a scene into `b`. An apostrophe stands for a quotation mark.
static MrtStatus load(const char *members, bool may_drop)
{
    char text[1024];
    (void)snprintf(text, sizeof text, "{'version': 2, %s}", members);
    for (char *c = text; (c = strchr(c, '\''));)
        *c = '"';
    drops[0] = '\0';
    return live_world_load_json_with(
        b, &(MrtJsonLoadDesc){.text = text, .on_drop = may_drop ? record_drop : NULL});
}

#define ENTITY(components) "'entities': [{'components': {" components "}}]"

TEST(a_scene_holds_just_the_live_parts)
{
    static char texts[2][ROOM];
    for (uint64_t seed = 1; seed <= 40; seed++) {
        LiveWorld *dirty = live_world_create(NULL), *clean = live_world_create(NULL);
        LiveWorld *loaded = live_world_create(&(MrtWorldDesc){.on_error = record_error});
        populate(dirty, seed, 0xa5);
        populate(clean, seed, 0);
        ck_assert(strcmp(scene_of(dirty, texts[0]), scene_of(clean, texts[1])) == 0);
        ck_assert_msg(live_world_load_json_with(loaded, &(MrtJsonLoadDesc){.text = texts[0]}) == MRT_OK, "%s",
                      errors.message);
        ck_assert(strcmp(texts[0], scene_of(loaded, texts[1])) == 0);
        live_world_destroy(dirty);
        live_world_destroy(clean);
        live_world_destroy(loaded);
    }
}

TEST(a_member_starts_from_its_own_default_whatever_the_order_of_the_keys)
{
    assert_ok(load(ENTITY("'Plan': {'steps': [{'attack': {'victim': null}, 'kind': 'attack'}], 'length': 1},"
                          "'Order': {'spell': 'fire', 'kind': 'cast'}"),
                   false));
    const LiveStrike *strike = &live_plan_get(b, hero)->steps[0].attack;
    ck_assert(strike->damage == 5 && strike->cache == 9 && live_order_get(b, hero)->as.cast.fire == 2.5);
}

TEST(a_base_gives_its_member_only_while_the_tag_stays)
{
    assert_ok(
        load("'entities': [{'base': 'Archer', 'components': {'Order': {'as': {'attack': {'damage': 2}}}}},"
             "{'base': 'Archer', 'components': {'Order': {'kind': 'say'}}}]",
             false));
    ck_assert(live_order_get(b, hero)->as.attack.damage == 2 &&
              live_order_get(b, hero)->as.attack.cache == 1);
    ck_assert_str_eq(live_order_get(b, (MrtEntity){1, 1})->as.say, "hi");
}

TEST(a_value_that_would_not_be_live_is_refused_or_dropped)
{
    assert_refused(load(ENTITY("'Bag': {'items': [1, 2]}"), false), MRT_INVALID);
    assert_said("Bag.items: it has 2 elements, so it needs \"used\": 2");
    assert_refused(load(ENTITY("'Order': {'as': {'move': [1, 2]}}"), false), MRT_INVALID);
    assert_said("Order.as.move: this member is not live, so it needs \"kind\": \"move\"");
    assert_ok(load(ENTITY("'Bag': {'items': [1, 2]}, 'Order': {'as': {'move': [1, 2]}}"), true));
    ck_assert(strstr(drops, "Bag.items: ") && strstr(drops, "Order.as.move: "));
}

TEST(a_scene_from_before_the_attributes_loads_without_its_dead_parts)
{
    assert_ok(
        load(ENTITY("'Bag': {'labels': ['kept', 'dead'], 'used': 1, 'owner': 'hi\\u0000tail'}"), false));
    ck_assert(live_string_find(b, "kept") != 0 && live_string_find(b, "dead") == 0);
    ck_assert_str_eq(live_bag_get(b, hero)->owner, "hi");
}

TEST(a_shorter_array_lowers_its_count)
{
    assert_ok(load(ENTITY("'Plan': {'steps': [{}, {}, {}, {}, {}], 'length': 5}"), true));
    ck_assert_str_eq(drops, "Plan.steps: the array is shorter now\n");
    ck_assert_uint_eq(live_plan_get(b, hero)->length, 4);
}

TEST(a_singleton_keeps_a_pointer_only_in_a_member_that_stays_live)
{
    LiveDirector *director = live_director_edit(b);
    director->plan.last.attack.effect = b;
    memset(&director->order.as, 0xa5, sizeof director->order.as);
    director->plan.steps[0] = director->plan.last;
    assert_ok(load("'singletons': {'Director': {'order': {'kind': 'attack'},"
                   "'plan': {'steps': [{'kind': 'attack'}], 'length': 1}}}",
                   false));
    ck_assert(director->plan.last.attack.effect == b && director->order.as.attack.effect == NULL);
    ck_assert_ptr_null(director->plan.steps[0].attack.effect);
}
