/* The entry point of every suite, and the cases that its files register. */
#include "runner.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Only a guard against hanging. It is far above what a busy machine needs under a sanitizer.
enum { TIMEOUT_SECONDS = 120 };

typedef struct File {
    const char *path;
    TCase *test_case;
    struct File *next;
} File;

static File *files;

TCase *case_of_file(const char *path)
{
    File **link = &files;
    for (; *link; link = &(*link)->next)
        if (strcmp((*link)->path, path) == 0)
            return (*link)->test_case;
    File *file = malloc(sizeof *file);
    if (!file)
        abort();
    const char *slash = strrchr(path, '/');
    *file = (File){path, tcase_create(slash ? slash + 1 : path), NULL};
    tcase_set_timeout(file->test_case, TIMEOUT_SECONDS);
    *link = file;
    return file->test_case;
}

void register_test(const TTest *test, int first, int end)
{
    if (first >= end) {
        (void)fprintf(stderr, "%s:%d: %s would never run\n", test->file, test->line, test->name);
        exit(EXIT_FAILURE);
    }
    tcase_add_loop_test(case_of_file(test->file), test, first, end);
}

int main(int argc, char **argv)
{
    Suite *suite = suite_create(argc > 0 ? argv[0] : "tests");
    for (const File *file = files; file; file = file->next)
        suite_add_tcase(suite, file->test_case);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
