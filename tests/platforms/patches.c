/* Sync and patches. */
#include "scene.h"

typedef struct Patch {
    unsigned char bytes[2 << 20];
    size_t size;
} Patch;

static void make(Patch *patch, const PortWorld *from, const PortWorld *to)
{
    SUCCEED(port_world_make_patch(from, to, patch->bytes, sizeof patch->bytes, &patch->size));
    uint64_t digest = add_to_digest(0, patch->bytes, patch->size);
    printf("patch %08x%08x\n", (unsigned)(digest >> 32), (unsigned)digest);
}

void follow(PortWorld *follower, const PortWorld *w)
{
    static Patch redo, undo;
    uint64_t before = port_world_hash(follower), after = port_world_hash(w);
    REQUIRE(before != after);
    make(&redo, follower, w);
    make(&undo, w, follower);

    SUCCEED(port_world_apply_patch(follower, redo.bytes, redo.size));
    REQUIRE(port_world_hash(follower) == after);
    SUCCEED(port_world_apply_patch(follower, undo.bytes, undo.size));
    REQUIRE(port_world_hash(follower) == before);
    SUCCEED(port_world_sync(follower, w));
    REQUIRE(port_world_hash(follower) == after && port_world_validate(follower) == NULL);
}
