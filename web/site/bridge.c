/* The page's routes in WebAssembly. A worker calls site_reply(), and is told the progress meanwhile. */

#include <stdlib.h>
#include <string.h>

#include "api.h"
#include "memory_file.h"

void page_tell_progress(const char *json); /* link/imports.js */

static uint64_t cells_posted;

static void tell_progress(struct jobs *jobs, const char *id) {
    for (size_t count = 1; count; cells_posted += count) {
        struct memory_file progress;
        if (!memory_open(&progress)) return;
        count = jobs_write_progress(jobs, id, &cells_posted, progress.file);
        if (memory_close(&progress))
            page_tell_progress(progress.bytes);
        else
            count = 0;
        free(progress.bytes);
    }
}

/* The body is empty for a GET. The caller frees the reply, which is NULL if there was no memory for it. */
char *site_reply(const char *language, const char *name, const char *body);

char *site_reply(const char *language, const char *name, const char *body) {
    struct jobs jobs = {.lock = PTHREAD_MUTEX_INITIALIZER, .watcher = tell_progress};
    cells_posted = 0;
    return api_reply(&jobs, (struct budget){0}, language, *body ? "POST" : "GET", name, body, strlen(body))
        .bytes;
}
