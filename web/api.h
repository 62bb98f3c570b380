/* The routes under /api/. Each request has a context of its own, in which file access stays off. */
#ifndef WEB_API_H
#define WEB_API_H

#include <stdio.h>

#include "jobs.h"
#include "server.h"

struct reply {
    unsigned status;
    const char *type;
    char *bytes; /* for free() */
    size_t size;
    const char *allowed; /* the methods, where another was used */
};

/* Marks for xgettext. A request's message is translated when it is sent. */
#define _(english) nimber_translate(language, english)
#define N_(english) english

/* The language may be NULL. The body's own comes first. */
struct reply api_reply(struct jobs *jobs, struct budget budget, const char *language, const char *method,
                       const char *name, const char *body, size_t size);

struct reply error_reply(const char *language, unsigned status, const char *message);
struct reply wrong_method_reply(const char *language, const char *allowed);

/* What a route works with. */
struct request {
    struct job job;
    const json_t *fields;
    unsigned flags;
    nimber_position *position;
    nimber_answer *answer;
    double deadline; /* in seconds of the monotonic clock; 0 for none */
    FILE *out;
    const char *type;
    const char *message; /* of a failure, if not the library's */
    size_t line;         /* of a fault in the rule, or 0 */
    bool answered;       /* what was written stands, even if the status says unknown */
};

static inline const char *request_text(const struct request *request, const char *key) {
    return json_string_value(json_object_get(request->fields, key));
}

static inline bool is_set(const struct request *request, const char *key) {
    return json_is_true(json_object_get(request->fields, key));
}

/* Gives the next call of the library the time that is left; false if there is none. */
bool request_go_on(struct request *request);

/* Gives it half of that, where a second call must follow. */
void request_halve_time(struct request *request);

/* Writes the JSON and releases it. */
nimber_status request_put(struct request *request, json_t *json);

typedef nimber_status route(struct request *request);

/* routes.c, play.c and batch.c */
route route_batch, route_games, route_examples, route_solve, route_play, route_table, route_plot, route_count,
    route_sheet, route_period, route_quotient, route_discover, route_check, route_progress, route_cancel;

#endif
