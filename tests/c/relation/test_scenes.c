/* Links in JSON scenes. */
#include <stdio.h>

#include "fixture.h"

static char text[4096];

static void save_scene(const TownWorld *w, MrtEntity root)
{
    assert_ok(
        town_world_save_json_with(w, &(MrtJsonSaveDesc){.text = text, .size = sizeof text, .root = root}));
}

static MrtStatus load_relations(TownWorld *w, const char *relations)
{
    (void)snprintf(
        text, sizeof text,
        "{\"version\": 2, \"entities\": [{\"label\": \"a\"}, {\"label\": \"b\"}, {\"label\": \"c\", "
        "\"base\": \"a\"}], \"relations\": %s}",
        relations);
    return town_world_load_json_with(w, &(MrtJsonLoadDesc){.text = text});
}

TEST(a_scene_keeps_every_order_and_what_links_refer_to)
{
    Town t = open_town();
    assert_ok(town_likes_link(t.w, t.c, t.b));
    assert_ok(town_likes_link(t.w, t.a, t.c));
    assert_ok(town_likes_link(t.w, t.a, t.b));
    assert_ok(town_married_link(t.w, t.c, t.a));
    TownGiftKey gift = town_gift_insert(t.w, (TownGift){4});
    town_owes_set(t.w, t.a, t.a,
                  (TownOwes){.note = town_string_intern(t.w, "a hen"), .witness = t.d, .gift = gift});
    save_scene(t.w, MRT_NULL);
    TownWorld *w = create_world(256);
    assert_ok(town_world_load_json_with(w, &(MrtJsonLoadDesc){.text = text}));
    ck_assert_int_eq(digits_of(w, town_likes_from(w, entity_at(w, 1))), 32);
    ck_assert_int_eq(digits_of(w, town_likes_to(w, entity_at(w, 2))), 31);
    ck_assert(town_married_has(w, entity_at(w, 1), entity_at(w, 3)));
    ck_assert(mrt_same(town_owes_get(w, entity_at(w, 1), entity_at(w, 1))->witness, entity_at(w, 4)));

    assert_ok(town_world_clear(w));
    save_scene(t.w, t.a);
    assert_ok(town_world_load_json_with(w, &(MrtJsonLoadDesc){.text = text}));
    const TownOwes *owes = town_owes_get(w, entity_at(w, 1), entity_at(w, 1));
    ck_assert(town_gift_get(w, owes->gift)->price == 4 && town_likes_count(w) == 0);
    ck_assert_str_eq(town_string_text(w, owes->note), "a hen");
    close_world(w);
    close_world(t.w);
}

TEST(a_scene_may_have_many_more_links_than_entities)
{
    TownWorld *from = create_world(64), *to = create_world(64);
    MrtEntity all[6];
    assert_ok(town_entity_spawn(from, TOWN_MASK_NONE, 6, all));
    for (int i = 0; i < 36; i++)
        assert_ok(town_sees_link(from, all[i / 6], all[i % 6]));
    save_scene(from, MRT_NULL);
    assert_ok(town_world_load_json_with(to, &(MrtJsonLoadDesc){.text = text}));
    ck_assert_uint_eq(town_sees_count(to), 36);
    close_world(from);
    close_world(to);
}

TEST(a_wrong_link_is_named_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"[]", "relations: expected an object"},
        {"{\"Like\": []}", "did you mean \"Likes\""},
        {"{\"Likes\": {}}", "relations.Likes: expected a list of links"},
        {"{\"Likes\": [{\"from\": \"a\"}]}", "relations.Likes[0]: it has no \"to\""},
        {"{\"Likes\": [{\"from\": \"a\", \"to\": \"z\"}]}", "\"z\""},
        {"{\"Likes\": [{\"from\": \"a\", \"to\": \"b\", \"amount\": 1}]}", "found \"amount\""},
        {"{\"Likes\": [{\"from\": \"a\", \"to\": \"b\", \"value\": {\"amount\": \"x\"}}]}",
         "Likes[0].amount"},
        {"{\"Sees\": [{\"from\": \"a\", \"to\": \"b\", \"value\": {\"x\": 1}}]}", "it has no fields"},
        {"{\"Ally\": [{\"from\": \"a\", \"to\": \"b\"}, {\"from\": \"b\", \"to\": \"a\"}]}",
         "Ally[1]: these entities"},
        {"{\"Targets\": [{\"from\": \"a\", \"to\": \"b\"}, {\"from\": \"a\", \"to\": \"c\"}]}", "single"},
    };
    TownWorld *w = create_world(64);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(load_relations(w, cases[i][0]), MRT_INVALID);
        assert_said(cases[i][1]);
        ck_assert_uint_eq(town_entity_count(w), 0);
    }
    assert_ok(load_relations(w, "{\"Likes\": [{\"from\": \"a\", \"to\": \"b\"}]}"));
    ck_assert_uint_eq(town_likes_count(w), 1); // A base gives no links.
    close_world(w);
}
