/* Games that the caller defines, by a rule's text or by a function. */
#include <string.h>

#include "base/unicode.h"
#include "rule/parser.h"
#include "rule/rule.h"
#include "solve/context.h"

enum { REMEMBERED = 1024 };

/* The options that were listed for a state, as hashes: of the first, and of all so far. */
struct listing {
    uint64_t state, first, all, count;
    bool whole;
};

struct callback {
    nimber_lister *list;
    void *user;
    bool splits;
    struct listing recent[REMEMBERED]; /* by the state's hash */
};

/* A failure waits here until the caller's function has returned, so that nothing jumps through it. */
struct nimber_options {
    struct part state;
    struct sink *sink;
    bool enough, differs;
    struct listing listing, earlier;
    struct failure failure;
};

/* It may be that of a built-in game, so that a new one breaks no program. */
static void check_name(struct env *env, const char *name) {
    size_t length = strlen(name);
    if (!length || word_length(name) != length || !is_plain_text(name) ||
        strcmp(scan_new(env, name).at, name) != 0)
        env_fail(env, NIMBER_BAD_INPUT,
                 _("a game's name is letters, perhaps with hyphens between, and \"%.40s\" is not"), name);
    if (word_among(name, length, "none misere misère"))
        env_fail(env, NIMBER_BAD_INPUT, _("the name %s is taken"), name);
}

void define_rule(nimber_context *context, const char *name, const char *rule) {
    context_tidy(context);
    check_name(&context->env, name);
    source_publish(&context->engine,
                   rule_source(&context->engine, name, scan_new(&context->env, rule).at, NULL), name);
}

static void note_option(nimber_options *options, const num *at, size_t count) {
    struct listing *now = &options->listing;
    const struct listing *earlier = &options->earlier;
    now->all = nums_hash(at, count, now->all + count + 1);
    if (!now->count++) now->first = now->all;
    options->differs |= (earlier->count && now->first != earlier->first) ||
                        (now->count == earlier->count && now->all != earlier->all) ||
                        (now->count > earlier->count && earlier->whole);
}

static bool pass_on(nimber_options *options, const uint64_t *numbers, size_t count) {
    struct game *game = options->state.game;
    const struct callback *callback = source_of(game->type)->data;
    size_t width = options->state.count;
    if (count % width || (count > width && !callback->splits))
        env_fail(game->env, NIMBER_BAD_INPUT,
                 count % width ? _("an option of %s has %zu numbers, and a part has %zu")
                               : _("an option of %s has %zu numbers, and NIMBER_SPLITS was not given"),
                 term_brief(options->state), count, width);
    num *at = nums_new(game->env, count);
    for (size_t i = 0; i < count; i++) at[i] = num_from_u64(game->env, numbers[i]);
    note_option(options, at, count);
    return options->sink->option(options->sink, at, count);
}

bool list_option(nimber_options *options, const uint64_t *numbers, size_t count) {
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

static void condemn(struct part state) {
    struct source *source = source_of(state.game->type)->origin;
    source->fault = string_keep(
        &source->memory,
        format(
            state.game->env,
            _("the function must list the same options each time, in the same order, and for %s it did not: "
              "its data may have changed, or a cache in it may hold an iterator that is spent"),
            term_brief(state)));
}

/* The caller's function may be slow, so the clock is read after each call. The search lists a state several
 * times, and would go wrong in silence if the lists differed; so each is held against a recent one. */
static bool list(struct part state, struct sink *sink) {
    struct env *env = state.game->env;
    struct callback *callback = source_of(state.game->type)->data;
    uint64_t hash = nums_hash(state.at, state.count, 0);
    struct listing *recent = &callback->recent[hash % REMEMBERED];
    uint64_t numbers[MOST_STATE_WIDTH];
    for (size_t i = 0; i < state.count; i++)
        if (!num_to_u64(state.at[i], &numbers[i]))
            env_fail(env, NIMBER_BAD_INPUT, _("the numbers of %s must be below 2^64"),
                     state.game->type->name);
    nimber_options options = {.state = state, .sink = sink, .listing.state = hash};
    if (recent->state == hash) options.earlier = *recent;
    bool listed = callback->list(callback->user, numbers, &options);
    if (options.failure.status != NIMBER_OK) env_raise(env, &options.failure);
    env_check(env);
    if (!listed) env_fail(env, NIMBER_SYSTEM, _("the options of %s could not be listed"), term_brief(state));
    options.listing.whole = !options.enough;
    if (options.differs || (options.listing.whole && options.listing.count < options.earlier.count))
        condemn(state);
    require_sound(env, state.game->type);
    if (options.listing.whole || options.listing.count > options.earlier.count) *recent = options.listing;
    return !options.enough;
}

/* Formulas will use the names, so they are read as a rule's state is. */
static const char *const *read_names(struct source *source, const char *names, size_t width) {
    struct env *env = source->memory.env;
    struct parser parser = {.lexer = lexer_new(env, names, _("the names")), .memory = &source->memory};
    do parse_new_name(&parser);
    while (lexer_take(&parser.lexer, ",") || parser.lexer.now.kind != LEX_END);
    if (parser.names.count != width)
        env_fail(env, NIMBER_BAD_INPUT, _("a part needs a name for each number, so %zu, and has %zu"), width,
                 parser.names.count);
    return parser.names.at;
}

void define_game(nimber_context *context, const char *name, size_t width, const char *names, unsigned flags,
                 nimber_lister *lister, void *user) {
    static const struct lister family = {list, N_("NIMBER_LOOPY would count endless play as a draw")};
    struct env *env = &context->env;
    context_tidy(context);
    check_name(env, name);
    if (!lister || !width || width > MOST_STATE_WIDTH)
        env_fail(env, NIMBER_BAD_INPUT, _("a game needs a function, and from 1 to %d numbers in a part"),
                 MOST_STATE_WIDTH);
    if (flags & ~(unsigned)(NIMBER_LOOPY | NIMBER_SPLITS))
        env_fail(env, NIMBER_BAD_INPUT,
                 _("a game's flags are NIMBER_LOOPY and NIMBER_SPLITS; misere play is a flag for solving"));
    struct source *source = source_new(&context->engine, &(struct game_type){.family = &family}, name);
    struct callback *callback = source->data = arena_array(&source->memory, 1, sizeof *callback);
    *callback = (struct callback){.list = lister, .user = user, .splits = flags & NIMBER_SPLITS};
    if (names) source->type.variables = read_names(source, names, width);
    state_type_fill(&source->type, width, flags & NIMBER_LOOPY, callback->splits);
    source->type.usage = source->type.example = string_keep(&source->memory, format(env, "%s N...", name));
    source_publish(&context->engine, source, name);
}
