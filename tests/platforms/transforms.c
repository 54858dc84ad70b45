/* Moves trees of every built-in kind. The only arithmetic here is exact, so this file's flags do not matter.
 */
#include <string.h>

#include "scene.h"

enum { NODES = 40, FRAMES = 12 };

/// A multiple of 1/1024 from -4 to 4, which depends only on the arguments.
static float noise(int seed, int part)
{
    uint32_t bits = (uint32_t)(seed * 64 + part + 1) * 2654435761u;
    bits = (bits ^ bits >> 15) * 2246822519u;
    return (float)((int)(bits >> 19) - 4096) / 1024;
}

static float angle(int seed, int part)
{
    return noise(seed, part) * 128;
}

static float stretch(int seed, int part)
{
    return 1 + noise(seed, part) / 32;
}

static MrtVec3 point(int seed, int part)
{
    MrtVec3 v = {noise(seed, part), noise(seed, part + 1), noise(seed, part + 2)};
    return v;
}

// The affine kinds refuse a result with shear, so the scale is uniform until the last calls are made.
static MrtTrs2 value2(int seed, bool uniform)
{
    float x = stretch(seed, 3), y = uniform ? x : -stretch(seed, 4);
    MrtTrs2 value = {{noise(seed, 0), noise(seed, 1)}, angle(seed, 2), {x, y}};
    return value;
}

static MrtTrs3 value3(int seed, bool uniform)
{
    MrtEuler angles = {angle(seed, 5), angle(seed, 6), angle(seed, 7)};
    float x = stretch(seed, 8), y = uniform ? x : stretch(seed, 9);
    MrtTrs3 value = {point(seed, 10), mrt_quat_from_euler(angles), {x, y, x}};
    return value;
}

static MrtTrs3d value3d(int seed, bool uniform)
{
    MrtTrs3 narrow = value3(seed, uniform);
    MrtDEuler angles = {angle(seed, 13), angle(seed, 14), angle(seed, 15)};
    MrtTrs3d value = {mrt_vec3_widen(narrow.position), mrt_dquat_from_euler(angles),
                      mrt_vec3_widen(narrow.scale)};
    return value;
}

static void set_locals(PortWorld *w, MrtEntity e, int seed, bool uniform)
{
    SUCCEED(port_flat_set_local(w, e, value2(seed, uniform)));
    SUCCEED(port_additive_set_local(w, e, value2(seed, uniform)));
    SUCCEED(port_sheet_set_local(w, e, value2(seed, uniform)));
    SUCCEED(port_solid_set_local(w, e, value3(seed, uniform)));
    SUCCEED(port_precise_set_local(w, e, value3d(seed, uniform)));
    SUCCEED(port_exact_set_local(w, e, value3(seed, uniform)));
}

#define MOVE(kind, turn, offset, ...)                                                                        \
    do {                                                                                                     \
        if (seed % 4 == 0)                                                                                   \
            SUCCEED(port_##kind##_set_world(w, e, port_##kind##_world(w, other)));                           \
        if (seed % 4 == 1)                                                                                   \
            SUCCEED(port_##kind##_look_at(w, e, __VA_ARGS__));                                               \
        SUCCEED(port_##kind##_rotate(w, e, turn, (MrtAxes)(seed % 3)));                                      \
        SUCCEED(port_##kind##_translate(w, e, offset, (MrtAxes)(seed / 3 % 3)));                             \
    } while (0)

static void move(PortWorld *w, MrtEntity e, MrtEntity other, int seed)
{
    MrtTrs2 a = value2(seed, true);
    MrtTrs3 b = value3(seed, true);
    MrtTrs3d c = value3d(seed, true);
    MrtVec3 up = point(seed, 20);
    float t = noise(seed, 23) / 8 + 0.5f;
    MrtQuat turn = mrt_quat_slerp(port_solid_world_rotation(w, other), b.rotation, t);
    MrtDQuat precise_turn = mrt_dquat_slerp(port_precise_world_rotation(w, other), c.rotation, t);
    MOVE(flat, a.degrees, a.position, a.position);
    MOVE(additive, a.degrees, a.position, a.position);
    MOVE(sheet, a.degrees, a.position, a.position);
    MOVE(solid, turn, b.position, b.position, up);
    MOVE(precise, precise_turn, c.position, c.position, mrt_vec3_widen(up));
    MOVE(exact, turn, b.position, b.position, up);
}

static void reparent(PortWorld *w, MrtEntity e, MrtEntity parent, int frame)
{
    typedef MrtStatus Reparent(PortWorld *, MrtEntity, MrtEntity);
    Reparent *const in_team[] = {port_flat_reparent, port_additive_reparent, port_sheet_reparent};
    Reparent *const in_scene[] = {port_solid_reparent, port_precise_reparent, port_exact_reparent};
    SUCCEED(in_team[frame % 3](w, e, parent));
    SUCCEED(in_scene[frame % 3](w, e, parent));
}

#define KEEP(field, Type, call)                                                                              \
    do {                                                                                                     \
        Type value = call;                                                                                   \
        REQUIRE(sizeof value == sizeof seen->field);                                                         \
        memcpy(&seen->field, &value, sizeof value);                                                          \
    } while (0)

static void record(PortWorld *w, MrtEntity e)
{
    PortSeen *seen = port_seen_add(w, port_entity_create(w));
    REQUIRE(seen);
    KEEP(flat, MrtTrs2, port_flat_world(w, e));
    KEEP(additive, MrtTrs2, port_additive_world(w, e));
    KEEP(sheet, MrtAffine2, port_sheet_world(w, e));
    KEEP(solid, MrtTrs3, port_solid_world(w, e));
    KEEP(precise, MrtTrs3d, port_precise_world(w, e));
    KEEP(exact, MrtAffine3, port_exact_world(w, e));
    KEEP(forward, MrtVec3, port_exact_forward(w, e));
    KEEP(angles, MrtEuler, mrt_quat_to_euler(port_solid_world_rotation(w, e)));
    SUCCEED(port_solid_matrix(w, e, seen->matrix));
}

// Fast math would drop the runtime's tests for these. They are made from bits, which it cannot touch.
static void check_refusals(PortWorld *w, MrtEntity e)
{
    static const volatile uint32_t not_finite[] = {0x7fc00000, 0x7f800000};
    for (int i = 0; i < 2; i++) {
        uint32_t bits = not_finite[i];
        MrtTrs2 flat = value2(0, true);
        MrtTrs3 solid = value3(0, true);
        memcpy(&flat.degrees, &bits, sizeof bits);
        memcpy(&solid.position.y, &bits, sizeof bits);
        REQUIRE(port_flat_set_local(w, e, flat) == MRT_INVALID);
        REQUIRE(port_solid_set_local(w, e, solid) == MRT_INVALID);
    }
}

void play_transforms(PortWorld *w)
{
    MrtEntity nodes[NODES];
    PortMask all = PORT_MASK(PORT_ID_FLAT, PORT_ID_ADDITIVE, PORT_ID_SHEET, PORT_ID_SOLID, PORT_ID_PRECISE,
                             PORT_ID_EXACT);
    SUCCEED(port_entity_spawn(w, all, NODES, nodes));
    for (int i = 1; i < NODES; i++) {
        SUCCEED(port_scene_set_parent(w, nodes[i], nodes[i / 2]));
        SUCCEED(port_team_set_parent(w, nodes[i], nodes[i / 3]));
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        bool uniform = frame < FRAMES - 2;
        port_clock_edit(w)->frame++;
        for (int i = 0; i < NODES; i++)
            set_locals(w, nodes[i], frame * NODES + i, uniform);
        for (int i = 1; uniform && i < NODES; i++) {
            move(w, nodes[i], nodes[i - 1], (FRAMES + frame) * NODES + i + frame);
            if ((i + frame) % 5 == 0)
                reparent(w, nodes[i], nodes[frame % i], frame);
        }
        if (frame % 2 == 0) {
            port_solid_flush(w);
            port_sheet_flush(w);
        }
        for (int i = 0; i < NODES; i++)
            record(w, nodes[i]);
    }
    check_refusals(w, nodes[1]);
    SUCCEED(port_entity_destroy(w, nodes[NODES / 2]));
}
