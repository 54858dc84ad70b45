#include "fixture.h"

#include <stdlib.h>

MirrorWorld *leader, *follower;

MirrorWorld *create_world(size_t capacity)
{
    MirrorWorld *w = mirror_world_create(&(MrtWorldDesc){.capacity = capacity, .on_error = record_error});
    require(w);
    return w;
}

void create_worlds(void)
{
    leader = create_world(0);
    follower = create_world(0);
}

void destroy_worlds(void)
{
    mirror_world_destroy(leader);
    mirror_world_destroy(follower);
}

Patch make_patch(const MirrorWorld *from, const MirrorWorld *to)
{
    size_t needed, size;
    require(mirror_world_make_patch(from, to, NULL, 0, &needed) == MRT_FULL);
    unsigned char *data = malloc(needed);
    require(mirror_world_make_patch(from, to, data, needed, &size) == MRT_OK && size == needed);
    return (Patch){data, size};
}

size_t follow_by_patch(MirrorWorld *w, const MirrorWorld *to)
{
    Patch patch = make_patch(w, to);
    if (mirror_world_apply_patch(w, patch.data, patch.size) != MRT_OK)
        fail_at(__FILE__, __LINE__, errors.message);
    free(patch.data);
    require(mirror_world_hash(w) == mirror_world_hash(to));
    return patch.size;
}

void require_equal(const MirrorWorld *w, const MirrorWorld *other)
{
    MrtDifference difference;
    const char *fault = mirror_world_validate(w);
    if (fault || mirror_world_differs(w, other, &difference))
        fail_at(__FILE__, __LINE__, fault ? fault : difference.message);
}
