#include "board/node.h"

enum { POLL_EVERY = 128 };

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

bool node_open(struct worker *worker, struct node *node) {
    const struct graph *board = worker->search->board;
    size_t size = node->shape->size;
    if ((size_t)(worker->end - worker->free) <
        2 * size * sizeof(struct option) + size * size * sizeof(struct shape)) {
        worker->cramped = true;
        atomic_store(&worker->search->stop, true);
    }
    if (++worker->unreported == POLL_EVERY) {
        worker_report(worker);
        worker->search->poll(worker->search, !worker->index);
    }
    worker->stopped = SHARED(worker->search->stop);
    if (worker->stopped) return false;

    node->options = (struct option *)(node->start = worker->free);
    struct listing listing = {node->options, (struct shape *)(node->options + 2 * size)};
    packed_options *packed = board->rule->packed && !(board->without & PACKED_SHORTCUTS)
                                 ? board->rule->packed(*node->shape, board->kernel)
                                 : NULL;
    if (packed)
        node->result.excluded |= packed(node->shape->low, &worker->search->table, node->asked, &listing);
    else
        shape_options(board, *node->shape, &listing);
    node->fresh = packed;
    node->end = listing.options;
    worker->free = (char *)listing.shapes;
    return true;
}

void node_close(struct worker *worker, const struct node *node) {
    knowledge excluded = (knowledge)(node->result.excluded & (EXACT - 1));
    worker->free = node->start;
    if (node->result.exact || (excluded && !(worker->search->board->without & SHORTCUT_EXCLUDED)))
        worker->used[tier_of(node->shape)] += (unsigned)transpositions_add(
            &worker->search->table, node->shape,
            node->result.exact ? (knowledge)(EXACT | node->result.value) : excluded);
}

struct option *node_survey(const struct worker *worker, struct node *node, unsigned value) {
    struct option *hopeful = node->options, *kept = node->options;
    for (struct option *option = node->options; option < node->end; option++) {
        if (!node->fresh) option_glance(option, &worker->search->table);
        struct option held = *option;
        unsigned wanted = value ^ held.sum;
        if (!held.count) {
            node->result.excluded |= bit(held.sum);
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
