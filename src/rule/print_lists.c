/* Lists and functions in Python. */
#include <string.h>

#include "rule/print.h"

const char *print_variable(const struct printer *printer, size_t slot) {
    return slot < printer->count ? printer->names[slot]
                                 : format(printer->env, "_%c", (char)("xyzuvw"[(slot - printer->count) % 6]));
}

static void add_local(struct printer *printer, const char *definition) {
    if (!strstr(text_string(&printer->locals), definition)) text_add(&printer->locals, definition);
}

static const char *items_of(struct printer *printer, const struct expr *items, bool spliced) {
    struct text text = text_new(printer->env);
    for (; items; items = items->next)
        text_format(&text, "%s%s%s", spliced && items->list ? "*" : "", print_value(printer, items),
                    items->next ? ", " : "");
    return text_string(&text);
}

static const char *applied(struct printer *printer, const struct expr *expr) {
    static const char *const forms[][2] = {
        [OP_ADD] = {"sum(%s)"},
        [OP_MIN] = {"min(%s)"},
        [OP_MAX] = {"max(%s)"},
        [OP_LEN] = {"len([*%s])"},
        [OP_COUNT] = {"sum(map(bool, %s))"},
        [OP_ALL] = {"all(%s)"},
        [OP_ANY] = {"any(%s)"},
        [OP_FIRST] = {"next(iter(%s))"},
        [OP_SORTED] = {"sorted(%s)"},
        [OP_DISTINCT] = {"sorted(set(%s))"},
        [OP_GCD] = {"gcd(*%s)", "    from math import gcd\n"},
        [OP_XOR] = {"xor(%s)", "    def xor(items):\n        total = 0\n        for item in items:\n         "
                               "   total ^= item\n        return total\n"},
        [OP_GAPS] = {"gaps([*%s])",
                     "    def gaps(items):\n        return [b - a for a, b in zip([0, *items], items)]\n"}};
    struct env *env = printer->env;
    const struct expr *first = expr->operands;
    if (expr->op >= COUNT_OF(forms) || !forms[expr->op][0])
        env_fail(env, NIMBER_NO_THEORY, _("the formula uses a function that cannot be written out"));
    if (forms[expr->op][1]) add_local(printer, forms[expr->op][1]);
    if (expr->op == OP_LEN && first->kind == EXPR_VARIABLE)
        return format(env, "len(%s)", print_value(printer, first));
    if (expr->op == OP_FIRST && first->next)
        return format(env, "next(iter(%s), %s)", print_value(printer, first),
                      print_value(printer, first->next));
    return format(env, forms[expr->op][0],
                  first->next ? format(env, "[%s]", items_of(printer, first, true))
                              : print_value(printer, first));
}

static const char *generated(struct printer *printer, const struct expr *item) {
    struct text text = text_new(printer->env);
    text_add(&text, print_value(printer, item));
    for (const struct expr *clause = item->next; clause; clause = clause->next)
        if (clause->kind == EXPR_IF)
            text_format(&text, " if %s", print_truth(printer, clause->operands));
        else
            text_format(&text, " for %s in %s", print_variable(printer, clause->slot),
                        print_value(printer, clause->operands));
    return format(printer->env, "(%s)", text.at);
}

/* Python's stack is short, so a call that is a function's last step becomes a turn of a loop. */
static void add_body(struct printer *printer, const struct expr *body, const char *argument, int indent,
                     struct text *text) {
    for (; body->kind == EXPR_CHOICE; body = body->operands->next->next) {
        text_format(text, "%*sif %s:\n", indent, "", print_truth(printer, body->operands));
        add_body(printer, body->operands->next, argument, indent + 4, text);
    }
    if (body->kind == EXPR_RECUR)
        text_format(text, "%*s%s = %s\n%*scontinue\n", indent, "", argument,
                    print_value(printer, body->operands), indent, "");
    else
        text_format(text, "%*sreturn %s\n", indent, "", print_value(printer, body));
}

const char *print_compound(struct printer *printer, const struct expr *expr) {
    struct env *env = printer->env;
    const struct expr *first = expr->operands, *bound = first;
    struct text text = text_new(env);
    switch (expr->kind) {
    case EXPR_LIST: return format(env, "[%s]", items_of(printer, first, true));
    case EXPR_RANGE:
        return format(env, "range(%s, (%s) + 1)", print_value(printer, first),
                      print_value(printer, first->next));
    case EXPR_INDEX:
        return format(env, "%s[%s]", print_value(printer, first), print_value(printer, first->next));
    case EXPR_APPLY: return applied(printer, expr);
    case EXPR_EACH: return generated(printer, first);
    case EXPR_SLICE:
        for (size_t i = 0; i < 2 + (expr->slot >> 2); i++)
            text_format(&text, "%c%s", i ? ':' : '[',
                        expr->slot >> i & 1 ? print_value(printer, bound = bound->next) : "");
        return format(env, "%s%s]", print_value(printer, first), text.at);
    default:
        if (expr->body)
            text_format(&text, "    def _%s(%s):\n        while True:\n", expr->name,
                        print_variable(printer, expr->slot));
        if (expr->body) add_body(printer, expr->body, print_variable(printer, expr->slot), 12, &text);
        add_local(printer, text_string(&text));
        return format(env, "_%s(%s)", expr->name, items_of(printer, first, false));
    }
}
