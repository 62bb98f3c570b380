/* Grundy values where theory stops: from a game's table, or by memoised search over its moves. */
#ifndef ENGINE_SEARCH_H
#define ENGINE_SEARCH_H

#include "engine/game.h"

/* The exact value. */
struct fact part_value(struct part part);

/* Whether the term's parts add up to `value`; often much cheaper than their values. */
bool term_has_value(struct part term, num value);

/* The same of one part, with the basis; and with its value, if that was found on the way. */
struct fact part_test(struct part part, num value);

/* Of a part of a tame game: whether its value and its misere value differ. */
static inline bool part_is_fickle(struct part part) {
    return part.game->flags & GAME_TAME ? num_le(part_value(part).value, NUM(1))
                                        : part.game->type->theory.is_fickle(part);
}

/* Adds the canonical parts on which search plays in this part's place. */
void part_forms(struct part part, struct parts *forms);

#endif
