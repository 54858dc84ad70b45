/* Two histories may have interned different texts under one number. The other parts read both tables until
 * they have taken their values, so this one takes its texts only afterwards. */
#include "extras/sync/sync.h"
#include "strings/state.h"

static void find_unlike_string(MrtiSync *sync)
{
    const MrtiWorld *dst = sync->copy.dst, *src = sync->copy.src;
    uint32_t shared = mrti_shared_strings(dst, src);
    sync->first_unlike_string = shared < mrti_min(dst->strings.count, src->strings.count) ? shared + 1 : 0;
}

static void take_strings(MrtiSync *sync)
{
    if (sync->first_unlike_string != 0 || sync->copy.dst->strings.count != sync->copy.src->strings.count)
        mrti_strings_state_part()->copy(&sync->copy);
}

MRTI_DEFINE_SYNC_PART(strings, find_unlike_string, NULL, NULL, NULL, take_strings)
