#include "extras/check/validate.h"

#include "base/bits.h"

const char *mrti_validate_set(const MrtiHandles *handles, const MrtiBitset *set, uint32_t *count)
{
    *count = 0;
    for (uint32_t word = 0; word < handles->limit / 64; word++) {
        bool summarised = (set->summary[word / 64] & mrti_bit(word)) != 0;
        MRTI_REQUIRE(summarised == (set->words[word] != 0), "a bitset's summary is wrong");
        MRTI_REQUIRE((set->words[word] & ~handles->alive.words[word]) == 0, "a bitset holds a dead index");
        *count += mrti_count_bits(set->words[word]);
    }
    return NULL;
}

const char *mrti_world_validate(const MrtiWorld *w, MrtiStateParts parts)
{
    MRTI_EACH_PART (part, parts, validate)
        MRTI_PASS_ON((*part)()->validate(w));
    return NULL;
}
