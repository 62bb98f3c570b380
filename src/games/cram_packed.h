#ifndef GAMES_CRAM_PACKED_H
#define GAMES_CRAM_PACKED_H

#include "board/shape.h"

/* Cram's `packed`: it takes the shapes whose box fits in one word. */
packed_options *cram_packed(struct shape shape, enum kernel kernel);

#endif
