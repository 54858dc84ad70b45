#include "history.h"

#include "game.h"

bool history_open(History *history)
{
    bool opened = true;
    for (int i = 0; i < HISTORY_LENGTH; i++) {
        history->copies[i] = colony_world_create(NULL);
        opened = opened && history->copies[i];
    }
    return opened;
}

void history_close(History *history)
{
    for (int i = 0; i < HISTORY_LENGTH; i++)
        colony_world_destroy(history->copies[i]);
}

static ColonyWorld *copy_for(const History *history, int frame)
{
    return history->copies[frame / HISTORY_PERIOD % HISTORY_LENGTH];
}

void history_record(History *history, const ColonyWorld *w)
{
    if (now(w) % HISTORY_PERIOD == 0)
        colony_world_copy(copy_for(history, now(w)), w);
}

void history_forget(History *history)
{
    for (int i = 0; i < HISTORY_LENGTH; i++)
        colony_world_clear(history->copies[i]);
}

bool history_rewind(const History *history, ColonyWorld *w, int frames)
{
    const ColonyWorld *chosen = NULL;
    for (int frame = (now(w) - 1) / HISTORY_PERIOD * HISTORY_PERIOD; frame >= 0; frame -= HISTORY_PERIOD) {
        const ColonyWorld *copy = copy_for(history, frame);
        if (now(copy) != frame || colony_town_count(copy) == 0)
            break;
        chosen = copy;
        if (frame <= now(w) - frames)
            break;
    }
    return chosen && now(chosen) < now(w) && colony_world_copy(w, chosen) == MRT_OK;
}
