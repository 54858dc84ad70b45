/* Fields of every kind, pools, strings, hooks, growth and a parallel loop. */
#include <limits.h>
#include <string.h>

#include "scene.h"

static void thing_added(PortWorld *w, MrtEntity e, PortThings *value, void *alive)
{
    REQUIRE(port_things_get(w, e) == value);
    ++*(size_t *)alive;
}

static void thing_removed(PortWorld *w, MrtEntity e, PortThings *value, void *alive)
{
    REQUIRE(port_things_get(w, e) == value);
    --*(size_t *)alive;
}

void watch_hooks(PortWorld *w, size_t *alive)
{
    PortThingsHooks hooks = {thing_added, thing_removed, alive};
    port_things_set_hooks(w, hooks);
}

static void fill_numbers(PortNumbers *n)
{
    n->flag = true;
    n->letter = '\xe9';
    n->tiny = SCHAR_MIN;
    n->byte = UCHAR_MAX;
    n->little = -12345;
    n->word = 54321;
    n->whole = -123456789;
    n->natural = 4000000000u;
    n->wide = -2000000000L;
    n->wide_natural = 4000000001UL;
    n->widest = LLONG_MIN;
    n->size = 4000000002u;
    n->i8 = -8;
    n->u8 = 0x88;
    n->i16 = -0x1234;
    n->u16 = 0xfedc;
    n->i32 = -0x12345678;
    n->u32 = 0xfedcba98;
    n->i64 = -INT64_C(0x123456789abcdef0);
    n->u64 = UINT64_C(0xfedcba9876543210);
    n->extended = -1234.5625L;
}

void check_numbers(const PortWorld *w)
{
    const PortNumbers *n = port_numbers_get(w, port_clock_get(w)->keeper);
    REQUIRE(n && n->letter == '\xe9' && n->wide == -2000000000L && n->wide_natural == 4000000001UL);
    REQUIRE(n->size == 4000000002u && n->extended == -1234.5625L && n->widest == LLONG_MIN);
}

static void add_things(PortWorld *w, MrtEntity e, MrtEntity other, int number)
{
    char name[32];
    (void)snprintf(name, sizeof name, "caf\xc3\xa9 %d", number);
    PortMesh mesh = {port_string_intern(w, name)};
    PortThings *t = port_things_add(w, e);
    REQUIRE(t && (uintptr_t)t % 64 == 0 && strcmp(port_string_text(w, mesh.path), name) == 0);
    t->v2.y = t->v3.z = t->v4.w = t->m.m[13] = (float)number;
    t->d2.x = t->d3.y = t->d4.z = -number;
    t->other = other;
    t->name = t->slots[1].item = mesh.path;
    t->mesh = port_mesh_insert(w, mesh);
    t->mood = PORT_MOOD_ASLEEP;
    t->grid[1][2] = number;
    // These differ between platforms, and neither a hash nor a save may see them.
    t->pointer = t->foreign.address = t;
    t->scratch = (int)sizeof(long);
    if (number % 3 == 0)
        SUCCEED(port_mesh_erase(w, t->mesh));
}

// The bytes that are not live differ between platforms.
static void add_partly_live(PortWorld *w, MrtEntity e, int number)
{
    PortPartly *p = port_partly_add(w, e);
    REQUIRE(p);
    memset(p, (int)(sizeof(long) + sizeof(long double)), sizeof *p);
    p->used = (size_t)number % 5;
    for (size_t i = 0; i < p->used; i++)
        p->values[i] = -number;
    mrt_text_copy(p->title, sizeof p->title, number % 2 ? "abc" : "un caf\xc3\xa9");
    p->few = 1;
    p->mood = (PortMood)(number % 3);
    if (p->mood == PORT_MOOD_CALM)
        p->as.calm[0] = port_slot_default();
    else if (p->mood == PORT_MOOD_ANGRY)
        p->as.angry = number;
    else
        p->as.asleep = p;
}

static void count(const PortCountingSpan *span, void *context)
{
    (void)context;
    for (size_t i = 0; i < span->count; i++)
        span->counter[i].value += (uint32_t)span->label[i].number;
}

void play_storage(PortWorld *w)
{
    static MrtEntity crowd[CROWD];
    SUCCEED(port_entity_spawn(w, PORT_MASK(PORT_ID_COUNTER, PORT_ID_LABEL), CROWD / 2, crowd));
    for (int i = CROWD / 2; i < CROWD; i++) {
        crowd[i] = port_entity_create(w);
        REQUIRE(port_counter_add(w, crowd[i]) && port_label_add(w, crowd[i]));
    }
    for (int i = 0; i < CROWD; i++) {
        port_label_edit(w, crowd[i])->number = (uint64_t)i;
        if (i % 7 == 1)
            SUCCEED(port_odd_add(w, crowd[i]));
        if (i % 49 == 0)
            add_partly_live(w, crowd[i], i);
        if (i % 50 == 0)
            add_things(w, crowd[i], crowd[i / 2], i);
    }
    port_counting_parallel(w, count, NULL);
    for (int i = 0; i < CROWD; i++) {
        REQUIRE(port_counter_get(w, crowd[i])->value == (uint32_t)(i % 7 == 1 ? 0 : i));
        if (i % 11 == 0)
            SUCCEED(port_entity_destroy(w, crowd[i]));
    }
    SUCCEED(port_world_tidy(w));

    MrtEntity keeper = port_clock_edit(w)->keeper = port_entity_create(w);
    fill_numbers(port_numbers_add(w, keeper));
}
