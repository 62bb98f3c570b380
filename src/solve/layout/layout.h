/* A judge's files: the fields of the input, the position that they make, and what is printed for it. All of a
 * layout lives in one arena. */
#ifndef SOLVE_LAYOUT_LAYOUT_H
#define SOLVE_LAYOUT_LAYOUT_H

#include "rule/parser.h"
#include "solve/answer.h"

enum { MOST_GROUPS = 8 };

struct item {
    enum { ITEM_NUMBER, ITEM_LIST, ITEM_OPEN, ITEM_CLOSE } kind;
    size_t slot;             /* of a field */
    const struct expr *size; /* of a list or a group; NULL for a group that goes on to the end */
    size_t partner;          /* a group's other end */
    bool is_size;            /* some size reads this field */
};

/* Text, and then perhaps something that is filled in. */
struct piece {
    const char *text;
    size_t length;
    const struct expr *value;
    enum {
        FILL_NOTHING,
        FILL_VALUE,
        FILL_CASE,
        FILL_WINNER,
        FILL_GRUNDY,
        FILL_COUNT,
        FILL_MOVES,
        FILL_HEAP,
        FILL_TAKE,
        FILL_SIZE,
        FILL_LEFT,
        FILL_TO
    } fill;
};

struct pieces {
    struct piece *at;
    size_t count, room;
};

struct layout {
    struct engine *engine;
    struct {
        struct item *at;
        size_t count, room;
    } items;
    size_t first, end; /* the items of one case */
    struct scope fields;

    struct game *game; /* if the position is this game, and then the numbers of `each` */
    struct pieces each;

    struct pieces print, print_losing, print_move;
    bool prints_a_move; /* so that another winning move would be right too */
    unsigned flags;     /* that solving needs for it */
};

/* input.c. `game` is NULL where the settings have a template; without an input, only the printing is laid
 * out. */
const struct layout *layout_new(struct engine *engine, struct arena *memory, const struct settings *settings,
                                struct game *game);

/* The length of a list, or the passes of a group. */
uint64_t item_size(const struct layout *layout, const struct item *item, const num *fields);

/* each.c */
void read_each(struct layout *layout, struct arena *memory, const char *template);
struct position layout_position(const struct layout *layout, const num *fields);

/* Adds the number, or the list's with this between them. */
void add_field(struct text *text, const struct expr *value, const num *fields, const char *between);

/* print.c */
void read_prints(struct layout *layout, struct arena *memory, const struct settings *settings);

struct solved_case {
    uint64_t number;
    const num *fields;
    nimber_answer *answer;
    const nimber_move *move; /* to print in place of the usual one; or NULL */
};

/* It ends with a new line. */
void print_case(const struct layout *layout, struct solved_case solved, struct text *text);

#endif
