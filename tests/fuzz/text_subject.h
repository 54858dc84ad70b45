/* One pair of calls for the text of a component, a singleton, a pool value or a link. */
#ifndef TESTS_FUZZ_TEXT_SUBJECT_H
#define TESTS_FUZZ_TEXT_SUBJECT_H

#include "worlds.h"

typedef struct TextSubject {
    MrtWorld *world;
    MrtId id;
    MrtEntity owner, target; ///< The entity or the key, and the other end of a link.
} TextSubject;

/// The stage whose values are set from text.
enum { TEXT_STAGE = 4 };

/// The first value of a type. `id` wraps.
TextSubject first_subject(MrtiWorld *w, unsigned id);
size_t get_text(TextSubject subject, const char *path, char *text, size_t size);
MrtStatus set_text(TextSubject subject, const char *path, const char *text);

#endif
