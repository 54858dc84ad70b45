/* Refuses each call that an operation makes to the system, in turn. */
#include "fixture.h"

#include <stdio.h>

FIXTURE(enter_folder, leave_folder);

static void require_state(Snapshot expected)
{
    Snapshot now = take_snapshot();
    require(now.world == expected.world && now.created == expected.created);
    require(now.output == expected.output);
    require(now.file == expected.file && now.files == expected.files);
    require(now.hook_runs == expected.hook_runs);
}

static void create_state_for(const Operation *operation)
{
    create_state(operation->own_allocator ? fallible_allocator : (MrtAllocator){0});
    if (operation->prepare)
        operation->prepare();
}

static Fault attempt(const Operation *operation, int nth, bool lasting, Snapshot before, Snapshot after)
{
    long held_outside = resources_held();
    create_state_for(operation);
    long held = resources_held();
    begin_faults(nth, lasting);
    MrtStatus status = operation->run();
    Fault fault = end_faults();

    static char circumstances[512];
    (void)snprintf(circumstances, sizeof circumstances, "%s, with call %d (%s) refused%s, gave \"%s\": %s",
                   operation->name, nth, fault.call ? fault.call : "none", lasting ? " and all after" : "",
                   mrt_status_text(status), errors.count != 0 ? errors.message : "no report");
    set_circumstances(circumstances);
    require(status == fault.status && claim_error(status));
    if (status != MRT_OK) {
        require(resources_held() == held);
        require_state(before);
        require(operation->run() == MRT_OK);
    }
    require_state(after);
    destroy_state();
    require(resources_held() == held_outside);
    return fault;
}

LOOP_TEST(a_refused_call_changes_nothing_and_may_be_tried_again, operation_count + feature_operation_count)
{
    const Operation *operation =
        _i < operation_count ? &operations[_i] : &feature_operations[_i - operation_count];
    set_circumstances(operation->name);
    create_state_for(operation);
    Snapshot before = take_snapshot();
    require(operation->run() == MRT_OK);
    Snapshot after = take_snapshot();
    destroy_state();

    unsigned missed = 0; // The resources without which it failed.
    int nth = 1;
    for (Fault fault; (fault = attempt(operation, nth, false, before, after)).call; nth++) {
        missed |= fault.status != MRT_OK ? fault.resource : 0;
        // Commits come in long runs that end alike, and a failure among them has nothing to clean up.
        if (fault.resource != COMMITS)
            attempt(operation, nth, true, before, after);
    }
    require(missed == (operation->takes & (STRICT_COMMIT ? ~0u : ~(unsigned)COMMITS)));
    require(missed != 0 || (nth != 1) == operation->gives_back);
    printf("%s: %d calls refused\n", operation->name, nth - 1);
    (void)fflush(stdout);
}
