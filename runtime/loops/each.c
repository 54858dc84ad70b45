/* What an `each` loop forbids while it runs. */
#include "mortise/internal/each.h"

#include "base/guard.h"

unsigned mrti_each_lock(MrtiWorld *w)
{
    return mrti_may(w, MRTI_RESTRUCTURE) ? mrti_restrict(w, MRTI_IN_EACH) : w->forbidden;
}

void mrti_each_unlock(MrtiWorld *w, unsigned outer)
{
    if (w->forbidden != outer)
        mrti_end_restriction(w, outer);
}
