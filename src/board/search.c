/* The hunt goes in rounds. Between them the ledger and the stacks grow, the limits are checked, and once the
 * job has proved large, more threads join. */
#include "board/search.h"

#include <stdio.h>
#include <string.h>

#include "base/crew.h"

enum {
    MOST_WORKERS = 64,
    FIRST_STACK = 1 << 15,
    ALONE_POSITIONS = 1 << 11,
    GLANCE_POSITIONS = 1 << 17,
    VALUES_TEXT = 96
};

struct searcher {
    struct hunt hunt;
    struct graph loose; /* the board that the latest loose frame stands for */
    char *stacks;
    size_t stack_size, stack_count;
};

/* One question about one shape, and what it means for the whole. */
struct job {
    struct env *env;
    struct searcher *searcher;
    const char *name;
    struct shape shape;
    unsigned value, rest; /* the xor of the other parts; ANY_VALUE while that is not known */
    uint64_t start, pause_at, give_up_at, report_at;
    bits excluded; /* by earlier questions, which the ledger may forget */
    struct worker *workers;
    atomic_bool done;
    struct insight insight;
};

void write_values(char *text, size_t room, bits values) {
    size_t length = 0;
    *text = '\0';
    FOR_EACH_BIT(value, values)
    if (length < room)
        length += (size_t)snprintf(text + length, room - length, "%s%u",
                                   !length                ? ""
                                   : values >> value >> 1 ? ", "
                                                          : " or ",
                                   value);
}

/* What the ledger says of the whole, whose other parts are valued. */
static struct insight known_so_far(const struct job *job) {
    knowledge known = job->rest == ANY_VALUE ? 0 : ledger_find(&job->searcher->hunt.ledger, &job->shape);
    struct insight insight = {.excluded = job->excluded};
    FOR_EACH_BIT(value, known & EXACT ? 0 : known) insight.excluded |= bit(value ^ job->rest);
    return insight;
}

static void poll(struct hunt *hunt, bool on_caller) {
    struct job *job = hunt->job;
    struct env *env = job->env;
    uint64_t now = clock_nanoseconds(), searched = atomic_load(&hunt->searched) - job->start;
    if (searched >= job->pause_at || (on_caller && env_is_cancelled(env)) ||
        (env->time_limit && now >= env->deadline))
        atomic_store(&hunt->stop, true);
    if (!on_caller || !env->progress || now < job->report_at) return;
    char values[VALUES_TEXT], what[2 * VALUES_TEXT];
    write_values(values, sizeof values, known_so_far(job).excluded);
    (void)snprintf(what, sizeof what, *values && job->name ? "positions (the value is not %s)" : "positions",
                   values);
    job->report_at = now + ONE_SECOND / 5;
    env->progress(env->progress_user, searched, 0, what);
}

static void work(void *data, size_t index) {
    struct job *job = data;
    struct worker *worker = &job->workers[index];
    struct insight insight = worker_settle(worker, &job->shape, job->value);
    worker_report(worker);
    if (worker->stopped) return;
    if (!atomic_exchange(&job->done, true)) job->insight = insight;
    atomic_store(&worker->hunt->stop, true);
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
        job->workers[i] = (struct worker){&searcher->hunt, .index = i, .free = searcher->stacks + i * size,
                                          .end = searcher->stacks + (i + 1) * size};
}

static void run_rounds(struct crew *crew, void *data) {
    struct job *job = data;
    struct hunt *hunt = &job->searcher->hunt;
    job->workers = arena_lines(&job->env->scratch, MOST_WORKERS, sizeof *job->workers);
    for (uint64_t searched;
         !atomic_load(&job->done) && (searched = hunt->searched - job->start) < job->give_up_at;) {
        size_t count = searched < ALONE_POSITIONS ? 1 : crew_hire(crew, MOST_WORKERS);
        job->pause_at = searched < ALONE_POSITIONS && ALONE_POSITIONS < job->give_up_at ? ALONE_POSITIONS
                                                                                        : job->give_up_at;
        env_check(job->env);
        prepare_workers(job, count);
        ledger_grow(job->env, &hunt->ledger, hunt->board->without & SHORTCUT_GROWTH);
        hunt->threads = count;
        atomic_store(&hunt->stop, false);
        crew_open(crew, work, job, (uint32_t)count);
        crew_finish(crew);
    }
}

static _Noreturn void fail_with_news(const struct job *job) {
    struct failure failure = job->env->failure;
    char values[VALUES_TEXT] = "";
    if (job->name && job->searcher->hunt.ledger.shelves[SHELF_WIDE].block)
        write_values(values, sizeof values, known_so_far(job).excluded);
    if (!*values) env_raise(job->env, &failure);
    env_fail(job->env, failure.status, "%.200s; for %.200s, the value is not %s", failure.message, job->name,
             values);
}

static bool run_job(struct job *job, struct shape shape, unsigned value) {
    struct attempt attempt;
    job->shape = shape;
    job->value = value;
    atomic_store(&job->done, false);
    if (ATTEMPT_FAILS(job->env, &attempt)) fail_with_news(job);
    crew_employ(job->env, run_rounds, job);
    attempt_end(&attempt);
    return atomic_load(&job->done);
}

static void drop(struct game *game) {
    struct searcher *searcher = game->cache;
    for (size_t i = 0; i < SHELVES; i++) shelf_clear(game->env, &searcher->hunt.ledger.shelves[i]);
    env_free(game->env, searcher->stacks);
}

/* A board gets a new loose frame unless it is the last one again. When frames run out, the old are forgotten.
 */
static struct searcher *searcher_for(struct game *game, struct graph *graph) {
    if (!game->cache) {
        game->cache = memset(env_alloc(game->env, sizeof(struct searcher)), 0, sizeof(struct searcher));
        game->drop_cache = drop;
    }
    struct searcher *searcher = game->cache;
    struct graph *last = &searcher->loose;
    graph->frame = last->frame;
    if (!last->frame || last->count != graph->count ||
        memcmp(last->at, graph->at, graph->count * sizeof *graph->at) != 0) {
        if (last->frame == UINT16_MAX) shelf_clear(game->env, &searcher->hunt.ledger.shelves[SHELF_WIDE]);
        graph->frame = last->frame && last->frame < UINT16_MAX ? last->frame + 1 : FIRST_LOOSE;
        last->frame = graph->frame;
        last->count = graph->count;
        memcpy(last->at, graph->at, graph->count * sizeof *graph->at);
    }
    searcher->hunt.board = graph;
    searcher->hunt.poll = poll;
    return searcher;
}

/* Drops equal pairs, and puts the largest last. */
static size_t arrange(struct shape *shapes, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        size_t twin = 0;
        while (twin < kept && !same_shape(&shapes[twin], &shapes[i])) twin++;
        if (twin < kept)
            shapes[twin] = shapes[--kept];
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
static struct insight settle_within(struct game *game, struct graph *graph, bits cells, unsigned value,
                                    const char *name, uint64_t positions) {
    struct searcher *searcher = searcher_for(game, graph);
    struct job job = {game->env,
                      searcher,
                      name,
                      .rest = ANY_VALUE,
                      .start = searcher->hunt.searched,
                      .give_up_at = positions,
                      .report_at = clock_nanoseconds() + ONE_SECOND / 2};
    struct shape shapes[MOST_CELLS];
    size_t count = arrange(shapes, graph_shapes(graph, cells, shapes));
    unsigned rest = 0;
    searcher->hunt.job = &job;
    if (!count) return (struct insight){true, 0, 0};
    for (size_t i = 0; i + 1 < count; rest ^= job.insight.value, i++)
        if (!run_job(&job, shapes[i], ANY_VALUE)) return (struct insight){0};
    job.rest = rest;
    for (unsigned asked = value == ANY_VALUE ? 0 : value ^ rest;; asked++) {
        if (!run_job(&job, shapes[count - 1], asked)) return known_so_far(&job);
        if (job.insight.exact) return (struct insight){true, job.insight.value ^ rest, 0};
        job.excluded |= bit(asked ^ rest);
        if (value != ANY_VALUE) return known_so_far(&job);
    }
}

struct insight cells_settle(struct game *game, struct graph *graph, bits cells, unsigned value,
                            const char *name) {
    return settle_within(game, graph, cells, value, name, UINT64_MAX);
}

struct insight cells_glance(struct game *game, struct graph *graph, bits cells) {
    return settle_within(game, graph, cells, ANY_VALUE, NULL, GLANCE_POSITIONS);
}

bool cells_known(struct game *game, struct graph *graph, bits cells, unsigned value) {
    struct insight insight = settle_within(game, graph, cells, value, NULL, 1);
    return insight.exact || insight.excluded >> value & 1;
}
