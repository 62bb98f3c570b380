/* A move wins when it leaves a losing position. Within one part that is a goal for the part's options:
 * in normal play, the value of the rest; under the tame rule, the one value that makes a losing class. */
#include "engine/moves.h"

#include "engine/misere/misere.h"
#include "engine/search.h"

void cursor_skip_part(struct cursor *cursor) {
    cursor->move = (struct move){0};
    cursor->filtering = false;
}

void cursor_rewind(struct cursor *cursor) {
    cursor->place = (struct place){0};
    cursor_skip_part(cursor);
}

static void keep_move(struct cursor *cursor, struct move move) {
    num *at = nums_keep(store_begin(&cursor->store), move.at, move.count);
    store_commit(&cursor->store);
    cursor->move = (struct move){move.count, at};
}

void cursor_set(struct cursor *cursor, const struct place *place, struct move move) {
    cursor->place = *place;
    keep_move(cursor, move);
}

/* The next legal move in the cursor's part. */
static bool step(struct cursor *cursor) {
    struct part part = cursor->place.part;
    struct env *env = part.game->env;
    struct mark mark = arena_mark(&env->scratch);
    env_tick(env, 16 + cursor->move.count);
    bool found = part.game->type->rules.next(part, &cursor->move);
    if (found) keep_move(cursor, cursor->move);
    arena_release(&env->scratch, mark);
    return found;
}

static bool next_part(struct position position, struct cursor *cursor) {
    cursor_skip_part(cursor);
    return place_next(position, &cursor->place);
}

bool next_legal(struct position position, struct cursor *cursor) {
    if (cursor->move.at && step(cursor)) return true;
    while (next_part(position, cursor))
        if (step(cursor)) return true;
    return false;
}

/* No option of a small heap can balance a huge one; this spares the arithmetic. */
static bool dwarfed(const struct verdict *verdict, struct part part) {
    return part.game->flags & GAME_SHRINKS && num_bit_length(verdict->sum) > num_bit_length(part.at[0]) + 1;
}

static bool tame_goal(const struct verdict *verdict, struct part part, struct goal *goal) {
    if (!(part.game->flags & GAME_TAME) || dwarfed(verdict, part)) return false;
    num value = part_value(part).value, rest = num_xor(verdict->env, verdict->sum, value);
    bool rest_is_small = verdict->large == num_lt(NUM(1), value);
    goal->value = rest_is_small ? num_xor(verdict->env, rest, NUM(1)) : rest;
    return true;
}

/* A move that does not win at once must take away the only such win, and balance the rest. */
static bool sudden_goal(const struct verdict *verdict, const struct place *place, struct goal *goal) {
    FOR_EACH_PART (other, verdict->position)
        if (verdict->open == 1 && other.heap != place->heap)
            goal->value = num_xor(verdict->env, goal->value, part_value(other.part).value);
    return true;
}

/* What an option of this part must be to win; false if none can. */
static bool find_goal(struct verdict *verdict, const struct place *place, struct goal *goal) {
    env_tick(verdict->env, 4);
    *goal = (struct goal){.value = verdict->sum};
    if (verdict->method == BY_SUDDEN_WIN)
        return wins_at_once(place->part) && sudden_goal(verdict, place, goal);
    if (verdict->method == BY_TAME_RULE) return tame_goal(verdict, place->part, goal);
    if (verdict->misere) {
        if (!part_has_move(place->part)) return false;
        *goal = verdict->method == BY_QUOTIENT ? quotient_goal(verdict, place)
                : verdict->method == BY_GENUS  ? genus_goal(verdict, place)
                                               : (struct goal){.misere = true};
        return true;
    }
    if (verdict->open == 1 && verdict->hardest->place.heap == place->heap) return true;
    if (verdict->open && !part_has_move(place->part)) return false;
    verdict_value(verdict, EFFORT_TOO_MUCH);
    if (verdict->infinite || dwarfed(verdict, place->part)) return false;
    goal->value = num_xor(verdict->env, verdict->sum, part_value(place->part).value);
    return true;
}

/* A game's formulas speak of values, or of misere play alone. A part that only turned out tame may have wild
 * options, whose values say nothing. */
static bool formulas_apply(const struct verdict *verdict, const struct game *game) {
    if (verdict->method == BY_QUOTIENT) return game->flags & GAME_SEQUENCE;
    if (verdict->method == BY_GENUS) return is_tame_game(game);
    return verdict->method != BY_MISERE_SEARCH && verdict->method != BY_SUDDEN_WIN;
}

static bool meets_goal(const struct verdict *verdict, const struct place *place, struct part left,
                       struct goal goal) {
    struct position alone = {&left, 1};
    if (goal.quotient) {
        const struct monoid *monoid = &goal.quotient->monoid;
        return monoid
            ->loses[times(monoid, (element)goal.value.bits, position_element(goal.quotient, alone, NULL))];
    }
    bool by_genus = verdict->method == BY_GENUS;
    if (goal.misere || (by_genus && !is_tame_game(place->part.game)))
        return misere_outcome(verdict->env, position_after(verdict->position, place, left), by_genus) ==
               LOSES;
    return !position_is_sudden(alone) && term_has_value(left, goal.value);
}

static bool option_wins(const struct verdict *verdict, const struct cursor *cursor, struct goal goal) {
    struct env *env = verdict->env;
    struct mark mark = arena_mark(&env->scratch);
    if (is_sudden_win(cursor->place.part, cursor->move)) return true;
    if (verdict->method == BY_SUDDEN_WIN && verdict->open > 1) return false;
    bool wins = meets_goal(verdict, &cursor->place, part_after(cursor->place.part, cursor->move), goal);
    arena_release(&env->scratch, mark);
    return wins;
}

static bool step_to(const struct verdict *verdict, struct cursor *cursor, struct goal goal) {
    struct part part = cursor->place.part;
    if (!cursor->filtering && part.game->type->theory.next_to && formulas_apply(verdict, part.game)) {
        struct mark mark = arena_mark(&verdict->env->scratch);
        env_tick(verdict->env, 16 + cursor->move.count);
        enum step result = part.game->type->theory.next_to(part, goal, &cursor->move);
        if (result == STEP_FOUND) keep_move(cursor, cursor->move);
        arena_release(&verdict->env->scratch, mark);
        if (result != STEP_DECLINED) return result == STEP_FOUND;
        cursor->move = (struct move){0};
    }
    cursor->filtering = true;
    while (step(cursor))
        if (option_wins(verdict, cursor, goal)) return true;
    return false;
}

/* The next winning move in the cursor's part. */
static bool step_winning(struct verdict *verdict, struct cursor *cursor) {
    struct mark mark = arena_mark(&verdict->env->scratch);
    struct goal goal;
    bool found = find_goal(verdict, &cursor->place, &goal) && step_to(verdict, cursor, goal);
    arena_release(&verdict->env->scratch, mark);
    return found;
}

bool next_winning(struct verdict *verdict, struct cursor *cursor) {
    if (!verdict->wins) return false;
    if (cursor->move.at && step_winning(verdict, cursor)) return true;
    while (next_part(verdict->position, cursor))
        if (step_winning(verdict, cursor)) return true;
    return false;
}

/* Some winning move lies outside the costly parts that cancel, and lowers its own part's value. */
static bool worth_a_look(const struct verdict *verdict, const struct place *place, struct goal goal) {
    if (verdict_hard_part(verdict, place) || part_effort(place->part) <= EFFORT_CHEAP) return true;
    return num_lt(goal.value, part_know(place->part).value);
}

/* Some winning move leaves tame parts, and no other need be searched. */
static bool step_to_tame(struct cursor *cursor, struct goal goal) {
    while (step(cursor)) {
        struct genus genus = tame_genus(part_after(cursor->place.part, cursor->move));
        if (genus.tame && num_eq(goal.misere ? genus.exponents[0] : genus.value, goal.value)) return true;
    }
    return false;
}

/* Any one winning move in the cursor's part. */
static bool pick_winning(struct verdict *verdict, struct cursor *cursor) {
    struct part part = cursor->place.part;
    const struct hard_part *hard = verdict_hard_part(verdict, &cursor->place);
    if (hard && hard->state == HARD_PAIRED && hard->effort > EFFORT_CHEAP) return false;
    struct goal goal;
    if (!find_goal(verdict, &cursor->place, &goal)) return false;
    if (!verdict->misere && !worth_a_look(verdict, &cursor->place, goal)) return false;
    if (verdict->method == BY_GENUS && !is_tame_game(part.game)) return step_to_tame(cursor, goal);
    struct move move;
    if (formulas_apply(verdict, part.game) && part.game->type->theory.pick &&
        part.game->type->theory.pick(part, goal, &move)) {
        keep_move(cursor, move);
        return true;
    }
    return !(part.game->flags & GAME_PICKED) && step_to(verdict, cursor, goal);
}

/* How the move changes the total of the ranks, up to what is the same for all moves. */
static struct rank rank_change(const struct verdict *verdict, const struct cursor *cursor, bool alone) {
    struct part part = cursor->place.part, left = part_after(part, cursor->move);
    if (verdict->misere)
        return token_rank(misere_token(position_after(verdict->position, &cursor->place, left)));
    struct rank after = token_rank(token_of(left)),
                before = alone ? (struct rank){0} : token_rank(token_of(part));
    return (struct rank){after.level - before.level, after.depth - before.depth};
}

/* Where play can go round, a move to a losing position is not enough: it must bring the end nearer. One in a
 * part that cannot go round always does. */
static bool progressing_move(struct verdict *verdict, struct cursor *cursor) {
    bool alone = position_parts(verdict->position) == 1;
    struct rank least = {INT64_MAX, 0};
    struct place place;
    struct move move = {0};
    while (next_winning(verdict, cursor)) {
        if (!verdict->misere && !(cursor->place.part.game->flags & GAME_LOOPY)) return true;
        struct rank rank = rank_change(verdict, cursor, alone);
        if (rank.level > least.level || (rank.level == least.level && rank.depth >= least.depth)) continue;
        least = rank;
        place = cursor->place;
        move = (struct move){cursor->move.count,
                             nums_keep(&verdict->env->scratch, cursor->move.at, cursor->move.count)};
    }
    if (move.at) cursor_set(cursor, &place, move);
    return move.at;
}

bool drawing_move(struct verdict *verdict, struct cursor *cursor) {
    struct env *env = verdict->env;
    struct arena *home = verdict->home;
    for (int loopy = 1; loopy >= 0; loopy--)
        for (cursor_rewind(cursor); next_part(verdict->position, cursor);)
            while (loopy == !!(cursor->place.part.game->flags & GAME_LOOPY) && step(cursor)) {
                struct mark mark = arena_mark(&env->scratch), kept = arena_mark(home);
                struct verdict after = {.env = env,
                                        .home = home,
                                        .position =
                                            position_after(verdict->position, &cursor->place,
                                                           part_after(cursor->place.part, cursor->move))};
                (verdict->misere ? judge_misere : judge_normal)(&after);
                arena_release(home, kept);
                arena_release(&env->scratch, mark);
                if (after.draw) return true;
            }
    return false;
}

bool one_winning(struct verdict *verdict, struct cursor *cursor) {
    cursor_rewind(cursor);
    if (!verdict->wins) return false;
    if (verdict->loopy) return progressing_move(verdict, cursor);
    if (verdict->method == BY_COPY || verdict->method == BY_SUDDEN_WIN) {
        cursor_set(cursor, &verdict->place,
                   verdict->method == BY_COPY ? verdict->copy : MOVE(verdict->env, SUDDEN_WIN));
        return true;
    }
    /* A move elsewhere would need the hardest part's value. */
    bool unvalued = verdict->method == BY_OUTCOME || verdict->method == BY_ASKING;
    if (unvalued ? verdict->hardest->effort > EFFORT_CHEAP : verdict->method == BY_GENUS && verdict->open) {
        cursor->place = unvalued ? verdict->hardest->place : verdict->place;
        if (pick_winning(verdict, cursor)) return true;
        cursor_rewind(cursor);
    }
    while (next_part(verdict->position, cursor)) {
        struct mark mark = arena_mark(&verdict->env->scratch);
        bool found = pick_winning(verdict, cursor);
        arena_release(&verdict->env->scratch, mark);
        if (found) return true;
    }
    for (size_t i = 0; i < verdict->position.count; i++)
        if (verdict->position.terms[i].game->flags & GAME_PICKED)
            env_fail(verdict->env, NIMBER_NO_THEORY,
                     _("none of the likely moves wins, and the others are too many to try"));
    return false;
}

static num count_in_part(struct verdict *verdict, struct cursor *cursor) {
    struct part part = cursor->place.part;
    struct goal goal;
    num count;
    if (!find_goal(verdict, &cursor->place, &goal)) return NUM(0);
    if (formulas_apply(verdict, part.game) && part.game->type->theory.count_to &&
        part.game->type->theory.count_to(part, goal, &count))
        return count;
    for (count = NUM(0); step_to(verdict, cursor, goal);) count.bits++;
    return count;
}

num count_winning(struct verdict *verdict, struct cursor *cursor) {
    struct env *env = verdict->env;
    num total = NUM(0);
    cursor_rewind(cursor);
    while (verdict->wins && next_part(verdict->position, cursor)) {
        struct mark mark = arena_mark(&env->scratch);
        num count = count_in_part(verdict, cursor);
        if (!num_is(count, 0)) total = num_add(env, total, count);
        if (num_small(total) || num_is(count, 0)) arena_release(&env->scratch, mark);
    }
    return total;
}

bool stubborn_move(struct position position, struct cursor *cursor) {
    uint64_t largest = 0;
    cursor_rewind(cursor);
    FOR_EACH_PART (place, position) {
        uint64_t size = part_size(place.part);
        if ((cursor->place.heaps && size <= largest) || !part_has_move(place.part)) continue;
        cursor->place = place;
        largest = size;
    }
    return cursor->place.heaps && step(cursor);
}
