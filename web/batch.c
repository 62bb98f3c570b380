/* A file of positions, answered a line each as by solve --batch. */
#include <string.h>

#include "api.h"

enum { MOST_REMARKS = 20 };

struct answering {
    struct request *request;
    nimber_batch *batch;
    const char *unread, *end;
    json_t *remarks;
    bool quoted; /* whether anything was written for the position at hand */
};

static ptrdiff_t read_text(void *user, char *bytes, size_t room, bool wait) {
    struct answering *answering = user;
    size_t left = (size_t)(answering->end - answering->unread), count = left < room ? left : room;
    (void)wait;
    memcpy(bytes, answering->unread, count);
    answering->unread += count;
    return (ptrdiff_t)count;
}

/* The answers are one string of JSON, which is written piece by piece. */
static bool write_quoted(void *user, const char *bytes, size_t count) {
    struct answering *answering = user;
    answering->quoted = true;
    for (const unsigned char *at = (const unsigned char *)bytes; count--; at++)
        (void)fprintf(answering->request->out, *at < ' ' || *at == '"' || *at == '\\' ? "\\u%04x" : "%c",
                      *at);
    return !ferror(answering->request->out);
}

static void remark(struct answering *answering, const char *message) {
    if (!message || json_array_size(answering->remarks) == MOST_REMARKS) return;
    json_array_append_new(
        answering->remarks,
        json_pack("{s:o, s:s}", "line",
                  json_sprintf("%llu", (unsigned long long)nimber_batch_line(answering->batch)), "message",
                  message));
}

/* False if the file was not read to its end. */
static bool answer_all(struct answering *answering) {
    struct request *request = answering->request;
    for (bool found = true; request_go_on(request);) {
        nimber_status status = nimber_batch_next(answering->batch, request->position, &found);
        answering->quoted = false;
        if (found && !status) remark(answering, nimber_position_note(request->position));
        if (found && !status)
            status = nimber_batch_report(answering->batch, request->answer, request->position,
                                         request->flags | NIMBER_LINE, write_quoted, answering);
        if (status) remark(answering, nimber_message(request->job.context));
        if (!found) return !status;
        if (!answering->quoted)
            (void)fputs(status == NIMBER_BAD_INPUT ? "error\\n" : "unknown\\n", request->out);
    }
    return false;
}

nimber_status route_batch(struct request *request) {
    const char *text = request_text(request, "text"), *game = request_text(request, "game"),
               *input = request_text(request, "input");
    struct answering answering = {request, .unread = text, text + strlen(text)};
    answering.batch = nimber_batch_new(request->job.context, read_text, &answering);
    nimber_status status = answering.batch ? NIMBER_OK : NIMBER_MEMORY;
    if (!status && game) status = nimber_batch_set(answering.batch, "game", game);
    if (!status && input) status = nimber_batch_set(answering.batch, "input", input);
    if (status) return status;
    answering.remarks = json_array();
    (void)fputs("{\"answers\":\"", request->out);
    bool complete = answer_all(&answering);
    (void)fprintf(request->out, "\",\"complete\":%s,\"remarks\":", complete ? "true" : "false");
    status = request_put(request, answering.remarks);
    (void)fputc('}', request->out);
    return status;
}
