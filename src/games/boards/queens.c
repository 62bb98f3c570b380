/* Place a queen that attacks no other.
 *
 * With both sides odd, a queen on the centre takes every cell that attacks its own image, and mirroring wins.
 * Otherwise symmetry says nothing. */
#include "board/board.h"

static bool touch(int64_t rows, int64_t columns, int64_t side) {
    (void)side;
    return !rows || !columns || rows == columns;
}

const struct game_type queens_game = {
    .name = "queens",
    .aliases = "放皇后",
    .title = N_("Queens"),
    FORM("queens $1x$2", FIELD_OF(N_("Rows"), "6"), FIELD_OF(N_("Columns"), "6")),
    .why = WHY_MIRROR,
    .usage = "queens RxC [PIECE...]",
    .summary = N_("Place a queen that attacks no other. A cell r,c holds a queen, and a rectangle r,c-r,c is "
                  "covered; or draw "
                  "the board, with Q for a queen and x for a covered cell."),
    .example = "queens 6x6",
    .move_example = "2,3",
    .reason = MIRROR_THEORY,
    .family = &(const struct piece_rule){"queens", one_cell, touch, .piece = N_("queen"), .trim = trim_twins},
    ATTACK_HOOKS,
};
