/* Values under keys, with no entities. */
#include "lab.h"

static LabMeshKey insert(int value)
{
    return lab_mesh_insert(w, (LabMesh){value});
}

static void assert_dead(LabMeshKey key)
{
    ck_assert(!lab_mesh_get(w, key) && !lab_mesh_edit(w, key) && !lab_mesh_has(w, key));
    ck_assert_int_eq(errors.count, 0);
    assert_fails(!lab_mesh_set(w, key, (LabMesh){-1}), MRT_DEAD);
    assert_refused(lab_mesh_erase(w, key), MRT_DEAD);
    ck_assert_str_eq(errors.message, lab_mesh_is_null(key) ? "cannot erase from Mesh: the key is null"
                                                           : "cannot erase from Mesh: the key is stale");
}

START_TEST(a_full_pool_refuses_and_an_erased_key_stays_dead)
{
    LabMeshKey keys[] = {insert(10), insert(20), insert(30), insert(40)};
    LabMeshKey fifth = insert(50);
    assert_fails(fifth.index == 0 && fifth.generation == 0, MRT_FULL);
    ck_assert_uint_eq(lab_mesh_count(w), 4);

    assert_ok(lab_mesh_erase(w, keys[1]));
    LabMeshPack pack = lab_mesh_pack(w);
    ck_assert_uint_eq(pack.count, 3);
    for (size_t i = 0; i < pack.count; i++)
        ck_assert_ptr_eq(lab_mesh_get(w, pack.keys[i]), &pack.values[i]);
    ck_assert(lab_mesh_get(w, keys[2])->value == 30 && lab_mesh_get(w, keys[3])->value == 40);
    assert_dead(keys[1]);

    insert(50);
    assert_dead(keys[1]);
    assert_dead(fifth);
    pack = lab_mesh_pack(w);
    int sum = 0;
    for (size_t i = 0; i < pack.count; i++)
        sum += pack.values[i].value;
    ck_assert_int_eq(sum, 130);
}
END_TEST

START_TEST(keys_that_were_never_issued_are_dead)
{
    assert_dead((LabMeshKey){0, 0});
    insert(1);
    assert_dead((LabMeshKey){1, 0});
    assert_dead((LabMeshKey){1000, 1});
    assert_dead((LabMeshKey){UINT32_MAX, 1});
}
END_TEST

START_TEST(a_value_stays_in_place_and_uses_no_entity)
{
    LabMeshKey elder = insert(1);
    LabMeshKey key = lab_mesh_insert(w, lab_mesh_default());
    LabMesh *held = lab_mesh_edit(w, key);
    assert_ok(lab_mesh_erase(w, elder));
    insert(2);
    ck_assert_int_eq(held->value, 3);
    ck_assert_ptr_eq(lab_mesh_set(w, key, (LabMesh){4}), held);
    ck_assert_int_eq(lab_mesh_get(w, key)->value, 4);
    ck_assert_uint_eq(lab_entity_count(w), 0);
}
END_TEST

static int ascending(const LabMesh *a, const LabMesh *b, void *context)
{
    (void)context;
    return a->value - b->value;
}

START_TEST(keys_follow_their_values_through_a_sort)
{
    LabMeshKey keys[] = {insert(3), insert(2), insert(1)};
    assert_ok(lab_mesh_sort(w, ascending, NULL));
    LabMeshPack pack = lab_mesh_pack(w);
    for (int i = 0; i < 3; i++)
        ck_assert(pack.values[i].value == i + 1 && lab_mesh_get(w, keys[2 - i]) == &pack.values[i]);
}
END_TEST

START_TEST(a_loop_visits_the_values_in_key_order_and_moves_none)
{
    LabMeshKey keys[] = {insert(4), insert(3), insert(2), insert(1)};
    assert_ok(lab_mesh_sort(w, ascending, NULL));
    assert_ok(lab_mesh_erase(w, keys[1]));
    const LabMesh *last = lab_mesh_get(w, keys[3]);
    LabMeshIter it = lab_mesh_begin(w);
    ck_assert(lab_mesh_next(&it) && lab_mesh_same(it.key, keys[0]) && it.value->value == 4);
    assert_ok(lab_mesh_erase(w, it.key));
    assert_ok(lab_mesh_erase(w, keys[2]));
    ck_assert(!lab_mesh_same(insert(5), keys[0]) && !lab_mesh_is_null(keys[0]));
    ck_assert(lab_mesh_next(&it) && lab_mesh_same(it.key, keys[3]) && it.value == last);
    ck_assert(!lab_mesh_next(&it) && lab_mesh_is_null(it.key) && !lab_mesh_next(&it));
}
END_TEST

START_TEST(a_copy_ends_a_loop_over_a_pool)
{
    LabWorld *other = lab_world_create(NULL);
    LabMeshIter empty = lab_mesh_begin(w);
    ck_assert(!lab_mesh_next(&empty));
    insert(1);
    LabMeshIter it = lab_mesh_begin(w);
    assert_ok(lab_world_copy(other, w));
    assert_ok(lab_world_copy(w, other));
    ck_assert(!lab_mesh_next(&it));
    lab_world_destroy(other);
}
END_TEST

TCase *pool_tests(void)
{
    return lab_case(
        "pools", TESTS(a_full_pool_refuses_and_an_erased_key_stays_dead, keys_that_were_never_issued_are_dead,
                       a_value_stays_in_place_and_uses_no_entity, keys_follow_their_values_through_a_sort,
                       a_loop_visits_the_values_in_key_order_and_moves_none, a_copy_ends_a_loop_over_a_pool));
}
