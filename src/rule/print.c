/* Brackets go round whatever binds no tighter than its place asks for, on a scale that is safe in both
 * languages. */
#include "rule/print.h"

#include <string.h>

enum binding { LOOSE, TRUTHS, COMPARISON, BITS, SUM, PRODUCT, SIGNED, ATOM };

struct code {
    const char *text;
    enum binding level;
};

/* With an empty definition, the language has the function. */
static const struct helper {
    const char *name[2], *definition[2];
} helpers[] = {
    [OP_DIV] = {{"floor_div"},
                {"(long long a, long long b) { return a / b - (a % b && (a < 0) != (b < 0)); }"}},
    [OP_MOD] = {{"floor_mod"},
                {"(long long a, long long b) { return a % b + (a % b && (a < 0) != (b < 0) ? b : 0); }"}},
    [OP_POWER] = {{"power_of"},
                  {"(long long a, long long b) { return b > 0 ? a * power_of(a, b - 1) : 1; }"}},
    [OP_MIN] = {{"least", "min"}, {"(long long a, long long b) { return a < b ? a : b; }", ""}},
    [OP_MAX] = {{"greatest", "max"}, {"(long long a, long long b) { return a < b ? b : a; }", ""}},
    [OP_ABS] = {{"absolute", "abs"}, {"(long long a) { return a < 0 ? -a : a; }", ""}},
    [OP_ISQRT] = {{"square_root", "isqrt"},
                  {"(long long a) {\n"
                   "    long long root = 0;\n"
                   "    for (long long bit = 1LL << 31; bit; bit /= 2)\n"
                   "        if (root + bit <= a / (root + bit)) root += bit;\n"
                   "    return root;\n}",
                   "from math import isqrt"}},
    [OP_POPCOUNT] = {{"bit_count", "popcount"},
                     {"(long long a) { return a ? (a % 2 != 0) + bit_count(a / 2) : 0; }",
                      "def popcount(a):\n    return bin(a).count(\"1\")"}},
    [OP_CTZ] = {{"low_zeros", "ctz"},
                {"(long long a) { return a && a % 2 == 0 ? 1 + low_zeros(a / 2) : 0; }",
                 "def ctz(a):\n    return (a & -a).bit_length() - 1"}},
    [OP_BITLEN] = {{"bit_length", "bitlen"},
                   {"(long long a) { return a ? 1 + bit_length(a / 2) : 0; }",
                    "def bitlen(a):\n    return a.bit_length()"}},
    [OP_ISPRIME] = {
        {NULL, "isprime"},
        {"",
         "def isprime(a):\n    return a > 1 and all(a % d for d in range(2, int(a**0.5) + 2) if d < a)"}}};

_Static_assert(COUNT_OF(helpers) <= 32, "each has a bit");

const char *print_helpers(const struct printer *printer) {
    struct text text = text_new(printer->env);
    for (size_t op = 0; op < COUNT_OF(helpers); op++) {
        const char *definition = helpers[op].definition[printer->language];
        if (!(printer->helpers >> op & 1) || !*definition) continue;
        if (printer->language == LANGUAGE_C)
            text_format(&text, "static long long %s", helpers[op].name[LANGUAGE_C]);
        text_format(&text, "%s\n\n%s", definition, printer->language == LANGUAGE_C ? "" : "\n");
    }
    return text_string(&text);
}

bool is_reserved(const char *name) {
    static const char words[] = " losing grundy floor_div floor_mod power_of least greatest absolute "
                                "square_root bit_count low_zeros bit_length "
                                "len sum all any next iter range sorted set zip isprime gcd xor gaps min max "
                                "abs isqrt popcount ctz bitlen bool int alignas alignof asm auto "
                                "bitand bitor break case catch char "
                                "class compl concept const constexpr continue default delete do double else "
                                "enum explicit export extern "
                                "false float friend goto inline linux long mutable namespace new noexcept "
                                "nullptr operator private protected "
                                "public register requires restrict return short signed sizeof static struct "
                                "switch template this throw true "
                                "try typedef typeid typename typeof union unix unsigned using virtual void "
                                "volatile while as assert async "
                                "await def del elif except finally from global import is lambda nonlocal "
                                "pass raise with yield False True ";
    for (const char *at = words; (at = strstr(at + 1, name));)
        if (at[-1] == ' ' && at[strlen(name)] == ' ') return true;
    return false;
}

static struct code code_of(struct printer *printer, const struct expr *expr);

static const char *at_level(const struct printer *printer, struct code code, enum binding level) {
    return code.level < level ? format(printer->env, "(%s)", code.text) : code.text;
}

static struct code called(struct printer *printer, enum op op, const char *arguments) {
    const char *name = op < COUNT_OF(helpers) ? helpers[op].name[printer->language] : NULL;
    if (!name)
        env_fail(printer->env, NIMBER_NO_THEORY, _("the formula uses a function that cannot be written out"));
    printer->helpers |= 1U << op;
    return (struct code){format(printer->env, "%s(%s)", name, arguments), ATOM};
}

static bool may_be_negative(struct range range) { return num_lt(range.low, NUM(0)); }

static struct code fold_step(struct printer *printer, const struct expr *fold, struct code left,
                             const struct expr *operand) {
    static const struct {
        const char *sign[2];
        enum binding level;
    } infixes[] = {[OP_ADD] = {{"+", "+"}, SUM},      [OP_SUB] = {{"-", "-"}, SUM},
                   [OP_MUL] = {{"*", "*"}, PRODUCT},  [OP_DIV] = {{"/", "//"}, PRODUCT},
                   [OP_MOD] = {{"%", "%"}, PRODUCT},  [OP_POWER] = {{NULL, "**"}, SIGNED},
                   [OP_BIT_AND] = {{"&", "&"}, BITS}, [OP_BIT_OR] = {{"|", "|"}, BITS},
                   [OP_XOR] = {{"^", "^"}, BITS}};
    struct env *env = printer->env;
    enum op op = operand->joined;
    struct code right = code_of(printer, operand);
    const char *sign = op < COUNT_OF(infixes) ? infixes[op].sign[printer->language] : NULL;
    bool rounds_up = printer->language == LANGUAGE_C && (op == OP_DIV || op == OP_MOD) &&
                     (may_be_negative(fold_range(env, fold, operand, NUM(INT64_MAX))) ||
                      may_be_negative(expr_range(env, operand, NUM(INT64_MAX))));
    if (!sign || rounds_up) return called(printer, op, format(env, "%s, %s", left.text, right.text));
    enum binding level = infixes[op].level, tighter = level == BITS ? PRODUCT : level + 1;
    bool continues = operand != fold->operands->next || level == SUM || level == PRODUCT;
    return (struct code){format(env, "%s %s %s", at_level(printer, left, continues ? level : tighter), sign,
                                at_level(printer, right, tighter)),
                         level};
}

static struct code joined(struct printer *printer, const char *left, bool all, const char *right) {
    static const char *const signs[2][2] = {{"||", "&&"}, {"or", "and"}};
    return (struct code){format(printer->env, "%s %s %s", left, signs[printer->language][all], right),
                         TRUTHS};
}

static struct code comparison(struct printer *printer, const struct expr *expr) {
    static const char *const signs[] = {[OP_LESS] = "<",      [OP_AT_MOST] = "<=", [OP_GREATER] = ">",
                                        [OP_AT_LEAST] = ">=", [OP_EQUAL] = "==",   [OP_UNEQUAL] = "!="};
    struct code code = {0};
    for (const struct expr *operand = expr->operands; operand->next; operand = operand->next) {
        const char *link =
            format(printer->env, "%s %s %s", at_level(printer, code_of(printer, operand), SUM),
                   signs[operand->next->joined], at_level(printer, code_of(printer, operand->next), SUM));
        code = code.text ? joined(printer, code.text, true, link) : (struct code){link, COMPARISON};
    }
    return code;
}

static bool is_truth(const struct expr *expr) {
    if (expr->kind != EXPR_AND && expr->kind != EXPR_OR && expr->kind != EXPR_CHOICE)
        return expr->kind == EXPR_COMPARE ||
               (expr->kind == EXPR_UNARY && (expr->op == OP_NOT || expr->op == OP_TRUTH));
    for (const struct expr *operand = expr->operands; operand; operand = operand->next)
        if (!is_truth(operand)) return false;
    return true;
}

static struct code truth_of(struct printer *printer, const struct expr *expr) {
    if (is_truth(expr)) return code_of(printer, expr);
    return (struct code){format(printer->env, "%s != 0", at_level(printer, code_of(printer, expr), SUM)),
                         COMPARISON};
}

static struct code chosen(struct printer *printer, struct code condition, struct code then,
                          struct code otherwise) {
    const char *test = at_level(printer, condition, TRUTHS), *first = at_level(printer, then, TRUTHS);
    return (struct code){printer->language == LANGUAGE_C
                             ? format(printer->env, "%s ? %s : %s", test, first, otherwise.text)
                             : format(printer->env, "%s if %s else %s", first, test, otherwise.text),
                         LOOSE};
}

/* C's operators give 0 or 1, and not an operand. */
static struct code connective(struct printer *printer, const struct expr *expr) {
    bool all = expr->kind == EXPR_AND, direct = printer->language == LANGUAGE_PYTHON || is_truth(expr);
    struct code code = code_of(printer, expr->operands);
    for (const struct expr *operand = expr->operands->next; operand; operand = operand->next) {
        struct code next = code_of(printer, operand);
        const char *left = operand == expr->operands->next ? at_level(printer, code, COMPARISON) : code.text;
        code = direct ? joined(printer, left, all, at_level(printer, next, COMPARISON))
                      : chosen(printer, code, all ? next : code, all ? code : next);
    }
    return code;
}

static struct code unary(struct printer *printer, const struct expr *expr) {
    if (expr->op == OP_TRUTH) return truth_of(printer, expr->operands);
    struct code operand = code_of(printer, expr->operands);
    const char *tight = at_level(printer, operand, ATOM);
    if (expr->op == OP_NEGATE) return (struct code){format(printer->env, "-%s", tight), SIGNED};
    if (expr->op != OP_NOT) return called(printer, expr->op, operand.text);
    return (struct code){format(printer->env, printer->language == LANGUAGE_C ? "!%s" : "not %s", tight),
                         COMPARISON};
}

static struct code code_of(struct printer *printer, const struct expr *expr) {
    const struct expr *first = expr->operands;
    struct code code;
    if (expr->kind > EXPR_CHOICE) return (struct code){print_compound(printer, expr), ATOM};
    switch (expr->kind) {
    case EXPR_NUMBER:
        return (struct code){num_text(printer->env, expr->number),
                             num_lt(expr->number, NUM(0)) ? SIGNED : ATOM};
    case EXPR_VARIABLE: return (struct code){print_variable(printer, expr->slot), ATOM};
    case EXPR_UNARY: return unary(printer, expr);
    case EXPR_COMPARE: return comparison(printer, expr);
    case EXPR_CHOICE:
        return chosen(printer, truth_of(printer, first), code_of(printer, first->next),
                      code_of(printer, first->next->next));
    case EXPR_FOLD:
        code = code_of(printer, first);
        for (const struct expr *operand = first->next; operand; operand = operand->next)
            code = fold_step(printer, expr, code, operand);
        return code;
    default: return connective(printer, expr);
    }
}

const char *print_value(struct printer *printer, const struct expr *expr) {
    return code_of(printer, expr).text;
}
const char *print_truth(struct printer *printer, const struct expr *expr) {
    return truth_of(printer, expr).text;
}
