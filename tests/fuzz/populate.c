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
