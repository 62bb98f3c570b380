/* What the parts of the prover share. Each obligation is put to z3 as the existence of an exception, and only
 * "unsat" discharges it. */
#ifndef LAW_SMT_PROVER_H
#define LAW_SMT_PROVER_H

#include "law/smt/theory.h"

struct prover {
    struct env *env;
    const struct subject *subject;
    struct theory theory;
    bool by_cases; /* the numbers are split by their remainders */
    size_t way;    /* of asking, that last got an answer */
    uint64_t deadline;
    const char *period_claim, *period_exception; /* if the proof goes by the period */
    const char *within;                          /* an assertion that narrows the positions down, or "" */
    struct text certificate;

    struct samples samples;
    struct measure measure;
    struct witnesses aims[AIMS];

    /* Of the last exception: the slots, and the number of a move. */
    num found[SLOTS + 1];
    bool by_move;
};

/* cases.c. If there is none and a claim is given, the question joins the certificate. */
bool has_exception(struct prover *prover, const char *claim, const char *exception);

/* The same for a question that may be hard, which is put in several ways with ever more patience. */
typedef const char *question(struct prover *prover, const struct witnesses *witnesses);
bool has_hard_exception(struct prover *prover, const char *claim, question *exception,
                        const struct witnesses *witnesses);

/* Ways to give a move's arguments that together leave out none of its loops' values. Each has a condition
 * that sets the loops' constants. */
struct loop_cases {
    struct loop_case {
        const char *condition, *arguments;
    } * at;
    size_t count, room;
};

struct loop_cases loop_cases(const struct prover *prover, const struct rule_move *move);

/* obligations.c. The first fails unless it finds and proves a measure. */
void prove_ending(struct prover *prover);

/* Whether the law breaks its obligations somewhere; the place is then the last exception. */
bool law_breaks(struct prover *prover);

const struct rule_move *found_move(const struct prover *prover);

/* repeats.c: whether a built-in game's theory gives a period that can be gone through. That is surer than
 * z3's induction, which must find the winning move for a large modulus. */
bool has_short_period(const struct subject *subject);

/* Each sets the period's claim and exception, after holding the law against the heaps before. A
 * game fails without a period. A rule's is used only if it is long, and its moves are proved to repeat. */
num prepare_game_period(struct prover *prover, struct trial *trial);
bool prepare_rule_period(struct prover *prover, struct trial *trial, num *period);

#endif
