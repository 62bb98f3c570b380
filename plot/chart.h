/* A table gathered into bins, however large it is. */
#ifndef PLOT_CHART_H
#define PLOT_CHART_H

#include "canvas.h"
#include "plot.h"

enum { SEQUENCE_BINS = 800, MAP_BINS = 300, VALUE_BINS = 256 };
enum { HAS_WIN = 1, HAS_RARE = 2, HAS_LOSS = 4, HAS_DRAW = 8, HAS_VALUE = 16 };

struct bin {
    unsigned marks;
    double largest;
};

/* Each bin holds `step` numbers of `count`, from `low` on. */
struct axis {
    const char *name, *low;
    uint64_t count, step;
};

struct chart {
    const char *title, *language;
    bool is_map, outcomes;
    struct axis across, up; /* of a sequence, the second is its values */
    struct bin *bins;       /* column by column, each `stride` high */
    size_t stride;
    unsigned marks; /* of them all */
    double largest;

    uint64_t preperiod, period, saltus; /* a period of 0 is not proved */
};

static inline size_t axis_bins(const struct axis *axis) {
    return (size_t)((axis->count + axis->step - 1) / axis->step);
}

#define _(english) nimber_translate(chart->language, english)
#define N_(english) english

/* Each is false if memory or the file fails. */
bool chart_draw(const struct chart *chart, FILE *file);
bool chart_draw_png(const struct chart *chart, FILE *file);

#endif
