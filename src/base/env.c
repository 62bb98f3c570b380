#include "base/env.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/platform.h"
#include "base/unicode.h"

enum {
    BEAT = ONE_SECOND / 10,
    GRACE = ONE_SECOND / 4, /* after the time limit, to write out what was found */
    WORTH_PROBING = 1 << 16,
    SURELY_FREE = 1 << 20 /* below this use, the machine's limits are not worth looking up */
};

void env_init(struct env *env) {
    *env = (struct env){.scratch.env = env, .ferry.env = env, .time_limit = 60 * ONE_SECOND};
}

struct failure failure_of(nimber_status status, const char *message) {
    struct failure failure = {.status = status};
    (void)snprintf(failure.message, sizeof failure.message, "%s", message);
    unicode_make_printable(failure.message, false);
    return failure;
}

void env_raise(struct env *env, const struct failure *failure) {
    struct attempt *attempt = env->attempt;
    if (failure != &env->failure) env->failure = *failure;
    attempt_end(attempt);
    if (!env->attempt && env->failure.status == NIMBER_CANCELLED) atomic_store(&env->cancelled, false);
    siglongjmp(attempt->jump, 1);
}

void env_fail(struct env *env, nimber_status status, const char *format, ...) {
    struct failure failure = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(failure.message, sizeof failure.message, format, arguments);
    va_end(arguments);
    unicode_make_printable(failure.message, false);
    env_raise(env, &failure);
}

void env_fail_at(struct env *env, size_t line, size_t column, const char *cause, const char *hint,
                 const char *message) {
    struct failure failure = {NIMBER_BAD_INPUT, .line = line, .column = column};
    (void)snprintf(failure.cause, sizeof failure.cause, "%s", cause);
    (void)snprintf(failure.hint, sizeof failure.hint, "%s", hint ? hint : "");
    (void)snprintf(failure.message, sizeof failure.message, "%s", message);
    unicode_make_printable(failure.cause, false);
    unicode_make_printable(failure.message, true);
    env_raise(env, &failure);
}

void env_out_of_memory(struct env *env) {
    size_t limit = env_memory_limit(env);
    unsigned shift = limit >= 10 << 20 ? 20 : 10;
    env_fail(env, NIMBER_MEMORY,
             shift == 20 ? _("the work does not fit in the memory limit of %zu MiB")
                         : _("the work does not fit in the memory limit of %zu KiB"),
             limit >> shift);
}

bool env_is_cancelled(struct env *env) {
    if (env->progress && clock_nanoseconds() >= env->beat_at) {
        env->beat_at = clock_nanoseconds() + BEAT;
        env->progress(env->progress_user, 0, 0, NULL);
    }
    return atomic_load(&env->cancelled);
}

/* The clock starts at the first check, so that a small call never reads it. */
void env_check(struct env *env) {
    env->fuel = FUEL;
    if (env->pulse) env->pulse(env->pulse_data);
    if (env_is_cancelled(env)) env_fail(env, NIMBER_CANCELLED, _("the work was cancelled"));
    if (!env->time_limit) return;
    uint64_t now = clock_nanoseconds();
    if (!env->deadline) env->deadline = now + env->time_limit;
    if (now < env->deadline) return;
    env->deadline = now + GRACE;
    env_fail(env, NIMBER_TIME, _("the time limit of %g s ran out"),
             (double)env->time_limit / (double)ONE_SECOND);
}

nimber_status env_try(struct env *env, void (*work)(void *data), void *data) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    work(data);
    attempt_keep(&attempt);
    return NIMBER_OK;
}

nimber_status env_venture(struct env *env, uint64_t nanoseconds, void (*work)(void *data), void *data) {
    uint64_t now = clock_nanoseconds(), limit = env->time_limit,
             deadline = env->deadline ? env->deadline : now + limit;
    bool shorter = !limit || now + nanoseconds < deadline;
    env->time_limit = shorter ? nanoseconds + 1 : limit;
    env->deadline = shorter ? now + nanoseconds : deadline;
    nimber_status status = env_try(env, work, data);
    env->time_limit = limit;
    env->deadline = deadline;
    if (status == NIMBER_SYSTEM || status == NIMBER_CANCELLED) env_raise(env, &env->failure);
    return status;
}

nimber_status env_stage(struct env *env, uint64_t nanoseconds, void (*work)(void *data), void *data) {
    nimber_status status = env_venture(env, nanoseconds, work, data);
    if (status == NIMBER_BAD_INPUT) env_raise(env, &env->failure);
    return status;
}

size_t env_memory_limit(struct env *env) {
    if (!env->memory_limit) env->memory_limit = machine_memory() / 2;
    return env->memory_limit;
}

void env_afford(struct env *env, size_t size) {
    if (size > SIZE_MAX / 2) env_out_of_memory(env);
    if (!env->memory_limit && env->memory_used + size <= SURELY_FREE) return;
    if (env->memory_used + size > env_memory_limit(env)) env_out_of_memory(env);
}

void env_afford_surely(struct env *env, size_t size) {
    env_afford(env, size);
    if (size < WORTH_PROBING) return;
    void *volatile probe = malloc(size);
    if (!probe) env_fail(env, NIMBER_MEMORY, _("the system has no more memory to give"));
    free(probe);
}

/* Each block is headed by its size. */
struct block {
    _Alignas(16) size_t size;
};

void *env_resize(struct env *env, void *block, size_t size) {
    struct block *old = block ? (struct block *)block - 1 : NULL;
    size_t had = old ? old->size : 0;
    if (size > had) env_afford(env, size - had);
    struct block *head = realloc(old, sizeof *head + size);
    if (!head) env_fail(env, NIMBER_MEMORY, _("the system has no more memory to give"));
    env->memory_used += size - had;
    head->size = size;
    return head + 1;
}

void *env_alloc(struct env *env, size_t size) { return env_resize(env, NULL, size); }

void *env_grow(struct env *env, void *block, size_t *room, size_t need, size_t size) {
    need += need / 8 + 16;
    if (need > SIZE_MAX / size) env_out_of_memory(env);
    block = env_resize(env, block, need * size);
    *room = need;
    return block;
}

void env_free(struct env *env, void *block) {
    if (!block) return;
    struct block *head = (struct block *)block - 1;
    env->memory_used -= head->size;
    free(head);
}
