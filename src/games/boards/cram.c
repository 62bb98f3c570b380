/* Cram: lay a domino on two free cells.
 *
 * With both sides even the board is balanced, and loses; with one side even a domino on the centre wins.
 * With both odd, symmetry says nothing. */
#include "board/board.h"
#include "board/dominoes.h"

static void sides(const struct game *game, num lengths[2]) {
    (void)game;
    lengths[0] = NUM(1);
    lengths[1] = NUM(2);
}

static bool touch(int64_t rows, int64_t columns, int64_t side) {
    (void)side;
    return rows + columns == 1;
}

/* A leaf has one neighbour, its hub. Keep one leaf a hub, and drop each other cell whose neighbours are all
 * hubs: a domino on it and a hub leaves the same as one on that hub and its leaf, as both cells stay useless
 * to the rest. */
static bits trim(const struct graph *graph, bits cells) {
    bits hubs = 0, kept = 0;
    FOR_EACH_BIT(cell, cells) {
        bits around = graph->touching[cell] & cells;
        if (around & (around - 1) || !(around & ~hubs)) continue;
        hubs |= around;
        kept |= bit(cell);
    }
    FOR_EACH_BIT(cell, cells & ~hubs & ~kept)
    if (!(graph->touching[cell] & cells & ~hubs)) cells &= ~bit(cell);
    return cells;
}

const struct game_type cram_game = {
    .name = "cram",
    .aliases = "放骨牌",
    .title = N_("Cram (dominoes)"),
    FORM("cram $1x$2", FIELD_OF(N_("Rows"), "4"), FIELD_OF(N_("Columns"), "5")),
    .why = WHY_MIRROR,
    .usage = "cram RxC [PIECE...]",
    .summary =
        N_("Lay a domino on two free cells. A piece is a cell r,c or a rectangle r,c-r,c; or draw the board, "
           "as in ..x./..../...."),
    .example = "cram 4x5",
    .move_example = "1,1-1,2",
    .reason = MIRROR_THEORY,
    .family = &(const struct piece_rule){"cram", sides, touch, .pairs = true, .trim = trim,
                                         .packing = dominoes_packing},
    COVER_HOOKS,
};
