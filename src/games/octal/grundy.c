/* Grundy's game: split a heap into two unequal heaps. No period is known, and the theorem for octal games
 * does not cover it. */
#include "games/games.h"
#include "sequence/heap_game.h"

static unsigned allowed(const struct game *game, num *take) {
    (void)game;
    return num_is(*take, 0) ? LEAVE_TWO : 0;
}

const struct game_type grundy_game = {
    .name = "grundy",
    .aliases = "格兰迪 分堆",
    .title = N_("Grundy's game"),
    FORM("grundy $1", FIELD_OF(N_("Heaps"), "12")),
    .why = WHY_MEX,
    .usage = "grundy N...",
    .summary = N_("Split a heap into two unequal heaps."),
    .example = "grundy 100",
    .move_example = "split 3 from 1",
    .family = &(const struct heap_rule){.allowed = allowed, .unequal = true},
    .gesture = "split",
    .flags = GAME_HEAPS | GAME_TAKES | GAME_SEQUENCE,
    .rules.search_limit = SPLIT_SEARCH_LIMIT,
    SEQUENCE_HOOKS,
};
