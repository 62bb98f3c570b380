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

static struct fact grundy(struct part part, struct query query IGNORED) {
    return exactly(part.at[0], NIMBER_BY_THEOREM);
}

static struct period period(const struct game *game) {
    (void)game;
    return (struct period){NUM(0), NUM(1), NUM(1)};
}

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    if (num_le(part.at[0], goal.value)) return STEP_DONE;
    return only_move(part.game->env, move, true, num_sub(part.game->env, part.at[0], goal.value));
}

/* Given the other heaps, just one size of the last loses. */
static bool skip_winners(struct game *game, bool misere, struct box box, num *at) {
    size_t last = box.count - 1;
    num losing = NUM(0), largest = NUM(0);
    for (size_t i = 0; i < last; i++) {
        losing = num_xor(game->env, losing, at[i]);
        largest = num_max(largest, at[i]);
    }
    if (misere && num_le(largest, NUM(1))) losing.bits ^= 1;
    if (num_lt(losing, at[last]) || num_lt(box.high[last], losing)) return false;
    at[last] = losing;
    return true;
}

const struct game_type nim_game = {
    .name = "nim",
    .aliases = "尼姆",
    .title = N_("Nim"),
    FORM("nim $1", FIELD_OF(N_("Heaps"), "3 4 5")),
    .why = WHY_XOR,
    .usage = "nim N...",
    .summary = N_("Take any number from one heap."),
    .example = "nim 3 4 5",
    .reason = N_("a position loses exactly when its heaps xor to 0"),
    .misere_reason = N_("the heaps xor to 0 in a losing position, but to 1 if none exceeds 1"),
    .theory.groups = binary_groups,
    .flags = GAME_HEAPS | GAME_TAKES | GAME_TAME | GAME_SHRINKS,
    .width = 1,
    .theory.as_rule = "move [$1-t] for t in 1..$1",
    .rules.next = next,
    .rules.apply = apply,
    .theory.value = grundy,
    .theory.skip_winners = skip_winners,
    .theory.period = period,
    .theory.next_to = next_to,
};
