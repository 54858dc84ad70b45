/* A world's hash is that of the state that a save holds, so the two cannot disagree about what matters. */
#include "extras/save/writer.h"

uint64_t mrti_world_hash(const MrtiWorld *w, MrtiStateParts parts)
{
    MrtiWriter out;
    mrti_writer_begin(&out, NULL, NULL);
    mrti_write_state(&out, w, parts);
    return mrti_writer_digest(&out);
}
