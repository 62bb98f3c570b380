/* A position is a list of terms, and the sum of all their parts. */
#ifndef ENGINE_POSITION_H
#define ENGINE_POSITION_H

#include "engine/game.h"

struct position {
    const struct part *terms;
    size_t count;
};

/* A part and where it stands. All zeros stands before the first part. */
struct place {
    struct part part;
    size_t term, offset;
    size_t heap, heaps; /* the heaps before the part, and in it */
};

static inline bool place_next(struct position position, struct place *place) {
    place->offset += place->part.count;
    place->heap += place->heaps;
    place->part.count = place->heaps = 0;
    for (; place->term < position.count; place->term++, place->offset = 0) {
        struct part term = position.terms[place->term];
        if (place->offset == term.count) continue;
        place->part =
            (struct part){term.game, part_width(term_from(term, place->offset)), term.at + place->offset};
        place->heaps = term.game->flags & GAME_HEAPS  ? place->part.count
                       : term.game->flags & GAME_RUNS ? num_size(*place->part.at)
                                                      : 1;
        return true;
    }
    return false;
}

#define FOR_EACH_PART(name, position) for (struct place name = {0}; place_next(position, &(name));)

struct position position_keep(struct arena *arena, struct position position);

/* The position with the part at `place` replaced by the term `left`. Heaps keep their places. */
struct position position_after(struct position position, const struct place *place, struct part left);

/* What the move leaves of the whole position: after a sudden win, nothing. */
struct position position_after_move(struct position position, const struct place *place, struct move move,
                                    struct part left);

/* Whether some part has a move that wins at once. */
bool position_is_sudden(struct position position);

bool position_is_loopy(struct position position);
size_t position_numbers(struct position position);
size_t position_parts(struct position position);

void term_write(struct part term, struct text *text);
void position_write(struct position position, struct text *text);

/* A term for explanations, with long numbers and lists abridged. */
const char *term_brief(struct part term);

#endif
