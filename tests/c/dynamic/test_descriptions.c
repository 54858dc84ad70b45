/* What a schema says of itself: doc comments, hints, hierarchies, queries and prefabs. */
#include "fixture.h"

FIXTURE(set_up, tear_down);

static const MrtField *field_of(const char *type, const char *name)
{
    return mrt_type_field(mrt_world_type(w, id(type)), name);
}

TEST(doc_comments_stay_text)
{
    ck_assert_str_eq(mrt_world_type(w, id("Body"))->doc,
                     "A \"rigid\" body: 100% \\n café ?\?/ */\nSecond line.");
    ck_assert_str_eq(field_of("Body", "mass")->doc, "In kilograms.");
    ck_assert_str_eq(field_of("Mind", "mood")->enumeration->doc, "How it feels.");
    ck_assert_str_eq(field_of("Mind", "mood")->enumeration->values[0].doc, "At rest.");
    ck_assert_str_eq(mrt_world_hierarchy(w, SCENE)->doc, "Where things are.");
    ck_assert_str_eq(mrt_world_query(w, 0)->doc, "Those that act.");
    ck_assert_str_eq(mrt_world_prefab(w, 0)->doc, "The rank and file.");
    ck_assert_ptr_null(mrt_world_type(w, id("Mind"))->doc);
}

TEST(hints_are_shown_and_not_enforced)
{
    const MrtField *position = field_of("Body", "position"), *mass = field_of("Body", "mass");
    ck_assert(position->has_min && position->min == -10 && position->has_max && position->max == 10);
    ck_assert(mass->has_min && mass->min == 0 && !mass->has_max);
    ck_assert(!field_of("Numbers", "tiny")->has_min && field_of("Numbers", "tiny")->max == 9);
    assert_ok(set_text(chief, "Body", "mass", "-5"));
    assert_text(chief, "Body", "mass", "-5");
}

TEST(hierarchies_are_numbered_in_order)
{
    const MrtHierarchy *chain = mrt_world_hierarchy(w, mrt_world_find_hierarchy(w, "Chain"));
    ck_assert(chain == mrt_world_hierarchy(w, CHAIN) && chain->orphans && chain->reports_loops);
    ck_assert(!mrt_world_hierarchy(w, 2) && !mrt_world_hierarchy(w, -1));
    ck_assert(mrt_world_find_hierarchy(w, "Body") == -1 && mrt_world_find_hierarchy(w, NULL) == -1);
}

TEST(a_declared_query_lists_what_it_names)
{
    const MrtDeclaredQuery *actors = mrt_world_find_query(w, "Actors");
    const MrtQueryTerm *terms = actors->terms;
    ck_assert_uint_eq(actors->term_count, 5);
    ck_assert(terms[0].id == id("Body") && terms[0].with && terms[0].reads && terms[0].writes);
    ck_assert(terms[1].id == id("Mind") && terms[1].optional && terms[1].reads && !terms[1].writes);
    ck_assert(terms[2].id == id("Bag") && terms[2].without && terms[2].any == 0);
    ck_assert(terms[3].id == id("Idle") && terms[4].id == id("Targets") && terms[3].any == 1 &&
              terms[4].any == 1);
    ck_assert(mrt_world_query(w, 1)->terms[0].changed);
    ck_assert(!mrt_world_query(w, 2) && !mrt_world_find_query(w, "Orc") && !mrt_world_find_query(w, NULL));
}

TEST(a_prefab_is_spawned_from_edited_defaults)
{
    const MrtPrefab *orc = mrt_world_find_prefab(w, "Goblin");
    ck_assert(orc == mrt_world_prefab(w, 0) && !mrt_world_prefab(w, 1) && orc->member_count == 3);
    _Alignas(16) char values[128];
    ck_assert(orc->size <= sizeof values && orc->align == _Alignof(float));
    memcpy(values, orc->defaults, orc->size);
    const MrtPrefabMember *mind = &orc->members[1];
    assert_ok(mrt_value_set_text(w, mrt_world_type(w, mind->id), values + mind->offset, "name", "Grub"));
    MrtEntity e;
    assert_ok(mrt_prefab_spawn_many(w, "Orc", values, 1, &e));
    assert_text(e, "Mind", "name", "Grub");
    assert_text(e, "Body", "mass", "80");
    assert_text(mrt_entity_spawn_prefab(w, "Orc"), "Mind", "name", "");
    assert_refused(mrt_prefab_spawn_many(w, "Elf", NULL, 1, NULL), MRT_INVALID);
}
