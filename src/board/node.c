#include "board/node.h"

enum { POLL_EVERY = 128 };

void worker_report(struct worker *worker) {
    struct hunt *hunt = worker->hunt;
    atomic_fetch_add(&hunt->searched, worker->unreported);
    for (size_t i = 0; i < SHELVES; i++) {
        if (worker->used[i]) atomic_fetch_add(&hunt->ledger.shelves[i].used, worker->used[i]);
        if (shelf_is_crowded(&hunt->ledger.shelves[i])) atomic_store(&hunt->stop, true);
        worker->used[i] = 0;
    }
    worker->unreported = 0;
}

bool node_open(struct worker *worker, struct node *node) {
    const struct graph *board = worker->hunt->board;
    size_t size = node->shape->size;
    if ((size_t)(worker->end - worker->free) <
        2 * size * sizeof(struct option) + size * size * sizeof(struct shape)) {
        worker->cramped = true;
        atomic_store(&worker->hunt->stop, true);
    }
    if (++worker->unreported == POLL_EVERY) {
        worker_report(worker);
        worker->hunt->poll(worker->hunt, !worker->index);
    }
    worker->stopped = SHARED(worker->hunt->stop);
    if (worker->stopped) return false;

    node->options = (struct option *)(node->start = worker->free);
    struct listing listing = {node->options, (struct shape *)(node->options + 2 * size)};
    packed_options *packed = board->rule->packed && !(board->without & PACKED_SHORTCUTS)
                                 ? board->rule->packed(*node->shape, board->kernel)
                                 : NULL;
    if (packed)
        node->insight.excluded |= packed(node->shape->low, &worker->hunt->ledger, node->asked, &listing);
    else
        shape_options(board, *node->shape, &listing);
    node->fresh = packed;
    node->end = listing.options;
    worker->free = (char *)listing.shapes;
    return true;
}

void node_close(struct worker *worker, const struct node *node) {
    knowledge excluded = (knowledge)(node->insight.excluded & (EXACT - 1));
    worker->free = node->start;
    if (node->insight.exact || (excluded && !(worker->hunt->board->without & SHORTCUT_EXCLUDED)))
        worker->used[shelf_of(node->shape)] +=
            (unsigned)ledger_add(&worker->hunt->ledger, node->shape,
                                 node->insight.exact ? (knowledge)(EXACT | node->insight.value) : excluded);
}

struct option *node_survey(const struct worker *worker, struct node *node, unsigned value) {
    struct option *hopeful = node->options, *kept = node->options;
    for (struct option *option = node->options; option < node->end; option++) {
        if (!node->fresh) option_glance(option, &worker->hunt->ledger);
        struct option held = *option;
        unsigned wanted = value ^ held.sum;
        if (!held.count) {
            node->insight.excluded |= bit(held.sum);
        } else if (held.count == 1 && wanted < EXCLUDABLE && held.excluded >> wanted & 1) {
            *kept++ = held;
        } else {
            held.weight = option_weight(&held, value);
            *kept++ = *hopeful;
            *hopeful++ = held;
        }
    }
    node->end = kept;
    node->fresh = false;
    return hopeful;
}
