// The generated header as C++17, calling code that was compiled as C.
#include "packed.h"

#include <check.h>

#include <memory>
#include <type_traits>

static_assert(alignof(LabLanes) == 32);
static_assert(std::is_trivially_copyable_v<LabMoving> && std::is_trivially_copyable_v<LabQuery>);
static_assert(std::is_same_v<decltype(LabDrawn::physics), const LabPhysics *>);
static_assert(std::is_same_v<decltype(LAB_MASK(LAB_ID_SCORE)), LabMask>);

using World = std::unique_ptr<LabWorld, decltype(&lab_world_destroy)>;

START_TEST(masks_and_the_null_handle_have_forms_for_cplusplus)
{
    MrtId id = LAB_ID_PHYSICS;
    ck_assert_uint_eq(LAB_MASK(id++, LAB_ID_SCORE).words[0], 17);
    ck_assert_int_eq(id, LAB_ID_PHYSICS + 1);
    ck_assert_uint_eq(LAB_MASK_NONE.words[0], 0);
    ck_assert(mrt_same(MRT_NULL, MrtEntity{}));
}
END_TEST

START_TEST(all_four_loops_run_and_lambdas_serve_as_callbacks)
{
    World world(lab_world_create(nullptr), lab_world_destroy);
    LabWorld *w = world.get();
    int added = 0;
    LabBodyHooks hooks{};
    hooks.added = [](LabWorld *, MrtEntity, LabBody *, void *count) { ++*static_cast<int *>(count); };
    hooks.context = &added;
    lab_body_set_hooks(w, hooks);
    ck_assert_int_eq(lab_entity_spawn(w, LAB_MASK(LAB_ID_SCORE, LAB_ID_BODY), 100, nullptr), MRT_OK);
    ck_assert_int_eq(added, 100);

    auto raise = [](const LabScoredSpan *s, void *) {
        for (size_t i = 0; i < s->count; i++)
            s->score[i].value++;
    };
    for (auto it = lab_scored_begin(w); lab_scored_next(&it);)
        it.score->value++;
    for (auto s = lab_scored_spans(w); lab_scored_next_span(&s);)
        raise(&s, nullptr);
    lab_scored_parallel(w, raise, nullptr);
    int sum = 0;
    for (auto it = lab_query_begin(w, LAB_MASK(LAB_ID_SCORE), LAB_MASK_NONE); lab_query_next(&it);)
        sum += lab_score_get(w, it.entity)->value;
    ck_assert_int_eq(sum, 100 * (7 + 3));
}
END_TEST

extern "C" TCase *cplusplus_tests()
{
    TCase *test_case = tcase_create("cplusplus");
    tcase_add_test(test_case, masks_and_the_null_handle_have_forms_for_cplusplus);
    tcase_add_test(test_case, all_four_loops_run_and_lambdas_serve_as_callbacks);
    return test_case;
}
