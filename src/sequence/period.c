/* Proving a period. Let t be the largest take, and suppose that G(n + p) = G(n) from heap s >= 1 on.
 *
 * Without splits, a heap's value depends on the t before it, so t matches in a row go on for ever. With
 * splits it is enough to match for s <= n < 2s + p + t (Guy and Smith): past that, the larger piece of any
 * split is itself in the periodic part, so n and n + p have options of the same values.
 *
 * One pass of the Z algorithm over the reversed sequence finds, for every p, how far back the matches go.
 * A proved period is a multiple of the least one, which is then proved too; so the first found is the least.
 */
#include "sequence/sequence.h"

void period_seek(struct sequence *sequence) {
    struct env *env = sequence->game->env;
    size_t count = sequence->count;
    num largest;
    if (sequence->period || !sequence_largest_take(sequence->game, &largest) || num_le(NUM(count), largest))
        return;

    struct mark mark = arena_mark(&env->scratch);
    size_t longest = sequence->split_parities ? count / 2 : count - 1;
    uint32_t *matches = arena_alloc(&env->scratch, (longest + 1) * sizeof *matches);
    const uint16_t *last = sequence->values + count - 1;
    for (size_t p = 1, window = 0, window_end = 0; p <= longest && !sequence->period; p++) {
        size_t run = 0;
        if (p < window_end) run = matches[p - window] < window_end - p ? matches[p - window] : window_end - p;
        while (p + run < count && *(last - run) == *(last - run - p)) run++;
        matches[p] = (uint32_t)run;
        if (p + run > window_end) {
            window = p;
            window_end = p + run;
        }
        size_t preperiod = count - p - run, start = preperiod ? preperiod : 1;
        size_t end = sequence->split_parities ? 2 * start + p + largest.bits : start + largest.bits;
        if (end + p > count) continue;
        sequence->preperiod = preperiod;
        sequence->period = p;
        sequence->proof_end = end;
        sequence->proved_at = count;
    }
    arena_release(&env->scratch, mark);
}
