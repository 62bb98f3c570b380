/* Euclid's game: subtract a positive multiple of the smaller heap from the larger. A move is the take and the
 * heap's index.
 *
 * With a = qb + r, the options are a chain of q positions down to (r, b), each with all the lower ones as
 * options. So the value is q, or q - 1 if (r, b) has at least q; which comes to floor(a/b - b/a) where both
 * must stay positive (Nivasch). With zero=yes the last step has one more option, and that shows in the value
 * only if every quotient is q: then a^2 - qab - b^2 is plus or minus the square of the gcd. */
#include "games/games.h"

enum { TAKE, HEAP };

/* a >= b, and a is the heap at `index`. */
struct pair {
    struct env *env;
    bool to_zero;
    num a, b;
    size_t index;
};

static struct pair pair_of(struct part part) {
    size_t index = num_lt(part.at[0], part.at[1]);
    return (struct pair){part.game->env, part.game->param[0].bits, part.at[index], part.at[!index], index};
}

static bool is_over(struct pair pair) {
    return num_is(pair.b, 0) || (!pair.to_zero && num_eq(pair.a, pair.b));
}

static bool next(struct part part, struct move *move) {
    struct pair pair = pair_of(part);
    if (is_over(pair)) return false;
    if (move_begin(pair.env, move, 2)) move->at[HEAP] = NUM(pair.index);
    num take = num_add(pair.env, move->at[TAKE], pair.b);
    if (num_lt(pair.a, take) && num_eq(pair.a, pair.b)) return !move->at[HEAP].bits++;
    move->at[TAKE] = take;
    return num_lt(take, pair.a) || (pair.to_zero && num_eq(take, pair.a));
}

static const char *apply(struct part part, struct move move, struct part *left) {
    struct pair pair = pair_of(part);
    size_t index = num_size(move.at[HEAP]);
    if (is_over(pair)) return _("the game is over");
    if (num_lt(part.at[index], pair.a)) return _("a move takes from the larger heap");
    const char *complaint = take_complaint(pair.env, move.at[TAKE], pair.a, pair.b, pair.a);
    if (complaint) return complaint;
    if (!num_is(num_mod(pair.env, move.at[TAKE], pair.b), 0))
        return format(pair.env, _("a move takes a multiple of %s"), num_brief(pair.env, pair.b));
    num rest = num_sub(pair.env, pair.a, move.at[TAKE]);
    if (!pair.to_zero && num_is(rest, 0)) return _("both heaps must stay positive");
    *left = index ? TERM(part.game, pair.b, rest) : TERM(part.game, rest, pair.b);
    return NULL;
}

static bool has_equal_quotients(struct pair pair, num quotient) {
    struct env *env = pair.env;
    num form = num_distance(env, num_mul(env, pair.a, num_sub(env, pair.a, num_mul(env, quotient, pair.b))),
                            num_square(env, pair.b));
    return num_eq(form, num_square(env, num_operate(env, NUM_GCD, pair.a, pair.b)));
}

static num value(struct pair pair) {
    struct env *env = pair.env;
    if (is_over(pair) || num_eq(pair.a, pair.b)) return NUM(!is_over(pair));
    num positive = num_div(env, num_sub(env, num_square(env, pair.a), num_square(env, pair.b)),
                           num_mul(env, pair.a, pair.b));
    num quotient = num_div(env, pair.a, pair.b);
    if (!pair.to_zero || num_is(quotient, 1) || !has_equal_quotients(pair, quotient)) return positive;
    return num_eq(positive, quotient) ? num_dec(env, quotient) : quotient;
}

static struct fact grundy(struct part part, struct query query IGNORED) {
    return exactly(value(pair_of(part)), NIMBER_BY_THEOREM);
}

/* Whoever first has a choice wins in both plays, so they differ only where every move to the end is forced.
 */
static bool misere_wins(struct part part) {
    struct pair pair = pair_of(part);
    bool forced =
        is_over(pair) || (pair.to_zero ? num_eq(pair.a, pair.b) : has_equal_quotients(pair, NUM(1)));
    return num_is(value(pair), 0) == forced;
}

/* The move that leaves so many times b above the remainder; false if that is not legal. */
static bool move_to_step(struct part part, num step, struct move *move) {
    struct pair pair = pair_of(part);
    struct part left;
    move->at[TAKE] = num_mul(pair.env, num_sub(pair.env, num_div(pair.env, pair.a, pair.b), step), pair.b);
    move->at[HEAP] = NUM(pair.index);
    return !apply(part, *move, &left);
}

/* The chain has each value once: the remainder's own, and the others in order. In misere play only one of its
 * lowest three can lose, since the others leave a choice. */
static enum step next_to(struct part part, struct goal goal, struct move *move) {
    struct pair pair = pair_of(part);
    if (num_eq(pair.a, pair.b)) return STEP_DECLINED;
    if (is_over(pair) || !move_begin(pair.env, move, 2)) return STEP_DONE;
    for (uint64_t step = 0; goal.misere && step < 3; step++)
        if (move_to_step(part, NUM(step), move) && !misere_wins(part_after(part, *move))) return STEP_FOUND;
    if (goal.misere) return STEP_DONE;
    num step = num_inc(pair.env, goal.value);
    if (move_to_step(part, NUM(0), move)) {
        num lowest = part_know(part_after(part, *move)).value;
        if (num_le(lowest, goal.value)) step = num_eq(lowest, goal.value) ? NUM(0) : goal.value;
    }
    return move_to_step(part, step, move) ? STEP_FOUND : STEP_DONE;
}

static struct part canonical(struct part part) { return TERM(part.game, pair_of(part).b, pair_of(part).a); }

/* The sum of the quotients, as far as it matters. */
static uint64_t size(struct part part) {
    uint64_t moves = 0;
    for (struct pair pair = pair_of(part); !num_is(pair.b, 0) && moves <= USUAL_SEARCH_LIMIT;) {
        if (num_bit_length(pair.a) > 4096) return UINT64_MAX;
        moves += num_min(num_div(pair.env, pair.a, pair.b), NUM(USUAL_SEARCH_LIMIT + 1)).bits;
        pair = (struct pair){pair.env, .a = pair.b, .b = num_mod(pair.env, pair.a, pair.b)};
    }
    return moves;
}

static struct move read_move(struct part part, struct scan *scan, struct site site) {
    return MOVE(scan->env, take_read(scan), NUM(site.named ? site.named - site.first : pair_of(part).index));
}

static void groups(struct part part, size_t heap, bool misere IGNORED, struct nums *found) {
    struct pair pair = pair_of(part);
    if (!is_over(pair)) equal_groups(pair.env, part.at[heap], pair.b, found);
}

static void explain(struct part part, struct explanation explanation) {
    struct pair pair = pair_of(part);
    struct env *env = pair.env;
    if (is_over(pair)) {
        text_add(explanation.text, _("It has no move, so its value is 0.\n"));
        return;
    }
    num quotient = num_div(env, pair.a, pair.b);
    text_format(explanation.text, "%s = %s * %s + %s\n", num_brief(env, pair.a), num_brief(env, quotient),
                num_brief(env, pair.b), num_brief(env, num_mod(env, pair.a, pair.b)));
    text_add(explanation.text, _("While the quotient is 1, the move is forced. The first player to have a "
                                 "choice can play either side of what follows, and so wins.\n"));
    if (explanation.misere)
        text_add(
            explanation.text,
            misere_wins(part)
                ? _("If there is never a choice, the last to move loses. Here the player to move wins.\n")
                : _("If there is never a choice, the last to move loses. Here the player to move loses.\n"));
    else
        text_format(
            explanation.text,
            _("The value is the quotient or one less, as the later quotients decide: here it is %s.\n"),
            num_brief(env, value(pair)));
}

const struct game_type euclid_game = {
    .name = "euclid",
    .aliases = "欧几里得",
    .title = N_("Euclid's game"),
    FORM("euclid $1 $2", FIELD_OF(N_("First heap"), "25"), FIELD_OF(N_("Second heap"), "7")),
    .why = N_(
        "A player with two or more moves may go as far as the rule allows, or stop one step short and force "
        "the other player to go there. That position either wins or loses, so one of these two moves wins."),
    .usage = "euclid[:zero=yes] A B",
    .summary = N_("Subtract a positive multiple of the smaller heap from the larger, leaving both positive. "
                  "With zero=yes a move may reach 0, which ends the game."),
    .example = "euclid 25 7",
    .move_example = "14 from 1",
    .reason = N_("a position wins when its ratio exceeds the golden ratio, or a move can end the game"),
    .misere_reason = N_("the first player to have a choice wins; if there is none, the last to move loses"),
    PARAMS(
        {.name = "zero", .kind = PARAM_CHOICE, .choices = {"no", "yes"}, .optional = true, .by_name = true}),
    .theory.groups = groups,
    .flags = GAME_HEAPS | GAME_TAKES,
    .width = 2,
    .rules.next = next,
    .rules.apply = apply,
    .notation.read_move = read_move,
    .theory.value = grundy,
    .theory.misere = misere_wins,
    .theory.next_to = next_to,
    .theory.canonical = canonical,
    .rules.size = size,
    .theory.explain = explain,
};
