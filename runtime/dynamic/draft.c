#include "dynamic/draft.h"

#include <stdlib.h>

#include "base/report.h"

void *mrti_draft_begin(MrtiDraft *draft, const MrtiWorld *w, const MrtType *type, size_t count, size_t extra)
{
    const MrtAllocator *allocator = &w->desc.allocator;
    bool fits = count <= SIZE_MAX / 4 / type->size && extra <= SIZE_MAX / 2;
    unsigned char *start = fits ? draft->local : NULL;
    draft->world = w;
    draft->block = NULL;
    draft->block_size = count * type->size + extra + type->align;
    if (fits && draft->block_size > sizeof draft->local)
        start = draft->block = allocator->allocate
                                   ? allocator->allocate(draft->block_size, allocator->context)
                                   : malloc(draft->block_size);
    if (!start) {
        mrti_refuse(w, MRT_NO_MEMORY, MRT_NULL, "set", type->name);
        return NULL;
    }
    return start + (0 - (uintptr_t)start) % type->align;
}

void mrti_draft_end(MrtiDraft *draft)
{
    const MrtAllocator *allocator = &draft->world->desc.allocator;
    if (draft->block && allocator->release)
        allocator->release(draft->block, draft->block_size, allocator->context);
    else
        free(draft->block);
}
