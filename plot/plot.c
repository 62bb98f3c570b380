/* Gathering a table's cells into a chart, as they come. */
#include <stdlib.h>
#include <string.h>

#include "chart.h"

enum { LEAST_HEAPS = 1 << 15, SPARE_HEAPS = 1 << 19, TITLE = 160, LONGEST_GAME = 40 };

#define MOST_CELLS ((uint64_t)1 << 40)

struct gatherer {
    struct chart chart;
    uint64_t cell;
    unsigned mask;      /* that tells rare values from common; 0 if there is none */
    int counted_parity; /* of the cells, from the first, whose heaps count as one more bit; or -1 */
};

static struct axis axis_of(const nimber_record *range, uint64_t bins) {
    uint64_t count = strtoull(nimber_record_text(range, "count"), NULL, 10);
    return (struct axis){nimber_record_text(range, "name"), nimber_record_text(range, "low"), count,
                         (count - 1) / bins + 1};
}

/* The values have outgrown their bins, so each two become one. */
static void merge_rows(struct chart *chart) {
    for (struct bin *column = chart->bins; column < chart->bins + axis_bins(&chart->across) * VALUE_BINS;
         column += VALUE_BINS)
        for (size_t row = 0; row < VALUE_BINS; row++)
            column[row].marks = row < VALUE_BINS / 2 ? column[2 * row].marks | column[2 * row + 1].marks : 0;
    chart->up.step *= 2;
}

static void add_cell(struct gatherer *gatherer, int64_t value) {
    struct chart *chart = &gatherer->chart;
    uint64_t cell = gatherer->cell, across = chart->is_map ? cell / chart->up.count : cell,
             up = value < 0 ? 1 : (uint64_t)value;
    unsigned mark = !value                       ? HAS_LOSS
                    : value == NIMBER_CELL_DRAW  ? HAS_DRAW
                    : value > 0 && chart->is_map ? HAS_VALUE
                                                 : HAS_WIN;
    if (chart->is_map) up = cell % chart->up.count;
    while (!chart->is_map && up / chart->up.step >= VALUE_BINS) merge_rows(chart);
    if (up >= chart->up.count) chart->up.count = up + 1;
    if (value > 0 && gatherer->mask &&
        __builtin_parityll((uint64_t)value & gatherer->mask) == ((int)(cell % 2) == gatherer->counted_parity))
        mark = HAS_RARE;
    struct bin *bin = &chart->bins[across / chart->across.step * chart->stride + up / chart->up.step];
    bin->marks |= mark;
    chart->marks |= mark;
    if ((double)value > bin->largest) bin->largest = (double)value;
    if ((double)value > chart->largest) chart->largest = (double)value;
}

static bool add_cells(void *user, const int64_t *values, size_t count) {
    struct gatherer *gatherer = user;
    for (size_t i = 0; i < count; i++, gatherer->cell++)
        if (values[i] != NIMBER_CELL_ABSENT) add_cell(gatherer, values[i]);
    return true;
}

/* A proof takes heaps past the period. A game with no nim-sequence has no marks. Only a call that is
 * cancelled ends the plot. */
static nimber_status find_period(nimber_context *context, const char *game, struct gatherer *gatherer) {
    const struct axis *heaps = &gatherer->chart.across;
    const char *text;
    uint64_t last = strlen(heaps->low) > 12 ? 0 : strtoull(heaps->low, NULL, 10) + heaps->count - 1;
    nimber_status status =
        nimber_period(context, game, last + (last < SPARE_HEAPS ? last + LEAST_HEAPS : SPARE_HEAPS), &text);
    const nimber_record *found = text ? nimber_result(context) : NULL;
    const char *counted = nimber_record_text(found, "mask_heaps");
    if (strcmp(nimber_record_text(found, "status"), "proved") == 0 &&
        strlen(nimber_record_text(found, "period")) < 19 &&
        strlen(nimber_record_text(found, "saltus")) < 19 &&
        strlen(nimber_record_text(found, "preperiod")) < 19) {
        gatherer->chart.period = strtoull(nimber_record_text(found, "period"), NULL, 10);
        gatherer->chart.saltus = strtoull(nimber_record_text(found, "saltus"), NULL, 10);
        gatherer->chart.preperiod = strtoull(nimber_record_text(found, "preperiod"), NULL, 10);
    }
    gatherer->mask = (unsigned)strtoul(nimber_record_text(found, "mask"), NULL, 10);
    gatherer->counted_parity =
        *counted ? (strcmp(counted, "odd") == 0) ^ (*heaps->low && heaps->low[strlen(heaps->low) - 1] % 2)
                 : -1;
    return status == NIMBER_CANCELLED ? status : NIMBER_OK;
}

/* Returns a complaint in English, or NULL. */
static const char *choose_axes(const nimber_record *ranges, struct chart *chart) {
    const nimber_record *running[2] = {nimber_record_item(ranges, 0), NULL};
    size_t count = 0;
    for (size_t i = 0; i < nimber_record_count(ranges); i++) {
        if (strcmp(nimber_record_text(nimber_record_item(ranges, i), "count"), "1") == 0) continue;
        if (count == 2) return N_("a plot has one or two ranges, so fix the other numbers");
        running[count++] = nimber_record_item(ranges, i);
    }
    chart->is_map = count == 2;
    chart->across = axis_of(running[0], chart->is_map ? MAP_BINS : SEQUENCE_BINS);
    chart->up = chart->is_map ? axis_of(running[1], MAP_BINS)
                              : (struct axis){chart->outcomes ? "" : _("value"), "0", 2, 1};
    chart->stride = chart->is_map ? axis_bins(&chart->up) : VALUE_BINS;
    return chart->across.count > MOST_CELLS / chart->up.count
               ? N_("a plot goes through every position, and these are too many")
               : NULL;
}

/* It is cut between letters. */
static void write_title(char *title, const char *game, const struct chart *chart, unsigned flags) {
    int length = (int)strnlen(game, LONGEST_GAME);
    while ((game[length] & 0xC0) == 0x80) length--;
    (void)snprintf(title, TITLE, "%.*s%s: %s%s", length, game, game[length] ? "..." : "",
                   flags & NIMBER_MISERE ? _("misere outcomes")
                   : chart->outcomes     ? _("outcomes")
                                         : _("Grundy values"),
                   chart->across.step > 1 || (chart->is_map && chart->up.step > 1) ? _(", in bins") : "");
}

#ifdef WITH_PNG
#define DRAW_PNG chart_draw_png
#else
#define DRAW_PNG NULL
#endif

nimber_status plot_table(nimber_context *context, const char *request, unsigned flags,
                         enum plot_format format, FILE *file, const char **message) {
    char title[TITLE];
    struct gatherer gatherer = {{title, nimber_language(context),
                                 .outcomes = flags & (NIMBER_MISERE | NIMBER_OUTCOMES | NIMBER_ONLY_LOSING)},
                                .cell = 0};
    struct chart *chart = &gatherer.chart;
    bool (*draw)(const struct chart *, FILE *) = format == PLOT_PNG ? DRAW_PNG : chart_draw;
    const char *text;
    nimber_status status = nimber_table_shape(context, request, &text);
    *message = nimber_message(context);
    if (status != NIMBER_OK) return status;
    const nimber_record *shape = nimber_result(context), *ranges = nimber_record_field(shape, "ranges");
    const char *complaint = draw ? choose_axes(ranges, chart)
                                 : N_("this build of nimber draws no PNG: ask for a file that ends in .svg");
    chart->bins = !complaint ? calloc(axis_bins(&chart->across) * chart->stride, sizeof *chart->bins) : NULL;
    if (!chart->bins) {
        *message = complaint ? _(complaint) : _("out of memory");
        return complaint ? NIMBER_BAD_INPUT : NIMBER_MEMORY;
    }
    write_title(title, nimber_record_text(shape, "game"), chart, flags);
    /* The shape lasts only until the period is asked for. */
    char *name = strdup(chart->across.name), *low = strdup(chart->across.low);
    chart->across.name = name;
    chart->across.low = low;
    if (!name || !low) {
        *message = _("out of memory");
        status = NIMBER_MEMORY;
    } else if (nimber_record_count(ranges) == 1 && !chart->outcomes) {
        status = find_period(context, nimber_record_text(shape, "game"), &gatherer);
    }
    if (status == NIMBER_OK) status = nimber_table_cells(context, request, flags, add_cells, &gatherer);
    if (status == NIMBER_OK && !draw(chart, file)) {
        *message = _("the picture could not be written");
        status = NIMBER_SYSTEM;
    }
    free(chart->bins);
    free(name);
    free(low);
    return status;
}
