/* The term `any`, in every form of loop. */
#include "support.h"
#include "zoo.h"

enum { ENTITIES = 9000 };

static ZooWorld *w;
static MrtEntity entities[ENTITIES];
static unsigned char visits[ENTITIES];
static bool groomed[ENTITIES];

// Stretches of nothing, of one type throughout, and of a mixture.
static void populate(void)
{
    Random random = {1};
    w = zoo_world_create(NULL);
    assert_ok(zoo_entity_spawn(w, ZOO_MASK_NONE, ENTITIES, entities));
    for (uint32_t i = 4200; i < ENTITIES; i++)
        for (MrtId id = 0; id < ZOO_MASK_BITS; id++)
            if (i < 5000 ? id == (MrtId)(i / 200 % 4) : i > 5500 && random_below(&random, 3) == 0)
                require(zoo_entity_add(w, entities[i], id) == MRT_OK);
}

static void destroy(void)
{
    zoo_world_destroy(w);
}

FIXTURE(populate, destroy);

static bool is_covered(MrtEntity e)
{
    return (zoo_fur_has(w, e) || zoo_scales_has(w, e)) && !zoo_asleep_has(w, e);
}

static bool is_mover(MrtEntity e)
{
    return (zoo_fur_has(w, e) || zoo_scales_has(w, e)) &&
           (zoo_wings_has(w, e) || zoo_fins_has(w, e) || zoo_asleep_has(w, e));
}

static bool is_groomed(MrtEntity e)
{
    return groomed[e.index] && !zoo_fins_has(w, e) && !zoo_asleep_has(w, e);
}

static void assert_visits(bool (*matches)(MrtEntity), int times, size_t count, MrtEntity first)
{
    size_t found = 0;
    for (size_t i = 0; i < ENTITIES; i++) {
        require(visits[i] == (matches(entities[i]) ? times : 0));
        require(visits[i] == 0 || found++ != 0 || mrt_same(first, entities[i]));
    }
    ck_assert(found == count && count != 0);
}

static void visit_covered(const ZooCovered *it, void *context)
{
    (void)context;
    require(it->fur == zoo_fur_get(w, it->entity));
    visits[it->entity.index]++;
}

static void visit_covered_span(const ZooCoveredSpan *s, void *context)
{
    for (size_t i = 0; i < s->count; i++)
        visit_covered(
            &(ZooCovered){.entity = zoo_covered_span_entity(s, i), .fur = s->fur ? s->fur + i : NULL},
            context);
}

TEST(every_form_of_loop_finds_the_same)
{
    for (ZooCovered it = zoo_covered_begin(w); zoo_covered_next(&it);)
        visit_covered(&it, NULL);
    zoo_covered_each(w, visit_covered, NULL);
    for (ZooCoveredSpan s = zoo_covered_spans(w); zoo_covered_next_span(&s);)
        visit_covered_span(&s, NULL);
    zoo_covered_parallel(w, visit_covered_span, NULL);
    assert_visits(is_covered, 4, zoo_covered_count(w), zoo_covered_first(w));
}

TEST(each_of_several_terms_must_hold_and_may_name_an_excluded_tag)
{
    for (ZooMovers it = zoo_movers_begin(w); zoo_movers_next(&it);)
        visits[it.entity.index]++;
    assert_visits(is_mover, 1, zoo_movers_count(w), zoo_movers_first(w));
}

TEST(it_combines_with_changed)
{
    MrtTick since = zoo_world_tick(w);
    for (size_t i = 0; i < ENTITIES; i += 7)
        groomed[i] = zoo_fur_edit(w, entities[i]) != NULL;
    for (ZooGroomed it = zoo_groomed_begin(w, since); zoo_groomed_next(&it);)
        visits[it.entity.index]++;
    assert_visits(is_groomed, 1, zoo_groomed_count(w, since), zoo_groomed_first(w, since));
}

TEST(a_loop_sees_the_types_change)
{
    ZooCovered it = zoo_covered_begin(w);
    ck_assert(zoo_covered_next(&it) && mrt_same(it.entity, entities[4200]));
    assert_ok(zoo_scales_remove(w, entities[4201]));
    assert_ok(zoo_scales_remove(w, entities[4202]));
    ck_assert_ptr_nonnull(zoo_fur_add(w, entities[4202]));
    ck_assert(zoo_covered_next(&it) && mrt_same(it.entity, entities[4202]));
}
