#include "options.h"

#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ENTITIES = 100000000, EXIT_USAGE = 2 };

/// Whether a list's first entry stands for this name.
static bool first_matches(const char *list, const char *name)
{
    size_t length = strcspn(list, ",");
    if (length > 0 && list[length - 1] == '*')
        return strncmp(list, name, length - 1) == 0;
    return length == strlen(name) && strncmp(list, name, length) == 0;
}

/// The list without its first entry, or NULL if that is the last.
static const char *rest_of(const char *list)
{
    const char *comma = strchr(list, ',');
    return comma ? comma + 1 : NULL;
}

bool list_has(const char *list, const char *name)
{
    for (const char *entry = list; entry; entry = rest_of(entry)) {
        if (first_matches(entry, name))
            return true;
    }
    return !list;
}

/// Counts through all the families, and returns NULL past the last workload.
static const char *workload_name(size_t i)
{
    for (const Family *const *family = families; *family; family++) {
        if (i < (*family)->workload_count)
            return (*family)->workloads[i].name;
        i -= (*family)->workload_count;
    }
    return NULL;
}

static const char *library_name(size_t i)
{
    return i < LIBRARY_COUNT ? library_names[i].name : NULL;
}

static void print_usage(FILE *out)
{
    fputs("Usage: scripts/bench [OPTION]...\n"
          "  --workloads NAME,...   Only these rows. A final * stands for any ending, as in 'frame*'\n"
          "  --contenders NAME,...  Only these of: direct packed entt flecs pico arrays\n"
          "  --sizes N,...          Numbers of entities (default: 1000,100000,1000000)\n"
          "  --repeats N            Samples behind each median (default: 15, 5 or 1, by size)\n"
          "  --check                Only see that the checksums agree, which is quick\n"
          "  --record FILE          Also append the results to a file, for bench/publish.py\n"
          "How to build:\n"
          "  --clang                With clang, and not with cc\n"
          "  -O0, -O2               At this level, and not at -O3\n"
          "  --native               With -march=native\n"
          "Instead of the workloads:\n"
          "  --build-only           Build, and print the program's path\n"
          "  --costs                Report Mortise's other costs: memory, threads, scaling, builds\n"
          "  --inspector            Time the inspector on a million entities\n"
          "  --publish              Run everything, and rewrite the figures in the manual and the README\n",
          out);
    for (const Family *const *family = families; *family; family++) {
        fprintf(out, "%s:\n", (*family)->title);
        for (size_t i = 0; i < (*family)->workload_count; i++)
            fprintf(out, "  %-30s %s\n", (*family)->workloads[i].name, (*family)->workloads[i].title);
    }
}

static _Noreturn void refuse(const char *problem, const char *text)
{
    fprintf(stderr, "bench: %s: %s\n", problem, text);
    fputs("--help lists the options, the workloads and the contenders.\n", stderr);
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

static const char *check_names(const char *list, const char *(*name)(size_t))
{
    for (const char *entry = list; entry; entry = rest_of(entry)) {
        size_t i = 0;
        while (name(i) && !first_matches(entry, name(i)))
            i++;
        if (!name(i))
            refuse("a name is unknown", entry);
    }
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
        else if (strcmp(option, "--record") == 0)
            options.record = value;
        else if (strcmp(option, "--workloads") == 0)
            options.workloads = check_names(value, workload_name);
        else if (strcmp(option, "--contenders") == 0)
            options.libraries = check_names(value, library_name);
        else
            refuse("unknown option", option);
    }
    return options;
}
