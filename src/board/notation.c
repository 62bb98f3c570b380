/* Boards as text: "3x4 1,1-1,2 3,3", or a drawing such as "xx../..../..x.". */
#include <string.h>

#include "board/board.h"

static const char *cell_text(struct env *env, num row, num column) {
    return format(env, "%s,%s", num_text(env, row), num_text(env, column));
}

const char *rect_text(struct env *env, struct rect rect) {
    const char *first = cell_text(env, num_inc(env, rect.top), num_inc(env, rect.left));
    const char *last = cell_text(env, rect.bottom, rect.right);
    return is_standing(rect) || strcmp(first, last) == 0 ? first : format(env, "%s-%s", first, last);
}

static struct rect read_cell(struct scan *scan) {
    bool bracket = scan_char(scan, '(');
    const char *at = skip_spaces(scan->at);
    num row = scan_product(scan);
    if (!scan_char(scan, ',')) scan_expected(scan, _("a comma, as in the cell 2,3"));
    num column = scan_product(scan);
    if (bracket || *scan->at == ')') scan_char(scan, ')');
    if (num_is(num_min(row, column), 0)) scan_fail(scan, at, _("rows and columns are counted from 1"));
    return (struct rect){num_dec(scan->env, row), num_dec(scan->env, column), row, column};
}

static struct rect spanning(struct rect a, struct rect b) {
    return (struct rect){num_min(a.top, b.top), num_min(a.left, b.left), num_max(a.bottom, b.bottom),
                         num_max(a.right, b.right)};
}

static struct rect standing(struct rect cell) {
    return (struct rect){cell.top, cell.left, cell.top, cell.left};
}

/* Where pieces attack, a lone cell holds one. */
static struct rect read_rect(struct scan *scan, struct part board) {
    const char *at = scan->at;
    struct rect rect = read_cell(scan);
    bool lone = !scan_char(scan, '-');
    if (!lone) rect = spanning(rect, read_cell(scan));
    if (num_lt(board.at[0], rect.bottom) || num_lt(board.at[1], rect.right))
        scan_fail(scan, at, _("the piece %s is off the board"),
                  text_abridge(scan->env, rect_text(scan->env, rect)));
    return lone && rule_of_board(board.game)->piece ? standing(rect) : rect;
}

static void add_rect(struct env *env, struct nums *numbers, struct rect rect) {
    const num edges[] = {rect.top, rect.left, rect.bottom, rect.right};
    for (size_t i = 0; i < COUNT_OF(edges); i++) PUSH(&env->scratch, numbers, edges[i]);
}

/* Each run of covered cells in a row becomes a rectangle. Rows end at a slash or a line break. */
static void read_drawing(struct scan *scan, const char *marks, struct nums *numbers) {
    size_t rows = 0, columns = strspn(scan->at, marks);
    for (bool more = true; more; rows++) {
        const char *row = scan->at;
        size_t length = strspn(row, marks);
        if (length != columns)
            scan_fail(scan, row, _("the drawing is ragged: row %zu has %zu cells, and row 1 has %zu"),
                      rows + 1, length, columns);
        for (size_t start = strspn(row, "."), end; start < length; start = end + strspn(row + end, ".")) {
            end = start + strspn(row + start, "xX#");
            add_rect(scan->env, numbers,
                     (struct rect){NUM(rows), NUM(start), NUM(rows + (end > start)), NUM(end)});
            end += end == start; /* a standing piece */
        }
        scan->at += length;
        const char *after = scan->at + strspn(scan->at, " \t");
        more = *after == '/' || *after == '\r' || *after == '\n';
        after = more ? skip_spaces(after + 1) : after;
        if (more) scan->at = after;
        more = more && strspn(after, marks);
    }
    if (*scan->at && !is_separator(*scan->at) && *scan->at != '+')
        scan_expected(scan, _("a drawing made of . for free, x or # for covered, and / between rows"));
    const char *next = skip_spaces(scan->at);
    if (drawing_begins(next))
        scan_fail(scan, next, _("the rows of a drawing are joined by /, not by spaces"));
    numbers->at[0] = NUM(rows);
    numbers->at[1] = NUM(columns);
}

/* In order of their tops, each rectangle is compared with those that begin before it ends. */
static void refuse_overlaps(struct env *env, const struct nums *numbers) {
    size_t count = (numbers->count - 2) / 4;
    struct rect *rects = arena_copy(&env->scratch, numbers->at + 2, count * sizeof *rects);
    nums_sort(env, &rects->top, count, 4);
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < count && num_lt(rects[j].top, rects[i].bottom); j++) {
            env_tick(env, 1);
            if (rects_overlap(rects[i], rects[j]))
                env_fail(env, NIMBER_BAD_INPUT, _("the pieces %s and %s overlap"),
                         text_abridge(env, rect_text(env, rects[i])),
                         text_abridge(env, rect_text(env, rects[j])));
        }
}

struct part board_read(struct game *game, struct scan *scan) {
    struct nums numbers = {nums_new(scan->env, 2), 2, 2};
    const char *piece = rule_of_board(game)->piece,
               *marks = piece ? format(scan->env, ".xX#%c%c", *piece, *piece & ~0x20) : ".xX#";
    if (strspn(scan->at, marks) || *scan->at == '/') {
        read_drawing(scan, marks, &numbers);
    } else {
        if (!is_digit(*scan->at)) scan_expected(scan, _("a board such as 3x4 or ..x./..../...."));
        numbers.at[0] = scan_number(scan);
        if (!scan_char(scan, 'x') && !scan_char(scan, 'X'))
            scan_expected(scan, _("an x, as in the board 3x4"));
        numbers.at[1] = scan_number(scan);
    }
    while (is_digit(scan_gap(scan)))
        add_rect(scan->env, &numbers, read_rect(scan, (struct part){game, 2, numbers.at}));
    struct part board = {game, numbers.count, numbers.at};
    if (piece) attack_check(board);
    refuse_overlaps(scan->env, &numbers);
    return board;
}

void board_write(struct part term, struct text *text) {
    struct board board = board_of(term);
    text_format(text, " %sx%s", num_text(board.env, board.rows), num_text(board.env, board.columns));
    for (const struct rect *rect = board.covered; rect < board.covered + board.count; rect++) {
        const char *cells = rect_text(board.env, *rect);
        bool doubled = rule_of_board(term.game)->piece && !is_standing(*rect) && !strchr(cells, '-');
        text_format(text, doubled ? " %s-%s" : " %s", cells, cells);
    }
}

/* Two opposite corners; or, for a square piece, just its first cell. */
struct move board_read_move(struct part part, struct scan *scan, struct site site) {
    (void)site;
    struct board board = board_of(part);
    scan_word(scan, "cover lay place");
    struct rect rect = read_cell(scan);
    if (scan_char(scan, '-') || is_digit(scan_gap(scan)))
        rect = spanning(rect, read_cell(scan));
    else if (board.ways == 1)
        rect = board_piece(&board, 0, rect.top, rect.left);
    return MOVE(scan->env, rect.top, rect.left, rect.bottom, rect.right);
}

void board_write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    text_format(text,
                !words                            ? "%s"
                : rule_of_board(part.game)->piece ? _("place %s")
                                                  : _("cover %s"),
                rect_text(text->env, move_rect(move)));
    site_write(text, N_(" on %s"), part, site, words);
}

void board_view(struct part term, struct view *view) {
    struct env *env = term.game->env;
    struct board board = board_of(term);
    view->size[0] = num_text(env, board.rows);
    view->size[1] = num_text(env, board.columns);
    view->width = 4;
    for (const struct rect *rect = board.covered; rect < board.covered + board.count; rect++) {
        const num edges[] = {num_inc(env, rect->top), num_inc(env, rect->left), rect->bottom, rect->right};
        for (size_t i = 0; i < COUNT_OF(edges); i++)
            PUSH(&env->scratch, &view->items, i >= 2 && is_standing(*rect) ? NULL : num_text(env, edges[i]));
    }
}
