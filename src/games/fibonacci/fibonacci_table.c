/* A higher limit only adds options, so a heap's value rises with the limit. Its steps are the least limit
 * that gives each value from 1 up. */
#include "games/fibonacci/fibonacci.h"

static uint32_t value_at(const struct fibonacci_cache *cache, size_t heap, size_t limit) {
    const uint32_t *steps = cache->steps + cache->first[heap];
    size_t low = 0, high = cache->first[heap + 1] - cache->first[heap];
    if (limit >= heap) return (uint32_t)high;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (steps[middle] <= limit)
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)low;
}

/* `seen` holds, for each value, the last heap that had an option of it. */
static void add_heap(struct game *game, struct fibonacci_cache *cache, size_t *seen) {
    size_t heap = cache->heaps, factor = num_size(num_min(game->param[0], NUM(heap))), value = 0;
    cache->first = env_reserve(game->env, cache->first, &cache->first_room, heap + 2, sizeof *cache->first);
    if (!heap) cache->first[0] = 0;
    size_t first = cache->first[heap];
    cache->steps =
        env_reserve(game->env, cache->steps, &cache->step_room, first + heap + 1, sizeof *cache->steps);
    for (size_t take = 1; take <= heap; take++)
        for (seen[value_at(cache, heap - take, factor * take)] = heap; seen[value] == heap;)
            cache->steps[first + value++] = (uint32_t)take;
    cache->first[++cache->heaps] = first + value;
    env_tick(game->env, heap);
}

uint32_t fibonacci_value(struct game *game, size_t heap, size_t limit) {
    struct fibonacci_cache *cache = fibonacci_cache_of(game);
    size_t *seen = heap < cache->heaps ? NULL : arena_array(&game->env->scratch, heap + 2, sizeof *seen);
    while (cache->heaps <= heap) add_heap(game, cache, seen);
    return value_at(cache, heap, limit);
}
