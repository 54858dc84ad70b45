/* The render manager: draws every Renderable, lit by the first sixteen PointLights. The first light that asks
 * for shadows gets them. */
#ifndef RENDERER_H
#define RENDERER_H

#include "stage.h"

typedef struct Renderer {
    StageWorld *w;
    unsigned lit_program, distance_program, shadow_map, shadow_framebuffer;
} Renderer;

/// Takes the hooks of Model, so call it before one is loaded. The device must outlast the world.
bool renderer_init(Renderer *r, StageWorld *w);
void renderer_finish(Renderer *r);

/// `camera` has a Camera and a Pose.
void renderer_draw(const Renderer *r, MrtEntity camera, int width, int height);

#endif
