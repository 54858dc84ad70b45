/* The checks that links from outside must pass, be it a save or a patch that they come from. */
#ifndef MORTISE_HIERARCHY_LOAD_H
#define MORTISE_HIERARCHY_LOAD_H

#include "extras/load/loader.h"
#include "hierarchy/forest.h"

/// Makes a living root the last child of a living parent. Returns whether all is still well.
bool mrti_load_child(MrtiLoader *in, MrtiForest *forest, uint32_t child, uint32_t parent);
/// Checking each link for a cycle would take quadratic time. So this follows once all `count` are made.
void mrti_refuse_cycles(MrtiLoader *in, const MrtiForest *forest, uint32_t count);
/// This comes after that.
void mrti_load_suspended(MrtiLoader *in, MrtiForest *forest, uint32_t child, uint32_t parent);

/// Slices rely on the order, so it is checked. Returns whether the store has it.
bool mrti_load_tree_order(const MrtiWorld *w, MrtiStore *store, const MrtiForest *forest);

#endif
