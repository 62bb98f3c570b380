#include "draw.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "commands.h"
#include "system.h"

enum {
    MOST_COUNTERS = 40,
    MOST_COINS = 24,
    MOST_ITEMS = 30,
    MOST_SIDE = 30,
    TABLE_COLUMNS = 64,
    TABLE_ROWS = 24
};

bool use_colour(void) {
    const char *refused = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return is_terminal(stdout) && !(refused && *refused) && !(terminal && strcmp(terminal, "dumb") == 0);
}

/* Pieces take turns among six colours. */
static void paint(const char *text, size_t piece) {
    if (use_colour())
        printf("\033[%zum%s\033[0m", 31 + (piece + 2) % 6, text);
    else
        printf("%s", text);
}

static const char *entry(const nimber_record *array, size_t index) {
    return nimber_record_text(nimber_record_item(array, index), NULL);
}

/* For drawing only: a huge number comes out as a large one. */
static size_t whole(const nimber_record *array, size_t index) {
    return strtoull(entry(array, index), NULL, 10);
}
static double real(const nimber_record *array, size_t index) { return strtod(entry(array, index), NULL); }

static int columns_of(const char *text) {
    int columns = 0;
    utf8proc_int32_t code;
    for (utf8proc_ssize_t length;
         *text && (length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code)) > 0; text += length)
        columns += utf8proc_charwidth(code);
    return columns;
}

/* Such as "heap 3". It lasts until the next call. */
static const char *label(const nimber_record *term, size_t index) {
    static char text[80];
    (void)snprintf(text, sizeof text, _("%s %zu"), nimber_record_text(term, "noun"),
                   (size_t)strtoull(nimber_record_text(term, "heap"), NULL, 10) + index);
    return text;
}

static void draw_counters(size_t count) {
    for (size_t i = 0; i < count && i < MOST_COUNTERS; i++) paint(i % 5 == 4 ? "o " : "o", 0);
    printf("%s\n", count > MOST_COUNTERS ? "..." : "");
}

/* Coins are numbered, since a move says where it starts. */
static void draw_row(size_t count, int indent) {
    for (size_t i = 0; i < count && i < MOST_COINS; i++) paint(" o ", 0);
    printf("%s\n", count > MOST_COINS ? "..." : "");
    if (!count) return;
    printf("%*s", indent, "");
    for (size_t i = 0; i < count && i < MOST_COINS; i++) printf("%2zu ", i + 1);
    putchar('\n');
}

static void draw_ring(size_t count, int indent) {
    size_t shown = count < (size_t)2 * MOST_COINS ? count : (size_t)2 * MOST_COINS, top = (shown + 1) / 2;
    for (size_t side = 0; side < 2 && shown; side++) {
        printf("%*s%s", side ? indent : 0, "", side ? "'-" : ".-");
        for (size_t i = 0; i < top; i++) paint(side && top + i >= shown ? "--" : "o-", 0);
        printf("%s%s", count > shown ? "...-" : "", side ? "'" : ".\n");
    }
    putchar('\n');
}

static void draw_rest(const nimber_record *item) {
    for (size_t i = 1; i < nimber_record_count(item); i++) printf("%s%s", i > 1 ? "  " : "", entry(item, i));
    putchar('\n');
}

static void draw_items(const nimber_record *term) {
    const nimber_record *items = nimber_record_field(term, "items");
    const char *shape = nimber_record_text(term, "shape");
    size_t first = strtoull(nimber_record_text(term, "heap"), NULL, 10), count = nimber_record_count(items),
           width = 1;
    for (size_t i = 0; i < count && i < MOST_ITEMS; i++) {
        size_t length = strlen(entry(nimber_record_item(items, i), 0));
        if (length > width && length < 20) width = length;
    }
    for (size_t i = 0; i < count && i < MOST_ITEMS; i++) {
        const nimber_record *item = nimber_record_item(items, i);
        int indent = columns_of(label(term, i)) - (int)strlen(label(term, i));
        indent +=
            printf("  %s%s %*s  ", label(term, i), first + i < 10 ? " " : "", (int)width, entry(item, 0));
        if (strcmp(shape, "heaps") == 0)
            draw_counters(whole(item, 0));
        else if (strcmp(shape, "row") == 0)
            draw_row(whole(item, 0), indent < 60 ? indent : 0);
        else if (strcmp(shape, "ring") == 0)
            draw_ring(whole(item, 0), indent < 60 ? indent : 0);
        else
            draw_rest(item);
    }
    if (count > MOST_ITEMS)
        printf(_("  ... and %zu more, up to %s\n"), count - MOST_ITEMS, label(term, count - 1));
}

static void paint_piece(size_t piece, const char *before) {
    printf("%s", before);
    paint((char[]){(char)('a' + piece % 26), '\0'}, piece);
}

/* A piece that stands on a cell has no second corner. */
static void draw_cell(const nimber_record *pieces, size_t row, size_t column, bool bar) {
    for (size_t i = 0; i < nimber_record_count(pieces); i++) {
        const nimber_record *piece = nimber_record_item(pieces, i);
        size_t last = nimber_record_count(piece) - 2;
        if (row < whole(piece, 0) || row > whole(piece, last) || column < whole(piece, 1) ||
            column > whole(piece, last + 1))
            continue;
        if (bar)
            printf("   ");
        else if (!last)
            printf("  @");
        else
            paint_piece(i, "  ");
        return;
    }
    printf("  .");
}

/* The cells of one piece share a letter. A large board shows its first corner. */
static void draw_grid(const nimber_record *term, bool bar) {
    const nimber_record *size = nimber_record_field(term, "size"),
                        *pieces = nimber_record_field(term, "items");
    size_t rows = whole(size, 0), columns = whole(size, 1);
    printf("  %s: %s x %s\n    ", label(term, 0), entry(size, 0), entry(size, 1));
    for (size_t column = 1; column <= columns && column <= MOST_SIDE; column++) printf("%3zu", column);
    putchar('\n');
    for (size_t row = 1; row <= rows && row <= MOST_SIDE; row++) {
        printf("%4zu", row);
        for (size_t column = 1; column <= columns && column <= MOST_SIDE; column++)
            draw_cell(pieces, row, column, bar);
        printf("%s\n", columns > MOST_SIDE ? " ..." : "");
    }
    if (rows > MOST_SIDE) printf("     ...\n");
}

static bool within(double dx, double dy, double radius) { return dx * dx + dy * dy < radius * radius; }

/* A plate too small to cover a character's middle still marks the character that holds its centre. */
static void draw_spot(const nimber_record *size, const nimber_record *plates, double x, double y,
                      const double step[2]) {
    for (size_t i = 0; i < nimber_record_count(plates); i++) {
        double dx = real(nimber_record_item(plates, i), 0) - x,
               dy = real(nimber_record_item(plates, i), 1) - y;
        bool centre = -step[0] < 2 * dx && 2 * dx <= step[0] && -step[1] < 2 * dy && 2 * dy <= step[1];
        if (!centre && !within(dx, dy, real(size, 2))) continue;
        paint_piece(i, "");
        return;
    }
    putchar(within(x - real(size, 0) / 2, y - real(size, 1) / 2, real(size, 3)) ? ' ' : '.');
}

/* A character is about twice as tall as it is wide. */
static void draw_table(const nimber_record *term) {
    const nimber_record *size = nimber_record_field(term, "size"),
                        *plates = nimber_record_field(term, "items");
    double width = real(size, 0), height = real(size, 1);
    printf(_("  %s: %s wide and %s high, with 0,0 at the top left\n"), label(term, 0), entry(size, 0),
           entry(size, 1));
    if (!(width > 0 && height > 0 && width < 1e150 && height < 1e150)) return;
    double unit =
        width / TABLE_COLUMNS > height / (2 * TABLE_ROWS) ? width / TABLE_COLUMNS : height / (2 * TABLE_ROWS);
    int columns = (int)(width / unit + 0.99), rows = (int)(height / unit / 2 + 0.99);
    for (int row = 0; row < rows; row++) {
        const double step[2] = {width / columns, height / rows};
        printf("  ");
        for (int column = 0; column < columns; column++)
            draw_spot(size, plates, (column + 0.5) * step[0], (row + 0.5) * step[1], step);
        putchar('\n');
    }
}

static bool is_listed(const nimber_record *items, size_t row, size_t column) {
    for (size_t i = 0; i < nimber_record_count(items); i++) {
        const nimber_record *item = nimber_record_item(items, i);
        size_t last = nimber_record_count(item) - 1;
        if (whole(item, last) == column && (!last || whole(item, 0) == row)) return true;
    }
    return false;
}

/* A strip has its length as its size; coins have their first number, and the last of each side. */
static void draw_marked(const nimber_record *term, const char *marked, const char *plain) {
    const nimber_record *size = nimber_record_field(term, "size");
    size_t sides = nimber_record_count(size), first = sides > 1 ? whole(size, 0) : 1,
           last = whole(size, sides - 1);
    printf("  %s\n    ", label(term, 0));
    for (size_t column = first; column <= last; column++) printf("%3zu", column);
    for (size_t row = first; row <= (sides > 2 ? whole(size, 1) : first); row++) {
        printf(sides > 2 ? "\n%4zu" : "\n    ", row);
        for (size_t column = first; column <= last; column++)
            printf("%3s", is_listed(nimber_record_field(term, "items"), row, column) ? marked : plain);
    }
    putchar('\n');
}

void draw_term(const nimber_record *term) {
    const char *shape = nimber_record_text(term, "shape"), *caption = nimber_record_text(term, "caption");
    printf(*caption ? "%s (%s)\n" : "%s\n", nimber_record_text(term, "game"), caption);
    if (strcmp(shape, "grid") == 0 || strcmp(shape, "bar") == 0)
        draw_grid(term, strcmp(shape, "bar") == 0);
    else if (strcmp(shape, "table") == 0)
        draw_table(term);
    else if (strcmp(shape, "coins") == 0)
        draw_marked(term, "H", "t");
    else if (strcmp(shape, "strip") == 0)
        draw_marked(term, "x", ".");
    else
        draw_items(term);
}
