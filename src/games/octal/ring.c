/* Take 1 to K adjacent coins from a ring. The gap stays, so the first move leaves a row of Kayles.
 *
 * With K = 1 the value is the parity. A ring of at most K coins can become any shorter row, and those are
 * Nim heaps, so it is one too. A larger ring leaves a non-empty row, which wins; so it loses. */
#include "engine/engine.h"
#include "games/games.h"

static num cap(struct part part) { return part.game->param[0]; }
static bool single_coins(struct part part) { return num_is(cap(part), 1); }
static bool short_ring(struct part part) { return num_le(part.at[0], cap(part)); }

static struct part row_of(struct part part, num coins) {
    return TERM(game_open(part.game->engine, &kayles_game, part.game->param, 1, NULL), coins);
}

static const char *open_game(struct game *game) { return kayles_game.rules.open(game); }

static bool next(struct part part, struct move *move) {
    return take_next(part.game->env, move, NUM(1), num_min(cap(part), part.at[0]));
}

static const char *apply(struct part part, struct move move, struct part *left) {
    const char *complaint = take_complaint(part.game->env, move.at[0], part.at[0], NUM(1), cap(part));
    if (!complaint) *left = row_of(part, num_sub(part.game->env, part.at[0], move.at[0]));
    return complaint;
}

static struct fact grundy(struct part part, struct query query IGNORED) {
    if (single_coins(part)) return exactly(NUM(num_bit(part.at[0], 0)), NIMBER_BY_THEOREM);
    return short_ring(part) ? exactly(part.at[0], NIMBER_BY_THEOREM) : outcome(false, NIMBER_BY_SYMMETRY);
}

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    if (!short_ring(part)) return num_is(goal.value, 0) && !single_coins(part) ? STEP_DONE : STEP_DECLINED;
    if (num_le(part.at[0], goal.value)) return STEP_DONE;
    return only_move(part.game->env, move, true, num_sub(part.game->env, part.at[0], goal.value));
}

static uint64_t effort(struct part part) {
    return short_ring(part) ? 0 : part_effort(row_of(part, part.at[0]));
}

static void explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    if (single_coins(part))
        kayles_game.theory.explain(row_of(part, part.at[0]), explanation);
    else if (short_ring(part))
        text_format(explanation.text,
                    _("The ring is small enough to take whole, so it is a Nim heap of value %s.\n"),
                    num_brief(env, part.at[0]));
    else
        text_format(
            explanation.text,
            _("Any move opens the ring into one row, of %s to %s coins. The reply cuts out that row's middle "
              "and then mirrors each move in the other half, so the ring loses: its value is 0.\n"),
            num_brief(env, num_sub(env, part.at[0], cap(part))), num_brief(env, num_dec(env, part.at[0])));
}

const struct game_type ring_game = {
    .name = "ring",
    .aliases = "环形取硬币",
    .title = N_("Coins in a ring"),
    FORM("ring:$1 $2", FIELD_OF(N_("Most to take"), "2"), FIELD_OF(N_("Coins in each ring"), "9")),
    .why = WHY_MIRROR,
    .usage = "ring:K N...",
    .summary = N_("Take 1 to K adjacent coins from a ring. Gaps stay."),
    .example = "ring:2 9",
    .reason = N_("a ring of more than K coins opens into a row that mirroring wins, unless K is 1 and only "
                 "parity counts"),
    .noun = N_("ring"),
    .shape = "ring",
    PARAMS({.name = "k"}),
    .flags = GAME_HEAPS | GAME_TAKES | GAME_SHRINKS,
    .width = 1,
    .rules.open = open_game,
    .rules.next = next,
    .rules.apply = apply,
    .theory.value = grundy,
    .theory.effort = effort,
    .theory.next_to = next_to,
    .rules.search_limit = SPLIT_SEARCH_LIMIT,
    .theory.explain = explain,
};
