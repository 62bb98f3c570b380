#include <string.h>

#include "api/handles.h"
#include "api/notation.h"

static void release(struct handle *handle) {
    nimber_position *position = (nimber_position *)handle;
    store_free(&position->store);
    store_free(&position->legal.cursor.store);
}

nimber_position *nimber_position_new(nimber_context *context) {
    nimber_position *position = handle_new(context, sizeof *position, release);
    if (!position) return NULL;
    position->store = store_new(&context->env);
    position->legal = move_new_handle(&position->handle);
    return position;
}

void nimber_position_free(nimber_position *position) { handle_free((struct handle *)position); }

void position_assign(nimber_position *handle, struct position position) {
    handle->handle.position = position_keep(store_begin(&handle->store), position);
    store_commit(&handle->store);
    handle->text = handle->note = NULL;
    cursor_rewind(&handle->legal.cursor);
}

struct position position_of(const nimber_position *handle, nimber_context *context) {
    if (handle->handle.context != context)
        env_fail(&context->env, NIMBER_BAD_INPUT, "the position belongs to another context");
    if (!handle->handle.position.count)
        env_fail(&context->env, NIMBER_BAD_INPUT, "the position has not been set");
    return handle->handle.position;
}

nimber_status nimber_position_read(nimber_position *position, const char *text) {
    nimber_context *context = position->handle.context;
    struct attempt attempt;
    if (ATTEMPT_FAILS(&context->env, &attempt)) return context->env.failure.status;
    context_tidy(context);
    struct scan scan = scan_new(&context->env, text);
    const char *note = NULL;
    struct position read = read_position(&context->engine, &scan, NULL, &note);
    position_assign(position, read);
    if (note) position->note = string_keep(store_live(&position->store), note);
    return attempt_end(&attempt);
}

const char *nimber_position_note(const nimber_position *position) { return position->note; }

nimber_status nimber_position_set(nimber_position *position, const char *game, const uint64_t *numbers,
                                  size_t count) {
    nimber_context *context = position->handle.context;
    struct env *env = &context->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    context_tidy(context);
    require_heaps_within_limit(env, count);
    num *at = nums_new(env, count);
    for (size_t i = 0; i < count; i++) at[i] = num_from_u64(env, numbers[i]);
    struct part term = term_of_numbers(read_game_alone(&context->engine, game), at, count);
    position_assign(position, (struct position){&term, 1});
    return attempt_end(&attempt);
}

nimber_status nimber_position_add(nimber_position *position, const nimber_position *other) {
    struct env *env = handle_env(&position->handle);
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    struct position first = position->handle.position, second = position_of(other, position->handle.context);
    require_heaps_within_limit(env, position_parts(first) + position_parts(second));
    struct part *terms = arena_array(&env->scratch, first.count + second.count, sizeof *terms);
    if (first.count) memcpy(terms, first.terms, first.count * sizeof *terms);
    memcpy(terms + first.count, second.terms, second.count * sizeof *terms);
    position_assign(position, (struct position){terms, first.count + second.count});
    return attempt_end(&attempt);
}

nimber_status nimber_position_text(nimber_position *position, const char **text) {
    struct env *env = handle_env(&position->handle);
    struct attempt attempt;
    *text = NULL;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    if (!position->text) {
        struct text written = text_new(env);
        position_write(position_of(position, position->handle.context), &written);
        position->text = string_keep(store_live(&position->store), written.at);
    }
    *text = position->text;
    return attempt_end(&attempt);
}

nimber_status nimber_position_next(nimber_position *position, const nimber_move **move) {
    struct env *env = handle_env(&position->handle);
    struct attempt attempt;
    if (!*move) cursor_rewind(&position->legal.cursor);
    *move = NULL;
    if (ATTEMPT_FAILS(env, &attempt)) {
        cursor_rewind(&position->legal.cursor);
        return env->failure.status;
    }
    bool found = next_legal(position_of(position, position->handle.context), &position->legal.cursor);
    *move = move_present(&position->legal, found);
    return attempt_end(&attempt);
}
