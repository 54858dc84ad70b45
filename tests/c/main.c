/* The entry point of every suite. The build defines CASES as the functions that make its cases. */
#include "support.h"

typedef TCase *MakeCase(void);

MakeCase CASES;

int main(int argc, char **argv)
{
    MakeCase *const cases[] = {CASES};
    Suite *suite = suite_create(argc > 0 ? argv[0] : "tests");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        suite_add_tcase(suite, cases[i]());
    return run_suite(suite);
}
