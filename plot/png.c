/* A chart as pixels: librsvg renders its SVG, in the machine's fonts. */
#include <librsvg/rsvg.h>
#include <stdlib.h>

#include "chart.h"
#include "memory_file.h"

enum { SCALE = 2 }; /* pixels to a unit */

static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned count) {
    return fwrite(bytes, 1, count, file) == count ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

static bool render(RsvgHandle *drawing, FILE *file) {
    RsvgRectangle frame = {0};
    if (!rsvg_handle_get_intrinsic_size_in_pixels(drawing, &frame.width, &frame.height)) return false;
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, SCALE * (int)frame.width, SCALE * (int)frame.height);
    cairo_t *pen = cairo_create(surface);
    cairo_scale(pen, SCALE, SCALE);
    bool written = rsvg_handle_render_document(drawing, pen, &frame, NULL) &&
                   cairo_surface_write_to_png_stream(surface, write_bytes, file) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(pen);
    cairo_surface_destroy(surface);
    return written;
}

bool chart_draw_png(const struct chart *chart, FILE *file) {
    struct memory_file svg;
    FILE *stream = memory_open(&svg);
    if (!stream) return false;
    bool drawn = chart_draw(chart, stream);
    drawn = memory_close(&svg) && drawn;
    RsvgHandle *drawing = drawn ? rsvg_handle_new_from_data((const guint8 *)svg.bytes, svg.size, NULL) : NULL;
    bool written = drawing && render(drawing, file);
    if (drawing) g_object_unref(drawing);
    free(svg.bytes);
    return written;
}
