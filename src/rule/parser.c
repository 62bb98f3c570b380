/* Recursive descent, with Python's precedence. What is constant is computed here. */
#include "rule/parser.h"

#include <string.h>

#include "rule/rule.h"

static const struct infix {
    const char *spelling;
    enum level level;
    enum op op; /* for && and ||, that their result is 0 or 1, as in C */
} infixes[] = {{"or", LEVEL_OR, OP_NONE},          {"||", LEVEL_OR, OP_TRUTH},
               {"and", LEVEL_AND, OP_NONE},        {"&&", LEVEL_AND, OP_TRUTH},
               {"<", LEVEL_COMPARE, OP_LESS},      {"<=", LEVEL_COMPARE, OP_AT_MOST},
               {">", LEVEL_COMPARE, OP_GREATER},   {">=", LEVEL_COMPARE, OP_AT_LEAST},
               {"==", LEVEL_COMPARE, OP_EQUAL},    {"!=", LEVEL_COMPARE, OP_UNEQUAL},
               {"xor", LEVEL_XOR, OP_XOR},         {"&", LEVEL_BIT_AND, OP_BIT_AND},
               {"<<", LEVEL_SHIFT, OP_SHIFT_LEFT}, {">>", LEVEL_SHIFT, OP_SHIFT_RIGHT},
               {"+", LEVEL_SUM, OP_ADD},           {"-", LEVEL_SUM, OP_SUB},
               {"*", LEVEL_PRODUCT, OP_MUL},       {"/", LEVEL_PRODUCT, OP_DIV},
               {"//", LEVEL_PRODUCT, OP_DIV},      {"%", LEVEL_PRODUCT, OP_MOD}};

enum { HIGHEST = 20 * MOST_NESTING };

static const char keywords[] = "state param require move loopy for in if none and or not xor";

const char *op_spelling(enum op op) {
    for (size_t i = 0; i < COUNT_OF(infixes); i++)
        if (infixes[i].op == op && op != OP_TRUTH) return infixes[i].spelling;
    return op == OP_POWER ? "**" : op == OP_TRUTH ? "0 != " : function_name(op);
}

static struct expr *leaf(struct parser *parser, struct expr expr) {
    expr.height = 1;
    return arena_copy(parser->memory, &expr, sizeof expr);
}

static struct expr *number(struct parser *parser, num value) {
    return leaf(parser, (struct expr){.kind = EXPR_NUMBER, .number = num_keep(parser->memory, value)});
}

/* NULL for a constant with no value, which may stay since a condition may keep play away from it. */
static struct expr *folded(struct parser *parser, const struct expr *expr, struct lexeme where) {
    struct env *env = parser->lexer.env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) {
        if (env->failure.status == NIMBER_TOO_LARGE && expr->op == OP_ISPRIME) return NULL;
        if (env->failure.status == NIMBER_TOO_LARGE)
            lexer_fail(&parser->lexer, where, format(env, "%s", env->failure.message), NULL);
        if (env->failure.status != NIMBER_BAD_INPUT) env_raise(env, &env->failure);
        return NULL;
    }
    struct expr *value = number(parser, expr_value(env, expr, NULL));
    attempt_keep(&attempt);
    return value;
}

struct expr *parsed(struct parser *parser, struct expr made, struct lexeme where) {
    struct expr *expr = expr_made(parser->memory, made);
    enum op op = made.op;
    bool constant = made.kind <= EXPR_CHOICE && made.operands;
    for (const struct expr *operand = made.operands; operand; operand = operand->next)
        constant = constant && operand->kind == EXPR_NUMBER;
    if (expr->height > parser->height) parser->height = expr->height;
    if (expr->height > HIGHEST) lexer_fail(&parser->lexer, where, _("this is nested too deep"), NULL);
    struct expr *value = constant ? folded(parser, expr, where) : NULL;
    if (value) expr = value;
    if (made.kind == EXPR_COMPARE || op == OP_NOT || op == OP_TRUTH || op == OP_ISPRIME || op == OP_ALL ||
        op == OP_ANY)
        expr->sort = SORT_TRUTH;
    return expr;
}

static struct expr *node(struct parser *parser, enum expr_kind kind, enum op op, struct expr *operands,
                         struct lexeme where) {
    for (struct expr *operand = operands; operand; operand = operand->next) as_number(parser, operand, where);
    return parsed(parser, (struct expr){kind, op, .operands = operands}, where);
}

struct expr *as_number(const struct parser *parser, struct expr *expr, struct lexeme where) {
    if (expr->list)
        lexer_fail(&parser->lexer, where, _("a list stands where a number is wanted"),
                   _("take an item, as in a[0]; a total, as in sum(a); or each item in turn, as in [x-1 for "
                     "x in a]"));
    return expr;
}

/* An empty list is false. */
static struct expr *as_truth(struct parser *parser, struct expr *expr, struct lexeme where) {
    if (!expr->list) return expr;
    struct expr *length = parsed(parser, (struct expr){EXPR_APPLY, OP_LEN, .operands = expr}, where);
    length->next = number(parser, NUM(0));
    length->next->joined = OP_GREATER;
    return node(parser, EXPR_COMPARE, OP_NONE, length, where);
}

static _Noreturn void refuse_alternatives(const struct parser *parser, struct lexeme where,
                                          const char *hint) {
    lexer_fail(&parser->lexer, where,
               _("or gives one number, and not a choice of moves or values; so does and"), hint);
}

static bool is_literal(const struct expr *expr) {
    return expr->kind == EXPR_NUMBER && expr->sort != SORT_TRUTH;
}

static bool is_equation(const struct expr *expr) {
    return expr->kind == EXPR_COMPARE && expr->operands->next->joined <= OP_UNEQUAL &&
           expr->operands->next->joined >= OP_EQUAL;
}

/* As in "a or b == 0", where the comparison seems to be of both. */
static bool seems_shared(const struct expr *left, const struct expr *right, enum expr_kind kind) {
    return left->kind == EXPR_VARIABLE && right->kind == EXPR_COMPARE &&
           right->operands->kind == EXPR_VARIABLE && right->operands->slot != left->slot &&
           is_literal(right->operands->next) &&
           (kind == EXPR_OR || right->operands->next->joined == OP_EQUAL);
}

/* A remainder or a bit often stands for a truth, as in C. */
static bool is_plain_number(const struct expr *expr) {
    enum op op = expr->kind == EXPR_FOLD ? expr->operands->next->joined : OP_NONE;
    return expr->sort != SORT_TRUTH && op != OP_MOD && op != OP_BIT_AND;
}

/* In speech, "or" lists alternatives: k is 1 or 3. Here it would pick one of them without a word. */
static enum sort logic_sort(const struct parser *parser, const struct expr *operands, enum expr_kind kind,
                            struct lexeme where) {
    enum sort sort = operands->sort == SORT_TRUTH ? SORT_TRUTH : SORT_ALTERNATIVES;
    for (const struct expr *left = operands, *right; (right = left->next); left = right) {
        if (is_literal(left))
            refuse_alternatives(parser, where,
                                _("a set is written {1, 3, 4}, and a choice by a condition c ? a : b"));
        if ((left->sort == SORT_TRUTH && is_literal(right)) || seems_shared(left, right, kind) ||
            (kind == EXPR_OR && is_equation(left) && is_plain_number(right)))
            refuse_alternatives(parser, where,
                                _("give each side a comparison of its own, as in k == 1 or k == 3"));
        if (right->sort != SORT_TRUTH)
            sort = is_literal(right) || right->sort == SORT_FALLBACK ? SORT_FALLBACK : SORT_ALTERNATIVES;
    }
    return sort;
}

struct expr *expr_both(struct parser *parser, struct expr *a, struct expr *b) {
    if (!a) return b;
    struct expr *last = a->kind == EXPR_AND ? a->operands : a;
    while (last->next) last = last->next;
    last->next = b;
    env_tick(parser->lexer.env, 1024);
    return node(parser, EXPR_AND, OP_NONE, a->kind == EXPR_AND ? a->operands : a, parser->lexer.now);
}

void parse_sign(struct parser *parser, const char *sign) {
    if (!lexer_take(&parser->lexer, sign))
        lexer_expected(&parser->lexer, format(parser->lexer.env, "\"%s\"", sign));
}

static void descend(struct parser *parser) {
    if (parser->nesting++ > MOST_NESTING)
        lexer_fail(&parser->lexer, parser->lexer.now,
                   _("this is nested more than 200 deep, which is the limit"), NULL);
}

size_t slot_of(const struct parser *parser, struct lexeme name) {
    env_tick(parser->lexer.env, parser->names.count);
    for (size_t slot = parser->names.count; slot--;)
        if (strncmp(parser->names.at[slot], name.at, name.length) == 0 &&
            !parser->names.at[slot][name.length])
            return slot;
    return parser->names.count;
}

void declare(struct parser *parser, const char *name, bool list) {
    while (parser->lists.count < parser->names.count) PUSH(parser->memory, &parser->lists, false);
    parser->lists.count = parser->names.count;
    PUSH(parser->memory, &parser->lists, list);
    PUSH(parser->memory, &parser->names, name);
}

const char *parse_name(struct parser *parser) {
    struct lexer *lexer = &parser->lexer;
    struct lexeme name = lexer->now;
    if (name.kind != LEX_NAME || word_among(name.at, name.length, keywords))
        lexer_expected(lexer, _("a name"));
    lexer_advance(lexer);
    return memcpy(arena_array(parser->memory, name.length + 1, 1), name.at, name.length);
}

const char *parse_new_name(struct parser *parser) {
    struct lexeme where = parser->lexer.now;
    const char *name = parse_name(parser);
    if (slot_of(parser, where) < parser->names.count || parse_named_value(parser, where))
        lexer_fail(
            &parser->lexer, where,
            format(parser->lexer.env, _("the name %s is already taken"), lexeme_quote(&parser->lexer, where)),
            NULL);
    declare(parser, name, false);
    return name;
}

/* In "n-k fro k in 1..3" the name k is unknown only because its loop is misspelt. So may rest be. */
static void blame_misspelt_loop(struct lexer lexer, struct lexeme name) {
    for (struct lexeme before = name; lexer.now.kind > LEX_BREAK;) {
        struct lexeme variable = lexer.now;
        lexer_advance(&lexer);
        bool same = variable.length == name.length && memcmp(variable.at, name.at, name.length) == 0,
             drawn = lexer_at(&lexer, "from") || lexer_at(&lexer, ",");
        if (before.at != name.at && before.kind == LEX_NAME &&
            !word_among(before.at, before.length, keywords) &&
            (same ? drawn || lexer_at(&lexer, "in") : drawn && word_among(name.at, name.length, "rest")))
            lexer_fail(&lexer, before,
                       format(lexer.env, _("expected %s, not %s"), "for", lexeme_quote(&lexer, before)),
                       format(lexer.env, _("did you mean %s?"), "for"));
        before = variable;
    }
}

static _Noreturn void unknown_name(const struct parser *parser, struct lexeme name) {
    const struct lexer *lexer = &parser->lexer;
    struct text hint = text_new(lexer->env);
    blame_misspelt_loop(*lexer, name);
    if (parser->ranging && strlen(parser->ranging) == name.length &&
        memcmp(parser->ranging, name.at, name.length) == 0)
        lexer_fail(lexer, name,
                   format(lexer->env, _("%s stands in its own range"), lexeme_quote(lexer, name)),
                   _("a condition on it follows the range, after if"));
    if (name.at - lexer->text > 2 && memcmp(name.at - 3, "// ", 3) == 0)
        text_add(&hint, _("a comment begins with #, as // divides; "));
    for (size_t i = 0; i < parser->names.count && i < 8; i++)
        text_format(&hint, "%s%.20s", i ? ", " : _("the names here are "), parser->names.at[i]);
    text_add(&hint, parser->names.count ? _("; state, param, for and let declare others")
                                        : _("only numbers can stand here"));
    lexer_fail(lexer, name, format(lexer->env, _("unknown name %s"), lexeme_quote(lexer, name)), hint.at);
}

static struct expr *parse_primary(struct parser *parser) {
    struct lexer *lexer = &parser->lexer;
    struct lexeme first = lexer->now;
    if (first.kind == LEX_NUMBER) return number(parser, lexer_number(lexer));
    if (lexer_take(lexer, "[")) return parse_items(parser, "]");
    if (lexer_take(lexer, "(")) {
        struct expr *inner = parse_item(parser);
        parse_sign(parser, ")");
        if (inner->sort != SORT_TRUTH) inner->sort = SORT_NUMBER; /* brackets say that one number is meant */
        return inner;
    }
    struct lexer after = *lexer;
    if (first.kind == LEX_NAME) lexer_advance(&after);
    bool call = lexer_at(&after, "(");
    if (first.kind != LEX_NAME ||
        (word_among(first.at, first.length, keywords) && !(call && lexer_at(lexer, "xor"))))
        lexer_expected(lexer, _("a value"));
    *lexer = after;
    if (call) return parse_call(parser, first);
    size_t slot = slot_of(parser, first);
    struct expr *value = slot == parser->names.count ? parse_named_value(parser, first) : NULL;
    if (value) return value;
    if (slot == parser->names.count) unknown_name(parser, first);
    return leaf(parser,
                (struct expr){EXPR_VARIABLE, .list = slot < parser->lists.count && parser->lists.at[slot],
                              .slot = slot, .slots = slot + 1});
}

static struct expr *parse_atom(struct parser *parser) {
    struct expr *expr = parse_primary(parser);
    while (expr->list && lexer_at(&parser->lexer, "[")) expr = parse_subscript(parser, expr);
    return expr;
}

/* C's ! binds tightly and Python's not loosely; before a bracket or a call, a reader sees which is meant. */
static struct expr *parse_negation(struct parser *parser, struct lexeme sign) {
    struct lexer after = parser->lexer;
    if (after.now.kind == LEX_NAME) lexer_advance(&after);
    if (!lexer_at(&after, "("))
        lexer_fail(&after, sign, _("! may stand only before a bracket or a call"), _("write !(...), or not"));
    return node(parser, EXPR_UNARY, OP_NOT, as_truth(parser, parse_atom(parser), sign), sign);
}

static struct expr *parse_signed(struct parser *parser) {
    struct lexer *lexer = &parser->lexer;
    struct lexeme first = lexer->now;
    struct expr *expr;
    if (lexer_take(lexer, "-") || lexer_take(lexer, "+")) {
        descend(parser);
        expr = parse_signed(parser);
        parser->nesting--;
        return *first.at == '-' ? node(parser, EXPR_UNARY, OP_NEGATE, expr, first) : expr;
    }
    expr = lexer_take(lexer, "!") ? parse_negation(parser, first) : parse_atom(parser);
    if (!lexer_take(lexer, "**")) return expr;
    descend(parser);
    expr->next = parse_signed(parser);
    expr->next->joined = OP_POWER;
    parser->nesting--;
    return node(parser, EXPR_FOLD, OP_NONE, expr, first);
}

static const struct infix *take_infix(struct lexer *lexer, enum level level) {
    for (const struct infix *infix = infixes; infix < infixes + COUNT_OF(infixes); infix++)
        if (infix->level == level && lexer_take(lexer, infix->spelling)) return infix;
    return NULL;
}

static struct expr *with_length(struct parser *parser, struct expr *list, struct lexeme where) {
    list->next = NULL;
    list->joined = OP_NONE;
    struct expr *copy = expr_made(parser->memory, *list),
                *length = parsed(parser, (struct expr){EXPR_APPLY, OP_LEN, .operands = copy}, where);
    length->next = list;
    return parsed(parser, (struct expr){EXPR_LIST, .list = true, .operands = length}, where);
}

/* a != b is any(gaps(zip([len(a), a], [len(b), b]))[1::2]). */
static struct expr *compare_lists(struct parser *parser, struct expr *a, struct expr *b,
                                  struct lexeme where) {
    bool equal = b->joined == OP_EQUAL;
    struct expr *expr = with_length(parser, a, where);
    expr->next = with_length(parser, b, where);
    expr = parsed(parser, (struct expr){EXPR_APPLY, OP_ZIP, .list = true, .operands = expr}, where);
    expr = parsed(parser, (struct expr){EXPR_APPLY, OP_GAPS, .list = true, .operands = expr}, where);
    (expr->next = number(parser, NUM(1)))->next = number(parser, NUM(2));
    expr = parsed(parser, (struct expr){EXPR_SLICE, .list = true, .slot = 1 | 4, .operands = expr}, where);
    expr = parsed(parser, (struct expr){EXPR_APPLY, OP_ANY, .operands = expr}, where);
    return equal ? node(parser, EXPR_UNARY, OP_NOT, expr, where) : expr;
}

static struct expr *parse_level(struct parser *parser, enum level level) {
    struct lexeme where = parser->lexer.now;
    if (level == LEVEL_SIGNED) return parse_signed(parser);
    if (level == LEVEL_NOT && lexer_take(&parser->lexer, "not")) {
        descend(parser);
        struct expr *operand = as_truth(parser, parse_level(parser, LEVEL_NOT), where);
        parser->nesting--;
        return node(parser, EXPR_UNARY, OP_NOT, operand, where);
    }
    struct expr *first = parse_level(parser, level + 1), *last = first;
    bool truth = false;
    for (const struct infix *infix; (infix = take_infix(&parser->lexer, level));) {
        if (last == first && level <= LEVEL_AND) first = last = as_truth(parser, first, where);
        struct expr *operand = parse_level(parser, level + 1);
        last = last->next = level <= LEVEL_AND ? as_truth(parser, operand, where) : operand;
        last->joined = level > LEVEL_AND ? infix->op : OP_NONE;
        truth |= infix->op == OP_TRUTH;
    }
    if (last == first) return first;
    if (first->next == last && first->list && last->list &&
        (last->joined == OP_EQUAL || last->joined == OP_UNEQUAL))
        return compare_lists(parser, first, last, where);
    enum expr_kind kind = level == LEVEL_OR        ? EXPR_OR
                          : level == LEVEL_AND     ? EXPR_AND
                          : level == LEVEL_COMPARE ? EXPR_COMPARE
                                                   : EXPR_FOLD;
    if (level > LEVEL_AND) return node(parser, kind, OP_NONE, first, where);
    enum sort sort = logic_sort(parser, first, kind, where);
    struct expr *expr = node(parser, kind, OP_NONE, first, where);
    if (truth) expr = node(parser, EXPR_UNARY, OP_TRUTH, expr, where);
    expr->sort = sort;
    return expr;
}

static struct expr *as_condition(struct parser *parser, struct expr *expr, struct lexeme where) {
    if (expr->sort == SORT_FALLBACK)
        refuse_alternatives(parser, where,
                            _("give each side a comparison of its own, as in k == 1 or k == 3"));
    return as_truth(parser, expr, where);
}

struct expr *parse_expression(struct parser *parser) {
    struct lexeme where = parser->lexer.now;
    descend(parser);
    struct expr *expr = parse_level(parser, LEVEL_OR);
    if (lexer_take(&parser->lexer, "?")) {
        expr = as_condition(parser, expr, where);
        struct expr *yes = parse_expression(parser);
        parse_sign(parser, ":");
        struct expr *no = parse_expression(parser), **single = yes->list ? &no : &yes;
        if (yes->list != no->list)
            *single = parsed(parser, (struct expr){EXPR_LIST, .list = true, .operands = *single}, where);
        (expr->next = yes)->next = no;
        expr = parsed(parser, (struct expr){EXPR_CHOICE, .list = yes->list, .operands = expr}, where);
        expr->sort = yes->sort > no->sort ? yes->sort : no->sort;
        if (expr->sort == SORT_TRUTH && yes->sort != no->sort) expr->sort = SORT_NUMBER;
    }
    parser->nesting--;
    return expr;
}

struct expr *as_value(const struct parser *parser, struct expr *expr, struct lexeme where) {
    if (expr->sort >= SORT_ALTERNATIVES)
        refuse_alternatives(
            parser, where,
            _("write a move for each, or a set with commas; if one number is meant, put it in brackets"));
    return expr;
}

struct expr *parse_value(struct parser *parser) {
    struct lexeme where = parser->lexer.now;
    return as_value(parser, parse_expression(parser), where);
}

struct expr *parse_condition(struct parser *parser) {
    struct lexeme where = parser->lexer.now;
    return as_condition(parser, parse_expression(parser), where);
}

struct expr *parse_number(struct parser *parser) {
    struct lexeme where = parser->lexer.now;
    return as_number(parser, parse_value(parser), where);
}

struct parser parser_new(struct arena *memory, const char *text, const char *origin, struct scope scope) {
    struct parser parser = {.lexer = lexer_new(memory->env, text, origin), .memory = memory};
    for (size_t i = 0; i < scope.count; i++) declare(&parser, scope.names[i], scope.lists && scope.lists[i]);
    return parser;
}

const struct expr *formula_read(struct arena *memory, const char *text, struct scope scope) {
    struct parser parser = parser_new(memory, text, _("the formula"), scope);
    struct lexer *lexer = &parser.lexer;
    for (bool is_value; ((is_value = lexer_at(lexer, "let")) || lexer_at(lexer, "def")) &&
                        slot_of(&parser, lexer->now) == scope.count;) {
        lexer_advance(lexer);
        parse_definition(&parser, is_value);
        if (lexer->now.kind != LEX_BREAK) lexer_expected(lexer, _("a semicolon, and then the formula"));
        lexer_advance(lexer);
    }
    const struct expr *formula = parse_condition(&parser);
    while (parser.lexer.now.kind == LEX_BREAK) lexer_advance(&parser.lexer);
    if (parser.lexer.now.kind != LEX_END) lexer_expected(&parser.lexer, _("the end of the formula"));
    return formula;
}
