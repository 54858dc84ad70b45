#include "fixture.h"

int main(void)
{
    Suite *suite = suite_create("trees");
    suite_add_tcase(suite, link_tests());
    suite_add_tcase(suite, walk_tests());
    suite_add_tcase(suite, cascade_tests());
    suite_add_tcase(suite, transform_tests());
    suite_add_tcase(suite, scale_tests());
    suite_add_tcase(suite, random_tests());
    return run_suite(suite);
}
