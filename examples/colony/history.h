/* Rewinding: a ring of copies of the world, taken twice a second. */
#ifndef COLONY_HISTORY_H
#define COLONY_HISTORY_H

#include "colony.h"

enum { HISTORY_PERIOD = 30, HISTORY_LENGTH = 12 };

/* Each copy's own clock says which frame it holds, so the ring needs no other state. */
typedef struct History {
    ColonyWorld *copies[HISTORY_LENGTH];
} History;

/* Returns false if there is no memory. Close the history either way. */
bool history_open(History *history);
void history_close(History *history);

/* Call it before each step. */
void history_record(History *history, const ColonyWorld *w);

/* Call it after loading another game. */
void history_forget(History *history);

/* Goes back to the latest copy that is at least `frames` old, or else to the oldest. Returns false if there
 * is no copy from before this frame. */
bool history_rewind(const History *history, ColonyWorld *w, int frames);

#endif
