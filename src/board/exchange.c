#include "board/exchange.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include "board/searcher.h"
#include "engine/engine.h"

enum {
    MOST_NEWS = 1024,
    LEAST_BUSY = 25 /* cells; a smaller shape is settled before others could hear of it */
};

struct order {
    char game[16];
    int64_t side;
    struct loose_board board;
    struct question question;
    uint64_t buckets[TIERS];
};

struct message {
    enum { SAY_NEWS, SAY_ORDER, SAY_REST, SAY_END } kind;
    uint32_t count;
    uint64_t epoch;
    union {
        struct news news[MOST_NEWS];
        struct order order;
    };
};

_Static_assert(sizeof(struct message) <= NIMBER_MESSAGE_BYTES, "the header states the limit");

struct exchange {
    struct env *env;
    nimber_cluster cluster;
    unsigned least_excluded; /* cells. Every machine hears all news, so with more of them less is told */
    uint64_t epochs;
    bool ordered; /* `in` holds an order that has yet to be followed */
    atomic_flag lock;
    struct message out, in;
};

static void lock(struct exchange *exchange) {
    while (atomic_flag_test_and_set_explicit(&exchange->lock, memory_order_acquire)) continue;
}

static void unlock(struct exchange *exchange) {
    atomic_flag_clear_explicit(&exchange->lock, memory_order_release);
}

void exchange_tell(struct exchange *exchange, struct news news, unsigned size) {
    if (size < (news.kind != NEWS_FACT ? LEAST_BUSY : news.known & EXACT ? 0 : exchange->least_excluded))
        return;
    lock(exchange);
    if (exchange->out.count < MOST_NEWS) exchange->out.news[exchange->out.count++] = news;
    unlock(exchange);
}

static bool try_send(const struct exchange *exchange, const struct message *message) {
    size_t size = message->kind == SAY_ORDER ? sizeof message->order : message->count * sizeof *message->news;
    return exchange->cluster.send(exchange->cluster.user, message, offsetof(struct message, news) + size);
}

static void take_in(struct search *search, const struct message *message) {
    for (const struct news *news = message->news; news < message->news + message->count; news++) {
        struct shape shape = shape_of_key(news->low, news->high, news->frame);
        if (news->kind == NEWS_FACT) __builtin_prefetch(transpositions_bucket(&search->table, &shape), 1);
    }
    for (const struct news *news = message->news; news < message->news + message->count; news++)
        if (news->kind == NEWS_FACT)
            transpositions_learn(
                &search->table,
                (struct known_shape){shape_of_key(news->low, news->high, news->frame), news->known});
        else if (news->kind == NEWS_BUSY)
            atomic_store_explicit(&search->abroad[news->low % BUSY_SLOTS], (uint32_t)news->high,
                                  memory_order_relaxed);
        else
            atomic_store_explicit(&search->estimates[news->low % ESTIMATE_SLOTS], news->high,
                                  memory_order_relaxed);
}

/* Up to the next order. News is dropped unless it is about the searcher's own table, since loose frames mean
 * other boards in others. */
static void receive(struct exchange *exchange, struct searcher *searcher, bool wait) {
    while (!exchange->ordered &&
           exchange->cluster.receive(exchange->cluster.user, &exchange->in, sizeof exchange->in, wait)) {
        exchange->ordered = exchange->in.kind != SAY_NEWS;
        if (!exchange->ordered && searcher && searcher->epoch && exchange->in.epoch == searcher->epoch)
            take_in(&searcher->search, &exchange->in);
    }
}

bool exchange_news(struct searcher *searcher) {
    struct exchange *exchange = searcher->search.exchange;
    lock(exchange);
    exchange->out.epoch = searcher->epoch;
    if (exchange->out.count) try_send(exchange, &exchange->out);
    exchange->out.count = 0;
    unlock(exchange);
    receive(exchange, searcher, false);
    return !exchange->ordered;
}

/* The others may be waiting for this machine to take their news. */
static void send_surely(struct exchange *exchange, struct searcher *searcher, const struct message *message) {
    while (!try_send(exchange, message) && !atomic_load(&exchange->env->cancelled))
        receive(exchange, searcher, true);
}

static void send_table(struct exchange *exchange, struct searcher *searcher) {
    const struct tier *tiers = searcher->search.table.tiers;
    struct message *out = &exchange->out;
    for (const struct tier *tier = tiers; tier < tiers + TIERS; tier++)
        for (size_t i = 0; i < (tier->mask + 1) * BUCKET_SLOTS; i++) {
            struct known_shape entry = bucket_entry(&tier->buckets[i / BUCKET_SLOTS], i % BUCKET_SLOTS);
            if (entry.known & EXACT)
                out->news[out->count++] = (struct news){entry.shape.low, entry.shape.high, entry.shape.frame,
                                                        entry.known, NEWS_FACT};
            if (out->count < MOST_NEWS) continue;
            send_surely(exchange, searcher, out);
            out->count = 0;
            if (env_is_cancelled(searcher->game->env)) return;
        }
}

static void attach(struct searcher *searcher, struct exchange *exchange) {
    exchange->out.count = 0;
    exchange->out.epoch = searcher->epoch;
    searcher->search.exchange = exchange;
    searcher->search.rank = exchange->cluster.rank;
    searcher->search.machines = exchange->cluster.ranks;
    for (size_t i = 0; i < BUSY_SLOTS; i++) atomic_store(&searcher->search.abroad[i], 0);
}

static void detach(struct searcher *searcher) {
    searcher->search.exchange = NULL;
    searcher->search.machines = 1;
}

/* The others keep one table, so a change of table begins a new epoch. */
void exchange_ask(struct searcher *searcher, const struct question *question) {
    struct exchange *exchange = searcher->game->engine->exchange;
    if (!exchange || exchange->cluster.rank || searcher->search.exchange) return;
    bool fresh = searcher->epoch != exchange->epochs || !searcher->epoch;
    if (fresh) searcher->epoch = exchange->epochs = clock_nanoseconds();
    struct message message = {
        SAY_ORDER, .epoch = searcher->epoch,
        .order = {
            "", side_of_regions(searcher->game), loose_board_of(searcher->search.board), *question, {0}}};
    (void)snprintf(message.order.game, sizeof message.order.game, "%s",
                   rule_of_regions(searcher->game)->name);
    for (size_t i = 0; i < TIERS; i++) message.order.buckets[i] = searcher->search.table.tiers[i].mask + 1;
    attach(searcher, exchange);
    send_surely(exchange, searcher, &message);
    if (fresh) send_table(exchange, searcher);
}

void exchange_rest(struct searcher *searcher) {
    struct exchange *exchange = searcher->search.exchange;
    if (!exchange) return;
    exchange_news(searcher);
    if (!exchange->cluster.rank) send_surely(exchange, searcher, &(struct message){.kind = SAY_REST});
    detach(searcher);
}

void exchange_join(struct engine *engine, const nimber_cluster *cluster) {
    struct exchange *exchange = engine->exchange;
    if (exchange && !exchange->cluster.rank) send_surely(exchange, NULL, &(struct message){.kind = SAY_END});
    env_free(engine->env, exchange);
    engine->exchange = NULL;
    if (!cluster || cluster->ranks < 2) return;
    exchange = engine->exchange = memset(env_alloc(engine->env, sizeof *exchange), 0, sizeof *exchange);
    exchange->env = engine->env;
    exchange->cluster = *cluster;
    exchange->least_excluded = SMALL_SIZE + 8 + 2 * (unsigned)(63 - __builtin_clzll(cluster->ranks));
}

static void follow(struct searcher *searcher, struct exchange *exchange) {
    struct order order = exchange->in.order;
    struct graph board;
    searcher_close(searcher);
    if (searcher->epoch != exchange->in.epoch) searcher_clear(searcher);
    searcher->epoch = exchange->in.epoch;
    searcher->assisting = true;
    transpositions_reserve(searcher->game->env, &searcher->search.table, order.buckets);
    graph_begin(searcher->game, &board);
    board.frame = (uint16_t)order.board.frame;
    board.count = order.board.count;
    memcpy(board.at, order.board.at, sizeof board.at);
    graph_link(&board);
    attach(searcher, exchange);
    searcher_assist(searcher, &board, order.question);
}

void exchange_assist(struct engine *engine,
                     const struct game_type *(*named)(const char *name, size_t length)) {
    struct exchange *exchange = engine->exchange;
    struct searcher *searcher = NULL;
    if (!exchange || !exchange->cluster.rank)
        env_fail(engine->env, NIMBER_BAD_INPUT,
                 _("only a machine of a cluster can assist, and not the first"));
    for (;; env_check(engine->env)) {
        receive(exchange, searcher, true);
        if (!exchange->ordered) continue;
        exchange->ordered = false;
        if (exchange->in.kind == SAY_END) return;
        if (exchange->in.kind == SAY_REST) continue;
        const struct order *order = &exchange->in.order;
        searcher =
            searcher_of(regions_open(engine, named(order->game, strlen(order->game))->family, order->side));
        follow(searcher, exchange);
    }
}
