#include "sampling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REHEARSAL_ENTITIES = 100, SMALLEST_PAGE = 4096 };

void *allocate_cold(size_t count, size_t size)
{
    // Arrays that all began a page would fight over the same cache sets, so each starts a little further in.
    static size_t stagger;
    stagger = (stagger + 320) % SMALLEST_PAGE;
    char *block = mmap(NULL, count * size + SMALLEST_PAGE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (block == MAP_FAILED) {
        fputs("bench: out of memory\n", stderr);
        _exit(EXIT_FAILURE);
    }
    return block + stagger;
}

void *allocate_warm(size_t count, size_t size)
{
    void *block = allocate_cold(count, size);
    volatile char *bytes = block;
    for (size_t at = 0; at < count * size; at += SMALLEST_PAGE)
        bytes[at] = 0;
    return block;
}

void permute(void *items, size_t size, const uint32_t *order, size_t count)
{
    const char *before = memcpy(allocate_cold(count, size), items, count * size);
    for (size_t i = 0; i < count; i++)
        memcpy((char *)items + i * size, before + order[i] * size, size);
}

static _Noreturn void run_child(const Workload *workload, const Contender *contender, Scale scale, int out)
{
    // A new process faults in its code too. A tiny world, which is never freed, gets that out of the way.
    workload->run(contender->operations, (Scale){REHEARSAL_ENTITIES, true});
    Sample sample = workload->run(contender->operations, scale);
    _exit(write(out, &sample, sizeof sample) == sizeof sample ? EXIT_SUCCESS : EXIT_FAILURE);
}

bool take_sample(const Workload *workload, const Contender *contender, Scale scale, Sample *sample)
{
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    pid_t child = fork();
    if (child == 0)
        run_child(workload, contender, scale, ends[1]);
    close(ends[1]);
    bool received = child > 0 && read(ends[0], sample, sizeof *sample) == sizeof *sample;
    close(ends[0]);
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0 && received;
}

static int compare_doubles(const void *a, const void *b)
{
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
