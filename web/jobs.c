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

/* Without printf(), which would take longer than most cells take to compute. */
void cells_write(FILE *out, const int64_t *cells, size_t count) {
    static const char null[] = {'n', 'u', 'l', 'l'};
    for (size_t i = 0; i < count; i++) {
        char text[32], *end = text + sizeof text, *at = end;
        *--at = '"';
        if (cells[i] < 0) *--at = cells[i] == NIMBER_CELL_DRAW ? 'D' : 'W';
        for (int64_t rest = cells[i]; rest >= 0; rest = rest > 9 ? rest / 10 : -1)
            *--at = (char)('0' + rest % 10);
        *--at = '"';
        if (cells[i] == NIMBER_CELL_ABSENT) at = memcpy(end - sizeof null, null, sizeof null);
        if (i) *--at = ',';
        (void)fwrite(at, 1, (size_t)(end - at), out);
    }
}

size_t jobs_write_progress(struct jobs *jobs, const char *id, const uint64_t *from, FILE *out) {
    pthread_mutex_lock(&jobs->lock);
    const struct job *job = jobs->first;
    while (job && !has_id(job, id)) job = job->next;
    size_t count = job && from && *from < job->cells.count ? job->cells.count - (size_t)*from : 0;
    if (count > MOST_CELLS_AT_ONCE) count = MOST_CELLS_AT_ONCE;
    json_t *progress =
        !job ? json_pack("{s:b}", "running", false)
             : json_pack("{s:b, s:o, s:o, s:s}", "running", true, "done",
                         json_sprintf("%llu", (unsigned long long)job->done), "total",
                         json_sprintf("%llu", (unsigned long long)job->total), "what", job->what);
    (void)fputc('{', out);
    bool written = json_dumpf(progress, out, JSON_COMPACT | JSON_EMBED) == 0;
    if (written && job && from) (void)fputs(",\"cells\":[", out);
    if (written && count) cells_write(out, job->cells.at + *from, count);
    (void)fputs(written && job && from ? "]}" : "}", out);
    pthread_mutex_unlock(&jobs->lock);
    json_decref(progress);
    return count;
}
