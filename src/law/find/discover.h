/* Finding a law: tabulate, fit, test on a table several times larger, and prove. */
#ifndef LAW_FIND_DISCOVER_H
#define LAW_FIND_DISCOVER_H

#include "automata/numeration.h"
#include "law/fit/fit.h"
#include "law/law.h"

struct finding {
    enum { LAW_NONE, LAW_CHECKED, LAW_PROVED } status;
    bool patched; /* it was made to suit a counterexample, so only a proof can vouch for it past `reach` */
    struct law law;
    struct proof proof;
    const char *reason; /* how it was proved; or why it was not, or why there is none */

    /* It was held against so many positions, among them all in which no variable exceeds `reach`. */
    uint64_t positions;
    int32_t reach;
};

/* Nanoseconds for tables and fitting, and for the prover. */
struct allowance {
    uint64_t tables, proofs;
    bool any_form; /* an automaton will do, so no formula is sought for it */
};

struct finding law_discover(const struct subject *subject, bool of_values, struct allowance allowance,
                            struct arena *home);

/* The law of the losing positions, and in normal play that of the values. Each may stand in for the other. */
struct findings {
    struct finding losing, values;
};

struct findings laws_discover(const struct subject *subject, struct allowance allowance, struct arena *home);

/* Value 0 loses. */
struct finding losing_by_values(struct finding values);

/* parts.c: proved laws, or none, from the values of single heaps; and whether those are short enough that no
 * other law need be sought. */
struct findings discover_by_heaps(const struct subject *subject, struct allowance allowance,
                                  struct arena *home);
bool reads_plainly(const struct findings *by_heaps);

/* lengths.c: law_discover() for a subject with a list. Its reach is a total, as subject_total() counts. */
struct finding list_law_discover(const struct subject *subject, bool of_values, struct allowance allowance,
                                 struct arena *home);

/* tabulate.c: a grid's axes are the subject's free variables. This one has no cells yet. */
struct grid table_begin(const struct subject *subject, bool of_values);

/* Makes the table some four times larger, and wide enough for the position `near` if that is set. Returns why
 * it could not, and then leaves it as it was. If the law is known, the cells are read off it. */
nimber_status table_grow(struct law known, struct grid *grid, const num *near, uint64_t nanoseconds,
                         struct arena *home);

/* learning.c. What was tried so far; all zeros at first. */
struct learning {
    size_t depths[NUMERATIONS];
    struct {
        struct failed_guess {
            const struct dfa *automaton;
            bool exploded; /* and was not refuted */
        } * at;
        size_t count, room;
    } failed;
    bool hopeless; /* automata cannot read the rule */
};

/* Whether an automaton that is learnt from the table is proved. */
bool learn_law(struct learning *learning, const struct subject *subject, const struct grid *grid,
               struct allowance allowance, struct finding *finding);

/* patch.c: offers laws that agree with this one up to its counterexample, however far out that lies. */
void offer_patches(struct fit *fit, const struct finding *refuted, struct arena *home);

#endif
