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

static void set_stage_for(const Operation *operation)
{
    set_stage(operation->own_allocator ? fallible_allocator : (MrtAllocator){0});
}

static Outage attempt(const Operation *operation, int nth, bool lasting, Snapshot before, Snapshot after)
{
    long held_outside = resources_held();
    set_stage_for(operation);
    long held = resources_held();
    begin_outage(nth, lasting);
    MrtStatus status = operation->run();
    Outage outage = end_outage();

    static char circumstances[512];
    (void)snprintf(circumstances, sizeof circumstances, "%s, with call %d (%s) refused%s, gave \"%s\": %s",
                   operation->name, nth, outage.call ? outage.call : "none", lasting ? " and all after" : "",
                   mrt_status_text(status), errors.count != 0 ? errors.message : "no report");
    set_circumstances(circumstances);
    require(status == outage.status && claim_error(status));
    if (status != MRT_OK) {
        require(resources_held() == held);
        require_state(before);
        require(operation->run() == MRT_OK);
    }
    require_state(after);
    strike_stage();
    require(resources_held() == held_outside);
    return outage;
}

LOOP_TEST(a_refused_call_changes_nothing_and_may_be_tried_again, operation_count)
{
    const Operation *operation = &operations[_i];
    set_circumstances(operation->name);
    set_stage_for(operation);
    Snapshot before = take_snapshot();
    require(operation->run() == MRT_OK);
    Snapshot after = take_snapshot();
    strike_stage();

    unsigned missed = 0; // The resources without which it failed.
    int nth = 1;
    for (Outage outage; (outage = attempt(operation, nth, false, before, after)).call; nth++) {
        missed |= outage.status != MRT_OK ? outage.resource : 0;
        // Commits come in long runs that end alike, and a failure among them has nothing to clean up.
        if (outage.resource != COMMITS)
            attempt(operation, nth, true, before, after);
    }
    require(missed == (operation->takes & (STRICT_COMMIT ? ~0u : ~(unsigned)COMMITS)));
    require(missed != 0 || nth == 1);
    printf("%s: %d calls refused\n", operation->name, nth - 1);
    (void)fflush(stdout);
}
