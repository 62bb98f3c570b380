/* Which option to try first. Most of the work goes into showing that an option does have the value, and of
 * several that do, one may be many times cheaper than the next. So a large shape's options are weighed by
 * what is still open below them, as in proof-number search. The constants were tuned on Cram boards other
 * than those that are timed; they decide only the order. */
#include "board/node.h"

enum { LOOKING_SIZE = 30, DEEP_LOOKING_SIZE = 37, DEEP_LOOKS = 8 };

#define UNBOUNDED 1e30F

/* About exp(0.07 moves + 0.17 cells). */
static float shape_weight(const struct shape *shape) {
    float weight = 1 + (0.07F * (float)shape->moves + 0.17F * (float)shape->size) / 64;
    for (int i = 0; i < 6; i++) weight *= weight;
    return weight;
}

/* To show that a shape has a value, each smaller one must be ruled out too. */
static float smaller_values_open(uint64_t excluded, unsigned value) {
    return (float)(value < EXCLUDABLE ? word_count(~excluded & ((1U << value) - 1)) : EXCLUDABLE);
}

float option_weight(const struct option *option, unsigned value) {
    float weight = 0;
    for (size_t i = 0; i < option->count; i++) weight += shape_weight(&option->parts[i]);
    if (option->count > 1) return 1.4F * weight;
    return weight * (1 + 0.2F * smaller_values_open(option->excluded, value ^ option->sum)) /
           (1 + 0.15F * (float)word_count(option->excluded));
}

void bring_lightest(struct option *first, struct option *end) {
    struct option *lightest = first, held = *first;
    for (struct option *option = first + 1; option < end; option++)
        lightest = option->weight < lightest->weight ? option : lightest;
    *first = *lightest;
    *lightest = held;
}

enum task { RULE_OUT, PROVE, PROVE_DEEPLY };

static float shared_estimate(struct worker *worker, const struct option *lone, unsigned value, enum task task,
                             float bound);

/* What it would cost to show that a lone part lacks the value, or has it; 0 if its options settle that at
 * once. A deep look stops, and extrapolates, once it is past the bound. */
static float estimate(struct worker *worker, const struct option *lone, unsigned value, enum task task,
                      float bound) {
    struct node node = {lone->parts, value ^ lone->sum, result_at(worker, lone->parts), .fresh = false};
    if (answers(node.result, node.asked) || !node_open(worker, &node)) return 0;
    struct option *end = answers(node.result, node.asked) ? node.options
                                                          : node_survey(worker, &node, node.asked),
                  *option = node.options;
    float total = 0;
    for (; option < end && total <= bound && !answers(node.result, node.asked); option++) {
        bool deeper = task == PROVE_DEEPLY && option->count == 1;
        total += task == RULE_OUT ? 1 / option->weight
                 : deeper         ? shared_estimate(worker, option, node.asked, RULE_OUT, UNBOUNDED) +
                                0.03F * option->weight
                          : option->weight;
    }
    node_close(worker, &node);
    if (option == node.options) return 0;
    if (task == RULE_OUT) return (float)(end - node.options) / total;
    return total * (float)(end - node.options) / (float)(option - node.options) *
           (1 + 0.7F * smaller_values_open((uint64_t)node.result.excluded, node.asked));
}

/* Estimates are kept for a while and shared, which saves work and keeps the threads to one order. */
static float shared_estimate(struct worker *worker, const struct option *lone, unsigned value, enum task task,
                             float bound) {

    uint64_t hash = shape_hash(lone->parts) + (uint64_t)(value ^ lone->sum) * 4 + task;
    _Atomic uint64_t *slot = &worker->search->estimates[hash % ESTIMATE_SLOTS];
    uint64_t held = SHARED(*slot);
    union {
        uint32_t bits;
        float cost;
    } entry = {(uint32_t)held};
    if (held >> 32 == (uint32_t)hash) return entry.cost;
    entry.cost = estimate(worker, lone, value, task, bound);
    if (worker->stopped) return entry.cost;
    atomic_store_explicit(slot, held = hash << 32 | entry.bits, memory_order_relaxed);
    if (worker->search->exchange)
        exchange_tell(worker->search->exchange, (struct news){hash, held, .kind = NEWS_ESTIMATE},
                      lone->parts->size);
    return entry.cost;
}

/* Each thread begins at its own place. */
static struct option *nth_for(const struct worker *worker, struct option *first, size_t count, size_t n) {
    const struct search *search = worker->search;
    size_t index = search->machine * search->threads + worker->index,
           place = (n + index / 2 * 2 * count / (search->threads * search->machines)) % count;
    return first + (index % 2 ? count - 1 - place : place);
}

static bool is_large(const struct option *option) {
    return option->count == 1 && option->parts->size >= LOOKING_SIZE;
}

/* The lightest few are looked at deeply. They get negative weights, and so come first. */
static void look_deeply(struct worker *worker, struct option *first, struct option *end, unsigned value) {
    size_t count;
    while (first < end && (bring_lightest(first, end), first->weight == 0)) first++;
    if (first == end || !is_large(first)) return;
    for (count = 0; first + count < end && count < DEEP_LOOKS; count++) bring_lightest(first + count, end);
    float best = UNBOUNDED;
    for (size_t n = 0; n < count; n++) {
        struct option *option = n ? nth_for(worker, first + 1, count - 1, n - 1) : first;
        if (!is_large(option)) continue;
        float cost = shared_estimate(worker, option, value, PROVE_DEEPLY, best);
        if (cost > 0 && cost < best) best = cost;
        option->weight = -1 / (cost + 1e-9F);
    }
}

void look_ahead(struct worker *worker, const struct node *node, struct option *end, unsigned value) {
    size_t count = (size_t)(end - node->options);
    if (node->shape->size < LOOKING_SIZE) return;
    for (size_t n = 0; n < count; n++) {
        struct option *option = nth_for(worker, node->options, count, n);
        option->weight = option->count > 1 ? 2.5F * option->weight
                                           : shared_estimate(worker, option, value, PROVE, UNBOUNDED);
    }
    if (node->shape->size >= DEEP_LOOKING_SIZE) look_deeply(worker, node->options, end, value);
}
