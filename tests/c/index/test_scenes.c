/* Indexes and JSON scenes. */
#include <stdio.h>

#include "fixture.h"

FIXTURE(create_world, destroy_world);

// An apostrophe stands for a quotation mark.
static MrtStatus load(const char *entities)
{
    char text[1024];
    (void)snprintf(text, sizeof text, "{'version': 2, 'entities': [%s]}", entities);
    for (char *mark = text; (mark = strchr(mark, '\''));)
        *mark = '"';
    return keyed_world_load_json_with(w, &(MrtJsonLoadDesc){.text = text});
}

TEST(a_scene_may_override_the_key_of_a_base)
{
    place(a, 4);
    assert_ok(load("{'label': 'one', 'base': 'King', 'components': {'Cell': {'tile': 4}, 'Throne': {}}},"
                   "{'base': 'one', 'components': {'NetId': {'id': 2}, 'Throne': {'seat': 1}}},"
                   "{'base': 'King', 'components': {'NetId': {'id': 3}, 'Ref': {'twin': 'one'}}}"));
    MrtEntity one = keyed_net_id_find_by_id(w, 1);
    assert_holders(w, 4, a, one, keyed_net_id_find_by_id(w, 2));
    assert_same(keyed_ref_find_by_twin(w, one), keyed_net_id_find_by_id(w, 3));
}

TEST(a_taken_key_fails_the_whole_scene)
{
    keyed_string_intern(w, "other");
    keyed_ref_set(w, a, (KeyedRef){.twin = a, .title = keyed_string_intern(w, "queen")});
    keyed_account_set(w, a, (KeyedAccount){.name = "ann"});
    uint64_t hash = keyed_world_hash(w);
    assert_refused(load("{'label': 'one', 'base': 'King'}, {'base': 'one'}"), MRT_TAKEN);
    assert_said("entities[1]");
    assert_said("id is unique, and an earlier entity has the same key");
    assert_refused(load("{'base': 'King'}, {'components': {'Ref': {'title': 'queen'}}}"), MRT_TAKEN);
    assert_refused(load("{'components': {'Account': {'name': 'ann'}}}"), MRT_TAKEN);
    ck_assert(keyed_world_hash(w) == hash);
    // In the scene's own world, these have the numbers that the keys of `a` have here.
    assert_ok(load("{'label': 'x', 'components': {'Ref': {'twin': 'x', 'group': 'g', 'title': 'first'}}},"
                   "{'components': {'Ref': {'title': 'second'}}}"));
}
