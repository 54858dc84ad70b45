/* Replacing a file: whatever happens, the path holds a whole save. */
#define _XOPEN_SOURCE 700 // NOLINT: for setrlimit and symlink.
#include "fixture.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

FIXTURE(create_worlds, destroy_worlds);

static void assert_holds(const char *path, uint64_t hash)
{
    assert_ok(kept_world_load(target, path));
    ck_assert_uint_eq(kept_world_hash(target), hash);
}

static void kill_self(int signal_number)
{
    (void)signal_number;
    (void)raise(SIGKILL);
}

// Saves in a child whose files may grow to `room` bytes, and returns its wait status.
static int save_with_room(size_t room, void (*when_full)(int))
{
    pid_t child = fork();
    require(child >= 0);
    if (child == 0) {
        (void)signal(SIGXFSZ, when_full);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, room});
        bool refused = kept_world_save(source, "slot.sav") == MRT_IO && claim_error(MRT_IO);
        _exit(refused && strstr(errors.message, "cannot save 'slot.sav': File too large") ? 0 : 1);
    }
    int status;
    require(waitpid(child, &status, 0) == child);
    return status;
}

LOOP_TEST(an_interrupted_save_leaves_the_old_file, 2)
{
    bool killed = _i;
    populate(source);
    assert_ok(kept_world_save(source, "slot.sav"));
    uint64_t hash = kept_world_hash(source);
    assert_ok(kept_entity_spawn(source, KEPT_MASK(KEPT_ID_BAG), 1000, NULL));
    size_t size = kept_world_save_size(source), rooms[] = {0, 10, size / 2, size - 1};
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        int status = save_with_room(rooms[i], killed ? kill_self : SIG_IGN);
        ck_assert(killed ? WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL : status == 0);
        ck_assert_uint_eq(count_files(), killed ? i + 2 : 1);
        assert_holds("slot.sav", hash);
    }
    assert_ok(kept_world_save(source, "slot.sav"));
    assert_holds("slot.sav", kept_world_hash(source));
}

TEST(a_path_may_have_accents_and_spaces)
{
    const char *path = "partie d’été 保存 100%s.sav";
    populate(source);
    assert_ok(kept_world_save(source, path));
    ck_assert(access(path, R_OK) == 0 && count_files() == 1);
    assert_holds(path, kept_world_hash(source));
}

TEST(links_and_permissions_survive)
{
    assert_ok(kept_world_save(source, "real.sav"));
    require(chmod("real.sav", 0600) == 0 && symlink("real.sav", "link.sav") == 0);
    populate(source);
    assert_ok(kept_world_save(source, "link.sav"));
    assert_holds("real.sav", kept_world_hash(source));
    struct stat info;
    ck_assert(stat("real.sav", &info) == 0 && (info.st_mode & 0777) == 0600);
}

TEST(a_path_that_cannot_be_written)
{
    assert_refused(kept_world_save(source, "missing/slot.sav"), MRT_IO);
    assert_said("No such file");
    assert_refused(kept_world_save(source, "."), MRT_IO);
    assert_said("Is a directory");
    assert_refused(kept_world_save(source, ""), MRT_IO);
    assert_refused(kept_world_save(source, NULL), MRT_INVALID);
    ck_assert_uint_eq(count_files(), 0);
}

TEST(a_message_is_one_line_of_utf8_whatever_the_path)
{
    static const char *const cases[][2] = {
        {"a\nb\r\t./x", "'a?b??./x'"},
        {"\033[2J\177/x", "'?[2J?/x'"},
        {"\302\205 \302\233 \342\200\250./x", "'?? ?? ???./x'"}, // Next line, CSI and line separator.
        {"caf\351 \355\240\200 \344\270./x",
         "'caf? ??? ??./x'"}, // Latin-1, a surrogate, and a cut character.
        {"é\302\240世😀/x", "'é\302\240世😀/x'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(kept_world_save(source, cases[i][0]), MRT_IO);
        assert_said(cases[i][1]);
        assert_refused(kept_world_load(source, cases[i][0]), MRT_IO);
        assert_said(cases[i][1]);
    }
}

TEST(a_long_path_does_not_crowd_out_the_cause)
{
    char path[1000] = "";
    for (size_t at = 0; at < 900; at += 3)
        memcpy(path + at, "é/", sizeof "é/");
    memcpy(path + 900, "slot.sav", sizeof "slot.sav");
    assert_refused(kept_world_save(source, path), MRT_IO);
    assert_said("é/slot.sav': No such file");
    assert_refused(kept_world_load(source, path), MRT_IO);
    assert_said("é/slot.sav': No such file");
}
