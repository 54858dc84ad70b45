/* Defining tests. Each registers itself before main, so a file only has to be linked in.
 *
 * The tests of one file are one Check case, named after the file. Each runs in a process of its own.
 * CK_RUN_CASE=test_hooks.c runs one file, and CK_FORK=no suits a debugger. */
#ifndef TESTS_RUNNER_H
#define TESTS_RUNNER_H

#include <check.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Defines a test. Its body follows.
#define TEST(name) LOOP_TEST(name, 1)

/// Defines a test that runs `count` times, with `_i` counting from 0.
#define LOOP_TEST(name, count)                                                                               \
    static void name##_body(int _i);                                                                         \
    BEFORE_MAIN(name##_register)                                                                             \
    {                                                                                                        \
        static const TTest test = {#name, name##_body, __FILE__, __LINE__};                                  \
        register_test(&test, 0, (int)(count));                                                               \
    }                                                                                                        \
    static void name##_body(int _i CK_ATTRIBUTE_UNUSED)

/// Calls these before and after each test of this file, in the test's process. A file has at most one.
#define FIXTURE(set_up, tear_down)                                                                           \
    BEFORE_MAIN(register_fixture)                                                                            \
    {                                                                                                        \
        tcase_add_checked_fixture(case_of_file(__FILE__), set_up, tear_down);                                \
    }                                                                                                        \
    struct TakesASemicolon

/// Replaces the default time limit for each test of this file.
#define TIMEOUT(seconds)                                                                                     \
    BEFORE_MAIN(register_timeout)                                                                            \
    {                                                                                                        \
        tcase_set_timeout(case_of_file(__FILE__), seconds);                                                  \
    }                                                                                                        \
    struct TakesASemicolon

#define BEFORE_MAIN(name) __attribute__((constructor)) static void name(void)

/// The test is to run once for each `_i` from `first` up to, but not including, `end`.
void register_test(const TTest *test, int first, int end);
TCase *case_of_file(const char *path);

#ifdef __cplusplus
}
#endif

#endif
