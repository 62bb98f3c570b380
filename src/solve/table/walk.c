/* Each cell is solved as any position is, except that a nim-sequence is read straight from its values. */
#include "engine/search.h"
#include "engine/verdict.h"
#include "sequence/sequence.h"
#include "solve/table/table.h"

enum { BLOCK = 1 << 12 }; /* heaps computed ahead of the one written */

static struct cell valued(const num *at, num value) {
    return (struct cell){at, value, .outcome = num_is(value, 0) ? LOSES : WINS};
}

static num sequence_cell(const struct table_request *table, const num *at) {
    struct game *game = table->game;
    struct sequence *sequence = sequence_of(game);
    if (!sequence->period && num_le(NUM(sequence->count), *at)) {
        struct fact fact = part_know((struct part){game, 1, at});
        if (fact.known == KNOWN_EXACT) return fact.value;
        sequence_covering(game, num_min(table->box.high[0], num_add(game->env, *at, NUM(BLOCK))));
    }
    return NUM(sequence_value_of(sequence, *at));
}

static struct cell solve_cell(const struct table_request *table, const num *at) {
    struct game *game = table->game;
    if (game->flags & GAME_SEQUENCE && table->box.count == 1 && !table->outcomes)
        return valued(at, sequence_cell(table, at));
    struct part term = {game, table->box.count, at};
    if (game->type->rules.adopt && game->type->rules.adopt(&term)) return (struct cell){at, .absent = true};
    if (game->flags & GAME_UNPROVEN && term.count == game->type->width && !table->outcomes &&
        !game->type->rules.wins_at_once)
        return valued(at, part_value(term).value);
    arena_reset(table->home);
    struct verdict verdict = {.env = game->env, .home = table->home, .position = {&term, 1}};
    (table->misere ? judge_misere : judge_normal)(&verdict);
    if (!table->outcomes) verdict_value(&verdict, EFFORT_TOO_MUCH);
    enum outcome outcome = verdict_outcome(&verdict);
    if (table->outcomes) return (struct cell){at, NUM(outcome != LOSES), .outcome = outcome};
    return (struct cell){at, verdict.infinite ? NUM(0) : verdict.sum, outcome, .infinite = verdict.infinite};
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
        struct cell cell = visit ? solve_cell(table, at) : explore_cell(table, at);
        if (visit && (!only_losing || (!cell.absent && cell.outcome == LOSES))) visit(user, cell);
        at[count - 1] = num_inc(env, at[count - 1]);
        if (!carry(env, table->box, at)) break;
        at = nums_pack(blocks[side], at, count);
        arena_release(&env->scratch, mark);
        env_tick(env, 8);
    }
}

void table_walk(const struct table_request *table, bool only_losing, cell_visitor *visit, void *user) {
    if (table->game->flags & GAME_LOOPY) walk(table, false, NULL, NULL);
    walk(table, only_losing, visit, user);
}
