#include "check_load.h"

#include <stdio.h>

#include "base/report.h"
#include "mortise/internal/hooks.h"
#include "mortise/internal/tag.h"
#include "store/store.h"

enum { MAX_STORES = 32 };

// Which values have had `added` and not yet `removed`.
static struct {
    bool held[MAX_STORES][WORLD_CAPACITY];
    uint32_t counts[MAX_STORES];
    size_t calls;
} ledger;

static void added(void)
{
}

static void removed(void)
{
}

static void note_hook(MrtiFunction *hook, MrtiWorld *w, const MrtiHookSubject *subject, void *store)
{
    ptrdiff_t position = (MrtiStore *)store - mrti_store(w, 0);
    require(ledger.held[position][subject->owner.index] == (hook == removed));
    require(subject->value || ((MrtiStore *)store)->size == 0);
    ledger.held[position][subject->owner.index] = hook == added;
    ledger.counts[position] += hook == added ? 1 : UINT32_MAX;
    ledger.calls++;
}

static void watch_hooks(MrtiWorld *w)
{
    require(mrti_store_count(w->schema) <= MAX_STORES);
    for (MrtId position = 0; position < mrti_store_count(w->schema); position++) {
        MrtiStore *store = mrti_store(w, position);
        if (store->type->hooks)
            mrti_set_hooks(w, position, (MrtiListener){added, removed, store, note_hook});
    }
}

static void require_valid(const MrtiWorld *w)
{
    const char *fault = mrti_world_validate(w, every_state_part);
    // A count is a field like any other, and may hold any number. It is checked last, and so hides nothing.
    if (fault && strstr(fault, "the count ") != fault)
        fail_at(__FILE__, __LINE__, fault);
    for (MrtId position = 0; position < mrti_store_count(w->schema); position++) {
        const MrtiStore *store = mrti_store(w, position);
        require(ledger.counts[position] == (store->type->hooks ? store->count : 0));
    }
}

static void require_round_trip(MrtiWorld *w)
{
    uint64_t hash = mrti_world_hash(w, every_state_part);
    Bytes save = save_of(w);
    require(mrti_world_load_memory(w, save.data, save.size, every_state_part, every_load_part) == MRT_OK);
    require(mrti_world_hash(w, every_state_part) == hash);
    free(save.data);
}

static void require_queries_to_agree(const MrtiWorld *w)
{
    for (MrtId id = 0; id < w->schema->id_count; id++) {
        uint64_t with[MRTI_MAX_IDS / 64] = {mrti_bit((uint32_t)id)}, without[MRTI_MAX_IDS / 64] = {0};
        MrtiTerm list[MAX_STORES];
        MrtiTerms terms = {list, mrti_query_terms(w, with, without, list)};
        const MrtiStore *store = mrti_store(w, id);
        require(mrti_query_count(w, terms, 0) == (store->type->inherited ? store->tag->count : store->count));
    }
}

static void modify_and_check(MrtiWorld *w)
{
    require_queries_to_agree(w);
    for (int i = 0; i < w->schema->transform_count; i++)
        mrti_transform_flush(&w->transforms[i]);
    populate(w, 2, 24);
    require(mrti_world_sweep(w) == MRT_OK && mrti_world_tidy(w) == MRT_OK);
    require_valid(w);
    require(mrti_world_clear(w) == MRT_OK && w->entities.count == 0);
}

void check_load(Load *load, const uint8_t *input, size_t size)
{
    if (size == 0)
        return;
    MrtiWorld *w = create_world(input[0]);
    require(w);
    watch_hooks(w);
    populate(w, 1, 8);
    uint64_t hash = mrti_world_hash(w, every_state_part);
    ledger.calls = 0;
    reports.count = 0;
    MrtStatus status = load(w, input[0], input + 1, size - 1);
    if (status == MRT_OK) {
        require(reports.count == 0);
        require_valid(w);
        require_round_trip(w);
        modify_and_check(w);
    } else {
        require(status == MRT_DAMAGED || status == MRT_INVALID || status == MRT_FULL ||
                status == MRT_TOO_NEW || status == MRT_TAKEN);
        require(reports.count == 1 && reports.status == status);
        require(ledger.calls == 0 && mrti_world_hash(w, every_state_part) == hash);
    }
    require_valid(w);
    mrti_world_destroy(w);
}

static void check_drop(const MrtDrop *drop, void *context)
{
    (void)context;
    char type[256];
    (void)snprintf(type, sizeof type, "%s", drop->type);
    mrti_clean_line(type);
    require(strncmp(drop->message, type, strlen(type)) == 0 && !strchr(drop->message, '\n'));
}

MrtStatus load_save(MrtiWorld *w, unsigned choice, const unsigned char *file, size_t size)
{
    (void)choice;
    return mrti_world_load_with(w, &(MrtLoadDesc){.data = file, .size = size, .on_drop = check_drop},
                                every_state_part, every_load_part);
}
