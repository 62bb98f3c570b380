/* A table of outcomes by a sieve. If no move raises a number, then in dictionary order the first position
 * that is not struck out loses, and strikes out all that have a move to it. An automaton of the moves lists
 * those, from the high bits down, and passes over each block of positions that is settled already. Where few
 * positions lose and moves are many, that is far quicker than search. */
#include "law/automatic/automatic.h"
#include "law/automatic/reasoner.h"
#include "law/fit/grid.h"

enum { MOST_NUMBERS = 3, MOST_LEVELS = 24 };

struct sieve {
    struct grid *grid;
    const struct dfa *moves;      /* from the position, on the first tracks, to the option */
    uint32_t option[MOST_LEVELS]; /* its bits, as their share of a letter */
    size_t levels;
    bool *settled[MOST_LEVELS]; /* by level, and then by block of 2^level positions a side */
};

static logic leaves_numbers(struct translator *translator, const struct aim_test *test,
                            const struct linear *after) {
    const struct subject *subject = translator->subject;
    struct aim_test exists = leaves(test->relation, &falsehood);
    logic same = exists.say(translator, &exists, after);
    for (size_t i = 0; after && i < subject->numbers; i++)
        same = logic_and(translator->env, same,
                         logic_equal(translator->env, after[i], linear_variable(goal_of(subject) + i)));
    return same;
}

static const struct dfa *move_automaton(const struct subject *subject) {
    struct env *env = subject->engine->env;
    struct reasoner reasoner;
    reasoner_begin(&reasoner, subject, (struct workshop){env, numerations, FEW_STATES}, NULL);
    size_t first = goal_of(subject);
    reasoner.translator.kept = track(reasoner.translator.up = first + subject->numbers) - 1;
    logic moves = holds(
              env, script_define(
                       &reasoner.script, "move", "", reasoner.translator.kept & ~(track(subject->params) - 1),
                       some_move_passes(&reasoner,
                                        (struct aim_test){leaves_numbers, reasoner.position, .data = NULL}))),
          stays = &truth, rises = &falsehood;
    for (size_t i = 0; i < subject->numbers; i++) {
        struct linear old = linear_variable(subject->params + i), new = linear_variable(first + i);
        stays = logic_and(env, stays, logic_equal(env, old, new));
        rises = logic_or(env, rises, logic_less(env, old, new));
    }
    show_defined(&reasoner);
    if (!script_claim(&reasoner.script, "", "", logic_and(env, moves, logic_or(env, stays, rises))))
        env_fail(env, NIMBER_NO_THEORY, _("a move raises a number"));
    return moves->relation->dfa;
}

/* SIZE_MAX outside the table. */
static size_t block_of(const struct grid *grid, size_t level, const int32_t *at) {
    size_t block = 0;
    for (size_t i = 0; i < grid->rank; i++) {
        int32_t side = ((grid->sides[i] - 1) >> level) + 1;
        if (at[i] >= side) return SIZE_MAX;
        block = block * (size_t)side + (size_t)at[i];
    }
    return block;
}

/* Returns whether the block is then settled. */
static bool strike(const struct sieve *sieve, size_t level, const int32_t *at, uint32_t state) {
    struct grid *grid = sieve->grid;
    size_t block = block_of(grid, level, at);
    if (block == SIZE_MAX || sieve->settled[level][block]) return true;
    if (state == sieve->moves->dead || (!level && !sieve->moves->accepts[state])) return false;
    bool all = true;
    for (uint32_t bits = 0; level && bits < 1U << grid->rank; bits++) {
        int32_t inner[MOST_NUMBERS];
        for (size_t i = 0; i < grid->rank; i++) inner[i] = 2 * at[i] + (int32_t)(bits >> i & 1);
        all &=
            strike(sieve, level - 1, inner, dfa_step(sieve->moves, state, bits + sieve->option[level - 1]));
    }
    env_tick(grid->env, 16);
    return sieve->settled[level][block] = all;
}

static bool may_sieve(const struct subject *subject) {
    bool may = subject->numbers <= MOST_NUMBERS && suits_automata(subject);
    for (size_t slot = 0; slot < subject->params; slot++) may &= !subject->free[slot];
    for (const struct rule_move *move = may ? subject_rule(subject)->moves : NULL; move; move = move->next)
        may &= move->count > 0;
    return may;
}

void sieve_table(const struct subject *subject, struct grid *grid) {
    struct env *env = grid->env;
    if (!may_sieve(subject)) env_fail(env, NIMBER_NO_THEORY, _("the sieve does not take this rule"));
    struct sieve sieve = {grid, move_automaton(subject), .levels = 0};
    const struct dfa *has_move = dfa_exists(&(struct workshop){env, numerations, FEW_STATES},
                                            ~(track(goal_of(subject)) - 1), sieve.moves);
    const struct expr *required = subject_rule(subject)->required;
    for (size_t i = 0; i < grid->rank; i++)
        while ((grid->sides[i] - 1) >> sieve.levels) sieve.levels++;
    int32_t at[MOST_AXES], corner[MOST_AXES];
    for (size_t level = 0; level <= sieve.levels; level++) {
        for (size_t i = 0; i < grid->rank; i++) corner[i] = (grid->sides[i] - 1) >> level;
        sieve.settled[level] = arena_array(&env->scratch, block_of(grid, level, corner) + 1, sizeof(bool));
    }
    num *variables = subject_first(subject);
    for (size_t cell = 0; cell < grid->count; cell++, env_tick(env, 4)) {
        bool struck = sieve.settled[0][cell];
        sieve.settled[0][cell] = true;
        grid->cells[cell] = WINNING;
        if (struck) continue;
        grid_point(grid, cell, at);
        for (size_t i = 0; i < grid->rank; i++) variables[subject->params + i] = NUM(at[i]);
        if (required && num_is(expr_value(env, required, variables), 0)) grid->cells[cell] = ABSENT;
        if (grid->cells[cell] == ABSENT || (subject->misere && !dfa_accepts(env, has_move, variables)))
            continue;
        grid->cells[cell] = LOSING;
        for (size_t level = 0; level < sieve.levels; level++) {
            sieve.option[level] = 0;
            for (size_t i = 0; i < grid->rank; i++)
                sieve.option[level] |= (uint32_t)(at[i] >> level & 1) << (grid->rank + i);
        }
        strike(&sieve, sieve.levels, (int32_t[MOST_NUMBERS]){0}, 0);
    }
}
