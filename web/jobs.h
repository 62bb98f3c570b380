/* The requests that are running. One with an id can be watched and cancelled by another.
 */
#ifndef WEB_JOBS_H
#define WEB_JOBS_H

#include <jansson.h>
#include <pthread.h>

#include "nimber.h"

static inline size_t size_within(uint64_t size) { return size < SIZE_MAX / 4 ? (size_t)size : SIZE_MAX / 4; }

struct job {
    struct jobs *jobs;
    struct job *next;
    nimber_context *context;
    const char *id; /* or NULL */
    _Atomic bool cancelled;
    uint64_t done, total;
    char what[160];
    struct {
        int64_t *at;
        size_t count;
    } cells; /* of a table, so far */
};

struct jobs {
    pthread_mutex_t lock;
    struct job *first;
    bool closed;
    void (*watcher)(struct jobs *jobs, const char *id); /* told now and then that a job is at work; or NULL */
};

void jobs_enter(struct job *job);
void jobs_leave(struct job *job);

/* With no id, all that run now or later. Returns whether there was one. */
bool jobs_cancel(struct jobs *jobs, const char *id);

/* False if there is no memory. */
bool jobs_add_cells(struct job *job, const int64_t *cells, size_t count);

/* A cell as the API gives it. */
const char *cell_text(int64_t cell, char text[24]);

/* With `from`, it has the table's cells from that index on. */
json_t *jobs_progress(struct jobs *jobs, const char *id, const char *from);

#endif
