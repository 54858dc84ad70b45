/* Internal. What a world is made of. A world is one block: an MrtiWorld, its stores, and then their arrays.
 * The block starts out zero, and every array is valid that way, so creating a world touches none of them. */
#ifndef MORTISE_INTERNAL_STATE_H
#define MORTISE_INTERNAL_STATE_H

#include "../world.h"
#include "bitset.h"
#include "schema.h"

/// A function of any type, which generated code casts back before it calls.
typedef void MrtiFunction(void);

typedef struct MrtiWorld MrtiWorld;
typedef struct MrtiTransform MrtiTransform;

/// Issues generational handles: a world has one table for its entities, and one for the keys of each pool.
typedef struct MrtiHandles {
    uint32_t *generations; ///< Odd while the index is alive, so that a zero handle never is.
    uint32_t limit;        ///< Arrays by index may be used below this. It grows by whole blocks.
    uint32_t count;
    uint32_t capacity;
    uint32_t retired; ///< Indexes whose generations ran out.
    MrtiBitset alive;

    /// For each word of indexes, a mask of the types that any of those 64 has. It stands in for a mask per
    /// entity: a destroy looks only at these types, and an add seldom writes here.
    uint64_t *occupancy;
    uint32_t mask_words;

    // Where the next index comes from. handles.h explains blocks and kinds.
    uint32_t kind_count, kind_capacity;
    uint32_t committed;    ///< Arrays by index have memory behind them below this.
    uint32_t first_barred; ///< No earlier word has barred indexes, so `barred` is seldom touched.
    uint64_t *barred;      ///< The indexes that are retired, or past the capacity.
    uint8_t *block_kinds;
    struct MrtiKind *kinds;
    uint64_t *kind_masks;
    uint16_t *kind_lookup;
    uint64_t *kind_bits; ///< For each kind, a bitset of its open words and then the summary of that.
    uint32_t kind_words, kind_stride;
    MrtiBitset unused_blocks;
} MrtiHandles;

/// When each value last changed, and the latest such tick for each 64 and each 4,096 indexes.
typedef struct MrtiTicks {
    MrtTick *of_index, *of_word, *of_group;
} MrtiTicks;

typedef struct MrtiHooks {
    MrtiFunction *added, *removed;
    void *context;
    void (*call)(MrtiFunction *hook, MrtiWorld *w, MrtEntity owner, void *value, void *context);
} MrtiHooks;

/// How a store works. Generated code passes these as a constant, so that only one path is compiled. Only
/// generated code says MRTI_LIMITED: that the type has a capacity of its own.
enum { MRTI_TAG = 0, MRTI_DIRECT = 1, MRTI_PACKED = 2, MRTI_TRACKED = 4, MRTI_HOOKED = 8, MRTI_LIMITED = 16 };

/// The slotmap of one type. A singleton uses `values` alone.
typedef struct MrtiStore {
    MrtiBitset present;
    unsigned char *values;
    uint32_t count, capacity;
    unsigned flags;
    uint32_t id; ///< Its bit in handles->occupancy.
    size_t size;
    const void *defaults;
    MrtiHandles *handles;

    // The packed layout.
    uint32_t *slots;   ///< By index.
    MrtEntity *owners; ///< By slot. A hole has generation zero, and the next hole as its index.
    uint32_t used;     ///< Slots that hold a value or a hole.
    uint32_t hole;     ///< The latest hole. It means nothing while used equals count.

    // The values are in a hierarchy's order for as long as these three still hold.
    const struct MrtiForest *tree_order; ///< NULL once a value has been erased or moved.
    uint64_t tree_version;
    uint32_t tree_count;

    MrtiTicks ticks;
    MrtiHooks hooks;
    unsigned char *phases; ///< By index: whether a hook is due or running. See hooks.h.
    const MrtType *type;
    MrtiTransform *transform; ///< If these are a transform's local values.
} MrtiStore;

/// The links of one hierarchy. See forest.h.
typedef struct MrtiForest {
    MrtiBitset members; ///< The entities that have been linked. Only their nodes mean anything.
    MrtiBitset parents; ///< Those that have children. It spares a leaf the look at its node.
    struct MrtiNode *nodes;
    MrtiBitset ring; ///< With `wanted`, only where loops are reported.
    uint32_t *wanted;
    uint64_t version; ///< Counts changes to the links.
    const MrtiHierarchyInfo *info;
} MrtiForest;

/// What a transform keeps beside the store of its local values. See propagate.h.
struct MrtiTransform {
    MrtiStore *store;
    MrtiForest *forest;
    const MrtiTransformKind *kind;
    unsigned char *worlds;
    uint32_t *sources;
    bool any_dirty;
    MrtiBitset dirty, pinned;
    MrtiBitset ahead_of_source; ///< Those whose source has a higher index.
    MrtiBitset covered, measured;
    struct MrtiExtent *extents;      ///< Of those that are measured.
    uint8_t *orders, *order_lengths; ///< For each word, the order in which to compose all of it, if known.
    uint32_t *path;                  ///< Scratch for a read, shared by the world's transforms.
    void *draft;                     ///< Scratch for a write: one local value.
};

typedef struct MrtiStrings {
    char *text;
    uint32_t *starts; ///< Of each string in `text`, by its number less one.
    uint32_t *lookup; ///< An open-addressed table of string numbers, which doubles in place.
    uint32_t count, used, capacity, lookup_size;
    uint64_t seed; ///< Of the hash. It varies with the world's address, so texts cannot be picked to collide.
    uint32_t committed; ///< Bytes of text that can be stored without asking for memory.
} MrtiStrings;

struct MrtiWorld {
    MrtiHandles entities;

    /// How many hooks, comparisons and parallel loops are running. Hot calls take a careful path then.
    uint32_t callbacks;
    bool frozen;   ///< Only values may change: a comparison or a parallel loop is running.
    bool clearing; ///< Nothing may be created or added.

    /// Counts calls that create entities. A loop skips those born after the count that it began with.
    uint64_t births;
    uint64_t *born;
    uint64_t history_start; ///< Loops that began before this count have ended.
    MrtTick tick;
    MrtTick replaced_at; ///< A copy or a load changed every value at this tick, without stamping any.

    MrtiBitset doomed; ///< Waiting for the sweep.
    uint64_t any_doomed;
    MrtiBitset dying; ///< Listed in `victims`.
    uint32_t *victims;
    uint32_t victim_count;
    uint32_t newcomer_count;
    uint32_t *newcomers; ///< A stack of the entities whose `added` hooks are due.
    uint32_t *scratch;   ///< Two for each index, for a sort or a clone.
    bool any_hooks;      ///< Some component is declared with hooks.
    /// A mask of the types that a destroy cannot merely erase: those that have hooks or are transforms.
    uint64_t watched_ids[MRTI_MAX_IDS / 64];
    /// A mask of the types that a spawn merely fills in: those with no hooks, ticks or capacity of their own.
    uint64_t plain_ids[MRTI_MAX_IDS / 64];

    MrtiForest *forests;
    MrtiTransform *transforms;
    MrtiStrings strings;
    const MrtiSchema *schema;
    MrtWorldDesc desc; ///< With its defaults filled in.
    void *block;
    size_t block_size;
};

/// The store of schema->types[position]. Generated code passes its own world type, hence the void.
static inline MrtiStore *mrti_store(const void *world, MrtId position)
{
    return (MrtiStore *)((const MrtiWorld *)world + 1) + position;
}

#endif
