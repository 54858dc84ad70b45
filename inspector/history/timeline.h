/* Pausing, recording and going back in time, and the undo that is built on them.
 *
 * An edit has a moment before it and one after, so any edit can be undone by going back, and going back past
 * an edit undoes it. An edit to one value also keeps that value's old and new text. That undoes it in place,
 * while the game goes on, and is the only way for transient data, which no moment holds. */
#ifndef MORTISE_INSPECTOR_TIMELINE_H
#define MORTISE_INSPECTOR_TIMELINE_H

#include "../model/target.h"
#include "recording.h"

namespace mrti_inspector
{

struct Edit {
    char name[96];                    ///< Such as "destroy Tom 12:1".
    uint64_t before, after;           ///< The numbers of its moments, or zero.
    uint64_t first_frame, last_frame; ///< The game may step while a slider is held.
    bool in_place;                    ///< The rest is set.
    bool transient;
    Target target;
    MrtId displaced;                  ///< The tag of the same group that it removed, or MRT_NO_ID.
    char *path, *old_text, *new_text; ///< As copy_target_text gives them. The timeline frees them.
    size_t bytes;                     ///< Of those texts.
};

struct Timeline {
    Recording recording;
    bool records = false, paused = false;
    bool step_wanted = false; ///< While paused.
    bool at_cursor = false;   ///< The game has not stepped since the world was kept or restored.
    uint64_t frame = 0;       ///< The steps that the game has taken.
    Line notice;              ///< Why the last thing failed, or "".

    ~Timeline();

    /* ---- timeline.cpp ---- */

    bool should_step(const MrtWorld *w);
    /// Keeps the result of the last step if recording is on, and drops a future that the game has left.
    void record_step(const MrtWorld *w);
    void set_recording(const MrtWorld *w, bool on);
    /// Pauses, and puts the world in the state of a moment.
    void go_to(MrtWorld *w, uint64_t number);
    void set_budget(size_t budget);
    /// Drops every moment and edit. It reads no world or schema.
    void forget();

    /* ---- undo.cpp ---- */

    Array<Edit> edits;
    size_t done = 0;      ///< The edits that are in effect. The rest can be redone.
    bool editing = false; ///< The last edit may still change, as while a slider is held.

    /// Call these before an edit, once it has succeeded, and when it can change no more. If the first returns
    /// false, the edit must not be made. The second takes over the edit's texts.
    bool begin_edit(const MrtWorld *w, Edit &edit);
    void add_edit(const Edit &edit);
    void end_edit(const MrtWorld *w);

    /// NULL if there is none.
    const Edit *next_undo() const;
    const Edit *next_redo() const;
    void undo(MrtWorld *w);
    void redo(MrtWorld *w);

private:
    bool warned = false;    ///< The user knows that the present cannot be kept, and may go on without it.
    uint64_t forgotten = 0; ///< The edits that came before edits[0]. A moment counts them too.

    bool keep_present(const MrtWorld *w);
    bool accept_loss(const char *what);
    bool is_in_past(const MrtWorld *w) const;
    bool seek(MrtWorld *w, uint64_t number);

    void free_edit(Edit &edit);
    void drop_edits_from(size_t first);
    void drop_oldest_edits(size_t count);
    bool write_text(MrtWorld *w, const Edit &edit, bool undoing);
    void note_change_in_place(const MrtWorld *w);
};

/// Runs `call`, which returns a status. If that or a hook reports a failure, the message goes in `notice`.
template <typename Call> bool attempt(MrtWorld *w, Line &notice, Call call)
{
    MrtCapture capture;
    mrt_capture_begin(w, &capture);
    MrtStatus status = call();
    if (mrt_capture_end(w, &capture) != MRT_OK || status != MRT_OK)
        notice = Line().add(capture.status != MRT_OK ? capture.message : mrt_status_text(status));
    return status == MRT_OK;
}

} // namespace mrti_inspector

#endif
