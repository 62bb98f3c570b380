/* Test positions as the lines of a batch. Each candidate is solved as any position is. */
#include <string.h>

#include "api/handles.h"
#include "api/notation.h"
#include "api/template.h"
#include "table/sampler.h"

enum { DEFAULT_SIZE = 20, MOST_SIZE = 100000000 };

struct order {
    struct env *env;
    struct sampler sampler;
    uint64_t size, heaps;
    const char *each, *until;
    struct fields closing;
    bool cases, length_prefixed;
    struct game *game; /* if there is no template */
    unsigned flags;
    nimber_position *position, *left;
    nimber_answer *answer;
    const nimber_move *move;
};

static uint64_t read_count(struct env *env, const char *name, const char *value, uint64_t least,
                           uint64_t most) {
    struct scan scan = scan_new(env, value);
    uint64_t count = 0;
    bool valid =
        is_digit(*skip_spaces(scan.at)) && num_to_u64(scan_number(&scan), &count) && !*skip_spaces(scan.at);
    if (!valid || count < least || count > most)
        env_fail(env, NIMBER_BAD_INPUT, "%s must be a whole number from %llu to %llu, not \"%.40s\"", name,
                 (unsigned long long)least, (unsigned long long)most, value);
    return count;
}

static void set(struct order *order, const char *name, const char *value) {
    struct env *env = order->env;
    struct scan scan = scan_new(env, value);
    if (strcmp(name, "size") == 0)
        order->size = read_count(env, name, value, 1, MOST_SIZE);
    else if (strcmp(name, "seed") == 0)
        order->sampler.random = read_count(env, name, value, 0, UINT64_MAX);
    else if (strcmp(name, "heaps") == 0)
        order->heaps = read_count(env, name, value, 1, MAX_HEAPS);
    else if (strcmp(name, "cases") == 0)
        order->cases = true;
    else if (strcmp(name, "length-prefixed") == 0)
        order->length_prefixed = true;
    else if (strcmp(name, "each") == 0)
        template_check(env, order->each = scan.at);
    else if (strcmp(name, "until") != 0)
        env_fail(env, NIMBER_BAD_INPUT, "a sample has no setting called \"%.40s\"", name);
    else if (strpbrk(order->until = value, "\r\n") ||
             !(order->closing = read_fields(&scan, "$*", false)).count)
        env_fail(env, NIMBER_BAD_INPUT, "the line that ends the input must be one line, and not blank");
}

/* With more heaps than ranges, the ranges repeat. */
static struct box read_box(struct order *order, struct scan *scan) {
    struct box box = read_ranges(scan);
    if (!order->heaps) return box;
    if (order->heaps % box.count)
        env_fail(order->env, NIMBER_BAD_INPUT, "%llu heaps cannot share %zu ranges evenly",
                 (unsigned long long)order->heaps, box.count);
    num *low = nums_new(order->env, order->heaps), *high = nums_new(order->env, order->heaps);
    for (size_t i = 0; i < order->heaps; i++) {
        low[i] = box.low[i % box.count];
        high[i] = box.high[i % box.count];
    }
    return (struct box){order->heaps, low, high};
}

static struct fields fields_of(const struct order *order, const num *at) {
    struct fields fields = {0};
    for (size_t i = 0; i < order->sampler.box.count; i++)
        PUSH(&order->env->scratch, &fields, num_text(order->env, at[i]));
    return fields;
}

static bool is_closing(const struct order *order, const num *at) {
    size_t count = order->sampler.box.count;
    if (order->length_prefixed)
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
    struct part term =
        order->game ? term_of_numbers(order->game, at, order->sampler.box.count) : (struct part){0};
    position_assign(order->position, order->game ? (struct position){&term, 1}
                                                 : template_fill(&order->position->handle.context->engine,
                                                                 order->each, fields_of(order, at)));
    return attempt_end(&attempt) == NIMBER_OK;
}

static bool judge(void *user, const num *at, enum outcome *outcome) {
    struct order *order = user;
    env_restart_clock(order->env);
    if (!order->game) context_tidy(order->position->handle.context);
    if (is_closing(order, at) || !set_position(order, at)) return false;
    if (nimber_solve(order->answer, order->position, order->flags & (NIMBER_MISERE | NIMBER_GUESS)))
        env_raise(order->env, &order->env->failure);
    *outcome = verdict_outcome(&order->answer->verdict);
    return true;
}

/* Each number that the move changes is looked for among the fields, from its own place on. */
static void follow_move(const struct order *order, num *at) {
    struct position before = order->position->handle.position, after = order->left->handle.position;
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
    if (index == 1 && game && game->type->skip_winners && order->sampler.box.count <= 2) {
        game->type->skip_winners(game, order->flags & NIMBER_MISERE, order->sampler.box, at);
        return true;
    }
    if (index && order->answer->verdict.basis == NIMBER_BY_GUESS) return false;
    if (!index) order->move = NULL;
    nimber_status status = nimber_answer_next(order->answer, &order->move);
    if (status == NIMBER_OK && order->move) status = nimber_move_apply(order->move, order->left);
    if (status != NIMBER_OK && status != NIMBER_NO_THEORY && status != NIMBER_TOO_LARGE)
        env_raise(order->env, &order->env->failure);
    if (status == NIMBER_OK && order->move) follow_move(order, at);
    return status == NIMBER_OK && order->move;
}

static void add_sample(const struct order *order, struct sample sample, struct text *text) {
    static const nimber_winner winners[] = {
        [LOSES] = NIMBER_SECOND, [WINS] = NIMBER_FIRST, [DRAWS] = NIMBER_DRAW};
    bool json = order->flags & NIMBER_JSON;
    if (order->length_prefixed) text_format(text, "%zu\n", order->sampler.box.count);
    text_add(text, json ? "{\"at\":[\"" : "");
    for (size_t i = 0; i < order->sampler.box.count; i++) {
        text_add(text, !i ? "" : json ? "\",\"" : " ");
        text_num(text, sample.at[i]);
    }
    if (json) text_format(text, "\"],\"winner\":\"%s\"}", winner_name(winners[sample.outcome]));
    text_add(text, "\n");
}

static void read_order(struct order *order, nimber_context *context, const char *request,
                       const char *const *settings) {
    struct env *env = order->env;
    for (; settings && *settings; settings += 2) set(order, settings[0], settings[1] ? settings[1] : "");
    if (order->flags & NIMBER_JSON && (order->cases || order->length_prefixed || order->until))
        env_fail(env, NIMBER_BAD_INPUT,
                 "JSON has one object a line, so it takes no count, length or closing line");
    struct scan scan = scan_new(env, request);
    if (order->each && game_begins(skip_spaces(scan.at)))
        env_fail(env, NIMBER_BAD_INPUT, "give a game or a template, not both");
    if (!order->each) order->game = read_game(&context->engine, &scan);
    if (order->game && !takes_numbers(order->game))
        env_fail(env, NIMBER_BAD_INPUT,
                 "the positions of %s are not plain numbers: give a template, as in 'cram $1x$2'",
                 order->game->type->name);
    order->sampler.box = read_box(order, &scan);
    /* A fault that all positions share is best told in its own words. */
    struct box box = order->sampler.box;
    if (set_position(order, box.high)) return;
    struct failure failure = env->failure;
    if (set_position(order, box.low) ||
        (order->game && order->game->type->adopt &&
         !(box.count % (order->game->type->width + !order->game->type->width))))
        return;
    env_raise(env, &failure);
}

static nimber_status make_sample(struct order *order, const char *request, const char *const *settings,
                                 nimber_writer *write, void *user) {
    struct env *env = order->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    if (!order->position || !order->left || !order->answer) env_out_of_memory(env);
    context_tidy(order->position->handle.context);
    read_order(order, order->position->handle.context, request, settings);
    const struct sample *samples = sampler_run(&order->sampler, order->size);
    for (size_t i = 0; i < order->size; i++) {
        struct mark mark = arena_mark(&env->scratch);
        struct text text = text_new(env);
        env_restart_clock(env);
        if (!i && order->cases) text_format(&text, "%llu\n", (unsigned long long)order->size);
        add_sample(order, samples[i], &text);
        if (i + 1 == order->size && order->until) text_format(&text, "%s\n", order->until);
        if (!write(user, text.at, text.length))
            env_fail(env, NIMBER_SYSTEM, "the sample could not be written");
        arena_release(&env->scratch, mark);
        env_tick(env, 64);
    }
    return attempt_end(&attempt);
}

nimber_status nimber_sample(nimber_context *context, const char *request, const char *const *settings,
                            unsigned flags, nimber_writer *write, void *user, const char **note) {
    struct order order = {
        &context->env,
        {&context->env, .random = 1, .user = &order, .judge = judge, .next_losing = next_losing},
        DEFAULT_SIZE,
        .flags = flags,
        .position = nimber_position_new(context),
        .left = nimber_position_new(context),
        .answer = nimber_answer_new(context)};
    nimber_status status = make_sample(&order, request, settings, write, user);
    nimber_position_free(order.position);
    nimber_position_free(order.left);
    nimber_answer_free(order.answer);
    if (note) *note = status == NIMBER_OK ? order.sampler.note : NULL;
    return status;
}
