/* Near a point, a term of linear arithmetic is a linear form: min, max, abs and ?: keep to one branch, and a
 * remainder stays as it is. Weights are in parts of UNIT, so that most quotients are whole. */
#include <stdlib.h>
#include <string.h>

#include "law/smt/witness.h"

enum { UNIT = 5040, MOST_FACTOR = 1 << 12, MOST_WEIGHT = 1 << 30, MOST_REDUCED = 1 << 8 };

struct survey {
    const struct samples *samples;
    struct point point;
    struct slope variables[SLOTS];
    size_t first_loop, count;
    struct slope *found;
};

static int64_t gcd(int64_t a, int64_t b) { return b ? gcd(b, a % b) : llabs(a); }

/* (a * left + b * right) / divisor; flat if that is out of bounds. */
static struct slope mixed(int64_t a, struct slope left, int64_t b, struct slope right, int64_t divisor) {
    struct slope sum = {0};
    for (size_t i = 0; divisor && i < SLOTS; i++) {
        if ((left.weights[i] && llabs(a) > MOST_FACTOR) || (right.weights[i] && llabs(b) > MOST_FACTOR))
            return (struct slope){0};
        sum.weights[i] = (a * left.weights[i] + b * right.weights[i]) / divisor;
        if (llabs(sum.weights[i]) > MOST_WEIGHT) return (struct slope){0};
    }
    return sum;
}

/* In lowest terms, and positive on its first loop. */
static void note(struct survey *survey, struct slope slope, const struct expr *modulus) {
    int64_t factor = 0, lead = 0;
    for (size_t i = 0; i < SLOTS; i++) factor = gcd(factor, slope.weights[i]);
    for (size_t i = survey->first_loop; !lead && i < survey->first_loop + MOST_LOOPS; i++)
        lead = slope.weights[i];
    if (!lead || survey->count == MOST_SLOPES) return;
    slope = mixed(lead < 0 ? -1 : 1, slope, 0, slope, factor);
    slope.modulus = modulus;
    for (size_t i = 0; i < SLOTS; i++)
        if (llabs(slope.weights[i]) > MOST_REDUCED) return;
    for (size_t i = 0; i < survey->count; i++)
        if (memcmp(&survey->found[i], &slope, sizeof slope) == 0) return;
    survey->found[survey->count++] = slope;
}

static int64_t value_of(const struct survey *survey, const struct expr *expr) {
    int64_t value;
    return sample_value(survey->samples, expr, &survey->point, &value) ? value : 0;
}

/* The value of a fold's operands before this one. */
static int64_t value_before(const struct survey *survey, const struct expr *fold, const struct expr *end) {
    struct expr head = *fold, **link = &head.operands;
    for (const struct expr *operand = fold->operands; operand != end; operand = operand->next) {
        *link = arena_copy(&survey->samples->env->scratch, operand, sizeof *operand);
        link = &(*link)->next;
    }
    *link = NULL;
    return value_of(survey, fold->operands->next == end ? fold->operands : &head);
}

static struct slope slope_of(struct survey *survey, const struct expr *expr);

static struct slope fold_slope(struct survey *survey, const struct expr *fold) {
    struct slope left = slope_of(survey, fold->operands);
    for (const struct expr *operand = fold->operands->next; operand; operand = operand->next) {
        struct slope right = slope_of(survey, operand);
        enum op op = operand->joined;
        int64_t after = value_of(survey, operand);
        if (op == OP_MIN || op == OP_MAX || op == OP_XOR) note(survey, mixed(1, left, -1, right, 1), NULL);
        if (op == OP_MOD) note(survey, left, operand);
        if (op == OP_ADD || op == OP_SUB)
            left = mixed(1, left, op == OP_ADD ? 1 : -1, right, 1);
        else if (op == OP_MUL)
            left = mixed(after, left, value_before(survey, fold, operand), right, 1);
        else if (op == OP_MIN || op == OP_MAX)
            left = (after < value_before(survey, fold, operand)) == (op == OP_MIN) ? right : left;
        else
            left = mixed(op == OP_DIV, left, 0, right, after);
    }
    return left;
}

/* Of "and" and "or", an operand that decides the result is the only one that counts. */
static struct slope slope_of(struct survey *survey, const struct expr *expr) {
    const struct expr *first = expr->operands;
    struct slope slope = {0};
    if (!first) return expr->kind == EXPR_VARIABLE ? survey->variables[expr->slot] : slope;
    if (expr->kind == EXPR_FOLD) return fold_slope(survey, expr);
    for (const struct expr *operand = first; operand && (expr->kind == EXPR_AND || expr->kind == EXPR_OR);
         operand = operand->next)
        if ((value_of(survey, operand) != 0) == (expr->kind == EXPR_OR)) return slope_of(survey, operand);
    slope = slope_of(survey, first);
    if (expr->kind == EXPR_CHOICE)
        return slope_of(survey, value_of(survey, first) ? first->next : first->next->next);
    if (expr->kind == EXPR_UNARY) {
        bool turns = expr->op == OP_NEGATE || value_of(survey, first) < 0;
        if (expr->op != OP_NEGATE) note(survey, slope, NULL);
        return mixed(expr->op != OP_NEGATE && expr->op != OP_ABS ? 0 : turns ? -1 : 1, slope, 0, slope, 1);
    }
    for (const struct expr *operand = first->next; operand; operand = operand->next) {
        struct slope next = slope_of(survey, operand);
        if (expr->kind == EXPR_COMPARE) note(survey, mixed(1, slope, -1, next, 1), NULL);
        slope = next;
    }
    return (struct slope){0};
}

static void survey_clauses(struct survey *survey, const struct rule_move *move) {
    size_t slot = survey->first_loop;
    for (const struct clause *clause = move->clauses; clause; clause = clause->next) {
        if (clause->low) {
            note(survey, mixed(1, survey->variables[slot], -1, slope_of(survey, clause->low), 1), NULL);
            note(survey, mixed(1, survey->variables[slot], -1, slope_of(survey, clause->high), 1), NULL);
        }
        for (const struct expr *member = clause->members; member; member = member->next)
            if (value_of(survey, member) == survey->point.at[slot])
                note(survey, mixed(1, survey->variables[slot], -1, slope_of(survey, member), 1), NULL);
        slot += clause->low || clause->members;
        if (clause->condition) slope_of(survey, clause->condition);
    }
}

size_t move_slopes(const struct samples *samples, enum aim aim, const struct rule_move *move,
                   const struct point *point, struct slope *slopes) {
    const struct subject *subject = samples->law.subject;
    struct survey before = {samples, *point, .first_loop = variable_count(subject), .found = slopes};
    for (size_t i = 0; i < SLOTS; i++)
        before.variables[i].weights[i] = i >= subject->params || subject->free[i] ? UNIT : 0;
    for (size_t i = 0; i < loop_count(move); i++)
        note(&before, before.variables[before.first_loop + i], NULL);
    struct survey after = before;
    size_t slot = subject->params;
    for (const struct expr *result = move->results; result; result = result->next, slot++) {
        after.point.at[slot] = value_of(&before, result);
        after.variables[slot] = slope_of(&before, result);
    }
    after.count = before.count;
    if (move->count && aim != AIM_ANY_MOVE)
        note(&after,
             mixed(1, slope_of(&after, samples->law.formula), -(aim == AIM_VALUE),
                   after.variables[goal_slot(subject)], 1),
             NULL);
    while (slot-- > subject->params) note(&after, after.variables[slot], NULL);
    if (move->count && samples->rule->required) slope_of(&after, samples->rule->required);
    before.count = after.count;
    survey_clauses(&before, move);
    return before.count;
}
