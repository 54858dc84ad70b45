#include "report.h"

#include <stdio.h>

const LibraryName library_names[LIBRARY_COUNT] = {
    [LIBRARY_DIRECT] = {"direct", "Mortise direct"},
    [LIBRARY_PACKED] = {"packed", "Mortise packed"},
    [LIBRARY_ENTT] = {"entt", "EnTT"},
    [LIBRARY_FLECS] = {"flecs", "flecs"},
    [LIBRARY_ARRAYS] = {"arrays", "Plain arrays"},
};

Result faster(Result a, Result b)
{
    return !b.contender || (a.contender && a.nanoseconds <= b.nanoseconds) ? a : b;
}

static void print_time(Result result)
{
    if (!result.contender)
        printf(" - |");
    else if (result.contender->form)
        printf(" %.2f (%s) |", result.nanoseconds, result.contender->form);
    else
        printf(" %.2f |", result.nanoseconds);
}

static void print_ratio(Result ours, Result theirs)
{
    if (ours.contender && theirs.contender)
        printf(" %.2fx |", theirs.nanoseconds / ours.nanoseconds);
    else
        printf(" - |");
}

static const char *verdict(bool met)
{
    return met ? "met" : "**missed**";
}

static void print_target(Target target, size_t entities, Result ours, Result peer, Result limit)
{
    if (target.note)
        printf(" %s", target.note);
    if (target.speedup > 0)
        printf(" %gx", target.speedup);
    if (target.speedup > 0 && ours.contender && peer.contender)
        printf(": %s", verdict(peer.nanoseconds >= ours.nanoseconds * target.speedup));
    if (target.limit_slack > 0 && ours.contender && limit.contender) {
        double slack = ours.nanoseconds / limit.nanoseconds;
        printf("%s within %gx of plain arrays: %s (%.2fx)", target.speedup > 0 ? ";" : "", target.limit_slack,
               verdict(slack <= target.limit_slack), slack);
    }
    if (target.most_nanoseconds > 0 && entities >= 1000000 && ours.contender)
        printf(" a million in %g s: %s", target.most_nanoseconds / 1000,
               verdict(ours.nanoseconds <= target.most_nanoseconds));
    printf(" |");
}

static void print_row(const Row *row, size_t entities)
{
    const Result *results = row->results;
    Result peer = faster(results[LIBRARY_ENTT], results[LIBRARY_FLECS]);
    printf("| %s |", row->workload->title);
    for (int library = 0; library < LIBRARY_COUNT; library++)
        print_time(results[library]);
    print_ratio(results[LIBRARY_DIRECT], peer);
    print_ratio(results[LIBRARY_PACKED], peer);
    print_ratio(results[LIBRARY_PACKED], results[LIBRARY_ENTT]);
    print_target(row->workload->target, entities, faster(results[LIBRARY_DIRECT], results[LIBRARY_PACKED]),
                 peer, results[LIBRARY_ARRAYS]);
    printf("\n");
}

void print_table(const Row *rows, size_t row_count, size_t entities, size_t repeats)
{
    printf("\n### %zu entities\n\n", entities);
    printf("Nanoseconds per entity, median of %zu. A ratio above 1 means that Mortise is faster.\n\n",
           repeats);
    printf("| Workload |");
    for (int library = 0; library < LIBRARY_COUNT; library++)
        printf(" %s |", library_names[library].title);
    printf(" Direct vs best peer | Packed vs best peer | Packed vs EnTT | Target |\n|---|");
    for (int library = 0; library < LIBRARY_COUNT; library++)
        printf("--:|");
    printf("--:|--:|--:|---|\n");
    for (size_t i = 0; i < row_count; i++)
        print_row(&rows[i], entities);
    fflush(stdout);
}
