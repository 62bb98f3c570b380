/* The Grundy values of Wythoff's game, for heaps a <= b. */
#ifndef GAMES_WYTHOFF_WYTHOFF_TABLE_H
#define GAMES_WYTHOFF_WYTHOFF_TABLE_H

#include "engine/game.h"

uint64_t wythoff_table_effort(uint64_t a, uint64_t b);
uint32_t wythoff_table_value(struct game *game, size_t a, size_t b);

#endif
