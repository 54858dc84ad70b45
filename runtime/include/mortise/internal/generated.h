/* Internal. Everything that a generated header needs from the runtime. */
#ifndef MORTISE_INTERNAL_GENERATED_H
#define MORTISE_INTERNAL_GENERATED_H

#include "compiler.h"

MRTI_BEGIN_C_STYLE
#include "../mortise.h"
#include "access.h"
#include "chain.h"
#include "each.h"
#include "enums.h"
#include "event.h"
#include "extras.h"
#include "hierarchy.h"
#include "hooks.h"
#include "identity.h"
#include "index.h"
#include "json.h"
#include "list.h"
#include "prefab.h"
#include "query.h"
#include "relation.h"
#include "tag.h"
#include "transform.h"
MRTI_END_C_STYLE

#endif
