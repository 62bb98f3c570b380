/* Each cell is solved as any position is, except that a nim-sequence is read straight from its values. */
#include "engine/verdict.h"
#include "sequence/sequence.h"
#include "table/table.h"

enum { BLOCK = 1 << 12 }; /* heaps computed ahead of the one written */

static num cell_value(const struct table_request *table, const num *at) {
    struct game *game = table->game;
    if (game->flags & GAME_SEQUENCE && table->box.count == 1 && !table->outcomes) {
        struct sequence *sequence = sequence_of(game);
        if (!sequence->period && num_le(NUM(sequence->count), *at)) {
            struct fact fact = part_know((struct part){game, 1, at});
            if (fact.known == KNOWN_EXACT) return fact.value;
            sequence_covering(game, num_min(table->box.high[0], num_add(game->env, *at, NUM(BLOCK))));
        }
        return NUM(sequence_value_of(sequence, *at));
    }
    struct part term = {game, table->box.count, at};
    if (game->type->adopt) game->type->adopt(&term);
    struct position position = {&term, 1};
    if (table->misere) return NUM(misere_wins(game->env, position));
    arena_reset(table->home);
    struct verdict verdict = {.env = game->env, .home = table->home, .position = position};
    judge_normal(&verdict);
    if (table->outcomes) return NUM(verdict.wins);
    verdict_value(&verdict, EFFORT_BEYOND);
    return verdict.sum;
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
    while (game->type->skip_winners && !game->type->skip_winners(game, table->misere, table->box, at)) {
        at[table->box.count - 1] = num_inc(game->env, table->box.high[table->box.count - 1]);
        if (!carry(game->env, table->box, at)) return false;
        env_tick(game->env, 16);
    }
    for (size_t i = 0; i < table->box.count; i++)
        if (num_lt(table->box.high[i], at[i])) return false;
    return true;
}

void table_walk(const struct table_request *table, bool only_losing, cell_visitor *visit, void *user) {
    struct env *env = table->game->env;
    size_t count = table->box.count;
    /* The position lives in one of two blocks, each with room for any within the ranges. */
    size_t room = nums_footprint(table->box.high, count);
    void *blocks[2] = {arena_alloc(&env->scratch, room), arena_alloc(&env->scratch, room)};
    num *at = nums_pack(blocks[0], table->box.low, count);
    struct mark mark = arena_mark(&env->scratch);
    for (size_t side = 1; !only_losing || skip_winners(table, at); side = !side) {
        struct cell cell = {at, cell_value(table, at)};
        if (!only_losing || num_is(cell.value, 0)) visit(user, cell);
        at[count - 1] = num_inc(env, at[count - 1]);
        if (!carry(env, table->box, at)) break;
        at = nums_pack(blocks[side], at, count);
        arena_release(&env->scratch, mark);
        env_tick(env, 8);
    }
}
