#include "chart.h"

#include <math.h>
#include <stdio.h>

// The axis is logarithmic, so that twice as fast and half as fast are bars of one length.
enum { WIDTH = 820, LEFT = 300, PER_DOUBLING = 48, LEAST_POWER = -4, MOST_POWER = 5, TOP = 76, ROW = 24 };

static double x_of(double ratio)
{
    return LEFT + PER_DOUBLING * (fmin(fmax(log2(ratio), LEAST_POWER), MOST_POWER) - LEAST_POWER);
}

/// How many times as fast as the best peer the better layout is, or zero if either sat out.
static double ratio_of(const Row *row)
{
    Result ours = faster(row->results[LIBRARY_DIRECT], row->results[LIBRARY_PACKED]);
    Result peer = faster(row->results[LIBRARY_ENTT], row->results[LIBRARY_FLECS]);
    return ours.contender && peer.contender ? peer.nanoseconds / ours.nanoseconds : 0;
}

static void draw_axis(FILE *out, int bottom)
{
    for (int power = LEAST_POWER; power <= MOST_POWER; power++) {
        double x = x_of(exp2(power));
        fprintf(out, "<path d='M%.0f %dV%d' stroke='%s'/>\n", x, TOP, bottom,
                power == 0 ? "#333" : "#e4e4e4");
        fprintf(out, "<text x='%.0f' y='%d' text-anchor='middle' fill='#666'>%s%d</text>\n", x, TOP - 6,
                power < 0 ? "1/" : "", 1 << (power < 0 ? -power : power));
    }
}

static void draw_bar(FILE *out, const Workload *workload, double ratio, int y)
{
    double level = x_of(1), end = x_of(ratio), target = workload->target.speedup;
    fprintf(out, "<text x='%d' y='%d' text-anchor='end'>%s</text>\n", LEFT - 10, y + 16, workload->title);
    fprintf(out, "<rect x='%.1f' y='%d' width='%.1f' height='14' fill='%s'/>\n", fmin(level, end), y + 5,
            fmax(fabs(end - level), 1), ratio >= 1 ? "#2b7bba" : "#d9722b");
    if (target > 0)
        fprintf(out, "<path d='M%.1f %dv20' stroke='#111' stroke-width='2'/>\n", x_of(target), y + 2);
    fprintf(out, "<text x='%d' y='%d' text-anchor='end'>%.*f&#215;</text>\n", WIDTH - 14, y + 16,
            ratio >= 10 ? 0 : 2, ratio);
}

bool write_chart(const char *path, const Row *rows, size_t row_count, size_t entities)
{
    FILE *out = fopen(path, "w");
    if (!out)
        return false;
    int bottom = TOP;
    for (size_t i = 0; i < row_count; i++)
        bottom += ratio_of(&rows[i]) > 0 ? ROW : 0;
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' "
            "font-size='13' fill='#111'>\n<rect width='100%%' height='100%%' fill='#fff'/>\n"
            "<text x='14' y='24' font-size='16' font-weight='bold'>Mortise's speed over that of the faster "
            "peer, at %zu entities</text>\n<text x='14' y='44' fill='#666'>The better layout of each row. "
            "Bars to the left are losses, and a black tick is the target.</text>\n",
            WIDTH, bottom + 12, entities);
    draw_axis(out, bottom);
    int y = TOP;
    for (size_t i = 0; i < row_count; i++) {
        if (ratio_of(&rows[i]) > 0) {
            draw_bar(out, rows[i].workload, ratio_of(&rows[i]), y);
            y += ROW;
        }
    }
    fputs("</svg>\n", out);
    bool failed = ferror(out);
    return fclose(out) == 0 && !failed;
}
