/* It takes the place of inspector_window.cpp where Dear ImGui is not installed. */
#include "inspector_window.h"

#include <stdio.h>

InspectorWindow *inspector_window_open(const Options *options)
{
    fprintf(stderr, "%s: --inspect needs a build with Dear ImGui (libimgui-dev on Debian)\n",
            options->program);
    return NULL;
}

bool inspector_window_should_step(InspectorWindow *self, MrtWorld *w)
{
    (void)self, (void)w;
    return true;
}

void inspector_window_draw(InspectorWindow *self, MrtWorld *w)
{
    (void)self, (void)w;
}

void inspector_window_follow(InspectorWindow *self, MrtEntity e)
{
    (void)self, (void)e;
}

bool inspector_window_add_to_screenshot(InspectorWindow *self, MrtWorld *w)
{
    (void)self, (void)w;
    return true;
}

void inspector_window_close(InspectorWindow *self)
{
    (void)self;
}
