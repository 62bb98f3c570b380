/* The hooks of a game that a lister defines. A move is the place of its option, from 0; or as it was typed,
 * two numbers that nothing reads and then the option itself. */
#include "state/state.h"

#include <string.h>

#include "engine/explain.h"
#include "text/cells.h"

void sink_spend(struct env *env, struct sink *sink, size_t work) {
    sink->work += work;
    if (sink->work > sink->work_limit) env_fail(env, NIMBER_TOO_LARGE, _("the value takes a long search"));
    env_tick(env, work);
}

static void drop(struct game *game) {
    struct state_cache *cache = game->cache;
    solver_free(game->env, cache->solver);
    option_lists_free(game->env, cache->lists);
    arena_free(&cache->memory);
    index_clear(&cache->numbered);
    env_free(game->env, cache->short_lists);
}

struct state_cache *state_cache_of(struct game *game) {
    if (game->cache) return game->cache;
    struct state_cache *cache = env_alloc(game->env, sizeof *cache);
    *cache = (struct state_cache){.memory.env = game->env, .numbered.memory.env = game->env};
    game->drop_cache = drop;
    return game->cache = cache;
}

static bool next(struct part part, struct move *move) {
    bool first = move_begin(part.game->env, move, 1);
    if (first && wins_at_once(part)) return move->at[0] = SUDDEN_WIN, true;
    if (!first) move->at[0] = is_sudden_win(part, *move) ? NUM(0) : NUM(move->at[0].bits + 1);
    return state_option(part, num_size(move->at[0]), NULL);
}

static const char *apply(struct part part, struct move move, struct part *left) {
    if (is_sudden_win(part, move)) {
        *left = term_from(part, part.count);
        return wins_at_once(part) ? NULL : _("no move wins at once here");
    }
    if (move.count >= TYPED_MOVE)
        *left = (struct part){part.game, move.count - TYPED_MOVE, move.at + TYPED_MOVE};
    bool legal = move.count >= TYPED_MOVE ? state_has_option(part, *left)
                                          : state_option(part, num_size(move.at[0]), left);
    return legal ? NULL : _("the rules allow no such move");
}

/* Whether the value is 0 may be found much sooner than the value. */
static struct fact grundy(struct part part, struct query query) {
    if (query.budget == AT_ONCE || (query.budget == BRIEFLY && !state_try_value(part)))
        return nothing_known();
    if (tests_zero(query))
        return tested(query, !state_solve(part, state_glance(part) ? WANT_VALUE : WANT_OUTCOME),
                      NIMBER_BY_SEARCH);
    return exactly(NUM(state_solve(part, WANT_VALUE)), NIMBER_BY_SEARCH);
}

static bool misere(struct part part) {
    state_glance(part);
    return state_solve(part, WANT_MISERE);
}

/* Nothing tells the cost beforehand. */
static uint64_t effort(struct part part) {
    (void)part;
    return EFFORT_CHEAP + 1;
}

static uint64_t size(struct part part) {
    (void)part;
    return 1;
}

static bool take_of(struct part part, struct move move, num *take) {
    struct part left = part_after(part, move);
    bool taking = left.count == 1 && part.count == 1 && num_lt(left.at[0], part.at[0]);
    if (taking) *take = num_sub(part.game->env, part.at[0], left.at[0]);
    return taking;
}

static struct move read_move(struct part part, struct scan *scan, struct site site) {
    struct env *env = scan->env;
    struct nums numbers = {nums_new(env, TYPED_MOVE), TYPED_MOVE, TYPED_MOVE};
    scan_word(scan, "go move");
    bool target = scan_word(scan, "to leave"),
         taking = !target && (scan_word(scan, "take remove") || site.named);
    if (scan_word(scan, "none")) return (struct move){TYPED_MOVE, numbers.at};
    scan_gap(scan);
    do {
        if (part.count == 1) require_no_thousands(scan, scan->at);
        PUSH(&env->scratch, &numbers, scan_number(scan));
    } while (scan_gap(scan));
    num *at = numbers.at + TYPED_MOVE;
    size_t count = numbers.count - TYPED_MOVE;
    if (part.count == 1 && count == 1 && !target) {
        if (!taking)
            env_fail(env, NIMBER_BAD_INPUT, _("say \"to %s\" or \"take %s\""), num_brief(env, *at),
                     num_brief(env, *at));
        *at = num_sub(env, part.at[0], *at);
    }
    if (count % part.count)
        env_fail(env, NIMBER_BAD_INPUT, _("say where the move leads, in %zu numbers a part"), part.count);
    state_sort(env, at, count, part.count);
    return (struct move){numbers.count, numbers.at};
}

/* One item is one part, with all its numbers. */
static void view(struct part term, struct view *view) { view->width = term.game->type->width; }

void state_type_fill(struct game_type *type, size_t width, bool loopy, bool splits) {
    type->width = width;
    type->flags |= GAME_OWN_ORDER | (loopy ? GAME_LOOPY : GAME_UNPROVEN);
    type->basis = NIMBER_BY_SEARCH;
    type->noun = N_("part");
    type->shape = width > 1 ? "text" : NULL;
    type->move_example =
        width > 1 ? _("to 1 2, which names the numbers that are left") : _("to 4, or take 3");
    type->reason = type->misere_reason = NO_THEOREM;
    type->rules.next = next;
    type->rules.apply = apply;
    type->notation.read_move = read_move;
    type->notation.write_move = option_write;
    type->notation.take_of = take_of;
    type->notation.view = view;
    type->rules.size = size;
    type->rules.search_limit = UINT64_MAX;
    type->theory.explain = explain_options;
    if (!width) list_hooks_fill(type);
    if (loopy) return;
    type->theory.value = grundy;
    type->theory.effort = effort;
    type->theory.misere = splits ? NULL : misere;
}
