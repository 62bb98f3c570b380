/* Test positions; see nimber_sample(). */
#ifndef SOLVE_SAMPLE_ORDER_H
#define SOLVE_SAMPLE_ORDER_H

#include "solve/context.h"
#include "solve/sample/sampler.h"

struct samples_made {
    const struct sample *at;
    size_t count, width;
    const char *note;
};

/* It leaves the settings in the context. */
struct samples_made make_samples(nimber_context *context, const char *request, const char *const *settings,
                                 unsigned flags);

#endif
