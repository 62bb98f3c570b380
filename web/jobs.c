#include "jobs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS_AT_ONCE = 1 << 16 };

static void note_progress(void *user, uint64_t done, uint64_t total, const char *what) {
    struct job *job = user;
    if (!what && job->id && job->jobs->watcher) job->jobs->watcher(job->jobs, job->id);
    if (!what) return;
    pthread_mutex_lock(&job->jobs->lock);
    job->done = done;
    job->total = total;
    (void)snprintf(job->what, sizeof job->what, "%s", what);
    pthread_mutex_unlock(&job->jobs->lock);
}

static void cancel(struct job *job) {
    job->cancelled = true;
    nimber_cancel(job->context);
}

void jobs_enter(struct job *job) {
    nimber_watch(job->context, note_progress, job);
    pthread_mutex_lock(&job->jobs->lock);
    job->next = job->jobs->first;
    job->jobs->first = job;
    if (job->jobs->closed) cancel(job);
    pthread_mutex_unlock(&job->jobs->lock);
}

void jobs_leave(struct job *job) {
    pthread_mutex_lock(&job->jobs->lock);
    struct job **link = &job->jobs->first;
    while (*link != job) link = &(*link)->next;
    *link = job->next;
    pthread_mutex_unlock(&job->jobs->lock);
    free(job->cells.at);
}

static bool has_id(const struct job *job, const char *id) { return job->id && strcmp(job->id, id) == 0; }

bool jobs_cancel(struct jobs *jobs, const char *id) {
    bool found = false;
    pthread_mutex_lock(&jobs->lock);
    jobs->closed |= !id;
    for (struct job *job = jobs->first; job; job = job->next) {
        if (id && !has_id(job, id)) continue;
        cancel(job);
        found = true;
    }
    pthread_mutex_unlock(&jobs->lock);
    return found;
}

bool jobs_add_cells(struct job *job, const int64_t *cells, size_t count) {
    pthread_mutex_lock(&job->jobs->lock);
    int64_t *all = realloc(job->cells.at, (job->cells.count + count) * sizeof *all);
    if (all) {
        memcpy(all + job->cells.count, cells, count * sizeof *all);
        job->cells.at = all;
        job->cells.count += count;
    }
    pthread_mutex_unlock(&job->jobs->lock);
    return all;
}

const char *cell_text(int64_t cell, char text[24]) {
    if (cell < 0) return cell == NIMBER_CELL_ABSENT ? NULL : cell == NIMBER_CELL_DRAW ? "D" : "W";
    (void)snprintf(text, 24, "%lld", (long long)cell);
    return text;
}

static json_t *cells_from(const struct job *job, size_t from) {
    json_t *cells = json_array();
    char text[24];
    for (size_t i = from; i < job->cells.count && i - from < MOST_CELLS_AT_ONCE; i++)
        if (json_array_append_new(cells, json_pack("s?", cell_text(job->cells.at[i], text))) != 0) break;
    return cells;
}

json_t *jobs_progress(struct jobs *jobs, const char *id, const char *from) {
    pthread_mutex_lock(&jobs->lock);
    const struct job *job = jobs->first;
    while (job && !has_id(job, id)) job = job->next;
    json_t *progress =
        !job ? json_pack("{s:b}", "running", false)
             : json_pack("{s:b, s:o, s:o, s:s}", "running", true, "done",
                         json_sprintf("%llu", (unsigned long long)job->done), "total",
                         json_sprintf("%llu", (unsigned long long)job->total), "what", job->what);
    if (job && from)
        json_object_set_new(progress, "cells", cells_from(job, size_within(strtoull(from, NULL, 10))));
    pthread_mutex_unlock(&jobs->lock);
    return progress;
}
