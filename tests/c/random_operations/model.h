/* What a world should hold, in the most naive form: one record for each index. */
#ifndef TESTS_RANDOM_OPERATIONS_MODEL_H
#define TESTS_RANDOM_OPERATIONS_MODEL_H

#include "types.h"

enum { MAX_INDEXES = 3072, KEYS_KEPT = 12 };

/// What the call in progress will do with a value once its `removed` hook returns.
typedef enum Fate { FATE_NONE, FATE_REMOVE, FATE_OVERWRITE } Fate;

typedef struct Value {
    bool present;
    bool changed;   ///< After Model.since.
    bool announced; ///< Its `added` hook has begun, and its `removed` hook has not.
    Fate fate;
    int number, next_number;
    const int *address; ///< NULL until it is first seen, and after a call that may move it.
} Value;

typedef struct Record {
    MrtEntity handle; ///< The latest that this index had.
    bool alive, dying, deferred;
    uint64_t birth;
    Value values[TYPE_COUNT];
} Record;

typedef struct Item {
    SampleItemKey key;
    bool alive;
    int number;
} Item;

typedef struct Model {
    size_t capacity, count, item_count, counts[TYPE_COUNT];
    uint32_t end; ///< Above every index that was ever used.
    uint64_t births;
    MrtTick since;
    bool clearing;
    Record records[MAX_INDEXES];
    Item items[KEYS_KEPT];
    SampleMemory memory;
} Model;

/// The terms of a query.
typedef struct Filter {
    SampleMask with, without;
    bool changed; ///< Tracked must have changed.
} Filter;

/// The record of a living entity, or NULL.
Record *model_find(Model *model, MrtEntity e);

/// Records a handle that the world just issued, which must be a new one.
void model_create(Model *model, MrtEntity e, SampleMask mask);
void model_destroy(Model *model, Record *record);
void model_add(Model *model, Record *record, MrtId id, int number);
void model_remove(Model *model, Record *record, MrtId id);

bool model_has_room(const Model *model, MrtId id, size_t count);
bool model_matches(const Record *record, Filter filter);

/// For after a call that may move the values of a type.
void model_forget_addresses(Model *model, MrtId id);
void model_set_changed(Model *model, bool changed);

/// Requires the world to agree on one handle, living or not.
void model_compare_entity(Model *model, const SampleWorld *w, MrtEntity e);

/// Requires the world to agree on everything. No hook may be running.
void model_compare(Model *model, const SampleWorld *w);

#endif
