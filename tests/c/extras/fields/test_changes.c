/* Loading counted arrays, texts and unions across a change of schema. */
#include "changed.h"
#include "fixture.h"
#include "plain.h"

static PlainWorld *plain;
static ChangedWorld *changed;

static void set_up(void)
{
    create_worlds();
    plain = plain_world_create(&(MrtWorldDesc){.on_error = record_error});
    changed = changed_world_create(&(MrtWorldDesc){.on_error = record_error, .string_bytes = 16});
    plain_entity_create(plain);
}

static void tear_down(void)
{
    plain_world_destroy(plain);
    changed_world_destroy(changed);
    destroy_worlds();
}

FIXTURE(set_up, tear_down);

static MrtLoadDesc *save_of_plain(void)
{
    static unsigned char data[4096];
    assert_ok(plain_world_save_memory(plain, data, sizeof data));
    return loading(data, plain_world_save_size(plain));
}

#define assert_dropped(text) ck_assert_msg(strstr(drops, text), "The drops are: %s", drops)
#define assert_not_dropped(text) ck_assert_msg(!strstr(drops, text), "The drops are: %s", drops)

TEST(adding_attributes_loses_nothing_live_and_ignores_the_rest)
{
    // The dead item would not fit its new type.
    PlainBag old = {
        .items = {1, 2, -1}, .labels = {"ab", {'f', 'u', 'l', 'l'}, "old"}, .used = 2, .owner = "hi\0tail"};
    old.notes[0] = plain_string_intern(plain, "note");
    old.note_count = 1;
    old.grid[2][1] = -7;
    plain_bag_set(plain, hero, old);
    plain_plan_set(plain, hero, (PlainPlan){{.kind = PLAIN_KIND_ATTACK, .attack = {3}, .say = "old"}});
    assert_ok(live_world_load_with(b, save_of_plain()));
    ck_assert_str_eq(drops, "");
    const LiveBag *bag = live_bag_get(b, hero);
    ck_assert(bag->used == 2 && bag->items[1] == 2 && strcmp(bag->owner, "hi") == 0);
    ck_assert_str_eq(live_string_text(b, bag->labels[1]), "full");
    ck_assert_str_eq(bag->notes[0], "note");
    ck_assert_uint_eq(live_string_find(b, "old"), 0);
    ck_assert_msg(bag->rows == 3 && bag->grid[2][1] == -7, "a new count takes in all that was saved");
    const LiveStrike *strike = &live_plan_get(b, hero)->last.attack;
    ck_assert(strike->damage == 3 && strike->cache == 9);
}

TEST(a_string_that_becomes_a_text_is_cut_between_characters)
{
    PlainScriptKey key =
        plain_script_insert(plain, (PlainScript){plain_string_intern(plain, "1234\xc3\xa9")});
    assert_ok(live_world_load_with(b, save_of_plain()));
    ck_assert_str_eq(live_script_get(b, (LiveScriptKey){key.index, key.generation})->title, "1234");
    ck_assert_str_eq(drops, "Script.title: a text was cut to fit the shorter array\n");
}

TEST(removing_attributes_gives_defaults_to_what_was_not_live)
{
    LiveBag old = {.items = {1, 2, 3, 3, 3, 3}, .used = 2, .owner = "hi\0tail", .note_count = 1};
    old.labels[0] = live_string_intern(a, "axe");
    memcpy(old.notes, "filledead", 10);
    live_bag_set(a, hero, old);
    live_plan_set(a, hero, (LivePlan){.last = {.kind = LIVE_KIND_SAY, .say = old.labels[0]}});
    assert_ok(plain_world_load_with(plain, save_of(a)));
    const PlainBag *bag = plain_bag_get(plain, hero);
    ck_assert_mem_eq(bag->items, ((int[]){1, 2, 0, 0, 0, 4}), sizeof bag->items);
    ck_assert_mem_eq(bag->owner, "hi\0\0\0\0\0\0\0\0\0", sizeof bag->owner);
    ck_assert(strcmp(bag->labels[0], "axe") == 0 && bag->notes[1] == 0);
    ck_assert_str_eq(plain_string_text(plain, bag->notes[0]), "fille");
    const PlainStep *step = &plain_plan_get(plain, hero)->last;
    ck_assert(strcmp(step->say, "axe") == 0 && step->move.y == 9 && step->attack.damage == 1);
}

TEST(a_shorter_array_is_a_drop_only_if_it_loses_a_live_element)
{
    LiveBag *bag = live_bag_set(a, hero, (LiveBag){.items = {1, 2, 3}, .used = 2});
    LivePlan *plan = live_plan_add(a, hero);
    plan->length = 2;
    assert_ok(changed_world_load_with(changed, save_of(a)));
    assert_not_dropped("shorter");
    bag->used = 3;
    plan->length = 4;
    assert_ok(changed_world_load_with(changed, save_of(a)));
    assert_dropped("Bag.items: the array is shorter now");
    assert_dropped("Plan.steps: the array is shorter now");
    ck_assert(changed_bag_get(changed, hero)->size == 2 && changed_bag_get(changed, hero)->items[1] == 2);
    ck_assert(changed_plan_get(changed, hero)->length == 2 &&
              changed_plan_get(changed, hero)->steps[1].move.y == 2);
    ck_assert_ptr_null(changed_world_validate(changed));
}

TEST(a_longer_array_makes_no_more_elements_live)
{
    live_bag_set(a, hero, (LiveBag){.notes = {"a", "bcde", "f"}, .note_count = 200});
    assert_ok(changed_world_load_with(changed, save_of(a)));
    const ChangedBag *bag = changed_bag_get(changed, hero);
    ck_assert(bag->note_count == 3 && strcmp(bag->notes[1], "bc") == 0 && strcmp(bag->notes[2], "f") == 0);
    assert_dropped("Bag.notes[]: a text was cut");
}

static ChangedOrder after_change(LiveOrder order)
{
    live_order_set(a, hero, order);
    assert_ok(changed_world_load_with(changed, save_of(a)));
    return *changed_order_get(changed, hero);
}

TEST(a_member_follows_its_tag_when_that_is_renumbered_and_renamed)
{
    ChangedOrder order = after_change((LiveOrder){.kind = LIVE_KIND_ATTACK, .as.attack = {hero, 7, NULL, 0}});
    ck_assert(order.what == CHANGED_KIND_HIT && order.data.hit.damage == 7 && order.data.hit.reach == 1.5f);
    ck_assert(mrt_same(order.data.hit.victim, hero));
    order = after_change((LiveOrder){.kind = LIVE_KIND_CAST, .spell = LIVE_SPELL_FIRE, .as.cast.fire = 0.5});
    ck_assert(order.what == CHANGED_KIND_CAST && order.spell == CHANGED_SPELL_FIRE &&
              order.data.cast.fire == 0.5f);
    order = after_change((LiveOrder){.kind = LIVE_KIND_SAY, .as.say = "halt"});
    ck_assert_str_eq(changed_string_text(changed, order.data.say), "halt");
    assert_not_dropped("Order.data");
}

TEST(a_new_member_has_its_default_and_a_removed_one_is_dropped_if_it_was_live)
{
    ck_assert(after_change((LiveOrder){.kind = LIVE_KIND_WAIT, .as.wait = a}).data.wait == 60);
    assert_not_dropped("Order.data");
    ck_assert_int_eq(after_change((LiveOrder){.kind = LIVE_KIND_MOVE}).what, CHANGED_KIND_MOVE);
    assert_dropped("Order.data.move: the member is gone");
    assert_not_dropped("patrol");
}

TEST(a_removed_value_of_the_tag_gives_way_to_the_default)
{
    changed_plan_add(changed, changed_entity_create(changed))->length = 1;
    unsigned char data[4096];
    assert_ok(changed_world_save_memory(changed, data, sizeof data));
    assert_ok(live_world_load_with(b, loading(data, changed_world_save_size(changed))));
    const LiveStep *step = &live_plan_get(b, hero)->steps[0];
    ck_assert(step->kind == LIVE_KIND_MOVE && step->move.y == 2);
    assert_dropped("Plan.steps[].kind: the value 'flee' is gone");
}

TEST(texts_that_become_strings_must_fit_the_string_table)
{
    live_bag_set(a, hero, (LiveBag){.owner = "first owner"});
    live_bag_set(a, live_entity_create(a), (LiveBag){.owner = "other owner"});
    assert_refused(changed_world_load_with(changed, save_of(a)), MRT_FULL);
    assert_said("the string table needs a capacity of at least 32");
}
