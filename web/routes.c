#include <stdlib.h>
#include <string.h>

#include "api.h"
#include "files.h"
#include "plot.h"

enum { MOST_REPLY_BYTES = 1 << 25, MOST_CELLS = 1 << 20 };

/* The library hands out JSON, or NULL after an error. */
static nimber_status pass_on(struct request *request, nimber_status status, const char *const *json) {
    request->answered = *json && fputs(*json, request->out) >= 0;
    return status;
}

static const char *game_of(const struct request *request) {
    return request_text(request, "game") ? request_text(request, "game") : "";
}
static uint64_t number_of(const struct request *request, const char *key) {
    const json_t *number = json_object_get(request->fields, key);
    return json_is_real(number) ? (uint64_t)json_real_value(number) : (uint64_t)json_integer_value(number);
}

/* What a size_t cannot hold stays too large. */
static size_t size_within(uint64_t size) { return size < SIZE_MAX / 4 ? (size_t)size : SIZE_MAX / 4; }

nimber_status route_games(struct request *request) {
    const char *json;
    return pass_on(request, nimber_games(request->job.context, NULL, &json), &json);
}

nimber_status route_examples(struct request *request) {
    json_t *examples = json_array();
    for (const struct web_file *file = web_files; file->name; file++)
        if (strstr(file->name, ".rule"))
            json_array_append_new(examples,
                                  json_pack("{s:s%, s:s}", "name", file->name, strcspn(file->name, "."),
                                            "rule", (const char *)file->text));
    return request_put(request, examples);
}

/* A long list is cut short by cancelling, after which the report still ends properly. */
static bool write_report(void *user, const char *bytes, size_t count) {
    struct request *request = user;
    if (ftell(request->out) > MOST_REPLY_BYTES) nimber_cancel(request->job.context);
    request->answered = true;
    return fwrite(bytes, 1, count, request->out) == count;
}

nimber_status route_solve(struct request *request) {
    nimber_status status = nimber_position_read(request->position, request_text(request, "position"));
    if (status != NIMBER_OK) return status;
    request_go_on(request);
    status = nimber_report(request->answer, request->position, request->flags | NIMBER_JSON, write_report,
                           request);
    request->answered &= status != NIMBER_BAD_INPUT && status != NIMBER_SYSTEM;
    return status;
}

static bool keep_cells(void *job, const int64_t *cells, size_t count) {
    return jobs_add_cells(job, cells, count);
}

static double cells_in(const nimber_record *ranges) {
    double cells = 1;
    for (size_t i = 0; i < nimber_record_count(ranges); i++)
        cells *= strtod(nimber_record_text(nimber_record_item(ranges, i), "count"), NULL);
    return cells;
}

/* Under `partial`, a table that meets a limit is an answer, with its reason. */
nimber_status route_table(struct request *request) {
    struct job *job = &request->job;
    const char *shape, *table = request_text(request, "table");
    nimber_status status = nimber_table_shape(job->context, table, &shape);
    if (status != NIMBER_OK) return status;
    if (cells_in(nimber_record_field(nimber_result(job->context), "ranges")) > MOST_CELLS) {
        request->message = N_("a table here has at most 1048576 cells; a plot may have more");
        return NIMBER_TOO_LARGE;
    }
    (void)fprintf(request->out, "%.*s,\"cells\":[", (int)strlen(shape) - 1, shape);
    if (!is_set(request, "brief"))
        status = nimber_table_cells(job->context, table, request->flags, keep_cells, job);
    cells_write(request->out, job->cells.at, job->cells.count);
    (void)fputc(']', request->out);
    if (status > NIMBER_SYSTEM && is_set(request, "partial")) {
        (void)fprintf(request->out, ",\"reason\":\"%s\",\"message\":", nimber_status_name(status));
        request->answered = request_put(request, json_string(nimber_message(job->context))) == NIMBER_OK;
    }
    (void)fputc('}', request->out);
    return status;
}

nimber_status route_sheet(struct request *request) {
    const char *json = NULL, *seed = request_text(request, "seed");
    uint64_t number = 1, size = number_of(request, "size");
    nimber_status status = seed ? nimber_read_number(request->job.context, seed, &number) : NIMBER_OK;
    if (!status) status = nimber_position_read(request->position, request_text(request, "position"));
    if (!status)
        status =
            nimber_sheet(request->position, size ? size_within(size) : 10, number, request->flags, &json);
    return pass_on(request, status, &json);
}

nimber_status route_plot(struct request *request) {
    request_halve_time(request); /* a plot makes two calls */
    request->type = "image/svg+xml";
    return plot_table(request->job.context, request_text(request, "table"), request->flags, PLOT_SVG,
                      request->out, &request->message);
}

nimber_status route_count(struct request *request) {
    char heaps[24];
    (void)snprintf(heaps, sizeof heaps, "%llu", (unsigned long long)number_of(request, "heaps"));
    const char *json, *given[][2] = {{"where", request_text(request, "where")},
                                     {"sum", request_text(request, "sum")},
                                     {"mod", request_text(request, "mod")},
                                     {"heaps", number_of(request, "heaps") ? heaps : NULL},
                                     {"unordered", is_set(request, "unordered") ? "" : NULL}};
    const char *settings[sizeof given / sizeof **given + 1] = {0}, **next = settings;
    for (size_t i = 0; i < sizeof given / sizeof *given; i++)
        if (given[i][1]) *next++ = given[i][0], *next++ = given[i][1];
    return pass_on(
        request,
        nimber_count(request->job.context, request_text(request, "table"), settings, request->flags, &json),
        &json);
}

static nimber_status ask_up_to(struct request *request, nimber_status (*find)(nimber_context *, const char *,
                                                                              uint64_t, const char **)) {
    const char *json;
    uint64_t upto = number_of(request, "upto");
    return pass_on(request, find(request->job.context, game_of(request), upto ? upto : UINT64_MAX, &json),
                   &json);
}

nimber_status route_period(struct request *request) { return ask_up_to(request, nimber_period); }
nimber_status route_quotient(struct request *request) { return ask_up_to(request, nimber_quotient); }

nimber_status route_discover(struct request *request) {
    const char *json;
    return pass_on(request,
                   nimber_discover(request->job.context, game_of(request),
                                   size_within(number_of(request, "heaps")), request->flags, &json),
                   &json);
}

nimber_status route_check(struct request *request) {
    const char *losing = request_text(request, "losing"), *grundy = request_text(request, "grundy"), *json;
    if (losing && grundy) {
        request->message = N_("give one formula, as \"losing\" or as \"grundy\"");
        return NIMBER_BAD_INPUT;
    }
    return pass_on(request,
                   nimber_check(request->job.context, game_of(request),
                                size_within(number_of(request, "heaps")), grundy ? grundy : losing,
                                request->flags | (grundy ? NIMBER_VALUE : 0), &json),
                   &json);
}

nimber_status route_progress(struct request *request) {
    const char *from = request_text(request, "from");
    jobs_write_progress(request->job.jobs, request_text(request, "id"),
                        from ? &(uint64_t){strtoull(from, NULL, 10)} : NULL, request->out);
    return NIMBER_OK;
}

nimber_status route_cancel(struct request *request) {
    return request_put(request, json_pack("{s:b}", "cancelled",
                                          jobs_cancel(request->job.jobs, request_text(request, "id"))));
}
