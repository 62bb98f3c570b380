#include "canvas.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { SCALE = 2, INK = 0x222222 }; /* pixels to a unit */

/* XML allows no control character, and the library's text is UTF-8. */
static void put_escaped(FILE *file, const char *text) {
    for (; *text; text++)
        if (strchr("<>&\"", *text))
            (void)fprintf(file, "&#%d;", *text);
        else
            (void)fputc((unsigned char)*text < ' ' ? ' ' : *text, file);
}

static void close_path(struct canvas *canvas) {
    if (canvas->open_colour >= 0) (void)fputs("\"/>\n", canvas->file);
    canvas->open_colour = -1;
}

bool canvas_begin(struct canvas *canvas, enum plot_format format, const char *title) {
    canvas->open_colour = -1;
    canvas->pixels = format == PLOT_PNG
                         ? calloc((size_t)canvas->width * (size_t)canvas->height, (size_t)3 * SCALE * SCALE)
                         : NULL;
    if (format == PLOT_PNG && !canvas->pixels) return false;
    if (format == PLOT_SVG) {
        (void)fprintf(canvas->file,
                      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
                      "%d\" role=\"img\" "
                      "font-family=\"sans-serif\" fill=\"#%06x\">\n<title>",
                      canvas->width, canvas->height, canvas->width, canvas->height, INK);
        put_escaped(canvas->file, title);
        (void)fputs("</title>\n", canvas->file);
    }
    canvas_box(canvas, 0, 0, canvas->width, canvas->height, 0xFFFFFF);
    return true;
}

bool canvas_end(struct canvas *canvas) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)(canvas->width * SCALE),
                       .height = (png_uint_32)(canvas->height * SCALE),
                       .format = PNG_FORMAT_RGB};
    close_path(canvas);
    bool written = canvas->pixels ? png_image_write_to_stdio(&image, canvas->file, 0, canvas->pixels, 0, NULL)
                                  : fputs("</svg>\n", canvas->file) >= 0;
    free(canvas->pixels);
    return written && !ferror(canvas->file);
}

static void tint(struct canvas *canvas, long x, long y, long colour, double share) {
    if (x < 0 || y < 0 || x >= (long)canvas->width * SCALE || y >= (long)canvas->height * SCALE || share <= 0)
        return;
    unsigned char *pixel = canvas->pixels + 3 * (y * canvas->width * SCALE + x);
    for (int i = 0; i < 3; i++)
        pixel[i] = (unsigned char)lround(pixel[i] + fmin(share, 1) *
                                                        (double)((colour >> (16 - 8 * i) & 0xFF) - pixel[i]));
}

void canvas_box(struct canvas *canvas, double x, double y, double width, double height, long colour) {
    if (canvas->pixels) {
        for (long row = lround(y * SCALE); row < lround((y + height) * SCALE); row++)
            for (long column = lround(x * SCALE); column < lround((x + width) * SCALE); column++)
                tint(canvas, column, row, colour, 1);
        return;
    }
    if (colour != canvas->open_colour) {
        close_path(canvas);
        (void)fprintf(canvas->file, "<path shape-rendering=\"crispEdges\" fill=\"#%06lx\" d=\"",
                      canvas->open_colour = colour);
    }
    (void)fprintf(canvas->file, "M%.5g %.5gh%.4gv%.4gh-%.4gz", x, y, width, height, width);
}

/* In pixels, with round ends. */
static void stroke(struct canvas *canvas, const double from[2], const double to[2], double radius) {
    double across = to[0] - from[0], down = to[1] - from[1];
    for (long y = lround(fmin(from[1], to[1]) - radius) - 1; y <= lround(fmax(from[1], to[1]) + radius); y++)
        for (long x = lround(fmin(from[0], to[0]) - radius) - 1; x <= lround(fmax(from[0], to[0]) + radius);
             x++) {
            double u = (double)x + 0.5 - from[0], v = (double)y + 0.5 - from[1],
                   along = fmax(0, fmin(1, (u * across + v * down) / (across * across + down * down + 1e-9)));
            tint(canvas, x, y, INK, radius + 0.5 - hypot(u - along * across, v - along * down));
        }
}

static void draw_letter(struct canvas *canvas, double x, double y, double size, const char *points) {
    double unit = size * SCALE / 10, last[2] = {0, 0};
    for (bool down = false; *points; points += down ? 2 : 1) {
        double at[2] = {x * SCALE + (points[0] - '0' + 0.8) * unit, y * SCALE - (points[1] - '2') * unit};
        if (down && *points != ' ')
            stroke(canvas, last, at, unit * (points[0] == points[-2] && points[1] == points[-1] ? 0.7 : 0.4));
        down = *points != ' ';
        memcpy(last, at, sizeof last);
    }
}

void canvas_text(struct canvas *canvas, double x, double y, double size, enum anchor anchor,
                 const char *text) {
    if (!canvas->pixels) {
        close_path(canvas);
        (void)fprintf(canvas->file, "<text x=\"%.5g\" y=\"%.5g\" font-size=\"%g\" text-anchor=\"%s\">", x, y,
                      size, (const char *const[]){"start", "middle", "end"}[anchor]);
        put_escaped(canvas->file, text);
        (void)fputs("</text>\n", canvas->file);
        return;
    }
    x -= (double)strlen(text) * size * LETTER_WIDTH * (int)anchor / 2;
    for (size_t i = 0; text[i]; i++)
        draw_letter(canvas, x + (double)i * size * LETTER_WIDTH, y, size,
                    letter_strokes((unsigned char)text[i]));
}
