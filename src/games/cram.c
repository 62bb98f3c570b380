/* Cram: lay a domino on two free cells.
 *
 * With both sides even the board is balanced, and loses; with one side even a domino on the centre wins.
 * With both odd, symmetry says nothing. */
#include "board/board.h"

static void sides(const struct game *game, num lengths[2]) {
    (void)game;
    lengths[0] = NUM(1);
    lengths[1] = NUM(2);
}

const struct game_type cram_game = {
    .name = "cram",
    .usage = "cram RxC [PIECE...]",
    .rules =
        "Lay a domino on two free cells. A piece is a cell r,c or a rectangle r,c-r,c; or draw the board, "
        "as in ..x./..../....",
    .example = "cram 4x5",
    .move_example = "1,1-1,2",
    .theory = MIRROR_THEORY,
    .family = &(const struct piece_rule){sides},
    BOARD_HOOKS,
};
