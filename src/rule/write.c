/* An expression in the rule language, with only the brackets that a reader wants. */
#include <string.h>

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

struct writer {
    struct text *text;
    const char *const *names; /* of the free variables, or NULL */
    struct {
        const char **at; /* by slot: the name of a loop's variable or of an argument; else NULL */
        size_t count, room;
    } bound;
    struct text *definitions;
};

static const char *name_of(const struct writer *writer, size_t slot) {
    if (slot < writer->bound.count && writer->bound.at[slot]) return writer->bound.at[slot];
    return writer->names ? writer->names[slot] : "x";
}

/* The name changes if it would hide one that is read within `scope`. */
static void bind(struct writer *writer, size_t slot, const char *name, const struct expr *scope) {
    struct env *env = writer->text->env;
    for (size_t other = 0; writer->names && other < slot; other++) {
        bool read = other < scope->slots ? expr_reads(scope, other)
                                         : other < writer->bound.count && writer->bound.at[other];
        if (!read || strcmp(name_of(writer, other), name) != 0 || !strcmp(name, "rest")) continue;
        name = format(env, "%s_", name);
        other = SIZE_MAX;
    }
    while (writer->bound.count <= slot) PUSH(&env->scratch, &writer->bound, NULL);
    writer->bound.at[slot] = name;
    writer->bound.count = slot + 1;
}

static void write(struct writer *writer, const struct expr *expr, enum level wanted);
static void write_item(struct writer *writer, const struct expr *expr, bool alone);

static void write_items(struct writer *writer, const char *opening, const struct expr *items,
                        const char *closing) {
    text_add(writer->text, opening);
    for (const struct expr *item = items; item; item = item->next) {
        write_item(writer, item, !items->next);
        if (item->next) text_add(writer->text, ", ");
    }
    text_add(writer->text, closing);
}

static void write_generator(struct writer *writer, const struct expr *each, bool ends);

/* In a product, a list of two is the ends of a range. */
static void write_range(struct writer *writer, const struct expr *range) {
    write(writer, range->operands, LEVEL_OR);
    text_add(writer->text, "..");
    write(writer, range->operands->next, LEVEL_OR);
}

static void write_source(struct writer *writer, const struct expr *loop) {
    const struct expr *source = loop->operands;
    if (loop->op != OP_PRODUCT && source->kind == EXPR_LIST && !loop->op) {
        write_items(writer, "{", source->operands, "}");
    } else if (loop->op != OP_PRODUCT) {
        write_item(writer, source, false);
    }
    for (const struct expr *item = source->operands; loop->op == OP_PRODUCT && item; item = item->next) {
        text_add(writer->text, item == source->operands ? "product(" : ", ");
        item->kind == EXPR_EACH ? write_generator(writer, item, true) : write_range(writer, item);
        if (!item->next) text_add(writer->text, ")");
    }
}

static void write_generator(struct writer *writer, const struct expr *each, bool ends) {
    struct writer inner = *writer;
    struct text clauses = text_new(writer->text->env);
    inner.bound.room = inner.bound.count =
        writer->bound.count < each->slot ? writer->bound.count : each->slot;
    inner.text = &clauses;
    for (const struct expr *clause = each->operands->next; clause; clause = clause->next) {
        if (clause->kind == EXPR_IF) {
            text_add(&clauses, " if ");
            write(&inner, clause->operands, LEVEL_OR);
            continue;
        }
        struct text source = text_new(clauses.env);
        inner.text = &source;
        write_source(&inner, clause);
        inner.text = &clauses;
        bind(&inner, clause->slot, clause->name, each);
        bool draws = clause->op == OP_DRAW || clause->op == OP_SUBSET;
        text_format(&clauses, " for %s%s %s %s", name_of(&inner, clause->slot),
                    clause->op == OP_SUBSET ? "{}" : "", draws ? "from" : "in", text_string(&source));
        if (draws) bind(&inner, clause->slot + 1, "rest", each);
    }
    inner.text = writer->text;
    ends ? write_range(&inner, each->operands) : write_item(&inner, each->operands, false);
    text_add(writer->text, clauses.at);
}

static void write_item(struct writer *writer, const struct expr *expr, bool alone) {
    if (expr->kind == EXPR_RANGE)
        write_range(writer, expr);
    else if (expr->kind == EXPR_EACH && alone)
        write_generator(writer, expr, false);
    else
        write(writer, expr, LEVEL_CHOICE);
}

/* It goes before the formula, once, and after those that it uses. */
static void write_definition(const struct writer *writer, const struct expr *call) {
    struct text text = text_new(writer->text->env);
    struct writer inner = {&text, writer->names, .definitions = writer->definitions};
    size_t slot = call->slot;
    text_format(&text, call->operands ? "def %s(" : "let %s", call->name);
    for (const struct expr *operand = call->operands; operand; operand = operand->next, slot++) {
        bind(&inner, slot, operand->list ? "a" : "n",
             &(struct expr){EXPR_CALL, .slot = call->slot, .slots = call->slot, .body = call->body});
        text_format(&text, "%s%s%s", name_of(&inner, slot), operand->list ? "[]" : "",
                    operand->next ? ", " : ")");
    }
    text_add(&text, " = ");
    write(&inner, call->body, LEVEL_CHOICE);
    text_add(&text, "; ");
    if (!strstr(text_string(writer->definitions), text.at)) text_add(writer->definitions, text.at);
}

static void write_compound(struct writer *writer, const struct expr *expr) {
    const struct expr *operand = expr->operands;
    if (expr->kind == EXPR_INDEX || expr->kind == EXPR_SLICE) {
        write(writer, operand, LEVEL_ATOM);
        for (size_t i = 0; i < (expr->kind == EXPR_INDEX ? 1 : 2 + (expr->slot >> 2)); i++) {
            text_add(writer->text, i ? ":" : "[");
            if (expr->kind == EXPR_INDEX || expr->slot >> i & 1)
                write(writer, operand = operand->next, LEVEL_OR);
        }
        text_add(writer->text, "]");
    } else if (expr->kind == EXPR_EACH || expr->kind == EXPR_RANGE) {
        text_add(writer->text, "(");
        write_item(writer, expr, true);
        text_add(writer->text, ")");
    } else if (expr->kind == EXPR_LIST) {
        write_items(writer, "[", operand, "]");
    } else {
        if (expr->body) write_definition(writer, expr);
        text_add(writer->text, expr->name ? expr->name : function_name(expr->op));
        if (operand) write_items(writer, "(", operand, ")");
    }
}

static void write(struct writer *writer, const struct expr *expr, enum level wanted) {
    struct text *text = writer->text;
    env_tick(text->env, 8);
    if (expr->kind > EXPR_CHOICE) {
        write_compound(writer, expr);
        return;
    }
    bool call = level_of(expr) == LEVEL_ATOM && expr->operands, brackets = call || level_of(expr) < wanted;
    if (call) text_add(text, op_spelling(expr->op ? expr->op : expr->operands->next->joined));
    if (brackets) text_add(text, "(");
    if (expr->kind == EXPR_NUMBER) text_num(text, expr->number);
    if (expr->kind == EXPR_VARIABLE) text_add(text, name_of(writer, expr->slot));
    if (expr->kind == EXPR_UNARY && !call) text_add(text, expr->op == OP_NOT ? "not " : "-");
    for (const struct expr *operand = expr->operands; operand; operand = operand->next) {
        write(writer, operand, wanted_level(expr, operand));
        if (operand->next) write_sign(text, expr, operand);
    }
    if (brackets) text_add(text, ")");
}

const char *expr_text(struct env *env, const struct expr *expr, const char *const *names) {
    struct text text = text_new(env), definitions = text_new(env);
    write(&(struct writer){&text, names, .definitions = &definitions}, expr, LEVEL_CHOICE);
    return definitions.length ? format(env, "%s%s", definitions.at, text.at) : text.at;
}
