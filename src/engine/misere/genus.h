/* The genus (Grundy and Smith; Conway): a position's value, and the misere values of the position with no,
 * one, two and more Nim heaps of 2 beside it. */
#ifndef ENGINE_MISERE_GENUS_H
#define ENGINE_MISERE_GENUS_H

#include "engine/position.h"

struct genus {
    num value;
    const num *exponents; /* the last two alternate for ever; they last until the caches are dropped */
    size_t count;
    bool tame; /* it plays in every sum as a position of Nim does */
};

/* A tame position is firm if its two values are the same. Else they are 0 and 1, and it is fickle. */
static inline bool is_firm(struct genus genus) { return num_eq(genus.value, genus.exponents[0]); }

/* Whether a theorem says that all the game's positions are tame. */
static inline bool is_tame_game(const struct game *game) {
    return game->flags & GAME_TAME || game->type->theory.is_fickle;
}

/* False if that takes more steps than the budget. */
bool find_genus(struct env *env, struct position position, uint64_t budget, struct genus *genus);

/* With no budget, and a reason if there is none. */
struct genus position_genus(struct env *env, struct position position);

/* Such as 3^1,4,3,1. */
const char *genus_text(struct env *env, struct genus genus);

/* Whether the part is small enough for a search of misere play; and the same as a demand. */
bool is_searchable(struct part part);
void require_searchable(struct part part);

#endif
