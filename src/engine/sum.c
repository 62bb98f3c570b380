/* Normal play. A sum loses exactly when its parts' values xor to 0 (Sprague and Grundy), so:
 * equal parts cancel; a winning part beside a rest of value 0 wins; and the hardest part need only be
 * asked whether its value is the xor of the rest. The cheapest argument that settles the sum is used.
 *
 * Where play can be endless a value may be infinite (Smith). Two such parts are a draw, and one is asked the
 * same. */
#include <stdlib.h>

#include "engine/search.h"
#include "engine/verdict.h"

static void survey(struct verdict *verdict) {
    struct env *env = verdict->env;
    struct xor_total total = {0};
    FOR_EACH_PART (place, verdict->position) {
        struct mark mark = arena_mark(&env->scratch);
        struct fact fact = part_know(place.part);
        if (fact.known == KNOWN_EXACT) {
            verdict->sum_basis = basis_max(verdict->sum_basis, fact.basis);
        } else {
            struct hard_part hard = {place, fact, part_effort(place.part), HARD_OPEN};
            PUSH(verdict->home, &verdict->hard_parts, hard);
        }
        if (num_small(fact.value)) arena_release(&env->scratch, mark);
        xor_total_add(env, &total, fact.value);
        env_tick(env, 1);
    }
    verdict->sum = num_keep(verdict->home, xor_total_value(env, &total));
    verdict->open = verdict->hard_parts.count;
}

struct keyed {
    struct part form;
    struct hard_part *hard;
};

/* Later parts come first, so that of an odd number of equals it is the first that stays. */
static int keyed_compare(const void *a, const void *b) {
    const struct keyed *left = a, *right = b;
    int order = part_compare(&left->form, &right->form);
    return order ? order : (left->hard < right->hard) - (left->hard > right->hard);
}

static void cancel_equals(struct verdict *verdict) {
    size_t count = verdict->hard_parts.count;
    struct keyed *keys = arena_array(&verdict->env->scratch, count, sizeof *keys);
    for (size_t i = 0; i < count; i++)
        keys[i] =
            (struct keyed){part_canonical(verdict->hard_parts.at[i].place.part), &verdict->hard_parts.at[i]};
    qsort(keys, count, sizeof *keys, keyed_compare);
    for (size_t i = 0; i + 1 < count; i++) {
        if (keys[i].form.game->flags & (GAME_LOOPY | GAME_UNPROVEN)) continue; /* copying might never end */
        if (part_compare(&keys[i].form, &keys[i + 1].form) != 0) continue;
        keys[i].hard->state = keys[i + 1].hard->state = HARD_PAIRED;
        verdict->open -= 2;
        verdict->pairs++;
        verdict->sum_basis = basis_max(verdict->sum_basis, NIMBER_BY_SYMMETRY);
        i++;
    }
}

static void find_hardest(struct verdict *verdict) {
    for (size_t i = 0; i < verdict->hard_parts.count; i++) {
        struct hard_part *hard = &verdict->hard_parts.at[i];
        if (hard->state == HARD_OPEN && (!verdict->hardest || hard->effort > verdict->hardest->effort))
            verdict->hardest = hard;
    }
}

static void record(struct verdict *verdict, struct hard_part *hard, struct fact fact) {
    fact.value = num_keep(verdict->home, fact.value);
    verdict->sum = num_keep(verdict->home, num_xor(verdict->env, verdict->sum, fact.value));
    verdict->sum_basis = basis_max(verdict->sum_basis, fact.basis);
    verdict->open--;
    hard->fact = fact;
    hard->state = HARD_VALUED;
}

static bool is_infinite(struct part part) {
    num value;
    return part.game->flags & GAME_LOOPY && !token_value(token_of(part), &value);
}

static void value_hard_part(struct verdict *verdict, struct hard_part *hard) {
    struct env *env = verdict->env;
    struct mark mark = arena_mark(&env->scratch);
    if (is_infinite(hard->place.part))
        verdict->infinite = true;
    else
        record(verdict, hard, part_value(hard->place.part));
    arena_release(&env->scratch, mark);
    env_tick(env, 16);
}

/* If any is out of reach, that is said before time goes on the others. */
static void value_all_but_hardest(struct verdict *verdict, uint64_t effort) {
    for (int valuing = 0; valuing <= 1; valuing++)
        for (size_t i = 0; i < verdict->hard_parts.count && verdict->open > 1; i++) {
            struct hard_part *hard = &verdict->hard_parts.at[i];
            if (hard->state != HARD_OPEN || hard == verdict->hardest || hard->effort > effort) continue;
            if (valuing)
                value_hard_part(verdict, hard);
            else
                require_within_reach(hard->place.part);
        }
}

void verdict_value(struct verdict *verdict, uint64_t effort) {
    if (verdict->infinite || verdict->misere) return;
    bool all = verdict->open && verdict->hardest->effort <= effort;
    if (all) require_within_reach(verdict->hardest->place.part);
    value_all_but_hardest(verdict, effort);
    if (all) value_hard_part(verdict, verdict->hardest);
}

void verdict_try_value(struct verdict *verdict) {
    if (!verdict->open || verdict->infinite || verdict->misere) return;
    if (verdict->hardest->effort <= EFFORT_CHEAP) {
        verdict_value(verdict, EFFORT_TOO_MUCH);
    } else if (verdict->open == 1 && env_allows_more(verdict->env, verdict->tried)) {
        struct fact fact = part_ask(verdict->hardest->place.part, (struct query){.budget = BRIEFLY});
        verdict->tried = env_limits(verdict->env);
        if (fact.known == KNOWN_EXACT) record(verdict, verdict->hardest, fact);
    }
}

static bool conclude(struct verdict *verdict, enum method method, bool wins, nimber_basis basis) {
    verdict->method = method;
    verdict->wins = wins;
    verdict->basis = basis_max(verdict->sum_basis, basis);
    return true;
}

/* Whether what is known so far settles the sum. */
static bool settled(struct verdict *verdict) {
    bool balanced = num_is(verdict->sum, 0);
    if (!verdict->open) return conclude(verdict, BY_VALUES, !balanced, NIMBER_BY_THEOREM);
    struct fact fact = verdict->hardest->fact;
    return verdict->open == 1 && balanced && fact.known == KNOWN_NONZERO &&
           conclude(verdict, BY_OUTCOME, true, fact.basis);
}

static void ask_hardest(struct verdict *verdict) {
    struct fact fact = part_test(verdict->hardest->place.part, verdict->sum);
    if (fact.known == KNOWN_EXACT) record(verdict, verdict->hardest, fact);
    if (!settled(verdict)) conclude(verdict, BY_ASKING, true, fact.basis);
}

/* The part that is only asked is the infinite one, if there is one. A lone loopy part need not be valued. */
static void judge_loopy(struct verdict *verdict) {
    size_t loopy = 0, infinite = 0;
    struct hard_part *end = END_OF(verdict->hard_parts);
    loopy_explore(verdict->position, false);
    for (struct hard_part *hard = verdict->hard_parts.at; hard < end; hard++)
        if (hard->place.part.game->flags & GAME_LOOPY && !loopy++) verdict->hardest = hard;
    for (struct hard_part *hard = verdict->hard_parts.at; loopy > 1 && hard < end; hard++)
        if (is_infinite(hard->place.part) && !infinite++) verdict->hardest = hard;
    enum outcome outcome = DRAWS;
    if (infinite < 2) {
        value_all_but_hardest(verdict, EFFORT_TOO_MUCH);
        outcome = token_outcome(token_of(verdict->hardest->place.part), verdict->sum);
    }
    verdict->draw = outcome == DRAWS;
    verdict->infinite = infinite || verdict->draw;
    if (outcome == LOSES) value_hard_part(verdict, verdict->hardest);
    conclude(verdict, verdict->open ? BY_ASKING : BY_VALUES, outcome == WINS, NIMBER_BY_SEARCH);
}

static void judge_sudden(struct verdict *verdict) {
    FOR_EACH_PART (place, verdict->position)
        if (wins_at_once(place.part) && !verdict->open++) verdict->place = place;
    verdict->infinite = true;
    conclude(verdict, BY_SUDDEN_WIN, true, NIMBER_BY_SEARCH);
}

void judge_normal(struct verdict *verdict) {
    if (position_is_sudden(verdict->position)) {
        judge_sudden(verdict);
        return;
    }
    survey(verdict);
    if (verdict->open > 1) cancel_equals(verdict);
    verdict->loopy = verdict->open && position_is_loopy(verdict->position);
    if (verdict->loopy) {
        judge_loopy(verdict);
        return;
    }
    find_hardest(verdict);
    if (settled(verdict)) return;
    verdict_value(verdict, EFFORT_CHEAP);
    if (settled(verdict)) return;
    if (find_copy(verdict) && conclude(verdict, BY_COPY, true, NIMBER_BY_SYMMETRY)) return;
    value_all_but_hardest(verdict, EFFORT_TOO_MUCH);
    if (!settled(verdict)) ask_hardest(verdict);
}

static int by_place(const void *place, const void *hard) {
    size_t a = ((const struct place *)place)->heap, b = ((const struct hard_part *)hard)->place.heap;
    return (a > b) - (a < b);
}

const struct hard_part *verdict_hard_part(const struct verdict *verdict, const struct place *place) {
    if (!verdict->hard_parts.count) return NULL;
    return bsearch(place, verdict->hard_parts.at, verdict->hard_parts.count, sizeof(struct hard_part),
                   by_place);
}
