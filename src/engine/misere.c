/* Misere play belongs to the whole position: equal parts do not cancel, and a part of value 0 does not
 * drop out. Only parts without a move do.
 *
 * Tame parts follow misere Nim's rule on their values, and a lone part may have a theory of its own.
 * Anything else is searched as a whole, which is only ever asked "is your value 0?"; or if play can be
 * endless, it is explored as a graph. */
#include "engine/search.h"
#include "engine/verdict.h"
#include "engine/whole.h"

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

static struct fact whole_value(struct part whole, struct query query) {
    (void)query;
    if (whole_is_over(whole)) return outcome(true, NIMBER_BY_THEOREM);
    struct verdict verdict = {.env = whole.game->env, .position = whole_position(whole)};
    return judge_by_theory(&verdict) ? outcome(verdict.wins, NIMBER_BY_THEOREM) : nothing_known();
}

static const struct game_type whole_game = WHOLE_GAME(whole_value);

static void require_searchable(struct part part) {
    const struct game_type *type = part.game->type;
    if (part.game->flags & GAME_UNPROVEN) part_value(part); /* which shows a cycle */
    if (!part_has_move(part)) return;
    if (part.game->flags & GAME_UNLISTABLE)
        env_fail(part.game->env, NIMBER_NO_THEORY, "%s has no theory of misere play, and cannot be searched",
                 type->name);
    if (part_size(part) <= (type->rules.search_limit ? type->rules.search_limit : USUAL_SEARCH_LIMIT)) return;
    env_fail(part.game->env, NIMBER_TOO_LARGE,
             "no theorem of misere play covers this position, and %s is too large to search",
             term_brief(part));
}

static void judge(struct verdict *verdict) {
    if (judge_by_theory(verdict)) return;
    FOR_EACH_PART (place, verdict->position) require_searchable(place.part);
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
            env_fail(verdict->env, NIMBER_BAD_INPUT, "a rule with move win is for normal play only");
    verdict->misere = true;
    judge(verdict);
    verdict->sum = num_keep(verdict->home, verdict->sum);
}

enum outcome misere_outcome(struct env *env, struct position position) {
    struct verdict verdict = {.env = env, .position = position};
    judge(&verdict);
    return verdict_outcome(&verdict);
}
