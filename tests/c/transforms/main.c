#include "fixture.h"

int main(void)
{
    Suite *suite = suite_create("transforms");
    add_maths_tests(suite);
    add_compose_tests(suite);
    add_value_tests(suite);
    add_oracle_tests(suite);
    add_write_tests(suite);
    add_move_tests(suite);
    add_refusal_tests(suite);
    add_query_tests(suite);
    return run_suite(suite);
}
