/* Cram on a box of one word, several options at a time.
 *
 * It does not matter on which side of its hub a leaf lies. So a packed shape leaves the leaves out, and marks
 * their hubs: a move takes two cells that touch, or one hub by itself. */
#ifndef BOARD_DOMINOES_H
#define BOARD_DOMINOES_H

#include "board/shape.h"

static inline uint64_t word_reversed(uint64_t word) {
    word = (word >> 1 & 0x5555555555555555) | (word & 0x5555555555555555) << 1;
    word = (word >> 2 & 0x3333333333333333) | (word & 0x3333333333333333) << 2;
    return __builtin_bswap64((word >> 4 & 0x0F0F0F0F0F0F0F0F) | (word & 0x0F0F0F0F0F0F0F0F) << 4);
}

const struct packing *dominoes_packing(enum kernel kernel);

extern const struct packing dominoes_avx2, dominoes_avx512;

#endif
