/* The z3 program, which reads SMT-LIB. It gets no shell and no file, and has ended when a call returns. */
#ifndef LAW_SMT_Z3_H
#define LAW_SMT_Z3_H

#include "base/num.h"

enum z3_answer { Z3_UNSAT, Z3_SAT, Z3_LATE, Z3_UNKNOWN };

/* Whether the script's assertions can all hold. If so, the terms named after its (check-sat) go to `values`.
 * Any other answer fails with NIMBER_NO_THEORY. */
enum z3_answer z3_ask(struct env *env, const char *script, uint64_t deadline, num *values, size_t count);

/* Fails with the reason why a late or unknown answer is none. */
_Noreturn void z3_give_up(struct env *env, enum z3_answer answer);

/* As z3_ask(), but it gives up on those. */
bool z3_satisfies(struct env *env, const char *script, uint64_t deadline, num *values, size_t count);

#endif
