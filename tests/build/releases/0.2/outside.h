/* The types that every.ecs describes with `extern`. */
#ifndef OUTSIDE_H
#define OUTSIDE_H

#include <stdint.h>

typedef struct Point {
    float x, y;
} Point;

typedef float Basis[2][2];
typedef uint32_t Handle;

struct Span {
    int first, last;
};

typedef enum Lens { LENS_WIDE, LENS_LONG = 4 } Lens;

#endif
