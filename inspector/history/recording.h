/* States of a world, kept within a budget.
 *
 * Each state is a patch from a keyframe, which is a save. It does not depend on its neighbours, so reaching
 * any state takes one patch, and any can be dropped. Patches grow as the game drifts from the keyframe, and a
 * new one is taken when a patch would raise the average cost of the old one's states.
 *
 *     keyframes    K1                  K2
 *     moments      m1  m2  m3  m4      m5  m6  m7
 *                                          ^ cursor: where the game's world is, or where it went on from
 */
#ifndef MORTISE_INSPECTOR_RECORDING_H
#define MORTISE_INSPECTOR_RECORDING_H

#include "../base/text.h"

#include <mortise/mortise.h>

namespace mrti_inspector
{

struct Keyframe;

struct Moment {
    uint64_t number; ///< It rises from 1, and is never used again.
    uint64_t frame;  ///< How many steps the game had taken.
    uint64_t hash;
    uint64_t edits_done;
    unsigned pins; ///< The edits that need it. Others are dropped before it is.
    Keyframe *keyframe;
    void *patch;
    size_t patch_size;
};

/// A call that returns false or NULL says why in `problem`.
struct Recording {
    size_t budget = 0;
    size_t reserved = 0; ///< The part of the budget that its owner uses.
    Array<Moment> moments;
    size_t cursor = 0;
    Line problem;

    ~Recording();
    void clear();

    /// The bytes in use, with the recording's own worlds.
    size_t bytes() const;
    /// Drops the oldest moments until `needed` more bytes fit in the budget.
    bool make_room(size_t needed);

    /// Drops what follows the cursor, adds the state of `w`, and moves the cursor there.
    bool append(const MrtWorld *w, uint64_t hash, uint64_t frame, uint64_t edits_done);
    void drop_future();
    bool has_future() const;

    /// NULL if it was dropped. The result lasts until a moment is added or dropped.
    Moment *find(uint64_t number) const;
    /// Returns a world in the state of a moment. It lasts until another is asked for, or a clear.
    const MrtWorld *rebuild(const MrtWorld *model, const Moment &moment);
    /// Whether its own worlds can hold the states of this one.
    bool suits(const MrtWorld *w) const;

private:
    MrtWorld *base = nullptr; ///< It holds the keyframe `loaded`.
    const Keyframe *loaded = nullptr;
    MrtWorld *rebuilt = nullptr; ///< It holds the moment `rebuilt_number`.
    uint64_t rebuilt_number = 0, last_number = 0;
    size_t world_bytes = 0; ///< Of the largest state so far.
    size_t stored = 0;      ///< In keyframes and patches.

    bool fail_for_memory();
    bool create_world(MrtWorld *&own, const MrtWorld *model);
    bool load(const Keyframe *keyframe);
    void *allocate(size_t size);
    bool make_patch(const MrtWorld *w, Moment &moment, size_t room, size_t most);
    bool make_keyframe(const MrtWorld *w, Moment &moment);
    void release(Moment &moment);
    void drop_oldest(size_t goal, bool pinned);
};

} // namespace mrti_inspector

#endif
