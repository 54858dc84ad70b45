/* Loops whose every visit is checked: in index order, matching when visited, and older than the loop. */
#include "run.h"

typedef enum Form { FORM_MASKS, FORM_JOINED, FORM_FRESH, FORM_COUNT } Form;

/// An iterator beside the model's idea of it.
typedef struct Loop {
    Form form;
    union {
        SampleQuery masks;
        SampleJoined joined;
        SampleFresh fresh;
    } it;
    Filter filter;
    uint32_t next_index;
    uint64_t births;
} Loop;

static MrtEntity predict_next(const Model *model, Loop *loop)
{
    while (loop->next_index < model->end) {
        const Record *record = &model->records[loop->next_index++];
        if (record->birth <= loop->births && model_matches(record, loop->filter))
            return record->handle;
    }
    return MRT_NULL;
}

static void compare_totals(const Model *model, Loop loop, size_t count, MrtEntity first)
{
    MrtEntity e = predict_next(model, &loop);
    require(mrt_same(e, first));
    for (; !mrt_is_null(e); e = predict_next(model, &loop))
        count--;
    require(count == 0);
}

static void compare_spans(const Run *run, Loop loop)
{
    for (SampleJoinedSpan s = sample_joined_spans(run->w); sample_joined_next_span(&s);) {
        for (size_t i = 0; i < s.count; i++) {
            MrtEntity e = predict_next(&run->model, &loop);
            require(mrt_same(sample_joined_span_entity(&s, i), e));
            require(s.packed + i == sample_packed_get(run->w, e) &&
                    s.direct + i == sample_direct_get(run->w, e));
        }
    }
    require(mrt_is_null(predict_next(&run->model, &loop)));
}

static void follow_joined(const SampleJoined *it, void *context)
{
    SampleJoined *expected = context;
    require(sample_joined_next(expected) && mrt_same(it->entity, expected->entity));
    require(it->packed == expected->packed && it->direct == expected->direct);
}

static void follow_fresh(const SampleFresh *it, void *context)
{
    SampleFresh *expected = context;
    require(sample_fresh_next(expected) && mrt_same(it->entity, expected->entity));
    require(it->tracked == expected->tracked);
}

static void follow_loose(const SampleLoose *it, void *context)
{
    SampleLoose *expected = context;
    require(sample_loose_next(expected) && mrt_same(it->entity, expected->entity));
    require(it->packed == expected->packed && it->direct == expected->direct);
    require(it->marked == expected->marked && it->hidden == expected->hidden);
}

/// Each body steps a `next` loop, which must be at the same entity with the same values.
static void compare_each(const Run *run)
{
    SampleJoined joined = sample_joined_begin(run->w);
    SampleFresh fresh = sample_fresh_begin(run->w, run->model.since);
    SampleLoose loose = sample_loose_begin(run->w);
    sample_joined_each(run->w, follow_joined, &joined);
    sample_fresh_each(run->w, run->model.since, follow_fresh, &fresh);
    sample_loose_each(run->w, follow_loose, &loose);
    require(!sample_joined_next(&joined) && !sample_fresh_next(&fresh) && !sample_loose_next(&loose));
}

static Loop begin(Run *run)
{
    const Model *model = &run->model;
    SampleWorld *w = run->w;
    Loop loop = {.form = (Form)roll(run, FORM_COUNT), .births = model->births};
    if (loop.form == FORM_MASKS) {
        SampleMask with = loop.filter.with = random_mask(run, 6);
        SampleMask without = loop.filter.without = random_mask(run, 10);
        loop.it.masks = sample_query_begin(w, with, without);
        compare_totals(model, loop, sample_query_count(w, with, without),
                       sample_query_first(w, with, without));
    } else if (loop.form == FORM_JOINED) {
        loop.filter.with = SAMPLE_MASK(SAMPLE_ID_PACKED, SAMPLE_ID_DIRECT);
        loop.filter.without = SAMPLE_MASK(SAMPLE_ID_MARKED);
        loop.it.joined = sample_joined_begin(w);
        compare_totals(model, loop, sample_joined_count(w), sample_joined_first(w));
        compare_spans(run, loop);
    } else {
        loop.filter = (Filter){.with = SAMPLE_MASK(SAMPLE_ID_TRACKED), .changed = true};
        loop.it.fresh = sample_fresh_begin(w, model->since);
        compare_totals(model, loop, sample_fresh_count(w, model->since), sample_fresh_first(w, model->since));
    }
    return loop;
}

static MrtEntity next(Loop *loop)
{
    if (loop->form == FORM_MASKS)
        return sample_query_next(&loop->it.masks) ? loop->it.masks.entity : MRT_NULL;
    if (loop->form == FORM_JOINED)
        return sample_joined_next(&loop->it.joined) ? loop->it.joined.entity : MRT_NULL;
    return sample_fresh_next(&loop->it.fresh) ? loop->it.fresh.entity : MRT_NULL;
}

/// Takes the loop by value, so a nested call goes on with a copy of the iterator.
static void finish(Run *run, Loop loop)
{
    if (run->loop_depth == 3)
        return;
    MrtEntity outer_focus = run->focus;
    run->loop_depth++;
    uint32_t odds = 1 + (uint32_t)run->model.count / 40; // Spreads the steps over a long loop.
    for (;;) {
        run->focus = next(&loop);
        require(mrt_same(run->focus, predict_next(&run->model, &loop)));
        if (mrt_is_null(run->focus) || roll(run, 50 * odds) == 0)
            break;
        while (roll(run, 2 * odds) == 0)
            step(run);
        if (roll(run, 20 * odds) == 0)
            finish(run, loop);
    }
    run->loop_depth--;
    run->focus = outer_focus;
}

void loop(Run *run)
{
    compare_each(run);
    finish(run, begin(run));
}
