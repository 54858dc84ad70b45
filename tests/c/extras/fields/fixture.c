#include "fixture.h"

#include <stdio.h>

LiveWorld *a, *b;
MrtEntity hero;
char drops[1024];

void create_worlds(void)
{
    a = live_world_create(&(MrtWorldDesc){.on_error = record_error});
    b = live_world_create(&(MrtWorldDesc){.on_error = record_error});
    hero = live_entity_create(a);
}

void destroy_worlds(void)
{
    ck_assert_msg(errors.count == 0, "%s", errors.message);
    live_world_destroy(a);
    live_world_destroy(b);
}

void record_drop(const MrtDrop *drop, void *context)
{
    (void)context;
    (void)snprintf(drops + strlen(drops), sizeof drops - strlen(drops), "%s\n", drop->message);
}

MrtLoadDesc *loading(const void *data, size_t size)
{
    static MrtLoadDesc desc;
    desc = (MrtLoadDesc){.data = data, .size = size, .on_drop = record_drop};
    drops[0] = '\0';
    return &desc;
}

MrtLoadDesc *save_of(const LiveWorld *w)
{
    static unsigned char data[1 << 15];
    assert_ok(live_world_save_memory(w, data, sizeof data));
    return loading(data, live_world_save_size(w));
}

/* ---- Random values. This code knows by itself what is live, and shares nothing with the runtime ---- */

enum { ENTITY_COUNT = 6 };

typedef struct Filler {
    LiveWorld *w;
    Random random;
    MrtEntity entities[ENTITY_COUNT];
    LiveScriptKey script;
} Filler;

static int pick(Filler *f, int bound)
{
    return (int)random_below(&f->random, (uint32_t)bound);
}

// It may be negative, or past the end.
static int any_count(Filler *f, int length)
{
    return pick(f, length + 5) - 2;
}

static MrtString any_string(Filler *f)
{
    static const char *const texts[] = {"", "axe", "caf\xc3\xa9"};
    return live_string_intern(f->w, texts[pick(f, 3)]);
}

// It may have no terminator.
static void fill_text(Filler *f, char *text, int size)
{
    int length = pick(f, size + 1);
    for (int i = 0; i < length; i++)
        text[i] = (char)('a' + pick(f, 26));
    if (length < size)
        text[length] = '\0';
}

static void fill_strike(Filler *f, LiveStrike *strike)
{
    strike->victim = f->entities[pick(f, ENTITY_COUNT)];
    strike->damage = (int16_t)(4 + pick(f, 3));
}

static void fill_step(Filler *f, LiveStep *step)
{
    step->kind = (LiveKind)pick(f, 8);
    if (step->kind == LIVE_KIND_MOVE)
        step->move = (MrtVec2){(float)pick(f, 3), (float)pick(f, 3)};
    else if (step->kind == LIVE_KIND_ATTACK)
        fill_strike(f, &step->attack);
    else if (step->kind == LIVE_KIND_SAY)
        step->say = any_string(f);
}

static void fill_plan(Filler *f, LivePlan *plan)
{
    plan->length = (size_t)any_count(f, 4);
    for (size_t i = 0; i < 4 && i < plan->length; i++)
        fill_step(f, &plan->steps[i]);
    fill_step(f, &plan->last);
}

static void fill_order(Filler *f, LiveOrder *order)
{
    static const LiveSpell spells[] = {LIVE_SPELL_NONE, LIVE_SPELL_FIRE, LIVE_SPELL_SUMMON};
    order->kind = (LiveKind)pick(f, 8);
    order->spell = spells[pick(f, 3)];
    order->stops = (int8_t)any_count(f, 3);
    if (order->kind == LIVE_KIND_MOVE)
        order->as.move = (MrtVec2){(float)pick(f, 3), 0};
    else if (order->kind == LIVE_KIND_ATTACK)
        fill_strike(f, &order->as.attack);
    else if (order->kind == LIVE_KIND_SAY)
        fill_text(f, order->as.say, 8);
    else if (order->kind == LIVE_KIND_CAST && order->spell == LIVE_SPELL_FIRE)
        order->as.cast.fire = pick(f, 3) * 2.5;
    else if (order->kind == LIVE_KIND_CAST && order->spell == LIVE_SPELL_SUMMON)
        order->as.cast.summon = f->script;
    for (int i = 0; order->kind == LIVE_KIND_PATROL && i < 3 && i < order->stops; i++)
        order->as.patrol[i] = f->entities[pick(f, ENTITY_COUNT)];
}

static void fill_bag(Filler *f, LiveBag *bag)
{
    bag->used = any_count(f, 6);
    for (int i = 0; i < 6 && i < bag->used; i++) {
        bag->items[i] = (uint16_t)pick(f, 3);
        bag->labels[i] = any_string(f);
    }
    fill_text(f, bag->owner, 12);
    bag->note_count = (uint8_t)any_count(f, 3);
    for (int i = 0; i < 3 && i < bag->note_count; i++)
        fill_text(f, bag->notes[i], 5);
    for (int i = 0; i < 4 && i < bag->note_count; i++)
        bag->bytes[i] = (char)pick(f, 3);
    bag->rows = any_count(f, 3);
    for (int i = 0; i < 6 && i < 2 * bag->rows; i++)
        bag->grid[i / 2][i % 2] = -pick(f, 3);
}

void populate(LiveWorld *w, uint64_t seed, int junk)
{
    Filler f = {.w = w, .random = {seed}};
    for (int i = 0; i < ENTITY_COUNT; i++)
        f.entities[i] = live_entity_create(w);
    f.script = live_script_insert(w, live_script_default());
    LiveScript *script = memset(live_script_edit(w, f.script), junk, sizeof *script);
    fill_plan(&f, &script->plan);
    fill_text(&f, script->title, 6);
    LiveDirector *director = memset(live_director_edit(w), junk, sizeof *director);
    fill_order(&f, &director->order);
    fill_plan(&f, &director->plan);
    for (int i = 0; i < ENTITY_COUNT; i++) {
        fill_bag(&f, memset(live_bag_add(w, f.entities[i]), junk, sizeof(LiveBag)));
        fill_order(&f, memset(live_order_add(w, f.entities[i]), junk, sizeof(LiveOrder)));
        fill_plan(&f, memset(live_plan_add(w, f.entities[i]), junk, sizeof(LivePlan)));
    }
}
