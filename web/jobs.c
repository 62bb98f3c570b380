#include "jobs.h"

#include <stdio.h>
#include <string.h>

static void note_progress(void *user, uint64_t done, uint64_t total, const char *what) {
    struct job *job = user;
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

json_t *jobs_progress(struct jobs *jobs, const char *id) {
    pthread_mutex_lock(&jobs->lock);
    const struct job *job = jobs->first;
    while (job && !has_id(job, id)) job = job->next;
    json_t *progress =
        !job ? json_pack("{s:b}", "running", false)
             : json_pack("{s:b, s:o, s:o, s:s}", "running", true, "done",
                         json_sprintf("%llu", (unsigned long long)job->done), "total",
                         json_sprintf("%llu", (unsigned long long)job->total), "what", job->what);
    pthread_mutex_unlock(&jobs->lock);
    return progress;
}
