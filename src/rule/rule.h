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

/* What a move leaves: one part, or with `several`, any number of parts one after another. */
struct rule_part {
    struct expr *numbers; /* a list */
    bool several;
    struct rule_part *next;
};

struct rule_move {
    struct expr *loops; /* its for and if clauses */
    struct rule_part *parts;

    /* A move that is not general has just numbers, in loops over ranges and sets. The rest here is for those.
     */
    bool general;
    struct expr *results; /* the numbers of all its parts, in a list */
    size_t count;
    struct clause *clauses;
    bool linear;  /* the results step evenly with the last loop, over a range with no condition */
    bool checked; /* its results must be held against `require` */
    size_t line;
    struct rule_move *next;
};

/* A law that the rule's writer gave, for the positions where `domain` holds or is NULL. */
struct typed_law {
    const struct expr *formula, *domain;
};

enum list_kind { NO_LIST, ROW, BAG /* whose order does not matter */ };

struct rule {
    const char **state;
    size_t width; /* the names in the state, of which the last may be a list */
    enum list_kind list;
    struct typed_law laws[2]; /* of the losing positions, and of the values */
    struct rule_move *wins;   /* the moves that win at once */
    struct param *params;
    size_t param_count;
    struct expr *required;
    struct rule_move *moves;
    bool loopy, splits;
    bool plain;                         /* its moves have only what the prover may read */
    size_t slots, height, most_results; /* over all of it */
};

/* Reads folded text into the arena. `origin` names it in messages, and may be NULL. */
const struct rule *rule_read(struct arena *memory, const char *text, const char *origin);

/* Of the constants in its moves, without their signs. */
num rule_largest_number(struct env *env, const struct rule *rule);

/* run.c: a lister's `list`, for a game whose source holds a rule; and whether a state satisfies `require`. */
bool rule_list(struct part state, struct sink *sink);
bool rule_admits(struct part state);
bool rule_wins_at_once(struct part state);

/* general.c: a state's variables, with room for those of the loops. */
num *rule_variables(struct part state);

/* What the move leaves with these variables, as a term; false if that is no position. */
bool rule_option(struct game *game, const struct rule_move *move, num *variables, struct part *option);

bool general_list(struct part state, const struct rule_move *move, struct sink *sink);
bool general_admits(struct part state);
bool general_wins(struct part state);

static inline const struct rule *rule_of(const struct game_type *type) { return source_of(type)->data; }

/* one_heap.c: the rule of that number alone, or of one heap of the list, if the heaps are played apart; else
 * NULL. */
const char *one_heap_text(struct env *env, const struct rule *rule, size_t index);

/* game.c: a source, not yet published, for the text of a rule. */
struct source *rule_source(struct engine *engine, const char *name, const char *text, const char *origin);

#endif
