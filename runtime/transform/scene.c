/* Transforms in scenes. Their local values are read and written as components are. */
#include "transform/dirty.h"
#include "json/part.h"

static bool read_pins(MrtiSceneReader *r)
{
    for (uint32_t item = 0; r->status == MRT_OK && item < r->count; item++) {
        const json_t *pins = mrti_scene_member(r, item, "pinned", JSON_ARRAY);
        for (size_t i = 0; i < json_array_size(pins); i++) {
            const char *name = mrti_scene_name(json_array_get(pins, i));
            MrtId id = name ? mrti_scene_type(r, name, 0, r->schema->id_count, "transform") : MRT_NO_ID;
            MrtiTransform *t = id != MRT_NO_ID ? mrti_transform(r->side, id) : NULL;
            r->name = NULL;
            if (!t || !mrti_transform_has(t, item))
                return mrti_scene_expected(r, "a transform that the entity has", json_array_get(pins, i));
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
