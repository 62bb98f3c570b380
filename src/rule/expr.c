#include "rule/expr.h"

static struct expr *kept(struct env *env, struct expr expr) {
    return arena_copy(&env->scratch, &expr, sizeof expr);
}

struct expr *expr_number(struct env *env, num number) {
    return kept(env, (struct expr){EXPR_NUMBER, .number = number, .height = 1});
}

struct expr *expr_variable(struct env *env, size_t slot) {
    return kept(env, (struct expr){EXPR_VARIABLE, .slot = slot, .height = 1, .slots = slot + 1});
}

struct expr *expr_joined(struct env *env, const struct expr *left, enum op op, const struct expr *right) {
    struct expr *first = kept(env, *left), *second = kept(env, *right);
    first->joined = OP_NONE;
    first->next = second;
    second->joined = op;
    second->next = NULL;
    return kept(env,
                (struct expr){EXPR_FOLD, .operands = first,
                              .height = 1 + (left->height > right->height ? left->height : right->height),
                              .slots = left->slots > right->slots ? left->slots : right->slots});
}

bool expr_reads(const struct expr *expr, size_t slot) {
    for (const struct expr *operand = expr->operands; operand; operand = operand->next)
        if (expr_reads(operand, slot)) return true;
    return expr->kind == EXPR_VARIABLE && expr->slot == slot;
}
