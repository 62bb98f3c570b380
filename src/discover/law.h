/* A law says, by a formula in a position's numbers, which positions of a game lose or what their values are.
 */
#ifndef DISCOVER_LAW_H
#define DISCOVER_LAW_H

#include "engine/engine.h"
#include "engine/verdict.h"
#include "rule/rule.h"

/* The positions that a law speaks of. Its variables are numbered as a rule's are: the parameters, of which
 * any may be left free, and then the position's numbers. */
struct subject {
    struct engine *engine;
    const struct game_type *type;
    struct nums slots; /* the game's, of which the first `params` have names */
    size_t params, numbers;
    const char **names;
    bool *free; /* by variable */
    bool misere;
};

static inline size_t variable_count(const struct subject *subject) {
    return subject->params + subject->numbers;
}

/* Completes a subject that has its game, in whose slots -1 leaves a parameter free. With 0 heaps, a position
 * is one part. */
void subject_name(struct subject *subject, size_t heaps);

/* The variables of a part whose parameters are all set. */
num *subject_variables(const struct subject *subject, struct part part);

/* False if the game has no such position. */
bool subject_position(const struct subject *subject, const num *variables, struct part *term);

/* The same game as a rule with the same variables; NULL if it has none. */
const struct rule *subject_rule(const struct subject *subject);

/* Steps through the free variables' values by their total, from all zeros. The others stay as they are. */
void subject_next(const struct subject *subject, num *variables);
num *subject_first(const struct subject *subject);
uint64_t subject_total(const struct subject *subject, const num *variables);

struct law {
    const struct subject *subject;
    const struct expr *formula;
    bool of_values;
};

struct law law_read(const struct subject *subject, const char *text, bool of_values);

/* What the law claims: the value; or 0 for a loss and 1 for a win. */
num law_claim(struct law law, const num *variables);

/* What is true of the position, in the same terms; -1 for an infinite value. It empties `home`. */
num position_truth(struct part term, bool misere, bool of_values, struct arena *home);

/* refute.c: holding a law against the game, position by position. */
struct trial {
    struct law law;
    struct arena *home;
    num *next;          /* the first position that is not yet tried */
    uint64_t positions; /* that were */
    bool refuted;       /* by `next` */
    struct failure end; /* why the game's answers end there, if they do */
};

/* Goes on until the total of the variables passes `total`, or for about so long. */
void trial_run(struct trial *trial, uint64_t total, uint64_t nanoseconds);

/* prove.c */
struct proof {
    /* A law that breaks is false somewhere; one that is refuted, at the counterexample. */
    enum { PROOF_NONE, PROOF_FOUND, PROOF_BREAKS, PROOF_REFUTES } result;
    const char *reason;      /* how it was proved, or why not */
    const char *certificate; /* of a proof */
    bool timed_out;
    num *counterexample; /* all positions that it leads to obey the law */
    num *option;         /* the variables after a move that shows it, if one does */
};

/* It may carry the trial further. */
struct proof law_prove(struct trial *trial, uint64_t nanoseconds);

#endif
