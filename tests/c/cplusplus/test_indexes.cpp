// Indexes from C++17.
#include "keyed.h"
#include "runner.h"

#include <string>

TEST(holders_are_found_by_a_text_and_by_an_enum)
{
    KeyedWorld *w = keyed_world_create(nullptr);
    MrtEntity e = keyed_entity_create(w);
    ck_assert_int_eq(keyed_account_try_set(w, e, {1, "ann", KEYED_TEAM_RED, 5}), MRT_OK);
    ck_assert(mrt_same(keyed_account_find_by_name(w, std::string("ann").c_str()), e));
    int credit = 0;
    for (auto it = keyed_account_begin_by_team(w, KEYED_TEAM_RED); keyed_account_next(&it);)
        credit += it.value->credit;
    ck_assert_int_eq(credit, 5);
    keyed_world_destroy(w);
}

TEST(a_string_key_is_a_number_or_a_text)
{
    KeyedWorld *w = keyed_world_create(nullptr);
    MrtString sword = keyed_string_intern(w, "sword");
    keyed_label_add(w, keyed_entity_create(w));
    for (int i = 0; i < 2; i++)
        keyed_label_set(w, keyed_entity_create(w), {0, sword, false});
    ck_assert(keyed_label_count_by_kind(w, sword) == 2 && keyed_label_count_by_kind(w, "sword") == 2);
    ck_assert(keyed_label_count_by_kind(w, 0) == 1 && keyed_label_count_by_kind(w, "") == 1);
    ck_assert(keyed_label_count_by_kind(w, std::string("axe").c_str()) == 0);
    keyed_world_destroy(w);
}
