/* A measure that shows that play ends. Each rank in turn is the one, of a few simple kinds, that no remaining
 * move raises and that the most of them lower. */
#include "law/smt/samples.h"

enum { WEIGHED_NUMBERS = 4, WEIGHTS = 5, LARGE = 1 << 24, LOOP_ENDS = 3, TRIES_A_MOVE = 96 };

static int64_t rank_at(const struct rank_term *rank, const struct point *point) {
    int64_t sum = rank->constant;
    for (size_t i = 0; i < MOST_VARIABLES; i++)
        sum += rank->weights[i]
                   ? rank->weights[i] *
                         ((uint64_t)point->at[i] < INT64_MAX / LARGE ? point->at[i] : INT64_MAX / LARGE)
                   : 0;
    return !rank->rising                                       ? sum
           : (uint64_t)sum > (uint64_t)point->at[rank->number] ? sum - point->at[rank->number]
                                                               : 0;
}

struct choice {
    struct move_visitor visitor;
    struct env *env;
    struct points moves; /* in pairs: from, to */
    struct rank_term best;
    size_t lowered;
    int64_t largest; /* of the constants in conditions */
};

static void consider(struct choice *choice, struct rank_term rank) {
    size_t lowered = 0;
    for (size_t i = 0; i < choice->moves.count && choice->lowered < choice->moves.count / 2; i += 2) {
        int64_t change = rank_at(&rank, &choice->moves.at[i + 1]) - rank_at(&rank, &choice->moves.at[i]);
        env_tick(choice->env, 8);
        if (change > 0) return;
        lowered += change < 0;
    }
    if (lowered <= choice->lowered) return;
    choice->lowered = lowered;
    choice->best = rank;
}

static void consider_all(struct choice *choice, const struct subject *subject) {
    size_t first = subject->params, count = subject->numbers, mixtures = 1;
    struct rank_term even = {0}, up = {0}, down = {0};
    for (size_t i = 0; i < count; i++) {
        even.weights[first + i] = 1;
        up.weights[first + i] = down.weights[first + count - 1 - i] = (int64_t)i + 1;
        if (count <= WEIGHED_NUMBERS) mixtures *= WEIGHTS;
    }
    consider(choice, even);
    consider(choice, up);
    consider(choice, down);
    for (size_t mixture = 1; mixture < mixtures; mixture++) {
        struct rank_term rank = {0};
        for (size_t i = 0, rest = mixture; i < count; i++, rest /= WEIGHTS)
            rank.weights[first + i] = (int64_t)(rest % WEIGHTS);
        consider(choice, rank);
    }
    for (size_t number = first; number < first + count; number++) {
        struct rank_term alone = {0};
        alone.weights[number] = 1;
        consider(choice, alone);
        consider(choice,
                 (struct rank_term){.rising = true, .number = number, .constant = choice->largest + 1});
        for (size_t bound = 0; bound < first + count; bound++) {
            struct rank_term lack = {.rising = true, .number = number, .constant = 1};
            lack.weights[bound] = 1;
            consider(choice, lack);
        }
    }
}

static bool add_move(struct move_visitor *visitor, const struct point *from, const struct point *to) {
    struct choice *choice = (struct choice *)visitor;
    PUSH(&choice->env->scratch, &choice->moves, *from);
    PUSH(&choice->env->scratch, &choice->moves, *to);
    return true;
}

/* Where no move is small enough to be sampled, the plain sum is worth a try. */
bool measure_find(const struct samples *samples, struct points also, struct measure *measure) {
    struct env *env = samples->law.subject->engine->env;
    struct choice choice = {{add_move, LOOP_ENDS, 0}, env, .largest = rule_largest_constant(samples->rule)};
    for (size_t i = 0; i < also.count; i++) PUSH(&env->scratch, &choice.moves, also.at[i]);
    for (size_t i = 0; i < samples->positions.count; i++)
        for (const struct rule_move *move = samples->rule->moves; move; move = move->next) {
            choice.visitor.tries = TRIES_A_MOVE;
            if (move->count) sample_moves(samples, move, samples->positions.at[i], &choice.visitor);
        }
    *measure = (struct measure){.count = !choice.moves.count};
    for (size_t i = 0; i < samples->law.subject->numbers; i++)
        measure->ranks->weights[samples->law.subject->params + i] = 1;
    for (; choice.moves.count; measure->count++) {
        choice.lowered = 0;
        consider_all(&choice, samples->law.subject);
        if (!choice.lowered || measure->count == MOST_RANKS) return false;
        measure->ranks[measure->count] = choice.best;
        struct point *at = choice.moves.at;
        size_t kept = 0;
        for (size_t i = 0; i < choice.moves.count; i += 2) {
            if (rank_at(&choice.best, &at[i + 1]) < rank_at(&choice.best, &at[i])) continue;
            at[kept++] = at[i];
            at[kept++] = at[i + 1];
        }
        choice.moves.count = kept;
    }
    return true;
}
