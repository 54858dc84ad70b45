#include "handles/compact.h"

#include <string.h>

#include "handles/handles.h"

// Each region goes to the group that its first entity comes from, so that new ones join their like.
static void regroup_regions(const MrtiCompaction *c, MrtiHandles *handles)
{
    uint8_t *groups = memset(c->world->scratch_list, 0, c->limit / 64); // By new word.
    MRTI_EACH_MEMBER (index, &handles->alive, c->limit)
        if (c->new_indexes[index] % 64 == 0)
            groups[c->new_indexes[index] / 64] = handles->word_groups[index / 64];
    for (uint32_t word = 0; word < c->limit / 64; word += mrti_region_words(word))
        memset(handles->word_groups + word, groups[word], mrti_region_words(word));
}

// An entity that moves is released at its old index and issued at its new one, so both generations rise.
void mrti_handles_renumber(const MrtiCompaction *c, MrtiHandles *handles)
{
    mrti_handles_unindex(handles);
    regroup_regions(c, handles);
    MRTI_EACH_MEMBER (index, &handles->alive, c->limit)
        handles->generations[index] += c->new_indexes[index] != index;
    MRTI_EACH_MEMBER (index, &handles->alive, c->limit)
        handles->generations[c->new_indexes[index]] |= 1;
    mrti_compact_set(c, &handles->alive);
    mrti_handles_reindex(handles);
}

void mrti_handles_drop_tail(MrtiHandles *handles)
{
    uint32_t end = 0;
    MRTI_EACH_BIT (word, handles->alive.summary, handles->limit / 64)
        end = word * 64 + mrti_highest_bit(handles->alive.words[word]) + 1;
    mrti_handles_unindex(handles);
    mrti_handles_shrink(handles, end);
    mrti_handles_reindex(handles);
}
