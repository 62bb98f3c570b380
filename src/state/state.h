/* Games given by a list of each state's options, as a rule or a callback makes it. A state is a part of a
 * fixed width or a list, and an option is any number of states side by side. Nothing is known of them but by
 * search. */
#ifndef STATE_STATE_H
#define STATE_STATE_H

#include "engine/source.h"

enum { MOST_STATE_WIDTH = 64, TYPED_MOVE = 2 /* the zeros before the option in a move that was typed */ };

/* Options of `parts` states each: number j of option i is columns[j][i], and none is negative. */
struct columns {
    const int64_t *const *at;
    size_t parts, count;
};

/* Options of one state each: number j of option i is first[j] + i * step[j], and none is negative. */
struct even_run {
    const int64_t *first, *step;
    size_t count;
};

/* Options of a state that is one number: it less each of these, none of which exceeds it. */
struct heap_takes {
    uint64_t heap;
    const uint32_t *at;
    size_t count;
};

enum intake { INTAKE_MORE, INTAKE_ENOUGH, INTAKE_DECLINED };

/* Takes a state's options, in order and perhaps repeated. `option` is false once it has enough. The others
 * may be NULL, and what they decline is offered again one by one. */
struct sink {
    bool (*option)(struct sink *sink, const num *at, size_t count);
    enum intake (*columns)(struct sink *sink, struct columns columns);
    enum intake (*run)(struct sink *sink, struct even_run run);
    enum intake (*line)(struct sink *sink, struct even_run run); /* a whole loop, before its runs */
    enum intake (*takes)(struct sink *sink, struct heap_takes takes);
    uint64_t work; /* the lister adds what it spends, and stops at the limit with NIMBER_TOO_LARGE */
    uint64_t work_limit;
};

/* Counts work against the time limit and the sink's own. */
void sink_spend(struct env *env, struct sink *sink, size_t work);

/* The `family` of such a game's type. `list` is false if the sink had enough. */
struct lister {
    bool (*list)(struct part state, struct sink *sink);
    const char *loop_advice; /* how to allow play that repeats */
};

/* What the game's cache holds. */
struct state_cache {
    struct solver *solver;
    struct option_lists *lists;
    struct arena memory; /* for the lister */
    void *lister;
    struct index numbered; /* the lists that search has met */
    size_t numbers;        /* in those */
    struct short_list {
        uint64_t code;
        uint32_t number;
    } * short_lists; /* some of those that fit in a word, by its hash */
    size_t short_mask;
};

struct state_cache *state_cache_of(struct game *game);

/* Sets the hooks that all such games share. A width of 0 is for a list. Without splits, a lone state has a
 * fast misere search. */
void state_type_fill(struct game_type *type, size_t width, bool loopy, bool splits);

/* solver.c */
enum want { WANT_VALUE, WANT_OUTCOME, WANT_MISERE, WANTS };

/* The value; or 0 if the state loses, and 1 if it wins. */
uint32_t state_solve(struct part state, enum want want);

/* Finds the value if that is a moment's work, until that first fails. It shows a cycle that a search for the
 * winner would pass by. */
bool state_glance(struct part state);

/* Whether search settles it at once. It uses no cache, so the answer is always the same.
 */
bool state_is_quick(struct part state, enum want want);

void solver_free(struct env *env, struct solver *solver);

/* estimate.c: finds a value that nobody needs, if the state alone promises that it is cheap. */
bool state_try_value(struct part state);

/* lists.c. Search knows a list by its number, so that to the solver it is a state of width 1. */
struct part list_part(struct part numbers);
num list_number(struct part list);
struct part numbered_list(struct game *game, num number);
void list_numbered_options(struct part list, struct sink *sink);
void list_hooks_fill(struct game_type *type);

/* It is quick on what is nearly in order. */
void bag_sort(struct env *env, num *at, size_t count);

/* options.c: the state's distinct options, each with its parts in order. False past the last. */
bool state_option(struct part state, size_t index, struct part *option);

/* Whether the state has this option, which takes no memory to tell. */
bool state_has_option(struct part state, struct part option);

void state_sort(struct env *env, num *at, size_t count, size_t width);
void option_lists_free(struct env *env, struct option_lists *lists);

#endif
