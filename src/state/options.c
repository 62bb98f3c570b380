/* A state's distinct options, so that a move can be just its place among them. Lists are kept for the states
 * last asked about, and are only as long as was needed: a state may have more options than memory holds. */
#include <stdlib.h>
#include <string.h>

#include "base/index.h"
#include "state/state.h"

enum { LISTS = 64, OPTION_WORK = 32 };

struct option_list {
    struct sink sink;
    const num *state;
    struct index keys;
    size_t count, width, wanted;
    bool complete;
};

struct option_lists {
    struct option_list at[LISTS];
};

void option_lists_free(struct env *env, struct option_lists *lists) {
    for (size_t i = 0; lists && i < LISTS; i++) index_clear(&lists->at[i].keys);
    env_free(env, lists);
}

static int compare_keys(const void *a, const void *b) {
    const struct key *left = a, *right = b;
    return nums_compare(left->at, right->at, left->count);
}

void state_sort(struct env *env, num *at, size_t count, size_t width) {
    if (!width || count <= width) return;
    const num *copy = arena_copy(&env->scratch, at, count * sizeof *at);
    struct key *states = arena_array(&env->scratch, count / width, sizeof *states);
    for (size_t i = 0; i < count / width; i++) states[i] = (struct key){copy + i * width, width};
    qsort(states, count / width, sizeof *states, compare_keys);
    for (size_t i = 0; i < count / width; i++) memcpy(at + i * width, states[i].at, width * sizeof *at);
}

static bool add_option(struct sink *sink, const num *at, size_t count) {
    struct option_list *list = (struct option_list *)sink;
    struct env *env = list->keys.memory.env;
    struct mark mark = arena_mark(&env->scratch);
    num *sorted = arena_copy(&env->scratch, at, count * sizeof *at);
    sink_spend(env, sink, OPTION_WORK + count);
    state_sort(env, sorted, count, list->width);
    index_add(&list->keys, (struct key){sorted, count});
    arena_release(&env->scratch, mark);
    return list->keys.count < list->wanted;
}

static struct option_list *list_of(struct part state) {
    struct env *env = state.game->env;
    struct state_cache *cache = state_cache_of(state.game);
    if (!cache->lists) {
        cache->lists = env_alloc(env, sizeof *cache->lists);
        for (size_t i = 0; i < LISTS; i++)
            cache->lists->at[i] = (struct option_list){.sink = {add_option, .work_limit = UINT64_MAX},
                                                       .keys.memory.env = env,
                                                       .width = state.game->type->width};
    }
    struct option_list *list = &cache->lists->at[nums_hash(state.at, state.count, 0) % LISTS];
    if (list->state && list->count == state.count && nums_compare(list->state, state.at, state.count) == 0)
        return list;
    list->state = NULL;
    list->complete = false;
    list->count = state.count;
    index_clear(&list->keys);
    list->state = nums_keep(&list->keys.memory, state.at, state.count);
    return list;
}

bool state_option(struct part state, size_t index, struct part *option) {
    struct env *env = state.game->env;
    struct option_list *list = list_of(state);
    if (index >= list->keys.count && !list->complete) {
        struct mark mark = arena_mark(&env->scratch);
        list->wanted = 2 * index + 1;
        list->complete = ((const struct lister *)state.game->type->family)->list(state, &list->sink);
        arena_release(&env->scratch, mark);
    }
    if (index >= list->keys.count) return false;
    struct key key = list->keys.keys[index];
    if (option) *option = (struct part){state.game, key.count, nums_keep(&env->scratch, key.at, key.count)};
    return true;
}

struct finder {
    struct sink sink;
    struct part sought;
};

static bool compare_option(struct sink *sink, const num *at, size_t count) {
    struct part sought = ((struct finder *)sink)->sought;
    struct env *env = sought.game->env;
    struct mark mark = arena_mark(&env->scratch);
    sink_spend(env, sink, 4 + count);
    if (count != sought.count) return true;
    num *sorted = arena_copy(&env->scratch, at, count * sizeof *at);
    state_sort(env, sorted, count, sought.game->type->width);
    bool differs = nums_compare(sorted, sought.at, count) != 0;
    arena_release(&env->scratch, mark);
    return differs;
}

static enum intake pass_run(struct sink *sink, struct even_run run) {
    struct part sought = ((struct finder *)sink)->sought;
    for (size_t i = 0; i < sought.game->type->width; i++) {
        uint64_t first = (uint64_t)run.first[i], last = first + (run.count - 1) * (uint64_t)run.step[i];
        if (sought.count != sought.game->type->width ||
            (sought.at[i].bits < first && sought.at[i].bits < last) ||
            (sought.at[i].bits > first && sought.at[i].bits > last))
            return INTAKE_MORE;
    }
    return INTAKE_DECLINED;
}

bool state_has_option(struct part state, struct part option) {
    struct finder finder = {{compare_option, .run = pass_run, .work_limit = UINT64_MAX}, option};
    return !((const struct lister *)state.game->type->family)->list(state, &finder.sink);
}
