/* The limits that Linux's control groups set. They are plain files, so elsewhere none is found. */
#ifndef BASE_CONTAINER_H
#define BASE_CONTAINER_H

#include "base/env.h"

struct quota {
    size_t memory, cores; /* SIZE_MAX for no limit */
};

/* By the file that lists a process's groups, and the folder where they are mounted. */
struct quota container_quota(const char *groups, const char *mount);

/* The numbers that begin a file. One that is missing, or is "max" or -1, is 0. */
void read_limits(const char *folder, const char *name, uint64_t *numbers, size_t count);

/* A bound of 0 is none. */
static inline void lower(size_t *limit, uint64_t bound) {
    if (bound && bound < *limit) *limit = (size_t)bound;
}

#endif
