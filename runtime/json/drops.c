/* What a scene holds and the schema no longer has a place for. With on_drop it is skipped, and reported once
 * the load has succeeded. Without, it is taken for a typing error. */
#include "json/output.h"
#include "json/reader.h"

bool mrti_scene_drop(MrtiSceneReader *r, const char *type, const char *field, const char *why)
{
    if (!r->drops)
        return false;
    char message[640];
    (void)snprintf(message, sizeof message, "%.160s%s%.255s: %s", type, *field ? "." : "", field, why);
    mrti_clean_line(message);
    if (json_object_get(r->drops, message))
        return true;
    json_t *names = json_array();
    return (json_object_set_new(r->drops, message, names) == 0 &&
            json_array_append_new(names, json_string_nocheck(type)) == 0 &&
            json_array_append_new(names, json_string_nocheck(field)) == 0) ||
           mrti_scene_fail(r, MRT_NO_MEMORY, "%s", mrt_status_text(MRT_NO_MEMORY));
}

bool mrti_scene_drop_part(MrtiSceneReader *r, const char *inner, const char *why)
{
    char path[256];
    mrti_place_path(r->place, false, path, sizeof path);
    size_t used = strlen(path);
    (void)snprintf(path + used, sizeof path - used, "%s%s", used && *inner ? "." : "", inner);
    mrti_clean_line(path);
    const MrtiPlace *whole = r->place;
    while (whole->outer)
        whole = whole->outer;
    return mrti_scene_drop(r, whole->record->name, path, why);
}

void mrti_scene_report_drops(const MrtiSceneReader *r, const MrtJsonLoadDesc *desc)
{
    const char *message;
    json_t *names;
    json_object_foreach (r->drops, message, names) {
        MrtDrop drop = {json_string_value(json_array_get(names, 0)),
                        json_string_value(json_array_get(names, 1)), message};
        desc->on_drop(&drop, desc->context);
    }
}
