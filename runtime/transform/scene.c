/* Transforms in scenes. Their local values are read and written as components are. */
#include "transform/dirty.h"
#include "json/part.h"

static bool read_pins(MrtiSceneReader *r)
{
    for (uint32_t item = 0; r->status == MRT_OK && item < r->count; item++) {
        const json_t *pins = mrti_scene_member(r, item, "pinned", JSON_ARRAY);
        for (size_t i = 0; i < json_array_size(pins); i++) {
            MrtiTransform *t = mrti_scene_pinned_transform(r, json_array_get(pins, i));
            if (t)
                mrti_bitset_add(&t->pinned, item);
        }
    }
    return r->status == MRT_OK;
}

static void write_pins(MrtiSceneWriter *s, uint32_t index)
{
    MrtiMark section = mrti_output_open_section(&s->out, "pinned", '[', true);
    MRTI_EACH_TRANSFORM (t, s->world)
        if (mrti_bitset_has(&t->pinned, index))
            mrti_output_named(&s->out, NULL, t->store->type->name);
    mrti_output_close_section(&s->out, section);
}

MRTI_DEFINE_SCENE_PART(transform, read_pins, NULL, write_pins)
