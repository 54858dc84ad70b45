#include "base/merge_sort.h"

static uint32_t merge(uint32_t *next, uint32_t early, uint32_t late, MrtiCompareIndexes *compare,
                      void *context)
{
    uint32_t head = MRTI_NONE, *tail = &head;
    while (early != MRTI_NONE && late != MRTI_NONE) {
        uint32_t *taken = compare(early, late, context) > 0 ? &late : &early;
        *tail = *taken;
        tail = &next[*taken];
        *taken = *tail;
    }
    *tail = early != MRTI_NONE ? early : late;
    return head;
}

uint32_t mrti_merge_sort(uint32_t *next, uint32_t head, MrtiCompareIndexes *compare, void *context)
{
    // runs[n] is a sorted run of 2^n items, in use while bit n of `count` is set.
    uint32_t runs[32] = {0}, count = 0;
    for (; head != MRTI_NONE; count++) {
        uint32_t run = head, level = 0;
        head = next[run];
        next[run] = MRTI_NONE;
        for (; count >> level & 1; level++)
            run = merge(next, runs[level], run, compare, context);
        runs[level] = run;
    }
    for (uint32_t level = 0; level < 32; level++)
        if (count >> level & 1)
            head = merge(next, runs[level], head, compare, context);
    return head;
}
