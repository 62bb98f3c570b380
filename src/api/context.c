#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "api/handles.h"

const char *nimber_version(void) { return NIMBER_VERSION; }

const char *nimber_status_name(nimber_status status) {
    static const char *const names[] = {"ok",     "bad_input", "system",    "time",
                                        "memory", "too_large", "no_theory", "cancelled"};
    return (size_t)status < COUNT_OF(names) ? names[status] : "invalid";
}

nimber_context *nimber_context_new(void) {
    nimber_context *context = calloc(1, sizeof *context);
    if (!context) return NULL;
    env_init(&context->env);
    engine_init(&context->engine, &context->env);
    context->words = context->path = context->certificate_path = store_new(&context->env);
    context->checkpoint_interval = 60 * ONE_SECOND;
    context->result.env = &context->env;
    context->first = "first";
    context->second = "second";
    return context;
}

void nimber_context_free(nimber_context *context) {
    if (!context) return;
    for (struct handle *handle = context->handles, *next; handle; handle = next) {
        next = handle->next;
        handle->release(handle);
        free(handle);
    }
    json_decref(context->json);
    engine_free(&context->engine);
    store_free(&context->words);
    store_free(&context->path);
    store_free(&context->certificate_path);
    arena_free(&context->result);
    arena_free(&context->env.scratch);
    env_free(&context->env, context->env.allowed_paths);
    num_free_registers(&context->env);
    free(context);
}

const char *nimber_message(const nimber_context *context) { return context->env.failure.message; }

void nimber_cancel(nimber_context *context) { atomic_store(&context->env.cancelled, true); }

void *handle_new(nimber_context *context, size_t size, void (*release)(struct handle *handle)) {
    struct handle *handle = calloc(1, size);
    if (!handle) return NULL;
    *handle = (struct handle){
        .context = context, .next = context->handles, .link = &context->handles, .release = release};
    if (handle->next) handle->next->link = &handle->next;
    context->handles = handle;
    return handle;
}

void handle_free(struct handle *handle) {
    if (!handle) return;
    *handle->link = handle->next;
    if (handle->next) handle->next->link = handle->link;
    handle->release(handle);
    free(handle);
}

void context_tidy(nimber_context *context) {
    if (!engine_sweep_due(&context->engine)) return;
    for (struct handle *handle = context->handles; handle; handle = handle->next)
        for (size_t i = 0; i < handle->position.count; i++) handle->position.terms[i].game->in_use = true;
    engine_sweep(&context->engine);
}

json_t *context_begin_json(nimber_context *context, json_t *root) {
    json_decref(context->json);
    context->json = root;
    if (!root) env_out_of_memory(&context->env);
    return root;
}

void context_put(nimber_context *context, const char *key, const char *value) {
    if (json_object_set_new(context->json, key, value ? json_string(value) : json_null()) != 0)
        env_out_of_memory(&context->env);
}

const char *context_finish_json(nimber_context *context) {
    size_t size = json_dumpb(context->json, NULL, 0, JSON_COMPACT);
    arena_reset(&context->result);
    char *text = arena_array(&context->result, size + 1, 1);
    if (!size || json_dumpb(context->json, text, size, JSON_COMPACT) != size)
        env_out_of_memory(&context->env);
    json_decref(context->json);
    context->json = NULL;
    return text;
}

nimber_number number_present(num value, const char **text, struct arena *arena) {
    if (!*text) *text = string_keep(arena, num_text(arena->env, value));
    nimber_number number = {.text = *text};
    number.fits = num_to_u64(value, &number.value);
    return number;
}
