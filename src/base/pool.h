/* Helper threads that share a round of small tasks with the caller.
 *
 * Whoever is free claims the next task, so a helper that the system holds back or refuses to start costs
 * only speed. A task must not fail, tick or allocate, and neither must the caller while a round is open. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include "base/env.h"

struct pool;

typedef void pool_task(void *data, size_t index);

/* Calls `work` with a pool, whose helpers end when it returns or fails. */
void pool_run(struct env *env, void (*work)(struct pool *pool, void *data), void *data);

/* Starts helpers until there are `threads` with the caller, or as many as the setting allows. Returns how
 * many there are. */
size_t pool_start(struct pool *pool, size_t threads);

/* Opens a round of the tasks below `count`, on which the helpers begin. */
void pool_open(struct pool *pool, pool_task *task, void *data, uint32_t count);

/* Joins in, and returns when every task is done. */
void pool_finish(struct pool *pool);

#endif
