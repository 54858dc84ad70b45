#ifndef ROLLBACK_AUTOPILOT_H
#define ROLLBACK_AUTOPILOT_H

#include "battle.h"

/* The buttons that a computer player would hold in this world. */
Input autopilot(TanksWorld *w, int player);

#endif
