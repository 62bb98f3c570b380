/* Where z3 cannot read a law, its winning moves still tend to show in it: a number is brought to the value of
 * one of the law's terms, or to its xor with that; or the two sides of an equation cross. */
#include "law/strategy.h"

enum { MOST_TERMS = 32, NEAR = 2 };

static void add_terms(const struct loop *loop, const struct expr *expr, struct nums *terms) {
    struct env *env = loop->law.subject->engine->env;
    if (terms->count >= MOST_TERMS || !expr->slots) return;
    if (expr->kind <= EXPR_FOLD) PUSH(&env->scratch, terms, expr_value(env, expr, loop->variables));
    for (const struct expr *operand = expr->operands; operand; operand = operand->next)
        add_terms(loop, operand, terms);
}

static void add_near(const struct loop *loop, num value, struct nums *values) {
    struct env *env = loop->law.subject->engine->env;
    value = num_sub(env, value, NUM(NEAR));
    for (int i = -NEAR; i <= NEAR; i++, value = num_inc(env, value))
        if (num_le(loop->low, value) && num_le(value, loop->high)) PUSH(&env->scratch, values, value);
}

static const struct expr *last_equation(const struct expr *expr) {
    const struct expr *found = NULL;
    for (const struct expr *operand = expr->operands; operand; operand = operand->next) {
        const struct expr *inner = operand->joined == OP_EQUAL ? expr : last_equation(operand);
        if (inner) found = inner;
    }
    return found;
}

/* Whether the left side is the less after the move; -1 if there is no such move. */
static int side_at(const struct loop *loop, const struct expr *equation, num value) {
    struct env *env = loop->law.subject->engine->env;
    struct mark mark = arena_mark(&env->scratch);
    const num *after = loop->option(loop->data, value);
    int side = after ? num_lt(expr_value(env, equation->operands, after),
                              expr_value(env, equation->operands->next, after))
                     : -1;
    arena_release(&env->scratch, mark);
    env_tick(env, 256);
    return side;
}

static void add_crossings(const struct loop *loop, const struct expr *equation, struct nums *values) {
    struct env *env = loop->law.subject->engine->env;
    nums_sort(env, values->at, values->count, 1);
    for (size_t i = 1, count = values->count; i < count; i++) {
        num low = values->at[i - 1], high = values->at[i];
        int side = side_at(loop, equation, low);
        if (side + side_at(loop, equation, high) != 1) continue;
        while (num_lt(num_inc(env, low), high)) {
            num middle = num_half(env, num_add(env, low, high));
            *(side_at(loop, equation, middle) == side ? &low : &high) = middle;
        }
        add_near(loop, low, values);
    }
}

struct nums candidate_values(const struct loop *loop) {
    const struct subject *subject = loop->law.subject;
    struct env *env = subject->engine->env;
    struct nums terms = {0}, values = {0};
    add_terms(loop, loop->law.formula, &terms);
    add_near(loop, loop->low, &values);
    add_near(loop, loop->high, &values);
    for (size_t slot = subject->params; slot < variable_count(subject); slot++) {
        num number = loop->variables[slot],
            top = num_power(env, NUM(2), num_bit_length(num_half(env, number)));
        for (size_t i = 0; i < 2 * terms.count + 1; i++) {
            num target = i / 2 == terms.count ? top
                         : i % 2              ? num_xor(env, number, terms.at[i / 2])
                                              : terms.at[i / 2];
            add_near(loop, target, &values);
            add_near(loop, num_sub(env, number, target), &values);
        }
    }
    const struct expr *equation = loop->option ? last_equation(loop->law.formula) : NULL;
    if (equation) add_crossings(loop, equation, &values);
    return values;
}
