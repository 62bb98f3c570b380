/* Laying pieces, at a cost that depends on the pieces laid and not on the board's size. */
#include <stdlib.h>
#include <string.h>

#include "board/board.h"

void one_cell(const struct game *game, num sides[2]) {
    (void)game;
    sides[0] = sides[1] = NUM(1);
}

struct board board_of(struct part part) {
    const struct piece_rule *rule = part.game->type->family;
    struct board board = {.env = part.game->env,
                          .rows = part.at[0],
                          .columns = part.at[1],
                          .covered = (const struct rect *)(part.at + 2),
                          .count = (part.count - 2) / 4};
    rule->sides(part.game, board.sides);
    board.ways = num_eq(board.sides[0], board.sides[1]) ? 1 : 2;
    return board;
}

struct rect board_piece(const struct board *board, size_t way, num top, num left) {
    return (struct rect){top, left, num_add(board->env, top, board->sides[way]),
                         num_add(board->env, left, board->sides[!way])};
}

static int by_left(const void *a, const void *b) {
    return num_compare(((const struct rect *)a)->left, ((const struct rect *)b)->left);
}

/* In each band of rows the piece slides right past what blocks it. If it runs out of room, nothing changes
 * until one of those blockers ends. */
bool board_fit(const struct board *board, struct rect window, struct rect *piece) {
    struct env *env = board->env;
    num height = num_sub(env, piece->bottom, piece->top), width = num_sub(env, piece->right, piece->left);
    struct rect *near = arena_alloc(&env->scratch, board->count * sizeof *near);
    size_t count = 0;
    for (size_t i = 0; i < board->count; i++)
        if (rects_overlap(board->covered[i], window)) near[count++] = board->covered[i];
    qsort(near, count, sizeof *near, by_left);
    while (num_le(piece->bottom, window.bottom)) {
        num below = num_eq(piece->left, window.left) ? window.bottom : num_inc(env, piece->top);
        for (size_t i = 0; i < count && num_lt(near[i].left, piece->right); i++) {
            if (!rects_overlap(near[i], *piece)) continue;
            piece->left = near[i].right;
            piece->right = num_add(env, piece->left, width);
            below = num_min(below, near[i].bottom);
        }
        if (num_le(piece->right, window.right)) return true;
        *piece =
            (struct rect){below, window.left, num_add(env, below, height), num_add(env, window.left, width)};
        env_tick(env, count + 1);
    }
    return false;
}

bool board_next(struct part part, struct move *move) {
    struct board board = board_of(part);
    bool first = move_begin(board.env, move, 4);
    struct rect last = move_rect(*move), whole = {NUM(0), NUM(0), board.rows, board.columns};
    size_t way = !first && !num_eq(num_sub(board.env, last.bottom, last.top), board.sides[0]);
    struct rect piece = board_piece(&board, way, last.top, first ? NUM(0) : num_inc(board.env, last.left));
    while (!board_fit(&board, whole, &piece)) {
        if (++way == board.ways) return false;
        piece = board_piece(&board, way, NUM(0), NUM(0));
    }
    memcpy(move->at, &piece, sizeof piece);
    return true;
}

static bool is_piece(const struct board *board, struct rect rect) {
    for (size_t way = 0; way < board->ways; way++) {
        struct rect piece = board_piece(board, way, rect.top, rect.left);
        if (num_eq(piece.bottom, rect.bottom) && num_eq(piece.right, rect.right)) return true;
    }
    return false;
}

const char *board_apply(struct part part, struct move move, struct part *left) {
    struct board board = board_of(part);
    struct env *env = board.env;
    struct rect piece = move_rect(move);
    if (!is_piece(&board, piece))
        return format(env, _("a piece covers %s by %s cells, as in %s"), num_brief(env, board.sides[0]),
                      num_brief(env, board.sides[1]), rect_text(env, board_piece(&board, 0, NUM(0), NUM(0))));
    if (num_lt(num_min(piece.top, piece.left), NUM(0)) || num_lt(board.rows, piece.bottom) ||
        num_lt(board.columns, piece.right))
        return _("that piece is off the board");
    env_tick(env, board.count);
    for (size_t i = 0; i < board.count; i++)
        if (rects_overlap(piece, board.covered[i]))
            return format(env, _("that piece overlaps %s"), rect_text(env, board.covered[i]));
    num *at = memcpy(nums_new(env, part.count + 4), part.at, part.count * sizeof *at);
    memcpy(at + part.count, &piece, sizeof piece);
    *left = (struct part){part.game, part.count + 4, at};
    return NULL;
}

struct figure board_outline(const struct board *board) {
    num *points = nums_new(board->env, 8 * (board->count + 1));
    for (size_t i = 0; i <= board->count; i++) {
        struct rect r =
            i < board->count ? board->covered[i] : (struct rect){NUM(0), NUM(0), board->rows, board->columns};
        memcpy(points + 8 * i, (num[]){r.top, r.left, r.top, r.right, r.bottom, r.left, r.bottom, r.right},
               8 * sizeof *points);
    }
    return figure_new(board->env, (num[]){board->rows, board->columns}, points, 4 * (board->count + 1));
}

num board_free_cells(const struct board *board) {
    struct env *env = board->env;
    num cells = num_mul(env, board->rows, board->columns);
    for (const struct rect *r = board->covered; r < board->covered + board->count; r++)
        cells = num_sub(env, cells,
                        num_mul(env, num_sub(env, r->bottom, r->top), num_sub(env, r->right, r->left)));
    return cells;
}
