/* Values under keys, with no entities. */
#include "core_fixture.h"

FIXTURE(create_world, destroy_world);

static CoreMeshKey insert(int value)
{
    return core_mesh_insert(w, (CoreMesh){value});
}

static void assert_dead(CoreMeshKey key)
{
    ck_assert(!core_mesh_get(w, key) && !core_mesh_edit(w, key) && !core_mesh_has(w, key));
    ck_assert_int_eq(errors.count, 0);
    assert_fails(!core_mesh_set(w, key, (CoreMesh){-1}), MRT_DEAD);
    assert_refused(core_mesh_erase(w, key), MRT_DEAD);
    ck_assert_str_eq(errors.message, core_mesh_is_null(key) ? "cannot erase from Mesh: the key is null"
                                                            : "cannot erase from Mesh: the key is stale");
}

TEST(a_full_pool_refuses_and_an_erased_key_stays_dead)
{
    CoreMeshKey keys[] = {insert(10), insert(20), insert(30), insert(40)};
    CoreMeshKey fifth = insert(50);
    assert_fails(fifth.index == 0 && fifth.generation == 0, MRT_FULL);
    ck_assert_uint_eq(core_mesh_count(w), 4);

    assert_ok(core_mesh_erase(w, keys[1]));
    CoreMeshPack pack = core_mesh_pack(w);
    ck_assert_uint_eq(pack.count, 3);
    for (size_t i = 0; i < pack.count; i++)
        ck_assert_ptr_eq(core_mesh_get(w, pack.keys[i]), &pack.values[i]);
    ck_assert(core_mesh_get(w, keys[2])->value == 30 && core_mesh_get(w, keys[3])->value == 40);
    assert_dead(keys[1]);

    insert(50);
    assert_dead(keys[1]);
    assert_dead(fifth);
    pack = core_mesh_pack(w);
    int sum = 0;
    for (size_t i = 0; i < pack.count; i++)
        sum += pack.values[i].value;
    ck_assert_int_eq(sum, 130);
}

TEST(keys_that_were_never_issued_are_dead)
{
    assert_dead((CoreMeshKey){0, 0});
    insert(1);
    assert_dead((CoreMeshKey){1, 0});
    assert_dead((CoreMeshKey){1000, 1});
    assert_dead((CoreMeshKey){UINT32_MAX, 1});
}

TEST(a_value_stays_in_place_and_uses_no_entity)
{
    CoreMeshKey elder = insert(1);
    CoreMeshKey key = core_mesh_insert(w, core_mesh_default());
    CoreMesh *held = core_mesh_edit(w, key);
    assert_ok(core_mesh_erase(w, elder));
    insert(2);
    ck_assert_int_eq(held->value, 3);
    ck_assert_ptr_eq(core_mesh_set(w, key, (CoreMesh){4}), held);
    ck_assert_int_eq(core_mesh_get(w, key)->value, 4);
    ck_assert_uint_eq(core_entity_count(w), 0);
}

static int ascending(const CoreMesh *a, const CoreMesh *b, void *context)
{
    (void)context;
    return a->value - b->value;
}

TEST(keys_follow_their_values_through_a_sort)
{
    CoreMeshKey keys[] = {insert(3), insert(2), insert(1)};
    assert_ok(core_mesh_sort(w, ascending, NULL));
    CoreMeshPack pack = core_mesh_pack(w);
    for (int i = 0; i < 3; i++)
        ck_assert(pack.values[i].value == i + 1 && core_mesh_get(w, keys[2 - i]) == &pack.values[i]);
}

TEST(a_loop_visits_the_values_in_key_order_and_moves_none)
{
    CoreMeshKey keys[] = {insert(4), insert(3), insert(2), insert(1)};
    assert_ok(core_mesh_sort(w, ascending, NULL));
    assert_ok(core_mesh_erase(w, keys[1]));
    const CoreMesh *last = core_mesh_get(w, keys[3]);
    CoreMeshIter it = core_mesh_begin(w);
    ck_assert(core_mesh_next(&it) && core_mesh_same(it.key, keys[0]) && it.value->value == 4);
    assert_ok(core_mesh_erase(w, it.key));
    assert_ok(core_mesh_erase(w, keys[2]));
    ck_assert(!core_mesh_same(insert(5), keys[0]) && !core_mesh_is_null(keys[0]));
    ck_assert(core_mesh_next(&it) && core_mesh_same(it.key, keys[3]) && it.value == last);
    ck_assert(!core_mesh_next(&it) && core_mesh_is_null(it.key) && !core_mesh_next(&it));
}

TEST(a_copy_ends_a_loop_over_a_pool)
{
    CoreWorld *other = core_world_create(NULL);
    CoreMeshIter empty = core_mesh_begin(w);
    ck_assert(!core_mesh_next(&empty));
    insert(1);
    CoreMeshIter it = core_mesh_begin(w);
    assert_ok(core_world_copy(other, w));
    assert_ok(core_world_copy(w, other));
    ck_assert(!core_mesh_next(&it));
    core_world_destroy(other);
}
