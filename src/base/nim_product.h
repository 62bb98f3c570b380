/* Conway's product of nimbers. */
#ifndef BASE_NIM_PRODUCT_H
#define BASE_NIM_PRODUCT_H

#include "base/num.h"

/* Of two numbers from 0 up. */
num nim_product(struct env *env, num a, num b);

/* Two factors of `product`, whose highest bit is one that a times b has. The first has its highest bit in a,
 * and the second in b. They exist, since a times b is the least number that they cannot reach. */
void nim_factors(struct env *env, num a, num b, num product, num factors[2]);

#endif
