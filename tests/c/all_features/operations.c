/* The changes, each made to both the world and the model. */
#include <string.h>

#include "model.h"

static bool destroying; // Only then do the hooks act: a load calls them too.

static int anybody(void)
{
    return (int)random_below(&choices, PEOPLE);
}

static void send_hit(MrtEntity victim)
{
    if (model.hit_count == MOST_HITS) {
        town_hit_drop(w, MOST_HITS / 2);
        model.hit_count -= MOST_HITS / 2;
        memmove(model.hits, model.hits + MOST_HITS / 2, model.hit_count * sizeof *model.hits);
    }
    TownHit hit = {victim, (int32_t)++model.clock};
    require(town_hit_send(w, hit) == MRT_OK);
    model.hits[model.hit_count++] = hit;
}

static void spawn(int person)
{
    TownCitizen citizen = town_citizen_default();
    citizen.id.number = random_below(&choices, NUMBERS);
    citizen.cell.tile = (int32_t)random_below(&choices, TILES);
    MrtEntity e = town_citizen_spawn(w, &citizen);
    require(mrt_is_null(e) == (holder_of_number(citizen.id.number) != NOBODY));
    if (!mrt_is_null(e))
        model.people[person] = (Person){.alive = true,
                                        .handle = e,
                                        .number = citizen.id.number,
                                        .tile = citizen.cell.tile,
                                        .on_tile_since = ++model.clock,
                                        .parent = NOBODY,
                                        .target = NOBODY};
}

static void clone_leaf(int person, int original)
{
    const Person *from = &model.people[original];
    if (!from->alive || town_scene_child_count(w, from->handle) != 0)
        return;
    Person *p = &model.people[person];
    *p = *from;
    p->handle = town_entity_clone(w, w, from->handle);
    p->number = 0;
    p->on_tile_since = ++model.clock;
    p->parent = NOBODY;
    p->target = from->target == original ? person : from->target;
    for (size_t i = 0; i < p->path_length; i++)
        p->path[i] = mrt_same(p->path[i], from->handle) ? p->handle : p->path[i];
    memset(p->likes_since, 0, sizeof p->likes_since);
    uint64_t last = 0;
    for (int liked; (liked = next_liked(original, last, UINT64_MAX)) != NOBODY;
         last = from->likes_since[liked]) {
        p->likes_since[liked == original ? person : liked] = ++model.clock;
        p->likes_amount[liked == original ? person : liked] = from->likes_amount[liked];
    }
}

// The dying are still whole here, with their links.
static void explode(TownWorld *world, MrtEntity e, void *context)
{
    (void)context;
    if (!destroying)
        return;
    int person = person_of(e);
    require(world == w && town_path_get(w, e).count == model.people[person].path_length);
    require(town_path_push(w, e, e) == MRT_DEAD && town_likes_link(w, e, e) == MRT_DEAD);
    send_hit(e);
    if (model.people[person].target != NOBODY)
        town_entity_destroy(w, town_targets_target(w, e));
}

void install_hooks(TownWorld *world)
{
    require(town_bomb_add_hooks(world, (TownBombHooks){.removed = explode}) == MRT_OK);
}

static void note_dying(bool *dying, int top)
{
    for (int i = 0; i < PEOPLE; i++) {
        const Person *p = &model.people[i];
        if (p->alive && !dying[i] && is_below(i, top)) {
            dying[i] = true;
            if (p->bomb && p->target != NOBODY)
                note_dying(dying, p->target);
        }
    }
}

static void destroy(int person)
{
    bool dying[PEOPLE] = {false};
    note_dying(dying, person);
    destroying = true;
    require(town_entity_destroy(w, model.people[person].handle) == MRT_OK);
    destroying = false;
    for (int i = 0; i < PEOPLE; i++) {
        Person *p = &model.people[i];
        p->alive &= !dying[i];
        p->target = p->target != NOBODY && dying[p->target] ? NOBODY : p->target;
        for (int liked = 0; liked < PEOPLE; liked++)
            p->likes_since[liked] = dying[i] || dying[liked] ? 0 : p->likes_since[liked];
    }
}

static void set_keys(int person)
{
    Person *p = &model.people[person];
    uint32_t number = random_below(&choices, NUMBERS);
    bool taken = holder_of_number(number) != NOBODY && p->number != number;
    town_id_set(w, p->handle, (TownId){number});
    p->number = taken ? p->number : number;
    int32_t tile = (int32_t)random_below(&choices, TILES);
    town_cell_set(w, p->handle, (TownCell){tile});
    p->on_tile_since = tile != p->tile ? ++model.clock : p->on_tile_since;
    p->tile = tile;
}

static void change_path(Person *p, MrtEntity step)
{
    size_t at = random_below(&choices, LONGEST_PATH);
    if (p->path_length < LONGEST_PATH && at <= p->path_length) {
        require(town_path_insert(w, p->handle, at, step) == MRT_OK);
        memmove(p->path + at + 1, p->path + at, (p->path_length++ - at) * sizeof *p->path);
        p->path[at] = step;
    } else if (at < p->path_length) {
        require(town_path_erase(w, p->handle, at) == MRT_OK);
        memmove(p->path + at, p->path + at + 1, (--p->path_length - at) * sizeof *p->path);
    } else {
        require(town_path_erase(w, p->handle, at) == MRT_INVALID);
    }
}

static void change_liking(Person *p, int other)
{
    MrtEntity e = model.people[other].handle;
    if (!model.people[other].alive) {
        require(town_likes_link(w, p->handle, e) == MRT_DEAD);
    } else if (random_below(&choices, 3) == 0) {
        require(town_likes_unlink(w, p->handle, e) == (p->likes_since[other] != 0 ? MRT_OK : MRT_MISSING));
        p->likes_since[other] = 0;
    } else {
        p->likes_amount[other] = (int32_t)++model.clock;
        require(town_likes_set(w, p->handle, e, (TownLikes){p->likes_amount[other]}));
        p->likes_since[other] = p->likes_since[other] != 0 ? p->likes_since[other] : model.clock;
    }
}

static void change_parent(int person, int other)
{
    Person *p = &model.people[person];
    int parent = model.people[other].alive ? other : NOBODY;
    bool cycle = parent != NOBODY && is_below(parent, person);
    MrtStatus status =
        town_scene_set_parent(w, p->handle, parent != NOBODY ? model.people[parent].handle : MRT_NULL);
    require((status != MRT_OK) == cycle);
    p->parent = cycle ? p->parent : parent;
}

static void change_tags(Person *p)
{
    p->disabled = random_below(&choices, 4) == 0;
    (p->disabled ? town_disabled_add : town_disabled_remove)(w, p->handle);
    p->bomb = random_below(&choices, 2) == 0;
    (p->bomb ? town_bomb_add : town_bomb_remove)(w, p->handle);
    p->busy = random_below(&choices, 2) == 0;
    (p->busy ? town_busy_add : town_idle_add)(w, p->handle);
}

void change_something(void)
{
    int person = anybody(), other = anybody();
    Person *p = &model.people[person];
    uint32_t choice = random_below(&choices, 24);
    if (!p->alive && choice < 6)
        clone_leaf(person, other);
    else if (!p->alive)
        spawn(person);
    else if (choice < 1)
        destroy(person);
    else if (choice < 4)
        set_keys(person);
    else if (choice < 8)
        change_path(p, model.people[other].handle);
    else if (choice < 16)
        change_liking(p, other);
    else if (choice < 18)
        change_parent(person, other);
    else if (choice < 20)
        change_tags(p);
    else if (choice < 21)
        send_hit(model.people[other].handle);
    else if (town_targets_link(w, p->handle, model.people[other].handle) == MRT_OK)
        p->target = other;
}
