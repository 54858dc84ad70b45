/* Parallel loops. */
#define MRTI_TERMS_VARY
#include "base/bits.h"
#include "base/guard.h"
#include "base/subsystem.h"
#include "mortise/internal/event.h"
#include "mortise/internal/transform.h"
#include "store/store.h"

// A step takes its query's own span. All pointers to structs are passed alike, but clang can check the type.
typedef void SpanStep(const MrtiSpan *span, void *context);
#ifdef __clang__
#define CALLS_ANY_STEP __attribute__((no_sanitize("function", "cfi-icall")))
#else
#define CALLS_ANY_STEP
#endif

typedef struct ParallelLoop {
    MrtiCursor whole;
    uint32_t words_per_task;
    const MrtiSpanLayout *layout;
    SpanStep *step;
    void *context;
} ParallelLoop;

/// Where one member of a span gets its values from.
typedef struct Source {
    const uint64_t *present;
    unsigned char *values; ///< NULL for a tag.
    size_t size;
    const uint32_t *slots; ///< NULL unless it is packed.
    MrtiTicks *ticks;      ///< NULL unless the loop marks it as changed.
    unsigned char *member;
} Source;

/// What one task needs to fill in its span, looked up once.
typedef struct Filler {
    MrtiSpan span;
    MrtiCursor *cursor; ///< The span's.
    Source sources[MRTI_MAX_MEMBERS], *sources_end;
} Filler;

static void init_filler(Filler *filler, const MrtiSpanLayout *layout, MrtiCursor range)
{
    unsigned char *span = (unsigned char *)&filler->span;
    filler->cursor = (MrtiCursor *)(void *)(span + layout->cursor_offset);
    *filler->cursor = range;
    filler->sources_end = filler->sources + layout->member_count;
    for (size_t m = 0; m < layout->member_count; m++) {
        MrtiSpanMember member = layout->members[m];
        MrtiStore *store = mrti_store(range.world, member.id);
        const MrtiTransform *transform = store->transform;
        filler->sources[m] = (Source){
            .present = store->effective.words,
            .values = member.flags == MRTI_TAG ? NULL
                      : transform              ? transform->worlds
                                               : store->values,
            .size = transform ? transform->kind->world_size : store->size,
            .slots = member.flags & MRTI_PACKED ? store->slots : NULL,
            .ticks = member.flags & MRTI_TRACKED ? &store->ticks : NULL,
            .member = span + member.offset,
        };
    }
}

MRTI_INLINE void fill_span(Filler *filler, uint32_t index, uint32_t count)
{
    filler->span.count = count;
    filler->cursor->index = index;
    filler->cursor->next = index + count;
    filler->cursor->word = (index + count - 1) / 64;
    for (const Source *source = filler->sources; source != filler->sources_end; source++) {
        bool has = (source->present[index / 64] & mrti_bit(index)) != 0;
        if (!source->values) {
            memcpy(source->member, &has, sizeof has);
            continue;
        }
        if (source->ticks && has)
            mrti_stamp_run(source->ticks, index, index + count, filler->cursor->world->tick);
        void *values =
            has ? source->values + source->size * (source->slots ? source->slots[index] : index) : NULL;
        memcpy(source->member, (const void *)&values, sizeof values);
    }
}

CALLS_ANY_STEP static void run_spans(const ParallelLoop *loop, MrtiCursor c)
{
    MrtiTerms terms = *loop->layout->terms;
    Filler filler;
    init_filler(&filler, loop->layout, c);
    for (size_t count; (count = mrti_cursor_next_span(&c, terms)) != 0;) {
        fill_span(&filler, c.index, (uint32_t)count);
        loop->step(&filler.span, loop->context);
        if (c.word != c.broken_word)
            continue;
        // The bitsets cannot change, so the rest of a broken word needs no second look at them.
        for (c.pending = mrti_keep_changed(&c, terms, c.pending); c.pending != 0;) {
            fill_span(&filler, c.word * 64 + mrti_pop_bit(&c.pending), 1);
            loop->step(&filler.span, loop->context);
        }
        c.next = c.word * 64 + 64;
    }
}

static void run_task(void *job, size_t task)
{
    const ParallelLoop *loop = job;
    MrtiCursor range = loop->whole;
    range.word = (uint32_t)task * loop->words_per_task;
    range.next = range.word * 64;
    range.end_word = mrti_min(range.word + loop->words_per_task, range.end_word);
    run_spans(loop, range);
}

static void run_sending_task(void *job, size_t task)
{
    MrtiWorld *w = (MrtiWorld *)((const ParallelLoop *)job)->whole.world;
    w->events->run_task(w, run_task, job, task);
}

void mrti_query_parallel(MrtiWorld *w, const MrtiSpanLayout *layout, MrtTick since, MrtiFunction *step,
                         void *context)
{
    ParallelLoop loop = {mrti_cursor_begin(w, since), 0, layout, (SpanStep *)step, context};
    MRTI_CALL_SUBSYSTEMS(w, before_parallel, w);
    MRTI_EACH_STORE (store, w) // A task may ask for a pack.
        if ((store->flags & MRTI_PACKED) && w->desc.tasks.run)
            mrti_keep_owners(store);
    if (!mrti_may(w, MRTI_SEQUENTIAL)) { // Inside another parallel loop, whose threads are all busy.
        run_spans(&loop, loop.whole);
        return;
    }
    if (w->entities.count == 0)
        return;
    uint32_t words = loop.whole.end_word;
    loop.words_per_task = (words + MRTI_PARALLEL_TASKS - 1) / MRTI_PARALLEL_TASKS;
    size_t tasks = (words + loop.words_per_task - 1) / loop.words_per_task;

    unsigned outer = mrti_restrict(w, MRTI_FROZEN);
    MrtTask *run = w->events ? run_sending_task : run_task;
    if (w->desc.tasks.run)
        w->desc.tasks.run(run, &loop, tasks, w->desc.tasks.context);
    else
        for (size_t task = 0; task < tasks; task++)
            run(&loop, task);
    if (w->events)
        w->events->deliver(w);
    mrti_end_restriction(w, outer);
}
