/* Stepping through a position's moves: the legal ones, the winning ones, or one to play. */
#ifndef ENGINE_MOVES_H
#define ENGINE_MOVES_H

#include "engine/verdict.h"

/* A move and the part that it is made in. The move lives in the store, so a long list takes no memory. */
struct cursor {
    struct place place;
    struct move move;
    bool filtering; /* the game declined to list this part's winning moves, so each option is tested */
    struct store store;
};

/* Back to before the first move. */
void cursor_rewind(struct cursor *cursor);
void cursor_set(struct cursor *cursor, const struct place *place, struct move move);

bool next_legal(struct position position, struct cursor *cursor);

/* If this fails, cursor_skip_part() lets the list go on with the next part. */
bool next_winning(struct verdict *verdict, struct cursor *cursor);
void cursor_skip_part(struct cursor *cursor);

/* The first winning move, passing over parts in which it would be costly to look. */
bool one_winning(struct verdict *verdict, struct cursor *cursor);

/* In a drawn position, a move that keeps the draw. */
bool drawing_move(struct verdict *verdict, struct cursor *cursor);

num count_winning(struct verdict *verdict, struct cursor *cursor);

/* The smallest move in the largest part: it gives the opponent the longest game in which to go wrong. */
bool stubborn_move(struct position position, struct cursor *cursor);

#endif
