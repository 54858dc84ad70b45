#include "report.h"

const LibraryName library_names[LIBRARY_COUNT] = {
    [LIBRARY_DIRECT] = {"direct", "Direct"}, [LIBRARY_PACKED] = {"packed", "Packed"},
    [LIBRARY_ENTT] = {"entt", "EnTT"},       [LIBRARY_FLECS] = {"flecs", "flecs"},
    [LIBRARY_PICO] = {"pico", "pico_ecs"},   [LIBRARY_ARRAYS] = {"arrays", "Arrays"},
};

enum { NAME_WIDTH = 28, TIME_WIDTH = 10, RATIO_WIDTH = 13 };

void print_heading(size_t entities, size_t repeats)
{
    printf("\n%zu entities: nanoseconds, median of %zu. A ratio is the fastest peer's time over Mortise's.\n"
           "pico_ecs checks no handle.\n\n%-*s",
           entities, repeats, NAME_WIDTH, "Workload");
    for (int library = 0; library < LIBRARY_COUNT; library++)
        printf("%*s", TIME_WIDTH, library_names[library].title);
    printf("%*s%*s  Fastest peer\n", RATIO_WIDTH, "Direct ratio", RATIO_WIDTH, "Packed ratio");
}

/// Zero stands for a library that did not take part.
static void print_number(int width, double value)
{
    if (value > 0)
        printf("%*.2f", width, value);
    else
        printf("%*s", width, "-");
}

static Result fastest_peer(const Row *row)
{
    Result best = {0};
    for (int library = LIBRARY_ENTT; library <= LIBRARY_PICO; library++) {
        Result result = row->results[library];
        if (result.contender && (!best.contender || result.nanoseconds < best.nanoseconds))
            best = result;
    }
    return best;
}

void print_row(const Row *row)
{
    const Result *results = row->results;
    Result peer = fastest_peer(row);
    printf("%-*s", NAME_WIDTH, row->workload->name);
    for (int library = 0; library < LIBRARY_COUNT; library++)
        print_number(TIME_WIDTH, results[library].nanoseconds);
    for (int ours = LIBRARY_DIRECT; ours <= LIBRARY_PACKED; ours++)
        print_number(RATIO_WIDTH, results[ours].contender ? peer.nanoseconds / results[ours].nanoseconds : 0);
    if (peer.contender)
        printf("  %s", library_names[peer.contender->library].title);
    if (peer.contender && peer.contender->form)
        printf(" (%s)", peer.contender->form);
    puts("");

    if (row->workload->preparation) {
        printf("%-*s", NAME_WIDTH, "  its preparation, once");
        for (int library = 0; library < LIBRARY_COUNT; library++)
            print_number(TIME_WIDTH, results[library].preparation);
        puts("");
    }
}

void record_row(FILE *out, const Row *row)
{
    const Workload *workload = row->workload;
    for (int library = 0; library < LIBRARY_COUNT; library++) {
        Result result = row->results[library];
        if (result.contender)
            fprintf(out, "%zu\t%s\t%s\t%s\t%s\t%g\t%s\t%g\n", row->entities, row->family->title,
                    workload->name, workload->title, library_names[library].name, result.nanoseconds,
                    workload->preparation ? workload->preparation : "", result.preparation);
    }
}
