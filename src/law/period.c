/* The period of a formula in one number, from its tree. From some start on, every part of it rises by a fixed
 * amount over a fixed length. Sums keep that; division by a constant lengthens the period; and once the two
 * sides of a comparison drift apart, it no longer changes. Values are found by evaluating, never by guessing.
 */
#include "law/period.h"

enum { LONGEST = 1 << 22 };

struct analysis {
    struct env *env;
    num *variables;
    size_t slot;
    struct period period; /* that serves every part so far; its saltus is not used */
};

static _Noreturn void give_up(const struct analysis *analysis) {
    env_fail(analysis->env, NIMBER_NO_THEORY, _("the law has no short period"));
}

static num value_at(const struct analysis *analysis, const struct expr *expr, num offset) {
    env_tick(analysis->env, 64);
    analysis->variables[analysis->slot] = num_add(analysis->env, analysis->period.preperiod, offset);
    return expr_value(analysis->env, expr, analysis->variables);
}

static num rise(const struct analysis *analysis, const struct expr *expr) {
    return num_sub(analysis->env, value_at(analysis, expr, analysis->period.length),
                   value_at(analysis, expr, NUM(0)));
}

static bool is_level(const struct analysis *analysis, const struct expr *expr) {
    return num_is(rise(analysis, expr), 0);
}

/* Moves the start on until the sign of the expression repeats too. */
static void settle_sign(struct analysis *analysis, const struct expr *expr) {
    struct env *env = analysis->env;
    num step = rise(analysis, expr), rounds = NUM(0);
    for (uint64_t offset = 0; !num_is(step, 0) && offset < analysis->period.length.bits; offset++)
        rounds = num_max(
            rounds,
            num_inc(env, num_div(env, num_sub(env, NUM(0), value_at(analysis, expr, NUM(offset))), step)));
    analysis->period.preperiod =
        num_add(env, analysis->period.preperiod, num_mul(env, rounds, analysis->period.length));
}

static void analyse_step(struct analysis *analysis, const struct expr *left, enum op op,
                         const struct expr *right) {
    struct env *env = analysis->env;
    bool left_fixed = !expr_reads(left, analysis->slot), right_fixed = !expr_reads(right, analysis->slot);
    if (op == OP_ADD || op == OP_SUB || (op == OP_MUL && (left_fixed || right_fixed))) return;
    if (op >= OP_LESS || op == OP_MIN || op == OP_MAX) {
        settle_sign(analysis, expr_joined(env, left, OP_SUB, right));
    } else if ((op == OP_DIV || op == OP_MOD) && right_fixed) {
        num divisor = num_distance(env, value_at(analysis, right, NUM(0)), NUM(0)),
            factor = num_div(env, divisor, num_operate(env, NUM_GCD, divisor, rise(analysis, left)));
        analysis->period.length = num_mul(env, analysis->period.length, factor);
        if (num_clamp(analysis->period.length) > LONGEST) give_up(analysis);
    } else if (!is_level(analysis, left) || !is_level(analysis, right)) {
        give_up(analysis);
    }
}

/* Branches that rise at different rates need a condition that has come to rest. */
static void analyse_choice(struct analysis *analysis, const struct expr *condition) {
    settle_sign(analysis, condition);
    if (num_eq(rise(analysis, condition->next), rise(analysis, condition->next->next))) return;
    for (uint64_t offset = 1; offset < analysis->period.length.bits; offset++)
        if (num_is(value_at(analysis, condition, NUM(offset)), 0) !=
            num_is(value_at(analysis, condition, NUM(0)), 0))
            give_up(analysis);
}

static void analyse(struct analysis *analysis, const struct expr *expr) {
    const struct expr *left = expr->operands;
    if (expr->kind > EXPR_CHOICE) give_up(analysis);
    for (const struct expr *operand = left; operand; operand = operand->next) analyse(analysis, operand);
    if (!left || expr->op == OP_NEGATE) return;
    if (expr->kind == EXPR_CHOICE && left->next) analyse_choice(analysis, left);
    if (expr->op == OP_ABS) settle_sign(analysis, left);
    for (const struct expr *operand = left; operand && expr->kind != EXPR_CHOICE && expr->op != OP_ABS;
         operand = operand->next) {
        if (expr->kind != EXPR_FOLD && expr->kind != EXPR_COMPARE) {
            if (!is_level(analysis, operand)) give_up(analysis);
        } else if (operand != expr->operands) {
            analyse_step(analysis, left, operand->joined, operand);
            left = expr->kind == EXPR_FOLD ? expr_joined(analysis->env, left, operand->joined, operand)
                                           : operand;
        }
    }
}

/* A part that a condition guards may have no value at all, which also leaves the period unknown. */
struct period formula_period(struct law law) {
    const struct rule *rule = subject_rule(law.subject);
    struct env *env = law.subject->engine->env;
    struct analysis analysis = {env, subject_first(law.subject), law.subject->params, {.length = NUM(1)}};
    struct attempt attempt;
    if (law.subject->numbers != 1 || law.subject->list || law.domain) return (struct period){0};
    if (ATTEMPT_FAILS(env, &attempt)) {
        if (env->failure.status != NIMBER_NO_THEORY && env->failure.status != NIMBER_BAD_INPUT)
            env_raise(env, &env->failure);
        return (struct period){0};
    }
    const struct expr *conditions[] = {rule ? rule->required : NULL, law.of_values ? NULL : law.formula};
    for (size_t i = 0; i < COUNT_OF(conditions); i++)
        if (conditions[i])
            analyse(&analysis, expr_joined(env, conditions[i], OP_EQUAL, expr_number(env, NUM(0))));
    if (law.of_values) analyse(&analysis, law.formula);
    analysis.period.saltus = law.of_values ? rise(&analysis, law.formula) : NUM(0);
    attempt_keep(&attempt);
    return analysis.period;
}
