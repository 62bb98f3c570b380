/* Fraenkel's form of Wythoff's game: the takes from both heaps may differ by less than R, which is above 1.
 *
 * Let x = (2 - R + sqrt(R^2 + 4)) / 2. The pairs of value 0 are (a, a + kR) with a = floor(kx), and those
 * that lose in misere play are (a, a + kR + 1) with a = floor(kx + 1/x) (Fraenkel). The second are the pairs
 * of value 1, and the game is tame (Gurvich). Other values are computed. */
#include "games/games.h"
#include "games/wythoff/moves.h"

enum { TRIED_VALUES = 32 };

/* floor(kx) */
static num times_root(struct env *env, num slack, num k) {
    num root = num_isqrt(env, num_mul(env, num_square(env, k), num_add(env, num_square(env, slack), NUM(4))));
    return num_half(env, num_add(env, root, num_mul(env, k, num_sub(env, NUM(2), slack))));
}

/* floor(kx + n/x), since 1/x is (x + R - 2) / R. */
static num rounded(struct env *env, num slack, num k, num n) {
    num whole = times_root(env, slack, num_add(env, num_mul(env, k, slack), n));
    return num_div(env, num_add(env, whole, num_mul(env, n, num_sub(env, slack, NUM(2)))), slack);
}

static bool has_value(struct part part, uint64_t value) {
    struct env *env = part.game->env;
    num slack = slack_of(part.game);
    return num_is(num_mod(env, gap(part), slack), value) &&
           num_eq(smaller(part), rounded(env, slack, num_div(env, gap(part), slack), NUM(value)));
}

static bool is_fickle(struct part part) { return has_value(part, 0) || has_value(part, 1); }
static bool misere_wins(struct part part) { return !has_value(part, 1); }

/* No value exceeds the sum of the heaps. */
static num largest_value(struct part part) { return num_add(part.game->env, part.at[0], part.at[1]); }

static struct fact know(struct part part) {
    if (num_is(smaller(part), 0)) return exactly(larger(part), NIMBER_BY_THEOREM);
    return has_value(part, 1) ? exactly(NUM(1), NIMBER_BY_THEOREM)
                              : outcome(!has_value(part, 0), NIMBER_BY_THEOREM);
}

static uint64_t effort(struct part part) {
    if (know(part).known == KNOWN_EXACT) return 0;
    uint64_t all = small_values_effort(part, largest_value(part)),
             few = small_values_effort(part, NUM(TRIED_VALUES));
    return all != EFFORT_TOO_MUCH ? all : few != EFFORT_TOO_MUCH ? few + EFFORT_CHEAP : few;
}

static struct fact grundy(struct part part, struct query query) {
    struct fact known = know(part);
    if (query.is_test && known.known != KNOWN_EXACT &&
        (num_le(query.value, NUM(1)) || num_lt(largest_value(part), query.value)))
        return tested(query, false, NIMBER_BY_THEOREM);
    if (query.budget != IN_FULL || fact_answers(known, query)) return known;
    num most = query.is_test ? query.value : largest_value(part);
    if (!query.is_test && small_values_effort(part, most) == EFFORT_TOO_MUCH) most = NUM(TRIED_VALUES);
    size_t value =
        small_values_effort(part, most) == EFFORT_TOO_MUCH ? SIZE_MAX : small_value(part, num_size(most));
    if (value <= most.bits && value != SIZE_MAX) return exactly(NUM(value), NIMBER_BY_SEARCH);
    if (!query.is_test || value == SIZE_MAX) env_fail(part.game->env, NIMBER_NO_THEORY, _(WYTHOFF_TOO_FAR));
    return tested(query, false, NIMBER_BY_SEARCH);
}

/* The pairs whose index is within one of this. */
static void add_pairs_near(struct part part, num index, num value, struct nums *cells) {
    struct env *env = part.game->env;
    num slack = slack_of(part.game);
    for (num k = num_dec(env, num_max(index, NUM(1))); num_le(k, num_inc(env, index)); k = num_inc(env, k)) {
        num a = rounded(env, slack, k, value);
        PUSH(&env->scratch, cells, a);
        PUSH(&env->scratch, cells, num_add(env, a, num_add(env, num_mul(env, k, slack), value)));
    }
}

/* A heap of n is in the pair near n/x, or near n - n/x. */
static enum step next_to(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    struct nums cells = {0};
    num value = num_xor(env, goal.value, NUM(goal.misere));
    if (num_le(largest_value(part), value)) return STEP_DONE;
    if (num_le(value, NUM(1))) {
        add_pairs_near(part, num_div(env, gap(part), slack_of(part.game)), value, &cells);
        for (const num *heap = part.at; heap < part.at + 2; heap++) {
            num starts = rounded(env, slack_of(part.game), NUM(0), *heap);
            add_pairs_near(part, starts, value, &cells);
            add_pairs_near(part, num_sub(env, *heap, starts), value, &cells);
        }
    } else if (num_is(smaller(part), 0)) {
        cells = (struct nums){MOVE(env, NUM(0), value).at, 2, 0};
    } else if (small_values_effort(part, value) != EFFORT_TOO_MUCH) {
        add_cells_of_value(part, num_size(value), &cells);
    } else {
        env_fail(env, NIMBER_NO_THEORY, _(WYTHOFF_TOO_FAR));
    }
    return next_to_cell(part, cells, move);
}

static bool take_of(struct part part IGNORED, struct move move, num *take) {
    *take = move.at[0];
    return !num_is(move.at[1], BOTH) || num_eq(move.at[0], move.at[2]);
}

static void explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    num slack = slack_of(part.game), k = num_div(env, gap(part), slack), extra = NUM(explanation.misere),
        a = rounded(env, slack, k, extra);
    text_add(explanation.text,
             explanation.misere
                 ? _("In misere play the losing pairs are (a, a + kR + 1) with a = floor(kx + 1/x).\n")
                 : _("The losing pairs are (a, a + kR) with a = floor(kx).\n"));
    text_format(explanation.text,
                _("Here x = (2 - R + sqrt(R^2 + 4)) / 2. The heaps differ by %s, so only k = %s could fit, "
                  "and that pair is (%s, %s).\n"),
                num_brief(env, gap(part)), num_brief(env, k), num_brief(env, a),
                num_brief(env, num_add(env, a, num_add(env, num_mul(env, k, slack), extra))));
    text_add(explanation.text, has_value(part, explanation.misere)
                                   ? _("This is that pair, so it loses.\n")
                                   : _("This is not that pair, so it wins.\n"));
}

static const char *open_game(struct game *game) {
    return num_is(game->param[0], 1) ? _("wythoff:1 is written wythoff") : NULL;
}

const struct game_type fraenkel_game = {
    .title = N_("Wythoff's game with unequal takes"),
    FORM("wythoff:$1 $2 $3", FIELD_OF(N_("Takes differ by less than"), "2"), FIELD_OF(N_("First heap"), "5"),
         FIELD_OF(N_("Second heap"), "9")),
    .usage = "wythoff:R A B",
    .summary =
        N_("Take any number from one heap, or from both heaps two numbers that differ by less than R."),
    .example = "wythoff:2 5 9",
    .move_example = N_("2 from 1, or 2 and 3 from 1 and 2"),
    .reason = N_("the losing pairs are (a, a+kR), with a = floor(k*(2-R+sqrt(R^2+4))/2)"),
    .misere_reason =
        N_("the losing pairs are (a, a+kR+1), with a = floor(k*x+1/x) and x = (2-R+sqrt(R^2+4))/2"),
    PARAMS({.name = "r"}),
    WYTHOFF_HOOKS,
    .rules.open = open_game,
    .notation.take_of = take_of,
    .theory.value = grundy,
    .theory.effort = effort,
    .theory.misere = misere_wins,
    .theory.is_fickle = is_fickle,
    .theory.next_to = next_to,
    .theory.explain = explain,
};
