/* A rule and its law on small positions, in machine words. What is learnt here only suggests what to ask the
 * prover, so nothing that is proved rests on it. */
#ifndef DISCOVER_SAMPLES_H
#define DISCOVER_SAMPLES_H

#include "discover/law.h"
#include "rule/words.h"

enum { MOST_VARIABLES = 12, MOST_LOOPS = 4, MOST_RANKS = 4 };

/* The subject's variables, and then for a law of values a smaller value that some move must reach. */
struct point {
    int64_t at[MOST_VARIABLES + 1];
};

struct points {
    struct point *at;
    size_t count, room;
};

struct samples {
    struct law law;
    const struct rule *rule;
    struct points positions;
};

/* Fails with NIMBER_NO_THEORY if the rule has too many variables or loops. */
struct samples samples_new(struct law law, const struct rule *rule);

size_t loop_count(const struct rule_move *move);

/* False if words cannot tell. */
bool sample_value(const struct samples *samples, const struct expr *expr, const struct point *point,
                  int64_t *value);

/* Whether the move is legal with its loops at these values, and if so where it leads. */
bool sample_move(const struct samples *samples, const struct rule_move *move, const struct point *from,
                 const int64_t *loops, struct point *to);

/* Some of the position's moves, as the positions that they lead to. */
void sample_options(const struct samples *samples, const struct point *from, struct points *options);

/* measure.c. A rank is a weighted sum of the position's numbers; or what one of them lacks of a bound, or 0
 * once it is there. Each move should lower a rank and keep those before it. */
struct rank_term {
    int64_t weights[MOST_VARIABLES];
    bool rising;
    size_t number; /* if rising, the variable that is subtracted from the weighted sum and the constant */
    int64_t constant;
};

struct measure {
    struct rank_term ranks[MOST_RANKS];
    size_t count;
};

/* False if the moves in the samples, and those from `also` in pairs, allow none. */
bool measure_find(const struct samples *samples, struct points also, struct measure *measure);

/* witness.c. A witness names one move of any position: each loop's value is (weights . point + offset) /
 * divisor. */
struct term {
    int64_t weights[MOST_VARIABLES + 1], offset, divisor;
    const struct expr *modulus; /* if set, the sum is taken modulo this part of the law */
};

struct witness {
    const struct rule_move *move;
    struct term terms[MOST_LOOPS];
};

enum aim { AIM_ANY_MOVE, AIM_LOSING, AIM_VALUE };

/* The sample points from which the law promises such a move. */
struct points points_in_need(const struct samples *samples, enum aim aim);

/* A witness that gives these loop values at the point, and serves as many of the needy as can be; they are
 * taken off the list. */
struct witness witness_fit(const struct samples *samples, enum aim aim, const struct rule_move *move,
                           const struct point *point, const int64_t *loops, struct points *needy);

/* Takes off the list what a witness serves. */
void witness_serve(const struct samples *samples, enum aim aim, const struct witness *witness,
                   struct points *needy);

#endif
