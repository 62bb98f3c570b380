/* Place a king that attacks no other.
 *
 * With both sides odd, a king on the centre and then mirroring wins. Otherwise a middle cell attacks its own
 * image, and symmetry says nothing. */
#include "board/board.h"

static bool touch(int64_t rows, int64_t columns, int64_t side) { return rows <= side && columns <= side; }

const struct game_type kings_game = {
    .name = "kings",
    .aliases = "放国王",
    .title = N_("Kings"),
    FORM("kings $1x$2", FIELD_OF(N_("Rows"), "4"), FIELD_OF(N_("Columns"), "6")),
    .why = WHY_MIRROR,
    .usage = "kings RxC [PIECE...]",
    .summary =
        N_("Place a king that attacks no other. The board is written as in queens, with K for a king."),
    .example = "kings 4x6",
    .move_example = "2,3",
    .reason = MIRROR_THEORY,
    .family = &(const struct piece_rule){"kings", one_cell, touch, .piece = N_("king"), .trim = trim_twins},
    ATTACK_HOOKS,
};
