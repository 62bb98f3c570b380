#include "law/fit/formula.h"

#include <string.h>

#include "rule/parser.h"
#include "rule/print.h"

const struct expr always = {EXPR_NUMBER, .number = {1}, .height = 1}, never = {EXPR_NUMBER, .height = 1};

formula constant(struct env *env, int64_t number) {
    return expr_number(env, number < 0 ? num_sub(env, NUM(0), NUM(-number)) : NUM(number));
}

formula filled_pattern(struct env *env, const char *pattern, const formula values[3]) {
    return expr_copy(
        &env->scratch,
        formula_read(&env->scratch, pattern, (struct scope){(const char *const[]){"x", "y", "z"}, NULL, 3}),
        values);
}

static formula list(struct env *env, enum expr_kind kind, formula first, formula second, struct expr *rest) {
    return expr_node(&env->scratch, kind, OP_NONE,
                     expr_linked(env, first, OP_NONE, expr_linked(env, second, OP_NONE, rest)));
}

formula either(struct env *env, formula a, formula b) {
    if (!a || !b) return NULL;
    if (is_number(a, 0) || is_number(b, 1)) return b;
    return is_number(b, 0) || is_number(a, 1) ? a : list(env, EXPR_OR, a, b, NULL);
}

formula both(struct env *env, formula a, formula b) {
    if (!a || !b) return NULL;
    if (is_number(a, 1) || is_number(b, 0)) return b;
    return is_number(b, 1) || is_number(a, 0) ? a : list(env, EXPR_AND, a, b, NULL);
}

formula negation(struct env *env, formula f) {
    if (!f) return NULL;
    if (f->kind == EXPR_NUMBER) return is_number(f, 0) ? &always : &never;
    formula right = f->kind == EXPR_COMPARE ? f->operands->next : NULL;
    if (right && right->joined == OP_EQUAL && !right->next)
        return expr_joined(env, f->operands, OP_UNEQUAL, right);
    return expr_node(&env->scratch, EXPR_UNARY, OP_NOT, expr_linked(env, f, OP_NONE, NULL));
}

formula choice(struct env *env, formula condition, formula then, formula otherwise) {
    if (!condition || !then || !otherwise) return NULL;
    if (condition->kind == EXPR_NUMBER) return is_number(condition, 0) ? otherwise : then;
    return list(env, EXPR_CHOICE, condition, then, expr_linked(env, otherwise, OP_NONE, NULL));
}

formula condition_choice(struct env *env, formula condition, formula then, formula otherwise) {
    if (!then || !otherwise) return NULL;
    if (is_number(then, 1)) return either(env, condition, otherwise);
    return is_number(otherwise, 0) ? both(env, condition, then) : choice(env, condition, then, otherwise);
}

formula with(struct env *env, formula term, enum op op, int64_t number) {
    if (op == OP_ADD ? !number : (op == OP_MUL || op == OP_DIV) && number == 1) return term;
    return op == OP_ADD && number < 0 ? with(env, term, OP_SUB, -number)
                                      : expr_joined(env, term, op, constant(env, number));
}

formula between(struct env *env, int64_t low, formula term, int64_t high) {
    struct expr *chain = expr_joined(env, constant(env, low), OP_AT_MOST, term);
    chain->operands->next->next = expr_linked(env, constant(env, high), OP_AT_MOST, NULL);
    return chain;
}

formula joined(struct env *env, const formula *terms, size_t count, enum op op) {
    formula all = *terms;
    for (size_t i = 1; i < count; i++) all = expr_joined(env, all, op, terms[i]);
    return all;
}

formula with_constants(struct env *env, formula f, const num *values, size_t count, bool is_condition) {
    formula operand = f->operands;
    if (!expr_is_plain(f)) return f;
    if (f->slots <= count) {
        num value = expr_value(env, f, values);
        return expr_number(env, is_condition ? NUM(!num_is(value, 0)) : value);
    }
    if (f->kind == EXPR_CHOICE && operand->slots <= count)
        return with_constants(
            env, num_is(expr_value(env, operand, values), 0) ? operand->next->next : operand->next, values,
            count, is_condition);
    if (is_condition && (f->kind == EXPR_AND || f->kind == EXPR_OR)) {
        formula all = f->kind == EXPR_AND ? &always : &never;
        for (; operand && !is_number(all, f->kind == EXPR_OR); operand = operand->next)
            all = (f->kind == EXPR_AND ? both : either)(env, all,
                                                        with_constants(env, operand, values, count, true));
        return all;
    }
    struct expr copy = *f, **link = &copy.operands;
    for (; operand; operand = operand->next)
        link = &(*link = expr_linked(env, with_constants(env, operand, values, count, false), operand->joined,
                                     NULL))
                    ->next;
    return expr_made(&env->scratch, copy);
}

size_t formula_length(struct env *env, formula f) {
    struct mark mark = arena_mark(&env->scratch);
    size_t length = strlen(expr_text(env, f, NULL));
    arena_release(&env->scratch, mark);
    return length;
}

formula shorter(struct env *env, formula a, formula b) {
    return !a || (b && formula_length(env, b) < formula_length(env, a)) ? b : a;
}
