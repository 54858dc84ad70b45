/* The memory of transforms, and how they follow their stores and hierarchies. */
#include "base/subsystem.h"

#include "base/report.h"
#include "transform/chunk.h"
#include "transform/kinds.h"
#include "transform/transform.h"

static void lay_out_transforms(MrtiLayout *layout, MrtiWorld *w)
{
    const MrtiSchema *schema = w->schema;
    MrtiLength entities = layout->entities;
    w->transforms = mrti_layout_array(layout, mrti_fixed_length((uint32_t)schema->transform_count),
                                      sizeof *w->transforms);
    uint32_t *path = mrti_layout_array(layout, entities, sizeof *path);
    uint64_t *composed = mrti_layout_array(layout, mrti_one_per(entities, 64), sizeof *composed);
    for (int i = 0; !layout->failed && i < schema->transform_count; i++) {
        MrtiTransform unplaced, *t = layout->base ? &w->transforms[i] : &unplaced;
        const MrtType *local = &schema->types[schema->transforms[i].id];
        t->kind = mrti_transform_kind(&schema->transforms[i]);
        t->path = path;
        t->composed = composed;
        t->draft = mrti_layout_aligned(layout, mrti_fixed_length(1), local->size, local->align);
        t->dirty = mrti_layout_bitset(layout, entities);
        t->pinned = mrti_layout_bitset(layout, entities);
        t->in_cached_range = mrti_layout_bitset(layout, entities);
        t->has_cached_range = mrti_layout_bitset(layout, entities);
        t->order_lengths = mrti_layout_array(layout, mrti_one_per(entities, MRTI_CHUNK), 1);
        t->orders = mrti_layout_array(layout, mrti_one_per(entities, MRTI_CHUNK), sizeof *t->orders);
        t->cached_ranges = mrti_layout_array(layout, entities, sizeof *t->cached_ranges);
        t->sources = mrti_layout_array(layout, entities, sizeof *t->sources);
        t->worlds = mrti_layout_aligned(layout, entities, t->kind->world_size, local->align);
    }
}

static void follow_relink(MrtiWorld *w, const MrtiForest *forest, uint32_t index, bool stays)
{
    MRTI_EACH_TRANSFORM (t, w)
        if (t->forest == forest && mrti_transform_has(t, index) && mrti_transform_update_source(t, index) &&
            stays)
            mrti_transform_mark(t, index, w->tick);
}

static void init_transforms(MrtiWorld *w)
{
    static const MrtiStoreExtension extension = {mrti_transform_inserted, mrti_transform_erasing,
                                                 mrti_transform_set, mrti_transform_remove};
    const MrtiTransformInfo *info = w->schema->transforms;
    bool any_builtin = false;
    MRTI_EACH_TRANSFORM (t, w) {
        t->is_builtin = !info->custom;
        any_builtin |= t->is_builtin;
        MrtiCompose *faster = t->is_builtin && info->builtin == MRTI_TRS3 ? mrti_trs3_pair_composer() : NULL;
        t->compose = faster ? faster : t->kind->compose;
        t->stamp = mrti_transform_stamp;
        t->forest = &w->forests[info->hierarchy];
        t->forest->on_relink = follow_relink;
        t->store = mrti_store(w, info++->id);
        t->store->transform = t;
        t->store->extension = &extension;
        t->store->flags |= MRTI_EXTENDED;
        w->slow_destroy_mask[t->store->id / 64] |= mrti_bit(t->store->id);
    }
    if (any_builtin && !mrti_arithmetic_is_exact()) {
        mrti_report(
            &w->desc, MRT_INVALID, MRT_NULL,
            "cannot create a world: its transforms would differ from other platforms'. Compile the Mortise "
            "runtime with -fno-fast-math -ffp-contract=off");
        w->init_failed = true;
    }
}

// With nothing dirty, reading a world value writes nothing, so every task may do it.
static void flush_transforms(MrtiWorld *w)
{
    MRTI_EACH_TRANSFORM (t, w)
        mrti_transform_flush_shared(w, t);
}

MRTI_DEFINE_SUBSYSTEM(transform, lay_out_transforms, init_transforms, NULL, NULL, flush_transforms)
