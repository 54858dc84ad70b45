/* A sequence in a patch is a list of edits, after which the rest of the old one is kept. */
#include "base/bytes.h"
#include "extras/patch/values.h"

typedef enum SequenceEdit {
    KEEP_VALUES,
    ERASE_VALUES,
    INSERT_VALUE,
    CHANGE_VALUE,
    SEQUENCE_EDITS
} SequenceEdit;

/* ---- Writing ---- */

typedef struct SequencePair {
    const MrtiSavedBytes *saved;
    MrtiSequence before, after; // Less the end that they share.
    size_t old, new;            // How much of each is done.
} SequencePair;

static const void *value_in(const MrtType *type, MrtiSequence sequence, size_t position)
{
    return sequence.at(sequence.source, position, type->size);
}

// How many values are equal from two positions on, up to `most`.
static size_t equal_run(const SequencePair *p, size_t old, size_t new, size_t most)
{
    size_t run = 0;
    while (run < most && old + run < p->before.count &&
           new + run < p->after.count &&mrti_saved_equal(p->saved,
                                                         value_in(p->saved->type, p->before, old + run),
                                                         value_in(p->saved->type, p->after, new + run)))
        run++;
    return run;
}

// Whether the two agree again after skipping so many of each. One equal value could be chance.
static bool agree_after(const SequencePair *p, size_t erased, size_t inserted)
{
    enum { CONVINCING = 4 };
    size_t old = p->old + erased, new = p->new + inserted, run = equal_run(p, old, new, CONVINCING);
    return run == CONVINCING || (run != 0 && (old + run == p->before.count || new + run == p->after.count));
}

// Finds the edit that makes them agree soonest. The search is no longer than the edit, so all take linear
// time.
static size_t find_edit(const SequencePair *p, SequenceEdit *edit)
{
    size_t old_left = p->before.count - p->old, new_left = p->after.count - p->new;
    size_t count = equal_run(p, p->old, p->new, SIZE_MAX);
    *edit = count != 0 ? KEEP_VALUES : old_left == 0 ? INSERT_VALUE : ERASE_VALUES;
    if (count != 0 || old_left == 0 || new_left == 0)
        return count != 0 ? count : old_left + new_left;
    for (count = 1; count < old_left || count < new_left; count++) {
        *edit = agree_after(p, count, count) ? CHANGE_VALUE
                : agree_after(p, count, 0)   ? ERASE_VALUES
                : agree_after(p, 0, count)   ? INSERT_VALUE
                                             : SEQUENCE_EDITS;
        if (*edit != SEQUENCE_EDITS)
            return count;
    }
    *edit = CHANGE_VALUE;
    return old_left < new_left ? old_left : new_left;
}

void mrti_put_sequence(MrtiPatchWriter *out, const MrtiSavedBytes *saved, MrtiSequence before,
                       MrtiSequence after)
{
    const MrtType *type = saved->type;
    SequencePair p = {.saved = saved, .before = before, .after = after};
    while (p.before.count != 0 && p.after.count != 0 &&
           equal_run(&p, p.before.count - 1, p.after.count - 1, 1) != 0) {
        p.before.count--;
        p.after.count--;
    }
    while (p.old != p.before.count || p.new != p.after.count) {
        SequenceEdit edit;
        size_t count = find_edit(&p, &edit);
        if (edit == KEEP_VALUES || edit == ERASE_VALUES) {
            mrti_put_choice(out, edit);
            mrti_put_number(out, count);
            p.old += count;
            p.new += edit == KEEP_VALUES ? count : 0;
            continue;
        }
        while (count-- > 0) {
            mrti_put_choice(out, edit);
            mrti_put_value(out, type, edit == CHANGE_VALUE ? value_in(type, before, p.old++) : type->defaults,
                           value_in(type, after, p.new ++));
        }
    }
    mrti_put_end(out);
}

/* ---- Reading ---- */

void mrti_take_sequence(MrtiPatchReader *reader, const MrtType *type, MrtiSequence before,
                        void *(*append)(MrtiPatchReader *reader, void *target), void *target)
{
    size_t old = 0;
    for (uint32_t edit = 0; edit != MRTI_NONE;) {
        edit = mrti_take_choice(reader, SEQUENCE_EDITS);
        size_t left = before.count - old;
        if (edit == INSERT_VALUE || edit == CHANGE_VALUE) {
            void *value = append(reader, target);
            if (mrti_patch_require(reader, edit == INSERT_VALUE || left != 0, "sequences"))
                mrti_take_value(reader, type,
                                edit == CHANGE_VALUE ? value_in(type, before, old++) : type->defaults, value);
            continue;
        }
        size_t end = old + (edit == MRTI_NONE ? left : mrti_take_number(reader, (uint32_t)left));
        for (; edit != ERASE_VALUES && old < end && mrti_load_ok(&reader->in); old++) {
            void *value = append(reader, target);
            if (value && type->size != 0)
                mrti_copy_value(value, value_in(type, before, old), type->size);
        }
        old = end;
    }
}
