/* An MrtIter holds one of the runtime's cursors as bytes, and the function that steps it. */
#ifndef MORTISE_DYNAMIC_ITER_H
#define MORTISE_DYNAMIC_ITER_H

#include <string.h>

#include "extras/reflect/reflect.h"
#include "mortise/dynamic_features.h"

/// These copy a cursor, which is a variable, out of an MrtIter or an MrtQuery, and into one.
#define MRTI_LOAD_CURSOR(variable, it) memcpy(&(variable), (it)->cursor.position, sizeof(variable))
#define MRTI_SAVE_CURSOR(variable, it)                                                                       \
    do {                                                                                                     \
        _Static_assert(sizeof(variable) <= sizeof(it)->cursor.position, "the iterator has room");            \
        memcpy((it)->cursor.position, &(variable), sizeof(variable));                                        \
    } while (0)

#endif
