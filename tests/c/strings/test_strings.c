/* Interned text. */
#include "core_fixture.h"

#include <stdio.h>
#include <string.h>

FIXTURE(create_world, destroy_world);

TEST(equal_texts_are_one_string)
{
    char text[] = "alb\xc3\xa9"
                  "do";
    ck_assert_uint_eq(core_string_find(w, text), 0);
    MrtString s = core_string_intern(w, text);
    ck_assert(s != 0 && core_string_intern(w, text) == s && core_string_find(w, text) == s);
    text[3] = '\0';
    ck_assert_uint_ne(core_string_intern(w, text), s);
    ck_assert_str_eq(core_string_text(w, s), "alb\xc3\xa9"
                                             "do");
}

TEST(zero_is_the_empty_text)
{
    ck_assert(core_string_intern(w, "") == 0 && core_string_intern(w, NULL) == 0 &&
              core_string_find(w, NULL) == 0);
    ck_assert_str_eq(core_string_text(w, 0), "");
    assert_fails(strcmp(core_string_text(w, 12345), "") == 0, MRT_INVALID);
}

TEST(the_default_of_a_field_is_interned_already)
{
    MrtString blank = core_render_add(w, core_entity_create(w))->texture;
    ck_assert_str_eq(core_string_text(w, blank), "blank");
    ck_assert_uint_eq(core_string_intern(w, "blank"), blank);
}

TEST(text_stays_in_place_while_the_table_grows)
{
    static MrtString strings[30000];
    const char *held = core_string_text(w, core_string_intern(w, "first"));
    char text[32];
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < COUNT_OF(strings); i++) {
            (void)snprintf(text, sizeof text, "name %zu", i);
            MrtString s = core_string_intern(w, text);
            require(strcmp(core_string_text(w, s), text) == 0 && (pass == 0 || s == strings[i]));
            strings[i] = s;
        }
    }
    ck_assert_ptr_eq(core_string_text(w, core_string_find(w, "first")), held);
}

TEST(a_full_table_returns_zero_and_keeps_what_it_has)
{
    restart((MrtWorldDesc){.string_bytes = 40}); // The schema's "blank" takes 8.
    MrtString eight = core_string_intern(w, "12345678");
    ck_assert_uint_ne(core_string_intern(w, "a"), 0);
    assert_fails(core_string_intern(w, "abcdefgh") == 0, MRT_FULL);
    ck_assert_uint_ne(core_string_intern(w, "1234567"), 0);
    assert_fails(core_string_intern(w, "b") == 0, MRT_FULL);
    ck_assert_uint_eq(core_string_find(w, "b"), 0);
    ck_assert_uint_eq(core_string_intern(w, "12345678"), eight);
    ck_assert_str_eq(core_string_text(w, eight), "12345678");
}

TEST(texts_that_collide_in_one_world_spread_in_another)
{
    CoreWorld *other = core_world_create(NULL);
    for (int i = 0; i < 100; i++) {
        char text[16];
        (void)snprintf(text, sizeof text, "text %d", i);
        require(core_string_intern(w, text) == core_string_intern(other, text));
    }
    const MrtiStrings *ours = &((MrtiWorld *)w)->strings, *theirs = &((MrtiWorld *)other)->strings;
    ck_assert_mem_ne(ours->lookup, theirs->lookup, ours->lookup_size * sizeof *ours->lookup);
    core_world_destroy(other);
}
