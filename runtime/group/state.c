/* Groups of tags have no state of their own, so there is only their rule to check. */
#include "extras/check/validate.h"
#include "group/group.h"

static const char *check_group_word(const MrtiStore *first, uint32_t word)
{
    uint64_t taken = 0;
    for (const MrtiStore *tag = first; tag; tag = mrti_later_in_group(tag)) {
        MRTI_REQUIRE((taken & tag->present.words[word]) == 0, "an entity has two tags of one group");
        taken |= tag->present.words[word];
    }
    return NULL;
}

static const char *validate_groups(const MrtiWorld *w)
{
    MRTI_EACH_ID_STORE (store, w)
        for (uint32_t word = 0; mrti_group_ended_by(store) && word < w->entities.limit / 64; word++)
            MRTI_PASS_ON(check_group_word(mrti_group_ended_by(store), word));
    return NULL;
}

MRTI_DEFINE_STATE_PART(group, NULL, NULL, NULL, NULL, NULL, validate_groups, NULL, NULL, NULL)
