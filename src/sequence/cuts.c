/* Winning moves from a nim-sequence or a misere quotient. Past the preperiod, the pieces of a split repeat as
 * a cut moves on by a period; so one period of cuts stands for all, whatever the heap's size. */
#include "engine/misere/quotient.h"
#include "sequence/heap_game.h"
#include "sequence/saltus.h"

enum { MOST_LISTED = 1 << 14, MOST_COUNTED = 1 << 20 }; /* counters that are cut in three */

/* What the heaps are worth, and what is sought. A period of 0 is none that cuts can use. */
struct scale {
    struct part part;
    struct goal goal;
    struct sequence *sequence; /* unless the goal has a quotient */
    size_t preperiod, period;
};

static struct scale scale_of(struct part part, struct goal goal) {
    if (goal.quotient)
        return (struct scale){part, goal, NULL, goal.quotient->preperiod, goal.quotient->period};
    struct sequence *sequence = sequence_covering(part.game, part.at[0]);
    return (struct scale){part, goal, sequence, sequence->preperiod, sequence->saltus ? 0 : sequence->period};
}

/* Pieces by their stand-ins; 0 for none. */
static bool meets(const struct scale *scale, uint64_t a, uint64_t b, uint64_t c) {
    const struct quotient *quotient = scale->goal.quotient;
    env_tick(scale->part.game->env, 2);
    if (scale->sequence)
        return num_is(scale->goal.value, sequence_value(scale->sequence, a) ^
                                             sequence_value(scale->sequence, b) ^
                                             sequence_value(scale->sequence, c));
    const struct monoid *monoid = &quotient->monoid;
    return monoid
        ->loses[times(monoid, times(monoid, (element)scale->goal.value.bits, pretension(quotient, a)),
                      times(monoid, pretension(quotient, b), pretension(quotient, c)))];
}

static uint64_t stand_in(const struct scale *scale, num heap) {
    return heap_stand_in(scale->part.game->env, heap, scale->period);
}

/* A run of cuts beside a fixed piece: `small` and `large`, then one more and one less, and so on. */
struct cuts {
    const struct scale *scale;
    uint64_t fixed, small, large;
    num count;
};

static struct cuts cuts_from(const struct scale *scale, num rest, num fixed, num piece) {
    struct env *env = scale->part.game->env;
    rest = num_sub(env, rest, fixed);
    num last = heap_splits(scale->part, rest);
    if (num_lt(last, piece)) return (struct cuts){scale, .count = NUM(0)};
    return (struct cuts){scale, stand_in(scale, fixed), stand_in(scale, piece),
                         stand_in(scale, num_sub(env, rest, piece)), num_inc(env, num_sub(env, last, piece))};
}

static bool cut_meets(struct cuts cuts, uint64_t step) {
    return meets(cuts.scale, cuts.fixed, cuts.small + step, cuts.large - step);
}

static bool is_enough(const struct scale *scale, uint64_t steps) {
    return scale->period && steps > scale->preperiod + scale->period;
}

/* Moves the piece on to the first cut that meets the goal. */
static bool find_cut(const struct scale *scale, num rest, num fixed, num *piece) {
    struct cuts cuts = cuts_from(scale, rest, fixed, *piece);
    for (uint64_t step = 0; step < num_clamp(cuts.count) && !is_enough(scale, step); step++) {
        if (!cut_meets(cuts, step)) continue;
        *piece = num_add(scale->part.game->env, *piece, NUM(step));
        return true;
    }
    return false;
}

/* The same for two pieces. A period can always be moved from the smallest piece to the largest. */
static bool find_cuts(const struct scale *scale, num rest, num *pieces) {
    struct env *env = scale->part.game->env;
    for (uint64_t step = 0; num_le(pieces[0], num_div(env, rest, NUM(3))) && !is_enough(scale, step);
         step++) {
        if (find_cut(scale, rest, pieces[0], &pieces[1])) return true;
        pieces[0] = pieces[1] = num_inc(env, pieces[0]);
    }
    return false;
}

static bool is_past_listing(const struct scale *scale) {
    return scale->sequence && scale->sequence->saltus && num_lt(NUM(MOST_LISTED), scale->part.at[0]);
}

bool heap_pick(struct part part, struct goal goal, struct move *move) {
    struct scale scale = scale_of(part, goal);
    num pieces[3];
    if (!is_past_listing(&scale) || !saltus_find_option(scale.sequence, part.at[0], goal.value, pieces))
        return false;
    *move = heap_move_to(part, pieces, 3);
    return true;
}

static _Noreturn void too_many(struct part part) {
    env_fail(part.game->env, NIMBER_TOO_LARGE,
             _("the ways to cut this heap in three are too many to try them all"));
}

/* Puts the cursor past the last cut of its take into so many pieces. */
static void pass_cuts(struct move *move, num rest) {
    for (size_t i = move_pieces(*move) - 1; i > 0; i--) move->at[i] = rest;
}

enum step heap_next_to(struct part part, struct goal goal, struct move *move) {
    if (!part_has_move(part)) return STEP_DONE;
    struct scale scale = scale_of(part, goal);
    if (is_past_listing(&scale) && heap_pick(part, goal, &(struct move){0})) too_many(part);
    while (!is_past_listing(&scale) && heap_next(part, move)) {
        num rest = num_sub(part.game->env, part.at[0], move->at[0]);
        size_t pieces = move_pieces(*move);
        if (pieces == 1   ? meets(&scale, 0, 0, stand_in(&scale, rest))
            : pieces == 2 ? find_cut(&scale, rest, NUM(0), &move->at[1])
                          : find_cuts(&scale, rest, move->at + 1))
            return STEP_FOUND;
        pass_cuts(move, rest);
    }
    return STEP_DONE;
}

static uint64_t count_run(struct cuts cuts, uint64_t first, uint64_t steps) {
    uint64_t count = 0;
    for (uint64_t step = first; step < first + steps; step++) count += cut_meets(cuts, step);
    return count;
}

static num count_cuts(const struct scale *scale, num rest, num fixed, num piece) {
    struct env *env = scale->part.game->env;
    struct cuts cuts = cuts_from(scale, rest, fixed, piece);
    num period = NUM(scale->period);
    uint64_t head = scale->preperiod;
    if (!is_enough(scale, num_clamp(cuts.count))) return NUM(count_run(cuts, 0, cuts.count.bits));
    num tail = num_sub(env, cuts.count, NUM(head));
    num whole = num_mul(env, num_div(env, tail, period), NUM(count_run(cuts, head, period.bits)));
    return num_add(env, whole, NUM(count_run(cuts, 0, head + num_mod(env, tail, period).bits)));
}

bool heap_count_to(struct part part, struct goal goal, num *count) {
    struct env *env = part.game->env;
    *count = NUM(0);
    if (!part_has_move(part)) return true;
    struct scale scale = scale_of(part, goal);
    if (is_past_listing(&scale)) return false;
    for (struct move move = {0}; heap_next(part, &move); env_tick(env, 8)) {
        num rest = num_sub(env, part.at[0], move.at[0]);
        size_t pieces = move_pieces(move);
        if (pieces == 3 && num_lt(NUM(MOST_COUNTED), rest)) too_many(part);
        if (pieces == 1 && meets(&scale, 0, 0, stand_in(&scale, rest))) *count = num_inc(env, *count);
        if (pieces == 2) *count = num_add(env, *count, count_cuts(&scale, rest, NUM(0), NUM(1)));
        for (uint64_t least = 1; pieces == 3 && 3 * least <= rest.bits; least++)
            *count = num_add(env, *count, count_cuts(&scale, rest, NUM(least), NUM(least)));
        pass_cuts(&move, rest);
    }
    return true;
}
