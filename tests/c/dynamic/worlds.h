/* Worlds of two schemas, and the few typed calls that the tests compare with. No schema shows here. */
#ifndef TESTS_DYNAMIC_WORLDS_H
#define TESTS_DYNAMIC_WORLDS_H

#include <mortise/mortise.h>

MrtWorld *create_realm(const MrtWorldDesc *desc);
MrtWorld *create_shop(const MrtWorldDesc *desc);

/// Gives a realm something of every kind of declaration, by typed calls.
void populate_realm(MrtWorld *base);

uint64_t typed_realm_hash(const MrtWorld *base);
uint64_t typed_shop_hash(const MrtWorld *base);
size_t typed_actor_count(const MrtWorld *base);
MrtStatus typed_realm_compact(MrtWorld *base);

typedef void Visit(MrtWorld *w, MrtEntity e);

/// Calls these from the hooks of Lamp and Cargo, and with MRT_NULL from those of Mesh. Either may be NULL.
void set_realm_hooks(MrtWorld *base, Visit *added, Visit *removed);

/// Calls this for each entity of a parallel loop over Actors.
void visit_actors_in_parallel(MrtWorld *base, Visit *visit);

#endif
