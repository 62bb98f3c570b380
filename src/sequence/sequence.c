/* The sequence grows to fixed review points, so what is proved by which heap never depends on the order in
 * which heaps were asked for. */
#include <string.h>

#include "sequence/heap_game.h"
#include "sequence/kernel.h"

enum {
    FIRST_REVIEW = 16,
    QUICK_HEAPS = 2048,
    CHEAP_REVIEWS = 1 << 21,
    SURELY_FITS = 1 << 16,
    TOTALS_STEP = 1 << 12
};

static void drop(struct game *game) {
    struct sequence *sequence = game->cache;
    env_free(game->env, sequence->values);
    env_free(game->env, sequence->takes);
    env_free(game->env, sequence->last_cut);
    env_free(game->env, sequence->tallies);
    env_free(game->env, sequence->pairs);
    env_free(game->env, sequence->screen);
    arena_free(&sequence->memory);
    index_clear(&sequence->carry_sets);
    env_free(game->env, sequence->sparse.rare);
    env_free(game->env, sequence->sparse.tally);
}

struct sequence *sequence_of(struct game *game) {
    if (game->cache) return game->cache;
    struct sequence *sequence = env_alloc(game->env, sizeof *sequence);
    *sequence = (struct sequence){.game = game,
                                  .value_size = sizeof(uint16_t),
                                  .width = 2,
                                  .memory.env = game->env,
                                  .carry_sets.memory.env = game->env,
                                  .review_at = FIRST_REVIEW};
    game->cache = sequence;
    game->drop_cache = drop;
    return sequence;
}

void sequence_expect_rare(struct sequence *sequence, size_t heaps) {
    struct sparse *sparse = &sequence->sparse;
    if (sparse->mask)
        sparse->rare = env_reserve(sequence->game->env, sparse->rare, &sparse->room, sparse->count + heaps,
                                   sizeof *sparse->rare);
}

/* In place, from the end. */
static void widen(struct sequence *sequence) {
    char *bytes = sequence->values =
        env_resize(sequence->game->env, sequence->values, sequence->room * sizeof(uint32_t));
    for (size_t heap = sequence->count; heap--;)
        memcpy(bytes + heap * sizeof(uint32_t), &(uint32_t){stored_value(sequence, heap)}, sizeof(uint32_t));
    sequence->value_size = sizeof(uint32_t);
}

void sequence_append(struct sequence *sequence, unsigned value) {
    struct sparse *sparse = &sequence->sparse;
    size_t heap = sequence->count;
    if (value >> 31)
        env_fail(sequence->game->env, NIMBER_TOO_LARGE, _("a value reaches 2^31, which is the limit"));
    if (value > UINT16_MAX && !is_wide(sequence)) widen(sequence);
    if (is_wide(sequence)) {
        ((uint32_t *)sequence->values)[heap] = value;
    } else {
        ((uint16_t *)sequence->values)[heap] = (uint16_t)value;
    }
    if (value > UINT16_MAX) sparse->count = sparse->mask = 0; /* a rare heap has 16 bits for its value */
    if (sparse->mask && heap && !is_common(sequence, heap, value)) {
        sequence_expect_rare(sequence, 1);
        sparse->rare[sparse->count++] = rare_heap(heap, value);
    }
    while (value >= sequence->width) sequence->width *= 2;
    sequence->count++;
}

static void list_takes(struct sequence *sequence, size_t below) {
    struct game *game = sequence->game;
    const struct heap_rule *rule = game->type->family;
    if (rule->all_but && game->env->kernel != KERNEL_PLAIN) return;
    while (sequence->takes_below < below) {
        /* Before the first is known, so that a game with no move has an array too. */
        sequence->takes = env_reserve(game->env, sequence->takes, &sequence->take_room,
                                      sequence->take_count + 1, sizeof *sequence->takes);
        num take = NUM(sequence->takes_below);
        unsigned leaves = rule->allowed(game, &take);
        if (!leaves || num_le(NUM(SEQUENCE_LIMIT), take)) {
            sequence->takes_below = SIZE_MAX;
            return;
        }
        sequence->takes[sequence->take_count++] = (struct take){num_size(take), leaves};
        sequence->takes_below = size_clamp(take.bits + 1);
        if (leaves & LEAVE_TWO) sequence->split_parities |= 1U << take.bits % 2;
    }
}

/* A review ends the kernel's plan, and in the middle range a new one costs as much as many heaps. With no
 * mask to choose and no period to prove, it only lists more takes. */
static size_t next_review(const struct sequence *sequence) {
    size_t count = sequence->count;
    num largest;
    if (!sequence->split_parities && !heap_largest_take(sequence->game, &largest)) return 4 * count;
    return count + count / (count / 2 > QUICK_HEAPS && count < CHEAP_REVIEWS ? 2 : 4);
}

void sequence_extend(struct sequence *sequence, size_t count) {
    while (!sequence->period && sequence->count < count) {
        size_t stop = count < sequence->review_at ? count : sequence->review_at;
        sequence->values =
            env_reserve(sequence->game->env, sequence->values, &sequence->room, stop, sequence->value_size);
        list_takes(sequence, sequence->review_at);
        kernel_fill(sequence, stop);
        if (stop < sequence->review_at) return;
        period_seek(sequence);
        if (sequence->period) return;
        size_t next = next_review(sequence);
        /* The mask may count on the parity of the splits only once all that it will meet are listed. */
        list_takes(sequence, next);
        if (!(sequence->game->flags & GAME_THREES)) sparse_revise(sequence);
        sequence->review_at = next;
    }
}

bool sequence_largest_take(const struct game *game, num *take) {
    return heap_largest_take(game, take) &&
           (num_lt(*take, NUM(SURELY_FITS)) ||
            num_lt(*take, NUM(env_memory_limit(game->env) / sizeof(uint16_t))));
}

bool sequence_is_quick(struct game *game) {
    struct sequence *sequence = sequence_of(game);
    sequence_extend(sequence, QUICK_HEAPS);
    return sequence->period && sequence->proved_at <= QUICK_HEAPS;
}

struct sequence *sequence_covering(struct game *game, num heap) {
    struct sequence *sequence = sequence_of(game);
    num largest;
    if (sequence->period || num_lt(heap, NUM(sequence->count))) return sequence;
    if (!sequence_largest_take(game, &largest)) {
        if (num_le(NUM(SEQUENCE_LIMIT), heap)) env_fail(game->env, NIMBER_NO_THEORY, _(SEQUENCE_TOO_FAR));
        if (heap.bits > sequence->room)
            env_afford(game->env, size_clamp((heap.bits - sequence->room) * sequence->value_size));
    }
    /* Heaps that are asked for one by one are still computed many at a time. */
    size_t ahead = sequence->count + sequence->count / 16;
    sequence_extend(sequence, !num_small(heap)    ? SIZE_MAX
                              : heap.bits < ahead ? ahead
                                                  : size_clamp(heap.bits + 1));
    return sequence;
}

uint64_t heap_stand_in(struct env *env, num heap, size_t period) {
    const num base = NUM((uint64_t)1 << 62);
    return num_le(heap, base) ? heap.bits
                              : base.bits + num_mod(env, num_sub(env, heap, base), NUM(period)).bits;
}

num sequence_value_of(const struct sequence *sequence, num heap) {
    struct env *env = sequence->game->env;
    if (!sequence->saltus || num_lt(heap, NUM(sequence->count)))
        return NUM(sequence_value(sequence, heap_stand_in(env, heap, sequence->period)));
    num past = num_sub(env, heap, NUM(sequence->preperiod)), period = NUM(sequence->period);
    return num_add(env,
                   NUM(stored_value(sequence, sequence->preperiod + num_size(num_mod(env, past, period)))),
                   num_mul(env, num_div(env, past, period), NUM(sequence->saltus)));
}

/* By steps with no branch inside, which become vector code. */
struct totals sequence_totals(const struct sequence *sequence, size_t low, size_t high, unsigned sought) {
    struct totals totals = {.largest_at = low};
    for (size_t end; low <= high; low = end) {
        unsigned largest = 0, matches = 0;
        end = high - low < TOTALS_STEP ? high + 1 : low + TOTALS_STEP;
        for (size_t heap = low; heap < end; heap++) {
            unsigned value = stored_value(sequence, heap);
            totals.sum += value;
            matches += value == sought;
            largest = value > largest ? value : largest;
        }
        totals.matches += matches;
        if (largest <= stored_value(sequence, totals.largest_at)) continue;
        for (totals.largest_at = low; stored_value(sequence, totals.largest_at) < largest;)
            totals.largest_at++;
    }
    return totals;
}
