/* A measure that shows that play ends. Each rank in turn is the one, of a few simple kinds, that no remaining
 * move raises and that the most of them lower. */
#include "law/fit/formula.h"
#include "law/smt/samples.h"

enum { WEIGHED_NUMBERS = 4, WEIGHTS = 5, LARGE = 1 << 24, LOOP_ENDS = 3, TRIES_A_MOVE = 96 };

struct choice {
    struct move_visitor visitor;
    const struct samples *samples;
    struct points moves; /* in pairs: from, to */
    formula best;
    size_t lowered;
};

/* What the rank gains by the move that begins at this point. */
static int64_t change_of(const struct choice *choice, formula rank, const struct point *move) {
    int64_t before, after;
    env_tick(choice->samples->env, 8);
    return sample_value(choice->samples, rank, move, &before) &&
                   sample_value(choice->samples, rank, move + 1, &after)
               ? after - before
               : INT64_MAX;
}

static bool is_settled(const struct choice *choice) { return 2 * choice->lowered == choice->moves.count; }

static void consider(struct choice *choice, formula rank) {
    size_t lowered = 0;
    for (size_t i = 0; i < choice->moves.count && !is_settled(choice); i += 2) {
        int64_t change = change_of(choice, rank, &choice->moves.at[i]);
        if (change > 0) return;
        lowered += change < 0;
    }
    if (lowered <= choice->lowered) return;
    choice->lowered = lowered;
    choice->best = rank;
}

static formula number_of(const struct subject *subject, size_t index) {
    return expr_variable(subject->engine->env, subject->params + index);
}

/* A NULL is no term. */
static formula joined_to(struct env *env, formula so_far, enum op op, formula term) {
    return so_far ? expr_joined(env, so_far, op, term) : term;
}

static formula all_joined(const struct subject *subject, enum op op) {
    formula all = NULL;
    for (size_t i = 0; i < subject->numbers; i++)
        all = joined_to(subject->engine->env, all, op, number_of(subject, i));
    return all;
}

static formula weighted_sum(const struct subject *subject, const int64_t *weights) {
    struct env *env = subject->engine->env;
    formula sum = NULL;
    for (size_t i = 0; i < subject->numbers; i++)
        if (weights[i])
            sum = joined_to(env, sum, OP_ADD, with(env, number_of(subject, i), OP_MUL, weights[i]));
    return sum;
}

static void consider_sums(struct choice *choice, const struct subject *subject) {
    size_t count = subject->numbers, mixtures = 1;
    int64_t up[MOST_VARIABLES], down[MOST_VARIABLES], weights[MOST_VARIABLES];
    for (size_t i = 0; i < count; i++) {
        up[i] = down[count - 1 - i] = (int64_t)i + 1;
        if (count <= WEIGHED_NUMBERS) mixtures *= WEIGHTS;
    }
    consider(choice, all_joined(subject, OP_ADD));
    consider(choice, weighted_sum(subject, up));
    consider(choice, weighted_sum(subject, down));
    for (size_t mixture = 1; mixture < mixtures && !is_settled(choice); mixture++) {
        for (size_t i = 0, rest = mixture; i < count; i++, rest /= WEIGHTS)
            weights[i] = (int64_t)(rest % WEIGHTS);
        consider(choice, weighted_sum(subject, weights));
    }
}

/* One number, or what it lacks of a bound. */
static void consider_each(struct choice *choice, const struct subject *subject) {
    struct env *env = choice->samples->env;
    formula largest = constant(env, rule_largest_constant(choice->samples->rule));
    for (size_t i = 0; i < subject->numbers; i++) {
        consider(choice, number_of(subject, i));
        for (size_t bound = 0; bound <= variable_count(subject); bound++)
            consider(choice, PATTERN(env, "max(0, x + 1 - y)",
                                     bound ? expr_variable(env, bound - 1) : largest, number_of(subject, i)));
    }
}

/* Emptying heaps and sharing one out lowers the largest. Levelling two lowers the sum of all differences. */
static void consider_spread(struct choice *choice, const struct subject *subject) {
    struct env *env = choice->samples->env;
    formula spread = NULL;
    for (size_t i = 0; i < subject->numbers; i++)
        for (size_t j = 0; j < i; j++)
            spread = joined_to(env, spread, OP_ADD,
                               PATTERN(env, "abs(x - y)", number_of(subject, i), number_of(subject, j)));
    consider(choice, all_joined(subject, OP_MAX));
    if (spread && !is_settled(choice)) consider(choice, spread);
}

static void add_point(struct choice *choice, struct point point) {
    for (size_t i = 0; i < MOST_VARIABLES; i++)
        if ((uint64_t)point.at[i] > INT64_MAX / LARGE) point.at[i] = INT64_MAX / LARGE;
    PUSH(&choice->samples->env->scratch, &choice->moves, point);
}

static bool add_move(struct move_visitor *visitor, const struct point *from, const struct point *to) {
    add_point((struct choice *)visitor, *from);
    add_point((struct choice *)visitor, *to);
    return true;
}

struct measure measure_by_sum(const struct subject *subject) {
    return (struct measure){{all_joined(subject, OP_ADD)}, 1};
}

/* Where no move is small enough to be sampled, the plain sum is worth a try. */
bool measure_find(const struct samples *samples, struct points also, struct measure *measure) {
    const struct subject *subject = samples->law.subject;
    struct choice choice = {{add_move, LOOP_ENDS, 0}, samples, .best = NULL};
    for (size_t i = 0; i < also.count; i++) add_point(&choice, also.at[i]);
    for (size_t i = 0; i < samples->positions.count; i++)
        for (const struct rule_move *move = samples->rule->moves; move; move = move->next) {
            choice.visitor.tries = TRIES_A_MOVE;
            if (move->count) sample_moves(samples, move, samples->positions.at[i], &choice.visitor);
        }
    *measure = choice.moves.count ? (struct measure){0} : measure_by_sum(subject);
    for (; choice.moves.count; measure->count++) {
        choice.lowered = 0;
        consider_sums(&choice, subject);
        consider_each(&choice, subject);
        if (!choice.lowered) consider_spread(&choice, subject);
        if (!choice.lowered || measure->count == MOST_RANKS) return false;
        measure->ranks[measure->count] = choice.best;
        struct point *at = choice.moves.at;
        size_t kept = 0;
        for (size_t i = 0; i < choice.moves.count; i += 2) {
            if (change_of(&choice, choice.best, &at[i]) < 0) continue;
            at[kept++] = at[i];
            at[kept++] = at[i + 1];
        }
        choice.moves.count = kept;
    }
    return true;
}
