/* A table of plates, with every length a whole multiple of 10^-places.
 *
 * A part is the places, the width, the height and the plates' centres. A move is two decimals. */
#ifndef GAMES_PLATES_PLATES_H
#define GAMES_PLATES_PLATES_H

#include "engine/game.h"

struct table {
    struct env *env;
    size_t places, count;
    num span[2], radius, hole;
    num *centres;
};

/* The part's table, at no fewer than `places` places. */
struct table table_of(struct part part, size_t places);

/* Why a plate cannot lie at `centre`, given the table's first `count` plates; else NULL. */
const char *table_complaint(const struct table *table, size_t count, const num centre[2]);

/* The square of twice the distance from a point to the middle of the table. */
num table_offset(const struct table *table, const num point[2]);

struct move table_move(const struct table *table, const num centre[2]);

/* Looks for a place for one more plate. */
enum room { ROOM_FOUND, ROOM_NONE, ROOM_UNDECIDED };
enum room find_room(struct part part, struct move *move);

#endif
