/* Two histories may have interned different texts under one number. The other parts read both tables until
 * they have taken their values, so this one takes its texts only afterwards. */
#include "extras/sync/sync.h"
#include "strings/state.h"

static void compare_strings(MrtiSync *sync)
{
    const MrtiWorld *dst = sync->copy.dst, *src = sync->copy.src;
    sync->shared_strings = mrti_shared_strings(dst, src);
    sync->strings_diverge = sync->shared_strings < mrti_min(dst->strings.count, src->strings.count);
}

static void take_strings(MrtiSync *sync)
{
    if (sync->strings_diverge || sync->copy.dst->strings.count != sync->copy.src->strings.count)
        mrti_strings_state_part()->copy(&sync->copy);
}

MRTI_DEFINE_SYNC_PART(strings, compare_strings, NULL, NULL, NULL, take_strings)
