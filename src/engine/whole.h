/* A whole position as a single part, for when its parts cannot be solved apart. */
#ifndef ENGINE_WHOLE_H
#define ENGINE_WHOLE_H

#include "engine/position.h"

/* `valuing` may be NULL. A type made of this plays the position's own moves. */
#define WHOLE_GAME(valuing)                                                                                  \
    { .name = "whole", .rules.next = whole_next, .rules.apply = whole_apply, .theory.value = (valuing) }

bool whole_next(struct part whole, struct move *move);
const char *whole_apply(struct part whole, struct move move, struct part *left);

struct part whole_of(const struct game_type *type, struct position position);
struct position whole_position(struct part whole);

static inline bool whole_is_over(struct part whole) { return whole.count == 1; }

#endif
