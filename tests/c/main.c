#include "lab.h"

int main(void)
{
#ifdef DIRECT_LAYOUT
    Suite *suite = suite_create("direct");
#else
    Suite *suite = suite_create("packed");
    suite_add_tcase(suite, world_tests());
    suite_add_tcase(suite, pack_tests());
    suite_add_tcase(suite, pool_tests());
    suite_add_tcase(suite, string_tests());
    suite_add_tcase(suite, mask_tests());
    suite_add_tcase(suite, thread_pool_tests());
#endif
#ifdef HAVE_CPLUSPLUS
    suite_add_tcase(suite, cplusplus_tests());
#endif
    suite_add_tcase(suite, entity_tests());
    suite_add_tcase(suite, spawn_tests());
    suite_add_tcase(suite, component_tests());
    suite_add_tcase(suite, query_tests());
    suite_add_tcase(suite, loop_tests());
    suite_add_tcase(suite, span_tests());
    suite_add_tcase(suite, parallel_tests());
    suite_add_tcase(suite, tick_tests());
    suite_add_tcase(suite, hook_tests());
    suite_add_tcase(suite, reentry_tests());
    suite_add_tcase(suite, memory_tests());
    return run_suite(suite);
}
