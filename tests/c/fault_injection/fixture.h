/* The worlds and files on which the operations work, in a folder of their own. */
#ifndef TESTS_FAULT_INJECTION_FIXTURE_H
#define TESTS_FAULT_INJECTION_FIXTURE_H

#include "depot.h"
#include "system.h"

/// The file that saves replace. It is a link to a private file.
#define SLOT "slot"
/// These two hold `source`.
#define SAVE "source.sav"
#define SCENE "source.json"

/// All that an operation may change. Each attempt gets a new one, whose committed pages are all in use.
typedef struct State {
    DepotWorld *w;
    MrtEntity top, bare; ///< The root of a small tree, and an entity with only a tag.
    DepotWorld *created;
    MrtThreadPool *pool;
    char output[8192];
} State;

extern State state;

/// It has more blocks, pool values, elements, links and text than the state has pages for.
extern const DepotWorld *source;
extern MrtEntity source_top;

/// All that can be seen of the state.
typedef struct Snapshot {
    uint64_t world, created, output, file;
    int files, hook_runs;
} Snapshot;

/// For FIXTURE.
void enter_folder(void);
void leave_folder(void);

void create_state(MrtAllocator allocator);
/// Also requires that the worlds are valid.
Snapshot take_snapshot(void);
/// Also requires that each `added` hook was matched by a `removed`.
void destroy_state(void);
/// Takes the hooks off the state's world, and lets those that have run go unmatched.
void forget_hooks(void);

/// Adds as many links as a new world has pages for.
void add_links(DepotWorld *w);

/// Reads a file of fewer than `size` bytes, and returns its length.
size_t read_file(const char *path, char *bytes, size_t size);

typedef struct Operation {
    const char *name;
    MrtStatus (*run)(void);
    void (*prepare)(void); ///< Optional: changes the state first.
    unsigned takes;        ///< Exactly these resources.
    bool gives_back;       ///< It offers memory to the system, which may decline.
    bool own_allocator;    ///< The state's world takes its memory from fallible_allocator.
} Operation;

#define NAMED(function) .name = #function, .run = (function)

extern const Operation operations[], feature_operations[];
extern const int operation_count, feature_operation_count;

/// For the calls that return no status.
MrtStatus reported_unless(bool succeeded);

#endif
