/* Moving through time. */
#include "timeline.h"

namespace mrti_inspector
{

Timeline::~Timeline()
{
    forget();
}

void Timeline::forget()
{
    drop_oldest_edits(edits.count);
    edits.release();
    recording.clear();
    at_cursor = warned = false;
}

// Makes the cursor's moment the world as it is now. If the world has moved on from it, the future is dropped.
bool Timeline::keep_present(const MrtWorld *w)
{
    uint64_t hash = mrt_world_hash(w);
    const Moment *current = recording.moments.count != 0 ? &recording.moments[recording.cursor] : nullptr;
    at_cursor = (current && current->hash == hash && current->edits_done == forgotten + done) ||
                recording.append(w, hash, frame, forgotten + done);
    warned = warned && !at_cursor;
    return at_cursor;
}

// For when the present could not be kept. It refuses the first time, so that nothing is lost unannounced.
bool Timeline::accept_loss(const char *what)
{
    bool accepted = warned;
    notice = Line().format("%s: %s.%s", what, recording.problem.text,
                           accepted ? "" : " Try again to go ahead all the same.");
    warned = true;
    return accepted;
}

// What a paused program changes meanwhile, such as its camera, does not count as going on from the past.
bool Timeline::is_in_past(const MrtWorld *w) const
{
    return recording.has_future() &&
           ((paused && at_cursor) || mrt_world_hash(w) == recording.moments[recording.cursor].hash);
}

void Timeline::set_recording(const MrtWorld *w, bool on)
{
    records = on && (is_in_past(w) || keep_present(w));
    if (on && !records)
        notice = Line().format("Cannot record: %s.", recording.problem.text);
}

void Timeline::record_step(const MrtWorld *w)
{
    if (!at_cursor && (records || recording.has_future()) && !keep_present(w) && records) {
        records = false;
        notice = Line().format("Recording has stopped: %s.", recording.problem.text);
    }
}

bool Timeline::should_step(const MrtWorld *w)
{
    record_step(w);
    bool stepped = !paused || step_wanted;
    step_wanted = false;
    at_cursor = at_cursor && !stepped;
    frame += stepped;
    return stepped;
}

bool Timeline::seek(MrtWorld *w, uint64_t number)
{
    end_edit(w);
    // Keeping the present must not drop the moment that is wanted.
    recording.find(number)->pins++;
    bool kept = is_in_past(w) || keep_present(w);
    Moment *moment = recording.find(number);
    if (moment)
        moment->pins--;
    if (!kept && !accept_loss("There is no way back to the present"))
        return false;
    const MrtWorld *state = moment ? recording.rebuild(w, *moment) : nullptr;
    if (!state) {
        notice =
            Line().format("Cannot go there: %s.", moment ? recording.problem.text : "it is no longer kept");
        return false;
    }
    if (!attempt(w, notice, [&] { return mrt_world_sync(w, state); }))
        return false;

    recording.cursor = static_cast<size_t>(moment - recording.moments.items);
    frame = moment->frame;
    at_cursor = true;
    size_t wanted = static_cast<size_t>(larger(moment->edits_done, forgotten) - forgotten);
    while (done != wanted) {
        bool undoing = done > wanted;
        const Edit &edit = edits[undoing ? --done : done++];
        if (edit.transient && edit.in_place)
            write_text(w, edit, undoing);
    }
    return true;
}

void Timeline::go_to(MrtWorld *w, uint64_t number)
{
    notice = Line();
    if (recording.find(number) && seek(w, number))
        paused = true;
}

void Timeline::set_budget(size_t budget)
{
    recording.budget = budget;
    if (recording.make_room(0))
        return;
    notice = Line().format("The history was cleared: %s.", recording.problem.text);
    forget();
}

} // namespace mrti_inspector
