/* The other suites trust world_validate, so here it must name each fault that is made on purpose. */
#include "handles/handles.h"
#include "hierarchy/forest.h"
#include "mixed_fixture.h"
#include "store/store.h"

FIXTURE(create_worlds, destroy_worlds);

enum { ROOT, FIRST_CHILD, LAST_CHILD, FREED, HOLDER, NEVER_USED };

static MrtiWorld *populate(void)
{
    MrtEntity root = child_of(w, MRT_NULL), first = child_of(w, root), last = child_of(w, root);
    MrtEntity freed = mixed_entity_create(w), holder = mixed_entity_create(w);
    require(holder.index == HOLDER);
    require(mixed_note_add(w, first) && mixed_note_add(w, last) && mixed_note_add(w, freed));
    require(mixed_note_add(w, holder) && mixed_body_add(w, holder) && mixed_sound_add(w, holder));
    assert_ok(mixed_note_remove(w, first));
    assert_ok(mixed_note_remove(w, last));
    assert_ok(mixed_entity_destroy(w, freed));
    assert_ok(mixed_entity_destroy_later(w, holder));
    require(mixed_mesh_insert(w, (MixedMesh){12}).generation != 0 && mixed_string_intern(w, "text") != 0);
    mixed_pose_flush(w);
    assert_ok(mixed_pose_set_local_degrees(w, last, 90));
    return (MrtiWorld *)w;
}

// Flips some bits of a variable, expects the fault, and mends it again.
#define assert_finds(variable, bits, fault)                                                                  \
    do {                                                                                                     \
        (variable) ^= (bits);                                                                                \
        ck_assert_pstr_eq(mixed_world_validate(w), fault);                                                   \
        (variable) ^= (bits);                                                                                \
    } while (0)

TEST(it_finds_faults_in_handles)
{
    MrtiWorld *inside = populate();
    MrtiHandles *handles = &inside->entities;
    assert_finds(handles->generations[FREED], 1, "the living set disagrees with the generations");
    assert_finds(handles->count, 1, "a count of handles is wrong");
    assert_finds(handles->retired, 1, "a count of handles is wrong");
    assert_finds(handles->alive.summary[0], 2, "a bitset's summary is wrong");
    assert_finds(handles->emptied.words[0], 2, "an unused region is not listed");
    assert_finds(handles->groups[0].lowest, 1, "a group's lowest open word is wrong");
    assert_finds(handles->groups[0].second, 4, "a group's second open word is wrong");
    assert_finds(handles->group_bits[0], 1u << 9, "a free index belongs to no group");
    assert_finds(inside->any_deferred, 1, "the sweep would miss an entity");
    assert_finds(inside->destroy_count, 1, "a destroy was left unfinished");
    uint32_t *lookup = inside->strings.lookup, entry = lookup[0] != 0 ? 0 : 1;
    assert_finds(lookup[entry], 1, "a string cannot be found");
}

TEST(it_finds_faults_in_stores)
{
    MrtiWorld *inside = populate();
    MrtiStore *notes = mrti_store(inside, MIXED_ID_NOTE), *bodies = mrti_store(inside, MIXED_ID_BODY);
    mrti_keep_owners(notes);
    assert_finds(notes->present.words[0], mrti_bit(NEVER_USED), "a bitset holds a dead index");
    assert_finds(notes->count, 2, "a type's count is wrong");
    assert_finds(*mrti_occupancy(notes, 0), mrti_bit(MIXED_ID_NOTE), "a word's mask of types is wrong");
    assert_finds(notes->used, notes->capacity * 2, "a packed array's length is wrong");
    assert_finds(notes->slots[HOLDER], 1, "a packed value has the wrong owner");
    assert_finds(notes->reserved.words[0], mrti_bit(FREED), "the set of reserved holes is wrong");
    assert_finds(notes->first_reserved, 1, "the set of reserved holes is wrong");
    assert_finds(notes->slots[FREED], 1, "a hole has the wrong slot");
    assert_finds(notes->offsets[0], 1, "a word's offset of slots is wrong");
    assert_finds(bodies->ticks.of_index[HOLDER], 4, "a change tick is out of order");
    assert_finds(mrti_store(inside, MIXED_ID_SOUND)->phases[HOLDER], 1, "a hook was left unfinished");
}

TEST(it_finds_faults_in_trees_and_transforms)
{
    MrtiWorld *inside = populate();
    MrtiNode *nodes = inside->forests[0].nodes;
    assert_finds(nodes[LAST_CHILD].parent, 1, "a child has the wrong parent");
    assert_finds(nodes[LAST_CHILD].previous, 1, "a child has the wrong previous sibling");
    assert_finds(nodes[FIRST_CHILD].previous, 1, "a last child is lost");
    assert_finds(nodes[ROOT].child_count, 3, "a parent has too many children");
    assert_finds(nodes[ROOT].child_count, 1, "a parent has too few children");
    assert_finds(nodes[ROOT].parent, 1, "an entity hangs from no root");
    assert_finds(inside->forests[0].parents.words[0], mrti_bit(LAST_CHILD), "the set of parents is wrong");

    MrtiTransform *pose = &inside->transforms[0];
    assert_finds(pose->sources[FIRST_CHILD], 2, "a transform hangs from the wrong entity");
    assert_finds(pose->dirty.words[0], mrti_bit(ROOT), "a write did not reach a child");
    assert_finds(pose->dirty.words[0], mrti_bit(HOLDER), "a removed transform left a mark behind");
    assert_finds(pose->any_dirty, true, "a flush would miss a dirty transform");
}
