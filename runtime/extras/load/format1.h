/* What only saves of format 1 need. They have no sections: the strings, the entities, the stores and the
 * hierarchies follow one another, and the description names the hierarchies. */
#ifndef MORTISE_FORMAT1_H
#define MORTISE_FORMAT1_H

#include "extras/load/loader.h"

uint64_t mrti_format1_checksum(const unsigned char *bytes, size_t size);
/// Makes a section for each hierarchy.
void mrti_format1_read_hierarchy_names(MrtiLoader *in);
/// Finds the bodies of those sections, once the stores have been read.
void mrti_format1_find_hierarchies(MrtiLoader *in);

#endif
