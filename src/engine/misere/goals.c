/* Winning moves by a quotient or by genus: what the other parts ask of a part's options. */
#include "engine/misere/misere.h"
#include "engine/search.h"

const struct quotient *verdict_quotient(const struct verdict *verdict) {
    struct part largest = verdict->place.part;
    quotient_extend(largest.game, largest.at[0], UINT64_MAX);
    return quotient_covering(largest.game, largest.at[0]);
}

static element element_of(const struct quotient *quotient, struct part part) {
    env_tick(part.game->env, 4);
    bool listed = part.game == quotient->game && num_lt(part.at[0], NUM(quotient->count));
    return listed || part_has_move(part) ? pretension_of(part.game->env, quotient, part.at[0]) : 0;
}

element position_element(const struct quotient *quotient, struct position position,
                         const struct place *skipped) {
    element product = 0;
    FOR_EACH_PART (place, position)
        if (!skipped || place.heap != skipped->heap)
            product = times(&quotient->monoid, product, element_of(quotient, place.part));
    return product;
}

/* A monoid has no division, so the rest is multiplied out, once for each element that some part has. */
struct goal quotient_goal(struct verdict *verdict, const struct place *place) {
    const struct quotient *quotient = verdict_quotient(verdict);
    if (!verdict->rests)
        verdict->rests = arena_array(verdict->home, quotient->monoid.order, sizeof(uint16_t));
    uint16_t *rest = &verdict->rests[element_of(quotient, place->part)];
    if (!*rest) *rest = (uint16_t)(1 + position_element(quotient, verdict->position, place));
    return (struct goal){true, NUM(*rest - 1), quotient};
}

struct genus tame_genus(struct part part) {
    return position_genus(part.game->env, (struct position){&part, 1});
}

/* Beside fickle parts the option's misere value must be their xor; beside a firm one, its value. */
struct goal genus_goal(struct verdict *verdict, const struct place *place) {
    struct env *env = verdict->env;
    bool open = verdict->open && place->heap == verdict->place.heap, firm = true;
    num rest = verdict->sum;
    if (verdict->open && !open) rest = num_xor(env, rest, part_value(verdict->place.part).value);
    if (!open) {
        struct genus own = tame_genus(place->part);
        rest = num_xor(env, rest, own.value);
        firm = is_firm(own);
    }
    if (verdict->large > firm) return (struct goal){.value = rest};
    return place->part.game->flags & GAME_TAME ? (struct goal){.value = num_xor(env, rest, NUM(1))}
                                               : (struct goal){.misere = true, rest};
}
