/* The words and signs of the rule language, and its errors, which show the line. */
#ifndef RULE_LEXER_H
#define RULE_LEXER_H

#include "text/scan.h"

struct lexeme {
    enum { LEX_END, LEX_BREAK, LEX_NAME, LEX_NUMBER, LEX_SIGN } kind; /* a break ends a statement */
    const char *at;
    size_t length;
    const char *sign; /* in ASCII */
};

struct lexer {
    struct env *env;
    const char *text, *origin;
    struct lexeme now;
    size_t brackets; /* inside any, the end of a line is only a space */
};

struct lexer lexer_new(struct env *env, const char *text, const char *origin);
void lexer_advance(struct lexer *lexer);

/* Whether the lexeme at hand is this sign, or this word in any letter case; and the same, passing it. */
bool lexer_at(const struct lexer *lexer, const char *spelling);
bool lexer_take(struct lexer *lexer, const char *spelling);

/* Passes the number at hand. */
num lexer_number(struct lexer *lexer);

size_t lexer_line(const struct lexer *lexer, const char *at);

/* Bad input at a lexeme. The hint may be NULL. */
_Noreturn void lexer_fail(const struct lexer *lexer, struct lexeme where, const char *cause,
                          const char *hint);

/* Says that `what` should have come next, with a hint for the usual slips. */
_Noreturn void lexer_expected(const struct lexer *lexer, const char *what);

/* The lexeme in quotes, cut short. */
const char *lexeme_quote(const struct lexer *lexer, struct lexeme lexeme);

#endif
