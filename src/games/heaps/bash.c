/* The Bash game, and with several heaps capped Nim: take 1 to M from one heap.
 *
 * The M heaps below n have every remainder modulo M + 1 but that of n, so the value is n mod (M + 1). */
#include "games/games.h"

static num cap(struct part part) { return part.game->param[0]; }
static num cycle(struct part part) { return num_inc(part.game->env, cap(part)); }

static bool next(struct part part, struct move *move) {
    return take_next(part.game->env, move, NUM(1), num_min(part.at[0], cap(part)));
}

static const char *apply(struct part part, struct move move, struct part *left) {
    num heap = part.at[0], take = move.at[0];
    const char *complaint = take_complaint(part.game->env, take, heap, NUM(1), cap(part));
    if (!complaint) *left = TERM(part.game, num_sub(part.game->env, heap, take));
    return complaint;
}

static struct fact grundy(struct part part, struct query query IGNORED) {
    return exactly(num_mod(part.game->env, part.at[0], cycle(part)), NIMBER_BY_THEOREM);
}

static struct period period(const struct game *game) {
    return (struct period){NUM(0), num_inc(game->env, game->param[0]), NUM(0)};
}

static bool largest_take(const struct game *game, num *take) { return *take = game->param[0], true; }

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    if (num_lt(num_min(part.at[0], cap(part)), goal.value)) return STEP_DONE;
    num take = num_mod(env, num_sub(env, part.at[0], goal.value), cycle(part));
    return only_move(env, move, !num_is(take, 0), take);
}

static bool skip_winners(struct game *game, bool misere, struct box box, num *at) {
    struct env *env = game->env;
    if (box.count == 1)
        *at = num_add(env, *at, num_mod(env, num_sub(env, NUM(misere), *at), period(game).length));
    return true;
}

static void groups(struct part part, size_t heap, bool misere IGNORED, struct nums *found) {
    equal_groups(part.game->env, part.at[heap], cycle(part), found);
}

static void explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    num remainder = part_know(part).value;
    const char *round = num_brief(env, cycle(part)), *value = num_brief(env, remainder);
    text_format(explanation.text, _("%s = %s * %s + %s, so the value is the remainder, %s.\n"),
                num_brief(env, part.at[0]), num_brief(env, num_div(env, part.at[0], cycle(part))), round,
                value, value);
    if (!explanation.alone || explanation.misere) return;
    text_format(explanation.text,
                _("A take of k can always be answered by %s - k, so the multiples of %s lose.\n"), round,
                round);
    if (!num_is(remainder, 0))
        text_format(explanation.text, _("Taking the remainder, %s, leaves the multiple %s.\n"), value,
                    num_brief(env, num_sub(env, part.at[0], remainder)));
}

const struct game_type bash_game = {
    .name = "bash",
    .aliases = "capped-nim 巴什",
    .title = N_("Bash game, and capped Nim"),
    FORM("bash:$1 $2", FIELD_OF(N_("Most to take"), "3"), FIELD_OF(N_("Heaps"), "15")),
    .why = N_("A take of 1 to M always changes the remainder modulo M + 1, and can reach every smaller "
              "remainder. So the remainder is the least number that no option has."),
    .usage = "bash:M N...",
    .summary = N_("Take 1 to M from one heap. With several heaps this is capped Nim."),
    .example = "bash:3 15",
    .reason = N_("a heap's value is its remainder modulo M+1, and a position loses when the values xor to 0"),
    PARAMS({.name = "m"}),
    .theory.groups = groups,
    .flags = GAME_HEAPS | GAME_TAKES | GAME_TAME | GAME_SHRINKS,
    .width = 1,
    .theory.as_rule = "move [$1-t] for t in 1..m",
    .rules.next = next,
    .rules.apply = apply,
    .theory.value = grundy,
    .theory.skip_winners = skip_winners,
    .theory.period = period,
    .theory.largest_take = largest_take,
    .theory.next_to = next_to,
    .theory.explain = explain,
};
