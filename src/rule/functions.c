/* Reading calls, and the definitions of the user's own functions and values. */
#include <string.h>

#include "rule/parser.h"
#include "text/nearest.h"

enum { LARGEST_INLINED = 2000 };

static const struct function { // NOLINT(clang-analyzer-optin.performance.Padding)
    const char *name;
    enum op op;
    size_t least, most;
    enum { OF_NUMBERS, OF_ITEMS /* numbers and lists alike */, OF_LISTS } arguments;
} functions[] = {{"min", OP_MIN, 1, SIZE_MAX, OF_ITEMS},
                 {"max", OP_MAX, 1, SIZE_MAX, OF_ITEMS},
                 {"gcd", OP_GCD, 2, SIZE_MAX, OF_ITEMS},
                 {"bitor", OP_BIT_OR, 2, SIZE_MAX, OF_ITEMS},
                 {"digit", OP_DIGIT, 2, 2, OF_NUMBERS},
                 {"abs", OP_ABS, 1, 1, OF_NUMBERS},
                 {"isqrt", OP_ISQRT, 1, 1, OF_NUMBERS},
                 {"popcount", OP_POPCOUNT, 1, 1, OF_NUMBERS},
                 {"ctz", OP_CTZ, 1, 1, OF_NUMBERS},
                 {"bitlen", OP_BITLEN, 1, 1, OF_NUMBERS},
                 {"isprime", OP_ISPRIME, 1, 1, OF_NUMBERS},
                 {"digits", OP_DIGITS, 1, 1, OF_NUMBERS},
                 {"sum", OP_ADD, 1, SIZE_MAX, OF_ITEMS},
                 {"xor", OP_XOR, 1, SIZE_MAX, OF_ITEMS},
                 {"len", OP_LEN, 1, 1, OF_LISTS},
                 {"count", OP_COUNT, 1, SIZE_MAX, OF_ITEMS},
                 {"all", OP_ALL, 1, SIZE_MAX, OF_ITEMS},
                 {"any", OP_ANY, 1, SIZE_MAX, OF_ITEMS},
                 {"first", OP_FIRST, 1, 2, OF_ITEMS},
                 {"nimmul", OP_NIMMUL, 2, 2, OF_NUMBERS},
                 {"sorted", OP_SORTED, 1, SIZE_MAX, OF_ITEMS},
                 {"distinct", OP_DISTINCT, 1, SIZE_MAX, OF_ITEMS},
                 {"zip", OP_ZIP, 2, 2, OF_LISTS},
                 {"gaps", OP_GAPS, 1, SIZE_MAX, OF_ITEMS}};

const char *function_name(enum op op) {
    const struct function *function = functions;
    while (function->op != op && function + 1 < functions + COUNT_OF(functions)) function++;
    return function->name;
}

static const struct function *find_function(const struct lexer *lexer, struct lexeme name) {
    static const char *const slips[][2] = {
        {"pow", N_("a power is written a**b")},
        {"range", N_("a range is written 1..n, with both ends")},
        {"product", N_("product stands only in a loop, as in for t in product(0..x for x in a)")},
        {"parts", N_("parts stands only for what a move leaves")}};
    const struct function *nearest = functions;
    struct text all = text_new(lexer->env);
    for (const struct function *function = functions; function < functions + COUNT_OF(functions);
         function++) {
        if (word_is(name.at, name.length, function->name)) return function;
        if (edit_distance(name.at, name.length, function->name) <
            edit_distance(name.at, name.length, nearest->name))
            nearest = function;
    }
    for (size_t i = 0; i < COUNT_OF(functions); i++) text_format(&all, " %s", functions[i].name);
    const char *hint = edit_distance(name.at, name.length, nearest->name) <= 2 && name.length > 2
                           ? format(lexer->env, _("did you mean %s?"), nearest->name)
                           : format(lexer->env, _("the functions are%s"), all.at);
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        if (word_is(name.at, name.length, slips[i][0])) hint = _(slips[i][1]);
    lexer_fail(lexer, name, format(lexer->env, _("unknown function %s"), lexeme_quote(lexer, name)), hint);
}

static struct definition *find_definition(const struct parser *parser, struct lexeme name, bool is_value) {
    struct definition *found = parser->definitions;
    for (; found; found = found->earlier, env_tick(parser->lexer.env, 1))
        if (found->is_value == is_value && strlen(found->name) == name.length &&
            !memcmp(found->name, name.at, name.length))
            break;
    return found;
}

static size_t tree_size(const struct expr *expr) {
    size_t size = 1;
    for (const struct expr *operand = expr->operands; operand; operand = operand->next)
        size += tree_size(operand);
    return size;
}

/* A small, plain body takes the place of its call, where the prover and the fast evaluator can read it. */
static struct expr *use(struct parser *parser, struct definition *definition, struct expr *arguments,
                        struct lexeme where) {
    struct env *env = parser->lexer.env;
    const struct expr *wanted = definition->operands, *body = definition->body;
    struct {
        const struct expr **at;
        size_t count, room;
    } values = {0};
    bool plain = body && expr_is_plain(body);
    size_t size = 1;
    while (values.count < definition->base) PUSH(&env->scratch, &values, NULL);
    struct expr *argument = arguments;
    for (; argument && wanted && argument->list == wanted->list;
         argument = argument->next, wanted = wanted->next) {
        PUSH(&env->scratch, &values, argument);
        plain = plain && expr_is_plain(argument);
        size += plain ? tree_size(argument) : 0;
    }
    if (argument || wanted)
        lexer_fail(&parser->lexer, where,
                   format(env, _("%s is given other arguments than its def has"),
                          lexeme_quote(&parser->lexer, where)),
                   _("an argument that is a list is declared so, as in def f(a[])"));
    definition->recurs |= !body;
    if (plain && size * tree_size(body) <= LARGEST_INLINED) {
        struct expr *inlined = parsed(parser, *expr_copy(parser->memory, body, values.at), where);
        inlined->sort = body->sort;
        return inlined;
    }
    struct expr *call = parsed(parser,
                               (struct expr){body ? EXPR_CALL : EXPR_RECUR, .list = body && body->list,
                                             .slot = definition->base, .operands = arguments, .body = body,
                                             .name = definition->name},
                               where);
    call->sort = body ? body->sort : SORT_NUMBER;
    return call;
}

struct expr *parse_named_value(struct parser *parser, struct lexeme name) {
    struct definition *definition = find_definition(parser, name, true);
    return definition && definition->body ? use(parser, definition, NULL, name) : NULL;
}

static void check_arguments(const struct parser *parser, const struct function *function,
                            struct expr *arguments, struct lexeme name) {
    const struct lexer *lexer = &parser->lexer;
    size_t count = 0, least = function->least;
    for (struct expr *argument = arguments; argument; argument = argument->next, count++) {
        if (function->arguments == OF_NUMBERS) as_number(parser, argument, name);
        if (function->arguments == OF_LISTS && !argument->list)
            lexer_fail(lexer, name,
                       format(lexer->env, _("%s takes a list, and not a number"), function->name), NULL);
        if (argument->list && function->arguments == OF_ITEMS) least = 1;
    }
    if (count < least || count > function->most)
        lexer_fail(lexer, name,
                   format(lexer->env,
                          function->most > 2   ? _("%s takes %zu or more values, not %zu")
                          : function->most > 1 ? _("%s takes %zu values, not %zu")
                                               : _("%s takes %zu value, not %zu"),
                          function->name, function->most > 2 ? least : function->most, count),
                   NULL);
}

struct expr *parse_call(struct parser *parser, struct lexeme name) {
    struct definition *definition = find_definition(parser, name, false);
    const struct function *function = definition ? NULL : find_function(&parser->lexer, name);
    parse_sign(parser, "(");
    struct expr *arguments = parse_items(parser, ")")->operands;
    if (definition) return use(parser, definition, arguments, name);
    check_arguments(parser, function, arguments, name);
    enum op op = function->op;
    bool plain = op < OP_LEN;
    for (const struct expr *argument = arguments; argument; argument = argument->next)
        plain &= !argument->list;
    for (struct expr *argument = arguments; plain && argument; argument = argument->next)
        argument->joined = op;
    if (plain && op < OP_LESS && !arguments->next) return arguments;
    return parsed(parser,
                  (struct expr){!plain         ? EXPR_APPLY
                                : op < OP_LESS ? EXPR_FOLD
                                               : EXPR_UNARY,
                                plain && op < OP_LESS ? OP_NONE : op, .list = op >= OP_SORTED,
                                .operands = arguments},
                  name);
}

static struct expr *parse_arguments(struct parser *parser) {
    struct lexer *lexer = &parser->lexer;
    struct expr head = {0}, *last = &head;
    size_t base = parser->names.count;
    for (parse_sign(parser, "(");
         parser->names.count > base ? lexer_take(lexer, ",") : !lexer_at(lexer, ")");) {
        struct lexeme where = lexer->now;
        const char *name = parse_name(parser);
        if (slot_of(parser, where) >= base && slot_of(parser, where) < parser->names.count)
            lexer_fail(lexer, where, _("two arguments have this name"), NULL);
        bool list = lexer_take(lexer, "[");
        if (list) parse_sign(parser, "]");
        last->next = expr_made(parser->memory, (struct expr){EXPR_VARIABLE, .list = list});
        last = last->next;
        declare(parser, name, list);
    }
    parse_sign(parser, ")");
    return head.next;
}

void parse_definition(struct parser *parser, bool is_value) {
    struct lexer *lexer = &parser->lexer;
    struct lexeme where = lexer->now;
    struct definition *definition = arena_array(parser->memory, 1, sizeof *definition);
    *definition = (struct definition){parse_name(parser), parser->names.count, .is_value = is_value,
                                      .earlier = parser->definitions};
    if (find_definition(parser, where, is_value) ||
        (is_value && slot_of(parser, where) < parser->names.count))
        lexer_fail(lexer, where,
                   format(lexer->env, _("the name %s is already taken"), lexeme_quote(lexer, where)), NULL);
    if (!is_value) definition->operands = parse_arguments(parser);
    parse_sign(parser, "=");
    parser->definitions = definition;
    definition->body = parse_expression(parser);
    if (definition->recurs && definition->body->list)
        lexer_fail(lexer, where, _("a function that calls itself must give a number"), NULL);
    parser->names.count = definition->base;
}
