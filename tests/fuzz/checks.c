#include "checks.h"

#include "mortise/internal/hooks.h"
#include "store/store.h"

enum { MAX_TYPES = 64 };

// What has had `added` and not yet `removed`, for one type.
typedef struct Account {
    uint32_t generations[WORLD_CAPACITY]; // Of each value's owner, or zero.
    uint64_t link_sum;                    // Of a number made from the ends of each link.
    size_t count;
} Account;

static Account accounts[MAX_TYPES];
static size_t hook_calls;

static void added(void)
{
}

static void removed(void)
{
}

static uint64_t scrambled(MrtEntity e)
{
    uint64_t bits = ((uint64_t)e.generation << 32 | e.index) * 0x9e3779b97f4a7c15u;
    return bits ^ bits >> 29;
}

static void note_hook(MrtiFunction *hook, MrtiWorld *w, const MrtiHookSubject *subject, void *context)
{
    Account *account = context;
    const MrtType *type = &w->schema->types[account - accounts];
    require(subject->value || type->size == 0);
    if (type->role == MRT_ROLE_RELATION) {
        uint64_t link = scrambled(subject->owner) * scrambled(subject->target);
        account->link_sum += hook == added ? link : 0 - link;
    } else {
        uint32_t *generation = &account->generations[subject->owner.index];
        require(*generation == (hook == added ? 0 : subject->owner.generation));
        *generation = hook == added ? subject->owner.generation : 0;
    }
    account->count += hook == added ? 1 : SIZE_MAX;
    hook_calls++;
}

void watch_hooks(MrtiWorld *w)
{
    require(mrti_end_of_relations(w->schema) <= MAX_TYPES);
    for (MrtId id = 0; id < mrti_end_of_relations(w->schema); id++)
        if (w->schema->types[id].hooks)
            mrti_set_hooks(w, id, (MrtiListener){added, removed, &accounts[id], note_hook});
}

static void require_sound(const MrtiWorld *w)
{
    const char *fault = mrti_world_validate(w, every_state_part);
    // A count is a field like any other, and may hold any number. It is checked last, and so hides nothing.
    if (fault && strstr(fault, "the count ") != fault)
        fail_at(__FILE__, __LINE__, fault);
}

void require_valid(const MrtiWorld *w)
{
    require_sound(w);
    for (MrtId id = 0; id < mrti_end_of_relations(w->schema); id++) {
        const MrtType *type = &w->schema->types[id];
        size_t count = type->role == MRT_ROLE_RELATION ? mrt_world_count((const MrtWorld *)w, id)
                                                       : mrti_store(w, id)->count;
        require(accounts[id].count == (type->hooks ? count : 0));
        require(count != 0 || accounts[id].link_sum == 0);
    }
}

uint64_t begin_trial(const MrtiWorld *w)
{
    hook_calls = 0;
    reports.count = 0;
    return hash_of(w);
}

void require_refusal(const MrtiWorld *w, MrtStatus status, uint64_t hash)
{
    require(reports.count == 1 && reports.status == status);
    require(hook_calls == 0 && hash_of(w) == hash);
}

static void require_queries_to_agree(const MrtiWorld *w)
{
    for (MrtId id = 0; id < w->schema->id_count; id++) {
        MrtQueryDesc desc = {.with = &id, .with_count = 1, .include_excluded = true};
        require(mrt_query_count((const MrtWorld *)w, &desc) == mrt_world_count((const MrtWorld *)w, id));
    }
}

// On a copy, as it gives new handles to the values that the accounts know.
static void require_compaction_to_work(const MrtWorld *w)
{
    MrtWorld *copy = mrt_world_create_like(w, NULL);
    require(copy && mrt_world_copy(copy, w) == MRT_OK);
    require(mrt_world_compact(copy, &(MrtCompactDesc){.free_strings = true}) == MRT_OK);
    require_sound((MrtiWorld *)copy);
    mrt_world_destroy(copy);
}

void require_usable(MrtiWorld *w)
{
    Bytes save = save_of(w);
    uint64_t hash = hash_of(w);
    require_queries_to_agree(w);
    require_compaction_to_work((MrtWorld *)w);
    for (int i = 0; i < w->schema->transform_count; i++)
        mrti_transform_flush(&w->transforms[i]);
    populate(w, 2, 24);
    require(mrti_world_sweep(w) == MRT_OK && mrti_world_tidy(w) == MRT_OK);
    require_valid(w);
    // The load comes late, as it would rebuild whatever the input had left wrong.
    require(mrti_world_load_memory(w, save.data, save.size, every_state_part, every_load_part) == MRT_OK);
    require(hash_of(w) == hash);
    free(save.data);
    require(mrti_world_clear(w) == MRT_OK && w->entities.count == 0);
}
