/* Holding a user's program against the truth; see nimber_stress(). */
#ifndef SOLVE_SAMPLE_STRESS_H
#define SOLVE_SAMPLE_STRESS_H

#include "solve/sample/order.h"

/* Its texts are in the scratch arena. */
struct mishap {
    enum fault { NO_FAULT, WRONG, CRASH, HANG, FLOOD } fault;
    int status, signal; /* of a crash */
    size_t index;       /* of the first case that was not answered rightly */
    struct samples samples;
    const char *input, *expected, *got;
};

/* *cases counts those that the program got right. */
struct mishap stress(struct order *order, const char *const *command, uint64_t *cases);

uint64_t run_time(const struct order *order);

#endif
