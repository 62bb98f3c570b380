/* What the proofs by automata share: a rule's positions, its moves, and that its play ends. */
#ifndef LAW_AUTOMATIC_REASONER_H
#define LAW_AUTOMATIC_REASONER_H

#include "law/automatic/translate.h"
#include "law/smt/samples.h"

enum { SPARE_SLOTS = 8 }; /* past the rule's */

struct reasoner {
    struct env *env;
    const struct subject *subject;
    const struct rule *rule;
    struct script script;
    struct translator translator;
    tracks state; /* the subject's free variables */
    const struct relation *position;
    struct measure measure;
};

/* The subject must have a plain rule. The script is written down if it has a prefix. */
void reasoner_begin(struct reasoner *reasoner, const struct subject *subject, struct workshop shop,
                    const char *prefix);

/* The relation on its own variables. */
logic holds(struct env *env, const struct relation *relation);

/* That some move passes the test. */
logic some_move_passes(struct reasoner *reasoner, struct aim_test test);

/* Of a law's own automaton: that a move leaves a losing position, or one of the goal's value. */
struct aim_test meets_law(struct env *env, struct law law, const struct relation *relation);

/* Each fails with NIMBER_NO_THEORY unless it can prove so. The first is about all that was translated. */
void show_defined(struct reasoner *reasoner);
void show_ending(struct reasoner *reasoner);

/* Runs a proof in the given numeration, or else in the first that can express it. The proof has `timed_out`
 * if the automata grew too large or took too long. */
typedef struct proof argument(struct workshop shop, void *data);
struct proof try_numerations(struct workshop shop, uint64_t nanoseconds, argument *argue, void *data);

#endif
