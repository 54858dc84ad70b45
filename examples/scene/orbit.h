/* A camera that circles a point and keeps looking at it. */
#ifndef ORBIT_H
#define ORBIT_H

#include "stage.h"

typedef struct Orbit {
    StageWorld *w;
    MrtEntity camera;
    MrtDVec3 focus;
} Orbit;

/// Turns the camera to face `focus`. If that has no Pose, it circles a point ten metres ahead of itself.
Orbit orbit_begin(StageWorld *w, MrtEntity camera, MrtEntity focus);

/// Angles are in degrees. Each step of `zoom` goes a tenth of the way in.
void orbit_move(const Orbit *o, double yaw, double pitch, double zoom);

/// Either way, things at the focus keep their size.
void orbit_set_orthographic(const Orbit *o, bool orthographic);

#endif
