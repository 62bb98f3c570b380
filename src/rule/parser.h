/* Reading expressions. */
#ifndef RULE_PARSER_H
#define RULE_PARSER_H

#include "rule/expr.h"
#include "rule/lexer.h"

struct parser {
    struct lexer lexer;
    struct arena *memory;
    struct {
        const char **at; /* by slot */
        size_t count, room;
    } names;
    const char *ranging;    /* the variable whose range is being read */
    size_t nesting, height; /* of the highest tree so far */
};

/* An expression where a number is wanted; and where a condition is. */
struct expr *parse_number(struct parser *parser);
struct expr *parse_condition(struct parser *parser);

/* A whole text that is one expression in these names. */
const struct expr *formula_read(struct arena *memory, const char *text, const char *const *names,
                                size_t count);

/* Passes a name that can be a new variable's, and gives it the next slot. */
const char *parse_new_name(struct parser *parser);

/* Of an operator or a function. */
const char *op_spelling(enum op op);

/* Passes the sign, or fails. */
void parse_sign(struct parser *parser, const char *sign);

/* `a and b`, or `b` if there is no `a` yet. */
struct expr *expr_both(struct parser *parser, struct expr *a, struct expr *b);

#endif
