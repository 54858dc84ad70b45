/* Internal. Applies mortise.hpp to the types of generated headers, whichever is included first.
 *
 * A generated header pushes the list of its types on a stack of definitions of MRTI_CPP_TYPES. It and
 * mortise.hpp both end by including this file, which empties the stack once mortise.hpp has been seen. So it
 * has no include guard. Templates could not do this, as std::hash needs a specialisation for each key. */
#if defined(MORTISE_MORTISE_HPP) && defined(MRTI_CPP_TYPES)

extern "C++" {
MRTI_CPP_TYPES
}

// clang's precompiled headers keep only the top of the stack, and it would warn that nothing is under it.
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#endif
#undef MRTI_CPP_TYPES
#pragma pop_macro("MRTI_CPP_TYPES")
#ifdef __clang__
#pragma clang diagnostic pop
#endif

#include "cplusplus.h"

#endif
