#include <stdlib.h>

#include "fixture.h"

// Zeros, infinities, NaNs, the extremes, and a float whose shortest text rounds wrongly through a double.
static const uint32_t singles[] = {0x80000000, 0x7f800000, 0xff800000, 0x7fc00000, 0xffc00123,
                                   0x7f7fffff, 0x00000001, 0x15ae43fd, 0x15ae43fe};
static const uint64_t wides[] = {0x8000000000000000, 0x7ff0000000000000, 0xfff0000000000000,
                                 0x7ff8000000000000, 0xffffffffffffffff, 0x7fefffffffffffff,
                                 0x0000000000000001, 0x7fffffffffffffff, 0x4340000000000001};

LOOP_TEST(every_bit_survives, 2)
{
    if (_i == 1)
        use_decimal_comma();
    Random random = {7};
    LevelWorld *w = new_world();
    MrtEntity root = level_entity_create(w);
    level_view_edit(w)->follows = root;
    for (size_t i = 0; i < 3000; i++) {
        MrtEntity e = level_entity_create(w);
        level_scene_set_parent(w, e, root);
        uint32_t single = i < COUNT_OF(singles) ? singles[i] : random_below(&random, UINT32_MAX);
        uint64_t wide =
            i < COUNT_OF(wides) ? wides[i] : (uint64_t)single << 32 | random_below(&random, UINT32_MAX);
        LevelExact *value = level_exact_add(w, e);
        memcpy(&value->single, &single, sizeof single);
        memcpy(&value->real, &wide, sizeof wide);
        memcpy(&value->whole, &wide, sizeof wide);
        value->natural = wide;
        value->letter = (char)i;
        char text[9] = "";
        for (size_t k = 0; k < 8; k++)
            text[k] = "\0a\"\\\n\x01\x7f\xc3\xa9\xed\xa0\x80\xf4\x90\xff"[random_below(&random, 15)];
        memcpy(value->code, text, sizeof value->code);
        level_name_add(w, e)->text = level_string_intern(w, text);
        level_bag_add(w, e)->basis.m[i % 16] = value->single;
    }
    LevelWorld *twin = reloaded(w);
    MrtEntity b = level_scene_first_child(twin, level_view_get(twin)->follows);
    for (MrtEntity a = level_scene_first_child(w, root); !mrt_is_null(a);
         a = level_scene_next_sibling(w, a)) {
        const void *before = level_exact_get(w, a), *after = level_exact_get(twin, b);
        const MrtType *type = level_world_type(w, LEVEL_ID_EXACT);
        for (const MrtField *f = type->fields; f != type->fields + type->field_count; f++)
            require(memcmp((const char *)before + f->offset, (const char *)after + f->offset,
                           f->size * f->count) == 0);
        before = &level_bag_get(w, a)->basis;
        after = &level_bag_get(twin, b)->basis;
        require(memcmp(before, after, sizeof(MrtMat4)) == 0);
        require(strcmp(level_string_text(w, level_name_get(w, a)->text),
                       level_string_text(twin, level_name_get(twin, b)->text)) == 0);
        b = level_scene_next_sibling(twin, b);
    }
    level_world_destroy(twin);
    level_world_destroy(w);
}

TEST(transient_types_leave_no_trace_in_a_scene)
{
    LevelWorld *w = new_world();
    MrtEntity a = level_entity_create(w), b = level_entity_create(w);
    level_view_edit(w)->follows = a;
    char *before = scene_of(w, MRT_NULL);
    level_gizmo_set(w, a, (LevelGizmo){level_string_intern(w, "arrow"), b});
    level_cursor_edit(w)->over = b;
    char *after = scene_of(w, MRT_NULL);
    ck_assert_str_eq(after, before);
    free(before);
    free(after);
    level_world_destroy(w);
}
