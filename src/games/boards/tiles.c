/* Lay a K by K square on free cells.
 *
 * If both sides of the board have the parity of K, a tile on the centre wins. Otherwise, for K >= 2, a tile
 * can overlap its own mirror image, and symmetry says nothing. */
#include "board/board.h"

static void sides(const struct game *game, num lengths[2]) { lengths[0] = lengths[1] = game->param[0]; }

static bool touch(int64_t rows, int64_t columns, int64_t side) { return rows < side && columns < side; }

const struct game_type tiles_game = {
    .name = "tiles",
    .aliases = "放方块",
    .title = N_("Square tiles"),
    FORM("tiles:$1 $2x$3", FIELD_OF(N_("Side of a tile"), "2"), FIELD_OF(N_("Rows"), "4"),
         FIELD_OF(N_("Columns"), "7")),
    .why = WHY_MIRROR,
    .usage = "tiles:K RxC [PIECE...]",
    .summary = N_("Lay a K by K square on free cells. The board is written as in cram."),
    .example = "tiles:2 4x7",
    .move_example = N_("1,1 (the tile's first cell)"),
    .reason =
        N_("mirroring wins once a half turn pairs up the free cells, unless K is 1 and only parity counts"),
    PARAMS({.name = "k"}),
    .family = &(const struct piece_rule){"tiles", sides, touch, .trim = trim_twins},
    COVER_HOOKS,
};
