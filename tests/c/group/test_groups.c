/* An entity has at most one tag of a group, by every route. */
#include "crew.h"
#include "loose.h"
#include "support.h"

#include <stdio.h>

static CrewWorld *w;
static MrtEntity e;
static char told[512];

static void tell(const char *text)
{
    size_t used = strlen(told);
    (void)snprintf(told + used, sizeof told - used, "%s;", text);
}

static void create_world(void)
{
    w = crew_world_create(&(MrtWorldDesc){.on_error = record_error});
    e = crew_entity_create(w);
    *told = '\0';
}

static void destroy_world(void)
{
    ck_assert_pstr_eq(crew_world_validate(w), NULL);
    crew_world_destroy(w);
    ck_assert(claim_error(MRT_OK));
}

FIXTURE(create_world, destroy_world);

#define HAS_JUST(entity, ...) crew_mask_same(crew_mask_of(w, entity), CREW_MASK(__VA_ARGS__))

TEST(adding_one_removes_the_other)
{
    assert_ok(crew_idle_add(w, e));
    assert_ok(crew_red_add(w, e));
    assert_ok(crew_working_add(w, e));
    ck_assert(HAS_JUST(e, CREW_ID_WORKING, CREW_ID_RED));
    assert_ok(crew_entity_add(w, e, CREW_ID_ASLEEP));
    assert_ok(crew_entity_set(w, e, CREW_ID_BLUE, NULL));
    assert_ok(crew_blue_add(w, e));
    ck_assert(HAS_JUST(e, CREW_ID_ASLEEP, CREW_ID_BLUE) && crew_red_count(w) == 0);
}

TEST(a_mask_that_names_two_is_refused)
{
    assert_refused(crew_entity_spawn(w, CREW_MASK(CREW_ID_RED, CREW_ID_BLUE), 1, NULL), MRT_INVALID);
    assert_said("both Red and Blue: they are in the group Team");
    assert_refused(crew_entity_spawn(w, CREW_MASK(CREW_ID_ASLEEP, CREW_ID_IDLE), 9, NULL), MRT_INVALID);
    ck_assert_uint_eq(crew_entity_count(w), 1);
    assert_ok(crew_entity_spawn(w, CREW_MASK(CREW_ID_IDLE, CREW_ID_BLUE), 1, NULL));
}

TEST(a_prefab_replaces_the_tag_of_its_base)
{
    e = crew_digger_spawn(w, NULL);
    ck_assert(HAS_JUST(e, CREW_ID_WORKING, CREW_ID_RED, CREW_ID_MOOD) && crew_mood_get(w, e)->level == 2);
}

static void try_to_work(const CrewRestless *it, void *context)
{
    (void)context;
    assert_refused(crew_working_add(w, it->entity), MRT_BUSY);
}

TEST(a_refused_add_removes_nothing)
{
    e = crew_hand_spawn(w, NULL);
    crew_restless_each(w, 0, try_to_work, NULL);
    ck_assert(crew_idle_has(w, e));
}

TEST(replacing_a_tracked_tag_marks_the_values)
{
    crew_mood_add(w, e);
    assert_ok(crew_asleep_add(w, e));
    MrtTick since = crew_world_tick(w);
    assert_ok(crew_idle_add(w, e));
    ck_assert_uint_eq(crew_restless_count(w, since), 1);
}

static void tell_tags(CrewWorld *world, MrtEntity entity, void *context)
{
    (void)context;
    tell(crew_working_has(world, entity) ? "working" : "not working");
    ck_assert(crew_working_has(world, entity) != crew_asleep_has(world, entity));
}

TEST(the_removed_hook_runs_before_the_added_one)
{
    crew_working_set_hooks(w, (CrewWorkingHooks){.removed = tell_tags});
    crew_asleep_set_hooks(w, (CrewAsleepHooks){.added = tell_tags});
    assert_ok(crew_working_add(w, e));
    assert_ok(crew_asleep_add(w, e));
    ck_assert_str_eq(told, "working;not working;");
}

static void become_idle(CrewWorld *world, MrtEntity entity, void *status)
{
    *(MrtStatus *)status = crew_idle_add(world, entity);
}

TEST(an_added_hook_may_switch_but_a_removed_hook_may_not)
{
    MrtStatus status = MRT_OK;
    crew_working_set_hooks(w, (CrewWorkingHooks){.removed = become_idle, .context = &status});
    assert_ok(crew_working_add(w, e));
    assert_ok(crew_asleep_add(w, e));
    assert_refused(status, MRT_BUSY);
    ck_assert(HAS_JUST(e, CREW_ID_ASLEEP));

    crew_working_set_hooks(w, (CrewWorkingHooks){.added = become_idle, .context = &status});
    assert_ok(crew_working_add(w, e));
    ck_assert(status == MRT_OK && HAS_JUST(e, CREW_ID_IDLE));
}

static void destroy_entity(CrewWorld *world, MrtEntity entity, void *context)
{
    (void)context;
    assert_ok(crew_entity_destroy(world, entity));
}

TEST(a_removed_hook_may_destroy_the_entity)
{
    crew_working_set_hooks(w, (CrewWorkingHooks){.removed = destroy_entity});
    assert_ok(crew_working_add(w, e));
    assert_refused(crew_idle_add(w, e), MRT_DEAD);
    ck_assert(crew_entity_count(w) == 0 && crew_idle_count(w) == 0);
}

static void tell_drop(const MrtDrop *drop, void *context)
{
    (void)context;
    tell(drop->message);
}

TEST(an_older_save_keeps_the_first_tag_and_reports_the_rest)
{
    LooseWorld *loose = loose_world_create(NULL);
    MrtEntity all, two[100];
    assert_ok(
        loose_entity_spawn(loose, LOOSE_MASK(LOOSE_ID_ASLEEP, LOOSE_ID_WORKING, LOOSE_ID_IDLE), 1, &all));
    assert_ok(
        loose_entity_spawn(loose, LOOSE_MASK(LOOSE_ID_ASLEEP, LOOSE_ID_WORKING, LOOSE_ID_RED), 100, two));
    unsigned char data[4096];
    assert_ok(loose_world_save_memory(loose, data, sizeof data));
    MrtLoadDesc desc = {.data = data, .size = loose_world_save_size(loose), .on_drop = tell_drop};
    loose_world_destroy(loose);

    desc.refuse_drops = true;
    assert_refused(crew_world_load_with(w, &desc), MRT_INVALID);
    desc.refuse_drops = false;
    assert_ok(crew_world_load_with(w, &desc));
    ck_assert(HAS_JUST(all, CREW_ID_IDLE) && HAS_JUST(two[99], CREW_ID_WORKING, CREW_ID_RED));
    ck_assert_str_eq(told, "Working: 1 entity has an earlier tag of the group Activity;"
                           "Asleep: 101 entities have an earlier tag of the group Activity;");
}

TEST(random_operations_agree_with_a_model)
{
    const MrtId activities[] = {CREW_ID_IDLE, CREW_ID_WORKING, CREW_ID_ASLEEP};
    MrtEntity entities[70];
    MrtId model[COUNT_OF(entities)];
    Random random = {3};
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        entities[i] = crew_hand_spawn(w, NULL);
        model[i] = CREW_ID_IDLE;
    }
    for (int step = 0; step < 3000; step++) {
        uint32_t i = random_below(&random, COUNT_OF(entities)), choice = random_below(&random, 8);
        MrtId id = activities[random_below(&random, COUNT_OF(activities))];
        if (choice == 0) {
            e = crew_entity_clone(w, w, entities[i]);
            require(crew_entity_destroy(w, entities[i]) == MRT_OK);
            entities[i] = e;
        } else if (choice < 3) {
            require(crew_entity_remove(w, entities[i], id) == (model[i] == id ? MRT_OK : MRT_MISSING));
            model[i] = model[i] == id ? MRT_NO_ID : model[i];
        } else {
            require(crew_entity_add(w, entities[i], model[i] = id) == MRT_OK);
        }
        for (size_t a = 0; a < COUNT_OF(activities); a++)
            require(crew_entity_has(w, entities[i], activities[a]) == (model[i] == activities[a]));
    }
}

#ifdef WITH_JSON

TEST(a_scene_replaces_the_tag_of_a_base)
{
    const char *text =
        "{\"version\": 2, \"entities\": ["
        "{\"label\": \"a\", \"base\": \"Hand\", \"components\": {\"Asleep\": {}, \"Red\": {}}},"
        "{\"base\": \"a\", \"components\": {\"Blue\": {}}}]}";
    assert_ok(crew_world_load_json_with(w, &(MrtJsonLoadDesc){.text = text}));
    ck_assert(crew_asleep_count(w) == 2 && crew_idle_count(w) == 0);
    ck_assert(crew_red_count(w) == 1 && crew_blue_count(w) == 1);
}

TEST(a_scene_that_names_two_fails_unless_it_may_drop_one)
{
    MrtJsonLoadDesc desc = {
        .text = "{\"version\": 2, \"entities\": [{\"components\": {\"Red\": {}, \"Blue\": {}}}]}"};
    assert_refused(crew_world_load_json_with(w, &desc), MRT_INVALID);
    assert_said("it also has Red, of the same group Team");
    desc.on_drop = tell_drop;
    assert_ok(crew_world_load_json_with(w, &desc));
    ck_assert(crew_red_count(w) == 1 && crew_blue_count(w) == 0);
    ck_assert_str_eq(told, "Blue: an entity has another tag of its group;");
}

#endif
