#ifndef BOARD_DOMINOES_H
#define BOARD_DOMINOES_H

#include "board/shape.h"

/* Cram's `packed`: it takes the shapes whose box fits in one word. */
packed_options *dominoes_packed(struct shape shape, enum kernel kernel);

#endif
