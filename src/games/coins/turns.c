/* Which sets of coins each kind may turn, in order. */
#include "games/coins/turns.h"

void turn_add(struct env *env, struct turn *turn, num below) {
    if (turn->below.count + 1 >= MOST_TURNED)
        env_fail(env, NIMBER_TOO_LARGE, _("the move turns more than a million coins, which is the limit"));
    PUSH(&env->scratch, &turn->below, below);
}

static num reach_of(const struct game *row, num head) {
    num reach = num_dec(row->env, head);
    return kind_of(row)->window ? num_min(reach, NUM(kind_of(row)->window - 1)) : reach;
}

static void take_nearest(struct env *env, struct turn *turn, size_t count) {
    for (turn->below.count = 0; turn->below.count < count;) turn_add(env, turn, NUM(turn->below.count + 1));
}

/* The next set of numbers from 1 to `reach`, by size and then by the largest. */
static bool next_subset(struct env *env, struct turn *turn, num reach, size_t most) {
    struct nums below = turn->below;
    for (size_t i = 0; i < below.count; i++) {
        num raised = num_inc(env, below.at[i]);
        if (i + 1 < below.count ? num_eq(raised, below.at[i + 1]) : num_lt(reach, raised)) continue;
        for (below.at[i] = raised; i--;) below.at[i] = NUM(i + 1);
        return true;
    }
    if (below.count >= most || num_le(reach, NUM(below.count))) return false;
    take_nearest(env, turn, below.count + 1);
    return true;
}

/* Completes a symmetric turn from its upper half. */
static void mirror(struct env *env, struct turn *turn, num span) {
    for (size_t i = turn->below.count; i--;) {
        num image = num_sub(env, span, turn->below.at[i]);
        if (!num_eq(image, turn->below.at[i])) turn_add(env, turn, image);
    }
    if (!num_is(span, 0)) turn_add(env, turn, span);
}

static bool next_symmetric(const struct game *row, struct turn *turn, num reach) {
    struct env *env = row->env;
    size_t most = kind_of(row)->most;
    num span = turn->below.count ? turn->below.at[turn->below.count - 1] : NUM(0);
    turn->below.count /= 2;
    bool found = most == UNBOUNDED ? next_subset(env, turn, num_half(env, span), most)
                                   : next_subset(env, turn, num_half(env, num_dec(env, span)), most / 2 - 1);
    if (!found) turn->below.count = 0;
    mirror(env, turn, found ? span : num_inc(env, span));
    return found || num_lt(span, reach);
}

bool first_turn(const struct game *row, struct turn *turn) {
    const struct coin_kind *kind = kind_of(row);
    num reach = reach_of(row, turn->head);
    if (num_lt(reach, NUM(kind->least - 1))) return false;
    take_nearest(row->env, turn, kind->from_first ? (kind->least - 1) / 2 : kind->least - 1);
    if (kind->from_first) mirror(row->env, turn, reach);
    return true;
}

bool next_turn(const struct game *row, struct turn *turn) {
    struct env *env = row->env;
    num reach = reach_of(row, turn->head), *below = turn->below.at;
    env_tick(env, 8 + turn->below.count);
    switch (kind_of(row)->shape) {
    case ANY_COINS: return next_subset(env, turn, reach, kind_of(row)->most - 1);
    case SYMMETRIC: return next_symmetric(row, turn, reach);
    case NEIGHBOURS: turn_add(env, turn, NUM(turn->below.count + 1)); break;
    case EQUALLY_SPACED: below[1] = num_twice(env, below[0] = num_inc(env, below[0])); break;
    }
    return num_le(turn->below.at[turn->below.count - 1], reach);
}

bool is_turn(const struct game *row, struct turn turn) {
    const struct coin_kind *kind = kind_of(row);
    size_t count = turn.below.count;
    const num *below = turn.below.at;
    num reach = reach_of(row, turn.head), span = count ? below[count - 1] : NUM(0);
    if (count + 1 < kind->least || count + 1 > kind->most || num_lt(reach, span)) return false;
    if (kind->shape == NEIGHBOURS) return num_is(span, count);
    for (size_t i = 0; kind->shape != ANY_COINS && i + 1 < count; i++)
        if (!num_eq(num_add(row->env, below[i], below[count - 2 - i]), span)) return false;
    return !kind->from_first || num_eq(span, reach);
}

uint64_t turn_count(const struct game *row, num head) {
    const struct coin_kind *kind = kind_of(row);
    uint64_t reach = num_clamp(reach_of(row, head)), count = 1;
    if (kind->most == UNBOUNDED && kind->shape != NEIGHBOURS) {
        uint64_t bits = kind->shape == SYMMETRIC ? reach / 2 + 2 : reach;
        return bits < 64 ? (uint64_t)1 << bits : UINT64_MAX;
    }
    for (size_t i = 1; i < (kind->shape == ANY_COINS ? kind->most : 2); i++)
        if (reach == UINT64_MAX || __builtin_mul_overflow(count, reach + i, &count))
            return UINT64_MAX;
        else
            count /= i;
    return count;
}

num turn_value(struct game *row, struct turn turn) {
    num value = NUM(0);
    for (const num *below = turn.below.at; below < END_OF(turn.below); below++)
        value = num_xor(row->env, value, kind_of(row)->value(row, num_sub(row->env, turn.head, *below)));
    return value;
}
