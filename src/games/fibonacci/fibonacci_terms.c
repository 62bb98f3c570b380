/* The fresh heaps that lose (Schwenk): each is the one before, plus the least that is at least a Kth of that.
 * For K = 1 they are the powers of two and for K = 2 the Fibonacci numbers, which need no list. Otherwise
 * they begin 1, 2... K + 1, and only those from there on are listed. */
#include "games/fibonacci/fibonacci.h"
#include "games/golden.h"

#define MOST_FACTOR ((uint64_t)1 << 62)

static num factor(const struct game *game) { return game->param[0]; }
static bool is_golden(const struct game *game) { return num_is(factor(game), 2); }
static bool is_binary(const struct game *game) { return num_is(factor(game), 1); }

static void drop(struct game *game) {
    struct fibonacci_cache *cache = game->cache;
    arena_free(&cache->memory);
    env_free(game->env, cache->losing);
    env_free(game->env, cache->first);
    env_free(game->env, cache->steps);
}

struct fibonacci_cache *fibonacci_cache_of(struct game *game) {
    if (game->cache) return game->cache;
    struct fibonacci_cache *cache = env_alloc(game->env, sizeof *cache);
    *cache = (struct fibonacci_cache){.memory.env = game->env, .addend = 1};
    game->drop_cache = drop;
    return game->cache = cache;
}

/* Up to K, a term is its own index. */
num term_size(struct game *game, uint64_t index) {
    if (is_golden(game)) return fibonacci_number(game->env, size_clamp(index));
    if (is_binary(game)) return num_power(game->env, NUM(2), index);
    if (num_le(NUM(index), factor(game))) return NUM(index);
    const struct fibonacci_cache *cache = game->cache;
    if (!cache || !cache->losing) __builtin_trap(); /* a larger index comes only from the list */
    return cache->losing[index - factor(game).bits - 1];
}

static void list_past(struct game *game, num heap) {
    struct env *env = game->env;
    struct fibonacci_cache *cache = fibonacci_cache_of(game);
    while (!cache->losing_count || num_le(cache->losing[cache->losing_count - 1], heap)) {
        struct mark mark = arena_mark(&env->scratch);
        num last = term_size(game, factor(game).bits + cache->losing_count);
        while (num_lt(num_mul(env, factor(game), term_size(game, cache->addend)), last)) cache->addend++;
        cache->losing =
            env_reserve(env, cache->losing, &cache->losing_room, cache->losing_count + 1, sizeof last);
        cache->losing[cache->losing_count] =
            num_keep(&cache->memory, num_add(env, last, term_size(game, cache->addend)));
        cache->losing_count++;
        arena_release(&env->scratch, mark);
        env_tick(env, 8);
    }
}

/* The index of the largest term that is at most the heap. */
static uint64_t floor_index(struct game *game, num heap) {
    if (num_le(NUM(MOST_FACTOR), num_min(heap, factor(game))))
        env_fail(game->env, NIMBER_TOO_LARGE,
                 _("the heap and the factor both pass 2^62, which is the limit"));
    if (num_le(heap, factor(game))) return heap.bits;
    list_past(game, heap);
    const struct fibonacci_cache *cache = game->cache;
    size_t low = 0;
    for (size_t high = cache->losing_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (num_le(cache->losing[middle], heap))
            low = middle + 1;
        else
            high = middle;
    }
    return factor(game).bits + low;
}

struct terms heap_terms(struct game *game, num heap) {
    struct env *env = game->env;
    if (is_golden(game)) {
        struct zeckendorf terms = zeckendorf_terms(env, heap);
        uint64_t *at = arena_array(&env->scratch, terms.count + 1, sizeof *at);
        for (size_t i = 0; i < terms.count; i++) at[i] = terms.at[i];
        return (struct terms){at, terms.count};
    }
    size_t most = num_bit_length(heap) + 1, first = most;
    uint64_t *at = arena_array(&env->scratch, most, sizeof *at);
    for (size_t bit = most - 1; is_binary(game) && bit--;)
        if (num_bit(heap, bit)) at[--first] = bit;
    while (!is_binary(game) && !num_is(heap, 0))
        heap = num_sub(env, heap, term_size(game, at[--first] = floor_index(game, heap)));
    return (struct terms){at + first, most - first};
}

uint64_t least_term(struct game *game, num heap) {
    if (is_binary(game)) return num_trailing_zeros(heap);
    return is_golden(game) ? zeckendorf_least(game->env, heap) : heap_terms(game, heap).at[0];
}

num heap_tail(struct game *game, num heap, uint64_t index) {
    if (is_golden(game)) return zeckendorf_tail(game->env, heap, size_clamp(index));
    if (is_binary(game)) return num_mod(game->env, heap, term_size(game, index + 1));
    struct terms terms = heap_terms(game, heap);
    num sum = NUM(0);
    for (size_t i = 0; i < terms.count && terms.at[i] <= index; i++)
        sum = num_add(game->env, sum, term_size(game, terms.at[i]));
    return sum;
}

/* For K = 2 the gaps alone decide: with a tail ending at index k, twice the tail is always below F(k + 3),
 * and is below F(k + 2) when it is `light`. For K = 1 every tail wins. */
struct terms winning_tails(struct game *game, num heap) {
    struct terms terms = heap_terms(game, heap), tails = {terms.at, 0};
    bool light = true;
    num sum = NUM(0);
    for (size_t i = 0; i < terms.count; i++) {
        bool last = i + 1 == terms.count, wins = true;
        uint64_t gap = last ? UINT64_MAX : terms.at[i + 1] - terms.at[i];
        if (is_golden(game)) {
            wins = light || gap > 2;
            if (gap != 3) light = gap > 3;
        } else if (!is_binary(game) && !last) {
            sum = num_add(game->env, sum, term_size(game, terms.at[i]));
            wins = num_lt(num_mul(game->env, factor(game), sum), term_size(game, terms.at[i + 1]));
        }
        if (wins) tails.at[tails.count++] = terms.at[i];
    }
    return tails;
}

num losing_ceiling(struct game *game, num heap) {
    if (is_golden(game)) return fibonacci_ceiling(game->env, heap);
    if (num_le(heap, factor(game))) return heap;
    num below = num_dec(game->env, heap);
    if (!is_binary(game)) list_past(game, below);
    return term_size(game, is_binary(game) ? num_bit_length(below) : floor_index(game, below) + 1);
}
