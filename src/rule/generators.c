/* Reading lists, slices, and the for and if clauses of generators and moves. */
#include <string.h>

#include "rule/parser.h"
#include "rule/rule.h"

static const char the_rest[] = "rest";

static struct expr *list_node(struct parser *parser, enum expr_kind kind, struct expr *operands,
                              struct lexeme where) {
    return parsed(parser, (struct expr){kind, .list = true, .operands = operands}, where);
}

/* A value, or a range. For a product, a range is the list of its two ends. */
static struct expr *parse_span(struct parser *parser, bool ends) {
    struct lexeme where = parser->lexer.now;
    struct expr *first = parse_expression(parser);
    if (!lexer_take(&parser->lexer, "..")) {
        if (ends) lexer_expected(&parser->lexer, _("a range such as 0..x-1"));
        return first;
    }
    as_number(parser, as_value(parser, first, where), where)->next = parse_number(parser);
    return list_node(parser, ends ? EXPR_LIST : EXPR_RANGE, first, where);
}

/* Moves to the "for" that ends the item at hand, if there is one. */
static bool find_loop(struct lexer *lexer) {
    for (size_t level = lexer->brackets; lexer->now.kind > LEX_BREAK && lexer->brackets >= level;
         lexer_advance(lexer))
        if (lexer->brackets == level && (lexer_at(lexer, "for") || lexer_at(lexer, ",")))
            return lexer_at(lexer, "for");
    return false;
}

/* The clauses are read first, since the item uses their variables. */
static struct expr *parse_generator(struct parser *parser, bool ends) {
    struct lexer *lexer = &parser->lexer, start = *lexer, loop = *lexer;
    if (!find_loop(&loop)) return parse_span(parser, ends);
    if (parser->nesting++ > MOST_NESTING)
        lexer_fail(lexer, lexer->now, _("this is nested more than 200 deep, which is the limit"), NULL);
    size_t base = parser->names.count;
    *lexer = loop;
    struct expr *clauses = parse_clauses(parser);
    struct lexer end = *lexer;
    *lexer = start;
    struct expr *item = parse_span(parser, ends);
    if (item->sort == SORT_FALLBACK) as_value(parser, item, start.now);
    if (lexer->now.at != loop.now.at) lexer_expected(lexer, "for");
    *lexer = end;
    parser->names.count = base;
    parser->nesting--;
    item->next = clauses;
    return parsed(parser, (struct expr){EXPR_EACH, .list = true, .slot = base, .operands = item}, start.now);
}

struct expr *parse_item(struct parser *parser) {
    return parse_generator(parser, false);
}

static struct expr *parse_list(struct parser *parser, const char *closing, bool ends) {
    struct lexer *lexer = &parser->lexer;
    struct lexeme where = lexer->now;
    struct expr *items = NULL, **link = &items;
    for (; !lexer_at(lexer, closing); link = &(*link)->next) {
        struct lexeme start = lexer->now;
        *link = as_value(parser, parse_generator(parser, ends), start);
        if (!lexer_take(lexer, ",")) break;
    }
    parse_sign(parser, closing);
    return list_node(parser, EXPR_LIST, items, where);
}

struct expr *parse_items(struct parser *parser, const char *closing) {
    return parse_list(parser, closing, false);
}

struct expr *parse_subscript(struct parser *parser, struct expr *list) {
    struct lexer *lexer = &parser->lexer;
    struct lexeme where = lexer->now;
    struct expr *last = list;
    size_t given = 0, colons = 0;
    lexer_advance(lexer);
    do {
        if (lexer_at(lexer, ":") || (colons && lexer_at(lexer, "]"))) continue;
        last = last->next = parse_number(parser);
        given |= (size_t)1 << colons;
    } while (colons < 2 && lexer_take(lexer, ":") && ++colons);
    parse_sign(parser, "]");
    return parsed(parser,
                  (struct expr){colons ? EXPR_SLICE : EXPR_INDEX, .list = colons, .slot = colons ? given : 0,
                                .operands = list},
                  where);
}

static struct expr *parse_source(struct parser *parser, enum op *kind) {
    struct lexer *lexer = &parser->lexer, after = *lexer;
    struct lexeme where = lexer->now;
    lexer_advance(&after);
    if (lexer_at(lexer, "product") && lexer_take(&after, "(")) {
        *lexer = after;
        *kind = OP_PRODUCT;
        return parse_list(parser, ")", true);
    }
    if (lexer_take(lexer, "{")) {
        if (lexer_at(lexer, "}")) lexer_expected(lexer, _("a value"));
        return parse_items(parser, "}");
    }
    if (at_tuple(*lexer))
        lexer_fail(lexer, where, _("expected a range or a set"), _("a set is written {1, 3, 4}"));
    struct expr *source = parse_span(parser, false);
    if (!source->list) lexer_expected(lexer, _("a range such as 1..n, a set such as {1, 3, 4}, or a list"));
    const struct expr *first = source->kind == EXPR_LIST ? source->operands : NULL;
    if (first && first->next && !first->next->next && !first->list && !first->next->list)
        lexer_fail(lexer, where, _("this could be two numbers or all between them"),
                   _("a range is written 1..n, with both ends, and a set {1, 3, 4}"));
    return source;
}

bool at_tuple(struct lexer lexer) {
    size_t outside = lexer.brackets;
    if (!lexer_take(&lexer, "(")) return false;
    for (; lexer.brackets > outside && lexer.now.kind > LEX_BREAK; lexer_advance(&lexer))
        if (lexer.brackets == outside + 1 && (lexer_at(&lexer, ",") || lexer_at(&lexer, "for")))
            return lexer_at(&lexer, ",");
    return false;
}

struct clauses {
    struct expr *first, **link;
    size_t loops, rest; /* the slot of what the last draw left, or 0 */
};

static void add_loop(struct parser *parser, struct clauses *clauses, const char *name, enum op kind,
                     struct expr *source) {
    struct lexeme where = parser->lexer.now, rest = {.at = "rest", .length = strlen("rest")};
    if (clauses->loops++ == MOST_NESTING)
        lexer_fail(&parser->lexer, where, _("a move has more than 200 loops, which is the limit"), NULL);
    *clauses->link = parsed(
        parser, (struct expr){EXPR_FOR, kind, .slot = parser->names.count, .operands = source, .name = name},
        where);
    clauses->link = &(*clauses->link)->next;
    declare(parser, name, kind == OP_SUBSET || kind == OP_PRODUCT);
    if (kind != OP_DRAW && kind != OP_SUBSET) return;
    size_t known = slot_of(parser, rest);
    bool is_users = known < parser->names.count ? parser->names.at[known] != the_rest
                                                : parse_named_value(parser, rest) != NULL;
    clauses->rest = parser->names.count;
    declare(parser, is_users ? "" : the_rest, true);
}

/* "for x, y from a" draws x from a, and then y from the rest. */
static void parse_loop(struct parser *parser, struct clauses *clauses) {
    struct lexer *lexer = &parser->lexer;
    struct {
        struct drawn {
            const char *name;
            enum op kind;
        } * at;
        size_t count, room;
    } names = {0};
    size_t base = parser->names.count;
    do {
        struct drawn drawn = {parse_new_name(parser), lexer_take(lexer, "{") ? OP_SUBSET : OP_DRAW};
        if (drawn.kind == OP_SUBSET) parse_sign(parser, "}");
        PUSH(&lexer->env->scratch, &names, drawn);
    } while (lexer_take(lexer, ","));
    parser->names.count = base; /* they cannot stand in their own range */
    bool draws = lexer_take(lexer, "from");
    if (!draws && (names.count > 1 || names.at->kind == OP_SUBSET || !lexer_take(lexer, "in")))
        lexer_fail(lexer, lexer->now, _("expected \"in\" or \"from\""),
                   _("a loop is written for k in 1..n, for k in {1, 3, 4}, or for x, y from a"));
    struct lexeme where = lexer->now;
    enum op kind = OP_NONE;
    parser->ranging = names.at->name;
    struct expr *source = draws ? parse_value(parser) : parse_source(parser, &kind);
    parser->ranging = NULL;
    if (draws && !source->list)
        lexer_fail(lexer, where, _("heaps are drawn from a list"), _("a range is written for k in 1..n"));
    if (draws && clauses->rest && !expr_reads(source, clauses->rest))
        lexer_fail(lexer, where, _("this would draw the same heap twice"),
                   _("write for x, y from a, or draw the second from rest"));
    for (size_t i = 0; i < names.count; i++) {
        if (i)
            source =
                expr_made(parser->memory, (struct expr){EXPR_VARIABLE, .list = true, .slot = clauses->rest});
        add_loop(parser, clauses, names.at[i].name, draws ? names.at[i].kind : kind, source);
    }
}

struct expr *parse_clauses(struct parser *parser) {
    struct lexer *lexer = &parser->lexer;
    struct clauses clauses = {.link = &clauses.first};
    while (lexer_at(lexer, "for") || lexer_at(lexer, "if")) {
        struct lexeme where = lexer->now;
        if (lexer_take(lexer, "for")) {
            parse_loop(parser, &clauses);
            continue;
        }
        lexer_advance(lexer);
        *clauses.link = parsed(parser, (struct expr){EXPR_IF, .operands = parse_condition(parser)}, where);
        clauses.link = &(*clauses.link)->next;
    }
    return clauses.first;
}
