/* The z3 program, which reads SMT-LIB. It gets no shell and no file, and has ended when a call returns. */
#ifndef DISCOVER_Z3_H
#define DISCOVER_Z3_H

#include "base/num.h"

/* Whether the script's assertions can all hold. If so, the terms named after its (check-sat) go to `values`.
 * Any other answer, or none by the deadline, fails with NIMBER_NO_THEORY. */
bool z3_satisfies(struct env *env, const char *script, uint64_t deadline, num *values, size_t count);

#endif
