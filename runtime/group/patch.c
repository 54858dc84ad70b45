/* A patch must not give an entity two tags of one group. */
#include "extras/part.h"
#include "extras/patch/stream.h"

static void check_patched_groups(MrtiPatchReader *reader)
{
    mrti_patch_require(reader, !mrti_group_state_part()->validate(reader->in.world), "groups of tags");
}

MRTI_DEFINE_PATCH_PART(group, NULL, check_patched_groups)
