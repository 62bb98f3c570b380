#include "api.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "memory_file.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define JSON_TYPE "application/json"

enum { LONGEST_KEY = 60 };

/* Of each list of keys, the first of `texts` must be there unless it begins with a space. */
static const struct entry {
    const char *name, *method;
    route *answer;
    const char *texts, *switches, *others;
} entries[] = {
    {"games", "GET", route_games, " ", "", ""},
    {"examples", "GET", route_examples, " ", "", ""},
    {"solve", "POST", route_solve, "position rule id", "misere all count explain value guess genus", "time"},
    {"play", "POST", route_play, "position rule id", "misere reply brief", "moves time"},
    {"sheet", "POST", route_sheet, "position rule seed id", "misere", "size time"},
    {"table", "POST", route_table, "table rule id", "misere outcomes partial brief", "time"},
    {"plot", "POST", route_plot, "table rule id", "misere outcomes", "time"},
    {"count", "POST", route_count, "table rule where sum mod id", "misere unordered", "heaps time"},
    {"period", "POST", route_period, " game rule id", "", "upto time"},
    {"quotient", "POST", route_quotient, " game rule id", "", "upto time"},
    {"discover", "POST", route_discover, " game rule id", "misere", "heaps time"},
    {"check", "POST", route_check, " game rule losing grundy id", "misere", "heaps time"},
    {"batch", "POST", route_batch, "text game input rule id", "misere", "time"},
    {"progress", "POST", route_progress, "id from", "", ""},
    {"cancel", "POST", route_cancel, "id", "", ""}};

static const struct {
    const char *name;
    unsigned flag;
} switches[] = {{"misere", NIMBER_MISERE},     {"all", NIMBER_ALL},     {"count", NIMBER_COUNT},
                {"explain", NIMBER_EXPLAIN},   {"value", NIMBER_VALUE}, {"guess", NIMBER_GUESS},
                {"outcomes", NIMBER_OUTCOMES}, {"genus", NIMBER_GENUS}};

static struct reply json_reply(unsigned status, json_t *json) {
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    return (struct reply){status, JSON_TYPE, text, text ? strlen(text) : 0, NULL};
}

/* A message may quote bytes that are not UTF-8. */
static struct reply failure_reply(const char *language, unsigned status, const char *error,
                                  const char *message, size_t line) {
    json_t *json = json_pack("{s:s, s:s, s:o*}", "error", error, "message", message, "line",
                             line ? json_sprintf("%zu", line) : NULL);
    return json_reply(status, json ? json
                                   : json_pack("{s:s, s:s}", "error", error, "message",
                                               _("the request is not valid UTF-8")));
}

struct reply error_reply(const char *language, unsigned status, const char *message) {
    return failure_reply(language, status, "bad_input", _(message), 0);
}

struct reply wrong_method_reply(const char *language, const char *allowed) {
    char message[128];
    (void)snprintf(message, sizeof message, _("this route takes %s"), allowed);
    struct reply reply = error_reply(language, 405, message);
    reply.allowed = allowed;
    return reply;
}

static bool is_among(const char *word, const char *words) {
    for (size_t length; *words; words += length + (words[length] == ' '))
        if ((length = strcspn(words, " ")) && length == strlen(word) && memcmp(words, word, length) == 0)
            return true;
    return false;
}

/* JSON has one kind of number, so 1e5 is as good as 100000. */
static bool is_whole(const json_t *number) {
    double real = json_real_value(number);
    return real < 0x1p53 && real == floor(real);
}

static bool are_texts(json_t *object) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) if (!json_is_string(value)) return false;
    return json_is_object(object);
}

static bool check_fields(const char *language, const struct entry *entry, json_t *fields, char *complaint,
                         size_t room) {
    const char *key, *wanted = NULL;
    json_t *value;
    json_object_foreach(fields, key, value) {
        if (is_among(key, entry->texts) || strcmp(key, "lang") == 0)
            wanted = json_is_string(value) ? NULL : _("must be a string");
        else if (strcmp(key, "files") == 0 && is_among("rule", entry->texts))
            wanted = are_texts(value) ? NULL : _("must be an object of strings");
        else if (is_among(key, entry->switches))
            wanted = json_is_boolean(value) ? NULL : _("must be true or false");
        else if (!is_among(key, entry->others))
            wanted = _("is not one that this route takes");
        else if (strcmp(key, "moves") == 0)
            wanted = json_is_array(value) ? NULL : _("must be a list of strings");
        else if (!(json_number_value(value) > 0))
            wanted = _("must be a number above 0");
        else if (strcmp(key, "time") != 0 && !is_whole(value))
            wanted = _("must be a whole number, and below 2^53 if it has a point or an exponent");
        int shown = (int)strnlen(key, LONGEST_KEY);
        while ((key[shown] & 0xC0) == 0x80) shown--; /* it is cut between characters */
        if (wanted) return snprintf(complaint, room, _("the key \"%.*s\" %s"), shown, key, wanted) < 0;
    }
    size_t length = strcspn(entry->texts, " ");
    if (!length || json_object_getn(fields, entry->texts, length)) return true;
    return snprintf(complaint, room, _("the key \"%.*s\" is missing"), (int)length, entry->texts) < 0;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool allow_time(struct request *request, double share) {
    char left[32];
    double seconds = (request->deadline - now()) * share;
    (void)snprintf(left, sizeof left, "%.3f", seconds > 0.001 ? seconds : 0.001);
    if (request->deadline > 0) nimber_set(request->job.context, "time", left);
    if (request->job.cancelled) nimber_cancel(request->job.context);
    return !request->job.cancelled && (request->deadline == 0 || seconds > 0);
}

bool request_go_on(struct request *request) { return allow_time(request, 1); }

void request_halve_time(struct request *request) { allow_time(request, 0.5); }

nimber_status request_put(struct request *request, json_t *json) {
    bool written = json && json_dumpf(json, request->out, JSON_COMPACT | JSON_ENCODE_ANY) == 0;
    json_decref(json);
    if (!written) request->message = N_("out of memory");
    return written ? NIMBER_OK : NIMBER_MEMORY;
}

/* A request may ask for less time than the server gives, but not for more. */
static nimber_status run(const struct entry *entry, struct request *request, struct budget budget,
                         const char *language) {
    nimber_context *context = request->job.context;
    const char *rule = request_text(request, "rule");
    nimber_set(context, "time", budget.time ? budget.time : "60");
    nimber_set(context, "memory", budget.memory ? budget.memory : "512M");
    nimber_set(context, "threads", budget.threads ? budget.threads : "1");
    double seconds = nimber_time_limit(context),
           asked = json_number_value(json_object_get(request->fields, "time"));
    if (asked > 0 && asked < 1e9 && (seconds == 0 || asked < seconds)) seconds = asked;
    request->deadline = seconds > 0 ? now() + seconds : 0;
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        request->flags |=
            json_is_true(json_object_get(request->fields, switches[i].name)) ? switches[i].flag : 0;
    request_go_on(request);
    nimber_status status = language ? nimber_set(context, "lang", language) : NIMBER_OK;
    const char *path;
    json_t *file;
    json_object_foreach(json_object_get(request->fields, "files"), path, file) if (!status) status =
        nimber_define_file(context, path, json_string_value(file), json_string_length(file));
    if (rule && !status) status = nimber_define_rule(context, "rule", rule);
    if (status) request->line = nimber_last_fault(context).line;
    return status == NIMBER_OK ? entry->answer(request) : status;
}

static struct reply answer(const struct entry *entry, struct jobs *jobs, struct budget budget,
                           const char *language, const json_t *fields) {
    struct memory_file written;
    nimber_context *context = nimber_context_new();
    struct request request = {{jobs, .context = context}, fields, .type = JSON_TYPE};
    request.position = context ? nimber_position_new(context) : NULL;
    request.answer = request.position ? nimber_answer_new(context) : NULL;
    request.out = request.answer ? memory_open(&written) : NULL;
    if (!request.out) {
        nimber_context_free(context);
        return failure_reply(language, 503, "memory", _("out of memory"), 0);
    }
    if (is_among("time", entry->others)) request.job.id = request_text(&request, "id");
    jobs_enter(&request.job);
    nimber_status status = run(entry, &request, budget, language);
    jobs_leave(&request.job);
    bool whole = memory_close(&written);
    struct reply reply = {200, request.type, written.bytes, written.size, NULL};
    if (!whole || (status != NIMBER_OK && !request.answered)) {
        free(reply.bytes);
        reply = failure_reply(language,
                              status == NIMBER_BAD_INPUT                       ? 400
                              : status == NIMBER_SYSTEM || status == NIMBER_OK ? 500
                                                                               : 422,
                              nimber_status_name(status ? status : NIMBER_SYSTEM),
                              request.message ? _(request.message) : nimber_message(context), request.line);
    }
    nimber_context_free(context);
    return reply;
}

struct reply api_reply(struct jobs *jobs, struct budget budget, const char *language, const char *method,
                       const char *name, const char *body, size_t size) {
    const struct entry *entry = entries;
    while (entry < entries + COUNT_OF(entries) && strcmp(entry->name, name) != 0) entry++;
    if (entry == entries + COUNT_OF(entries)) return error_reply(language, 404, _("there is no such route"));
    bool posting = strcmp(entry->method, "POST") == 0;
    if (strcmp(method, entry->method) != 0) return wrong_method_reply(language, entry->method);
    json_error_t error = {0};
    char complaint[sizeof error.text + 128];
    size_t mark = size >= 3 && memcmp(body, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_t *fields = posting
                         ? json_loadb(size ? body + mark : "", size - mark, JSON_REJECT_DUPLICATES, &error)
                         : json_object();
    if (json_string_value(json_object_get(fields, "lang")))
        language = json_string_value(json_object_get(fields, "lang"));
    (void)snprintf(complaint, sizeof complaint, _("the body must be one JSON object%s%s"),
                   *error.text ? ": " : "", error.text);
    struct reply reply =
        json_is_object(fields) && check_fields(language, entry, fields, complaint, sizeof complaint)
            ? answer(entry, jobs, budget, language, fields)
            : error_reply(language, 400, complaint);
    json_decref(fields);
    return reply;
}
