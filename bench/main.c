/* Runs every workload on every contender, taking turns so that a noisy moment hits all alike, and insists
 * that they all compute the same thing. */
#include "chart.h"
#include "options.h"
#include "report.h"
#include "sampling.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_CONTENDERS = 32 };

static Contenders (*const sources[])(void) = {
    array_contenders,
    direct_contenders,
    packed_contenders,
    array_forest_contenders,
    mortise_forest_contenders,
    array_timeline_contenders,
    mortise_timeline_contenders,
#ifdef BENCH_HAS_ENTT
    entt_contenders,
    entt_forest_contenders,
#endif
#ifdef BENCH_HAS_FLECS
    flecs_contenders,
    flecs_forest_contenders,
#endif
};

typedef struct Timings {
    const Contender *contender;
    double times[MAX_REPEATS];
} Timings;

static size_t choose_contenders(const Options *options, const Workload *workload, Timings *timings)
{
    size_t count = 0;
    for (size_t s = 0; s < sizeof sources / sizeof sources[0]; s++) {
        Contenders contenders = sources[s]();
        for (size_t c = 0; c < contenders.count && count < MAX_CONTENDERS; c++) {
            const Contender *contender = &contenders.items[c];
            if (list_has(options->libraries, library_names[contender->library].name) &&
                list_has(contender->only, workload->name) && workload->possible(&contender->operations))
                timings[count++].contender = contender;
        }
    }
    return count;
}

static void print_name(const Contender *contender)
{
    fputs(library_names[contender->library].title, stderr);
    if (contender->form)
        fprintf(stderr, " (%s)", contender->form);
}

static Sample sample_or_exit(const Workload *workload, const Contender *contender, Scale scale)
{
    Sample sample;
    if (take_sample(workload, contender, scale, &sample))
        return sample;
    fputs("\nbench: ", stderr);
    print_name(contender);
    fputs(" did not finish\n", stderr);
    exit(EXIT_FAILURE);
}

static _Noreturn void exit_on_mismatch(const Contender *a, uint64_t of_a, const Contender *b, uint64_t of_b)
{
    fputs("\nbench: checksums differ: ", stderr);
    print_name(a);
    fprintf(stderr, " gave %016" PRIx64 ", but ", of_a);
    print_name(b);
    fprintf(stderr, " gave %016" PRIx64 "\n", of_b);
    exit(EXIT_FAILURE);
}

static Row measure(const Options *options, const Workload *workload, size_t entities, size_t repeats)
{
    Timings timings[MAX_CONTENDERS];
    size_t count = choose_contenders(options, workload, timings);
    uint64_t expected = 0;
    fprintf(stderr, "%9zu entities  %-42s", entities, workload->title);
    for (size_t repeat = 0; repeat < repeats; repeat++) {
        for (size_t i = 0; i < count; i++) {
            Sample sample = sample_or_exit(workload, timings[i].contender, (Scale){entities, options->check});
            if (repeat == 0 && i == 0)
                expected = sample.checksum;
            if (sample.checksum != expected)
                exit_on_mismatch(timings[0].contender, expected, timings[i].contender, sample.checksum);
            timings[i].times[repeat] = sample.nanoseconds;
        }
        fputs(".", stderr);
    }
    fprintf(stderr, " checksum %016" PRIx64 "\n", expected);

    Row row = {.workload = workload};
    for (size_t i = 0; i < count; i++) {
        Result result = {timings[i].contender, median(timings[i].times, repeats)};
        Result *best = &row.results[result.contender->library];
        if (!best->contender || result.nanoseconds < best->nanoseconds)
            *best = result;
    }
    return row;
}

/// Small worlds are noisy but quick, so they get more samples.
static size_t default_repeats(size_t entities)
{
    if (entities >= 1000000)
        return 3;
    return entities >= 100000 ? 7 : 15;
}

int main(int argc, char **argv)
{
    Options options = parse_options(argc, argv);
    Row *rows = allocate_cold(workload_count, sizeof *rows);
    puts(BENCH_BUILD);
    fflush(stdout);
    for (size_t s = 0; s < options.size_count; s++) {
        size_t entities = options.sizes[s];
        size_t repeats = options.repeats ? options.repeats : default_repeats(entities);
        size_t row_count = 0;
        for (size_t w = 0; w < workload_count; w++) {
            if (list_has(options.workloads, workloads[w].name))
                rows[row_count++] = measure(&options, &workloads[w], entities, repeats);
        }
        if (!options.check)
            print_table(rows, row_count, entities, repeats);
        if (options.chart && (s == 0 || entities == 100000) &&
            !write_chart(options.chart, rows, row_count, entities)) {
            perror(options.chart);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
