/* A live inspector for any world, in Dear ImGui, with undo and a timeline. A program that calls it compiles
 * mortise_imgui.cpp with its own ImGui. A game's loop makes two calls:
 *
 *     if (mrt_inspector_should_step(inspector, w))
 *         step(w);
 *     mrt_inspector_draw(inspector, w);   // between ImGui::NewFrame and ImGui::Render
 *
 * Make them on one thread, outside any loop or hook of the world. The inspector reads a world only during a
 * call. When it is passed another world, as after a hot reload, it forgets its history and goes on with that
 * one. A NULL inspector does nothing, and always lets the game step. */
#ifndef MORTISE_INSPECTOR_H
#define MORTISE_INSPECTOR_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MrtInspector MrtInspector;

/// Fill it in by member name: later versions may add members. Zero means the default.
typedef struct MrtInspectorDesc {
    const char *title; ///< Of its ImGui window, "Inspector" by default. Two inspectors need two titles.
    /// The most bytes that undo and the timeline may take, with their copies of the world. The default is
    /// 512 MiB. None is taken before the first edit or recording.
    size_t budget;
    bool record; ///< Start with recording on.
} MrtInspectorDesc;

/// Returns a new inspector, or NULL if there is no memory. `desc` may be NULL.
MrtInspector *mrt_inspector_create(const MrtInspectorDesc *desc);

/// Frees the inspector and its history. The world may be gone already.
void mrt_inspector_destroy(MrtInspector *inspector);

/// Call it before each step of the game, and skip the step if it returns false. While recording is on, it
/// records the result of the previous step.
bool mrt_inspector_should_step(MrtInspector *inspector, MrtWorld *w);

/// Draws the inspector's window, and then carries out what the user asked for. That may change the world as
/// any call may, hooks included. Undo and the timeline change it as mrt_world_sync does.
void mrt_inspector_draw(MrtInspector *inspector, MrtWorld *w);

/// Pauses the game or resumes it, as the inspector's own button does.
void mrt_inspector_set_paused(MrtInspector *inspector, bool paused);

/// Selects an entity and scrolls to it, as after a click in the game's own view.
void mrt_inspector_select(MrtInspector *inspector, MrtEntity e);

/// Returns the selected entity, which may have died since, or MRT_NULL.
MrtEntity mrt_inspector_selected(const MrtInspector *inspector);

/// Returns how much of the budget is in use, in bytes.
size_t mrt_inspector_bytes(const MrtInspector *inspector);

#ifdef __cplusplus
}
#endif

#endif
