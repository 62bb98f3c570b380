/* The nim-sequence of a one-heap game: its values from heap 0 up, and its period once that is proved. */
#ifndef SEQUENCE_SEQUENCE_H
#define SEQUENCE_SEQUENCE_H

#include "base/index.h"
#include "engine/game.h"

/* What a take may leave, as in a digit of a code. */
enum { LEAVE_NOTHING = 1, LEAVE_ONE = 2, LEAVE_TWO = 4, LEAVE_THREE = 8 };

/* The `family` of such a game's type. A take of 0 can only split. */
struct heap_rule {
    /* Raises *take to the least that is allowed, and returns what that may leave; 0 if there is none. */
    unsigned (*allowed)(const struct game *game, num *take);
    /* The largest take; NULL or false if the theorems on periods do not cover the game. */
    bool (*largest)(const struct game *game, num *take);
    bool unequal;     /* the two heaps of a split must differ */
    bool any_cut;     /* every take from 1 to the largest may leave anything */
    bool all_but;     /* the slots are the takes that are not allowed, and `largest` is the last */
    const char *code; /* the digits of a named octal game */
};

#define SEQUENCE_LIMIT size_clamp((uint64_t)1 << 48) /* heaps; memory ends long before */
#define SEQUENCE_TOO_FAR N_("no table reaches so far, and no period of this game can be proved")

/* The rare heaps are those whose value has an even number of the mask's bits, counting one more for a heap
 * that is `heap_parity` away from the parity of the splitting takes. */
struct sparse {
    unsigned mask;
    bool heap_parity;
    uint64_t *rare; /* rising: each heap above its 16 bits of value */
    size_t count, room;
    size_t *tally, tally_room, tallied; /* of the heaps from 1 to `tallied`, by value and parity */
};

static inline uint64_t rare_heap(size_t heap, unsigned value) { return (uint64_t)heap << 16 | value; }
static inline size_t rare_at(uint64_t rare) { return size_clamp(rare >> 16); }
static inline uint16_t rare_value(uint64_t rare) { return (uint16_t)rare; }

/* From the preperiod on, G(n + period) = G(n) + saltus. A period of 0 is none. */
struct pattern {
    size_t preperiod, period, saltus;
};

struct sequence {
    struct game *game;
    void *values;
    size_t value_size; /* 2 bytes, until a value needs 4 */
    size_t count, room;
    size_t saved;   /* so many values are in the checkpoint; those past `count` wait to be replayed */
    unsigned width; /* a power of two above every value */

    struct take {
        size_t amount;
        unsigned leaves;
    } * takes; /* those below `takes_below` */
    size_t take_count, take_room, takes_below;
    unsigned split_parities; /* a bit for each parity that a splitting take has */

    struct sparse sparse;
    struct screen *screen; /* for screen.c */

    size_t *last_cut, last_cut_room, rests_cut; /* for cuts_fill() */
    size_t *tallies, tally_room, heaps_tallied; /* by value, for all_but_fill() */
    unsigned values_tallied;
    struct pair_values {
        const uint64_t *bits;
        size_t words;
    } * pairs; /* by their total, for threes_fill() */
    size_t pair_count, pair_room;
    struct arena memory;
    struct index carry_sets; /* for saltus.c */
    struct pattern tried;    /* the last that it was asked to decide */
    bool undecided;          /* that is so far neither proved nor broken */
    size_t review_at;        /* the count at which the mask is next revised and a period next sought */

    size_t preperiod, period, saltus; /* a period of 0 is not proved */
    size_t proof_end;                 /* G(n + period) = G(n) was needed for n below this */
    size_t proved_at;                 /* the count at which that was seen */
};

/* The game's sequence, which is its cache. */
struct sequence *sequence_of(struct game *game);

/* Computes values until there are `count` of them, or the period is proved. */
void sequence_extend(struct sequence *sequence, size_t count);

static inline bool is_wide(const struct sequence *sequence) {
    return sequence->value_size > sizeof(uint16_t);
}

static inline unsigned stored_value(const struct sequence *sequence, size_t heap) {
    return is_wide(sequence) ? ((const uint32_t *)sequence->values)[heap]
                             : ((const uint16_t *)sequence->values)[heap];
}

static inline struct pattern sequence_pattern(const struct sequence *sequence) {
    return (struct pattern){sequence->preperiod, sequence->period, sequence->saltus};
}

static inline struct period period_of_pattern(struct pattern pattern) {
    return (struct period){NUM(pattern.preperiod), NUM(pattern.period), NUM(pattern.saltus)};
}

/* The value of a heap that is computed; or once the period is proved, of any whose value fits. */
static inline uint64_t sequence_value(const struct sequence *sequence, uint64_t heap) {
    if (heap < sequence->count) return stored_value(sequence, size_clamp(heap));
    if (!sequence->period) __builtin_trap(); /* never a guess */
    heap -= sequence->preperiod;
    return stored_value(sequence, sequence->preperiod + (size_t)(heap % sequence->period)) +
           heap / sequence->period * sequence->saltus;
}

/* False if the theorems on periods do not cover the game, or no proof could fit in memory. */
bool sequence_largest_take(const struct game *game, num *take);

/* Whether the first few thousand heaps prove the period. */
bool sequence_is_quick(struct game *game);

/* Computes what the heap's value takes, and that of every smaller heap. */
struct sequence *sequence_covering(struct game *game, num heap);

/* A machine word that, give or take 2^61, is whole periods away from the heap. */
uint64_t heap_stand_in(struct env *env, num heap, size_t period);

/* The value of a covered heap of any size. */
num sequence_value_of(const struct sequence *sequence, num heap);

/* Over the computed heaps from `low` to `high`: the first with the largest value, and so on. */
struct totals {
    size_t largest_at;
    uint64_t sum, matches; /* the heaps of value `sought` */
};

struct totals sequence_totals(const struct sequence *sequence, size_t low, size_t high, unsigned sought);

/* kernel.c */
void kernel_fill(struct sequence *sequence, size_t count);

/* sparse.c */
void sparse_revise(struct sequence *sequence);

/* period.c: records the least period if the values so far prove one. */
void period_seek(struct sequence *sequence);

/* The pattern that the last two thirds of the values show, with the least preperiod; if any. */
struct pattern pattern_observed(struct env *env, const int64_t *values, size_t count);

#endif
