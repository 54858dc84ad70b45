/* Indexes in copies, clones, compactions and saves; in a buffer; and with a million holders. */
#include "changed.h"
#include "fixture.h"

FIXTURE(create_world, destroy_world);
TIMEOUT(120);

TEST(the_order_of_holders_is_state)
{
    KeyedWorld *other = new_world();
    place(a, 1), place(b, 1);
    keyed_world_copy(other, w);
    ck_assert(!keyed_world_differs(w, other, NULL));
    place(a, 2), place(a, 1);
    MrtDifference difference;
    ck_assert(keyed_world_hash(w) != keyed_world_hash(other) && keyed_world_differs(w, other, &difference));
    ck_assert_str_eq(difference.message,
                     "entity 0:1, Cell.tile: the holders of its key are in another order");
    KeyedCellIter it = keyed_cell_begin_by_tile(other, 1);
    assert_ok(keyed_world_load_with(other, save_of(w)));
    ck_assert(!keyed_cell_next(&it));
    assert_holders(other, 1, b, a);
    keyed_world_destroy(other);
}

TEST(a_clone_whose_key_is_taken_gets_none)
{
    MrtString title = keyed_string_intern(w, "queen");
    keyed_ref_set(w, a, (KeyedRef){.target = b, .twin = a, .title = title, .group = "court"});
    keyed_throne_add(w, a);
    MrtEntity clone = keyed_entity_clone(w, w, a);
    ck_assert(keyed_ref_get(w, clone)->title == 0 && keyed_throne_get(w, clone)->seat == 0);
    assert_same(keyed_ref_find_by_twin(w, clone), clone);
    ck_assert(keyed_ref_count_by_target(w, b) == 2 && keyed_ref_count_by_group(w, "court") == 2);

    KeyedWorld *other = new_world();
    keyed_string_intern(other, "first");
    MrtEntity roots[] = {clone, a};
    assert_ok(
        keyed_entity_clone_with(other, w, &(MrtCloneDesc){.roots = roots, .root_count = 2, .out = roots}));
    assert_same(keyed_ref_find_by_title(other, keyed_string_find(other, "queen")), roots[1]);
    assert_same(keyed_throne_find_by_seat(other, 7), roots[1]);
    ck_assert_pstr_eq(keyed_world_validate(other), NULL);
    keyed_world_destroy(other);
}

TEST(keys_follow_a_compaction)
{
    keyed_string_intern(w, "unused");
    KeyedMeshKey mesh = keyed_mesh_insert(w, (KeyedMesh){3});
    keyed_ref_set(w, c, (KeyedRef){.target = c, .mesh = mesh, .title = keyed_string_intern(w, "c")});
    keyed_ref_set(w, b, (KeyedRef){.target = c, .twin = a, .title = keyed_string_intern(w, "b")});
    keyed_entity_destroy(w, a);
    assert_ok(keyed_world_compact(w, &(MrtCompactDesc){.free_strings = true}));
    MrtEntity new_b = keyed_ref_find_by_title(w, keyed_string_find(w, "b"));
    MrtEntity new_c = keyed_ref_find_by_title(w, keyed_string_find(w, "c"));
    ck_assert(keyed_entity_alive(w, new_b) && keyed_entity_alive(w, new_c) && !keyed_entity_alive(w, c));
    ck_assert(keyed_ref_count_by_target(w, new_c) == 2 && keyed_ref_count_by_target(w, c) == 0);
    assert_same(keyed_ref_find_by_target(w, new_c), new_c);
    assert_same(keyed_ref_find_by_mesh(w, mesh), new_c);
    assert_same(keyed_ref_find_by_twin(w, a), new_b);
}

static MrtStatus rename_account(KeyedWorld *loaded, MrtMigration *migration)
{
    (void)migration;
    MrtEntity e = keyed_account_find_by_name(loaded, "ann");
    return keyed_account_try_set(loaded, e, (KeyedAccount){.name = "anne"});
}

TEST(a_save_loads_after_its_keys_have_changed)
{
    place(c, -5), place(a, -5), place(b, -5);
    keyed_net_id_set(w, b, (KeyedNetId){42});
    keyed_account_set(w, a, (KeyedAccount){1, "ann", KEYED_TEAM_RED, 10});
    keyed_account_set(w, b, (KeyedAccount){2, "bob", KEYED_TEAM_RED, 20});
    ChangedWorld *later = changed_world_create(&(MrtWorldDesc){.on_error = record_error});
    assert_ok(changed_world_load_with(later, save_of(w)));
    assert_same(changed_place_find_by_square(later, -5), c);
    assert_same(changed_net_id_find_by_id(later, 42), b);
    assert_same(changed_account_find_by_credit(later, 20), b);
    assert_same(changed_account_find_by_name(later, changed_string_find(later, "ann")), a);
    ck_assert_pstr_eq(changed_world_validate(later), NULL);

    uint64_t hash = changed_world_hash(later);
    keyed_account_set(w, c, (KeyedAccount){.credit = 10});
    assert_refused(changed_world_load_with(later, save_of(w)), MRT_TAKEN);
    assert_said("Account.credit is unique, and entities 0 and 2 have the same key");
    ck_assert(changed_world_hash(later) == hash);
    changed_world_destroy(later);

    assert_ok(keyed_world_migrate(w, save_of(w), rename_account));
    assert_same(keyed_account_find_by_name(w, "anne"), a);
}

TEST(a_copy_into_a_smaller_world_keeps_every_key)
{
    KeyedWorld *small = keyed_world_create(&(MrtWorldDesc){.capacity = 3, .on_error = record_error});
    place(c, 1), place(a, 1), place(b, 2);
    keyed_net_id_set(w, c, (KeyedNetId){9});
    assert_ok(keyed_world_copy(small, w));
    assert_holders(small, 1, c, a);
    assert_same(keyed_net_id_find_by_id(small, 9), c);
    KeyedNetIdIter it = keyed_net_id_begin_by_id(small, 9);
    ck_assert(keyed_net_id_next(&it) && it.value->id == 9 && !keyed_net_id_next(&it));
    keyed_world_destroy(small);
}

TEST(a_full_world_in_a_buffer_has_room_for_every_key)
{
    enum { COUNT = 1024 };
    static unsigned char buffer[2 << 20];
    KeyedWorld *small = keyed_world_create(
        &(MrtWorldDesc){.capacity = COUNT, .buffer = buffer, .buffer_size = sizeof buffer});
    keyed_world_clear(w);
    for (uint64_t id = 1; id <= COUNT; id++)
        require(keyed_net_id_set(w, keyed_entity_create(w), (KeyedNetId){id << 32}));
    assert_ok(keyed_world_copy(small, w));
    for (uint64_t id = 1; id <= COUNT; id++)
        require(keyed_net_id_set(small, keyed_net_id_find_by_id(small, id << 32), (KeyedNetId){id}));
    ck_assert_pstr_eq(keyed_world_validate(small), NULL);
    keyed_world_destroy(small);
}

TEST(memory_is_given_back_and_taken_again)
{
    enum { COUNT = 20000 };
    for (int round = 0; round < 3; round++) {
        for (int32_t tile = 0; tile < COUNT; tile++)
            place(keyed_entity_create(w), tile);
        for (int32_t tile = 0; tile < COUNT - 10; tile++)
            require(keyed_entity_destroy(w, keyed_cell_find_by_tile(w, tile)) == MRT_OK);
        assert_ok(round == 0 ? keyed_world_clear(w) : keyed_world_compact(w, NULL));
        ck_assert_pstr_eq(keyed_world_validate(w), NULL);
        ck_assert_uint_eq(keyed_cell_count_by_tile(w, COUNT - 1), round);
    }
}

TEST(a_million_holders_of_one_key)
{
    enum { COUNT = 1000000 };
    assert_ok(keyed_entity_spawn(w, KEYED_MASK(KEYED_ID_CELL), COUNT, NULL));
    size_t visits = 0;
    for (KeyedCellIter it = keyed_cell_begin_by_tile(w, 0); keyed_cell_next(&it); visits++)
        place(it.entity, 1);
    ck_assert(visits == COUNT && keyed_cell_count_by_tile(w, 1) == COUNT);
    keyed_world_clear(w);
    ck_assert(holders_are(w, 1, NULL, 0));
}
