/* Laws that are automata, and proofs by automata of any law. No solver is asked. */
#ifndef LAW_AUTOMATIC_AUTOMATIC_H
#define LAW_AUTOMATIC_AUTOMATIC_H

#include "automata/dfa.h"
#include "law/law.h"

/* Whether the subject has a rule whose moves automata might read. */
bool suits_automata(const struct subject *subject);

/* law.c: the losing positions are those that it accepts. */
struct law automaton_law(const struct subject *subject, const struct dfa *automaton);

/* A copy of what a law of any kind has of automata. */
struct law keep_automata(struct law law, struct arena *arena);

/* prove.c. A formula that is proved gets its automaton. */
struct proof automata_prove(struct law *law, uint32_t most_states, uint64_t nanoseconds);

/* Of a law of values: the positions of value 0. */
const struct dfa *zeros_of(struct law values);

/* fold.c: a law of the losing lists, where a move changes one heap by the rule of `single`. */
struct proof folding_prove(struct law law, const struct subject *single, uint64_t nanoseconds);

/* same_moves.c: for a plain rule of one heap. Digit k, from '0' up, is for a take of k. */
bool has_moves_of_code(const struct subject *subject, const char *digits, uint64_t nanoseconds);

/* sieve.c: fills in a table of outcomes that has its cells, or fails with NIMBER_NO_THEORY. */
struct grid;
void sieve_table(const struct subject *subject, struct grid *grid);

/* finder.c: a loop over a range, with the variables before its slot set. */
struct loop_query {
    struct law law;
    const struct rule_move *move;
    size_t number, slot; /* of the move, from 1; and of the loop */
    const struct clause *loop;
    const num *variables;
    struct wish wish;
};

/* Raises the value to the least at which the move can be completed; false if there is none. */
bool automata_find_loop(struct loop_query query, num *value);

/* code.c: the body of a function that runs the law's automaton on the named variables; and its drawing. */
const char *automaton_c(struct law law, const char *const *names);
const char *automaton_python(struct law law, const char *const *names);
const char *automaton_dot(struct law law);

/* The letters that lead from one state to another, as in "0 1, 1 0". */
const char *automaton_label(struct env *env, const struct dfa *dfa, uint32_t from, uint32_t to);

#endif
