/* The search goes in rounds. Between them the transposition table and the stacks grow, the limits are
 * checked, and as the job grows, more threads join. */
#include "board/searcher.h"

#include <stdio.h>
#include <string.h>

#include "base/pool.h"
#include "board/node.h"
#include "engine/engine.h"

enum {
    MOST_WORKERS = 64,
    FIRST_STACK = 1 << 15,
    POSITIONS_A_THREAD = 1 << 8, /* take a few times as long as starting one */
    ALONE_POSITIONS = 1 << 11,   /* at least, before other machines are asked */
    GLANCE_POSITIONS = 1 << 17,
    VALUES_TEXT = 96
};

/* One question about one shape, and what it means for the whole. */
struct job {
    struct env *env;
    struct searcher *searcher;
    const char *name;
    struct shape shape;
    unsigned value, rest; /* the xor of the other parts; ANY_VALUE while that is not known */
    uint64_t start, pause_at, give_up_at, report_at;
    bits excluded; /* by earlier questions, which the transposition table may forget */
    struct worker *workers;
    atomic_bool done;
    struct result result;
};

void write_values(char *text, size_t room, bits values) {
    size_t length = 0;
    *text = '\0';
    FOR_EACH_BIT(value, values)
    if (length < room)
        length += (size_t)snprintf(text + length, room - length, "%s%u",
                                   !length                ? ""
                                   : values >> value >> 1 ? ", "
                                                          : _(" or "),
                                   value);
}

/* What the transposition table says of the whole, whose other parts are valued. */
static struct result known_so_far(const struct job *job) {
    knowledge known =
        job->rest == ANY_VALUE ? 0 : transpositions_find(&job->searcher->search.table, &job->shape);
    struct result result = {.excluded = job->excluded};
    FOR_EACH_BIT(value, known & EXACT ? 0 : known) result.excluded |= bit(value ^ job->rest);
    return result;
}

/* By another machine. */
static bool is_answered(const struct job *job) {
    return answers(result_of(transpositions_find(&job->searcher->search.table, &job->shape)), job->value);
}

static void poll(struct search *search, bool on_caller) {
    struct job *job = search->job;
    struct env *env = job->env;
    uint64_t now = clock_nanoseconds(), searched = atomic_load(&search->searched) - job->start;
    if (searched >= job->pause_at || (on_caller && env_is_cancelled(env)) ||
        (env->time_limit && now >= env->deadline))
        atomic_store(&search->stop, true);
    if (on_caller && search->exchange && !exchange_news(job->searcher)) atomic_store(&job->done, true);
    if (atomic_load(&job->done) || (job->searcher->path && now >= job->searcher->save_at) ||
        (search->exchange && is_answered(job)))
        atomic_store(&search->stop, true);
    if (!on_caller || !env->progress || now < job->report_at) return;
    char values[VALUES_TEXT], what[2 * VALUES_TEXT];
    write_values(values, sizeof values, known_so_far(job).excluded);
    (void)snprintf(what, sizeof what,
                   *values && job->name ? _("positions (the value is not %s)") : _("positions"), values);
    job->report_at = now + ONE_SECOND / 5;
    env->progress(env->progress_user, searched, 0, what);
}

static void work(void *data, size_t index) {
    struct job *job = data;
    struct worker *worker = &job->workers[index];
    struct killers killers = {0};
    worker->killers = &killers;
    struct result result = worker_settle(worker, &job->shape, job->value);
    worker_report(worker);
    if (worker->stopped) return;
    if (!atomic_exchange(&job->done, true)) job->result = result;
    atomic_store(&worker->search->stop, true);
}

static void prepare_workers(struct job *job, size_t count) {
    struct searcher *searcher = job->searcher;
    size_t size = searcher->stack_size ? searcher->stack_size : FIRST_STACK;
    bool cramped = false;
    for (size_t i = 0; i < MOST_WORKERS; i++) cramped |= job->workers[i].cramped;
    size <<= cramped;
    if (size > searcher->stack_size || count > searcher->stack_count) {
        searcher->stacks = env_resize(job->env, searcher->stacks, count * size);
        searcher->stack_size = size;
        searcher->stack_count = count;
    }
    memset(job->workers, 0, MOST_WORKERS * sizeof *job->workers);
    for (size_t i = 0; i < count; i++)
        job->workers[i] = (struct worker){&searcher->search, .index = i, .free = searcher->stacks + i * size,
                                          .end = searcher->stacks + (i + 1) * size};
}

static void run_rounds(struct pool *pool, void *data) {
    struct job *job = data;
    struct search *search = &job->searcher->search;
    uint64_t before = search->searched - job->start;
    job->workers = arena_lines(&job->env->scratch, MOST_WORKERS, sizeof *job->workers);
    for (uint64_t searched;
         !atomic_load(&job->done) && (searched = search->searched - job->start) < job->give_up_at;) {
        uint64_t wanted = 1 + (searched - before) / POSITIONS_A_THREAD;
        size_t count = pool_start(pool, wanted < MOST_WORKERS ? (size_t)wanted : MOST_WORKERS);
        uint64_t pause_at = count == wanted              ? searched + count * POSITIONS_A_THREAD
                            : searched < ALONE_POSITIONS ? ALONE_POSITIONS
                                                         : UINT64_MAX;
        job->pause_at = pause_at < job->give_up_at ? pause_at : job->give_up_at;
        env_check(job->env);
        prepare_workers(job, count);
        transpositions_grow(job->env, &search->table, search->board->without & SHORTCUT_GROWTH, pool);
        if (job->searcher->path && clock_nanoseconds() >= job->searcher->save_at)
            searcher_save(job->searcher);
        if (searched >= ALONE_POSITIONS && job->give_up_at == UINT64_MAX)
            exchange_ask(job->searcher, &(struct question){job->shape, job->value});
        search->threads = count;
        atomic_store(&search->stop, false);
        pool_open(pool, work, job, (uint32_t)count);
        pool_finish(pool);
    }
}

static _Noreturn void fail_with_news(const struct job *job) {
    struct failure failure = job->env->failure;
    char values[VALUES_TEXT] = "";
    exchange_rest(job->searcher);
    if (job->searcher->search.table.tiers[TIER_LARGE].block) searcher_save(job->searcher);
    if (job->name && job->searcher->search.table.tiers[TIER_LARGE].block)
        write_values(values, sizeof values, known_so_far(job).excluded);
    if (!*values) env_raise(job->env, &failure);
    env_fail(job->env, failure.status, _("%.200s; for %.200s, the value is not %s"), failure.message,
             job->name, values);
}

static bool run_job(struct job *job, struct shape shape, unsigned value) {
    struct attempt attempt;
    job->shape = shape;
    job->value = value;
    atomic_store(&job->done, false);
    if (ATTEMPT_FAILS(job->env, &attempt)) fail_with_news(job);
    pool_run(job->env, run_rounds, job);
    attempt_end(&attempt);
    exchange_rest(job->searcher);
    return atomic_load(&job->done);
}

void searcher_clear(struct searcher *searcher) {
    transpositions_clear(searcher->game->env, &searcher->search.table);
    env_free(searcher->game->env, searcher->frames.at);
    searcher->frames = (struct frames){0};
    searcher->assisting = false;
    searcher->epoch = searcher->saved = searcher->stamp = 0;
    atomic_store(&searcher->search.searched, 0);
}

static void drop(struct game *game) {
    struct searcher *searcher = game->cache;
    searcher_close(searcher);
    searcher_clear(searcher);
    env_free(game->env, searcher->stacks);
}

struct searcher *searcher_of(struct game *regions) {
    if (regions->cache) return regions->cache;
    struct searcher *searcher = regions->cache =
        memset(env_alloc(regions->env, sizeof *searcher), 0, sizeof *searcher);
    regions->drop_cache = drop;
    searcher->game = regions;
    searcher->search.machines = 1;
    searcher->search.poll = poll;
    searcher->search.seed = *regions->engine->board_seed;
    searcher->search.table.shift = (unsigned)(searcher->search.seed % TABLE_SHIFTS);
    return searcher;
}

void searcher_assist(struct searcher *searcher, const struct graph *board, struct question question) {
    struct job job = {searcher->game->env, searcher, .rest = ANY_VALUE, .start = searcher->search.searched,
                      .give_up_at = UINT64_MAX};
    searcher->search.board = board;
    searcher->search.job = &job;
    run_job(&job, question.shape, question.value);
}

/* Drops equal pairs, and puts the largest last. */
static size_t arrange(struct shape *shapes, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        size_t equal = 0;
        while (equal < kept && !same_shape(&shapes[equal], &shapes[i])) equal++;
        if (equal < kept)
            shapes[equal] = shapes[--kept];
        else
            shapes[kept++] = shapes[i];
    }
    for (size_t i = 0; i + 1 < kept; i++) {
        struct shape held = shapes[i];
        if (held.size <= shapes[kept - 1].size) continue;
        shapes[i] = shapes[kept - 1];
        shapes[kept - 1] = held;
    }
    return kept;
}

/* The largest part is asked for one value after another, so that each that is ruled out can be reported.
 */
static struct result settle_within(struct game *game, struct graph *graph, bits cells, unsigned value,
                                   const char *name, uint64_t positions) {
    struct searcher *searcher = searcher_of(game);
    if (searcher->assisting) searcher_clear(searcher);
    searcher_load(searcher);
    if (graph_may_be_loose(graph)) {
        struct loose_board board = loose_board_of(graph);
        graph->frame = frame_of(searcher, &board, false);
    }
    searcher->search.board = graph;
    struct job job = {game->env,
                      searcher,
                      name,
                      .rest = ANY_VALUE,
                      .start = searcher->search.searched,
                      .give_up_at = positions,
                      .report_at = clock_nanoseconds() + ONE_SECOND / 2};
    struct shape shapes[MOST_CELLS];
    size_t count = graph_shapes(graph, cells, shapes);
    for (size_t i = 0; graph->packing && i < count; i++) graph->packing->pack(&shapes[i]);
    count = arrange(shapes, count);
    unsigned rest = 0;
    searcher->search.job = &job;
    if (!count) return (struct result){true, 0, 0};
    for (size_t i = 0; i + 1 < count; rest ^= job.result.value, i++)
        if (!run_job(&job, shapes[i], ANY_VALUE)) return (struct result){0};
    job.rest = rest;
    for (unsigned asked = value == ANY_VALUE ? 0 : value ^ rest;; asked++) {
        if (!run_job(&job, shapes[count - 1], asked)) return known_so_far(&job);
        if (job.result.exact) return (struct result){true, job.result.value ^ rest, 0};
        job.excluded |= bit(asked ^ rest);
        if (value != ANY_VALUE) return known_so_far(&job);
    }
}

struct result cells_settle(struct game *game, struct graph *graph, bits cells, unsigned value,
                           const char *name) {
    return settle_within(game, graph, cells, value, name, UINT64_MAX);
}

/* It is much cheaper to test for one value than to find it. */
struct fact cells_fact(struct game *game, struct graph *graph, struct query query, const char *name) {
    if (query.is_test && num_le(NUM(MOST_CELLS), query.value)) return tested(query, false, NIMBER_BY_SEARCH);
    struct result result = cells_settle(game, graph, graph_all(graph),
                                        query.is_test ? (unsigned)query.value.bits : ANY_VALUE, name);
    if (query.is_test)
        return tested(query, result.exact && num_is(query.value, result.value), NIMBER_BY_SEARCH);
    return exactly(NUM(result.value), NIMBER_BY_SEARCH);
}

struct result cells_glance(struct game *game, struct graph *graph, bits cells) {
    return settle_within(game, graph, cells, ANY_VALUE, NULL, GLANCE_POSITIONS);
}

bool cells_known(struct game *game, struct graph *graph, bits cells, unsigned value) {
    struct result result = settle_within(game, graph, cells, value, NULL, 1);
    return result.exact || result.excluded >> value & 1;
}
