/* What a call that did not finish leaves behind must not trip a later one. */
#define _XOPEN_SOURCE 700 // NOLINT: for setrlimit.
#include "fixture.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

FIXTURE(enter_folder, leave_folder);

TEST(a_save_passes_over_any_number_of_temporary_files)
{
    enum { LEFT = 1100 };
    create_state((MrtAllocator){0});
    char name[32], bytes[8];
    for (int i = 0; i < LEFT; i++) {
        (void)snprintf(name, sizeof name, "private.%d.tmp", i);
        FILE *file = fopen(name, "w");
        require(file && fputs("left", file) >= 0 && fclose(file) == 0);
    }
    int files = take_snapshot().files;
    assert_ok(depot_world_save(source, SLOT));
    ck_assert_int_eq(take_snapshot().files, files);
    ck_assert_uint_eq(read_file("private.0.tmp", bytes, sizeof bytes), 4);
    assert_ok(depot_world_load(state.w, SLOT));
    ck_assert(!depot_world_differs(state.w, source, NULL));
    destroy_state();
}

static void exit_at_once(int signal_number)
{
    (void)signal_number;
    _exit(0);
}

TEST(a_killed_save_leaves_a_file_as_private_as_the_old_one)
{
    create_state((MrtAllocator){0});
    pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGXFSZ, exit_at_once);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100});
        depot_world_save(source, SLOT);
        _exit(1);
    }
    int status;
    require(waitpid(child, &status, 0) == child && status == 0);
    struct stat left;
    require(stat("private.0.tmp", &left) == 0);
    ck_assert_uint_eq(left.st_mode & 0777, 0600);
    destroy_state();
}

TEST(a_world_that_refused_many_strings_still_fits_where_it_did)
{
    DepotWorld *prefabs = depot_world_create(NULL);
    MrtEntity top = depot_entity_create(prefabs);
    for (int i = 0; i < 3000; i++) {
        char label[16];
        (void)snprintf(label, sizeof label, "%d", i);
        MrtEntity e = depot_entity_create(prefabs);
        depot_crate_add(prefabs, e)->label = depot_string_intern(prefabs, label);
        require(depot_stack_set_parent(prefabs, e, top) == MRT_OK);
    }
    DepotWorld *w = depot_world_create(&(MrtWorldDesc){.string_bytes = 20000, .on_error = record_error});
    assert_fails(mrt_is_null(depot_entity_clone(w, prefabs, top)), MRT_FULL);

    DepotWorld *small = depot_world_create(
        &(MrtWorldDesc){.capacity = 1, .string_bytes = 64, .allocator = fallible_allocator});
    assert_ok(depot_world_copy(small, w));
    ck_assert_pstr_eq(depot_world_validate(small), NULL);
    ck_assert(depot_string_find(small, "unmarked") == 1 && depot_string_intern(small, "0") == 2);
    depot_world_destroy(small);
    depot_world_destroy(w);
    depot_world_destroy(prefabs);
}
