/* Nim: take any number from one heap.
 *
 * A heap's options are all the smaller heaps, so its value is its size (Bouton). */
#include "games/games.h"

static bool next(struct part part, struct move *move) {
    return take_next(part.game->env, move, NUM(1), part.at[0]);
}

static const char *apply(struct part part, struct move move, struct part *left) {
    num heap = part.at[0], take = move.at[0];
    const char *complaint = take_complaint(part.game->env, take, heap, NUM(1), heap);
    if (!complaint) *left = TERM(part.game, num_sub(part.game->env, heap, take));
    return complaint;
}

static struct fact know(struct part part) { return exactly(part.at[0], NIMBER_BY_THEOREM); }

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    if (num_le(part.at[0], goal.value)) return STEP_DONE;
    return only_move(part.game->env, move, true, num_sub(part.game->env, part.at[0], goal.value));
}

const struct game_type nim_game = {
    .name = "nim",
    .aliases = "尼姆",
    .usage = "nim N...",
    .rules = "Take any number from one heap.",
    .example = "nim 3 4 5",
    .move_example = "2 from 1",
    .theory = "a position loses exactly when its heaps xor to 0",
    .misere_theory = "the heaps xor to 0 in a losing position, but to 1 if none exceeds 1",
    .flags = GAME_HEAPS | GAME_TAKES | GAME_TAME | GAME_SHRINKS,
    .width = 1,
    .next = next,
    .apply = apply,
    .know = know,
    .next_to = next_to,
    .search_limit = HEAP_SEARCH_LIMIT,
};
