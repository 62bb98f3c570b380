/* Each candidate is solved as any position is. */
#include "solve/sample/order.h"

#include <string.h>

#include "solve/answer.h"
#include "solve/notation/notation.h"
#include "solve/notation/template.h"

enum { DEFAULT_SIZE = 20 };

struct order {
    struct env *env;
    nimber_context *context;
    const struct settings *settings;
    struct sampler sampler;
    struct fields closing;
    struct game *game; /* if there is no template */
    unsigned flags;
    struct part term;
    struct position position; /* at hand */
    nimber_answer *answer;
};

/* With more heaps than ranges, the ranges repeat. */
static struct box read_box(struct order *order, struct scan *scan) {
    struct box box = read_ranges(scan);
    if (!order->settings->heaps) return box;
    if (order->settings->heaps % box.count)
        env_fail(order->env, NIMBER_BAD_INPUT, "%llu heaps cannot share %zu ranges evenly",
                 (unsigned long long)order->settings->heaps, box.count);
    num *low = nums_new(order->env, order->settings->heaps),
        *high = nums_new(order->env, order->settings->heaps);
    for (size_t i = 0; i < order->settings->heaps; i++) {
        low[i] = box.low[i % box.count];
        high[i] = box.high[i % box.count];
    }
    return (struct box){order->settings->heaps, low, high};
}

static struct fields fields_of(const struct order *order, const num *at) {
    struct fields fields = {0};
    for (size_t i = 0; i < order->sampler.box.count; i++)
        PUSH(&order->env->scratch, &fields, num_text(order->env, at[i]));
    return fields;
}

static bool is_closing(const struct order *order, const num *at) {
    size_t count = order->sampler.box.count;
    if (order->settings->length_prefixed)
        return order->closing.count == 1 && strcmp(*order->closing.at, num_text(order->env, NUM(count))) == 0;
    bool same = order->closing.count == count;
    for (size_t i = 0; same && i < count; i++)
        same = strcmp(order->closing.at[i], num_text(order->env, at[i])) == 0;
    return same;
}

/* False if the game refuses these numbers. */
static bool set_position(struct order *order, const num *at) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(order->env, &attempt)) {
        if (order->env->failure.status != NIMBER_BAD_INPUT) env_raise(order->env, &order->env->failure);
        return false;
    }
    if (order->game) order->term = term_of_numbers(order->game, at, order->sampler.box.count);
    order->position =
        order->game ? (struct position){&order->term, 1}
                    : template_fill(&order->context->engine, order->settings->each, fields_of(order, at));
    attempt_keep(&attempt);
    return true;
}

static bool judge(void *user, const num *at, enum outcome *outcome) {
    struct order *order = user;
    struct mark mark = arena_mark(&order->env->scratch);
    env_restart_clock(order->env);
    if (!order->game) context_tidy(order->context);
    if (is_closing(order, at) || !set_position(order, at)) return false;
    order->answer =
        spare_answer(order->context, order->position, order->flags & (NIMBER_MISERE | NIMBER_GUESS));
    *outcome = verdict_outcome(&order->answer->judgement.verdict);
    arena_release(&order->env->scratch, mark);
    return true;
}

/* Each number that the move changes is looked for among the fields, from its own place on. */
static void follow_move(const struct order *order, const nimber_move *move, num *at) {
    struct position before = order->answer->handle.position, after = move_result(move);
    size_t count = order->sampler.box.count;
    for (size_t term = 0; term < before.count && term < after.count; term++)
        for (size_t i = 0; i < before.terms[term].count && i < after.terms[term].count; i++) {
            num old = before.terms[term].at[i], new = after.terms[term].at[i];
            size_t passed = num_eq(old, new) ? count : 0;
            while (passed < count && !num_eq(at[(i + passed) % count], old)) passed++;
            if (passed < count) at[(i + passed) % count] = num_keep(&order->env->scratch, new);
        }
}

/* A winning move may change the form of a position, as Fibonacci Nim's sets a limit. So if the first does not
 * serve, a game that can skip to its next losing position does that too. */
static bool next_losing(void *user, size_t index, num *at) {
    struct order *order = user;
    struct game *game = order->game;
    if (index == 1 && game && game->type->theory.skip_winners && order->sampler.box.count <= 2) {
        game->type->theory.skip_winners(game, order->flags & NIMBER_MISERE, order->sampler.box, at);
        return true;
    }
    if (index && order->answer->judgement.verdict.basis == NIMBER_BY_GUESS) return false;
    struct attempt attempt;
    if (ATTEMPT_FAILS(order->env, &attempt)) {
        nimber_status status = order->env->failure.status;
        if (status != NIMBER_NO_THEORY && status != NIMBER_TOO_LARGE)
            env_raise(order->env, &order->env->failure);
        return false;
    }
    const nimber_move *move = answer_next(order->answer, !index);
    if (move) follow_move(order, move, at);
    attempt_keep(&attempt);
    return move;
}

static void read_order(struct order *order, const char *request) {
    struct env *env = order->env;
    if (order->flags & NIMBER_JSON &&
        (order->settings->cases || order->settings->length_prefixed || order->settings->until))
        env_fail(env, NIMBER_BAD_INPUT,
                 "JSON has one object a line, so it takes no count, length or closing line");
    struct scan closing = scan_new(env, or_else(order->settings->until, ""));
    order->closing = read_fields(&closing, "$*", false);
    struct scan scan = scan_new(env, request);
    if (order->settings->each && game_begins(skip_spaces(scan.at)))
        env_fail(env, NIMBER_BAD_INPUT, "give a game or a template, not both");
    if (!order->settings->each) order->game = read_game(&order->context->engine, &scan);
    if (order->game && !takes_numbers(order->game))
        env_fail(env, NIMBER_BAD_INPUT,
                 "the positions of %s are not plain numbers: give a template, as in 'cram $1x$2'",
                 order->game->type->name);
    order->sampler.box = read_box(order, &scan);
    /* A fault that all positions share is best told in its own words. */
    struct box box = order->sampler.box;
    if (set_position(order, box.high)) return;
    struct failure failure = env->failure;
    if (!set_position(order, box.low) && !(order->game && may_have_gaps(order->game, box.count)))
        env_raise(env, &failure);
}

struct samples_made make_samples(nimber_context *context, const char *request, const char *const *settings,
                                 unsigned flags) {
    struct env *env = &context->env;
    struct settings *chosen = &context->sample_settings;
    struct order order = {env,
                          context,
                          chosen,
                          {env, .user = &order, .judge = judge, .next_losing = next_losing},
                          .flags = flags};
    context_tidy(context);
    settings_clear(env, chosen);
    *chosen = (struct settings){.size = DEFAULT_SIZE, .seed = 1};
    for (; settings && *settings; settings += 2)
        settings_set(env, chosen, OF_SAMPLE, settings[0], settings[1]);
    order.sampler.random = chosen->seed;
    read_order(&order, request);
    const struct sample *samples = sampler_run(&order.sampler, chosen->size);
    return (struct samples_made){samples, chosen->size, order.sampler.box.count, order.sampler.note};
}
