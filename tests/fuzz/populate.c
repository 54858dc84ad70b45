/* Random changes to a world of any schema. Many of the calls are refused, which does no harm. */
#include "extras/fields/contents.h"
#include "extras/fields/scalar.h"
#include "extras/fields/walk.h"
#include "mortise/internal/event.h"
#include "mortise/internal/relation.h"
#include "store/store.h"
#include "worlds.h"

enum { ENTITY_COUNT = 6 };

typedef struct Populator {
    MrtiWorld *world;
    uint64_t state;
    MrtEntity entities[ENTITY_COUNT]; // The entities that it works on.
    unsigned char *value;
} Populator;

static int pick(Populator *f, int bound)
{
    return random_under(&f->state, bound);
}

static MrtiStep randomize_element(MrtiPlace *place, void *context)
{
    static const char *const texts[] = {"", "bag", "caf\xc3\xa9", "\xff\n"};
    Populator *f = context;
    const void *start = mrti_is_field(place) && place->field->tag ? place->field->defaults : NULL;
    if (start)
        memcpy(f->value + place->offset, start, place->field->count * place->field->size);
    if (place->field && (!mrti_is_saved(place->field) || pick(f, 3) == 0))
        return MRTI_SKIP;
    if (!mrti_is_leaf(place) || place->rank != 0)
        return MRTI_ENTER;
    void *element = f->value + place->offset;
    MrtKind kind = place->field->kind;
    if (kind == MRT_KIND_STRING)
        *(MrtString *)element = mrti_string_intern(f->world, texts[pick(f, 4)]);
    else if (kind == MRT_KIND_ENTITY)
        *(MrtEntity *)element = f->entities[pick(f, ENTITY_COUNT)];
    else if (kind == MRT_KIND_KEY)
        *(MrtEntity *)element = (MrtEntity){(uint32_t)pick(f, 2), 1};
    else
        mrti_number_store(place->field, element,
                          (MrtiNumber){.bits = pick(f, kind == MRT_KIND_CHAR ? 256 : 8)});
    return MRTI_SKIP;
}

static void put_value(Populator *f, MrtEntity e, MrtId position)
{
    MrtiWorld *w = f->world;
    MrtiStore *store = mrti_store(w, position);
    const MrtType *type = mrti_content_type(store->type);
    f->value = type->size != 0 ? memcpy(malloc(type->size), type->defaults, type->size) : NULL;
    mrti_walk_value(type, f->value,
                    &(MrtiVisitor){.visit = randomize_element, .context = f, .selectors_first = true});
    if (store->type->role == MRT_ROLE_POOL)
        mrti_pool_insert(w, store, f->value);
    else if (store->type->role == MRT_ROLE_SINGLETON && f->value)
        memcpy(store->values, f->value, store->size);
    else if (store->arena)
        for (int count = 1 + pick(f, 3); count > 0; count--)
            mrti_list_append(w, position, e, f->value);
    else
        mrt_entity_set((MrtWorld *)w, e, position, f->value);
    free(f->value);
}

static void send_event(Populator *f)
{
    MrtiQueue *queue = mrti_queue(f->world, pick(f, f->world->schema->event_count));
    const MrtType *type = queue->type;
    f->value = type->size != 0 ? memcpy(malloc(type->size), type->defaults, type->size) : NULL;
    mrti_walk_value(type, f->value,
                    &(MrtiVisitor){.visit = randomize_element, .context = f, .selectors_first = true});
    mrti_event_send(f->world, queue, f->value);
    free(f->value);
}

static void link_from(Populator *f, MrtEntity from)
{
    const MrtiSchema *schema = f->world->schema;
    MrtId type_index = mrti_first_relation(schema) + pick(f, schema->relation_count);
    MrtEntity to = f->entities[pick(f, ENTITY_COUNT)];
    const MrtType *type = &schema->types[type_index];
    if (mrti_link(f->world, type_index, from, to) != MRT_OK || type->size == 0)
        return;
    f->value = mrti_link_get(f->world, type_index, from, to, type->size);
    mrti_walk_value(type, f->value,
                    &(MrtiVisitor){.visit = randomize_element, .context = f, .selectors_first = true});
}

// Takes something from the middle of each list and relation, and from the start of each queue.
static void remove_part(Populator *f, MrtEntity e)
{
    MrtWorld *w = (MrtWorld *)f->world;
    const MrtType *type;
    for (MrtId id = 0; (type = mrt_world_type(w, id)); id++) {
        if (type->element)
            mrt_list_erase(w, e, id, (size_t)pick(f, 2));
        else if (type->role == MRT_ROLE_RELATION)
            mrt_relation_unlink(w, id, e, mrt_relation_target(w, id, e));
        else if (type->role == MRT_ROLE_EVENT)
            mrt_world_drop_events(w, id, (size_t)pick(f, 2));
    }
}

static void change_something(Populator *f)
{
    MrtiWorld *w = f->world;
    const MrtiSchema *schema = w->schema;
    MrtEntity *e = &f->entities[pick(f, ENTITY_COUNT)];
    uint64_t mask[MRTI_MAX_IDS / 64] = {(uint64_t)pick(f, 3)};
    if (!mrti_alive(&w->entities, *e))
        mrti_entity_spawn(w, mask, 1, e);
    MrtId transform = schema->transforms[pick(f, schema->transform_count)].id;
    MrtiStore *pool = mrti_store(w, mrti_first_pool(schema) + pick(f, schema->pool_count));
    if (schema->event_count != 0 && pick(f, 6) == 0)
        send_event(f);
    if (schema->relation_count != 0 && pick(f, 4) == 0)
        link_from(f, *e);
    switch (pick(f, 24)) {
    case 0: mrti_entity_destroy(w, *e); break;
    case 1: mrti_entity_destroy_later(w, *e); break;
    case 2: mrt_entity_remove((MrtWorld *)w, *e, pick(f, schema->id_count)); break;
    case 3: mrti_pool_erase(w, pool, (MrtEntity){(uint32_t)pick(f, 2), 1}); break;
    case 4:
    case 5: mrti_transform_set(w, transform, *e, NULL); break;
    case 6: mrti_transform_set_pinned(w, transform, *e, true); break;
    case 7: remove_part(f, *e); break;
    default:
        if (pick(f, 2) == 0)
            put_value(f, *e, pick(f, mrti_store_count(schema)));
        else
            mrti_set_parent(w, pick(f, schema->hierarchy_count), *e, f->entities[pick(f, ENTITY_COUNT)]);
    }
}

void populate(MrtiWorld *w, uint64_t seed, int steps)
{
    Populator f = {.world = w, .state = seed};
    // Half of the entities were there before, if there are any.
    for (uint32_t i = 0, index = 0; i < ENTITY_COUNT / 2; i++, index++) {
        index = mrti_bitset_next(&w->entities.alive, index, w->entities.limit);
        if (index == MRTI_NONE)
            break;
        f.entities[i] = mrti_handle_at(&w->entities, index);
    }
    for (int step = 0; step < steps; step++)
        change_something(&f);
}

void populate_fully(MrtiWorld *w, uint64_t seed)
{
    Populator f = {.world = w, .state = seed};
    for (int i = 0; i < ENTITY_COUNT; i++) {
        MrtEntity old = mrt_entity_at((MrtWorld *)w, (uint32_t)i);
        f.entities[i] = mrt_is_null(old) ? mrt_entity_create((MrtWorld *)w) : old;
    }
    for (int i = 0; i < 3; i++) {
        for (MrtId id = 0; id < mrti_store_count(w->schema); id++)
            put_value(&f, f.entities[i], id);
        for (int n = 0; n < 2 * w->schema->relation_count; n++)
            link_from(&f, f.entities[i]);
        for (int n = 0; n < 2 * w->schema->event_count; n++)
            send_event(&f);
        // The third link closes a cycle.
        for (int h = 0; h < w->schema->hierarchy_count; h++)
            mrti_set_parent(w, h, f.entities[i], f.entities[(i + 1) % 3]);
    }
}

void add_transient_types(MrtiWorld *w)
{
    MRTI_EACH_MEMBER (index, &w->entities.alive, w->entities.limit) {
        for (MrtId id = 0; index % 256 < 8 && id < w->schema->id_count; id++)
            if (w->schema->types[id].transient && (index + (uint32_t)id) % 3 != 0)
                mrt_entity_add((MrtWorld *)w, mrti_handle_at(&w->entities, index), id);
    }
}
