/* The entities, or the values of one pool, that a scene holds. Its size follows the scene, not the world. */
#ifndef MORTISE_JSON_SELECTION_H
#define MORTISE_JSON_SELECTION_H

#include "json/scene.h"

typedef struct MrtiEntry {
    uint32_t index;
    bool referred_to;
    uint8_t depth;      ///< Of an entity in the file. One of depth zero may still have a parent.
    uint16_t parent_in; ///< Bit h % 16 is set if a child of it in hierarchy h is selected.
    const char *label;
} MrtiEntry;

/// All zero is an empty one.
typedef struct MrtiSelection {
    const MrtiHandles *handles;
    MrtiEntry *entries; ///< In the order of selection. They move as more are selected.
    uint32_t count, capacity;
    uint32_t *lookup; ///< An open-addressed table of places in `entries`, twice as long as `capacity`.
    bool failed;      ///< Memory ran out, so some are missing.

    const MrtiForest *forests; ///< Those of the world, once parents are marked.
    uint32_t scanned;          ///< How many pool values have had their references followed.
    json_t *labels;            ///< Owns the labels, as its keys.
} MrtiSelection;

/// Appends an entry. False if the index has one already, or if memory ran out.
bool mrti_select(MrtiSelection *selection, uint32_t index);
/// NULL if the index is not selected, or is MRTI_NONE.
MrtiEntry *mrti_entry_of(const MrtiSelection *selection, uint32_t index);
void mrti_free_selection(MrtiSelection *selection);

/// Prepares for the two calls below, once all the entities are selected.
void mrti_mark_selected_parents(MrtiSelection *selection, const MrtiWorld *w);
/// The selected children of a selected parent, in order. Each returns NULL at the end.
MrtiEntry *mrti_first_selected_child(const MrtiSelection *selection, const MrtiForest *forest,
                                     uint32_t parent);
MrtiEntry *mrti_next_selected_sibling(const MrtiSelection *selection, const MrtiForest *forest,
                                      uint32_t child);

#endif
