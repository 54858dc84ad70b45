#include "recording.h"

namespace mrti_inspector
{

/// Its save follows it in memory.
struct Keyframe {
    size_t size;
    size_t users;                    ///< The moments that still have it.
    uint64_t total_bytes, all_users; ///< Of the save and of every patch that was made from it.
};

// `base`, `rebuilt`, and the one in which a load or a patch works.
enum { OWN_WORLDS = 3 };

Recording::~Recording()
{
    clear();
}

void Recording::clear()
{
    for (Moment &moment : moments)
        release(moment);
    moments.release();
    mrt_world_destroy(base);
    mrt_world_destroy(rebuilt);
    base = rebuilt = nullptr;
    cursor = world_bytes = 0;
    rebuilt_number = 0;
}

bool Recording::suits(const MrtWorld *w) const
{
    return !base || (mrt_world_same_schema(base, w) && mrt_world_capacity(base) == mrt_world_capacity(w));
}

/* ---- The budget ---- */

size_t Recording::bytes() const
{
    return reserved + OWN_WORLDS * world_bytes + stored + moments.room * sizeof(Moment);
}

void Recording::release(Moment &moment)
{
    stored -= moment.patch_size;
    free(moment.patch);
    if (--moment.keyframe->users != 0)
        return;
    stored -= moment.keyframe->size;
    loaded = loaded == moment.keyframe ? nullptr : loaded;
    free(moment.keyframe);
}

// It spares the cursor. Unless `pinned`, it also spares what edits need, while that is under half of the
// goal.
void Recording::drop_oldest(size_t goal, bool pinned)
{
    size_t kept = 0, old_cursor = cursor, spared = bytes() - stored;
    for (size_t i = 0; i < moments.count; i++) {
        Moment &moment = moments[i];
        bool too_large = bytes() > goal;
        if (too_large && i != old_cursor && (pinned || moment.pins == 0)) {
            release(moment);
            continue;
        }
        bool shares = kept != 0 && moments[kept - 1].keyframe == moment.keyframe;
        spared += too_large ? 2 * (moment.patch_size + (shares ? 0 : moment.keyframe->size)) : 0;
        cursor = i == old_cursor ? kept : cursor;
        moments[kept++] = moment;
        if (!pinned && too_large && spared > goal) // The edits crowd out the frames, so the oldest must go.
            goal = SIZE_MAX;
    }
    moments.count = kept;
}

bool Recording::make_room(size_t needed)
{
    size_t current = moments.count != 0 ? moments[cursor].patch_size + moments[cursor].keyframe->size : 0;
    size_t least = bytes() - stored + current + needed;
    if (least > budget) {
        problem = Line().add("this world needs a budget of over ").add_bytes(least);
        problem.add(", and has ").add_bytes(budget);
        return false;
    }
    // A little more goes than must, so that the moments are not shifted in every frame.
    for (int pinned = 0; pinned < 2 && bytes() + needed > budget; pinned++)
        drop_oldest(budget - needed - (budget - least) / 32, pinned != 0);
    return true;
}

bool Recording::fail_for_memory()
{
    problem = Line().add("there is not enough memory");
    return false;
}

void *Recording::allocate(size_t size)
{
    if (!make_room(size))
        return nullptr;
    void *block = malloc(size);
    if (!block)
        fail_for_memory();
    return block;
}

/* ---- Its own worlds ---- */

bool Recording::create_world(MrtWorld *&own, const MrtWorld *model)
{
    MrtWorldDesc desc = MrtWorldDesc();
    desc.on_error = [](const MrtError *error, void *line) {
        *static_cast<Line *>(line) = Line().add(error->message);
    };
    desc.context = &problem;
    own = own ? own : mrt_world_create_like(model, &desc);
    return own != nullptr;
}

bool Recording::load(const Keyframe *keyframe)
{
    if (loaded != keyframe && mrt_world_load_memory(base, keyframe + 1, keyframe->size) != MRT_OK)
        return false;
    loaded = keyframe;
    return true;
}

const MrtWorld *Recording::rebuild(const MrtWorld *model, const Moment &moment)
{
    if (rebuilt_number == moment.number)
        return rebuilt;
    rebuilt_number = 0;
    if (!create_world(rebuilt, model) || !load(moment.keyframe) || mrt_world_copy(rebuilt, base) != MRT_OK ||
        (moment.patch && mrt_world_apply_patch(rebuilt, moment.patch, moment.patch_size) != MRT_OK))
        return nullptr;
    rebuilt_number = moment.number;
    return rebuilt;
}

/* ---- Adding moments ---- */

// Tries with `room` bytes first. Returns false also if the patch would be larger than `most`.
bool Recording::make_patch(const MrtWorld *w, Moment &moment, size_t room, size_t most)
{
    void *patch = allocate(room);
    size_t size = 0;
    MrtStatus status = patch ? mrt_world_make_patch(base, w, patch, room, &size) : MRT_NO_MEMORY;
    void *exact = status == MRT_OK && size <= most ? realloc(patch, size) : nullptr;
    if (!exact) {
        free(patch);
        return status == MRT_FULL && size > room && size <= most && make_patch(w, moment, size, most);
    }
    moment.patch = exact;
    moment.patch_size = size;
    return true;
}

bool Recording::make_keyframe(const MrtWorld *w, Moment &moment)
{
    size_t size = mrt_world_save_size(w);
    Keyframe *keyframe = static_cast<Keyframe *>(allocate(sizeof(Keyframe) + size));
    if (!keyframe)
        return false;
    if (!create_world(base, w) || mrt_world_copy(base, w) != MRT_OK) {
        free(keyframe);
        return false;
    }
    loaded = nullptr;
    if (mrt_world_save_memory(base, keyframe + 1, size) != MRT_OK) {
        free(keyframe);
        return false;
    }
    *keyframe = {size, 0, size, 0};
    loaded = moment.keyframe = keyframe;
    stored += size;
    return true;
}

bool Recording::append(const MrtWorld *w, uint64_t hash, uint64_t frame, uint64_t edits_done)
{
    drop_future();
    size_t old_world_bytes = world_bytes;
    world_bytes = larger(world_bytes, mrt_world_bytes(w));
    Moment moment = {last_number + 1, frame, hash, edits_done, 0, nullptr, nullptr, 0};
    bool made = (moments.reserve(moments.count + 1) || fail_for_memory());
    if (made && moments.count != 0 && load(moments.last().keyframe)) {
        Keyframe *keyframe = moments.last().keyframe;
        size_t average = static_cast<size_t>(keyframe->total_bytes / keyframe->all_users);
        // A patch that does not fit is made twice, so guess generously.
        size_t guess = moments.last().patch ? 2 * moments.last().patch_size + 4096 : average;
        moment.keyframe = make_patch(w, moment, smaller(guess, average), average) ? keyframe : nullptr;
    }
    if (!made || (!moment.keyframe && !make_keyframe(w, moment))) {
        world_bytes = old_world_bytes;
        return false;
    }
    moment.keyframe->users++;
    moment.keyframe->all_users++;
    moment.keyframe->total_bytes += moment.patch_size;
    stored += moment.patch_size;
    last_number++;
    cursor = moments.count;
    return moments.push(moment);
}

bool Recording::has_future() const
{
    return cursor + 1 < moments.count;
}

void Recording::drop_future()
{
    while (has_future())
        release(moments[--moments.count]);
}

Moment *Recording::find(uint64_t number) const
{
    size_t low = 0;
    for (size_t high = moments.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (moments[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low < moments.count && moments[low].number == number ? &moments[low] : nullptr;
}

} // namespace mrti_inspector
