/* Internal. The state of a world. A world is one block: an MrtiWorld, its stores, and then the arrays of each
 * subsystem. The block starts out zero, and every array is valid that way, so creating a world touches none.
 */
#ifndef MORTISE_INTERNAL_STATE_H
#define MORTISE_INTERNAL_STATE_H

#include "../world.h"
#include "bitset.h"
#include "schema.h"

/// A function of any type, which generated code casts back before it calls.
typedef void MrtiFunction(void);

typedef struct MrtiWorld MrtiWorld;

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

    // Where the next index comes from. handles/handles.h explains regions and spawn groups.
    uint32_t group_count, group_capacity;
    uint32_t committed;      ///< Arrays by index have memory behind them below this.
    uint32_t first_unusable; ///< No earlier word has unusable indexes, so `unusable` is seldom touched.
    uint64_t *unusable;      ///< The indexes that are retired, or past the capacity.
    uint32_t floor;          ///< The generation of every index past the limit or the capacity.
    uint32_t touched;        ///< The highest limit since memory was last given back.
    uint8_t *word_groups;    ///< For each word, the group of its region.
    uint8_t *group_spawns;   ///< For each group, how many it has spawned, up to MRTI_COMMON.
    struct MrtiSpawnGroup *groups;
    uint64_t *group_masks;
    uint16_t *group_lookup;
    uint64_t *group_bits; ///< For each group, a bitset of its open words and then the summary of that.
    uint32_t group_words, group_stride;
    MrtiBitset emptied; ///< Of words. Each unused region has one here, and others may.
} MrtiHandles;

/// When each value last changed, and the latest such tick for each 64 and each 4,096 indexes.
typedef struct MrtiTicks {
    MrtTick *of_index, *of_word, *of_summary;
} MrtiTicks;

/// A hook may change the world, even the value that it was called for. Each value's phase makes sure that
/// `added` and `removed` still run once each, and in that order. An absent value is idle.
enum { MRTI_HOOK_IDLE, MRTI_HOOK_ADDED_PENDING, MRTI_HOOK_ADDING, MRTI_HOOK_REMOVING };

/// How a store works. Generated code passes these as a constant, so that only one path is compiled.
enum {
    MRTI_TAG = 0,
    MRTI_DIRECT = 1,
    MRTI_PACKED = 2,
    MRTI_TRACKED = 4,
    MRTI_HOOKED = 8,
    MRTI_LIMITED = 16,  ///< The type has a capacity of its own. Only generated code passes this.
    MRTI_EXTENDED = 32, ///< The store has an `extension`.

    // These two are not a store's. They tell an insert why the values come: see store/slots.c.
    MRTI_SPAWNED = 64,
    MRTI_IN_RUN = 128 ///< For the spawn of a prefab.
};

/// As a packed store's offset: the slots of the word must be looked up one by one.
#define MRTI_SCATTERED 0x80000000u

/// The slotmap of one type. A singleton uses `values` alone.
typedef struct MrtiStore {
    MrtiBitset present;
    MrtiBitset effective; ///< What queries read. It is the same set, unless this is an inherited tag.
    unsigned char *values;
    uint32_t count, capacity;
    unsigned flags;
    uint32_t id; ///< Its bit in handles->occupancy.
    size_t size;
    const void *defaults;
    MrtiHandles *handles;

    // The packed layout, which store/store.h explains.
    uint32_t *slots;     ///< By index, for those that are present or reserved.
    MrtEntity *owners;   ///< By slot, if `keeps_owners`. That of a hole means nothing.
    uint32_t *offsets;   ///< By word: slot less index for all that are present there, or MRTI_SCATTERED.
    MrtiBitset reserved; ///< The indexes for which a hole is kept. They need not be alive.
    uint32_t used;       ///< Slots that hold a value or a hole.
    uint32_t slot_capacity;
    uint32_t first_reserved; ///< No earlier word has a reserved index.
    bool keeps_owners; ///< Only moving values needs owners, so they are kept from the first such call on.
    bool has_runs;     ///< A prefab has been spawned with this type since it was last emptied.

    // The values are in a hierarchy's order for as long as these three still hold.
    const struct MrtiForest *tree_order; ///< NULL once a value has been erased or moved.
    uint64_t tree_version;
    uint32_t tree_count;

    MrtiTicks ticks;
    struct MrtiListeners *listeners; ///< If the type has hooks.
    unsigned char *phases;           ///< By index, one of MRTI_HOOK_*.
    const MrtType *type;
    const struct MrtiStoreExtension *extension;
    struct MrtiTransform *transform;  ///< If these are a transform's local values.
    struct MrtiTag *tag;              ///< If this is an inherited or tracked tag.
    struct MrtiStore *next_in_group;  ///< If this is a tag of a group: see group/group.h.
    struct MrtiKeyIndex *key_indexes; ///< One for each of its type's keys, or NULL.
    struct MrtiArena *arena;          ///< If these are lists.
    struct MrtiLinks *links;          ///< If this stands for a relation.
} MrtiStore;

/// For a store whose values another subsystem keeps more state about.
typedef struct MrtiStoreExtension {
    /// Called with some bits of a word once they are present, and before they stop being so.
    void (*inserted)(MrtiStore *store, uint32_t word, uint64_t bits);
    void (*erasing)(MrtiStore *store, uint32_t word, uint64_t bits);
    /// These replace mrti_store_set and mrti_store_remove in calls by id. `remove` may be NULL.
    MrtStatus (*set)(MrtiWorld *w, MrtId id, MrtEntity e, const void *value);
    MrtStatus (*remove)(MrtiWorld *w, MrtId id, MrtEntity e);
} MrtiStoreExtension;

/// How the core keeps an entity from having two tags of a group. Each call reports a failure.
typedef struct MrtiGroupCalls {
    /// Makes way for a tag that may be added. The caller finishes any destroys that hooks began.
    MrtStatus (*remove_others)(MrtiWorld *w, MrtiStore *tag, MrtEntity e);
    /// Refuses a spawn whose mask also has a later tag of this one's group.
    MrtStatus (*check_mask)(const MrtiWorld *w, const MrtiStore *tag, const uint64_t *mask);
} MrtiGroupCalls;

typedef struct MrtiStrings {
    char *text;
    uint32_t *starts; ///< Of each string in `text`, by its number less one.
    uint32_t *lookup; ///< An open-addressed table of string numbers, which doubles in place.
    uint32_t count, used, capacity, lookup_size;
    uint64_t seed; ///< Of the hash. It varies with the world's address, so texts cannot be picked to collide.
    uint32_t committed; ///< Bytes of text that can be stored without asking for memory.
} MrtiStrings;

typedef struct MrtiSetList {
    const MrtiBitset *set;
    const struct MrtiSetList *next;
} MrtiSetList;

enum { MRTI_MAX_SUBSYSTEMS = 15 };

/// The bit of `forbidden` that a parallel loop sets, and that `each` and hooks do not.
enum { MRTI_FORBIDS_SENDING = 16 };

struct MrtiWorld {
    MrtiIdentity identity; ///< First in every release.
    MrtiHandles entities;
    unsigned forbidden; ///< The changes that are refused now: see base/guard.h. Hot calls need it to be zero.

    /// Counts calls that create entities. A loop skips those born after the count that it began with.
    uint64_t births;
    uint64_t *born;
    uint64_t history_start; ///< Loops that began before this count have ended.
    MrtTick tick;
    MrtTick replaced_at; ///< A copy or a load changed every value at this tick, without stamping any.

    MrtiBitset deferred; ///< The entities that the next sweep destroys.
    uint64_t any_deferred;
    /// A bit for each word of `deferred.summary` that a running sweep has yet to look at. At other times it
    /// means nothing.
    uint64_t *unswept;
    MrtiBitset dying; ///< Those in `destroy_queue`.
    uint32_t *destroy_queue;
    uint32_t destroy_count;
    uint32_t pending_count;
    uint32_t *pending_added;           ///< A stack of the entities whose `added` hooks have yet to run.
    bool restoring;                    ///< A load, a sync or a patch is running hooks.
    bool had_listener;                 ///< Until then, a destroy reads neither the schema nor `hooks`.
    bool any_hooks;                    ///< Some type of entities is declared with hooks.
    const struct MrtiHookCalls *hooks; ///< NULL unless the schema has hooks.
    const struct MrtiEntityLinkHooks *link_hooks; ///< NULL unless a relation has hooks.
    /// If set, it queues an entity together with all that must be destroyed with it.
    void (*queue_cascade)(MrtiWorld *w, uint32_t index);
    const MrtiSetList *slow_destroy_sets; ///< The entities that some subsystem must unlink.
    /// The types that a destroy cannot merely erase: those that have hooks or an extension.
    uint64_t slow_destroy_mask[MRTI_MAX_IDS / 64];
    /// The types that a spawn merely fills in: saved ones with no hooks, ticks or capacity of their own.
    uint64_t fast_spawn_mask[MRTI_MAX_IDS / 64];
    uint64_t transient_mask[MRTI_MAX_IDS / 64]; ///< The types that take no part in choosing a spawn group.

    /// Working memory, which belongs to the running call. User code that the call runs meanwhile must be
    /// frozen. The list has an element for each index of the entities or of any pool, and the table two for
    /// each entity.
    uint32_t *scratch_list, *scratch_table;

    MrtiStrings strings;
    struct MrtiForest *forests;
    struct MrtiTransform *transforms;
    struct MrtiEvents *events;            ///< NULL unless the schema declares any.
    struct MrtiTag *tags;                 ///< A list of those that are inherited or tracked.
    const struct MrtiKeyCalls *key_calls; ///< NULL unless the schema has keys.
    const MrtiGroupCalls *groups;         ///< NULL unless some tag is in a group.
    const struct MrtiSubsystem *subsystems[MRTI_MAX_SUBSYSTEMS + 1]; ///< Ends with NULL.
    const MrtiSchema *schema;
    MrtWorldDesc desc; ///< With its defaults filled in.
    void *block;
    size_t block_size;
    bool init_failed; ///< A subsystem has reported why this world cannot be created.
};

/// The store of schema->types[type_index]. Generated code passes its own world type, hence the void.
static inline MrtiStore *mrti_store(const void *world, MrtId type_index)
{
    return (MrtiStore *)((const MrtiWorld *)world + 1) + type_index;
}

/// Whether a copy or a load has ended the loops that began at this count of births.
static inline bool mrti_loop_ended(const MrtiWorld *w, uint64_t births)
{
    return w->history_start > births;
}

#endif
