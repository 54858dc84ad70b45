#include "model.h"

TownWorld *w;
Model model;
Random choices;

int person_of(MrtEntity e)
{
    for (int i = 0; i < PEOPLE; i++)
        if (model.people[i].alive && mrt_same(model.people[i].handle, e))
            return i;
    return NOBODY;
}

int holder_of_number(uint32_t number)
{
    for (int i = 0; number != 0 && i < PEOPLE; i++)
        if (model.people[i].alive && model.people[i].number == number)
            return i;
    return NOBODY;
}

bool is_below(int person, int top)
{
    while (person != NOBODY && person != top)
        person = model.people[person].parent;
    return person == top;
}

int next_liked(int person, uint64_t after, uint64_t until)
{
    const uint64_t *since = model.people[person].likes_since;
    int next = NOBODY;
    for (int i = 0; i < PEOPLE; i++)
        if (since[i] > after && since[i] <= until && (next == NOBODY || since[i] < since[next]))
            next = i;
    return next;
}

static bool is_disabled(int person)
{
    while (person != NOBODY && !model.people[person].disabled)
        person = model.people[person].parent;
    return person != NOBODY;
}

void require_links_match(int person)
{
    const Person *p = &model.people[person];
    uint64_t last = 0;
    for (TownLikesIter it = town_likes_from(w, p->handle); town_likes_next(&it);) {
        int liked = next_liked(person, last, UINT64_MAX);
        require(liked != NOBODY && liked == person_of(it.entity) &&
                it.value->amount == p->likes_amount[liked]);
        last = p->likes_since[liked];
    }
    require(next_liked(person, last, UINT64_MAX) == NOBODY);

    size_t admirers = 0;
    for (int i = 0; i < PEOPLE; i++)
        admirers += model.people[i].likes_since[person] != 0;
    require(town_likes_count_to(w, p->handle) == admirers);
    last = 0;
    for (TownLikesIter it = town_likes_to(w, p->handle); town_likes_next(&it); admirers--) {
        int admirer = person_of(it.entity);
        require(admirer != NOBODY && model.people[admirer].likes_since[person] > last);
        last = model.people[admirer].likes_since[person];
    }
    require(admirers == 0 && person_of(town_targets_target(w, p->handle)) == p->target);
}

// A reference to an entity that has died need only stay dead.
static bool same_reference(MrtEntity actual, MrtEntity expected)
{
    return person_of(expected) != NOBODY ? mrt_same(actual, expected) : !town_entity_alive(w, actual);
}

static void require_person_matches(int person)
{
    const Person *p = &model.people[person];
    MrtEntity e = p->handle;
    require(town_id_get(w, e)->number == p->number && town_cell_get(w, e)->tile == p->tile);
    require(town_disabled_has_own(w, e) == p->disabled && town_disabled_has(w, e) == is_disabled(person));
    require(town_busy_has(w, e) == p->busy && town_idle_has(w, e) == !p->busy &&
            town_bomb_has(w, e) == p->bomb);
    require(person_of(town_scene_parent(w, e)) == p->parent);
    TownPathView path = town_path_get(w, e);
    require(path.count == p->path_length);
    for (size_t i = 0; i < path.count; i++)
        require(same_reference(path.values[i], p->path[i]));
    require_links_match(person);
}

static void require_indexes_match(void)
{
    for (uint32_t number = 0; number < NUMBERS; number++)
        require(person_of(town_id_find_by_number(w, number)) == holder_of_number(number));
    size_t holders = 0;
    for (int32_t tile = 0; tile < TILES; tile++) {
        uint64_t last = 0;
        for (TownCellIter it = town_cell_begin_by_tile(w, tile); town_cell_next(&it); holders++) {
            int holder = person_of(it.entity);
            require(holder != NOBODY && model.people[holder].tile == tile &&
                    model.people[holder].on_tile_since > last);
            last = model.people[holder].on_tile_since;
        }
    }
    require(holders == town_entity_count(w));
}

void require_world_matches(void)
{
    const char *fault = town_world_validate(w);
    if (fault)
        fail_at(__FILE__, __LINE__, fault);
    size_t living = 0, fighters = 0, hits = 0;
    for (int i = 0; i < PEOPLE; i++) {
        const Person *p = &model.people[i];
        require(town_entity_alive(w, p->handle) == p->alive);
        if (p->alive)
            require_person_matches(i);
        living += p->alive;
        fighters += p->alive && (!p->busy || p->bomb) && p->target != NOBODY && !is_disabled(i);
    }
    require(town_entity_count(w) == living && town_fighters_count(w) == fighters);
    require_indexes_match();
    for (TownHitIter it = town_hit_begin(w); town_hit_next(&it); hits++)
        require(hits < model.hit_count && it.value->amount == model.hits[hits].amount &&
                same_reference(it.value->victim, model.hits[hits].victim));
    require(hits == model.hit_count);
}
