/* A drawing as SVG. The origin is the top left, and colours are 0xRRGGBB. */
#ifndef PLOT_CANVAS_H
#define PLOT_CANVAS_H

#include "plot.h"

enum { TEXT_SIZE = 13 };
enum anchor { FROM_START, FROM_MIDDLE, FROM_END };

struct canvas {
    FILE *file;
    int width, height;
    long open_colour; /* of the SVG path that is being written, or -1 */
};

void canvas_begin(struct canvas *canvas, const char *title);
bool canvas_end(struct canvas *canvas); /* false if the file failed */

void canvas_box(struct canvas *canvas, double x, double y, double width, double height, long colour);

/* `y` is the baseline. */
void canvas_text(struct canvas *canvas, double x, double y, double size, enum anchor anchor,
                 const char *text);

/* No letter is wider than this share of the size, on average. */
#define LETTER_WIDTH 0.6

#endif
