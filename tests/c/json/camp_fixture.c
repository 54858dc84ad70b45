#include "camp_fixture.h"

CampWorld *new_camp(void)
{
    return camp_world_create(&(MrtWorldDesc){.on_error = record_error});
}

MrtStatus load_camp(CampWorld *w, const char *text)
{
    return camp_world_load_json_with(w, &(MrtJsonLoadDesc){.text = json(text)});
}

const char *camp_scene(const CampWorld *w, MrtJsonSaveDesc desc)
{
    static char text[16384];
    desc.text = text;
    desc.size = sizeof text;
    assert_ok(camp_world_save_json_with(w, &desc));
    return condensed(text);
}

char *condensed(char *text)
{
    char *end = text;
    for (const char *c = text; *c; c++)
        if (*c != ' ' && *c != '\n')
            *end++ = (char)(*c == '"' ? '\'' : *c);
    *end = '\0';
    return text;
}
