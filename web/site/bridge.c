/* The page's routes in WebAssembly. A worker calls site_reply(), and is told the progress meanwhile. */
#include <emscripten.h>
#include <stdlib.h>
#include <string.h>

#include "api.h"

/* clang-format off */
EM_JS(void, post_progress, (const char *json), { Module["onProgress"](UTF8ToString(json)); })
/* clang-format on */

static size_t cells_posted;

static void tell_progress(struct jobs *jobs, const char *id) {
    for (size_t count = 1; count; cells_posted += count) {
        char from[24];
        (void)snprintf(from, sizeof from, "%zu", cells_posted);
        json_t *progress = jobs_progress(jobs, id, from);
        char *text = json_dumps(progress, JSON_COMPACT);
        count = text ? json_array_size(json_object_get(progress, "cells")) : 0;
        if (text) post_progress(text);
        free(text);
        json_decref(progress);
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
