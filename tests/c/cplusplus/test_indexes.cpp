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
