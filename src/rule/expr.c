#include "rule/expr.h"

struct expr *expr_node(struct arena *arena, enum expr_kind kind, enum op op, struct expr *operands) {
    struct expr expr = {kind, op, .operands = operands, .height = 1};
    for (const struct expr *operand = operands; operand; operand = operand->next) {
        if (operand->height >= expr.height) expr.height = operand->height + 1;
        if (operand->slots > expr.slots) expr.slots = operand->slots;
    }
    return arena_copy(arena, &expr, sizeof expr);
}

struct expr *expr_number(struct env *env, num number) {
    return arena_copy(&env->scratch, &(struct expr){EXPR_NUMBER, .number = number, .height = 1},
                      sizeof(struct expr));
}

struct expr *expr_variable(struct env *env, size_t slot) {
    return arena_copy(&env->scratch,
                      &(struct expr){EXPR_VARIABLE, .slot = slot, .height = 1, .slots = slot + 1},
                      sizeof(struct expr));
}

struct expr *expr_linked(struct env *env, const struct expr *expr, enum op joined, struct expr *next) {
    struct expr *copy = arena_copy(&env->scratch, expr, sizeof *expr);
    copy->joined = joined;
    copy->next = next;
    return copy;
}

struct expr *expr_joined(struct env *env, const struct expr *left, enum op op, const struct expr *right) {
    return expr_node(&env->scratch, op >= OP_LESS ? EXPR_COMPARE : EXPR_FOLD, OP_NONE,
                     expr_linked(env, left, OP_NONE, expr_linked(env, right, op, NULL)));
}

enum level op_level(enum op op) {
    static const enum level levels[] = {
        [OP_ADD] = LEVEL_SUM,          [OP_SUB] = LEVEL_SUM,     [OP_MUL] = LEVEL_PRODUCT,
        [OP_DIV] = LEVEL_PRODUCT,      [OP_MOD] = LEVEL_PRODUCT, [OP_POWER] = LEVEL_POWER,
        [OP_BIT_AND] = LEVEL_BIT_AND,  [OP_XOR] = LEVEL_XOR,     [OP_SHIFT_LEFT] = LEVEL_SHIFT,
        [OP_SHIFT_RIGHT] = LEVEL_SHIFT};
    return op < COUNT_OF(levels) && levels[op] ? levels[op] : LEVEL_ATOM;
}

/* Whether the operand's own operands can stand in its place in the list. */
static bool continues(const struct expr *list, const struct expr *operand) {
    if (operand->kind != list->kind) return false;
    if (list->kind == EXPR_AND || list->kind == EXPR_OR) return true;
    if (list->kind != EXPR_FOLD || operand != list->operands || !operand->next || !operand->operands->next)
        return false;
    enum op outer = operand->next->joined, inner = operand->operands->next->joined;
    return op_level(outer) >= LEVEL_POWER ? outer == inner && outer != OP_POWER && outer != OP_DIGIT
                                          : op_level(outer) == op_level(inner);
}

static struct expr **copy_operands(struct arena *arena, const struct expr *list,
                                   const struct expr *const *values, struct expr **link) {
    for (const struct expr *operand = list->operands; operand; operand = operand->next) {
        if (continues(list, operand)) {
            link = copy_operands(arena, operand, values, link);
            continue;
        }
        *link = expr_copy(arena, operand, values);
        (*link)->joined = operand->joined;
        link = &(*link)->next;
    }
    return link;
}

struct expr *expr_copy(struct arena *arena, const struct expr *expr, const struct expr *const *values) {
    env_tick(arena->env, 8);
    if (expr->kind == EXPR_VARIABLE && values && values[expr->slot])
        return expr_copy(arena, values[expr->slot], NULL);
    struct expr *operands = NULL;
    copy_operands(arena, expr, values, &operands);
    struct expr *copy = expr_node(arena, expr->kind, expr->op, operands);
    copy->number = num_keep(arena, expr->number);
    copy->slot = expr->slot;
    if (expr->kind == EXPR_VARIABLE) copy->slots = expr->slots;
    return copy;
}

bool expr_equal(const struct expr *a, const struct expr *b) {
    if (a->kind != b->kind || a->op != b->op || a->slot != b->slot || !num_eq(a->number, b->number))
        return false;
    for (a = a->operands, b = b->operands; a && b; a = a->next, b = b->next)
        if (a->joined != b->joined || !expr_equal(a, b)) return false;
    return !a && !b;
}

bool expr_uses(const struct expr *expr, enum op op) {
    for (const struct expr *operand = expr->operands; operand; operand = operand->next)
        if (operand->joined == op || expr_uses(operand, op)) return true;
    return false;
}

bool expr_reads(const struct expr *expr, size_t slot) {
    for (const struct expr *operand = expr->operands; operand; operand = operand->next)
        if (expr_reads(operand, slot)) return true;
    return expr->kind == EXPR_VARIABLE && expr->slot == slot;
}
