/* Reading games and positions. Results are in the scratch arena. */
#ifndef SOLVE_NOTATION_NOTATION_H
#define SOLVE_NOTATION_NOTATION_H

#include "engine/position.h"

enum { MAX_HEAPS = 10000000 };

/* A game's name, as a type; an unknown one fails, with the nearest suggested. */
const struct game_type *read_game_type(struct scan *scan);

/* A name and its parameters. */
struct game *read_game(struct engine *engine, struct scan *scan);

/* A game that is the whole of the text. */
struct game *read_game_alone(struct engine *engine, const char *text);

/* The same, but a parameter with no default may be left out; its slot is then -1. */
const struct game_type *read_game_family(struct engine *engine, const char *text, struct nums *slots);

/* The rest of the text as a position. If `game` is given, the text leaves out that first name. A remark on
 * how a game's file was read goes to *note, unless that is NULL. */
struct position read_position(struct engine *engine, struct scan *scan, struct game *game, const char **note);

/* The rest of the text as ranges such as 0..100, or plain numbers. */
struct box read_ranges(struct scan *scan);

/* A number in a list: it must end at a separator. */
num read_list_number(struct scan *scan);

/* Whether a term of the game can be given as plain numbers. */
static inline bool takes_numbers(const struct game *game) {
    return !game->type->notation.read || game->type->rules.adopt;
}

/* Whether so many numbers may be a position at some values and not at others. */
static inline bool may_have_gaps(const struct game *game, size_t count) {
    return game->type->rules.adopt && (!game->type->width || count % game->type->width == 0);
}

/* Checks that the numbers make a term of the game. */
struct part term_of_numbers(struct game *game, const num *at, size_t count);

void require_heaps_within_limit(struct env *env, size_t count);

/* batch.c: whether the rest of the line is the closing one, which is folded, whatever their separators. */
bool is_closing_line(struct scan line, const char *closing);

#endif
