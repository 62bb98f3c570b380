/* Proving a period. Let t be the largest take, and suppose that G(n + p) = G(n) from heap s >= 1 on.
 *
 * Without splits, a heap's value depends on the t before it, so t matches in a row go on for ever. With
 * splits it is enough to match for s <= n < 2s + p + t (Guy and Smith): past that, the larger piece of any
 * split is itself in the periodic part, so n and n + p have options of the same values. With N values at
 * hand that comes to (N + t) / 2 matches at the end, whatever p is.
 * With three pieces it is s <= n < 3s + 2p + t, and (2N + t) / 3 matches.
 *
 * So a period is proved when that many last values also stand earlier, which is a string search: that takes
 * linear time and no memory. Their first two places are the least period apart. A period with a saltus is
 * first observed, and then put to the proof. */
#include <string.h>

#include "base/platform.h"
#include "sequence/saltus.h"

enum { FIRST_LENGTH = 64 };

/* The first place, from this one on, at which the last `length` values stand; their own if no other. */
static size_t find_ending(const struct sequence *sequence, size_t length, size_t from) {
    size_t size = sequence->value_size;
    const char *values = sequence->values, *end = values + sequence->count * size, *at = values + from * size;
    for (;; at++) {
        at = platform_find(at, (size_t)(end - at), end - length * size, length * size);
        if ((size_t)(at - values) % size == 0) return (size_t)(at - values) / size;
    }
}

static void seek_repetition(struct sequence *sequence, size_t take) {
    size_t count = sequence->count,
           pieces = sequence->game->flags & GAME_THREES ? 3
                    : sequence->split_parities          ? 2
                                                        : 1,
           needed = ((pieces - 1) * count + take + pieces - 1) / pieces;
    needed += !needed;
    /* Ever longer endings are sought, each where the last left off, so that a short one ends most searches.
     */
    size_t end = 1 + needed, length = 0;
    while (end < count && length < needed) {
        length = length ? 8 * length : FIRST_LENGTH;
        if (length > needed) length = needed;
        end = find_ending(sequence, length, end - length) + length;
    }
    if (end >= count) return;
    size_t start = end - needed, period = find_ending(sequence, needed, start + 1) - start;
    while (start && stored_value(sequence, start - 1) == stored_value(sequence, start - 1 + period)) start--;
    sequence->preperiod = start;
    sequence->period = period;
    start += !start;
    sequence->proof_end = pieces * start + (pieces - 1) * period + take;
}

/* Read from the end, the differences are a string whose beginning has a period, which its longest border
 * gives (Knuth, Morris and Pratt). The longest border makes the least preperiod plus period. */
struct pattern pattern_observed(struct env *env, const int64_t *values, size_t count) {
    struct mark mark = arena_mark(&env->scratch);
    size_t *borders = arena_array(&env->scratch, count + 1, sizeof *borders), best = 0;
    const int64_t *end = values + count - 1;
    for (size_t length = 2; length < count; length++, env_tick(env, 4)) {
        int64_t difference = *(end - length + 1) - *(end - length);
        size_t border = borders[length - 1];
        while (border && *(end - border) - *(end - border - 1) != difference) border = borders[border];
        borders[length] = border + (*(end - border) - *(end - border - 1) == difference);
        if (borders[length] > borders[best]) best = length;
    }
    size_t period = best - borders[best], preperiod = count - 1 - best;
    arena_release(&env->scratch, mark);
    if (!best || 3 * (preperiod + period) > count || *end < *(end - period)) return (struct pattern){0};
    return (struct pattern){preperiod, period, (size_t)(*end - *(end - period))};
}

/* An all-but heap has options of all the values that lie more than t heaps back, and the largest of those is
 * among the t + 1 before that. So 2t + 1 matches in a row go on for ever (Angela Siegel). */
static void seek_saltus(struct sequence *sequence, size_t take, bool all_but) {
    struct env *env = sequence->game->env;
    struct mark mark = arena_mark(&env->scratch);
    int64_t *values = arena_array(&env->scratch, sequence->count, sizeof *values);
    for (size_t heap = 0; heap < sequence->count; heap++) values[heap] = stored_value(sequence, heap);
    struct pattern pattern = pattern_observed(env, values, sequence->count);
    arena_release(&env->scratch, mark);
    size_t end = pattern.preperiod + 2 * take + 1;
    if (memcmp(&pattern, &sequence->tried, sizeof pattern) == 0) return;
    enum decision decision = !pattern.saltus                           ? FAILS
                             : !all_but                                ? saltus_decide(sequence, pattern)
                             : end + pattern.period <= sequence->count ? HOLDS
                                                                       : UNDECIDED;
    if (!all_but) sequence->tried = pattern;
    sequence->undecided = decision == UNDECIDED && !all_but;
    if (decision != HOLDS) return;
    sequence->preperiod = pattern.preperiod;
    sequence->period = pattern.period;
    sequence->saltus = pattern.saltus;
    sequence->proof_end = all_but ? end : 0;
}

void period_seek(struct sequence *sequence) {
    bool all_but = ((const struct heap_rule *)sequence->game->type->family)->all_but;
    num largest;
    if (sequence->period || !sequence_largest_take(sequence->game, &largest) ||
        num_le(NUM(sequence->count), num_inc(sequence->game->env, largest)))
        return;
    if (!all_but) seek_repetition(sequence, num_size(largest));
    if (!sequence->period && (all_but || sequence->game->flags & GAME_THREES))
        seek_saltus(sequence, num_size(largest), all_but);
    sequence->proved_at = sequence->count;
}
