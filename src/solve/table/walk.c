/* Each cell is solved as any position is, except that a nim-sequence is read straight from its values. */
#include "engine/search.h"
#include "engine/verdict.h"
#include "law/by_law.h"
#include "sequence/sequence.h"
#include "solve/table/table.h"

enum { BLOCK = 1 << 12 }; /* heaps computed ahead of the one written */

static struct cell valued(const num *at, struct fact fact) {
    return (struct cell){at, fact.value, .outcome = num_is(fact.value, 0) ? LOSES : WINS,
                         .basis = fact.basis};
}

static struct fact sequence_cell(const struct table_request *table, const num *at) {
    struct game *game = table->game;
    struct sequence *sequence = sequence_of(game);
    if (!sequence->period && num_le(NUM(sequence->count), *at)) {
        struct fact fact = part_know((struct part){game, 1, at});
        if (fact.known == KNOWN_EXACT) return fact;
        sequence_covering(game, num_min(table->box.high[0], num_add(game->env, *at, NUM(BLOCK))));
    }
    return exactly(sequence_value_of(sequence, *at), sequence->period ? NIMBER_BY_PERIOD : NIMBER_BY_SEARCH);
}

static struct cell genus_cell(const struct table_request *table, const num *at) {
    struct part term = {table->game, table->box.count, at};
    if (term.game->type->rules.adopt && term.game->type->rules.adopt(&term))
        return (struct cell){at, .absent = true};
    struct genus genus = position_genus(term.game->env, (struct position){&term, 1});
    return (struct cell){at, genus.value,
                         num_is(table->misere ? genus.exponents[0] : genus.value, 0) ? LOSES : WINS,
                         .basis = NIMBER_BY_SEARCH, genus};
}

static struct cell solve_cell(const struct table_request *table, const num *at) {
    struct game *game = table->game;
    if (table->genus) return genus_cell(table, at);
    if (game->flags & GAME_SEQUENCE && table->box.count == 1 && !table->outcomes)
        return valued(at, sequence_cell(table, at));
    struct part term = {game, table->box.count, at};
    if (game->type->rules.adopt && game->type->rules.adopt(&term)) return (struct cell){at, .absent = true};
    if (game->flags & GAME_UNPROVEN && term.count == game->type->width && !table->outcomes &&
        !game->type->rules.wins_at_once)
        return valued(at, part_value(term));
    arena_reset(table->home);
    struct verdict verdict = {.env = game->env, .home = table->home, .position = {&term, 1}};
    (table->misere ? judge_misere : judge_normal)(&verdict);
    if (!table->outcomes) verdict_value(&verdict, EFFORT_TOO_MUCH);
    enum outcome outcome = verdict_outcome(&verdict);
    nimber_basis basis =
        basis_max(table->outcomes ? verdict.basis : basis_max(verdict.basis, verdict.sum_basis),
                  laws_of(game) ? game->type->basis : NIMBER_BY_THEOREM);
    if (table->outcomes) return (struct cell){at, NUM(outcome != LOSES), .outcome = outcome, .basis = basis};
    return (struct cell){at, verdict.infinite ? NUM(0) : verdict.sum, outcome, .infinite = verdict.infinite,
                         basis};
}

/* A graph that grew with each cell would be valued anew for each. */
static struct cell explore_cell(const struct table_request *table, const num *at) {
    struct part term = {table->game, table->box.count, at};
    if (!term.game->type->rules.adopt || !term.game->type->rules.adopt(&term))
        loopy_explore((struct position){&term, 1}, table->misere);
    return (struct cell){at, .absent = true};
}

/* Carries whatever has passed the end of its range; false once the first has. */
static bool carry(struct env *env, struct box box, num *at) {
    for (size_t i = box.count - 1; num_lt(box.high[i], at[i]); i--) {
        if (!i) return false;
        at[i] = box.low[i];
        at[i - 1] = num_inc(env, at[i - 1]);
    }
    return true;
}

/* Moves on to a position that may lose, as far as the game's formula can tell. */
static bool skip_winners(const struct table_request *table, num *at) {
    struct game *game = table->game;
    while (game->type->theory.skip_winners &&
           !game->type->theory.skip_winners(game, table->misere, table->box, at)) {
        at[table->box.count - 1] = num_inc(game->env, table->box.high[table->box.count - 1]);
        if (!carry(game->env, table->box, at)) return false;
        env_tick(game->env, 16);
    }
    for (size_t i = 0; i < table->box.count; i++)
        if (num_lt(table->box.high[i], at[i])) return false;
    return true;
}

/* With no visitor, it only explores. */
static void walk(const struct table_request *table, bool only_losing, cell_visitor *visit, void *user) {
    struct env *env = table->game->env;
    size_t count = table->box.count;
    /* The position lives in one of two blocks, each with room for any within the ranges. */
    size_t room = nums_footprint(table->box.high, count);
    void *blocks[2] = {arena_alloc(&env->scratch, room), arena_alloc(&env->scratch, room)};
    num *at = nums_pack(blocks[0], table->box.low, count);
    struct mark mark = arena_mark(&env->scratch);
    for (size_t side = 1; !only_losing || skip_winners(table, at); side = !side) {
        bool wanted = !visit || !table->wanted || table->wanted(user, at);
        struct cell cell = !wanted ? (struct cell){0}
                           : visit ? solve_cell(table, at)
                                   : explore_cell(table, at);
        if (visit && wanted && (!only_losing || (!cell.absent && cell.outcome == LOSES))) visit(user, cell);
        at[count - 1] = num_inc(env, at[count - 1]);
        if (!carry(env, table->box, at)) break;
        for (size_t i = 1; table->rising && i < count; i++) at[i] = num_max(at[i], at[i - 1]);
        at = nums_pack(blocks[side], at, count);
        arena_release(&env->scratch, mark);
        env_tick(env, 8);
    }
}

void table_walk(const struct table_request *table, bool only_losing, cell_visitor *visit, void *user) {
    if (table->game->flags & GAME_LOOPY) walk(table, false, NULL, NULL);
    walk(table, only_losing, visit, user);
}
