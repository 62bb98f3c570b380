/* A shape does not have the value v if some option has. Otherwise its value is at most v, and is v unless a
 * smaller one is missing among the options (Lemoine and Viennot). So most questions end at one option, and of
 * a sum only the largest part is asked, after the others are valued.
 *
 * Threads search the same tree. Each puts off the options that another is working on, as in Weill's ABDADA.
 * In a large shape they try the best few together, since work on any other may be a great waste. A thread
 * leaves a shape as soon as another has settled it. */
#include "board/node.h"

enum {
    SHARED_SIZE = 27, /* a shape of so many cells is worth dividing among threads */
    TOGETHER_SIZE = 37,
    TOGETHER_STEP = 4, /* cells more, for each further option that is tried together */
    HIGH_VALUE = 4,
    HIGH_SIZE = 17,
    VALUED_SIZE = 15
};

static uint64_t question_hash(const struct shape *shape, unsigned value) { return shape_hash(shape) + value; }

static uint32_t busy_mark(uint64_t hash) { return (uint32_t)(hash >> 32) | 1; }

static void set_busy(struct search *search, const struct shape *shape, unsigned value, bool busy) {
    if (!is_shared(search) || shape->size < SHARED_SIZE - 2) return;
    uint64_t hash = question_hash(shape, value);
    uint32_t mark = busy ? busy_mark(hash) : 0;
    atomic_store_explicit(&search->busy[hash % BUSY_SLOTS], mark, memory_order_relaxed);
    if (search->exchange)
        exchange_tell(search->exchange, (struct news){hash, mark, .kind = NEWS_BUSY}, shape->size);
}

static bool is_marked(const _Atomic uint32_t *marks, uint64_t hash) {
    return SHARED(marks[hash % BUSY_SLOTS]) == busy_mark(hash);
}

static bool is_busy(const struct search *search, const struct option *option, unsigned value) {
    uint64_t hash = question_hash(option->parts, value ^ option->sum);
    return is_marked(search->busy, hash) || (search->exchange && is_marked(search->abroad, hash));
}

/* Where machines meet, the options are dealt out by their hashes, since news of who has begun one comes late.
 */
static bool is_dealt_to_another(const struct search *search, const struct node *node,
                                const struct option *option) {
    return search->exchange && option->weight != 0 &&
           is_marked(search->abroad, question_hash(node->shape, node->asked)) &&
           (shape_hash(option->parts) >> 40) % search->machines != search->rank;
}

static int options_together(const struct search *search, const struct shape *shape) {
    int above = shape->size - TOGETHER_SIZE;
    return is_shared(search) && above >= 0 ? 1 + above / TOGETHER_STEP : 0;
}

/* Puts first an option that another thread is working on, if there is one. Their orders may differ. */
static bool bring_busy(const struct search *search, struct option *first, struct option *end,
                       unsigned value) {
    for (struct option *option = first; option < end; option++) {
        if (!is_busy(search, option, value)) continue;
        struct option held = *option;
        *option = *first;
        *first = held;
        return true;
    }
    return false;
}

enum reply { NO, YES, LATER };

static enum reply option_has(struct worker *worker, struct option *option, unsigned value, bool may_wait) {
    for (; option->count > 1; option->count--) {
        struct result smaller = worker_settle(worker, &option->parts[option->count - 1], ANY_VALUE);
        if (worker->stopped) return NO;
        option->sum ^= (uint8_t)smaller.value;
    }
    if (may_wait && is_busy(worker->search, option, value)) return LATER;
    value ^= option->sum;
    struct result result = worker_settle(worker, option->parts, value);
    return result.exact && result.value == value ? YES : NO;
}

/* Each option that another is working on waits for the second pass. */
static bool try_options(struct worker *worker, struct node *node, unsigned value) {
    bool shared = worker->shared == node, ordered = !(worker->search->board->without & SHORTCUT_ORDER);
    struct option *end = node_survey(worker, node, value), *waiting = node->options;
    int together = options_together(worker->search, node->shape);
    if (node->result.excluded >> value & 1) return true;
    for (int pass = 0; pass < 2; pass++, end = waiting)
        for (struct option *option = node->options; option < end; option++) {
            bool joined = !pass && together > 0 && bring_busy(worker->search, option, end, value);
            if (!pass && ordered && !joined) bring_best(worker, option, end, value);
            bool may_wait = shared && !pass && together <= 0;
            enum reply reply = may_wait && is_dealt_to_another(worker->search, node, option)
                                   ? LATER
                                   : option_has(worker, option, value, may_wait);
            together -= option->weight != 0;
            if (worker->stopped) return true;
            if (reply == YES) node->result.excluded |= bit(value);
            if (reply == LATER) {
                struct option held = *option;
                *option = *waiting;
                *waiting++ = held;
            }
            if (reply == YES || (shared && node_is_moot(worker, node))) return true;
        }
    return false;
}

/* Rules the value out if some option has it. False if none has; true also if the search is over for another
 * reason. */
static bool rule_out(struct worker *worker, struct node *node, unsigned value) {
    if (!is_shared(worker->search) || node->shape->size < SHARED_SIZE)
        return try_options(worker, node, value);
    node->sought = value;
    node->outer_shared = worker->shared;
    worker->shared = node;
    bool ruled_out = try_options(worker, node, value);
    worker->shared = node->outer_shared;
    if (worker->moot != node) return ruled_out;
    worker->moot = NULL;
    worker->stopped = false;
    return true;
}

/* Rules out the values below `end` in turn, until one turns out to be the shape's or the question is
 * answered. */
static void count_up(struct worker *worker, struct node *node, unsigned end) {
    struct result *result = &node->result;
    for (unsigned value = 0; value < end && !answers(*result, node->asked) && !worker->stopped; value++)
        if (!(result->excluded >> value & 1) && !rule_out(worker, node, value))
            *result = (struct result){true, value, 0};
}

/* An option of a low value is soon found, so that is sought first. One of a high value is rare, and in a
 * large shape it is cheaper to find that the shape's own value is lower. Where all options are valued, the
 * value comes free. */
static void decide(struct worker *worker, struct node *node) {
    unsigned asked = node->asked;
    bool high = asked != ANY_VALUE && asked >= HIGH_VALUE && node->shape->size >= HIGH_SIZE;
    if (high && !node->fresh) node_survey(worker, node, asked);
    if (high || asked == ANY_VALUE) count_up(worker, node, asked);
    if (asked == ANY_VALUE || node->result.exact || worker->stopped) return;
    bool ruled_out = answers(node->result, asked) || rule_out(worker, node, asked);
    if (ruled_out && node->options < node->end) return;
    node->asked = ANY_VALUE;
    count_up(worker, node, ruled_out ? ANY_VALUE : asked);
    if (!node->result.exact && !worker->stopped) node->result = (struct result){true, asked, 0};
}

/* No value exceeds the length of play. A small shape is valued outright, since it will be asked again. */
struct result worker_settle(struct worker *worker, const struct shape *shape, unsigned value) {
    struct node node = {shape, shape->size <= VALUED_SIZE ? ANY_VALUE : value, result_at(worker, shape),
                        .fresh = false};
    bool too_high = value != ANY_VALUE && value > (unsigned)shape->size >> worker->search->board->rule->pairs;
    if (answers(node.result, value) || too_high) return node.result;
    /* Before the options are listed: two threads that came together would else go on in step. */
    set_busy(worker->search, shape, value, true);
    if (node_open(worker, &node)) {
        if (!answers(node.result, node.asked)) decide(worker, &node);
        node_close(worker, &node);
    }
    set_busy(worker->search, shape, value, false);
    return node.result;
}
