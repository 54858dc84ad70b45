/* The stack of edits. */
#include "timeline.h"

namespace mrti_inspector
{

void Timeline::free_edit(Edit &edit)
{
    const uint64_t numbers[] = {edit.before, edit.after};
    for (uint64_t number : numbers)
        if (Moment *moment = recording.find(number))
            moment->pins--;
    recording.reserved -= sizeof edit + edit.bytes;
    free(edit.path);
    free(edit.old_text);
    free(edit.new_text);
}

void Timeline::drop_edits_from(size_t first)
{
    if (first == edits.count)
        return;
    while (edits.count > first)
        free_edit(edits[--edits.count]);
    done = smaller(done, first);
    for (Moment &moment : recording.moments)
        moment.edits_done = smaller<uint64_t>(moment.edits_done, forgotten + first);
}

void Timeline::drop_oldest_edits(size_t count)
{
    for (size_t i = 0; i < count; i++)
        free_edit(edits[i]);
    edits.erase_first(count);
    forgotten += count;
    done -= smaller(done, count);
    editing = editing && edits.count != 0;
}

/* ---- Making an edit ---- */

bool Timeline::begin_edit(const MrtWorld *w, Edit &edit)
{
    end_edit(w);
    notice = Line();
    if (!edits.reserve(done + 1)) {
        notice.add("There is not enough memory for an edit.");
        return false;
    }
    edit.first_frame = frame;
    edit.before = keep_present(w) ? recording.moments[recording.cursor].number : 0;
    return edit.before != 0 || edit.in_place || accept_loss("This edit cannot be undone");
}

void Timeline::add_edit(const Edit &edit)
{
    drop_edits_from(done);
    recording.drop_future();
    edits.push(edit);
    done++;
    editing = true;
    recording.reserved += sizeof edit;
    if (Moment *moment = recording.find(edit.before))
        moment->pins++;
}

void Timeline::end_edit(const MrtWorld *w)
{
    if (!editing)
        return;
    editing = false;
    Edit &edit = edits.last();
    edit.last_frame = frame;
    const char *const texts[] = {edit.path, edit.old_text, edit.new_text};
    for (const char *text : texts)
        edit.bytes += text ? strlen(text) + 1 : 0;
    recording.reserved += edit.bytes;
    if (keep_present(w)) {
        edit.after = recording.moments[recording.cursor].number;
        recording.moments[recording.cursor].pins++;
    }
    while (edits.count != 0 && recording.reserved > recording.budget / 4)
        drop_oldest_edits(1);
    if (!recording.make_room(0))
        recording.clear();
}

/* ---- Undo and redo ---- */

const Edit *Timeline::next_undo() const
{
    const Edit *edit = done != 0 ? &edits[done - 1] : nullptr;
    return edit && (edit->in_place || recording.find(edit->before)) ? edit : nullptr;
}

const Edit *Timeline::next_redo() const
{
    const Edit *edit = done != edits.count ? &edits[done] : nullptr;
    return edit && (edit->in_place || recording.find(edit->after)) ? edit : nullptr;
}

bool Timeline::write_text(MrtWorld *w, const Edit &edit, bool undoing)
{
    return attempt(w, notice, [&] {
        if (undoing && edit.displaced != MRT_NO_ID)
            return mrt_entity_add(w, edit.target.owner, edit.displaced);
        return restore_target_text(w, edit.target, edit.path, undoing ? edit.old_text : edit.new_text);
    });
}

void Timeline::note_change_in_place(const MrtWorld *w)
{
    recording.drop_future();
    at_cursor = paused && keep_present(w);
}

void Timeline::undo(MrtWorld *w)
{
    end_edit(w);
    notice = Line();
    if (!next_undo())
        return;
    const Edit &edit = *next_undo();
    const Moment *before = recording.find(edit.before), *after = recording.find(edit.after);
    // Going back is exact, so it is preferred wherever it takes back nothing but the edit.
    bool only_the_edit =
        before && after && edit.first_frame == edit.last_frame && after->hash == mrt_world_hash(w);
    if (edit.in_place && !only_the_edit && !(before && is_in_past(w))) {
        if (write_text(w, edit, true)) {
            done--;
            note_change_in_place(w);
            return;
        }
        if (!before || edit.transient) { // Let the user reach the edits before it.
            notice = Line().format("Cannot undo \"%s\": %s", edit.name, notice.text);
            drop_edits_from(done - 1);
            return;
        }
        notice = Line();
    }
    if (seek(w, edit.before) && !only_the_edit)
        paused = true;
}

void Timeline::redo(MrtWorld *w)
{
    end_edit(w);
    notice = Line();
    if (!next_redo())
        return;
    const Edit &edit = *next_redo();
    bool lies_ahead = recording.find(edit.after) && edit.after > recording.moments[recording.cursor].number;
    if (!edit.in_place || (lies_ahead && is_in_past(w))) {
        seek(w, edit.after);
    } else if (write_text(w, edit, false)) {
        done++;
        note_change_in_place(w);
    }
}

} // namespace mrti_inspector
