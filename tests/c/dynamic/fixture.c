#include "fixture.h"

MrtWorld *w;
MrtEntity chief, cub, dead;
const MrtWorldDesc recording = {.on_error = record_error};

void set_up(void)
{
    w = create_realm(&recording);
    populate_realm(w);
    chief = mrt_index_find(w, id("Badge"), "number", &(uint32_t){42});
    cub = mrt_hierarchy_first_child(w, SCENE, chief);
    const char *mind = mrt_entity_get(w, chief, id("Mind"));
    memcpy(&dead, mind + mrt_type_field(mrt_world_type(w, id("Mind")), "target")->offset, sizeof dead);
}

void tear_down(void)
{
    ck_assert_pstr_eq(mrt_world_validate(w), NULL);
    ck_assert_msg(errors.count == 0, "Unclaimed: %s", errors.message);
    set_realm_hooks(w, NULL, NULL);
    mrt_world_destroy(w);
}

MrtId id(const char *name)
{
    MrtId found = mrt_world_find_type(w, name);
    require(found != MRT_NO_ID);
    return found;
}

const char *text_of(MrtEntity e, const char *type, const char *path)
{
    static char text[4096];
    size_t length = mrt_entity_get_text(w, e, id(type), path, text, sizeof text);
    require(length == strlen(text));
    return text;
}

MrtStatus set_text(MrtEntity e, const char *type, const char *path, const char *text)
{
    return mrt_entity_set_text(w, e, id(type), path, text);
}
