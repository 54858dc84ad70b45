/* Numbers as other programs write them, under each kind of locale. */
#include <math.h>
#include <stdio.h>

#include "fixture.h"

static LevelWorld *w;

static void set_up(void)
{
    w = new_world();
}

static void tear_down(void)
{
    level_world_destroy(w);
}

FIXTURE(set_up, tear_down);

enum { LOCALES = 3 };

static void use_locale(int number)
{
    if (number == 1)
        use_decimal_comma();
    if (number == 2)
        use_wide_decimal_mark();
}

static MrtStatus load_field(int version, const char *field, const char *value)
{
    char text[512];
    (void)snprintf(text, sizeof text,
                   "{'version': %d, 'entities': [{'label': 'a', 'components': {'Exact': {'%s':%s}}}]}",
                   version, field, value);
    return load(w, json(text));
}

static LevelExact loaded(const char *field, const char *value)
{
    ck_assert_msg(load_field(2, field, value) == MRT_OK, "%s: %s", value, errors.message);
    return *level_exact_get(w, labelled("a"));
}

LOOP_TEST(floats_load_however_they_are_spelled, LOCALES)
{
    static const struct {
        const char *text;
        double value;
    } reals[] = {{"25000000000000000000", 2.5e19},
                 {"-25000000000000000000", -2.5e19},
                 {"10000000000000000000", 1e19},
                 {"-9223372036854775809", -0x1p63},
                 {"1e+21", 1e21},
                 {"1.0E19", 1e19},
                 {"1.2345678901234567e18", 1.2345678901234567e18},
                 {"9007199254740993.5", 9007199254740994.0},
                 {"1.5", 1.5},
                 {"-0.00125e+02", -0.125},
                 {"100.0", 100},
                 {"0.0", 0},
                 {"0.0e99999999999999999999", 0},
                 {"1.5e-99999999999999999999", 0},
                 {"-0", -0.0},
                 {"-0.0", -0.0},
                 {"'Infinity'", INFINITY},
                 {"'-Infinity'", -INFINITY}};
    use_locale(_i);
    for (size_t i = 0; i < COUNT_OF(reals); i++) {
        double real = loaded("real", reals[i].text).real;
        ck_assert_msg(real == reals[i].value && !signbit(real) == !signbit(reals[i].value), "%s",
                      reals[i].text);
        ck_assert(loaded("single", reals[i].text).single == (float)reals[i].value);
    }
    ck_assert(isnan(loaded("real", "'NaN'").real));
}

LOOP_TEST(integers_load_exactly_however_they_are_spelled, LOCALES)
{
    use_locale(_i);
    ck_assert(loaded("natural", "18446744073709551615").natural == UINT64_MAX);
    ck_assert(loaded("natural", "1.8446744073709551615e19").natural == UINT64_MAX);
    ck_assert(loaded("natural", "-0").natural == 0);
    ck_assert(loaded("whole", "1e+18").whole == 1000000000000000000);
    ck_assert(loaded("whole", "9007199254740993.0").whole == 9007199254740993);
    ck_assert(loaded("whole", "-92233720368547758080e-1").whole == INT64_MIN);
    ck_assert_str_eq(loaded("code", "['a', 233.0]").code, "a\xe9");

    const char *unfit[] = {"9223372036854775808", "-9223372036854775809", "25000000000000000000", "1e19",
                           "9007199254740992.5"};
    for (size_t i = 0; i < COUNT_OF(unfit); i++) {
        assert_refused(load_field(2, "whole", unfit[i]), MRT_INVALID);
        assert_said("expected a whole number from -9223372036854775808 to 9223372036854775807");
    }
}

TEST(minus_zero_without_a_point_is_still_zero_in_version_1)
{
    assert_ok(load_field(1, "real", "-0, 'single': 25000000000000000000"));
    const LevelExact *value = level_exact_get(w, labelled("a"));
    ck_assert(!signbit(value->real) && value->single == 2.5e19f);
}

LOOP_TEST(what_only_resembles_a_number_is_left_alone, LOCALES)
{
    use_locale(_i);
    const char *broken[] = {"1e18.5", "1.5.2", "1.",    ".5",  "01.5",
                            "-01",    "1.5e",  "1.5e+", "--0", "{1e19: 1}"};
    for (size_t i = 0; i < COUNT_OF(broken); i++)
        assert_refused(load_field(2, "real", broken[i]), MRT_DAMAGED);
    assert_ok(load(w, json("{'version': 2, 'entities': [{'label': '\\' 1.5 -0 1e19'}]}")));
    ck_assert(level_entity_alive(w, labelled("\" 1.5 -0 1e19")));
}

LOOP_TEST(a_syntax_error_has_the_column_that_it_has_in_the_file, LOCALES)
{
    use_locale(_i);
    assert_refused(load(w, "[1e18, -0,\n 1e19, 0.125, -0 ?]"), MRT_DAMAGED);
    assert_said("line 2, column 18");
    assert_refused(load(w, "[1.5 1e18]"), MRT_DAMAGED);
    assert_said("line 1, column 9");
}

LOOP_TEST(the_locale_has_no_say_in_what_is_written, LOCALES)
{
    use_locale(_i);
    loaded("real", "1234.5, 'single': -1.25e-30");
    level_world_destroy(reloaded(w));
}
