#include "orbit.h"

#include <math.h>

static const MrtDVec3 UP = {0, 1, 0};

static MrtDVec3 along(MrtDVec3 from, MrtDVec3 direction, double length)
{
    return (MrtDVec3){from.x + direction.x * length, from.y + direction.y * length,
                      from.z + direction.z * length};
}

static double radius(const Orbit *o)
{
    MrtDVec3 d = along(stage_pose_world_position(o->w, o->camera), o->focus, -1);
    return sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
}

Orbit orbit_begin(StageWorld *w, MrtEntity camera, MrtEntity focus)
{
    if (!stage_pose_has(w, focus))
        return (Orbit){w, camera,
                       along(stage_pose_world_position(w, camera), stage_pose_forward(w, camera), 10)};
    Orbit o = {w, camera, stage_pose_world_position(w, focus)};
    stage_pose_look_at(w, camera, o.focus, UP);
    return o;
}

void orbit_move(const Orbit *o, double yaw, double pitch, double zoom)
{
    if (yaw == 0 && pitch == 0 && zoom == 0)
        return;
    double nearer = pow(0.9, zoom), distance = radius(o) * nearer;
    MrtDEuler angles = mrt_dquat_to_euler(stage_pose_world_rotation(o->w, o->camera));
    angles = (MrtDEuler){.yaw = angles.yaw + yaw, .pitch = fmax(-89, fmin(89, angles.pitch + pitch))};
    stage_pose_set_world_rotation(o->w, o->camera, mrt_dquat_from_euler(angles));
    stage_pose_set_world_position(o->w, o->camera,
                                  along(o->focus, stage_pose_forward(o->w, o->camera), -distance));
    stage_camera_edit(o->w, o->camera)->ortho_height *= (float)nearer;
}

void orbit_set_orthographic(const Orbit *o, bool orthographic)
{
    StageCamera *lens = stage_camera_edit(o->w, o->camera);
    double height = 2 * radius(o) * mrt_sin_degrees(lens->fov / 2) / mrt_cos_degrees(lens->fov / 2);
    lens->ortho_height = orthographic ? (float)height : 0;
}
