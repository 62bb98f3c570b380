#include "solve/context.h"

#include <stdlib.h>

#include "base/file.h"
#include "engine/source.h"
#include "games/runs.h"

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
        for (size_t i = 0; i < handle->position.count; i++) {
            struct game *game = handle->position.terms[i].game;
            game->in_use = true;
            if (game->flags & GAME_RUNS) game_of_runs(game)->in_use = true;
        }
    engine_sweep(&context->engine);
}

/* A board's checkpoint would only be read again. */
void context_make_room(nimber_context *context) {
    const struct env *env = &context->env;
    if (env->memory_limit && env->memory_used > env->memory_limit / 4 && !context->settings.board_checkpoint)
        engine_drop_caches(&context->engine);
}

void require_output(nimber_context *context, const char *path) {
    struct env *env = &context->env;
    uint64_t stamp = file_stamp_if_filled(env, path);
    for (const struct source *source = context->engine.sources; stamp && source; source = source->next)
        if (source->stamp == stamp)
            env_fail(env, NIMBER_BAD_INPUT, _("%s is the file of the game %s, so it is not written over"),
                     text_abridge(env, path), text_abridge(env, source->type.name));
    const char *checkpoint = context->settings.checkpoint;
    if (stamp && checkpoint && file_size(env, checkpoint) && file_stamp(env, checkpoint) == stamp)
        env_fail(env, NIMBER_BAD_INPUT, _("%s is the checkpoint, so it is not written over"),
                 text_abridge(env, path));
    file_require_writable(env, path);
}

static void release(struct handle *handle) {
    nimber_position *position = (nimber_position *)handle;
    store_free(&position->store);
    store_free(&position->legal.cursor.store);
    store_free(&position->typed.cursor.store);
}

nimber_position *position_new(nimber_context *context) {
    nimber_position *position = handle_new(context, sizeof *position, release);
    if (!position) return NULL;
    position->store = store_new(&context->env);
    position->legal = position->typed = move_new_handle(&position->handle);
    return position;
}

void position_assign(nimber_position *handle, struct position position) {
    handle->handle.position = position_keep(store_begin(&handle->store), position);
    store_commit(&handle->store);
    handle->text = handle->note = NULL;
    cursor_rewind(&handle->legal.cursor);
    cursor_rewind(&handle->typed.cursor);
}

struct position position_of(const nimber_position *handle, nimber_context *context) {
    if (handle->handle.context != context)
        env_fail(&context->env, NIMBER_BAD_INPUT, _("the position belongs to another context"));
    if (!handle->handle.position.count)
        env_fail(&context->env, NIMBER_BAD_INPUT, _("the position has not been set"));
    return handle->handle.position;
}
