// The generated header as C++17, calling code that was compiled as C.
#include "packed.h"
#include "runner.h"

#include <memory>
#include <type_traits>

static_assert(alignof(CoreLanes) == 32);
static_assert(std::is_trivially_copyable_v<CoreMoving> && std::is_trivially_copyable_v<CoreQuery>);
static_assert(std::is_same_v<decltype(CoreDrawn::physics), const CorePhysics *>);
static_assert(std::is_same_v<decltype(CORE_MASK(CORE_ID_SCORE)), CoreMask>);

using World = std::unique_ptr<CoreWorld, decltype(&core_world_destroy)>;

TEST(masks_and_the_null_handle_have_forms_for_cplusplus)
{
    MrtId id = CORE_ID_PHYSICS;
    ck_assert_uint_eq(CORE_MASK(id++, CORE_ID_SCORE).words[0], 17);
    ck_assert_int_eq(id, CORE_ID_PHYSICS + 1);
    ck_assert_uint_eq(CORE_MASK_NONE.words[0], 0);
    ck_assert(mrt_same(MRT_NULL, MrtEntity{}));
}

TEST(all_four_loops_run_and_lambdas_serve_as_callbacks)
{
    World world(core_world_create(nullptr), core_world_destroy);
    CoreWorld *w = world.get();
    int added = 0;
    CoreBodyHooks hooks{};
    hooks.added = [](CoreWorld *, MrtEntity, CoreBody *, void *count) { ++*static_cast<int *>(count); };
    hooks.context = &added;
    core_body_set_hooks(w, hooks);
    ck_assert_int_eq(core_entity_spawn(w, CORE_MASK(CORE_ID_SCORE, CORE_ID_BODY), 100, nullptr), MRT_OK);
    ck_assert_int_eq(added, 100);

    auto raise = [](const CoreScoredSpan *s, void *) {
        for (size_t i = 0; i < s->count; i++)
            s->score[i].value++;
    };
    for (auto it = core_scored_begin(w); core_scored_next(&it);)
        it.score->value++;
    for (auto s = core_scored_spans(w); core_scored_next_span(&s);)
        raise(&s, nullptr);
    core_scored_parallel(w, raise, nullptr);
    int sum = 0;
    for (auto it = core_query_begin(w, CORE_MASK(CORE_ID_SCORE), CORE_MASK_NONE); core_query_next(&it);)
        sum += core_score_get(w, it.entity)->value;
    ck_assert_int_eq(sum, 100 * (7 + 3));
}
