#ifndef TESTS_JSON_CAMP_FIXTURE_H
#define TESTS_JSON_CAMP_FIXTURE_H

#include "camp.h"
#include "fixture.h"

CampWorld *new_camp(void);

/// Loads a text in which ' stands for ".
MrtStatus load_camp(CampWorld *w, const char *text);

/// A scene without its spaces and line breaks, and with ' for ". It lasts until the next call.
const char *camp_scene(const CampWorld *w, MrtJsonSaveDesc desc);
/// Does that to a text in place, and returns it.
char *condensed(char *text);

#endif
