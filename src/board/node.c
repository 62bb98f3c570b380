#include "board/node.h"

enum { POLL_EVERY = 64, GLANCE_EVERY = 16 };

void worker_report(struct worker *worker) {
    struct search *search = worker->search;
    atomic_fetch_add(&search->searched, worker->unreported);
    for (size_t i = 0; i < TIERS; i++) {
        if (worker->used[i]) atomic_fetch_add(&search->table.tiers[i].used, worker->used[i]);
        if (tier_is_crowded(&search->table.tiers[i])) atomic_store(&search->stop, true);
        worker->used[i] = 0;
    }
    worker->unreported = 0;
}

bool node_is_moot(const struct worker *worker, struct node *node) {
    struct result told = result_at(worker, node->shape);
    told.excluded |= node->result.excluded;
    if (!node->result.exact) node->result = told;
    return answers(node->result, node->sought) || answers(node->result, node->asked);
}

bool node_open(struct worker *worker, struct node *node) {
    const struct graph *board = worker->search->board;
    size_t size = node->shape->size;
    if ((size_t)(worker->end - worker->free) <
        (2 * size + 1) * sizeof(struct option) + size * size * sizeof(struct shape)) {
        worker->cramped = true;
        atomic_store(&worker->search->stop, true);
    }
    if (++worker->unreported == POLL_EVERY) {
        worker_report(worker);
        worker->search->poll(worker->search, !worker->index);
    }
    for (struct node *outer = worker->unreported % GLANCE_EVERY ? NULL : worker->shared; outer;
         outer = outer->outer_shared)
        if (node_is_moot(worker, outer)) worker->moot = outer;
    worker->stopped = worker->moot || SHARED(worker->search->stop);
    if (worker->stopped) return false;

    node->options = (struct option *)(node->start = worker->free);
    struct listing listing = {node->options, (struct shape *)(node->options + 2 * size + 1)};
    struct shape *first = listing.shapes;
    node->fresh = is_packed(node->shape);
    if (node->fresh) {
        node->result.excluded |= board->packing->options(node->shape, &worker->search->table, node->asked,
                                                         worker->killers, &listing);
    } else if (board->packing && node->shape->frame <= PACKED_WIDTH) {
        board->packing->tall_options(node->shape, &listing);
    } else {
        shape_options(board, *node->shape, &listing);
        for (struct shape *part = first; board->packing && part < listing.shapes; part++)
            board->packing->pack(part);
    }
    for (; !node->fresh && first < listing.shapes; first++)
        __builtin_prefetch(transpositions_bucket(&worker->search->table, first));
    node->end = listing.options;
    worker->free = (char *)listing.shapes;
    node->outer_killers = worker->killers;
    worker->killers = &node->killers;
    return true;
}

void node_close(struct worker *worker, const struct node *node) {
    knowledge excluded = (knowledge)(node->result.excluded & (EXACT - 1));
    worker->free = node->start;
    worker->killers = node->outer_killers;
    if (!node->result.exact && (!excluded || worker->search->board->without & SHORTCUT_EXCLUDED)) return;
    const struct shape *shape = node->shape;
    knowledge known = node->result.exact ? (knowledge)(EXACT | node->result.value) : excluded;
    worker->used[tier_of(shape)] += (unsigned)transpositions_add(&worker->search->table, shape, known);
    if (worker->search->exchange)
        exchange_tell(worker->search->exchange,
                      (struct news){shape->low, shape->high, shape->frame, known, NEWS_FACT}, shape->size);
}

struct option *node_survey(const struct worker *worker, struct node *node, unsigned value) {
    struct option *hopeful = node->options, *kept = node->options;
    for (struct option *option = node->options; option < node->end; option++) {
        if (!node->fresh) option_glance(option, &worker->search->table);
        unsigned wanted = value ^ option->sum;
        if (!option->count) {
            node->result.excluded |= bit(option->sum);
        } else if (option->count == 1 && wanted < EXCLUDABLE && option->excluded >> wanted & 1) {
            *kept++ = *option;
        } else {
            float weight = option_weight(option, value, worker->search->seed);
            struct option held = *option;
            *kept++ = *hopeful;
            *hopeful = held;
            hopeful->weight = weight;
            hopeful++->looked = false;
        }
    }
    node->end = kept;
    node->fresh = false;
    return hopeful;
}
