#include "fixture.h"

int main(void)
{
    Suite *suite = suite_create("saves");
    suite_add_tcase(suite, round_trip_tests());
    suite_add_tcase(suite, change_tests());
    suite_add_tcase(suite, refusal_tests());
    suite_add_tcase(suite, file_tests());
    suite_add_tcase(suite, hook_tests());
    suite_add_tcase(suite, format1_tests());
    return run_suite(suite);
}
