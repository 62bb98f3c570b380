/* The requests that are running. One with an id can be watched and cancelled by another.
 */
#ifndef WEB_JOBS_H
#define WEB_JOBS_H

#include <jansson.h>
#include <pthread.h>

#include "nimber.h"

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

/* Cells as the API gives them, with commas between. */
void cells_write(FILE *out, const int64_t *cells, size_t count);

/* With `from`, it has some of the table's cells from that index on, and returns how many. */
size_t jobs_write_progress(struct jobs *jobs, const char *id, const uint64_t *from, FILE *out);

#endif
