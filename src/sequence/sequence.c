/* The sequence grows to fixed review points, so what is proved by which heap never depends on the order in
 * which heaps were asked for. */
#include "sequence/sequence.h"

enum { FIRST_REVIEW = 16, QUICK_HEAPS = 2048 };

static void drop(struct game *game) {
    struct sequence *sequence = game->cache;
    env_free(game->env, sequence->values);
    env_free(game->env, sequence->takes);
    env_free(game->env, sequence->last_cut);
    env_free(game->env, sequence->sparse.rare);
}

struct sequence *sequence_of(struct game *game) {
    if (game->cache) return game->cache;
    struct sequence *sequence = env_alloc(game->env, sizeof *sequence);
    *sequence =
        (struct sequence){.game = game, .width = 2, .scan = best_split_scanner(), .review_at = FIRST_REVIEW};
    game->cache = sequence;
    game->drop_cache = drop;
    return sequence;
}

void *sequence_reserve(struct sequence *sequence, void *block, size_t *room, size_t need, size_t size) {
    if (need <= *room) return block;
    need += need / 8 + 16;
    block = env_resize(sequence->game->env, block, need * size);
    *room = need;
    return block;
}

static void list_takes(struct sequence *sequence, size_t below) {
    struct game *game = sequence->game;
    const struct heap_rule *rule = game->type->family;
    while (sequence->takes_below < below) {
        num take = NUM(sequence->takes_below);
        unsigned leaves = rule->allowed(game, &take);
        if (!leaves || num_le(NUM(SEQUENCE_LIMIT), take)) {
            sequence->takes_below = SIZE_MAX;
            return;
        }
        sequence->takes = sequence_reserve(sequence, sequence->takes, &sequence->take_room,
                                           sequence->take_count + 1, sizeof *sequence->takes);
        sequence->takes[sequence->take_count++] = (struct take){take.bits, leaves};
        sequence->takes_below = take.bits + 1;
        if (leaves & LEAVE_TWO) sequence->split_parities |= 1U << take.bits % 2;
    }
}

void sequence_extend(struct sequence *sequence, size_t count) {
    while (!sequence->period && sequence->count < count) {
        if (sequence->count == SEQUENCE_LIMIT)
            env_fail(sequence->game->env, NIMBER_TOO_LARGE,
                     "no period is proved by 2^31 heaps, which is the limit");
        size_t stop = count < sequence->review_at ? count : sequence->review_at;
        sequence->values =
            sequence_reserve(sequence, sequence->values, &sequence->room, stop, sizeof *sequence->values);
        list_takes(sequence, sequence->review_at);
        kernel_fill(sequence, stop);
        if (stop < sequence->review_at) return;
        period_seek(sequence);
        if (sequence->period) return;
        size_t next = stop + stop / 4 < SEQUENCE_LIMIT ? stop + stop / 4 : SEQUENCE_LIMIT;
        /* The mask may count on the parity of the splits only once all that it will meet are listed. */
        list_takes(sequence, next);
        kernel_revise_mask(sequence);
        sequence->review_at = next;
    }
}

bool sequence_largest_take(const struct game *game, num *take) {
    const struct heap_rule *rule = game->type->family;
    return rule->largest && rule->largest(game, take) && num_lt(*take, NUM(SEQUENCE_LIMIT));
}

bool sequence_is_quick(struct game *game) {
    struct sequence *sequence = sequence_of(game);
    sequence_extend(sequence, QUICK_HEAPS);
    return sequence->period && sequence->proved_at <= QUICK_HEAPS;
}

struct sequence *sequence_covering(struct game *game, num heap) {
    struct sequence *sequence = sequence_of(game);
    num largest;
    if (num_le(NUM(SEQUENCE_LIMIT), heap) && !sequence_largest_take(game, &largest))
        env_fail(game->env, NIMBER_NO_THEORY, SEQUENCE_BEYOND);
    sequence_extend(sequence, num_small(heap) ? heap.bits + 1 : SIZE_MAX);
    return sequence;
}

uint64_t sequence_stand_in(const struct sequence *sequence, num heap) {
    const num base = NUM((uint64_t)1 << 62);
    struct env *env = sequence->game->env;
    if (num_le(heap, base)) return heap.bits;
    return base.bits + num_mod(env, num_sub(env, heap, base), NUM(sequence->period)).bits;
}

size_t sequence_largest_at(const struct sequence *sequence, size_t low, size_t high) {
    size_t top = low;
    for (size_t heap = low; heap <= high; heap++)
        if (sequence->values[heap] > sequence->values[top]) top = heap;
    return top;
}
