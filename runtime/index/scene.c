/* Indexes in scenes. A scene has only the values, so holders come in the order of the file. */
#include "index/index.h"
#include "json/part.h"

// The reader leaves values unlinked while it writes them, since a field may override the key of a base.
static bool link_scene(MrtiSceneReader *r)
{
    MRTI_EACH_ID_STORE (store, r->side) {
        MRTI_EACH_KEY_INDEX (index, store) {
            MRTI_EACH_MEMBER (item, &store->present, store->handles->limit) {
                if (mrti_key_link(index, item) == MRTI_NONE)
                    continue;
                mrti_scene_at(r, item, NULL);
                r->name = store->type->name;
                return mrti_scene_fail(r, MRT_TAKEN, "%s is unique, and an earlier entity has the same key",
                                       index->field->name);
            }
        }
    }
    return true;
}

MRTI_DEFINE_SCENE_PART(index, link_scene, NULL, NULL)
