/* Helper threads that share a round of small tasks with the caller.
 *
 * Whoever is free claims the next task, so a helper that the system holds back or refuses to start costs
 * only speed. A task must not fail, tick or allocate, and neither must the caller while a round is open. */
#ifndef BASE_CREW_H
#define BASE_CREW_H

#include "base/env.h"

struct crew;

typedef void crew_task(void *data, size_t index);

/* Calls `work` with a crew, whose helpers end when it returns or fails. */
void crew_employ(struct env *env, void (*work)(struct crew *crew, void *data), void *data);

/* Starts helpers until there are `threads` with the caller, or as many as the setting allows. Returns how
 * many there are. */
size_t crew_hire(struct crew *crew, size_t threads);

/* Opens a round of the tasks below `count`, on which the helpers begin. */
void crew_open(struct crew *crew, crew_task *task, void *data, uint32_t count);

/* Joins in, and returns when every task is done. */
void crew_finish(struct crew *crew);

#endif
