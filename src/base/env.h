/* What all work runs in: the limits, the scratch arena, and the one way to fail.
 *
 * env_fail() jumps to the innermost attempt and winds the scratch arena back to where that began, so the
 * code between needs no checks and no clean-up. In return, all other memory hangs from a handle or a cache
 * before the next call that can fail, and a cache is consistent at every such call. */
#ifndef BASE_ENV_H
#define BASE_ENV_H

#include <setjmp.h>
#include <stdatomic.h>

#include "base/arena.h"
#include "base/language.h"
#include "nimber.h"

#ifdef _WIN32 /* With no frame, a jump does not unwind those that it passes, which is slow. */
#define sigjmp_buf jmp_buf
#define sigsetjmp(jump, mask) _setjmp(jump, NULL)
#define siglongjmp longjmp
#endif

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define IGNORED __attribute__((unused))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Of its bits. Compilers make one instruction of this where there is one, and else it spares a call. */
static inline unsigned word_count(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return (unsigned)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

#define ONE_SECOND ((uint64_t)1000000000)

/* In WebAssembly a size_t has 32 bits, and what is too large must not wrap round to something small. It
 * becomes 2^30, which is past the memory limit and leaves room to add to it. */
static inline size_t size_clamp(uint64_t size) {
    return sizeof(size_t) < 8 && size >> 30 ? 1 << 30 : (size_t)size;
}

enum { MESSAGE_SIZE = 640, FUEL = 1 << 15 };

/* How nim-sequences are computed. */
enum kernel { KERNEL_AUTO, KERNEL_PLAIN, KERNEL_PORTABLE, KERNEL_AVX2, KERNEL_AVX512 };

struct failure {
    nimber_status status;
    char message[MESSAGE_SIZE]; /* all that is said */

    /* Of a fault at a place in the user's text: counted from 1, or 0; and the parts of the message, or "". */
    size_t line, column;
    char cause[MESSAGE_SIZE / 2], hint[MESSAGE_SIZE / 4];
    bool beyond_automata;
    bool refutes; /* a rule's own law, at the position in `hint` if one is known */
};

struct failure failure_of(nimber_status status, const char *message);

struct attempt {
    struct env *env;
    struct attempt *outer;
    struct mark mark;
    enum language spoken; /* before the outermost */
    sigjmp_buf jump;
};

struct env {
    struct arena scratch;
    struct arena ferry; /* holds a result for the moment in which the scratch arena is wound back */
    struct attempt *attempt;
    struct failure failure;
    int64_t fuel;                     /* steps until the next look at the clock */
    uint64_t time_limit, deadline;    /* nanoseconds; a limit of 0 is none, a deadline of 0 is not yet set */
    size_t memory_limit, memory_used; /* a limit of 0 is the default, not yet looked up */
    bool memory_limit_given;          /* the user set it, and it was not lowered */
    unsigned threads;                 /* 0 is all cores, not yet counted */
    enum kernel kernel;
    enum language language;
    atomic_bool cancelled;
    bool files_allowed;
    char *allowed_paths; /* even if files are not; each is terminated, and an empty one ends the list */
    struct defined_file *defined_files; /* which are read in place of the disk's */
    char encoding[32];                  /* of the files that are read, for iconv; empty for UTF-8 */
    void (*pulse)(void *data);          /* called at each check, if set */
    void *pulse_data;
    nimber_progress *progress;
    void *progress_user;
    uint64_t beat_at;            /* when `progress` is next told that the call is alive */
    struct registers *registers; /* GMP's working numbers */
};

void env_init(struct env *env);

/* Usage: if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status; ...; return attempt_end(&attempt);
 * A local variable that is set after this point must not be read once the attempt has failed. */
#define ATTEMPT_FAILS(env, attempt) sigsetjmp(attempt_begin(env, attempt)->jump, 0)

static inline struct attempt *attempt_begin(struct env *env, struct attempt *attempt) {
    attempt->spoken = spoken;
    if (!env->attempt) {
        spoken = env->language;
        env->deadline = 0;
        env->fuel = atomic_load_explicit(&env->cancelled, memory_order_relaxed) ? 0 : FUEL;
    }
    attempt->env = env;
    attempt->outer = env->attempt;
    attempt->mark = arena_mark(&env->scratch);
    env->attempt = attempt;
    return attempt;
}

/* Frees the attempt's scratch memory, and returns NIMBER_OK. */
static inline nimber_status attempt_end(struct attempt *attempt) {
    struct env *env = attempt->env;
    env->attempt = attempt->outer;
    if (!env->attempt) spoken = attempt->spoken;
    if (env->attempt)
        arena_release(&env->scratch, attempt->mark);
    else
        arena_reset(&env->scratch);
    return NIMBER_OK;
}

/* The body of a function that does the work, and returns how it ended. */
#define GUARDED(env, ...)                                                                                    \
    struct attempt attempt;                                                                                  \
    if (ATTEMPT_FAILS(env, &attempt)) return (env)->failure.status;                                          \
    __VA_ARGS__;                                                                                             \
    return attempt_end(&attempt)

/* Ends an inner attempt whose results stay in the scratch arena. */
static inline void attempt_keep(struct attempt *attempt) { attempt->env->attempt = attempt->outer; }

_Noreturn void env_fail(struct env *env, nimber_status status, const char *format, ...) PRINTF_LIKE(3);
_Noreturn void env_out_of_memory(struct env *env);

/* Bad input at a place, for which the caller has composed the message. The hint may be NULL. */
_Noreturn void env_fail_at(struct env *env, size_t line, size_t column, const char *cause, const char *hint,
                           const char *message);

/* Fails again as in `failure`, which may be the env's own. */
_Noreturn void env_raise(struct env *env, const struct failure *failure);

/* On the caller's thread only, since it first gives the watcher a chance to cancel. */
bool env_is_cancelled(struct env *env);

/* Fails if the call is cancelled or out of time. */
void env_check(struct env *env);

/* Every loop that can run long reports its work here; a step is some nanoseconds. */
static inline void env_tick(struct env *env, size_t steps) {
    env->fuel -= (int64_t)steps;
    if (env->fuel < 0) env_check(env);
}

/* Starts the time limit anew, for a call that has been waiting for input. */
static inline void env_restart_clock(struct env *env) { env->deadline = 0; }

uint64_t clock_nanoseconds(void); /* platform.c */

/* Returns how the work ended. What it leaves in the scratch arena stays. */
nimber_status env_try(struct env *env, void (*work)(void *data), void *data);

/* Runs one stage of a call, for at most so long, and returns why it is unfinished or NIMBER_OK. What it
 * leaves in the scratch arena stays. Bad input, a system's error and cancelling end the whole call. */
nimber_status env_stage(struct env *env, uint64_t nanoseconds, void (*work)(void *data), void *data);

/* The same for work that nobody asked for, such as on heaps that a position never reaches. There a fault in a
 * rule only ends the stage. */
nimber_status env_venture(struct env *env, uint64_t nanoseconds, void (*work)(void *data), void *data);

/* Nanoseconds for a stage: what it wants, or one of so many parts of the time limit if that is less. */
static inline uint64_t env_share(const struct env *env, uint64_t wanted, uint64_t parts) {
    return env->time_limit && env->time_limit / parts < wanted ? env->time_limit / parts : wanted;
}

/* Heap memory, charged against the limit. env_resize() keeps the old block if it fails. */
void *env_alloc(struct env *env, size_t size);
void *env_resize(struct env *env, void *block, size_t size);
void env_free(struct env *env, void *block);

/* The block, with room for at least `need` items and a share to spare. */
void *env_grow(struct env *env, void *block, size_t *room, size_t need, size_t size);

static inline void *env_reserve(struct env *env, void *block, size_t *room, size_t need, size_t size) {
    return need <= *room ? block : env_grow(env, block, room, need, size);
}

/* Fails unless `size` more bytes are within the limit. */
void env_afford(struct env *env, size_t size);

/* The same, and the system must have them now: for a library that ends the process when it finds none. */
void env_afford_surely(struct env *env, size_t size);

size_t env_memory_limit(struct env *env);

/* What was given up is remembered with the limits of the time, and tried again once one of them is higher. */
struct limits {
    uint64_t time;
    size_t memory;
};

static inline struct limits env_limits(struct env *env) {
    return (struct limits){env->time_limit ? env->time_limit : UINT64_MAX, env_memory_limit(env)};
}

static inline bool env_allows_more(struct env *env, struct limits then) {
    return env_limits(env).time > then.time || env_limits(env).memory > then.memory;
}

#endif
