/* Fibonacci Nim: take 1 to `limit`; the next limit is K times the take. A part is the heap and the limit.
 *
 * A position wins when the smallest term of the heap's sum is within the limit (Whinihan, Schwenk); for K = 2
 * that is Zeckendorf's sum. A take wins exactly when it is a tail of the sum and less than a Kth of the next
 * term. In misere play nobody wants the last counter, so the heap plays as one smaller. Values other than 0
 * come from a table. */
#include "games/fibonacci/fibonacci.h"
#include "games/games.h"

enum { TABLE_HEAPS = 200000, SHOWN_TERMS = 6 };

static num factor(struct part part) { return part.game->param[0]; }

static const char *open_game(struct game *game) {
    if (!num_is(game->param[0], 2))
        game->reason =
            N_("a heap is one sum of fresh losing heaps, and wins when the smallest is within the limit");
    return NULL;
}

static struct part position(struct game *game, num heap, num limit) {
    return TERM(game, heap, num_min(heap, limit));
}

static bool next(struct part part, struct move *move) {
    return take_next(part.game->env, move, NUM(1), part.at[1]);
}

static const char *apply(struct part part, struct move move, struct part *left) {
    struct env *env = part.game->env;
    const char *complaint = take_complaint(env, move.at[0], part.at[0], NUM(1), part.at[1]);
    if (!complaint)
        *left =
            position(part.game, num_sub(env, part.at[0], move.at[0]), num_mul(env, factor(part), move.at[0]));
    return complaint;
}

static const char *adopt(struct part *term) {
    if (term->count > 2) return _("fibonacci takes a heap and its limit: join several heaps with +");
    if (!term->count) return NULL;
    num heap = term->at[0];
    num limit = term->count == 2 ? term->at[1] : num_dec(term->game->env, num_max(heap, NUM(1)));
    *term = position(term->game, heap, limit);
    return NULL;
}

/* The position that plays normally as this one does under the given play. */
static struct part as_normal(struct part part, bool misere) {
    return misere ? position(part.game, num_dec(part.game->env, part.at[0]), part.at[1]) : part;
}

static num smallest(struct part part) { return term_size(part.game, least_term(part.game, part.at[0])); }

static bool wins(struct part part) { return !num_is(part.at[1], 0) && num_le(smallest(part), part.at[1]); }
static bool misere_wins(struct part part) { return wins(as_normal(part, true)); }
static struct fact know(struct part part) { return outcome(wins(part), NIMBER_BY_THEOREM); }

/* The cursor keeps the tail's top index after the take. */
static enum step next_to(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    if (!num_is(goal.value, 0)) return STEP_DECLINED;
    part = as_normal(part, goal.misere);
    if (num_is(part.at[1], 0)) return STEP_DONE;
    if (move_begin(env, move, 2)) {
        move->at[1] = NUM(least_term(part.game, part.at[0]));
        move->at[0] = term_size(part.game, move->at[1].bits);
    } else {
        struct terms tails = winning_tails(part.game, part.at[0]);
        size_t i = 0;
        while (i < tails.count && tails.at[i] <= move->at[1].bits) i++;
        if (i == tails.count) return STEP_DONE;
        move->at[1] = NUM(tails.at[i]);
        move->at[0] = heap_tail(part.game, part.at[0], tails.at[i]);
    }
    return num_le(move->at[0], part.at[1]) ? STEP_FOUND : STEP_DONE;
}

static bool count_to(struct part part, struct goal goal, num *count) {
    if (!num_is(goal.value, 0)) return false;
    part = as_normal(part, goal.misere);
    struct terms tails = winning_tails(part.game, part.at[0]);
    size_t within = 0;
    for (size_t beyond = tails.count; within < beyond;) {
        size_t middle = (within + beyond) / 2;
        if (num_le(heap_tail(part.game, part.at[0], tails.at[middle]), part.at[1]))
            within = middle + 1;
        else
            beyond = middle;
    }
    *count = NUM(within);
    return true;
}

static uint64_t effort(struct part part) {
    return num_lt(NUM(TABLE_HEAPS), part.at[0]) ? EFFORT_TOO_MUCH : 4 * part.at[0].bits * part.at[0].bits;
}

static struct fact grundy(struct part part, struct query query) {
    struct fact known = know(part);
    if (!needs_work(part, query, known)) return known;
    return exactly(NUM(fibonacci_value(part.game, num_size(part.at[0]), num_size(part.at[1]))),
                   NIMBER_BY_SEARCH);
}

static bool reach(struct part part, const struct part *left, size_t count, struct move *move) {
    *move = MOVE(part.game->env, num_distance(part.game->env, part.at[0], left->at[0]));
    return count == 1 && move_leaves(part, *move, *left);
}

/* A fresh heap above 2 loses only at a term, or in misere play one past it. */
static bool skip_winners(struct game *game, bool misere, struct box box, num *at) {
    struct env *env = game->env;
    if (box.count == 1 && num_lt(NUM(2), *at))
        *at = num_add(env, losing_ceiling(game, num_sub(env, *at, NUM(misere))), NUM(misere));
    return true;
}

static uint64_t size(struct part part) { return num_clamp(part.at[0]); }

static void view(struct part term, struct view *view) {
    view->items.count = 1;
    view->caption = format(term.game->env, _("take at most %s"), num_brief(term.game->env, term.at[1]));
}

static void explain_sum(struct part part, struct text *text) {
    struct env *env = part.game->env;
    struct terms terms = heap_terms(part.game, part.at[0]);
    if (num_is(factor(part), 2))
        text_add(text, _("The Zeckendorf sum, of Fibonacci numbers with no two neighbours:"));
    else
        text_format(text, _("As a sum of fresh losing heaps, each more than %s times the next:"),
                    num_brief(env, factor(part)));
    text_format(text, " %s =", num_brief(env, part.at[0]));
    for (size_t i = terms.count; i-- > 0;) {
        if (terms.count > 2 * SHOWN_TERMS + 1 && i == terms.count - 1 - SHOWN_TERMS) {
            text_format(text, _(" ... (%zu more) +"), i + 1 - SHOWN_TERMS);
            i = SHOWN_TERMS - 1;
        }
        text_format(text, " %s%s", num_brief(env, term_size(part.game, terms.at[i])), i ? " +" : "\n");
    }
}

/* In misere play the counter that nobody wants stands last. */
static void groups(struct part part, size_t heap IGNORED, bool misere, struct nums *found) {
    struct arena *scratch = &part.game->env->scratch;
    num rest = as_normal(part, misere).at[0];
    struct terms terms = num_is(rest, 0) ? (struct terms){0} : heap_terms(part.game, rest);
    for (size_t i = terms.count; i--;) PUSH(scratch, found, term_size(part.game, terms.at[i]));
    if (misere) PUSH(scratch, found, NUM(1));
}

static void explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    part = as_normal(part, explanation.misere);
    if (explanation.misere)
        text_format(explanation.text,
                    _("Whoever takes the last counter loses, so play normally for the other %s.\n"),
                    num_brief(env, part.at[0]));
    if (num_is(part.at[1], 0)) {
        text_add(explanation.text, _("None of them can be taken, so this loses.\n"));
        return;
    }
    explain_sum(part, explanation.text);
    text_format(explanation.text,
                wins(part) ? _("Its smallest term, %s, is within the limit of %s, so this wins.\n")
                           : _("Its smallest term, %s, is beyond the limit of %s, so this loses.\n"),
                num_brief(env, smallest(part)), num_brief(env, part.at[1]));
    if (explanation.alone && explanation.move)
        text_format(explanation.text,
                    _("Take that term: any next one is more than %s times as large, and so out of reach.\n"),
                    num_brief(env, factor(part)));
}

const struct game_type fibonacci_game = {
    .name = "fibonacci",
    .aliases = "fibonacci-nim 斐波那契",
    .title = N_("Fibonacci Nim"),
    FORM("fibonacci $1 $2", FIELD_OF(N_("Heap"), "17"), FIELD_OF(N_("Most to take now"), "16")),
    .why = N_("Taking the smallest term leaves a heap whose smallest term is out of the other player's "
              "reach. Whoever takes only part of a term leaves a rest whose smallest term is within reach of "
              "the reply. So the player who takes whole terms can always go on, and takes the last counter."),
    .usage = "fibonacci[:K] N [LIMIT]",
    .summary =
        N_("Take 1 to LIMIT, at first anything short of the whole heap. The next limit is K (default 2) "
           "times the take."),
    .example = "fibonacci 17",
    .move_example = "2",
    .reason = N_("a heap wins when the smallest term of its Zeckendorf sum is within the limit"),
    .misere_reason = N_("a heap wins when the smallest term of the sum for one less is within the limit"),
    PARAMS({.name = "k", .optional = true, .fallback = {2}}),
    .theory.groups = groups,
    .flags = GAME_TAKES,
    .rules.open = open_game,
    .rules.next = next,
    .rules.apply = apply,
    .rules.adopt = adopt,
    .notation.view = view,
    .theory.as_rule = "move [$1-t, min(k*t, $1-t)] for t in 1..$2",
    .theory.last_number = "max(x, 1) - 1",
    .theory.value = grundy,
    .theory.skip_winners = skip_winners,
    .theory.effort = effort,
    .theory.limit_status = NIMBER_NO_THEORY,
    .theory.limit_message =
        N_("Fibonacci Nim has no formula for its values, and this heap is beyond a table"),
    .theory.misere = misere_wins,
    .theory.next_to = next_to,
    .theory.count_to = count_to,
    .theory.reach = reach,
    .rules.size = size,
    .theory.explain = explain,
};
