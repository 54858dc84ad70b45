/* A scene of version 2 with every key and form, which every later version must load with these contents. */
#include <stdlib.h>

#include "../saves/format2_contents.h"

TEST(a_scene_of_version_2_loads_whole)
{
    SampleWorld *w = sample_world_create(NULL);
    assert_ok(sample_world_load_json(w, getenv("VERSION2_SCENE")));
    assert_sample_contents(w);
    ck_assert_uint_eq(sample_entity_count(w), 5);
    sample_world_destroy(w);
}
