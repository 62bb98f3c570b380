/* Statements about numbers from 0 up: linear equations and inequalities, and automata by name, joined by not,
 * and, or, and "there is". An automaton decides any of them (Buchi and Bruyere). */
#ifndef AUTOMATA_LOGIC_H
#define AUTOMATA_LOGIC_H

#include "automata/dfa.h"

typedef const struct statement *logic;

/* A set of tuples that has a name in a certificate. */
struct relation {
    const char *name;
    const struct dfa *dfa;
    bool total; /* it was defined as true, so a call of it may be left out */
    struct relation *earlier;
};

struct statement {
    enum { IS_TRUE, IS_FALSE, IS_ZERO, AT_MOST_ZERO, CALL, NOT, AND, OR, EXISTS } kind;
    tracks free, bound;
    const struct linear *form;
    const struct relation *relation;
    const uint8_t *variables; /* of a call, as dfa_rename() takes them */
    logic left, right;
};

extern const struct statement truth, falsehood;

/* All these are made in the scratch arena. */
logic logic_not(struct env *env, logic statement);
logic logic_and(struct env *env, logic a, logic b);
logic logic_or(struct env *env, logic a, logic b);
logic logic_exists(struct env *env, tracks bound, logic statement);
logic logic_call(struct env *env, const struct relation *relation, const uint8_t *variables);

/* That the form is 0; or without `equal`, at most 0. */
logic logic_atom(struct env *env, struct linear form, bool equal);

struct linear linear_variable(size_t variable);
static inline struct linear linear_number(num number) { return (struct linear){number, {0}}; }
tracks linear_tracks(const struct linear *form);

/* a + factor * b. It fails with NIMBER_TOO_LARGE if a weight gets huge. */
struct linear linear_sum(struct env *env, struct linear a, num factor, struct linear b);
struct linear linear_difference(struct env *env, struct linear a, struct linear b);

/* Whether no variables can make it negative. */
bool linear_is_natural(const struct linear *form);

logic logic_equal(struct env *env, struct linear a, struct linear b);
logic logic_at_most(struct env *env, struct linear a, struct linear b);
logic logic_less(struct env *env, struct linear a, struct linear b);

/* decide.c: where it holds, on some of its free variables' tracks. The others make no difference. */
const struct dfa *decide(const struct workshop *shop, logic statement);

/* The same on exactly these tracks, which include the free ones. */
const struct dfa *decide_on(const struct workshop *shop, tracks set, logic statement);

/* An equivalent statement in which each "there is" spans as little as it can, for a checker that takes it as
 * it is written. */
logic logic_narrowed(struct env *env, logic statement);

#endif
