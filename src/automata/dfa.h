/* Automata that read several numbers side by side, a digit of each at a time, from the high end.
 *
 * Each number has a track, which is known by its variable's index. An automaton accepts only valid digits,
 * and leading zeros make no difference to it. So it stands for a set of tuples of numbers. Every automaton is
 * the least one for its set, with its states numbered breadth first from the start, which is 0. */
#ifndef AUTOMATA_DFA_H
#define AUTOMATA_DFA_H

#include "automata/numeration.h"

enum { VARIABLES = 48, MOST_LETTERS = 4096, MOST_TRACKS = 12 };

#define NO_STATE UINT32_MAX

typedef uint64_t tracks; /* a bit for each variable */

static inline tracks track(size_t variable) { return (tracks)1 << variable; }
static inline size_t track_count(tracks set) { return (size_t)__builtin_popcountll(set); }
static inline size_t first_track(tracks set) { return (size_t)__builtin_ctzll(set); }

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared
#define FOR_EACH_TRACK(variable, set)                                                                        \
    for (size_t variable = 0, variable##_once = 1; variable##_once; variable##_once = 0)                     \
        for (uint64_t variable##_rest = (set);                                                               \
             variable##_rest && (variable = first_track(variable##_rest), true);                             \
             variable##_rest &= variable##_rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

/* A letter is the tracks' digits as one number, in which the lowest variable's counts least. */
struct dfa {
    const struct numeration *numeration;
    tracks tracks;
    uint32_t states, letters;
    uint32_t dead;  /* the state from which nothing is accepted, or NO_STATE */
    uint32_t *next; /* by state, and then by letter */
    bool *accepts;
};

static inline uint32_t dfa_step(const struct dfa *dfa, uint32_t state, uint32_t letter) {
    return dfa->next[(size_t)state * dfa->letters + letter];
}

static inline bool dfa_is_empty(const struct dfa *dfa) { return dfa->dead == 0; }

/* What a digit of the variable is worth in a letter. */
uint32_t letter_place(const struct dfa *dfa, size_t variable);

static inline unsigned letter_digit(const struct dfa *dfa, uint32_t letter, size_t variable) {
    return letter / letter_place(dfa, variable) % dfa->numeration->digits;
}

/* Where automata are made: in the scratch arena, and failing with NIMBER_TOO_LARGE past so many states. */
struct workshop {
    struct env *env;
    const struct numeration *numeration;
    uint32_t most_states;
};

enum { FEW_STATES = 20000, MANY_STATES = 1 << 20 };

const struct dfa *dfa_keep(struct arena *arena, const struct dfa *dfa);

/* Winds the scratch arena back to the mark, but keeps the automaton. */
const struct dfa *dfa_carry(struct env *env, struct mark mark, const struct dfa *dfa);

bool dfa_equal(const struct dfa *a, const struct dfa *b);

/* operations.c. A junction is a truth table: its bit 2a + b says what a and b give. */
enum junction { BOTH = 8, EITHER = 14, FIRST_ONLY = 4, JUST_ONE = 6 };

const struct dfa *dfa_join(const struct workshop *shop, const struct dfa *a, enum junction junction,
                           const struct dfa *b);
const struct dfa *dfa_not(const struct workshop *shop, const struct dfa *dfa);

/* The tuples that some numbers on these tracks complete. */
const struct dfa *dfa_exists(const struct workshop *shop, tracks dropped, const struct dfa *dfa);

/* Puts the track of each variable v on that of variables[v]. Several may fall together. */
const struct dfa *dfa_rename(const struct workshop *shop, const struct dfa *dfa, const uint8_t *variables);

/* The one that reads from the other end. Neither need ignore leading zeros. */
const struct dfa *dfa_reverse(const struct workshop *shop, const struct dfa *dfa);

/* Marks the states that letters with zeros on these tracks lead to, and returns how many letters that takes.
 * It is how much longer the other numbers need ever be. */
size_t dfa_lead_in(struct env *env, const struct dfa *dfa, tracks zeros, bool *reached);

/* arithmetic.c */
struct linear {
    num constant;
    int32_t weights[VARIABLES];
};

const struct dfa *dfa_all(const struct workshop *shop, tracks set);

/* Where the form is 0; or without `equal`, at most 0. */
const struct dfa *dfa_linear(const struct workshop *shop, const struct linear *form, bool equal);

/* reading.c. Numbers are given by variable. */
bool dfa_accepts(struct env *env, const struct dfa *dfa, const num *numbers);

/* Raises numbers[sought] to the least that is accepted, with the `fixed` numbers as they are and any on the
 * other tracks. False if there is none. */
bool dfa_least(struct env *env, const struct dfa *dfa, tracks fixed, size_t sought, num *numbers);

/* tally.c: how many tuples are accepted with the `bounded` numbers between these ends, and the sum of one
 * track over them. Those numbers must decide the others. */
struct tally {
    num count, sum;
};

struct tally dfa_tally(struct env *env, const struct dfa *dfa, tracks bounded, const num *low,
                       const num *high, size_t summed);

#endif
