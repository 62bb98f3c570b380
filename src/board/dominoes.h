/* Cram on a box of one word, several options at a time.
 *
 * It does not matter on which side of its hub a leaf lies. So a packed shape leaves the leaves out, and marks
 * their hubs: a move takes two cells that touch, or one hub by itself. */
#ifndef BOARD_DOMINOES_H
#define BOARD_DOMINOES_H

#include "board/shape.h"

const struct packing *dominoes_packing(enum kernel kernel);

extern const struct packing dominoes_avx2, dominoes_avx512;

#endif
