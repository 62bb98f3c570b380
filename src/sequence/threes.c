/* Values where a move may leave three heaps. For each number of counters there is a bit set of the values
 * that two heaps of that total have. A third heap permutes that set by xor, which moves 64 values at a time.
 * The candidates are tried a word at a time, and a word is left as soon as it is full. */
#include "sequence/kernel.h"

/* The set's word with each bit moved to its place xor `value`. */
static uint64_t word_xor(const struct pair_values *set, size_t word, unsigned value) {
    static const uint64_t lower[] = {0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F,
                                     0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
    word ^= value / 64;
    uint64_t bits = word < set->words ? set->bits[word] : 0;
    for (unsigned i = 0; bits && i < COUNT_OF(lower); i++) {
        uint64_t swapped = (bits & lower[i]) << (1U << i) | (bits >> (1U << i) & lower[i]);
        bits = value >> i & 1 ? swapped : bits;
    }
    return bits;
}

/* Up to `total` counters, whose pieces all have values by now. */
static void list_pairs(struct sequence *sequence, size_t total) {
    struct env *env = sequence->game->env;
    sequence->pairs =
        env_reserve(env, sequence->pairs, &sequence->pair_room, total + 1, sizeof *sequence->pairs);
    for (size_t rest; (rest = sequence->pair_count) <= total; sequence->pair_count++) {
        size_t words = (sequence->width + 63) / 64;
        env_tick(env, rest / 2 + words);
        uint64_t *bits = arena_array(&sequence->memory, words, sizeof *bits);
        for (size_t piece = 1; 2 * piece <= rest; piece++) {
            unsigned value = stored_value(sequence, piece) ^ stored_value(sequence, rest - piece);
            bits[value / 64] |= (uint64_t)1 << value % 64;
        }
        sequence->pairs[rest] = (struct pair_values){bits, words};
    }
}

/* Which of 64 values the heap's options have. */
static uint64_t options_word(const struct sequence *sequence, size_t heap, size_t word) {
    const struct take *end = sequence->takes + sequence->take_count;
    uint64_t seen = 0;
    for (const struct take *take = sequence->takes; take < end && take->amount <= heap; take++) {
        size_t rest = heap - take->amount;
        if (take->leaves & (rest ? LEAVE_ONE : LEAVE_NOTHING) && stored_value(sequence, rest) / 64 == word)
            seen |= (uint64_t)1 << stored_value(sequence, rest) % 64;
        if (take->leaves & LEAVE_TWO) seen |= word_xor(&sequence->pairs[rest], word, 0);
    }
    size_t piece = 1;
    for (; 3 * piece <= heap && seen != UINT64_MAX; piece++)
        for (const struct take *take = sequence->takes; take < end && take->amount + 3 * piece <= heap;
             take++)
            if (take->leaves & LEAVE_THREE)
                seen |= word_xor(&sequence->pairs[heap - take->amount - piece], word,
                                 stored_value(sequence, piece));
    env_tick(sequence->game->env, 4 * piece * sequence->take_count);
    return seen;
}

void threes_fill(const struct job *job) {
    struct sequence *sequence = job->sequence;
    size_t heap = sequence->count, word = 0;
    uint64_t seen;
    list_pairs(sequence, heap);
    while ((seen = options_word(sequence, heap, word)) == UINT64_MAX) word++;
    sequence_append(sequence, (unsigned)(64 * word) + (unsigned)__builtin_ctzll(~seen));
}
