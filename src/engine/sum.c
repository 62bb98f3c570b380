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
            struct doubt doubt = {place, fact, part_effort(place.part), DOUBT_OPEN};
            PUSH(verdict->home, &verdict->doubts, doubt);
        }
        if (num_small(fact.value)) arena_release(&env->scratch, mark);
        xor_total_add(env, &total, fact.value);
        env_tick(env, 1);
    }
    verdict->sum = num_keep(verdict->home, xor_total_value(env, &total));
    verdict->open = verdict->doubts.count;
}

struct keyed {
    struct part form;
    struct doubt *doubt;
};

/* Later parts come first, so that of an odd number of equals it is the first that stays. */
static int keyed_compare(const void *a, const void *b) {
    const struct keyed *left = a, *right = b;
    int order = part_compare(&left->form, &right->form);
    return order ? order : (left->doubt < right->doubt) - (left->doubt > right->doubt);
}

static void cancel_equals(struct verdict *verdict) {
    size_t count = verdict->doubts.count;
    struct keyed *keys = arena_array(&verdict->env->scratch, count, sizeof *keys);
    for (size_t i = 0; i < count; i++)
        keys[i] = (struct keyed){part_canonical(verdict->doubts.at[i].place.part), &verdict->doubts.at[i]};
    qsort(keys, count, sizeof *keys, keyed_compare);
    for (size_t i = 0; i + 1 < count; i++) {
        if (keys[i].form.game->flags & (GAME_LOOPY | GAME_UNPROVEN)) continue; /* copying might never end */
        if (part_compare(&keys[i].form, &keys[i + 1].form) != 0) continue;
        keys[i].doubt->state = keys[i + 1].doubt->state = DOUBT_PAIRED;
        verdict->open -= 2;
        verdict->pairs++;
        verdict->sum_basis = basis_max(verdict->sum_basis, NIMBER_BY_SYMMETRY);
        i++;
    }
}

static void find_hardest(struct verdict *verdict) {
    for (size_t i = 0; i < verdict->doubts.count; i++) {
        struct doubt *doubt = &verdict->doubts.at[i];
        if (doubt->state == DOUBT_OPEN && (!verdict->hardest || doubt->effort > verdict->hardest->effort))
            verdict->hardest = doubt;
    }
}

static void record(struct verdict *verdict, struct doubt *doubt, struct fact fact) {
    fact.value = num_keep(verdict->home, fact.value);
    verdict->sum = num_keep(verdict->home, num_xor(verdict->env, verdict->sum, fact.value));
    verdict->sum_basis = basis_max(verdict->sum_basis, fact.basis);
    verdict->open--;
    doubt->fact = fact;
    doubt->state = DOUBT_VALUED;
}

static bool is_infinite(struct part part) {
    num value;
    return part.game->flags & GAME_LOOPY && !token_value(token_of(part), &value);
}

static void value_doubt(struct verdict *verdict, struct doubt *doubt) {
    struct env *env = verdict->env;
    struct mark mark = arena_mark(&env->scratch);
    if (is_infinite(doubt->place.part))
        verdict->infinite = true;
    else
        record(verdict, doubt, part_value(doubt->place.part));
    arena_release(&env->scratch, mark);
    env_tick(env, 16);
}

/* If any is out of reach, that is said before time goes on the others. */
static void value_all_but_hardest(struct verdict *verdict, uint64_t effort) {
    for (int valuing = 0; valuing <= 1; valuing++)
        for (size_t i = 0; i < verdict->doubts.count && verdict->open > 1; i++) {
            struct doubt *doubt = &verdict->doubts.at[i];
            if (doubt->state != DOUBT_OPEN || doubt == verdict->hardest || doubt->effort > effort) continue;
            if (valuing)
                value_doubt(verdict, doubt);
            else
                require_within_reach(doubt->place.part);
        }
}

void verdict_value(struct verdict *verdict, uint64_t effort) {
    if (verdict->infinite) return;
    bool all = verdict->open && verdict->hardest->effort <= effort;
    if (all) require_within_reach(verdict->hardest->place.part);
    value_all_but_hardest(verdict, effort);
    if (all) value_doubt(verdict, verdict->hardest);
}

void verdict_try_value(struct verdict *verdict) {
    if (!verdict->open || verdict->tried) return;
    struct part part = verdict->hardest->place.part;
    bool trying = verdict->open == 1 && part.game->type->try_value;
    verdict->tried = trying;
    if (trying ? part.game->type->try_value(part) : verdict->hardest->effort <= EFFORT_CHEAP)
        verdict_value(verdict, EFFORT_BEYOND);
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
    struct part part = verdict->hardest->place.part;
    bool asking = !part.game->type->table || part.game->type->has_value ||
                  (part.game->type->loses && num_is(verdict->sum, 0));
    nimber_basis basis = part.game->type->loses ? part.game->type->basis : NIMBER_BY_SEARCH;
    if (asking && !term_has_value(part, verdict->sum)) {
        conclude(verdict, BY_ASKING, true, basis);
        return;
    }
    record(verdict, verdict->hardest, asking ? exactly(verdict->sum, basis) : part_value(part));
    settled(verdict);
}

/* The part that is only asked is the infinite one, if there is one. A lone loopy part need not be valued. */
static void judge_loopy(struct verdict *verdict) {
    size_t loopy = 0, infinite = 0;
    struct doubt *end = END_OF(verdict->doubts);
    loopy_explore(verdict->position, false);
    for (struct doubt *doubt = verdict->doubts.at; doubt < end; doubt++)
        if (doubt->place.part.game->flags & GAME_LOOPY && !loopy++) verdict->hardest = doubt;
    for (struct doubt *doubt = verdict->doubts.at; loopy > 1 && doubt < end; doubt++)
        if (is_infinite(doubt->place.part) && !infinite++) verdict->hardest = doubt;
    enum outcome outcome = DRAWS;
    if (infinite < 2) {
        value_all_but_hardest(verdict, EFFORT_BEYOND);
        outcome = token_outcome(token_of(verdict->hardest->place.part), verdict->sum);
    }
    verdict->draw = outcome == DRAWS;
    verdict->infinite = infinite || verdict->draw;
    if (outcome == LOSES) value_doubt(verdict, verdict->hardest);
    conclude(verdict, verdict->open ? BY_ASKING : BY_VALUES, outcome == WINS, NIMBER_BY_SEARCH);
}

void judge_normal(struct verdict *verdict) {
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
    value_all_but_hardest(verdict, EFFORT_BEYOND);
    if (!settled(verdict)) ask_hardest(verdict);
}

static int doubt_compare(const void *place, const void *doubt) {
    size_t a = ((const struct place *)place)->heap, b = ((const struct doubt *)doubt)->place.heap;
    return (a > b) - (a < b);
}

const struct doubt *verdict_doubt(const struct verdict *verdict, const struct place *place) {
    if (!verdict->doubts.count) return NULL;
    return bsearch(place, verdict->doubts.at, verdict->doubts.count, sizeof(struct doubt), doubt_compare);
}
