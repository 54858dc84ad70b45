/* Parallel loops whose bodies do all that they may, and try what they may not. */
#include "shared.h"

// Past 4,096, so that pieces both share a word of a bitset's summary and have different ones.
enum { BEES = 4500, FRAMES = 2 };

typedef struct Frame {
    HiveWorld *w;
    MrtTick since;
    atomic_uint_fast64_t spans; // A sum over them, which shows where each began and ended.
} Frame;

static void note_span(Frame *frame, MrtEntity first, size_t count)
{
    atomic_fetch_add_explicit(&frame->spans, mix(first.index, count << 20), memory_order_relaxed);
}

static void fly(const HiveFlyingSpan *s, void *context)
{
    Frame *frame = context;
    note_span(frame, hive_flying_span_entity(s, 0), s->count);
    for (size_t i = 0; i < s->count; i++) {
        MrtEntity e = hive_flying_span_entity(s, i);
        s->motion[i].position.y += s->motion[i].velocity.y * hive_weather_get(frame->w)->wind;
        s->motion[i].position.x = hive_pose_world_position(frame->w, hive_swarm_root(frame->w, e)).x;
        HiveLoad *load = e.index % 3 == 0 ? hive_load_edit(frame->w, e) : NULL;
        if (load)
            load->nectar += hive_comb_get(frame->w, load->comb)->cells;
    }
}

static void try_to_restructure(HiveWorld *w, MrtEntity e)
{
    require(mrt_is_null(hive_entity_create(w)) && mrt_is_null(hive_entity_clone(w, w, e)));
    require(hive_entity_destroy(w, e) == MRT_BUSY && hive_world_sweep(w) == MRT_BUSY);
    require(hive_queen_add(w, e) == MRT_BUSY && hive_motion_remove(w, e) == MRT_BUSY);
    require(!hive_sting_set(w, e, hive_sting_default()) && hive_string_intern(w, "thistle") == 0);
    require(hive_comb_insert(w, hive_comb_default()).generation == 0);
    require(hive_swarm_set_parent(w, e, MRT_NULL) == MRT_BUSY && hive_world_tidy(w) == MRT_BUSY);
    require(hive_pose_set_local(w, e, hive_pose_default()) == MRT_BUSY && hive_pose_pin(w, e) == MRT_BUSY);
    require(hive_world_clear(w) == MRT_BUSY && hive_world_copy(w, w) == MRT_BUSY);
    require(hive_world_save_memory(w, NULL, 0) == MRT_BUSY && hive_world_load(w, "none") == MRT_BUSY);
    require(hive_entity_destroy_later(w, MRT_NULL) == MRT_DEAD);
    hive_world_tick(w);
    hive_pose_flush(w);
}

static void work(const HiveWorkingSpan *s, void *context)
{
    Frame *frame = context;
    note_span(frame, hive_working_span_entity(s, 0), s->count);
    for (size_t i = 0; i < s->count; i++) {
        MrtEntity e = hive_working_span_entity(s, i);
        const HiveMotion *other = hive_motion_get(frame->w, s->load[i].friend_of);
        s->load[i].nectar += (uint32_t)s->pose[i].position.x + (other ? (uint32_t)other->position.y : 0);
        s->load[i].flower = hive_string_intern(frame->w, "clover");
        if (s->sting)
            s->sting[i].strength += s->load[i].nectar;
        if (s->load[i].nectar % 61 == 0) // Several pieces mark the first, and a neighbour may be another's.
            require(hive_entity_destroy_later(frame->w, hive_flying_first(frame->w)) == MRT_OK &&
                    (!other || hive_entity_destroy_later(frame->w, s->load[i].friend_of) == MRT_OK));
        if (e.index % 200 == 0)
            try_to_restructure(frame->w, e);
    }
}

// It stamps the very type whose changes the other pieces are looking for.
static void unload(const HiveLadenSpan *s, void *context)
{
    Frame *frame = context;
    note_span(frame, hive_laden_span_entity(s, 0), s->count);
    for (size_t i = 0; i < s->count; i++)
        hive_load_edit(frame->w, hive_laden_span_entity(s, i))->nectar /= 2;
}

static void count_stings(const HiveFlyingSpan *s, void *w)
{
    HiveStingPack pack = hive_sting_pack(w);
    require(s->count != 0 && pack.count != 0 && hive_sting_get(w, pack.entities[0]) == pack.values);
}

static void watch(const HivePosedSpan *s, void *context)
{
    note_span(context, hive_posed_span_entity(s, 0), s->count);
}

static void count_posed(const HivePosed *it, void *count)
{
    *(size_t *)count += it->pose != NULL;
}

static void follow(const HivePosedSpan *s, void *context)
{
    Frame *frame = context;
    for (size_t i = 0; i < s->count; i++)
        hive_motion_edit(frame->w, hive_posed_span_entity(s, i))->velocity.z = s->pose[i].position.y;
    if (hive_posed_span_entity(s, 0).index % 512 == 0)
        hive_posed_parallel(frame->w, frame->since, watch, frame);
    if (hive_posed_span_entity(s, 0).index % 256 == 0) {
        size_t count = 0;
        hive_posed_each(frame->w, frame->since, count_posed, &count);
        require(count == hive_posed_count(frame->w, frame->since));
        require(hive_world_sweep(frame->w) == MRT_BUSY);
    }
}

uint64_t play(MrtTaskHook tasks)
{
    atomic_uint errors = 0;
    HiveWorld *w = populate(BEES, tasks, &errors);
    Frame frame = {.w = w};
    uint64_t digest = 0;
    hive_flying_parallel(w, count_stings, w); // The first pack of a type, which has no holes yet.
    for (int i = 0; i < FRAMES; i++) {
        frame.since = hive_world_tick(w);
        for (HiveFlying it = hive_flying_begin(w); hive_flying_next(&it);)
            if (it.entity.index % 32 == 0)
                require(hive_pose_translate(w, it.entity, it.motion->velocity, MRT_AXES_PARENT) == MRT_OK);
        hive_flying_parallel(w, fly, &frame);
        digest = mix(digest, hive_laden_count(w, frame.since));
        hive_laden_parallel(w, frame.since, unload, &frame);
        hive_posed_parallel(w, frame.since, follow, &frame);
        hive_working_parallel(w, work, &frame);
        require(hive_world_sweep(w) == MRT_OK);
    }
    require(!hive_world_validate(w) && errors != 0 && hive_entity_count(w) < BEES);
    digest = mix(mix(mix(digest, hive_world_hash(w)), errors), frame.spans);
    hive_world_destroy(w);
    return digest;
}

static void write_shared_wind(const HiveFlyingSpan *s, void *w)
{
    hive_weather_edit(w)->wind += (float)s->count;
}

void race(void)
{
    atomic_uint errors = 0;
    HiveWorld *w = populate(200, (MrtTaskHook){run_on_own_threads, NULL}, &errors);
    hive_flying_parallel(w, write_shared_wind, w);
    hive_world_destroy(w);
}
