/* Guessing one law for lists of every length, by a search over small formulas. */
#ifndef LAW_FIT_LISTS_H
#define LAW_FIT_LISTS_H

#include "law/fit/fit.h"

struct list_row {
    const num *variables; /* the last is the list */
    int64_t truth;        /* a value; or LOSING or WINNING */
};

struct list_table {
    struct env *env;
    size_t slots;
    const bool *free; /* by slot: whether it varies */
    bool sorted, of_values;
    formula single; /* the value of a lone heap, which is in the slot after the list; or NULL */
    struct {
        struct list_row *at;
        size_t count, room;
    } rows;
};

/* The shortest formula that fits every row; NULL if there is none. */
formula fit_list_law(const struct list_table *table);

/* features.c: the numbers that can be read off a list. The first `basic` are the simplest. */
struct formulas list_features(const struct list_table *table, size_t *basic);

#endif
