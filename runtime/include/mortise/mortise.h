/* Mortise: typed component storage for C. A generated header includes this one for you.
 *
 * Names that start with mrt_, Mrt or MRT_ are public. Those that start with mrti_, Mrti or MRTI_ are for
 * generated code, and may change in any version. */
#ifndef MORTISE_MORTISE_H
#define MORTISE_MORTISE_H

#include "base.h"
#include "dynamic.h"
#include "dynamic_features.h"
#include "dynamic_query.h"
#include "json.h"
#include "maths.h"
#include "reflect.h"
#include "save.h"
#include "threads.h"
#include "vectors.h"
#include "world.h"

#endif
