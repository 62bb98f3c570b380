/* Rounds last some tens of microseconds, less than it takes to wake a thread; so a helper watches for the
 * next for a while before it sleeps. The caller claims tasks from the front and the helpers from the back,
 * which keeps a task's data in the same cache from round to round. */
#include "base/pool.h"

#include "base/platform.h"

enum { MOST_HELPERS = 63, SPINS = 256, YIELDS = 256, CACHE_LINE = 64 };

#define ONE_FROM_BACK ((uint64_t)1 << 32)

struct pool { // NOLINT(clang-analyzer-optin.performance.Padding): the counters have a cache line each
    size_t helpers, most_threads;
    pthread_t threads[MOST_HELPERS];
    pthread_mutex_t lock;
    pthread_cond_t wake;
    struct env *env;
    _Alignas(CACHE_LINE) _Atomic uint64_t open; /* the unclaimed tasks: from the low half up to the high */
    pool_task *task;
    void *data;
    uint32_t count;
    atomic_bool dismissed;
    atomic_uint sleepers;
    _Alignas(CACHE_LINE) atomic_uint done;
};

static bool any_in(uint64_t open) { return (uint32_t)open < open >> 32; }

/* The round's task is read only after a claim, when it cannot change. */
static void work_off(struct pool *pool, bool from_back) {
    unsigned done = 0;
    for (uint64_t open = atomic_load(&pool->open); any_in(open);) {
        uint64_t left = from_back ? open - ONE_FROM_BACK : open + 1;
        if (!atomic_compare_exchange_weak(&pool->open, &open, left)) continue;
        pool->task(pool->data, (uint32_t)(from_back ? left >> 32 : open));
        open = left;
        done++;
    }
    if (done) atomic_fetch_add(&pool->done, done);
}

/* Waits a moment; after many, for long enough that another thread can have this core. */
static void relax(unsigned moments) {
    if (moments >= SPINS) platform_yield();
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

static bool is_called(struct pool *pool) {
    return any_in(atomic_load(&pool->open)) || atomic_load(&pool->dismissed);
}

static void await_call(struct pool *pool) {
    for (unsigned moments = 0; moments < SPINS + YIELDS; relax(moments++))
        if (is_called(pool)) return;
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    while (!is_called(pool)) pthread_cond_wait(&pool->wake, &pool->lock);
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

static void wake_sleepers(struct pool *pool) {
    if (!atomic_load(&pool->sleepers)) return;
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->lock);
}

static void *help(void *data) {
    struct pool *pool = data;
    for (await_call(pool); !atomic_load(&pool->dismissed); await_call(pool)) work_off(pool, true);
    return NULL;
}

size_t pool_start(struct pool *pool, size_t threads) {
    if (threads <= pool->helpers + 1) return pool->helpers + 1;
    if (!pool->env->threads) pool->env->threads = machine_cores();
    if (threads > pool->env->threads) threads = pool->env->threads;
    while (pool->helpers + 1 < threads && pool->helpers + 1 < pool->most_threads) {
        if (platform_start_thread(&pool->threads[pool->helpers], help, pool) == 0)
            pool->helpers++;
        else
            pool->most_threads = pool->helpers + 1;
    }
    return pool->helpers + 1;
}

void pool_open(struct pool *pool, pool_task *task, void *data, uint32_t count) {
    pool->task = task;
    pool->data = data;
    pool->count = pool->helpers ? count : 0;
    for (size_t i = 0; !pool->helpers && i < count; i++) task(data, i);
    if (!pool->count) return;
    atomic_store(&pool->done, 0);
    atomic_store(&pool->open, count * ONE_FROM_BACK);
    wake_sleepers(pool);
}

void pool_finish(struct pool *pool) {
    if (!pool->count) return;
    work_off(pool, false);
    for (unsigned moments = 0; atomic_load(&pool->done) < pool->count;) relax(moments++);
}

static nimber_status try_work(struct pool *pool, void (*work)(struct pool *pool, void *data), void *data) {
    GUARDED(pool->env, work(pool, data));
}

void pool_run(struct env *env, void (*work)(struct pool *pool, void *data), void *data) {
    struct pool pool = {.env = env,
                        .most_threads = MOST_HELPERS + 1,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .wake = PTHREAD_COND_INITIALIZER};
    nimber_status status = try_work(&pool, work, data);
    atomic_store(&pool.dismissed, true);
    wake_sleepers(&pool);
    for (size_t i = 0; i < pool.helpers; i++) pthread_join(pool.threads[i], NULL);
    pthread_cond_destroy(&pool.wake);
    pthread_mutex_destroy(&pool.lock);
    if (status != NIMBER_OK) env_raise(env, &env->failure);
}
