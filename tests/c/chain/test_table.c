/* The hash table by itself. Chains and their cursor are tested through relations. */
#include <stdlib.h>

#include "chain/table.h"
#include "support.h"

enum { CAPACITY = 600 };

// The allocation is exact, so that the sanitizer sees a slot past the end.
static MrtiTable make_table(uint32_t capacity, uint64_t seed)
{
    MrtiLayout layout = {.first_commit = capacity};
    MrtiTable table = {0};
    mrti_table_layout(&layout, &table, capacity);
    table.slots = calloc(1, (size_t)layout.used);
    table.seed = seed;
    return table;
}

// Each key has four numbers, so equal hashes are common.
static uint32_t hash_of(const MrtiTable *table, uint32_t number)
{
    return mrti_table_hash(table, number / 4);
}

static bool holds(const MrtiTable *table, uint32_t number)
{
    MrtiProbe probe = mrti_table_probe(table, hash_of(table, number));
    for (uint32_t found; (found = mrti_table_next(table, &probe)) != MRTI_NONE;)
        if (found == number)
            return true;
    return false;
}

TEST(a_table_grows_and_shrinks_with_its_contents_and_copies_into_a_smaller_one)
{
    MrtiTable table = make_table(CAPACITY, 1);
    bool present[CAPACITY] = {false};
    Random random = {5};
    for (int step = 0; step < 40000; step++) {
        uint32_t number = random_below(&random, CAPACITY);
        bool wanted = step / 5000 % 2 == 0;
        if (wanted && !present[number])
            mrti_table_insert(&table, hash_of(&table, number), number);
        if (!wanted && present[number])
            mrti_table_remove(&table, hash_of(&table, number), number);
        present[number] = wanted;
        require(2 * table.count <= table.size && table.size <= 16 * table.count + 80);
        if (step % 199 != 0)
            continue;
        MrtiTable copy = make_table(table.count + 1, 2);
        mrti_table_copy(&copy, &table);
        for (uint32_t i = 0; i < CAPACITY; i++)
            require(holds(&table, i) == present[i] && holds(&copy, i) == present[i]);
        free(copy.slots);
    }
    free(table.slots);
}

TEST(keys_that_collide_under_one_seed_are_spread_under_another)
{
    MrtiTable first = {.seed = mrti_table_mix(1)}, second = {.seed = mrti_table_mix(2)};
    int in_both = 0;
    for (uint64_t key = 0, found = 0; found < 200; key += (uint64_t)1 << 32) {
        bool collides = mrti_table_hash_bytes(&first, &key, sizeof key) >> 24 == 0;
        found += collides;
        in_both += collides && mrti_table_hash_bytes(&second, &key, sizeof key) >> 24 == 0;
    }
    ck_assert_int_lt(in_both, 10);
}
