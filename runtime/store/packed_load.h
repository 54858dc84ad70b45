/* Reading the slots of a packed store. */
#ifndef MORTISE_PACKED_LOAD_H
#define MORTISE_PACKED_LOAD_H

#include "extras/load/loader.h"
#include "store/store.h"

/// Reads past the slots of `count` values, whose saved set of owners starts at `owners`. Returns whether the
/// store, which may be NULL, has taken them and their holes. It does not if it is no longer packed, or if its
/// capacity has shrunk so that the values fit only without the holes.
bool mrti_read_slots(MrtiLoader *in, MrtiStore *store, const unsigned char *owners, uint32_t count);

#endif
