/* Runs every workload on every contender, taking turns so that a noisy moment hits all alike, and insists
 * that they all compute the same thing. */
#include "options.h"
#include "report.h"
#include "sampling.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_CONTENDERS = 32 };

// bench/meson.build defines BENCH_FAMILIES as FAMILY(name) for each folder.
#define FAMILY(name) extern const Family name##_family;
BENCH_FAMILIES
#undef FAMILY

#define FAMILY(name) &name##_family,
const Family *const families[] = {BENCH_FAMILIES NULL};
#undef FAMILY

typedef struct Timings {
    const Contender *contender;
    double times[MAX_REPEATS], preparations[MAX_REPEATS];
} Timings;

static bool takes_part(const Options *options, const Contender *contender, const Row *row)
{
    const Workload *workload = row->workload;
    return (contender->most_entities == 0 || row->entities <= contender->most_entities) &&
           list_has(options->libraries, library_names[contender->library].name) &&
           list_has(contender->only, workload->name) &&
           !(contender->except && list_has(contender->except, workload->name));
}

static size_t choose_contenders(const Options *options, const Row *row, Timings *timings)
{
    size_t count = 0;
    for (size_t s = 0; s < row->family->source_count; s++) {
        Contenders contenders = row->family->sources[s]();
        for (size_t c = 0; c < contenders.count && count < MAX_CONTENDERS; c++) {
            if (takes_part(options, &contenders.items[c], row))
                timings[count++].contender = &contenders.items[c];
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
    fprintf(stderr, "bench: %s: ", workload->name);
    print_name(contender);
    fputs(" did not finish\n", stderr);
    exit(EXIT_FAILURE);
}

static _Noreturn void exit_on_mismatch(const Workload *workload, const Contender *a, uint64_t of_a,
                                       const Contender *b, uint64_t of_b)
{
    fprintf(stderr, "bench: %s: checksums differ: ", workload->name);
    print_name(a);
    fprintf(stderr, " gave %016" PRIx64 ", but ", of_a);
    print_name(b);
    fprintf(stderr, " gave %016" PRIx64 "\n", of_b);
    exit(EXIT_FAILURE);
}

/// Fills in the row's results.
static void measure(const Options *options, Row *row, size_t repeats)
{
    const Workload *workload = row->workload;
    Timings timings[MAX_CONTENDERS];
    size_t count = choose_contenders(options, row, timings);
    uint64_t expected = 0;
    for (size_t repeat = 0; repeat < repeats; repeat++) {
        for (size_t i = 0; i < count; i++) {
            const Contender *contender = timings[i].contender;
            Sample sample = sample_or_exit(workload, contender, (Scale){row->entities, options->check});
            if (repeat == 0 && i == 0)
                expected = sample.checksum;
            if (sample.checksum != expected)
                exit_on_mismatch(workload, timings[0].contender, expected, contender, sample.checksum);
            timings[i].times[repeat] = sample.nanoseconds;
            timings[i].preparations[repeat] = sample.preparation;
        }
    }
    if (options->check)
        printf("%-32s %2zu contenders give %016" PRIx64 "\n", workload->name, count, expected);

    for (size_t i = 0; i < count; i++) {
        Result result = {timings[i].contender, median(timings[i].times, repeats),
                         median(timings[i].preparations, repeats)};
        Result *best = &row->results[result.contender->library];
        if (!best->contender || result.nanoseconds < best->nanoseconds)
            *best = result;
    }
}

/// Small worlds are noisy but quick, so they get more samples.
static size_t default_repeats(size_t entities)
{
    if (entities >= 1000000)
        return 1;
    return entities >= 100000 ? 5 : 15;
}

static void run_size(const Options *options, size_t entities, FILE *record)
{
    size_t repeats = options->repeats ? options->repeats : default_repeats(entities);
    if (!options->check)
        print_heading(entities, repeats);
    for (const Family *const *family = families; *family; family++) {
        for (size_t w = 0; w < (*family)->workload_count; w++) {
            Row row = {.family = *family, .workload = &(*family)->workloads[w], .entities = entities};
            if (!list_has(options->workloads, row.workload->name))
                continue;
            fflush(NULL);
            measure(options, &row, repeats);
            if (!options->check)
                print_row(&row);
            if (record)
                record_row(record, &row);
        }
    }
}

int main(int argc, char **argv)
{
    Options options = parse_options(argc, argv);
    FILE *record = options.record ? fopen(options.record, "a") : NULL;
    if (options.record && (!record || fprintf(record, "# %s\n", BENCH_BUILD) < 0)) {
        perror(options.record);
        return EXIT_FAILURE;
    }
    puts(BENCH_BUILD);
    for (size_t s = 0; s < options.size_count; s++)
        run_size(&options, options.sizes[s], record);
    if (record && (ferror(record) || fclose(record) != 0)) {
        fprintf(stderr, "bench: cannot write %s\n", options.record);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
