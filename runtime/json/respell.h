/* Respells the numbers that jansson would refuse or misread, before it parses a scene:
 *
 *     18446744073709551615   "18446744073709551615"    Its integers are signed,
 *     25000000000000000000   25000000000000000000e0    and have 64 bits.
 *     1e18                   1000000000000000000       From 2^53 on, a double may be another whole number.
 *     -0                     -0e0                      As an integer, it has no sign.
 *     1.5                    15e-1                     It aborts if the locale's decimal mark is several
 * bytes.
 */
#ifndef MORTISE_JSON_RESPELL_H
#define MORTISE_JSON_RESPELL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct MrtiRespelling {
    bool signed_zero, without_points; ///< Whether the last two rules apply.
    char *text;                       ///< Receives the result, unless it is NULL.
    size_t stop;                      ///< It ends once the result is this long.

    // Results, which start at zero.
    size_t length;
    bool changed, has_minus_zero;
    ptrdiff_t line_growth; ///< By how much the last line became longer.
} MrtiRespelling;

/// Lines keep their numbers, and a text that is not JSON does not become JSON.
void mrti_scene_respell(MrtiRespelling *to, const char *text, size_t length);

#endif
