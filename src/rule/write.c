/* An expression in the rule language, with only the brackets that a reader wants. */
#include "rule/parser.h"
#include "rule/print.h"

static enum level level_of(const struct expr *expr) {
    switch (expr->kind) {
    case EXPR_NUMBER: return num_lt(expr->number, NUM(0)) ? LEVEL_SIGNED : LEVEL_ATOM;
    case EXPR_UNARY:
        return expr->op == OP_NEGATE ? LEVEL_SIGNED : expr->op == OP_NOT ? LEVEL_NOT : LEVEL_ATOM;
    case EXPR_FOLD: return expr->operands->next ? op_level(expr->operands->next->joined) : LEVEL_ATOM;
    case EXPR_COMPARE: return LEVEL_COMPARE;
    case EXPR_AND: return LEVEL_AND;
    case EXPR_OR: return LEVEL_OR;
    case EXPR_CHOICE: return LEVEL_CHOICE;
    default: return LEVEL_ATOM;
    }
}

/* An "and" within an "or", or a sum within an xor, needs no brackets, but reads better with them. */
static enum level wanted_level(const struct expr *list, const struct expr *operand) {
    enum level level = level_of(list);
    if (list->kind == EXPR_CHOICE) return operand->next ? LEVEL_OR : LEVEL_CHOICE;
    if (level_of(operand) == level && level != LEVEL_COMPARE && level != LEVEL_POWER &&
        (operand == list->operands || list->kind != EXPR_FOLD))
        return level;
    if (level <= LEVEL_AND) return LEVEL_NOT;
    if (level == LEVEL_XOR || level == LEVEL_BIT_AND) return LEVEL_PRODUCT;
    return level == LEVEL_ATOM ? LEVEL_CHOICE : level == LEVEL_NOT ? LEVEL_ATOM : level + 1;
}

static void write_sign(struct text *text, const struct expr *list, const struct expr *before) {
    enum op op = before->next->joined;
    bool tight =
        op == OP_POWER || (op == OP_MUL && before == list->operands && level_of(before) != LEVEL_PRODUCT);
    const char *sign = list->kind == EXPR_CHOICE ? before == list->operands ? "?" : ":"
                       : list->kind == EXPR_FOLD || list->kind == EXPR_COMPARE ? op_spelling(op)
                       : list->kind == EXPR_AND                                ? "and"
                                                                               : "or";
    if (level_of(list) == LEVEL_ATOM)
        text_add(text, ", ");
    else
        text_format(text, tight ? "%s" : " %s ", sign);
}

static void write(struct text *text, const struct expr *expr, const char *const *names, enum level wanted) {
    bool call = level_of(expr) == LEVEL_ATOM && expr->operands, brackets = call || level_of(expr) < wanted;
    env_tick(text->env, 8);
    if (call) text_add(text, op_spelling(expr->op ? expr->op : expr->operands->next->joined));
    if (brackets) text_add(text, "(");
    if (expr->kind == EXPR_NUMBER) text_num(text, expr->number);
    if (expr->kind == EXPR_VARIABLE) text_add(text, names ? names[expr->slot] : "x");
    if (expr->kind == EXPR_UNARY && !call) text_add(text, expr->op == OP_NOT ? "not " : "-");
    for (const struct expr *operand = expr->operands; operand; operand = operand->next) {
        write(text, operand, names, wanted_level(expr, operand));
        if (operand->next) write_sign(text, expr, operand);
    }
    if (brackets) text_add(text, ")");
}

const char *expr_text(struct env *env, const struct expr *expr, const char *const *names) {
    struct text text = text_new(env);
    write(&text, expr, names, LEVEL_CHOICE);
    return text.at;
}
