/* A plain model of a world that uses lists, relations, indexes, events and inherited tags together. */
#ifndef TESTS_ALL_FEATURES_MODEL_H
#define TESTS_ALL_FEATURES_MODEL_H

#include "support.h"
#include "town.h"

enum { PEOPLE = 24, TILES = 4, NUMBERS = 16, LONGEST_PATH = 6, MOST_HITS = 64, NOBODY = -1 };

typedef struct Person {
    bool alive, disabled, busy, bomb;
    MrtEntity handle;
    uint32_t number;
    int32_t tile;
    uint64_t on_tile_since;
    MrtEntity path[LONGEST_PATH];
    size_t path_length;
    int parent, target;
    uint64_t likes_since[PEOPLE]; ///< Zero if there is no link.
    int32_t likes_amount[PEOPLE];
} Person;

typedef struct Model {
    Person people[PEOPLE];
    TownHit hits[MOST_HITS];
    size_t hit_count;
    uint64_t clock; ///< Orders links and holders.
} Model;

extern TownWorld *w;
extern Model model;
extern Random choices;

/// The living person with this handle, or NOBODY.
int person_of(MrtEntity e);
int holder_of_number(uint32_t number);
bool is_below(int person, int top);
/// Whom `person` came to like first after a time and no later than `until`, or NOBODY.
int next_liked(int person, uint64_t after, uint64_t until);

void require_links_match(int person);
void require_world_matches(void);

/// Changes the world and the model in one random way that a loop's body may.
void change_something(void);
void install_hooks(TownWorld *world);

#endif
