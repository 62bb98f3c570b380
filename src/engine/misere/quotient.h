/* The misere quotient of a one-heap game (Plambeck and Siegel). Each heap pretends to be an element of a
 * monoid, and a sum loses exactly when the product of its heaps' elements is a losing one. */
#ifndef ENGINE_MISERE_QUOTIENT_H
#define ENGINE_MISERE_QUOTIENT_H

#include "engine/game.h"
#include "engine/misere/monoid.h"

/* It holds for the heaps below `count`, or with a period, for all. It lasts as long as the game's cache. */
struct quotient {
    const struct game *game;
    struct monoid monoid;
    element *pretensions;
    size_t count, room;
    size_t preperiod, period;
    const struct quotient *earlier; /* the smaller one that holds for fewer heaps */
};

static inline element pretension(const struct quotient *quotient, uint64_t heap) {
    if (heap >= quotient->count) {
        if (!quotient->period) __builtin_trap(); /* never a guess */
        heap = quotient->preperiod + (heap - quotient->preperiod) % quotient->period;
    }
    return quotient->pretensions[heap];
}

element pretension_of(struct env *env, const struct quotient *quotient, num heap);

/* Whether its positions are single heaps, so that it may have one. */
static inline bool may_have_quotient(const struct game *game) {
    return game->type->width == 1 && !(game->flags & GAME_LOOPY) && !game->type->rules.wins_at_once &&
           game->flags & (GAME_HEAPS | GAME_SOURCED);
}

#define EFFORT_LONG ((uint64_t)1 << 30) /* some seconds */

/* Goes on until the heap is covered, and fails if that takes more steps, all told, than the budget. A failure
 * loses nothing. */
void quotient_extend(struct game *game, num heap, uint64_t budget);

/* The same, but only a cancelled call fails. */
void quotient_try(struct game *game, num heap, uint64_t budget);

/* The limit, of time or of memory, that ended the last such try; or NIMBER_OK. */
nimber_status quotient_cut_short(const struct game *game);

/* Of those computed, the smallest that holds for this heap and all below; NULL if there is none. */
const struct quotient *quotient_covering(const struct game *game, num heap);

/* The last that was computed; or NULL. */
const struct quotient *quotient_reached(const struct game *game);

void quotient_drop(struct game *game);

#endif
