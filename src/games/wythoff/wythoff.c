/* Wythoff's game: take any number from one heap, or the same number from both.
 *
 * The losing pairs are (floor(k phi), floor(k phi) + k). Every heap size lies in exactly one of them, and so
 * does every difference k, so each of the three directions has one candidate move. In misere play (0, 1)
 * and (2, 2) replace (0, 0) and (1, 2). Only these cells have a misere value other than their value, so
 * the game is tame (Gurvich). Values other than 0 have no formula, and are computed. */
#include "games/games.h"
#include "games/golden.h"
#include "games/wythoff/moves.h"
#include "games/wythoff/wythoff_table.h"

enum { TRIED_VALUES = 32 }; /* for a value beyond the table */

static num available(struct part part, uint64_t from) { return from == BOTH ? smaller(part) : part.at[from]; }

/* The smaller heap of the losing pair whose heaps differ by k. */
static num pair_start(struct env *env, num k, bool misere) {
    if (misere && num_le(k, NUM(1))) return num_is(k, 0) ? NUM(2) : NUM(0);
    return golden_floor(env, k);
}

/* The other heap of the losing pair that contains this one. */
static num partner(struct env *env, num heap, bool misere) {
    if (misere && num_le(heap, NUM(2))) return num_is(heap, 2) ? heap : NUM(1 - heap.bits);
    /* So many pairs start at or below the heap. If the last starts on it, that is its pair. Otherwise it
     * ends pair number heap - starts, whose smaller heap is therefore `starts`. */
    num above = num_inc(env, heap), starts = num_sub(env, golden_floor(env, above), above);
    return num_eq(golden_floor(env, starts), heap) ? num_add(env, heap, starts) : starts;
}

static bool wins(struct part part, bool misere) {
    return !num_eq(smaller(part), pair_start(part.game->env, gap(part), misere));
}

static bool misere_wins(struct part part) { return wins(part, true); }

static bool is_fickle(struct part part) {
    return num_le(larger(part), NUM(2)) && (!wins(part, false) || !wins(part, true));
}

static struct fact know(struct part part) {
    if (num_is(smaller(part), 0)) return exactly(larger(part), NIMBER_BY_THEOREM);
    return outcome(wins(part, false), NIMBER_BY_THEOREM);
}

/* What the heap, or for BOTH the smaller heap, must come down to. */
static num landing(struct part part, struct goal goal, uint64_t from) {
    if (!num_is(goal.value, 0)) return goal.value; /* a lone heap is a Nim heap */
    if (from == BOTH) return pair_start(part.game->env, gap(part), goal.misere);
    return partner(part.game->env, part.at[1 - from], goal.misere);
}

static uint64_t table_effort(struct part part) {
    return wythoff_table_effort(num_clamp(smaller(part)), num_clamp(larger(part)));
}

/* The cells of misere value 1 are those of value 1, with the fickle ones exchanged. */
static enum step next_to_value(struct part part, struct goal goal, struct move *move) {
    struct nums cells = {0};
    if (small_values_effort(part, goal.value) >= (goal.misere ? EFFORT_TOO_MUCH : table_effort(part)))
        return STEP_DECLINED;
    add_cells_of_value(part, num_size(goal.value), &cells);
    for (size_t i = 0; goal.misere && i < cells.count; i += 2)
        if (is_fickle((struct part){part.game, 2, cells.at + i})) cells.at[i] = cells.at[i + 1] = NUM(0);
    for (size_t i = 0; goal.misere && i < 4; i++) PUSH(&part.game->env->scratch, &cells, NUM(i - (i > 0)));
    return next_to_cell(part, cells, move);
}

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    if (!num_is(goal.value, 0) && (goal.misere || !num_is(smaller(part), 0)))
        return next_to_value(part, goal, move);
    for (uint64_t from = move_begin(env, move, 2) ? FIRST : move->at[1].bits + 1; from <= BOTH; from++) {
        num to = landing(part, goal, from);
        if (num_le(available(part, from), to)) continue;
        move->at[0] = num_sub(env, available(part, from), to);
        move->at[1] = NUM(from);
        return STEP_FOUND;
    }
    return STEP_DONE;
}

static uint64_t effort(struct part part) {
    if (num_is(smaller(part), 0)) return 0;
    uint64_t table = table_effort(part), few = small_values_effort(part, NUM(TRIED_VALUES));
    return table != EFFORT_TOO_MUCH || few == EFFORT_TOO_MUCH ? table : EFFORT_CHEAP + few;
}

static struct fact grundy(struct part part, struct query query) {
    struct fact known = know(part);
    if (query.budget != IN_FULL || fact_answers(known, query)) return known;
    num most = query.is_test ? query.value : NUM(TRIED_VALUES);
    uint64_t table = table_effort(part);
    if (table > (query.is_test ? EFFORT_CHEAP : EFFORT_TOO_MUCH - 1) &&
        small_values_effort(part, most) < table) {
        size_t value = small_value(part, num_size(most));
        if (value <= most.bits) return exactly(NUM(value), NIMBER_BY_SEARCH);
        if (query.is_test) return tested(query, false, NIMBER_BY_SEARCH);
    }
    if (table == EFFORT_TOO_MUCH) env_fail(part.game->env, NIMBER_NO_THEORY, _(WYTHOFF_TOO_FAR));
    return exactly(NUM(wythoff_table_value(part.game, num_size(smaller(part)), num_size(larger(part)))),
                   NIMBER_BY_SEARCH);
}

/* The first index from 2 whose pair has its smaller heap at least `low` and its larger at least `high`. Of
 * the heaps from 1 to below x, floor(x / phi) start pairs and the others end them. */
static num first_pair(struct env *env, num low, num high) {
    num starts = num_sub(env, golden_floor(env, low), low);
    num ends = num_sub(env, num_dec(env, num_twice(env, high)), golden_floor(env, high));
    return num_max(NUM(2), num_inc(env, num_max(starts, ends)));
}

/* The losing pairs lie on two rays; this takes the one that enters the box first. */
static bool skip_winners(struct game *game, bool misere, struct box box, num *at) {
    struct env *env = game->env;
    if (box.count > 2) return true;
    num other = partner(env, at[0], misere);
    if (num_le(at[1], other) && num_le(other, box.high[1])) {
        at[1] = other;
        return true;
    }
    if (num_lt(at[0], NUM(2))) return false;
    num above = num_inc(env, at[0]);
    at[0] = num_inc(env, box.high[0]);
    for (size_t flipped = 0; flipped < 2; flipped++) {
        num k = flipped ? first_pair(env, box.low[1], above) : first_pair(env, above, box.low[1]);
        num pair[2] = {golden_floor(env, k), num_add(env, golden_floor(env, k), k)};
        if (num_le(at[0], pair[flipped]) || num_lt(box.high[1], pair[!flipped])) continue;
        at[0] = pair[flipped];
        at[1] = pair[!flipped];
    }
    return true;
}

/* Each heap's share of the losing pair with the same difference, and what is over. */
static void groups(struct part part, size_t heap, bool misere, struct nums *found) {
    struct env *env = part.game->env;
    num start = pair_start(env, gap(part), misere);
    if (num_lt(smaller(part), start)) return;
    num over = num_sub(env, smaller(part), start), kept = num_sub(env, part.at[heap], over);
    if (!num_is(kept, 0)) PUSH(&env->scratch, found, kept);
    if (!num_is(over, 0)) PUSH(&env->scratch, found, over);
}

static void explain_pair(struct part part, bool misere, struct text *text) {
    struct env *env = part.game->env;
    num k = gap(part), start = pair_start(env, k, misere);
    text_format(text,
                _("The heaps %s and %s differ by k = %s, and the losing pair with that index is (%s, %s).\n"),
                num_brief(env, part.at[0]), num_brief(env, part.at[1]), num_brief(env, k),
                num_brief(env, start), num_brief(env, num_add(env, start, k)));
}

static void explain(struct part part, struct explanation explanation) {
    if (!explanation.alone && num_is(smaller(part), 0)) {
        text_add(explanation.text,
                 _("One heap is empty, so the other is a Nim heap and its size is the value.\n"));
        return;
    }
    text_add(explanation.text,
             _("The losing pairs are (floor(k * phi), floor(k * phi) + k), with phi the golden ratio.\n"));
    if (explanation.misere)
        text_add(explanation.text, _("In misere play (0, 1) and (2, 2) replace (0, 0) and (1, 2).\n"));
    struct text first = text_new(part.game->env);
    for (uint64_t k = 0; k < 6; k++) {
        uint64_t start = pair_start(first.env, NUM(k), explanation.misere).bits;
        text_format(&first, "(%zu, %zu), ", (size_t)start, (size_t)(start + k));
    }
    text_format(explanation.text, _("From k = 0 on they are %s...\n"), first.at);
    explain_pair(part, explanation.misere, explanation.text);
    text_add(explanation.text, wins(part, explanation.misere) ? _("This is not that pair, so it wins.\n")
                                                              : _("This is that pair, so it loses.\n"));
    if (!explanation.alone || !explanation.move) return;
    struct part left = part_after(part, *explanation.move);
    struct env *env = part.game->env;
    text_format(explanation.text, _("The move leaves (%s, %s), the losing pair with index %s.\n"),
                num_brief(env, left.at[0]), num_brief(env, left.at[1]), num_brief(env, gap(left)));
}

const struct game_type wythoff_game = {
    .aliases = "威佐夫",
    .title = N_("Wythoff's game"),
    FORM("wythoff $1 $2", FIELD_OF(N_("First heap"), "5"), FIELD_OF(N_("Second heap"), "9")),
    .why = N_("Every number lies in exactly one losing pair, and so does every difference (Beatty). A move "
              "keeps one heap or the difference, so none joins two such pairs. From any other pair, either "
              "the larger heap can come down to the partner of the smaller, or both can come down to the "
              "pair with their difference."),
    .usage = "wythoff A B",
    .summary = N_("Take any number from one heap, or the same number from both."),
    .example = "wythoff 5 9",
    .move_example = N_("2 from 1, or 2 from 1 and 2"),
    .reason = N_("the losing pairs are (floor(k*phi), floor(k*phi)+k), with phi the golden ratio"),
    .misere_reason = N_("the losing pairs are (0,1), (2,2), and (floor(k*phi), floor(k*phi)+k) for k from 2"),
    .with_params = &fraenkel_game,
    .theory.groups = groups,
    WYTHOFF_HOOKS,
    .theory.as_rule =
        "move [$1-t, $2] for t in 1..$1; move [$1, $2-t] for t in 1..$2; move [$1-t, $2-t] for t in 1..$1",
    .theory.value = grundy,
    .theory.skip_winners = skip_winners,
    .theory.effort = effort,
    .theory.is_fickle = is_fickle,
    .theory.misere = misere_wins,
    .theory.next_to = next_to,
    .theory.explain = explain,
};
