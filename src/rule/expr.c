#include "rule/expr.h"

#include "base/text.h"

num list_new(struct env *env, const num *at, size_t count) {
    return pointer_num(arena_copy(&env->scratch, &(struct nums){(num *)at, count, 0}, sizeof(struct nums)));
}

/* One more than the highest slot below `base` that it reads. */
static size_t slots_below(const struct expr *expr, size_t base) {
    if (expr->slots <= base) return expr->slots;
    size_t slots = expr->kind == EXPR_RECUR ? expr->slot
                   : expr->body             ? slots_below(expr->body, expr->slot)
                                            : 0;
    for (const struct expr *operand = expr->operands; operand; operand = operand->next) {
        size_t own = slots_below(operand, base);
        slots = own > slots ? own : slots;
    }
    return slots < base ? slots : base;
}

struct expr *expr_made(struct arena *arena, struct expr expr) {
    expr.height = 1;
    expr.slots = expr.kind == EXPR_VARIABLE ? expr.slot + 1
                 : expr.kind == EXPR_RECUR  ? expr.slot
                 : expr.body                ? slots_below(expr.body, expr.slot)
                                            : 0;
    for (const struct expr *operand = expr.operands; operand; operand = operand->next) {
        size_t slots = expr.kind == EXPR_EACH ? slots_below(operand, expr.slot) : operand->slots;
        if (operand->height >= expr.height) expr.height = operand->height + 1;
        if (slots > expr.slots) expr.slots = slots;
    }
    return arena_copy(arena, &expr, sizeof expr);
}

struct expr *expr_node(struct arena *arena, enum expr_kind kind, enum op op, struct expr *operands) {
    return expr_made(arena, (struct expr){kind, op, .operands = operands});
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
    struct expr copy = {expr->kind, expr->op, .list = expr->list, .slot = expr->slot};
    copy_operands(arena, expr, values, &copy.operands);
    copy.number = num_keep(arena, expr->number);
    copy.body = expr->body ? expr_copy(arena, expr->body, NULL) : NULL;
    copy.name = expr->name ? string_keep(arena, expr->name) : NULL;
    return expr_made(arena, copy);
}

bool expr_is_plain(const struct expr *expr) {
    for (const struct expr *operand = expr->operands; operand; operand = operand->next)
        if (!expr_is_plain(operand)) return false;
    return expr->kind <= EXPR_CHOICE && !expr->list;
}

bool expr_equal(const struct expr *a, const struct expr *b) {
    if (a->kind != b->kind || a->op != b->op || a->slot != b->slot || !num_eq(a->number, b->number))
        return false;
    if (a->body && !expr_equal(a->body, b->body)) return false;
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
    if (expr->slots <= slot) return false;
    if (expr->body && slot < expr->slot && expr_reads(expr->body, slot)) return true;
    for (const struct expr *operand = expr->operands; operand; operand = operand->next)
        if (expr_reads(operand, slot)) return true;
    return expr->kind == EXPR_VARIABLE && expr->slot == slot;
}
