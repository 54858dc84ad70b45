#include "dynamic/iter.h"

bool mrt_iter_next(MrtIter *it)
{
    if (it->cursor.step && it->cursor.step(it))
        return true;
    *it = (MrtIter){.value = NULL};
    return false;
}
