/* A rule and its law on small positions, in machine words. What is learnt here only suggests what to ask the
 * prover, so nothing that is proved rests on it. */
#ifndef LAW_SMT_SAMPLES_H
#define LAW_SMT_SAMPLES_H

#include "law/law.h"
#include "rule/words.h"

enum { MOST_VARIABLES = 12, MOST_LOOPS = 4, MOST_RANKS = 4, SLOTS = MOST_VARIABLES + MOST_LOOPS + 1 };

/* By slot: the subject's variables, a move's loops, and for a law of values a value that a move should leave.
 * A number that is no word is INT64_MIN. */
struct point {
    int64_t at[SLOTS];
};

static inline size_t goal_slot(const struct subject *subject) { return variable_count(subject) + MOST_LOOPS; }

struct points {
    struct point *at;
    size_t count, room;
};

struct samples {
    struct env *env;
    struct law law;
    const struct rule *rule;
    struct points positions; /* small ones, and some from a wider range */

    /* A box that should hold all the law's special cases, and the formula's value in each of its cells. */
    int64_t sides[MOST_VARIABLES];
    size_t cells;
    int32_t *values;
};

/* Fails with NIMBER_NO_THEORY if the rule has too many variables or loops. */
struct samples samples_new(struct law law, const struct rule *rule);

size_t loop_count(const struct rule_move *move);

/* The largest number, among those that are words, in the expression or in the rule. */
int64_t largest_constant(const struct expr *expr);
int64_t rule_largest_constant(const struct rule *rule);

/* Each is false if words cannot tell. */
bool sample_value(const struct samples *samples, const struct expr *expr, const struct point *point,
                  int64_t *value);
bool sample_law(const struct samples *samples, const struct point *point, int64_t *value);

bool sample_exists(const struct samples *samples, const struct point *point);

/* False if the cell holds no position. */
bool sample_cell(const struct samples *samples, size_t cell, struct point *point);

/* Whether the move is legal with the point's loops, and if so where it leads. */
bool sample_move(const struct samples *samples, const struct rule_move *move, const struct point *from,
                 struct point *to);

/* Visits legal moves until `visit` is false, with their loops set in `from`. Of a range it takes only so many
 * values at each end. */
struct move_visitor {
    bool (*visit)(struct move_visitor *visitor, const struct point *from, const struct point *to);
    int64_t ends;
    size_t tries; /* that are left */
};

void sample_moves(const struct samples *samples, const struct rule_move *move, struct point from,
                  struct move_visitor *visitor);

/* measure.c. A rank is a formula in the subject's variables that is never negative at a position. Each move
 * should lower a rank and keep those before it. */
struct measure {
    const struct expr *ranks[MOST_RANKS];
    size_t count;
};

/* The plain sum of the position's numbers, which most rules lower. */
struct measure measure_by_sum(const struct subject *subject);

/* False if the moves in the samples, and those from `also` in pairs, allow none. */
bool measure_find(const struct samples *samples, struct points also, struct measure *measure);

#endif
