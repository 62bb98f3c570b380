/* The colours are Okabe and Ito's, which readers with any common colour blindness can tell apart; values go
 * by lightness alone. */
#include "chart.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLUE = 0x0072B2,
    ORANGE = 0xE69F00,
    VERMILION = 0xD55E00,
    BLACK = 0x000000,
    GREY = 0x888888,
    RULE = 0xE4E4E4,
    BAND = 0xE2F1FA
};
enum { LEFT = 84, TOP = 78, RIGHT = 36, BOTTOM = 62, SHADES = 24, LABEL = 96 };

struct frame {
    struct canvas canvas;
    const struct chart *chart;
    double width, height, legend_x;
};

static long shade(int level) {
    static const int light[] = {0xEC, 0xF4, 0xFA}, dark[] = {0x0B, 0x3C, 0x6B};
    long colour = 0;
    for (size_t i = 0; i < 3; i++)
        colour = colour << 8 | (light[i] + (dark[i] - light[i]) * level / (SHADES - 1));
    return colour;
}

/* A long start is named beside the axis, and the ticks count from it. */
static size_t longest_low(bool vertical) { return vertical ? 8 : 12; }

static uint64_t origin_of(const struct axis *axis, bool vertical) {
    return strlen(axis->low) > longest_low(vertical) ? 0 : strtoull(axis->low, NULL, 10);
}

static double across_at(const struct frame *frame, double offset) {
    return LEFT + frame->width * offset / (double)frame->chart->across.count;
}
static double up_at(const struct frame *frame, double offset) {
    return TOP + frame->height * (1 - offset / (double)frame->chart->up.count);
}

static void draw_axis(struct frame *frame, const struct axis *axis, bool vertical) {
    const struct chart *chart = frame->chart;
    char label[LABEL];
    uint64_t origin = origin_of(axis, vertical), step = 1,
             most = vertical || origin + axis->count < 100000000 ? 9 : 5;
    for (unsigned i = 0; axis->count / step > most; i++) step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    for (uint64_t tick = (origin + step - 1) / step * step; tick - origin < axis->count; tick += step) {
        double offset = (double)(tick - origin) + 0.5;
        (void)snprintf(label, sizeof label, vertical && tick >= 1000000000 && !origin ? "%.4g" : "%.0f",
                       (double)tick);
        if (vertical && frame->chart->outcomes && !frame->chart->is_map)
            (void)snprintf(label, sizeof label, "%s", tick ? _("wins") : _("loses"));
        if (vertical) {
            canvas_box(&frame->canvas, LEFT - 5, up_at(frame, offset) - 0.5, 5, 1, GREY);
            if (!frame->chart->is_map)
                canvas_box(&frame->canvas, LEFT, up_at(frame, offset) - 0.5, frame->width, 1, RULE);
            canvas_text(&frame->canvas, LEFT - 9, up_at(frame, offset) + 4.5, TEXT_SIZE, FROM_END, label);
        } else {
            canvas_box(&frame->canvas, across_at(frame, offset) - 0.5, TOP + frame->height, 1, 6, GREY);
            canvas_text(&frame->canvas, across_at(frame, offset), TOP + frame->height + 22, TEXT_SIZE,
                        FROM_MIDDLE, label);
        }
    }
    size_t digits = strlen(axis->low);
    (void)snprintf(label, sizeof label,
                   digits <= longest_low(vertical) ? "%.30s"
                   : digits <= 24                  ? "%.30s - %s"
                                                   : "%.30s - %.8s...%s",
                   axis->name, axis->low, axis->low + (digits > 24 ? digits - 8 : 0));
    if (vertical)
        canvas_text(&frame->canvas, LEFT - 24, TOP - 8, TEXT_SIZE, FROM_START, label);
    else
        canvas_text(&frame->canvas, LEFT + frame->width / 2, TOP + frame->height + 46, TEXT_SIZE, FROM_MIDDLE,
                    label);
}

static void add_words(struct frame *frame, const char *words) {
    canvas_text(&frame->canvas, frame->legend_x, 52, TEXT_SIZE, FROM_START, words);
    /* A Chinese character has three bytes, and is as wide as it is high. */
    for (; *words; words++) frame->legend_x += TEXT_SIZE * (*words & 0x80 ? 1.0 / 3 : LETTER_WIDTH);
    frame->legend_x += 6;
}

static void add_key(struct frame *frame, long colour, double width, const char *words) {
    canvas_box(&frame->canvas, frame->legend_x + 10, 42, width, 11, colour);
    frame->legend_x += width + 16;
    add_words(frame, words);
}

/* Marks are kept large enough to see, and small enough not to touch. */
static void draw_marks(struct frame *frame, unsigned mark, long colour, double least, const char *words) {
    const struct chart *chart = frame->chart;
    double wide = frame->width * (double)chart->across.step / (double)chart->across.count,
           high = frame->height * (double)chart->up.step / (double)chart->up.count,
           side = fmin(fmin(1.2 * wide, 0.8 * high), 9), width = fmax(chart->is_map ? wide : side, least),
           height = fmax(chart->is_map          ? high
                         : fmin(high, 3) > side ? fmin(high, 3)
                                                : side,
                         least);
    if (!(chart->marks & mark)) return;
    for (size_t column = 0; column < axis_bins(&chart->across); column++)
        for (size_t row = 0, rows = axis_bins(&chart->up); row < rows; row++) {
            const struct bin *bins = chart->bins + column * chart->stride;
            size_t first = row;
            if (!(bins[row].marks & mark)) continue;
            while (height >= high && row + 1 < rows && bins[row + 1].marks & mark) row++;
            canvas_box(&frame->canvas, LEFT + wide * ((double)column + 0.5) - width / 2,
                       TOP + frame->height - high * ((double)row + 0.5) - height / 2, width,
                       height + high * (double)(row - first), colour);
        }
    add_key(frame, colour, 11, words);
}

static void draw_values(struct frame *frame) {
    const struct chart *chart = frame->chart;
    char label[LABEL];
    for (int level = 0; level < SHADES; level++)
        for (size_t i = 0; i < axis_bins(&chart->across) * chart->stride; i++) {
            size_t column = i / chart->stride, row = i % chart->stride;
            if (!(chart->bins[i].marks & HAS_VALUE) ||
                lround(chart->bins[i].largest / chart->largest * (SHADES - 1)) != level)
                continue;
            double left = across_at(frame, (double)(column * chart->across.step)),
                   bottom = up_at(frame, (double)(row * chart->up.step)),
                   right = fmin(across_at(frame, (double)((column + 1) * chart->across.step)),
                                LEFT + frame->width),
                   top = fmax(up_at(frame, (double)((row + 1) * chart->up.step)), TOP);
            canvas_box(&frame->canvas, left, top, right - left, bottom - top, shade(level));
        }
    add_words(frame, _("value 1"));
    for (int level = 0; level < SHADES; level++)
        canvas_box(&frame->canvas, frame->legend_x + 4 * level, 42, 4, 11, shade(level));
    frame->legend_x += 4 * SHADES + 6;
    (void)snprintf(label, sizeof label, "%.10g", chart->largest);
    add_words(frame, label);
}

/* The first period is shaded, and the preperiod ends at a line. */
static void draw_period(struct frame *frame) {
    const struct chart *chart = frame->chart;
    char label[LABEL];
    double origin = strtod(chart->across.low, NULL), count = (double)chart->across.count,
           start = (double)chart->preperiod - origin, from = fmin(fmax(start, 0), count),
           to = fmin(fmax(start + (double)chart->period, 0), count);
    if (to > from)
        canvas_box(&frame->canvas, across_at(frame, from), TOP,
                   fmax(across_at(frame, to) - across_at(frame, from), 2), frame->height, BAND);
    if (start >= 0 && start < count)
        canvas_box(&frame->canvas, across_at(frame, start) - 0.75, TOP, 1.5, frame->height, GREY);
    (void)snprintf(label, sizeof label, _("preperiod %llu"), (unsigned long long)chart->preperiod);
    add_key(frame, GREY, 2, label);
    (void)snprintf(label, sizeof label, chart->saltus ? _("period %llu with saltus %llu") : _("period %llu"),
                   (unsigned long long)chart->period, (unsigned long long)chart->saltus);
    add_key(frame, BAND, 11, label);
}

bool chart_draw(const struct chart *chart, FILE *file) {
    struct frame frame = {.chart = chart,
                          .width = chart->is_map ? 600 : 800,
                          .height = chart->is_map     ? 600
                                    : chart->outcomes ? 120
                                                      : 384,
                          .legend_x = LEFT - 10};
    frame.canvas =
        (struct canvas){file, (int)frame.width + LEFT + RIGHT, (int)frame.height + TOP + BOTTOM, -1};
    canvas_begin(&frame.canvas, chart->title);
    canvas_text(&frame.canvas, LEFT, 27, 17, FROM_START, chart->title);
    if (chart->period) draw_period(&frame);
    draw_axis(&frame, &chart->across, false);
    draw_axis(&frame, &chart->up, true);
    if (chart->is_map && chart->marks & HAS_VALUE) draw_values(&frame);
    draw_marks(&frame, HAS_WIN, chart->is_map ? shade(SHADES / 6) : BLUE, 1,
               chart->is_map || chart->outcomes ? _("wins") : _("value"));
    draw_marks(&frame, HAS_DRAW, GREY, 2, _("draw"));
    draw_marks(&frame, HAS_RARE, ORANGE, 3, _("rare heap"));
    draw_marks(&frame, HAS_LOSS, chart->is_map ? VERMILION : BLACK, chart->is_map ? 2 : 4, _("loses"));
    canvas_box(&frame.canvas, LEFT - 1, TOP, 1, frame.height + 1, GREY);
    canvas_box(&frame.canvas, LEFT, TOP + frame.height, frame.width, 1, GREY);
    return canvas_end(&frame.canvas);
}
