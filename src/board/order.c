/* Which option to try first. Most of the work goes into showing that an option does have the value, and of
 * several that do, one may be many times cheaper than the next. So before a large option is tried, it is
 * weighed again by what is still open below it, as in proof-number search.
 *
 * The constants are in the unit of a shape's bulk. They were fitted to the work of whole searches, on Cram
 * boards other than those that are timed, and they decide only the order. */
#include <string.h>

#include "board/node.h"

enum { LOOKING_SIZE = 26 };

/* Two to the power of so many 256ths, by straight lines between the whole powers. */
static float cost_of(int bulk) {
    uint32_t pattern = (uint32_t)(bulk + (127 << 8)) << 15;
    float cost;
    memcpy(&cost, &pattern, sizeof cost);
    return cost;
}

static int values_in(uint16_t set) { return (int)word_count(set); }

/* To show that a shape has a value, each smaller one must be ruled out too. */
static int smaller_values_open(uint16_t excluded, unsigned value) {
    return value < EXCLUDABLE ? values_in((uint16_t)(~excluded & ((1U << value) - 1))) : EXCLUDABLE;
}

static float parts_cost(const struct option *option, int first, int others) {
    float cost = cost_of(option->parts->bulk + first);
    for (size_t i = 1; i < option->count; i++) cost += cost_of(option->parts[i].bulk + others);
    return cost;
}

/* A seed changes each weight by up to a fifth. */
float option_weight(const struct option *option, unsigned value, uint64_t seed) {
    int chance = seed ? (int)((shape_hash(option->parts) ^ seed * HASH_FACTOR) * HASH_FACTOR >> 57) - 64 : 0;
    value ^= option->sum;
    if (option->count > 1) return parts_cost(option, 160 + chance, 336);
    return cost_of(option->parts->bulk + chance + 73 * smaller_values_open(option->excluded, value) -
                   49 * values_in(option->excluded) - (value > 3 ? 341 : 20 * (int)value));
}

/* Of showing that it lacks the value. */
static float refuting_cost(const struct option *option, unsigned value) {
    unsigned neighbour = value ^ option->sum ^ 1;
    return parts_cost(option,
                      option->count > 1                                             ? 215
                      : neighbour < EXCLUDABLE && option->excluded >> neighbour & 1 ? 126
                                                                                    : 0,
                      0);
}

/* What it would cost to show that a lone part has the value; 0 if its options settle that at once. */
static float estimate(struct worker *worker, const struct option *lone, unsigned value) {
    struct node node = {lone->parts, value ^ lone->sum, result_at(worker, lone->parts), .fresh = false};
    if (answers(node.result, node.asked) || !node_open(worker, &node)) return 0;
    const struct option *end =
        answers(node.result, node.asked) ? node.options : node_survey(worker, &node, node.asked);
    float total = 0;
    for (const struct option *option = node.options; option < end; option++)
        total += refuting_cost(option, node.asked);
    node_close(worker, &node);
    if (answers(node.result, node.asked)) return 0;
    uint16_t excluded = (uint16_t)node.result.excluded;
    return total * cost_of(534 + 27 * (int)(end - node.options) - 51 * lone->parts->size +
                           94 * smaller_values_open(excluded, node.asked) - 113 * values_in(excluded));
}

/* Estimates are kept for a while and shared, which saves work and keeps the threads to one order. */
static float shared_estimate(struct worker *worker, const struct option *lone, unsigned value) {
    uint64_t hash = shape_hash(lone->parts) + (value ^ lone->sum);
    _Atomic uint64_t *slot = &worker->search->estimates[hash % ESTIMATE_SLOTS];
    uint64_t held = SHARED(*slot);
    union {
        uint32_t bits;
        float cost;
    } entry = {(uint32_t)held};
    if (held >> 32 == (uint32_t)hash) return entry.cost;
    entry.cost = estimate(worker, lone, value);
    if (worker->stopped) return entry.cost;
    atomic_store_explicit(slot, held = hash << 32 | entry.bits, memory_order_relaxed);
    if (worker->search->exchange)
        exchange_tell(worker->search->exchange, (struct news){hash, held, .kind = NEWS_ESTIMATE},
                      lone->parts->size);
    return entry.cost;
}

static void bring_lightest(struct option *first, struct option *end) {
    struct option *lightest = first, held = *first;
    float least = first->weight;
    for (struct option *option = first + 1; option < end; option++) {
        lightest = option->weight < least ? option : lightest;
        least = option->weight < least ? option->weight : least;
    }
    *first = *lightest;
    *lightest = held;
}

void bring_best(struct worker *worker, struct option *first, struct option *end, unsigned value) {
    while (first + 1 < end && !worker->stopped) {
        bring_lightest(first, end);
        if (first->looked || first->count > 1 || first->parts->size < LOOKING_SIZE) return;
        first->weight = shared_estimate(worker, first, value);
        first->looked = true;
    }
}
