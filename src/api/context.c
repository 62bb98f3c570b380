/* Contexts, their settings and their games; and the results that they hold. */
#include <stdlib.h>

#include "base/file.h"
#include "report/record.h"
#include "report/report.h"

const char *nimber_version(void) { return NIMBER_VERSION; }

const char *nimber_status_name(nimber_status status) { return status_name(status); }

const char *nimber_language(const nimber_context *context) {
    return context->env.language == CHINESE ? "zh" : "en";
}

const char *nimber_translate(const char *language, const char *english) {
    return translate(language && language_named(language) == CHINESE ? CHINESE : ENGLISH, english);
}

nimber_context *nimber_context_new(void) {
    nimber_context *context = calloc(1, sizeof *context);
    if (!context) return NULL;
    env_init(&context->env);
    engine_init(&context->engine, &context->env);
    context->settings.save_every = 60 * ONE_SECOND;
    context->engine.save_every = &context->settings.save_every;
    context->engine.board_checkpoint = &context->settings.board_checkpoint;
    context->engine.board_seed = &context->settings.board_seed;
    context->result.env = &context->env;
    context->totals = store_new(&context->env);
    return context;
}

void nimber_context_free(nimber_context *context) {
    if (!context) return;
    while (context->handles) handle_free(context->handles);
    json_decref(context->record);
    engine_free(&context->engine);
    settings_clear(&context->env, &context->settings);
    settings_clear(&context->env, &context->verb_settings);
    arena_free(&context->result);
    arena_free(&context->env.scratch);
    arena_free(&context->env.ferry);
    store_free(&context->totals);
    files_forget(&context->env);
    num_free_registers(&context->env);
    free(context);
}

nimber_status nimber_set(nimber_context *context, const char *name, const char *value) {
    GUARDED(&context->env, settings_set(&context->env, &context->settings, OF_CONTEXT, name, value));
}

double nimber_time_limit(const nimber_context *context) {
    return (double)context->env.time_limit / (double)ONE_SECOND;
}

size_t nimber_memory_limit(nimber_context *context) { return env_memory_limit(&context->env); }

const char *nimber_message(const nimber_context *context) { return context->env.failure.message; }

nimber_fault nimber_last_fault(const nimber_context *context) {
    const struct failure *failure = &context->env.failure;
    return (nimber_fault){failure->status,
                          *failure->cause ? failure->cause : failure->message,
                          *failure->hint && !failure->refutes ? failure->hint : NULL,
                          failure->line,
                          failure->column,
                          failure->refutes ? failure->hint : NULL};
}

void nimber_cancel(nimber_context *context) { atomic_store(&context->env.cancelled, true); }

void nimber_watch(nimber_context *context, nimber_progress *progress, void *user) {
    context->env.progress = progress;
    context->env.progress_user = user;
}

nimber_status nimber_join(nimber_context *context, const nimber_cluster *cluster) {
    GUARDED(&context->env, context_join(context, cluster));
}

static nimber_status assist(nimber_context *context) { GUARDED(&context->env, context_assist(context)); }

/* Rank 0 keeps the time. */
nimber_status nimber_assist(nimber_context *context) {
    uint64_t limit = context->env.time_limit;
    context->env.time_limit = 0;
    nimber_status status = assist(context);
    context->env.time_limit = limit;
    return status;
}

static void read_number(struct env *env, const char *text, uint64_t *number) {
    if (!read_whole_number(env, text, number))
        env_fail(env, NIMBER_BAD_INPUT, _("\"%.40s\" is not one whole number below 2^64"), text);
}

nimber_status nimber_read_number(nimber_context *context, const char *text, uint64_t *number) {
    GUARDED(&context->env, read_number(&context->env, text, number));
}

nimber_status nimber_save(nimber_context *context, const char *path, const char *bytes, size_t count) {
    GUARDED(&context->env, require_output(context, path),
            file_write(&context->env, path, &(struct span){(char *)bytes, count}, 1));
}

nimber_status nimber_define_file(nimber_context *context, const char *path, const char *bytes, size_t count) {
    GUARDED(&context->env, file_define(&context->env, path, bytes, count));
}

nimber_status nimber_define_rule(nimber_context *context, const char *name, const char *rule) {
    GUARDED(&context->env, define_rule(context, name, rule));
}

nimber_status nimber_define_game(nimber_context *context, const char *name, size_t width, const char *names,
                                 unsigned flags, nimber_lister *lister, void *user) {
    GUARDED(&context->env, define_game(context, name, width, names, flags, lister, user));
}

bool nimber_option(nimber_options *options, const uint64_t *numbers, size_t count) {
    return list_option(options, numbers, count);
}

const nimber_record *nimber_result(const nimber_context *context) {
    return (const nimber_record *)context->record;
}

nimber_status nimber_result_text(nimber_context *context, unsigned flags, const char **text) {
    *text = NULL;
    GUARDED(&context->env, *text = record_text(context, flags));
}

const nimber_record *nimber_record_field(const nimber_record *record, const char *key) {
    return (const nimber_record *)json_object_get((const json_t *)record, key);
}

const nimber_record *nimber_record_item(const nimber_record *record, size_t index) {
    return (const nimber_record *)json_array_get((const json_t *)record, index);
}

size_t nimber_record_count(const nimber_record *record) { return json_array_size((const json_t *)record); }

const char *nimber_record_text(const nimber_record *record, const char *key) {
    return or_else(key ? field((const json_t *)record, key) : json_string_value((const json_t *)record), "");
}
