/* Reading expressions. */
#ifndef RULE_PARSER_H
#define RULE_PARSER_H

#include "rule/expr.h"
#include "rule/lexer.h"

/* What def or let has named. */
struct definition {
    const char *name;
    size_t base;           /* the slot of its first argument */
    struct expr *operands; /* its arguments, as variables */
    struct expr *body;     /* NULL while that is being read */
    bool is_value, recurs;
    struct definition *earlier;
};

struct parser {
    struct lexer lexer;
    struct arena *memory;
    struct {
        const char **at; /* by slot */
        size_t count, room;
    } names;
    struct {
        bool *at; /* by slot; one past the end holds a number */
        size_t count, room;
    } lists;
    struct definition *definitions;
    const char *ranging;    /* the variable whose range is being read */
    size_t nesting, height; /* of the highest tree so far */
};

/* An expression where a number is wanted; where a condition is; and where a list may stand too. */
struct expr *parse_number(struct parser *parser);
struct expr *parse_condition(struct parser *parser);
struct expr *parse_value(struct parser *parser);

/* The last, before "a or b" is refused as a value. */
struct expr *parse_expression(struct parser *parser);
struct expr *as_value(const struct parser *parser, struct expr *expr, struct lexeme where);

/* The variables that an expression may read. `lists` may be NULL. */
struct scope {
    const char *const *names;
    const bool *lists;
    size_t count;
};

struct parser parser_new(struct arena *memory, const char *text, const char *origin, struct scope scope);

/* A whole text that is one expression, perhaps after some definitions. */
const struct expr *formula_read(struct arena *memory, const char *text, struct scope scope);

/* Gives a name the next slot. */
void declare(struct parser *parser, const char *name, bool list);

/* Passes a name, which may be in use, and returns a copy. */
const char *parse_name(struct parser *parser);

/* The latest slot of that name, or the count of names. */
size_t slot_of(const struct parser *parser, struct lexeme name);

/* A node, which is folded if it is constant. */
struct expr *parsed(struct parser *parser, struct expr made, struct lexeme where);

/* Fails if it is a list. */
struct expr *as_number(const struct parser *parser, struct expr *expr, struct lexeme where);

/* functions.c: a call, from its bracket on; a use of a named value, or NULL; and what follows def or let. */
struct expr *parse_call(struct parser *parser, struct lexeme name);
struct expr *parse_named_value(struct parser *parser, struct lexeme name);
void parse_definition(struct parser *parser, bool is_value);

/* generators.c: a value, a range or a generator; a list of those, up to the sign; an index or a slice. */
struct expr *parse_item(struct parser *parser);
struct expr *parse_items(struct parser *parser, const char *closing);
struct expr *parse_subscript(struct parser *parser, struct expr *list);

/* Whether a bracket is at hand that holds several values, as in (a-1, b). */
bool at_tuple(struct lexer lexer);

/* Any for and if clauses. Their variables stay declared. */
struct expr *parse_clauses(struct parser *parser);

/* Passes a name that can be a new variable's, and gives it the next slot. */
const char *parse_new_name(struct parser *parser);

/* Of an operator or a function. */
const char *op_spelling(enum op op);
const char *function_name(enum op op);

/* Passes the sign, or fails. */
void parse_sign(struct parser *parser, const char *sign);

/* `a and b`, or `b` if there is no `a` yet. */
struct expr *expr_both(struct parser *parser, struct expr *a, struct expr *b);

#endif
