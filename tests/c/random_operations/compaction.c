/* A compaction, which the model follows by what on_move tells it. */
#include "run.h"

#include <stdlib.h>

typedef struct Moves {
    Model *model;
    Record *arrivals; ///< By new index.
    SampleMemory memory;
} Moves;

static void follow_move(MrtEntity from, MrtEntity to, void *context)
{
    Moves *moves = context;
    Record *record = model_find(moves->model, from);
    require(record && from.index != to.index && !moves->arrivals[to.index].alive);
    Record *arrival = &moves->arrivals[to.index];
    *arrival = *record;
    arrival->handle = to;
    for (MrtId id = 0; id < TYPE_COUNT; id++)
        arrival->values[id].changed = true;
    *record = (Record){.handle = from};
    for (size_t i = 0; i < COUNT_OF(moves->memory.references); i++)
        if (mrt_same(moves->model->memory.references[i], from))
            moves->memory.references[i] = to;
}

static void require_like_ones_together(const Model *model, const SampleWorld *w)
{
    bool met[1 << TYPE_COUNT] = {false};
    unsigned latest = 0;
    for (uint32_t index = 0; index < model->count; index++) {
        const Record *record = &model->records[index];
        unsigned mask = 0;
        for (MrtId id = 0; id < TYPE_COUNT; id++)
            mask |= (unsigned)types[id].has(w, record->handle) << id;
        require(record->alive && (!met[mask] || mask == latest));
        met[mask] = true;
        latest = mask;
    }
}

void compact(Run *run)
{
    Model *model = &run->model;
    Moves moves = {model, calloc(model->count + 1, sizeof(Record)), model->memory};
    require(moves.arrivals);
    MrtStatus expected = run->hook_depth > 0 ? MRT_BUSY : MRT_OK;
    require(sample_world_compact(run->w, &(MrtCompactDesc){.on_move = follow_move, .context = &moves}) ==
            expected);
    require(claim_error(expected));
    if (expected == MRT_OK) {
        model->memory = moves.memory;
        model->births++;
        for (uint32_t index = 0; index < model->count; index++) {
            Record *record = &model->records[index];
            if (moves.arrivals[index].alive) {
                require(!record->alive &&
                        moves.arrivals[index].handle.generation > record->handle.generation);
                *record = moves.arrivals[index];
            }
            record->birth = model->births; // So the loops that are open visit nothing more.
        }
        for (MrtId id = 0; id < TYPE_COUNT; id++)
            model_forget_addresses(model, id);
        require_like_ones_together(model, run->w);
    }
    free(moves.arrivals);
}
