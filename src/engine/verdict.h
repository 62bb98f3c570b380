/* Who wins a position, and what was learnt on the way, which moves and explanations build on. */
#ifndef ENGINE_VERDICT_H
#define ENGINE_VERDICT_H

#include "engine/loopy.h"

/* A part whose value theory does not give at once. */
struct hard_part {
    struct place place;
    struct fact fact;
    uint64_t effort;
    enum { HARD_OPEN, HARD_VALUED, HARD_PAIRED } state;
};

enum method {
    BY_VALUES,     /* every part is valued or cancels an equal one */
    BY_OUTCOME,    /* one winning part stands beside a rest of value 0 */
    BY_COPY,       /* a move makes the hard parts pair up */
    BY_ASKING,     /* the hardest part was asked whether it balances the rest */
    BY_SUDDEN_WIN, /* `open` counts the parts that have one */
    BY_TAME_RULE,
    BY_MISERE_THEORY, /* of the one part that has moves */
    BY_QUOTIENT,      /* `place` is the largest heap */
    BY_GENUS,         /* if `open`, the part at `place` is firm, and not in `sum` */
    BY_MISERE_SEARCH
};

struct verdict {
    struct env *env;
    struct arena *home; /* holds the position and all below; never the scratch arena */
    struct position position;
    bool misere, wins, draw;
    bool loopy, infinite; /* the value is, and so some hard part stays open */
    struct limits tried;  /* within which a value that was not needed has been sought; zeros if it has not */
    enum method method;
    nimber_basis basis;

    num sum; /* the xor of the values known so far */
    nimber_basis sum_basis;
    size_t large;    /* of tame parts, how many are firm */
    uint16_t *rests; /* by the element of a part: one more than that of all the other parts, once known */

    struct {
        struct hard_part *at; /* in the position's order */
        size_t count, room;
    } hard_parts;
    size_t open, pairs;
    struct hard_part *hardest; /* of the open hard parts, and the last to be valued */

    struct place place; /* of the copying move, or of the lone misere part */
    struct move copy;
};

static inline nimber_basis basis_max(nimber_basis a, nimber_basis b) { return a > b ? a : b; }

/* These fill in a verdict that has its env, home and position. */
void judge_normal(struct verdict *verdict);
void judge_misere(struct verdict *verdict);

/* Values the open hard parts of at most this effort. Once none is open, `sum` is the Grundy value. */
void verdict_value(struct verdict *verdict, uint64_t effort);

/* Finds the Grundy value if that turns out cheap. */
void verdict_try_value(struct verdict *verdict);

/* The hard part at a place, or NULL. */
const struct hard_part *verdict_hard_part(const struct verdict *verdict, const struct place *place);

/* Looks for a winning move that makes the open hard parts pair up, and records it. */
bool find_copy(struct verdict *verdict);

/* Unless `thorough`, it computes no quotient and no genus. */
enum outcome misere_outcome(struct env *env, struct position position, bool thorough);

static inline enum outcome verdict_outcome(const struct verdict *verdict) {
    return verdict->draw ? DRAWS : verdict->wins ? WINS : LOSES;
}

#endif
