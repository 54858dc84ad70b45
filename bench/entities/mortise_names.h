/* One set of names for whichever of the two schemas is being compiled. */
#ifndef BENCH_MORTISE_NAMES_H
#define BENCH_MORTISE_NAMES_H

#ifdef BENCH_PACKED
#include "packed.h"
#define CALL(name) packed_##name
#define TYPE(name) Packed##name
#define ID(name) PACKED_ID_##name
#define LIBRARY LIBRARY_PACKED
#define CONTENDERS entities_packed
#else
#include "direct.h"
#define CALL(name) direct_##name
#define TYPE(name) Direct##name
#define ID(name) DIRECT_ID_##name
#define LIBRARY LIBRARY_DIRECT
#define CONTENDERS entities_direct
#endif

typedef TYPE(World) World;
typedef TYPE(Mask) Mask;
typedef TYPE(Pos) BenchPos;
typedef TYPE(Vel) BenchVel;
typedef TYPE(Data) BenchData;
typedef TYPE(Health) BenchHealth;
typedef TYPE(Damage) BenchDamage;
typedef TYPE(Sprite) BenchSprite;
typedef TYPE(Extra) BenchExtra;

#define BENCH_GENERATED_TYPES
#include "operations.h"

#endif
