/* The mirror strategy. Call a board balanced when a half turn maps its free cells onto themselves and no
 * piece that fits has the centre inside it. Then no piece meets its own image, so the image is always a
 * legal reply and leaves a balanced board: the player to move loses. A board wins if one piece balances it.
 */
#include "board/board.h"

/* The outline of the cells that are free here or in the image, but not in both. */
static struct figure asymmetry(const struct board *board) {
    struct figure outline = board_outline(board);
    return figure_xor(board->env, outline, figure_turn(board->env, outline, HALF_TURN));
}

/* A piece of this side has the middle of the span inside it exactly when it lies between these edges. */
static void central_edges(struct env *env, num span, num side, num *low, num *high) {
    num beyond = num_inc(env, num_half(env, span));
    *low = num_lt(side, beyond) ? num_sub(env, beyond, side) : NUM(0);
    *high = num_sub(env, span, *low);
}

static bool centre_is_open(const struct board *board) {
    for (size_t way = 0; way < board->ways; way++) {
        struct rect window;
        central_edges(board->env, board->rows, board->sides[way], &window.top, &window.bottom);
        central_edges(board->env, board->columns, board->sides[!way], &window.left, &window.right);
        struct rect piece = board_piece(board, way, window.top, window.left);
        if (board_fit(board, window, &piece)) return true;
    }
    return false;
}

/* The standing pieces that have no image, and where their images would stand. */
static struct figure lopsided_pieces(struct part part) {
    struct figure pieces = attack_figure(part);
    return figure_xor(part.game->env, pieces, figure_turn(part.game->env, pieces, HALF_TURN));
}

static bool balanced(struct part part) {
    struct board board = board_of(part);
    if (asymmetry(&board).count) return false;
    if (!rule_of_board(part.game)->piece) return !centre_is_open(&board);
    return !lopsided_pieces(part).count && !attack_centre_is_open(part);
}

static bool balances(struct part part, struct rect piece, struct move *move) {
    struct part left;
    *move = MOVE(part.game->env, piece.top, piece.left, piece.bottom, piece.right);
    return !part.game->type->rules.apply(part, *move, &left) && balanced(left);
}

/* The piece is central, or else it and its image make up the asymmetry, and it shares a corner with that. */
static bool balancing_move(struct part part, struct move *move) {
    struct board board = board_of(part);
    struct env *env = board.env;
    struct figure odd = rule_of_board(part.game)->piece ? lopsided_pieces(part) : asymmetry(&board);
    for (size_t way = 0; way < board.ways && odd.count <= 8; way++) {
        num height = board.sides[way], width = board.sides[!way];
        num top = num_half(env, num_sub(env, board.rows, height)),
            left = num_half(env, num_sub(env, board.columns, width));
        if (!odd.count && balances(part, board_piece(&board, way, top, left), move)) return true;
        for (size_t i = 0; i < 4 * odd.count; i++) {
            top = num_sub(env, odd.at[i / 4 * 2], i & 1 ? height : NUM(0));
            left = num_sub(env, odd.at[i / 4 * 2 + 1], i & 2 ? width : NUM(0));
            if (balances(part, board_piece(&board, way, top, left), move)) return true;
        }
    }
    return false;
}

static bool single_cells(struct part part) {
    struct board board = board_of(part);
    return board.ways == 1 && num_is(board.sides[0], 1) && !rule_of_board(part.game)->piece;
}

struct fact board_know(struct part part) {
    struct board board = board_of(part);
    struct move move;
    if (single_cells(part)) return exactly(NUM(num_bit(board_free_cells(&board), 0)), NIMBER_BY_THEOREM);
    if (balanced(part)) return outcome(false, NIMBER_BY_SYMMETRY);
    if (balancing_move(part, &move)) return outcome(true, NIMBER_BY_SYMMETRY);
    return part_has_move(part) ? nothing_known() : outcome(false, NIMBER_BY_THEOREM);
}

bool board_pick(struct part part, struct goal goal, struct move *move) {
    if (num_is(goal.value, 0) && balancing_move(part, move)) return true;
    return board_effort(part) && !single_cells(part) && board_pick_by_search(part, goal, move);
}

/* A standing piece joins the outline as a point between its corners. */
static struct figure with_pieces(struct part part, struct figure outline) {
    struct env *env = part.game->env;
    struct figure pieces = attack_figure(part);
    num *points = nums_new(env, 2 * (outline.count + pieces.count));
    for (size_t i = 0; i < 2 * outline.count; i++) points[i] = num_twice(env, outline.at[i]);
    for (size_t i = 0; i < 2 * pieces.count; i++)
        points[2 * outline.count + i] = num_inc(env, num_twice(env, pieces.at[i]));
    return figure_new(env, (num[]){num_twice(env, part.at[0]), num_twice(env, part.at[1])}, points,
                      outline.count + pieces.count);
}

struct part board_canonical(struct part part) {
    struct board board = board_of(part);
    struct figure outline = board_outline(&board);
    if (rule_of_board(part.game)->piece) outline = with_pieces(part, outline);
    return (struct part){part.game, 2 + 2 * outline.count, figure_key(board.env, outline, 0)};
}

bool board_reach(struct part part, const struct part *left, size_t count, struct move *move) {
    struct board board = board_of(part), copy = board_of(*left);
    struct figure outline = board_outline(&board), wanted = board_outline(&copy);
    for (unsigned symmetry = 0; count == 1 && symmetry < SYMMETRIES; symmetry++) {
        struct figure piece = figure_xor(board.env, outline, figure_turn(board.env, wanted, symmetry));
        if (piece.count != 4) continue;
        *move = MOVE(board.env, piece.at[0], piece.at[1], piece.at[6], piece.at[7]);
        if (move_leaves(part, *move, *left)) return true;
    }
    return false;
}

void mirror_explain(struct part part, struct text *text) {
    struct board board = board_of(part);
    struct env *env = board.env;
    bool attacks = rule_of_board(part.game)->piece,
         lopsided = asymmetry(&board).count || (attacks && lopsided_pieces(part).count);
    struct move move;
    const char *mirror =
        format(env, _("A half turn maps cell (r, c) to (%s - r, %s - c)."),
               num_brief(env, num_inc(env, board.rows)), num_brief(env, num_inc(env, board.columns)));
    const char *strategy =
        attacks
            ? _("No piece that fits can attack its own mirror image, so each is answered by that image.")
            : _("No piece that fits can overlap its own mirror image, so each is answered by that image.");
    if (!part_has_move(part)) {
        text_add(text, _("No piece fits, so the board loses: its value is 0.\n"));
    } else if (single_cells(part)) {
        text_format(text, _("Every move covers one cell, so only parity counts: the value is %s mod 2.\n"),
                    num_brief(env, board_free_cells(&board)));
    } else if (balanced(part)) {
        text_format(text,
                    _("%s\nIt maps the free cells onto themselves. %s\nThe board loses: its value is 0.\n"),
                    mirror, strategy);
    } else if (balancing_move(part, &move)) {
        text_format(text,
                    lopsided ? _("%s\nLay %s, the mirror move that evens out the two sides.\n")
                             : _("%s\nLay %s, on the centre.\n"),
                    mirror, text_abridge(env, rect_text(env, move_rect(move))));
        text_format(text, _("Then the free cells are symmetric. %s\nSo the board wins.\n"), strategy);
    } else {
        text_add(
            text,
            lopsided ? _("Symmetry says nothing: no one piece makes the free cells symmetric.\n")
            : attacks
                ? _("Symmetry says nothing: a piece at the centre would attack its own mirror image.\n")
                : _("Symmetry says nothing: a piece at the centre would overlap its own mirror image.\n"));
    }
}
