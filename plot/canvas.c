#include "canvas.h"

#include <string.h>

enum { INK = 0x222222 };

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

void canvas_begin(struct canvas *canvas, const char *title) {
    canvas->open_colour = -1;
    (void)fprintf(
        canvas->file,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
        "role=\"img\" font-family=\"sans-serif\" fill=\"#%06x\">\n<title>",
        canvas->width, canvas->height, canvas->width, canvas->height, INK);
    put_escaped(canvas->file, title);
    (void)fputs("</title>\n", canvas->file);
    canvas_box(canvas, 0, 0, canvas->width, canvas->height, 0xFFFFFF);
}

bool canvas_end(struct canvas *canvas) {
    close_path(canvas);
    return fputs("</svg>\n", canvas->file) >= 0 && !ferror(canvas->file);
}

void canvas_box(struct canvas *canvas, double x, double y, double width, double height, long colour) {
    if (colour != canvas->open_colour) {
        close_path(canvas);
        (void)fprintf(canvas->file, "<path shape-rendering=\"crispEdges\" fill=\"#%06lx\" d=\"",
                      canvas->open_colour = colour);
    }
    (void)fprintf(canvas->file, "M%.5g %.5gh%.4gv%.4gh-%.4gz", x, y, width, height, width);
}

void canvas_text(struct canvas *canvas, double x, double y, double size, enum anchor anchor,
                 const char *text) {
    close_path(canvas);
    (void)fprintf(canvas->file, "<text x=\"%.5g\" y=\"%.5g\" font-size=\"%g\" text-anchor=\"%s\">", x, y,
                  size, (const char *const[]){"start", "middle", "end"}[anchor]);
    put_escaped(canvas->file, text);
    (void)fputs("</text>\n", canvas->file);
}
