/* A second window that shows Mortise's inspector, for --inspect. An engine that has Dear ImGui already needs
 * none of this: it calls mrt_inspector_draw among its other windows.
 *
 * Every call takes NULL for a program that runs without it. */
#ifndef EXAMPLES_INSPECTOR_WINDOW_H
#define EXAMPLES_INSPECTOR_WINDOW_H

#include "options.h"

#include <mortise/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct InspectorWindow InspectorWindow;

/* Call it once the program's own window is open. Prints the cause and returns NULL if it fails. */
InspectorWindow *inspector_window_open(const Options *options);

/* These are mrt_inspector_should_step and mrt_inspector_draw. */
bool inspector_window_should_step(InspectorWindow *self, MrtWorld *w);
void inspector_window_draw(InspectorWindow *self, MrtWorld *w);

/* Selects what the program has in focus, whenever that changes. */
void inspector_window_follow(InspectorWindow *self, MrtEntity e);

/* If the program has written a screenshot, this pauses the inspector and adds it on the right. Prints the
 * cause and returns false if that fails. */
bool inspector_window_add_to_screenshot(InspectorWindow *self, MrtWorld *w);

void inspector_window_close(InspectorWindow *self);

#ifdef __cplusplus
}
#endif

#endif
