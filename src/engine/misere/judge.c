/* Misere play belongs to the whole position: equal parts do not cancel, and a part of value 0 does not
 * drop out. Only parts without a move do.
 *
 * Tame parts follow misere Nim's rule on their values, and a lone part may have a theory of its own. Heaps of
 * one game may have a quotient, and parts of any games may turn out tame. Anything else is searched as a
 * whole, which is only ever asked "is your value 0?"; or if play can be endless, it is explored as a graph.
 */
#include "engine/misere/misere.h"
#include "engine/search.h"
#include "engine/whole.h"

enum { FEW_COUNTERS = 32, MANY_COUNTERS = 60 }; /* in a sum: search is quick, or it is slow */

/* Applies the tame rule or a lone part's theory; false if neither covers the position. */
static bool judge_by_theory(struct verdict *verdict) {
    struct xor_total total = {0};
    size_t wild = 0;
    FOR_EACH_PART (place, verdict->position) {
        env_tick(verdict->env, 1);
        if (place.part.game->flags & GAME_TAME) {
            struct fact fact = part_value(place.part);
            num value = fact.value;
            verdict->basis = basis_max(verdict->basis, fact.basis);
            xor_total_add(verdict->env, &total, value);
            verdict->large += num_lt(NUM(1), value);
        } else if (part_has_move(place.part)) {
            verdict->place = place;
            if (++wild > 1 || !place.part.game->type->theory.misere) return false;
        }
    }
    if (!wild) {
        verdict->method = BY_TAME_RULE;
        verdict->sum = xor_total_value(verdict->env, &total);
        verdict->wins = num_is(verdict->sum, 0) == !verdict->large;
        return true;
    }
    FOR_EACH_PART (place, verdict->position)
        if (place.heap != verdict->place.heap && part_has_move(place.part)) return false;
    verdict->method = BY_MISERE_THEORY;
    verdict->basis = basis_max(verdict->basis, verdict->place.part.game->type->basis);
    verdict->wins = verdict->place.part.game->type->theory.misere(verdict->place.part);
    return true;
}

/* If all parts with a move are heaps of one game, it notes the largest as the verdict's place. */
static bool find_largest_heap(struct verdict *verdict, uint64_t *counters) {
    struct place largest = {0};
    *counters = 0;
    FOR_EACH_PART (place, verdict->position) {
        env_tick(verdict->env, 4);
        if ((!largest.heaps || place.part.game != largest.part.game) && !part_has_move(place.part)) continue;
        if (largest.heaps ? place.part.game != largest.part.game : !may_have_quotient(place.part.game))
            return false;
        if (!largest.heaps || num_lt(largest.part.at[0], place.part.at[0])) largest = place;
        *counters += num_min(place.part.at[0], NUM(UINT32_MAX)).bits;
    }
    verdict->place = largest;
    return largest.heaps;
}

/* A rule's small positions are left to search, which explains them by their options. A caller's function is
 * never asked about heaps that the position may not reach. */
static bool judge_by_quotient(struct verdict *verdict, bool extending) {
    uint64_t counters;
    if (!find_largest_heap(verdict, &counters)) return false;
    struct part largest = verdict->place.part;
    unsigned flags = largest.game->flags;
    if (!(flags & GAME_SEQUENCE) && !(flags & GAME_RULE && counters > FEW_COUNTERS)) return false;
    if (extending)
        quotient_try(largest.game, largest.at[0], counters > MANY_COUNTERS ? EFFORT_LONG : EFFORT_CHEAP);
    const struct quotient *quotient = quotient_covering(largest.game, largest.at[0]);
    if (!quotient) return false;
    verdict->method = BY_QUOTIENT;
    verdict->basis = NIMBER_BY_PROOF;
    verdict->wins = !quotient->monoid.loses[position_element(quotient, verdict->position, NULL)];
    return true;
}

static bool all_turn_out_tame(const struct verdict *verdict) {
    uint64_t budget = EFFORT_CHEAP;
    size_t live = 0;
    FOR_EACH_PART (place, verdict->position) {
        live += part_has_move(place.part);
        if (is_searchable(place.part)) continue;
        if (!is_tame_game(place.part.game)) return false;
        budget = UINT64_MAX; /* search is no way out */
    }
    if (live < 2 || position_is_loopy(verdict->position)) return false;
    FOR_EACH_PART (place, verdict->position) {
        struct genus genus;
        if (is_tame_game(place.part.game)) continue;
        require_searchable(place.part);
        if (!find_genus(verdict->env, (struct position){&place.part, 1}, budget, &genus) || !genus.tame)
            return false;
    }
    return true;
}

/* The last part whose value is costly is only asked whether it balances the rest. */
static bool judge_by_genus(struct verdict *verdict) {
    if (!all_turn_out_tame(verdict)) return false;
    verdict->method = BY_GENUS;
    verdict->sum = NUM(verdict->large = 0);
    FOR_EACH_PART (place, verdict->position)
        if (is_tame_game(place.part.game) && part_effort(place.part) > EFFORT_CHEAP &&
            !part_is_fickle(place.part)) {
            verdict->open = 1;
            verdict->place = place;
        }
    FOR_EACH_PART (place, verdict->position) {
        if (verdict->open && place.heap == verdict->place.heap) continue;
        struct genus genus = tame_genus(place.part);
        verdict->sum = num_xor(verdict->env, verdict->sum, genus.value);
        verdict->large += is_firm(genus);
        verdict->basis = basis_max(
            verdict->basis, is_tame_game(place.part.game) ? part_value(place.part).basis : NIMBER_BY_SEARCH);
    }
    if (verdict->open) {
        struct fact fact = part_test(verdict->place.part, verdict->sum);
        verdict->basis = basis_max(verdict->basis, fact.basis);
        verdict->large++;
        verdict->open = fact.known != KNOWN_EXACT;
        if (!verdict->open) verdict->sum = num_xor(verdict->env, verdict->sum, fact.value);
    }
    verdict->wins = verdict->open || !num_is(verdict->sum, !verdict->large);
    return true;
}

static struct fact whole_value(struct part whole, struct query query IGNORED) {
    if (whole_is_over(whole)) return outcome(true, NIMBER_BY_THEOREM);
    struct verdict verdict = {.env = whole.game->env, .position = whole_position(whole)};
    return judge_by_theory(&verdict) || judge_by_quotient(&verdict, false)
               ? outcome(verdict.wins, NIMBER_BY_THEOREM)
               : nothing_known();
}

static const struct game_type whole_game = WHOLE_GAME(whole_value);

static void require_within_search(struct part part) {
    const struct quotient *quotient = quotient_reached(part.game);
    nimber_status limit = quotient_cut_short(part.game);
    if (limit == NIMBER_MEMORY && !is_searchable(part)) env_out_of_memory(part.game->env);
    if (quotient && !quotient->period && !is_searchable(part))
        env_fail(part.game->env, limit ? limit : NIMBER_TOO_LARGE,
                 _("the misere quotient is known up to heap %zu only, and %s is too large to search"),
                 quotient->count - 1, term_brief(part));
    require_searchable(part);
}

static void judge(struct verdict *verdict, bool thorough) {
    if (judge_by_theory(verdict) || judge_by_quotient(verdict, thorough) ||
        (thorough && judge_by_genus(verdict)))
        return;
    FOR_EACH_PART (place, verdict->position) require_within_search(place.part);
    verdict->loopy = position_is_loopy(verdict->position);
    enum outcome outcome = verdict->loopy ? token_outcome(misere_token(verdict->position), NUM(0))
                           : term_has_value(whole_of(&whole_game, verdict->position), NUM(0)) ? LOSES
                                                                                              : WINS;
    verdict->wins = outcome == WINS;
    verdict->draw = outcome == DRAWS;
    verdict->method = BY_MISERE_SEARCH;
    verdict->basis = NIMBER_BY_SEARCH;
}

void judge_misere(struct verdict *verdict) {
    for (size_t i = 0; i < verdict->position.count; i++)
        if (verdict->position.terms[i].game->type->rules.wins_at_once)
            env_fail(verdict->env, NIMBER_BAD_INPUT, _("%s is for normal play only"),
                     verdict->position.terms[i].game->flags & GAME_RULE
                         ? _("a rule with move win")
                         : verdict->position.terms[i].game->type->name);
    verdict->misere = true;
    judge(verdict, true);
    verdict->sum = num_keep(verdict->home, verdict->sum);
}

enum outcome misere_outcome(struct env *env, struct position position, bool thorough) {
    struct verdict verdict = {.env = env, .position = position};
    judge(&verdict, thorough);
    return verdict_outcome(&verdict);
}
