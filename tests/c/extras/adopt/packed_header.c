/* Code that includes a generated header while an earlier header has left packing on. */
#include <mortise/internal/generated.h>
#include <time.h>

#ifdef __clang__
#pragma clang diagnostic ignored "-Wpragma-pack"
#endif
#pragma pack(push, 1)
#include "before.h"
#pragma pack(pop)

bool packed_code_accepts(MrtWorld *base)
{
    return old_world_from(base) != NULL;
}

bool packed_code_adopts(MrtWorld *base)
{
    return old_world_adopt(base, NULL, NULL) != NULL;
}
