/* A law says which positions of a game lose, or what their values are. Everything above this layer uses a law
 * through struct law_kind alone. */
#ifndef LAW_LAW_H
#define LAW_LAW_H

#include "engine/engine.h"
#include "engine/verdict.h"
#include "rule/parser.h"
#include "rule/rule.h"

/* The positions that a law speaks of. Its variables are numbered as a rule's are: the parameters, of which
 * any may be left free, and then the position's numbers. */
struct subject {
    struct engine *engine;
    const struct game_type *type;
    struct nums slots; /* the game's, of which the first `params` have names */
    size_t params, numbers;
    const char **names;
    bool *free, *lists;  /* by variable */
    enum list_kind list; /* the last variable is one, with a length between these: */
    size_t shortest, longest;
    bool misere;
    bool positive;  /* no parameter is 0, at which many rules go round */
    bool certified; /* a proof should come with its certificate */
};

static inline size_t variable_count(const struct subject *subject) {
    return subject->params + subject->numbers;
}

/* How many numbers a position has: exactly so many, or with `listed`, from 1 to so many as a list. 0 is as
 * many as one part has. */
struct heaps {
    size_t count;
    bool listed;
};

/* Completes a subject that has its game, in whose slots -1 leaves a parameter free. */
void subject_name(struct subject *subject, struct heaps heaps);

/* The same for one that has its `numbers` and `list` too. */
void subject_name_numbers(struct subject *subject);

static inline struct scope subject_scope(const struct subject *subject) {
    return (struct scope){subject->names, subject->lists, variable_count(subject)};
}

/* A copy of its names and flags that lasts as long as the arena. */
struct subject subject_keep(struct subject subject, struct arena *arena);

/* The variables of a part whose parameters are all set. */
num *subject_variables(const struct subject *subject, struct part part);

/* False if the game has no such position. */
bool subject_position(const struct subject *subject, const num *variables, struct part *term);

/* The same game as a rule with the same variables; NULL if it has none. */
const struct rule *subject_rule(const struct subject *subject);

/* Steps through the free variables' values by their total, from all zeros. The others stay as they are. A
 * list counts its length too. */
void subject_next(const struct subject *subject, num *variables);
num *subject_first(const struct subject *subject);
uint64_t subject_total(const struct subject *subject, const num *variables);

struct law {
    const struct law_kind *kind;
    const struct subject *subject;
    bool of_values;
    const struct expr *formula; /* or NULL */
    const struct expr *domain;  /* where it speaks, if not everywhere */

    /* If automata proved it: on the free variables, and for a law of values on the value after them. */
    const struct dfa *automaton;
    struct finders *finders; /* of its winning moves, if it lasts */

    /* If the heaps are played apart, and that proved it: the values of each number, or of a list's heap. */
    const struct law *singles;
};

static inline bool law_applies(struct law law, const num *variables) {
    return law.kind &&
           (!law.domain || !num_is(expr_value(law.subject->engine->env, law.domain, variables), 0));
}

/* What is true of the position, in the same terms; -1 for an infinite value. It empties `home`. */
num position_truth(struct part term, bool misere, bool of_values, struct arena *home);

/* trial.c: holding a law against the game, position by position. */
struct trial {
    struct law law;
    struct arena *home;
    num *next;          /* the first position that is not yet tried */
    uint64_t positions; /* that were */
    bool refuted;       /* by `next` */
    bool hasty;         /* only a proof that takes a moment is wanted */
    struct failure end; /* why the game's answers end there, if they do */
};

/* Goes on until the total of the variables passes `total`, or for about so long. */
void trial_run(struct trial *trial, uint64_t total, uint64_t nanoseconds);

/* Tries random lists, longer and with larger numbers than trial_run() reaches. It stops at a small
 * refutation. */
void trial_probe(struct trial *trial, uint64_t nanoseconds);

struct proof {
    /* A law that breaks is false somewhere; one that is refuted, at the counterexample. */
    enum { PROOF_NONE, PROOF_FOUND, PROOF_BREAKS, PROOF_REFUTES } result;
    const char *reason;      /* how it was proved, or why not */
    const char *certificate; /* of a proof */
    bool for_walnut;         /* that is, and not SMT-LIB */
    bool timed_out;          /* and more time may well help */
    num *counterexample;     /* all positions that it leads to obey the law */
    num *option;             /* the variables after a move that shows it, if one does */
};

/* The move that is sought leaves this very option, if that has a game; or else one of which the law claims so
 * much. */
struct wish {
    struct part option;
    num claim;
};

/* A move by its number in the rule, from 1, and where each of its loops stands: at a value, or at a set's
 * member of that index. All zeros stands before the first. */
struct rule_step {
    size_t number;
    struct nums loops;
    struct part option;
};

struct law_kind {
    /* What the law claims: the value; or 0 for a loss and 1 for a win. */
    num (*say)(struct law law, const num *variables);

    /* Tries for so long. It may carry the trial further, and add to the trial's law what the proof found. */
    struct proof (*prove)(struct trial *trial, uint64_t nanoseconds);

    /* Steps on to the next such move in the rule's order. If the law is a guess, a move may be missed. */
    bool (*next_move)(struct law law, struct part state, struct wish wish, bool is_guess,
                      struct rule_step *step);

    /* For counting on one heap: a period of the claims and of which positions exist, or all zeros. */
    struct period (*period)(struct law law);

    const char *(*print)(struct law law);

    /* A copy that lasts as long as the arena. */
    struct law (*keep)(struct law law, struct arena *arena);
};

static inline num law_claim(struct law law, const num *variables) { return law.kind->say(law, variables); }
static inline const char *law_text(struct law law) { return law.kind ? law.kind->print(law) : NULL; }

static inline struct proof law_prove(struct trial *trial, uint64_t nanoseconds) {
    return trial->law.kind->prove(trial, nanoseconds);
}

struct checked {
    struct trial trial;
    struct proof proof;
};

/* Nanoseconds: for small positions, where most guesses fail; for a proof; and without one, for more
 * positions. */
struct patience {
    uint64_t first, proof, more;
};

struct checked law_check(struct law law, struct patience patience, struct arena *home);

/* formula_law.c: a law from a tree, and from a user's text. */
struct law formula_law(const struct subject *subject, const struct expr *formula, bool of_values);
struct law law_read(const struct subject *subject, const char *text, bool of_values);
struct law typed_law(const struct subject *subject, bool of_values); /* the rule's own; it may have no kind */

/* smt/prove.c: a formula's proof by z3. */
struct proof smt_prove(struct trial *trial, uint64_t nanoseconds);

#endif
