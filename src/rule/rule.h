/* A rule as it was read. Its variables are numbered: the parameters, the state, and then a move's loops. */
#ifndef RULE_RULE_H
#define RULE_RULE_H

#include "rule/expr.h"
#include "state/state.h"

enum { MOST_RULE_BYTES = 1 << 20, MOST_NESTING = 200 };

/* A loop over a range or a set, if it has values; and then perhaps a condition. */
struct clause {
    struct expr *low, *high, *members;
    struct expr *condition;
    struct clause *next;
};

struct rule_move {
    struct expr *results; /* the numbers of all its parts, in a list */
    size_t count;
    struct clause *clauses;
    bool linear;  /* the results step evenly with the last loop, over a range with no condition */
    bool checked; /* its results must be held against `require` */
    size_t line;
    struct rule_move *next;
};

struct rule {
    const char **state;
    size_t width;
    struct param *params;
    size_t param_count;
    struct expr *required;
    struct rule_move *moves;
    bool loopy, splits;
    size_t slots, height, most_results; /* over all of it */
};

/* Reads folded text into the arena. `origin` names it in messages, and may be NULL. */
const struct rule *rule_read(struct arena *memory, const char *text, const char *origin);

/* Of the constants in its moves, without their signs. */
num rule_largest_number(struct env *env, const struct rule *rule);

/* run.c: a lister's `list`, for a game whose source holds a rule; and whether a state satisfies `require`. */
bool rule_list(struct part state, struct sink *sink);
bool rule_admits(struct part state);

/* game.c: a source, not yet published, for the text of a rule. */
struct source *rule_source(struct engine *engine, const char *name, const char *text, const char *origin);

#endif
