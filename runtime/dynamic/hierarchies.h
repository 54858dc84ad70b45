#ifndef MORTISE_DYNAMIC_HIERARCHIES_H
#define MORTISE_DYNAMIC_HIERARCHIES_H

#include "mortise/world.h"

/// Whether the schema has a hierarchy of this number. Reports it if not.
bool mrti_check_hierarchy(const MrtWorld *w, int h);

#endif
