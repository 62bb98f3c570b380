/* Proving a period. Let t be the largest take, and suppose that G(n + p) = G(n) from heap s >= 1 on.
 *
 * Without splits, a heap's value depends on the t before it, so t matches in a row go on for ever. With
 * splits it is enough to match for s <= n < 2s + p + t (Guy and Smith): past that, the larger piece of any
 * split is itself in the periodic part, so n and n + p have options of the same values. With N values at
 * hand that comes to (N + t) / 2 matches at the end, whatever p is.
 *
 * So a period is proved when that many last values also stand earlier, which is a string search: memmem()
 * does it in linear time and no memory. Their first two places are the least period apart. */
#include <string.h>

#include "sequence/sequence.h"

enum { FIRST_LENGTH = 64 };

/* The first place, from this one on, at which the last `length` values stand; their own if no other. */
static size_t find_ending(const struct sequence *sequence, size_t length, size_t from) {
    size_t size = sequence->value_size;
    const char *values = sequence->values, *end = values + sequence->count * size, *at = values + from * size;
    for (;; at++) {
        at = memmem(at, (size_t)(end - at), end - length * size, length * size);
        if ((size_t)(at - values) % size == 0) return (size_t)(at - values) / size;
    }
}

void period_seek(struct sequence *sequence) {
    size_t count = sequence->count;
    num largest;
    if (sequence->period || !sequence_largest_take(sequence->game, &largest) ||
        num_le(NUM(count), num_inc(sequence->game->env, largest)))
        return;
    size_t needed = sequence->split_parities ? (count + largest.bits + 1) / 2 : largest.bits + !largest.bits;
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
    sequence->proof_end = sequence->split_parities ? 2 * start + period + largest.bits : start + largest.bits;
    sequence->proved_at = count;
}
