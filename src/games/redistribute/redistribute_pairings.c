/* All the winning moves of the redistribution game, without walking the others.
 *
 * Fix the source and the take. Every other non-empty heap may rise, and the source ends anywhere from 1 up
 * if that makes the number of heaps even, else at 0. So we want the ways to raise these `slots` from their
 * floors into equal pairs with a given total. With the floors in falling order, the first free slot chooses
 * a mate and a size; the rest cost least when neighbours pair, which prunes. Equal sizes pair in slot
 * order, so no position comes twice. The cursor keeps each pair's mate after the heaps. */
#include <string.h>

#include "games/redistribute/redistribute.h"

struct pair {
    size_t leader, mate;
    num size;
};

struct pairing {
    struct env *env;
    struct ranked *slots;
    size_t count, depth;
    bool *used;
    struct pair *pairs;
    num budget; /* the sum of the sizes of the pairs still to come */
};

static struct pairing pairing_new(struct part part, size_t source) {
    struct pairing pairing = {.env = part.game->env};
    size_t heaps = rank_heaps(part, &pairing.slots);
    for (size_t i = 0; i < heaps; i++)
        if (pairing.slots[i].index != source) pairing.slots[pairing.count++] = pairing.slots[i];
    if (heaps % 2 == 0) pairing.slots[pairing.count++] = (struct ranked){NUM(1), source};
    pairing.used = arena_array(&pairing.env->scratch, heaps + 1, sizeof *pairing.used);
    pairing.pairs = arena_array(&pairing.env->scratch, heaps / 2 + 1, sizeof *pairing.pairs);
    return pairing;
}

static size_t free_slot(const struct pairing *pairing, size_t from) {
    while (from < pairing->count && pairing->used[from]) from++;
    return from;
}

/* The least sum of pair sizes for the free slots but `leader` and `mate`. */
static num least_cost(const struct pairing *pairing, size_t leader, size_t mate) {
    num cost = NUM(0);
    size_t seen = 0;
    env_tick(pairing->env, pairing->count);
    for (size_t i = 0; i < pairing->count; i++)
        if (!pairing->used[i] && i != leader && i != mate && seen++ % 2 == 0)
            cost = num_add(pairing->env, cost, pairing->slots[i].size);
    return cost;
}

static void push(struct pairing *pairing, struct pair pair) {
    pairing->pairs[pairing->depth++] = pair;
    pairing->used[pair.leader] = pairing->used[pair.mate] = true;
    pairing->budget = num_sub(pairing->env, pairing->budget, pair.size);
}

static struct pair pop(struct pairing *pairing) {
    struct pair pair = pairing->pairs[--pairing->depth];
    pairing->used[pair.leader] = pairing->used[pair.mate] = false;
    pairing->budget = num_add(pairing->env, pairing->budget, pair.size);
    return pair;
}

static bool repeats(const struct pairing *pairing, struct pair pair) {
    for (size_t i = 0; i < pairing->depth; i++)
        if (pairing->pairs[i].mate > pair.leader && num_eq(pairing->pairs[i].size, pair.size)) return true;
    return false;
}

/* Pushes the first choice for this leader, from `pair` on, that leaves enough for the rest. */
static bool choose(struct pairing *pairing, struct pair pair) {
    num floor = pairing->slots[pair.leader].size;
    bool last = 2 * (pairing->depth + 1) == pairing->count;
    for (; pair.mate < pairing->count; pair.mate = free_slot(pairing, pair.mate + 1), pair.size = floor) {
        num most = num_sub(pairing->env, pairing->budget, least_cost(pairing, pair.leader, pair.mate));
        if (num_lt(most, floor)) return false; /* a later mate leaves a dearer rest */
        if (last) pair.size = num_max(pair.size, most);
        while (repeats(pairing, pair)) pair.size = num_inc(pairing->env, pair.size);
        if (num_lt(most, pair.size)) continue;
        push(pairing, pair);
        return true;
    }
    return false;
}

/* Completes the pairs so far, or if `resume`, moves on from a complete pairing to the next. */
static bool complete(struct pairing *pairing, bool resume) {
    for (bool forward = !resume; !forward || 2 * pairing->depth < pairing->count;) {
        struct pair pair;
        if (forward) {
            pair.leader = free_slot(pairing, 0);
            pair.mate = free_slot(pairing, pair.leader + 1);
            pair.size = pairing->slots[pair.leader].size;
        } else {
            if (!pairing->depth) return false;
            pair = pop(pairing);
            pair.size = num_inc(pairing->env, pair.size);
        }
        forward = choose(pairing, pair);
    }
    return true;
}

static void restore(struct pairing *pairing, struct part part, const struct move *move) {
    for (size_t i = 0; 2 * i < pairing->count; i++) {
        size_t mate = num_size(move->at[HEAPS + part.count + i]);
        push(pairing,
             (struct pair){free_slot(pairing, 0), mate, move->at[HEAPS + pairing->slots[mate].index]});
    }
    pairing->budget = NUM(0);
}

static void record(const struct pairing *pairing, struct part part, struct move *move) {
    memset(move->at + HEAPS, 0, part.count * sizeof *move->at);
    for (size_t i = 0; i < pairing->depth; i++) {
        struct pair pair = pairing->pairs[i];
        move->at[HEAPS + pairing->slots[pair.leader].index] = pair.size;
        move->at[HEAPS + pairing->slots[pair.mate].index] = pair.size;
        move->at[HEAPS + part.count + i] = NUM(pair.mate);
    }
}

/* In misere play, if the other heaps are all single, an odd number of single heaps is a last way to win. */
static bool leave_singles(struct part part, struct move *move, num total) {
    struct env *env = part.game->env;
    size_t source = num_size(move->at[SOURCE]), others = 0;
    for (size_t i = 0; i < part.count; i++) others += i != source && !num_is(part.at[i], 0);
    num kept = NUM(others % 2 == 0), take = num_sub(env, part.at[source], kept);
    if (!num_is(num_sub(env, total, part.at[source]), others) || num_is(take, 0)) return false;
    memcpy(move->at + HEAPS, part.at, part.count * sizeof *part.at);
    move->at[HEAPS + source] = kept;
    move->at[TAKE] = take;
    return true;
}

/* The next move from the cursor's source; a take of 0 stands before the first. */
static bool next_from_source(struct part part, bool misere, struct move *move, num total) {
    struct env *env = part.game->env;
    struct pairing pairing = pairing_new(part, num_size(move->at[SOURCE]));
    num left = num_sub(env, total, move->at[TAKE]);
    bool resume = !num_is(move->at[TAKE], 0);
    if (resume && num_bit(left, 0)) return false; /* the single heaps came last */
    if (resume) restore(&pairing, part, move);
    bool found = resume && complete(&pairing, true);

    /* Half of what the move leaves. All pairs of 1 is the least it can be, and wins in misere play. */
    num half = pairing.count ? num_half(env, num_dec(env, num_max(left, NUM(1)))) : NUM(0);
    num least = num_max(least_cost(&pairing, SIZE_MAX, SIZE_MAX), NUM(pairing.count / 2 + misere));
    if (!found && !num_is(left, 0) && num_le(least, half)) {
        pairing.budget = half;
        move->at[TAKE] = num_sub(env, total, num_twice(env, half));
        found = complete(&pairing, false);
    }
    if (found) record(&pairing, part, move);
    return found || (misere && leave_singles(part, move, total));
}

bool next_pairing(struct part part, bool misere, struct move *move) {
    struct env *env = part.game->env;
    num total = NUM(0);
    for (size_t i = 0; i < part.count; i++) total = num_add(env, total, part.at[i]);
    move_begin(env, move, HEAPS + part.count + part.count / 2);
    for (; move->at[SOURCE].bits < part.count; move->at[SOURCE].bits++, move->at[TAKE] = NUM(0)) {
        struct mark mark = arena_mark(&env->scratch);
        if (!num_is(part.at[move->at[SOURCE].bits], 0) && next_from_source(part, misere, move, total))
            return true;
        arena_release(&env->scratch, mark);
    }
    return false;
}
