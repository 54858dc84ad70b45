#include "options.h"

#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ENTITIES = 100000000, EXIT_USAGE = 2 };

bool list_has(const char *list, const char *name)
{
    if (!list)
        return true;
    for (;; list++) {
        size_t length = strcspn(list, ",");
        if (length == strlen(name) && strncmp(list, name, length) == 0)
            return true;
        list += length;
        if (*list == '\0')
            return false;
    }
}

static void print_usage(FILE *out)
{
    fputs("Usage: scripts/bench [OPTION]...\n"
          "  --sizes N,...          Numbers of entities (default: 1000,100000,1000000)\n"
          "  --repeats N            Samples behind each median (default: 15, 7 or 3, by size)\n"
          "  --check                Only see that the checksums agree, which is quick\n"
          "  --chart FILE.svg       Also draw the ratios at 100000 entities, or else at the first size\n"
          "  --costs                Instead, report Mortise's other costs: memory, threads, scaling, builds\n"
          "  --native               Build everything with -march=native\n"
          "  --unoptimised          Build everything with -O0\n"
          "  --workloads NAME,...   Some of:",
          out);
    for (size_t i = 0; i < workload_count; i++)
        fprintf(out, " %s", workloads[i].name);
    fputs("\n  --contenders NAME,...  Some of:", out);
    for (size_t i = 0; i < LIBRARY_COUNT; i++)
        fprintf(out, " %s", library_names[i].name);
    fputs("\n", out);
}

static _Noreturn void refuse(const char *problem, const char *text)
{
    fprintf(stderr, "bench: %s: %s\n", problem, text);
    print_usage(stderr);
    exit(EXIT_USAGE);
}

/// Reads numbers from 1 to `maximum` with commas between, and returns how many there were.
static size_t parse_numbers(const char *list, size_t maximum, size_t *numbers, size_t room)
{
    const char *next = list;
    for (size_t count = 0; count < room; count++) {
        char *end = NULL;
        numbers[count] = strtoul(next, &end, 10);
        if (numbers[count] < 1 || numbers[count] > maximum || (*end != ',' && *end != '\0')) {
            fprintf(stderr, "bench: expected a number from 1 to %zu: %s\n", maximum, next);
            exit(EXIT_USAGE);
        }
        if (*end == '\0')
            return count + 1;
        next = end + 1;
    }
    refuse("too many numbers", list);
}

static const char *workload_name(size_t i)
{
    return workloads[i].name;
}

static const char *library_name(size_t i)
{
    return library_names[i].name;
}

static const char *check_names(const char *list, const char *(*name)(size_t), size_t name_count)
{
    size_t unmatched = 1;
    for (const char *c = list; *c; c++)
        unmatched += *c == ',';
    for (size_t i = 0; i < name_count; i++)
        unmatched -= list_has(list, name(i));
    if (unmatched > 0)
        refuse("a name is unknown or repeated", list);
    return list;
}

Options parse_options(int argc, char **argv)
{
    Options options = {.sizes = {1000, 100000, 1000000}, .size_count = 3};
    for (int i = 1; i < argc; i++) {
        const char *option = argv[i];
        if (list_has("--help,-h", option)) {
            print_usage(stdout);
            exit(EXIT_SUCCESS);
        }
        if (strcmp(option, "--check") == 0) {
            options.check = true;
            options.repeats = 1;
            continue;
        }
        const char *value = ++i < argc ? argv[i] : "";
        if (strcmp(option, "--sizes") == 0)
            options.size_count = parse_numbers(value, MAX_ENTITIES, options.sizes, MAX_SIZES);
        else if (strcmp(option, "--repeats") == 0)
            parse_numbers(value, MAX_REPEATS, &options.repeats, 1);
        else if (strcmp(option, "--chart") == 0)
            options.chart = value;
        else if (strcmp(option, "--workloads") == 0)
            options.workloads = check_names(value, workload_name, workload_count);
        else if (strcmp(option, "--contenders") == 0)
            options.libraries = check_names(value, library_name, LIBRARY_COUNT);
        else
            refuse("unknown option", option);
    }
    return options;
}
