/* Hierarchies as a value. */
#ifndef MORTISE_HIERARCHY_STATE_H
#define MORTISE_HIERARCHY_STATE_H

#include "extras/copy/copy.h"
#include "hierarchy/forest.h"

void mrti_copy_forest(MrtiForest *dst, const MrtiForest *src, MrtiLimits limits);

#endif
