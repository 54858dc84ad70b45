/* Seeded random operations on each form of relation, inside loops and hooks, against a plain list of links.
 */
#include <stdlib.h>

#include "fixture.h"

enum { SLOTS = 7, MAX_LINKS = SLOTS * SLOTS, MAX_DEPTH = 3 };

typedef struct Link {
    int from, to; // Slots.
    int serial;   // Also its value.
} Link;

typedef struct Form {
    bool single, symmetric;
    int capacity;
    void (*listen)(void);
    bool (*set)(MrtEntity from, MrtEntity to, int amount);
    MrtStatus (*unlink)(TownWorld *w, MrtEntity from, MrtEntity to);
    bool (*has)(const TownWorld *w, MrtEntity from, MrtEntity to);
    void (*loop)(int slot, bool incoming, bool changes);
} Form;

static struct Run {
    TownWorld *w;
    const Form *form;
    Random random;
    MrtEntity entities[SLOTS];
    bool dying[SLOTS];
    Link links[MAX_LINKS]; // Oldest first.
    int count, serial, depth, hook_depth;
    bool calm;     // Hooks change nothing.
    int announced; // The links whose `added` hook has run, and whose `removed` hook has not.
    unsigned char hook_calls[1 << 14];
    bool unlinked[1 << 14]; // By serial too.
} run;

static void change_something(void);

/* ---- The model ---- */

static bool starts_at(Link link, int slot)
{
    return link.from == slot || (run.form->symmetric && link.to == slot);
}

static int find_link(int from, int to)
{
    for (int i = 0; i < run.count; i++)
        if (starts_at(run.links[i], from) && run.links[i].from + run.links[i].to - from == to)
            return i;
    return -1;
}

static void erase_link(int place)
{
    memmove(&run.links[place], &run.links[place + 1], (size_t)(--run.count - place) * sizeof(Link));
}

static void erase_serial(int serial)
{
    for (int i = run.count; i-- > 0;)
        if (run.links[i].serial == serial)
            erase_link(i);
}

// Entities die when the outermost call that ran hooks returns.
static void bury_dying(void)
{
    for (int slot = 0; run.hook_depth == 0 && slot < SLOTS; slot++) {
        for (int i = run.count; run.dying[slot] && i-- > 0;)
            if (run.links[i].from == slot || run.links[i].to == slot)
                erase_link(i);
        if (run.dying[slot])
            run.entities[slot] = town_entity_create(run.w);
        run.dying[slot] = false;
    }
}

// Checks one step of a loop. `serial` is zero at its end.
static void check_step(int slot, bool incoming, int *visited, int newest, MrtEntity other, int serial)
{
    for (const Link *link = run.links; link != run.links + run.count; link++) {
        bool belongs = incoming && !run.form->symmetric ? link->to == slot : starts_at(*link, slot);
        if (belongs && link->serial > *visited && link->serial <= newest) {
            require(serial == link->serial && mrt_same(other, run.entities[link->from + link->to - slot]));
            *visited = serial;
            return;
        }
    }
    require(serial == 0);
}

static void on_hook(bool added, MrtEntity from, MrtEntity to, int serial)
{
    require(town_entity_alive(run.w, from) && town_entity_alive(run.w, to));
    require(run.hook_calls[serial]++ % 2 == !added);
    run.announced += added ? 1 : -1;
    run.hook_depth++;
    if (!run.calm && random_below(&run.random, 2) == 0)
        change_something();
    run.hook_depth--;
    if (!added && run.unlinked[serial]) // Before the call returns, it may run the hooks of dying entities.
        erase_serial(serial);
}

/* ---- The typed calls ---- */

#define DEFINE_FORM(Name, name)                                                                              \
    static void name##_added(TownWorld *w, MrtEntity from, MrtEntity to, Town##Name *value, void *context)   \
    {                                                                                                        \
        require(w == run.w && !context);                                                                     \
        on_hook(true, from, to, value->amount);                                                              \
    }                                                                                                        \
    static void name##_removed(TownWorld *w, MrtEntity from, MrtEntity to, Town##Name *value, void *context) \
    {                                                                                                        \
        require(w == run.w && !context);                                                                     \
        int serial = value->amount;                                                                          \
        on_hook(false, from, to, serial);                                                                    \
        require(value->amount == serial);                                                                    \
    }                                                                                                        \
    static void name##_listen(void)                                                                          \
    {                                                                                                        \
        town_##name##_set_hooks(run.w, (Town##Name##Hooks){name##_added, name##_removed, NULL});             \
    }                                                                                                        \
    static bool name##_set(MrtEntity from, MrtEntity to, int amount)                                         \
    {                                                                                                        \
        return town_##name##_set(run.w, from, to, (Town##Name){amount}) != NULL;                             \
    }                                                                                                        \
    static void name##_loop(int slot, bool incoming, bool changes)                                           \
    {                                                                                                        \
        int visited = 0, newest = run.serial;                                                                \
        MrtEntity e = run.entities[slot];                                                                    \
        Town##Name##Iter it = incoming ? town_##name##_to(run.w, e) : town_##name##_from(run.w, e);          \
        while (town_##name##_next(&it)) {                                                                    \
            check_step(slot, incoming, &visited, newest, it.entity, it.value->amount);                       \
            for (uint32_t i = changes ? random_below(&run.random, 4) : 0; i > 0; i--)                        \
                change_something();                                                                          \
        }                                                                                                    \
        check_step(slot, incoming, &visited, newest, MRT_NULL, 0);                                           \
    }

#define CALLS_OF(name) name##_listen, name##_set, town_##name##_unlink, town_##name##_has, name##_loop

DEFINE_FORM(Hunts, hunts)
DEFINE_FORM(Knows, knows)
DEFINE_FORM(Trades, trades)
DEFINE_FORM(Duels, duels)

static const Form forms[] = {
    {true, false, MAX_LINKS, CALLS_OF(hunts)},
    {false, false, 12, CALLS_OF(knows)},
    {false, true, MAX_LINKS, CALLS_OF(trades)},
    {true, true, 3, CALLS_OF(duels)},
};

/* ---- Operations ---- */

static bool is_replaced(Link link, int from, int to)
{
    return run.form->single && (starts_at(link, from) || (run.form->symmetric && starts_at(link, to)));
}

static void add_link(int from, int to)
{
    int kept = 0;
    for (int i = 0; i < run.count; i++)
        kept += !is_replaced(run.links[i], from, to);
    MrtStatus refusal = run.dying[from] || run.dying[to] ? MRT_DEAD
                        : kept == run.form->capacity     ? MRT_FULL
                                                         : MRT_OK;
    if (refusal == MRT_OK) {
        for (int i = run.count; i-- > 0;)
            if (is_replaced(run.links[i], from, to))
                erase_link(i);
        run.links[run.count++] = (Link){from, to, ++run.serial};
    }
    bool is_set = run.form->set(run.entities[from], run.entities[to], run.serial);
    require(claim_error(refusal) && (refusal == MRT_OK || !is_set));
}

static void change_something(void)
{
    if (run.depth == MAX_DEPTH)
        return;
    run.depth++;
    int from = (int)random_below(&run.random, SLOTS), to = (int)random_below(&run.random, SLOTS);
    uint32_t choice = random_below(&run.random, 40);
    int place = find_link(from, to);
    require(run.form->has(run.w, run.entities[from], run.entities[to]) == (place >= 0));
    if (choice == 0) {
        run.dying[from] = true;
        require(town_entity_destroy(run.w, run.entities[from]) == MRT_OK);
    } else if (choice < 6) {
        run.form->loop(from, choice % 2, true);
    } else if (choice < 18 && run.count != 0) {
        Link link = run.links[random_below(&run.random, (uint32_t)run.count)];
        run.unlinked[link.serial] = true;
        require(run.form->unlink(run.w, run.entities[link.from], run.entities[link.to]) == MRT_OK);
        erase_serial(link.serial);
    } else if (place < 0) {
        add_link(from, to);
    }
    bury_dying();
    run.depth--;
}

static void follow_move(MrtEntity from, MrtEntity to, void *context)
{
    const MrtEntity *before = context;
    for (int slot = 0; slot < SLOTS; slot++)
        if (mrt_same(before[slot], from))
            run.entities[slot] = to;
}

static void replace_world(TownWorld **spare)
{
    uint64_t hash = town_world_hash(run.w);
    uint32_t choice = random_below(&run.random, 3);
    run.calm = true;
    if (choice == 0) {
        TownWorld *source = run.w;
        require(town_world_copy(*spare, source) == MRT_OK && !town_world_differs(*spare, source, NULL));
        run.w = *spare;
        *spare = source;
        run.form->listen();
    } else if (choice == 1) {
        MrtLoadDesc save = save_of(run.w);
        require(town_world_load_with(run.w, &save) == MRT_OK && town_world_hash(run.w) == hash);
        free((void *)save.data);
    } else {
        MrtEntity before[SLOTS];
        memcpy(before, run.entities, sizeof before);
        require(town_world_compact(run.w, &(MrtCompactDesc){.on_move = follow_move, .context = before}) ==
                MRT_OK);
    }
    run.calm = false;
}

TEST(random_operations_agree_with_a_list_of_links)
{
    for (uint64_t seed = 0; seed < 2 * COUNT_OF(forms); seed++) {
        run = (struct Run){.w = create_world(128), .form = &forms[seed % COUNT_OF(forms)], .random = {seed}};
        TownWorld *spare = create_world(64);
        run.form->listen();
        for (int slot = 0; slot < SLOTS; slot++)
            run.entities[slot] = town_entity_create(run.w);
        for (int step = 0; step < 1200; step++) {
            if (random_below(&run.random, 16) == 0)
                replace_world(&spare);
            change_something();
            require(run.announced == run.count && (step % 4 != 0 || !town_world_validate(run.w)));
            for (int i = 0; i < 2 * SLOTS; i++)
                run.form->loop(i / 2, i % 2, false);
        }
        run.calm = true;
        close_world(run.w);
        ck_assert_int_eq(run.announced, 0);
        require(town_world_copy(spare, run.w = create_world(64)) == MRT_OK); // A copy runs no hooks.
        close_world(spare);
        close_world(run.w);
    }
}
