/* Pieces that attack, on a board of any size. One that stands on the board is an empty rectangle at its cell,
 * so that it covers nothing; attacks pass over covered cells. */
#include <string.h>

#include "board/board.h"

/* Distances too large for a word keep what a rule can ask of them: which are 0, and whether they are equal.
 */
static bool attacks(struct part part, struct rect a, struct rect b) {
    struct env *env = part.game->env;
    num rows = num_distance(env, a.top, b.top), columns = num_distance(env, a.left, b.left),
        far = NUM(MOST_SPAN);
    int64_t across = (int64_t)num_min(columns, far).bits + (num_le(far, columns) && !num_eq(rows, columns));
    int64_t down = (int64_t)num_min(rows, far).bits;
    return (!down && !across) || rule_of_board(part.game)->touch(down, across, 1);
}

static const struct rect *attacker(struct part part, const struct board *board, struct rect cell) {
    env_tick(board->env, board->count + 1);
    for (const struct rect *piece = board->covered; piece < board->covered + board->count; piece++)
        if (is_standing(*piece) && attacks(part, *piece, cell)) return piece;
    return NULL;
}

/* A piece that holds whole lines leaves nothing in its row, nor anywhere once each row or column has one. */
bool attack_next(struct part part, struct move *move) {
    struct board board = board_of(part);
    bool lines = rule_of_board(part.game)->touch(0, MOST_SPAN, 1);
    size_t standing = 0;
    for (size_t i = 0; i < board.count; i++) standing += is_standing(board.covered[i]);
    if (lines && num_le(num_min(board.rows, board.columns), NUM(standing))) return false;
    while (board_next(part, move)) {
        const struct rect *piece = attacker(part, &board, move_rect(*move));
        if (!piece) return true;
        if (lines && num_eq(piece->top, move->at[0])) move->at[1] = board.columns;
    }
    return false;
}

const char *attack_apply(struct part part, struct move move, struct part *left) {
    struct board board = board_of(part);
    const char *complaint = board_apply(part, move, left);
    const struct rect *piece = complaint ? NULL : attacker(part, &board, move_rect(move));
    if (piece)
        return format(board.env,
                      nums_compare(&piece->top, move.at, 2) ? _("that cell is attacked by the %s on %s")
                                                            : _("that cell is taken by the %s on %s"),
                      _(rule_of_board(part.game)->piece),
                      text_abridge(board.env, rect_text(board.env, *piece)));
    if (!complaint) memcpy((num *)left->at + part.count + 2, move.at, 2 * sizeof(num));
    return complaint;
}

void attack_check(struct part part) {
    struct board board = board_of(part), before = board;
    for (size_t i = 0; i < board.count; i++) {
        struct rect piece = board.covered[i], cell = board_piece(&board, 0, piece.top, piece.left);
        before.count = i;
        const struct rect *other = is_standing(piece) ? attacker(part, &before, piece) : NULL;
        for (size_t j = 0; !other && is_standing(piece) && j < board.count; j++)
            if (rects_overlap(cell, board.covered[j])) other = &board.covered[j];
        if (other)
            env_fail(board.env, NIMBER_BAD_INPUT,
                     is_standing(*other) && nums_compare(&other->top, &piece.top, 2)
                         ? _("the pieces %s and %s attack each other")
                         : _("the pieces %s and %s overlap"),
                     text_abridge(board.env, rect_text(board.env, *other)),
                     text_abridge(board.env, rect_text(board.env, piece)));
    }
}

/* The standing pieces, as points of the board's cells. */
struct figure attack_figure(struct part part) {
    struct board board = board_of(part);
    struct nums points = {nums_new(board.env, 2 * board.count + 1), 0, 0};
    for (const struct rect *piece = board.covered; piece < board.covered + board.count; piece++)
        if (is_standing(*piece))
            points.at[points.count++] = piece->top, points.at[points.count++] = piece->left;
    return figure_new(board.env, (num[]){num_dec(board.env, board.rows), num_dec(board.env, board.columns)},
                      points.at, points.count / 2);
}

/* A cell attacks its own image only if it is on a line through the centre, or is a neighbour of its image. A
 * piece on the centre takes all such cells. With none there, a piece without lines has only the four in the
 * middle to fear. */
bool attack_centre_is_open(struct part part) {
    struct board board = board_of(part);
    struct env *env = board.env;
    struct part left;
    bool odd = num_bit(board.rows, 0) && num_bit(board.columns, 0);
    for (size_t corner = 0; corner < 4; corner++) {
        struct rect cell =
            board_piece(&board, 0, num_half(env, corner & 1 ? num_dec(env, board.rows) : board.rows),
                        num_half(env, corner & 2 ? num_dec(env, board.columns) : board.columns));
        const struct rect *piece = attacker(part, &board, cell);
        if (odd && piece && nums_compare(&piece->top, &cell.top, 2) == 0) return false;
        if (!attack_apply(part, MOVE(env, cell.top, cell.left, cell.bottom, cell.right), &left)) return true;
    }
    return rule_of_board(part.game)->touch(0, MOST_SPAN, 1);
}
