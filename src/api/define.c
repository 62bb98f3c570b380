/* Games that the caller defines, by a rule's text or by a function. */
#include <string.h>

#include "api/handles.h"
#include "base/unicode.h"
#include "games/games.h"
#include "rule/rule.h"

struct callback {
    nimber_lister *list;
    void *user;
    bool splits;
};

/* A failure waits here until the caller's function has returned, so that nothing jumps through it. */
struct nimber_options {
    struct part state;
    struct sink *sink;
    bool enough;
    struct failure failure;
};

static void check_name(struct env *env, const char *name) {
    size_t length = strlen(name);
    if (!length || word_length(name) != length || !is_plain_text(name) ||
        strcmp(scan_new(env, name).at, name) != 0)
        env_fail(env, NIMBER_BAD_INPUT,
                 "a game's name is letters, perhaps with hyphens between, and \"%.40s\" is not", name);
    if (game_type_named(name, length) || word_among(name, length, "none misere misère"))
        env_fail(env, NIMBER_BAD_INPUT, "the name %s is taken", name);
}

nimber_status nimber_define_rule(nimber_context *context, const char *name, const char *rule) {
    struct env *env = &context->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    context_tidy(context);
    check_name(env, name);
    source_publish(&context->engine, rule_source(&context->engine, name, scan_new(env, rule).at, NULL), name);
    return attempt_end(&attempt);
}

static bool pass_on(const nimber_options *options, const uint64_t *numbers, size_t count) {
    struct game *game = options->state.game;
    const struct callback *callback = source_of(game->type)->data;
    size_t width = options->state.count;
    if (count % width || (count > width && !callback->splits))
        env_fail(game->env, NIMBER_BAD_INPUT, "an option of %s has %zu numbers, and %s",
                 term_brief(options->state), count,
                 count % width ? format(game->env, "a part has %zu", width) : "NIMBER_SPLITS was not given");
    num *at = nums_new(game->env, count);
    for (size_t i = 0; i < count; i++) at[i] = num_from_u64(game->env, numbers[i]);
    return options->sink->option(options->sink, at, count);
}

bool nimber_option(nimber_options *options, const uint64_t *numbers, size_t count) {
    struct env *env = options->state.game->env;
    struct attempt attempt;
    if (options->enough) return false;
    options->enough = true;
    if (ATTEMPT_FAILS(env, &attempt)) {
        options->failure = env->failure;
        return false;
    }
    options->enough = !pass_on(options, numbers, count);
    attempt_end(&attempt);
    return !options->enough;
}

/* The caller's function may be slow, so the clock is read after each call. */
static bool list(struct part state, struct sink *sink) {
    struct env *env = state.game->env;
    const struct callback *callback = source_of(state.game->type)->data;
    uint64_t numbers[MOST_STATE_WIDTH];
    for (size_t i = 0; i < state.count; i++)
        if (!num_to_u64(state.at[i], &numbers[i]))
            env_fail(env, NIMBER_BAD_INPUT, "the numbers of %s must be below 2^64", state.game->type->name);
    nimber_options options = {.state = state, .sink = sink};
    bool listed = callback->list(callback->user, numbers, &options);
    if (options.failure.status != NIMBER_OK) env_raise(env, &options.failure);
    env_check(env);
    if (!listed) env_fail(env, NIMBER_SYSTEM, "the options of %s could not be listed", term_brief(state));
    return !options.enough;
}

nimber_status nimber_define_game(nimber_context *context, const char *name, size_t width, unsigned flags,
                                 nimber_lister *lister, void *user) {
    static const struct lister family = {list, "NIMBER_LOOPY would count endless play as a draw"};
    struct env *env = &context->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    context_tidy(context);
    check_name(env, name);
    if (!lister || !width || width > MOST_STATE_WIDTH)
        env_fail(env, NIMBER_BAD_INPUT, "a game needs a function, and from 1 to %d numbers in a part",
                 MOST_STATE_WIDTH);
    struct source *source = source_new(&context->engine, &(struct game_type){.family = &family}, name);
    struct callback callback = {lister, user, flags & NIMBER_SPLITS};
    source->data = arena_copy(&source->memory, &callback, sizeof callback);
    state_type_fill(&source->type, width, flags & NIMBER_LOOPY, callback.splits);
    source->type.usage = source->type.example = string_keep(&source->memory, format(env, "%s N...", name));
    source_publish(&context->engine, source, name);
    return attempt_end(&attempt);
}
