/* Rounds last some tens of microseconds, less than it takes to wake a thread; so a helper watches for the
 * next for a while before it sleeps. The caller claims tasks from the front and the helpers from the back,
 * which keeps a task's data in the same cache from round to round. */
#include "base/crew.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>

#include "base/machine.h"

enum { MOST_HELPERS = 63, SPINS = 256, YIELDS = 256, CACHE_LINE = 64 };

#define ONE_FROM_BACK ((uint64_t)1 << 32)

struct crew { // NOLINT(clang-analyzer-optin.performance.Padding): the counters have a cache line each
    size_t helpers, most_threads;
    pthread_t threads[MOST_HELPERS];
    pthread_mutex_t lock;
    pthread_cond_t wake;
    struct env *env;
    _Alignas(CACHE_LINE) _Atomic uint64_t open; /* the unclaimed tasks: from the low half up to the high */
    crew_task *task;
    void *data;
    uint32_t count;
    atomic_bool dismissed;
    atomic_uint sleepers;
    _Alignas(CACHE_LINE) atomic_uint done;
};

static bool any_in(uint64_t open) { return (uint32_t)open < open >> 32; }

/* The round's task is read only after a claim, when it cannot change. */
static void work_off(struct crew *crew, bool from_back) {
    unsigned done = 0;
    for (uint64_t open = atomic_load(&crew->open); any_in(open);) {
        uint64_t left = from_back ? open - ONE_FROM_BACK : open + 1;
        if (!atomic_compare_exchange_weak(&crew->open, &open, left)) continue;
        crew->task(crew->data, from_back ? left >> 32 : (uint32_t)open);
        open = left;
        done++;
    }
    if (done) atomic_fetch_add(&crew->done, done);
}

/* Waits a moment; after many, for long enough that another thread can have this core. */
static void relax(unsigned moments) {
    if (moments >= SPINS) sched_yield();
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

static bool is_called(struct crew *crew) {
    return any_in(atomic_load(&crew->open)) || atomic_load(&crew->dismissed);
}

static void await_call(struct crew *crew) {
    for (unsigned moments = 0; moments < SPINS + YIELDS; relax(moments++))
        if (is_called(crew)) return;
    pthread_mutex_lock(&crew->lock);
    atomic_fetch_add(&crew->sleepers, 1);
    while (!is_called(crew)) pthread_cond_wait(&crew->wake, &crew->lock);
    atomic_fetch_sub(&crew->sleepers, 1);
    pthread_mutex_unlock(&crew->lock);
}

static void wake_sleepers(struct crew *crew) {
    if (!atomic_load(&crew->sleepers)) return;
    pthread_mutex_lock(&crew->lock);
    pthread_cond_broadcast(&crew->wake);
    pthread_mutex_unlock(&crew->lock);
}

static void *help(void *data) {
    struct crew *crew = data;
    for (await_call(crew); !atomic_load(&crew->dismissed); await_call(crew)) work_off(crew, true);
    return NULL;
}

/* Helpers start with signals blocked, so that these still go to the program's own threads. */
size_t crew_hire(struct crew *crew, size_t threads) {
    if (threads <= crew->helpers + 1) return crew->helpers + 1;
    if (!crew->env->threads) crew->env->threads = machine_cores();
    if (threads > crew->env->threads) threads = crew->env->threads;
    while (crew->helpers + 1 < threads && crew->helpers + 1 < crew->most_threads) {
        sigset_t all, before;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before);
        if (pthread_create(&crew->threads[crew->helpers], NULL, help, crew) == 0)
            crew->helpers++;
        else
            crew->most_threads = crew->helpers + 1;
        pthread_sigmask(SIG_SETMASK, &before, NULL);
    }
    return crew->helpers + 1;
}

void crew_open(struct crew *crew, crew_task *task, void *data, uint32_t count) {
    crew->task = task;
    crew->data = data;
    crew->count = crew->helpers ? count : 0;
    for (size_t i = 0; !crew->helpers && i < count; i++) task(data, i);
    if (!crew->count) return;
    atomic_store(&crew->done, 0);
    atomic_store(&crew->open, count * ONE_FROM_BACK);
    wake_sleepers(crew);
}

void crew_finish(struct crew *crew) {
    if (!crew->count) return;
    work_off(crew, false);
    for (unsigned moments = 0; atomic_load(&crew->done) < crew->count;) relax(moments++);
}

static nimber_status try_work(struct crew *crew, void (*work)(struct crew *crew, void *data), void *data) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(crew->env, &attempt)) return crew->env->failure.status;
    work(crew, data);
    return attempt_end(&attempt);
}

void crew_employ(struct env *env, void (*work)(struct crew *crew, void *data), void *data) {
    struct crew crew = {.env = env,
                        .most_threads = MOST_HELPERS + 1,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .wake = PTHREAD_COND_INITIALIZER};
    nimber_status status = try_work(&crew, work, data);
    atomic_store(&crew.dismissed, true);
    wake_sleepers(&crew);
    for (size_t i = 0; i < crew.helpers; i++) pthread_join(crew.threads[i], NULL);
    pthread_cond_destroy(&crew.wake);
    pthread_mutex_destroy(&crew.lock);
    if (status != NIMBER_OK) env_raise(env, &env->failure);
}
