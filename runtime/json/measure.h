/* Measures a scene's text in one pass and with no memory. The parser takes up to eighty times the size of its
 * input, so whatever is past a limit must be found before it starts. */
#ifndef MORTISE_JSON_MEASURE_H
#define MORTISE_JSON_MEASURE_H

#include <stddef.h>

enum { MRTI_SCENE_MAX_VALUES = 1 << 24, MRTI_SCENE_MAX_NESTING = 2000 };

/// The counts mean little if the text is not JSON. They stop at the first limit that is passed.
typedef struct MrtiSceneSize {
    size_t values;   ///< Objects, lists, texts, numbers and words. Keys do not count.
    size_t nesting;  ///< Of the deepest bracket.
    size_t entities; ///< It misses any under a key that is spelled with escapes.
} MrtiSceneSize;

MrtiSceneSize mrti_scene_measure(const char *scene, size_t length);

#endif
