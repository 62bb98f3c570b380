/* A rule's twin is the same game, whose hooks go by a law where the rule's would search. */
#ifndef DISCOVER_TWIN_H
#define DISCOVER_TWIN_H

#include "discover/discover.h"

static inline bool can_have_twin(const struct game *game) {
    return game->type->variables && !(game->flags & GAME_LOOPY);
}

/* Discovers the game's laws, unless that was tried before with as much time. */
void twins_seek(struct game *game, bool misere, struct allowance allowance, struct arena *home);

/* The twin that trusts the most laws whose basis is at most `basis`; NULL if none was found. */
struct game *twin_of(struct game *game, bool misere, nimber_basis basis);

/* The twin's law of losing positions, and how far it was checked. */
const char *twin_formula(const struct game *twin, int32_t *reach);

#endif
