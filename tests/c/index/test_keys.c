/* Setting keys, finding their holders, and each refusal. */
#include "fixture.h"

FIXTURE(create_world, destroy_world);

TEST(holders_come_in_the_order_in_which_they_got_the_key)
{
    place(c, 7), place(a, 7), place(b, 7);
    keyed_hidden_add(w, a);
    assert_holders(w, 7, c, a, b);
    keyed_cell_set(w, c, (KeyedCell){7, 2.5f});
    assert_holders(w, 7, c, a, b);
    place(c, 0), place(c, 7);
    assert_holders(w, 7, a, b, c);
    keyed_cell_remove(w, b);
    keyed_entity_destroy(w, a);
    assert_holders(w, 7, c);
    ck_assert(holders_are(w, 0, NULL, 0));
}

TEST(a_taken_key_fails_the_whole_set)
{
    keyed_account_set(w, a, (KeyedAccount){1, "ann", KEYED_TEAM_RED, 0});
    keyed_account_set(w, b, (KeyedAccount){2, "bob", KEYED_TEAM_RED, 0});
    uint64_t hash = keyed_world_hash(w);
    MrtTick since = keyed_world_tick(w);
    KeyedAccount second_is_taken = {3, "ann", KEYED_TEAM_BLUE, 9};
    assert_refused(keyed_account_try_set(w, b, second_is_taken), MRT_TAKEN);
    assert_said("cannot set Account: its name is unique, and entity 0 holds that key");
    assert_fails(!keyed_account_set(w, c, second_is_taken), MRT_TAKEN);
    assert_refused(keyed_entity_set(w, b, KEYED_ID_ACCOUNT, &second_is_taken), MRT_TAKEN);
    assert_refused(keyed_account_try_set(w, MRT_NULL, second_is_taken), MRT_DEAD);
    ck_assert(keyed_world_hash(w) == hash && !keyed_account_changed(w, b, since));
    ck_assert(mrt_is_null(keyed_account_find_by_number(w, 3)));
    assert_ok(keyed_account_try_set(w, a, second_is_taken));
    ck_assert(keyed_account_changed(w, a, since));
}

TEST(zero_null_and_the_empty_text_are_no_unique_key)
{
    assert_ok(keyed_entity_spawn(w, KEYED_MASK(KEYED_ID_NET_ID, KEYED_ID_ACCOUNT, KEYED_ID_REF), 70, NULL));
    ck_assert(keyed_net_id_count_by_id(w, 0) == 0 && keyed_account_count_by_name(w, "") == 0);
    ck_assert(keyed_ref_count_by_twin(w, MRT_NULL) == 0 && keyed_ref_count_by_title(w, 0) == 0);
    ck_assert(keyed_ref_count_by_target(w, MRT_NULL) == 70 && keyed_ref_count_by_on(w, false) == 70);
    ck_assert(keyed_ref_count_by_group(w, "") == 70 && keyed_ref_count_by_group(w, NULL) == 70);
}

TEST(a_string_key_is_found_by_its_text_and_an_unknown_text_is_not_the_empty_one)
{
    keyed_label_add(w, a);
    ck_assert(mrt_is_null(keyed_label_find_by_kind(w, "sword")));
    keyed_label_set(w, b, (KeyedLabel){.kind = keyed_string_intern(w, "sword"), .worn = true});
    uint64_t hash = keyed_world_hash(w);

    assert_same(keyed_label_find_by_kind(w, "sword"), b);
    assert_same(keyed_label_find_by_kind(w, ""), a);
    assert_same(keyed_label_find_by_kind(w, NULL), a);
    assert_same(keyed_label_find_by_worn(w, true), b);
    ck_assert(keyed_label_count_by_kind(w, "sword") == 1 && keyed_label_count_by_kind(w, "axe") == 0);
    KeyedLabelIter known = keyed_label_begin_by_kind(w, "sword");
    KeyedLabelIter unknown = keyed_label_begin_by_kind(w, "axe");
    ck_assert(keyed_label_next(&known) && mrt_same(known.entity, b) && !keyed_label_next(&unknown));
    ck_assert(keyed_world_hash(w) == hash);
}

TEST(a_string_key_is_a_number_or_a_text_and_each_argument_is_evaluated_once)
{
    keyed_label_add(w, a);
    MrtString sword = keyed_label_set(w, b, (KeyedLabel){.kind = keyed_string_intern(w, "sword")})->kind;
    assert_same(keyed_label_find_by_kind(w, sword), b);
    assert_same(keyed_label_find_by_kind(w, 0), a);
    assert_same(keyed_label_find_by_kind(w, (char[]){'s', 'w', 'o', 'r', 'd', 0}), b);

    const char *texts[] = {"sword", "axe"}, **text = texts;
    KeyedWorld *worlds[] = {w, NULL}, **world = worlds;
    assert_same(keyed_label_find_by_kind(*world++, *text++), b);
    ck_assert(text == texts + 1 && world == worlds + 1);

    MrtEntity (*find)(const KeyedWorld *, MrtString) = keyed_label_find_by_kind;
    assert_same(find(w, sword), b);
}

TEST(a_string_key_is_its_text_in_the_calls_by_id)
{
    keyed_label_add(w, a);
    keyed_label_set(w, b, (KeyedLabel){.kind = keyed_string_intern(w, "sword")});
    const MrtWorld *base = keyed_world_base(w);
    assert_same(mrt_index_find(base, KEYED_ID_LABEL, "kind", "sword"), b);
    assert_same(mrt_index_find(base, KEYED_ID_LABEL, "kind", ""), a);
    ck_assert_uint_eq(mrt_index_count(base, KEYED_ID_LABEL, "kind", "axe"), 0);
}

TEST(a_text_key_is_only_its_live_part)
{
    keyed_account_set(w, a, (KeyedAccount){.name = "ab\0xy"});
    assert_refused(keyed_account_try_set(w, b, (KeyedAccount){.name = "ab\0z"}), MRT_TAKEN);
    assert_same(keyed_account_find_by_name(w, "ab"), a);
    keyed_account_set(w, b, (KeyedAccount){.name = {'a', 'b', 'c', 'd', 'e', 'f'}});
    assert_same(keyed_account_find_by_name(w, "abcdef"), b);
    ck_assert(keyed_account_count_by_name(w, "abcdefg") == 0 && keyed_account_count_by_name(w, "abcde") == 0);
    keyed_ref_set(w, b, (KeyedRef){.group = "g\0one"});
    keyed_ref_set(w, a, (KeyedRef){.group = "g"});
    keyed_ref_set(w, b, (KeyedRef){.group = "g\0two"});
    assert_same(keyed_ref_find_by_group(w, "g"), b);
}

TEST(a_default_key_can_be_taken)
{
    KeyedMask throne = KEYED_MASK(KEYED_ID_THRONE);
    assert_refused(keyed_entity_spawn(w, throne, 3, NULL), MRT_TAKEN);
    MrtEntity king;
    assert_ok(keyed_entity_spawn(w, throne, 1, &king));
    assert_same(keyed_throne_find_by_seat(w, 7), king);
    assert_refused(keyed_entity_spawn(w, throne, 1, NULL), MRT_TAKEN);
    assert_ok(keyed_entity_spawn(w, throne, 0, NULL));
    assert_fails(!keyed_throne_add(w, a), MRT_TAKEN);
    assert_refused(keyed_entity_add(w, a, KEYED_ID_THRONE), MRT_TAKEN);
    ck_assert(keyed_throne_add(w, king) && keyed_entity_count(w) == 4);
    keyed_throne_set(w, a, (KeyedThrone){-1});
    keyed_throne_set(w, b, (KeyedThrone){1});
    assert_refused(keyed_throne_try_set(w, c, (KeyedThrone){2}), MRT_FULL);
    assert_ok(keyed_entity_remove(w, a, KEYED_ID_THRONE));
    ck_assert(keyed_throne_count_by_seat(w, -1) == 0);
}

TEST(a_batch_with_a_taken_or_repeated_key_fails_whole)
{
    enum { COUNT = 1500 };
    static KeyedPlayer players[COUNT];
    static MrtEntity spawned[COUNT];
    for (int i = 0; i < COUNT; i++) {
        players[i] = keyed_player_default();
        players[i].net_id.id = i % 3 != 0 ? 1 + (uint64_t)i : 0;
    }
    ck_assert(!mrt_is_null(keyed_king_spawn(w, NULL)));
    uint64_t hash = keyed_world_hash(w);
    assert_fails(mrt_is_null(keyed_king_spawn(w, NULL)), MRT_TAKEN);
    players[COUNT - 1].net_id.id = 1;
    assert_refused(keyed_player_spawn_many(w, players, COUNT, spawned), MRT_TAKEN);
    players[COUNT - 1].net_id.id = 0;
    players[5].account = players[1400].account = (KeyedAccount){.name = "twice"};
    assert_refused(keyed_player_spawn_many(w, players, COUNT, spawned), MRT_TAKEN);
    assert_said("its name is unique, and is the same in values 5 and 1400");
    ck_assert(keyed_world_hash(w) == hash);
    players[5].account.name[0] = 'T';
    assert_ok(keyed_player_spawn_many(w, players, COUNT, spawned));
    ck_assert(holders_are(w, 4, spawned, COUNT));
    assert_same(keyed_net_id_find_by_id(w, 1001), spawned[1000]);
}

static void set_in_each(const KeyedCells *it, void *context)
{
    *(MrtStatus *)context = keyed_cell_try_set(w, it->entity, *it->cell);
    require(mrt_same(keyed_cell_find_by_tile(w, 1), it->entity));
}

TEST(nothing_writes_a_key_in_place)
{
    place(a, 1);
    assert_fails(!keyed_entity_edit(w, a, KEYED_ID_CELL), MRT_INVALID);
    MrtStatus status = MRT_OK;
    keyed_cells_each(w, set_in_each, &status);
    assert_refused(status, MRT_BUSY);

    keyed_account_add(w, a);
    MrtTick since = keyed_world_tick(w);
    KeyedAccountPack pack = keyed_account_pack(w);
    ck_assert(_Generic(pack.values, const KeyedAccount * : pack.count == 1, default : false));
    ck_assert(_Generic(keyed_cell_add(w, a), const KeyedCell * : true, default : false));
    ck_assert(!keyed_account_changed(w, a, since));

    const MrtType *type = keyed_world_type(w, KEYED_ID_ACCOUNT);
    ck_assert(type->key_count == 3 && type->fields[0].unique && type->fields[2].indexed);
}

static int added_calls;

static void count_added(KeyedWorld *world, MrtEntity e, const KeyedAccount *value, void *context)
{
    (void)context;
    require(mrt_same(keyed_account_find_by_number(world, value->number), e));
    added_calls++;
}

static void give_key_away(KeyedWorld *world, MrtEntity e, const KeyedAccount *value, void *context)
{
    (void)context;
    require(mrt_same(keyed_account_find_by_number(world, value->number), e));
    keyed_account_set(world, b, (KeyedAccount){.number = 2});
}

TEST(a_set_fails_if_its_own_hook_gives_the_key_away)
{
    keyed_account_set(w, a, (KeyedAccount){.number = 1});
    keyed_account_set_hooks(w, (KeyedAccountHooks){count_added, give_key_away, NULL});
    assert_refused(keyed_account_try_set(w, a, (KeyedAccount){.number = 2}), MRT_TAKEN);
    ck_assert(keyed_account_get(w, a)->number == 1 && added_calls == 2);
    keyed_account_set_hooks(w, (KeyedAccountHooks){0});
}
