/* Heap by heap. Mostly a new heap can pretend to be an element that there is already, and the verifier finds
 * it. Otherwise the quotient is computed anew as a diagram, and then verified from the first heap on. */
#include "engine/misere/quotient.h"

#include <string.h>

#include "engine/misere/verifier.h"
#include "engine/position.h"

enum { LISTING = 48 }; /* steps for one move */

struct quotients {
    struct game *game;
    struct arena memory;
    struct effort effort;
    struct quotient *last;
    struct diagram diagram;
    struct verifier verifier;
    bool verified;           /* the verifier has the last quotient, with all its heaps */
    bool outgrown;           /* no element of that will do for the next heap */
    struct options *options; /* of the first MOST_LEVELS heaps */
    size_t listed, options_room;
    size_t pieces; /* the most that a move has left */
    size_t review_at;
    struct failure end; /* why it can go no further, if so */
    struct {
        nimber_status status;
        uint64_t budget;
        struct limits limits;
    } cut; /* the last try, if a limit ended it */
};

element pretension_of(struct env *env, const struct quotient *quotient, num heap) {
    if (num_small(heap)) return pretension(quotient, heap.bits);
    num past = num_mod(env, num_sub(env, heap, NUM(quotient->preperiod)), NUM(quotient->period));
    return pretension(quotient, quotient->preperiod + past.bits);
}

static bool is_position(struct part part) {
    return !part.game->type->rules.adopt || !part.game->type->rules.adopt(&part);
}

static struct options list_options(struct quotients *quotients, size_t heap) {
    struct env *env = quotients->game->env;
    struct part part = TERM(quotients->game, NUM(heap));
    struct options options = {0};
    if (!is_position(part)) return options;
    for (struct move move = {0}; part.game->type->rules.next(part, &move);) {
        struct part left = part_after(part, move);
        size_t pieces = 0;
        for (size_t i = 0; i < left.count; i++) {
            if (left.game != part.game || num_le(part.at[0], left.at[i]))
                env_fail(env, NIMBER_NO_THEORY,
                         _("a move there leaves %s, not smaller heaps of the same game"), term_brief(left));
            if (num_is(left.at[i], 0)) continue;
            PUSH(&env->scratch, &options, (uint32_t)left.at[i].bits);
            pieces++;
        }
        PUSH(&env->scratch, &options, 0);
        if (pieces > quotients->pieces) quotients->pieces = pieces;
        spend(env, &quotients->effort, LISTING);
    }
    return options;
}

static struct options options_of(struct quotients *quotients, size_t heap) {
    if (heap < quotients->listed) return quotients->options[heap];
    struct options options = list_options(quotients, heap);
    if (heap >= MOST_LEVELS) return options;
    quotients->options = env_reserve(quotients->game->env, quotients->options, &quotients->options_room,
                                     heap + 1, sizeof options);
    if (options.count)
        options.at = arena_copy(&quotients->memory, options.at, options.count * sizeof *options.at);
    return quotients->options[quotients->listed++] = options;
}

static void verify(struct quotients *quotients, const struct quotient *quotient) {
    struct env *env = quotients->game->env;
    quotients->verified = false;
    verifier_start(&quotients->verifier, quotient->monoid);
    for (size_t heap = 0; heap < quotient->count; heap++) {
        struct mark mark = arena_mark(&env->scratch);
        struct options options = options_of(quotients, heap);
        element x = quotient->pretensions[heap];
        if (options.count ? !verifier_add(&quotients->verifier, quotient->pretensions, options, x, x, &x) : x)
            env_fail(env, NIMBER_NO_THEORY, _("the monoid that was computed fails its verification"));
        arena_release(&env->scratch, mark);
    }
}

static void grow(struct quotients *quotients, size_t heap) {
    struct env *env = quotients->game->env;
    struct arena *memory = &quotients->memory;
    if (heap >= MOST_LEVELS) env_fail(env, NIMBER_TOO_LARGE, _("it still grows past heap %d"), MOST_LEVELS);
    options_of(quotients, heap);
    struct quotient next = {quotients->game,
                            .pretensions = arena_array(&env->scratch, heap + 1, sizeof(element)),
                            .count = heap + 1, .room = heap + 1, .earlier = quotients->last};
    quotients->diagram.options = quotients->options;
    next.monoid = diagram_quotient(&quotients->diagram, (uint32_t)heap, next.pretensions);
    verify(quotients, &next);
    size_t order = next.monoid.order;
    next.monoid.products = arena_copy(memory, next.monoid.products, order * order * sizeof(element));
    next.monoid.loses = arena_copy(memory, next.monoid.loses, order * sizeof(bool));
    next.pretensions = arena_copy(memory, next.pretensions, next.count * sizeof(element));
    quotients->last = arena_copy(memory, &next, sizeof next);
    quotients->verifier.monoid = next.monoid;
    quotients->verified = true;
    quotients->outgrown = false;
}

static bool fit(struct quotients *quotients, size_t heap) {
    struct quotient *last = quotients->last;
    struct options options = options_of(quotients, heap);
    element x = 0;
    if (last->count == last->room)
        last->pretensions =
            arena_grow(&quotients->memory, last->pretensions, last->count, &last->room, heap + 1, sizeof x);
    if (!quotients->verified) verify(quotients, last);
    quotients->verified = true;
    if (options.count &&
        !verifier_add(&quotients->verifier, last->pretensions, options, 0, last->monoid.order - 1, &x))
        return false;
    last->pretensions[last->count++] = x;
    return true;
}

/* The periodicity theorem. Let a move take at most t and leave at most m heaps. If heaps n and n + p have the
 * same element for s <= n < ms + (m - 1)p + t, with s >= 1, then past that their options have the same
 * elements too: the largest piece of a split is in the periodic part. So the verifier learns nothing from n +
 * p. */
static void seek_period(struct quotients *quotients) {
    struct quotient *last = quotients->last;
    const struct game *game = quotients->game;
    size_t count = last->count, pieces = quotients->pieces + !quotients->pieces;
    num take;
    if (!game->type->theory.largest_take || !game->type->theory.largest_take(game, &take) ||
        num_le(NUM(count), num_add(game->env, take, NUM(3))))
        return;
    for (size_t period = 1; pieces * (1 + period) + take.bits <= count; period++) {
        size_t start = count - period;
        while (start && last->pretensions[start - 1] == last->pretensions[start - 1 + period]) start--;
        env_tick(game->env, count - period - start + 1);
        if (pieces * (start + !start + period) + take.bits > count) continue;
        last->preperiod = start;
        last->period = period;
        return;
    }
}

static void add_heap(void *data) {
    struct quotients *quotients = data;
    size_t heap = quotients->last ? quotients->last->count : 0;
    if (heap == UINT32_MAX) env_fail(quotients->game->env, NIMBER_TOO_LARGE, _("no period shows"));
    spend(quotients->game->env, &quotients->effort, LISTING);
    quotients->outgrown = quotients->outgrown || !heap || !fit(quotients, heap);
    if (quotients->outgrown) grow(quotients, heap);
    if (heap < quotients->review_at) return;
    seek_period(quotients);
    quotients->review_at = heap + heap / 64;
}

static struct quotients *quotients_of(struct game *game) {
    if (game->quotients) return game->quotients;
    struct quotients *quotients = game->quotients = env_alloc(game->env, sizeof *quotients);
    *quotients = (struct quotients){game, .memory.env = game->env,
                                    .diagram = {&quotients->effort, .nodes.memory.env = game->env},
                                    .verifier = {&quotients->effort, .memory.env = game->env}};
    return quotients;
}

void quotient_extend(struct game *game, num heap, uint64_t budget) {
    struct env *env = game->env;
    struct quotients *quotients = quotients_of(game);
    quotients->effort.budget = budget;
    while (!quotient_covering(game, heap)) {
        if (quotients->end.status) env_raise(env, &quotients->end);
        struct mark mark = arena_mark(&env->scratch);
        nimber_status status = env_try(env, add_heap, quotients);
        arena_release(&env->scratch, mark);
        bool may_resume = status == NIMBER_TIME || status == NIMBER_MEMORY || status == NIMBER_CANCELLED ||
                          status == NIMBER_SYSTEM;
        if (status && !may_resume) quotients->end = env->failure;
        if (status == NIMBER_MEMORY) quotients->verified = false;
        if (quotients->end.status || status == NIMBER_MEMORY || (!status && quotients->last->period))
            diagram_clear(&quotients->diagram);
        if (status) env_raise(env, &env->failure);
    }
}

struct extension {
    struct game *game;
    num heap;
    uint64_t budget;
};

static void extend(void *data) {
    const struct extension *extension = data;
    quotient_extend(extension->game, extension->heap, extension->budget);
}

/* Half of the time limit is left to search. */
void quotient_try(struct game *game, num heap, uint64_t budget) {
    struct env *env = game->env;
    struct quotients *quotients = quotients_of(game);
    if (quotient_covering(game, heap) || quotients->end.status || quotients->effort.spent >= budget) return;
    if (quotients->cut.status && budget <= quotients->cut.budget &&
        !env_allows_more(env, quotients->cut.limits))
        return;
    nimber_status status =
        env_venture(env, env_share(env, UINT64_MAX / 4, 2), extend, &(struct extension){game, heap, budget});
    quotients->cut.status = quotients->end.status || quotients->effort.spent >= budget ? NIMBER_OK : status;
    quotients->cut.budget = budget;
    quotients->cut.limits = env_limits(env);
}

nimber_status quotient_cut_short(const struct game *game) {
    return game->quotients ? game->quotients->cut.status : NIMBER_OK;
}

const struct quotient *quotient_reached(const struct game *game) {
    return game->quotients ? game->quotients->last : NULL;
}

const struct quotient *quotient_covering(const struct game *game, num heap) {
    const struct quotient *quotient = quotient_reached(game);
    if (!quotient || (!quotient->period && num_le(NUM(quotient->count), heap))) return NULL;
    while (quotient->earlier && num_lt(heap, NUM(quotient->earlier->count))) quotient = quotient->earlier;
    return quotient;
}

void quotient_drop(struct game *game) {
    struct quotients *quotients = game->quotients;
    if (!quotients) return;
    diagram_clear(&quotients->diagram);
    arena_free(&quotients->verifier.memory);
    arena_free(&quotients->memory);
    env_free(game->env, quotients->options);
    env_free(game->env, quotients);
    game->quotients = NULL;
}
