/* Conway's product of nimbers. */
#ifndef BASE_NIM_PRODUCT_H
#define BASE_NIM_PRODUCT_H

#include "base/num.h"

/* Of two numbers from 0 up. */
num nim_product(struct env *env, num a, num b);

#endif
