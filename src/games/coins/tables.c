/* The values of lone heads where no formula is known, computed from coin 1 up. */
#include <string.h>

#include "games/coins/turns.h"

enum { MOST_VALUES = 1 << 25, MOST_COINS = 4096 };

struct table {
    size_t count, period; /* a period holds for the last `period` coins, and all after them */
    uint32_t values[MOST_COINS + 1];
};

static struct table *table_of(struct game *row) {
    if (!row->cache) row->cache = memset(env_alloc(row->env, sizeof(struct table)), 0, sizeof(struct table));
    return row->cache;
}

static _Noreturn void too_far(const struct game *row) {
    env_fail(row->env, NIMBER_TOO_LARGE,
             _("the values of %s have no formula, and this coin is beyond a table"), kind_of(row)->name);
}

/* A value depends only on the coins of its window, so a window that recurs does so for ever. */
num window_value(struct game *row, num head) {
    struct table *table = table_of(row);
    size_t window = kind_of(row)->window;
    while (!table->period && num_lt(NUM(table->count), head)) {
        struct turn turn = {NUM(table->count + 1), {0}};
        uint64_t seen = 0;
        for (bool more = first_turn(row, &turn); more; more = next_turn(row, &turn))
            seen |= (uint64_t)1 << turn_value(row, turn).bits;
        if (table->count == MOST_COINS) too_far(row);
        table->values[++table->count] = (uint32_t)__builtin_ctzll(~seen);
        const uint32_t *end = table->values + table->count + 1;
        for (size_t period = 1; !table->period && period + window <= table->count; period++)
            if (memcmp(end - window, end - window - period, window * sizeof *end) == 0)
                table->period = period;
    }
    if (num_le(head, NUM(table->count))) return NUM(table->values[head.bits]);
    num back = num_mod(row->env, num_sub(row->env, NUM(table->count), head), NUM(table->period));
    return NUM(table->values[table->count - back.bits]);
}

/* A value is the least that is no xor of so few earlier ones (Conway and Sloane's lexicodes). For each number
 * this keeps how few make it, and a coin among those. It returns the coins, for the first `count`. */
static const uint16_t *run_lexicode(struct game *row, size_t count) {
    struct env *env = row->env;
    struct table *table = table_of(row);
    size_t room = 1, value = 0, most = kind_of(row)->most;
    uint8_t *fewest = arena_array(&env->scratch, room, 1);
    uint16_t *among = arena_array(&env->scratch, room, sizeof *among);
    for (size_t coin = 1; coin <= count; coin++) {
        while (value < room && fewest[value] < most) value++;
        if (value == MOST_VALUES || coin > MOST_COINS) too_far(row);
        table->values[coin] = (uint32_t)value;
        if (table->count < coin) table->count = coin;
        if (value == room) {
            fewest = memcpy(memset(arena_alloc(&env->scratch, 2 * room), (int)most, 2 * room), fewest, room);
            among = memcpy(arena_array(&env->scratch, 2 * room, sizeof *among), among, room * sizeof *among);
            room *= 2;
        }
        for (size_t sum = 0; sum < room; sum++) {
            if (fewest[sum ^ value] + 1 >= fewest[sum]) continue;
            fewest[sum] = fewest[sum ^ value] + 1;
            among[sum] = (uint16_t)coin;
        }
        env_tick(env, room);
    }
    return among;
}

num lexicode_value(struct game *row, num head) {
    struct mark mark = arena_mark(&row->env->scratch);
    if (num_lt(NUM(MOST_COINS), head)) too_far(row);
    if (table_of(row)->count < head.bits) run_lexicode(row, num_size(head));
    arena_release(&row->env->scratch, mark);
    return NUM(table_of(row)->values[head.bits]);
}

void lexicode_turn_to(struct game *row, num value, struct turn *turn) {
    const uint16_t *among = run_lexicode(row, size_clamp(turn->head.bits - 1));
    for (; value.bits; value.bits ^= table_of(row)->values[among[value.bits]])
        turn_add(row->env, turn, NUM(turn->head.bits - among[value.bits]));
}

/* Goes through the head's symmetric turns by Gray's code. It marks their values, or stops at the wanted one.
 */
static void scan_symmetric(struct game *row, struct turn *turn, bool *seen, uint64_t wanted) {
    const uint32_t *head = table_of(row)->values + turn->head.bits;
    for (size_t span = 0; span < turn->head.bits; span++) {
        uint32_t value = span ? *(head - span) : 0;
        for (uint64_t step = 1;; step++, env_tick(row->env, 2)) {
            if (seen) seen[value] = true;
            for (size_t below = 1; value == wanted && below <= span; below++) {
                size_t half = below < span - below ? below : span - below;
                if (!half || ((step - 1) ^ (step - 1) / 2) >> (half - 1) & 1)
                    turn_add(row->env, turn, NUM(below));
            }
            if (value == wanted) return;
            size_t below = (size_t)__builtin_ctzll(step) + 1;
            if (2 * below > span) break;
            value ^= *(head - below) ^ (2 * below < span ? *(head - span + below) : 0);
        }
    }
}

/* Each second coin or so doubles the values. */
num sym_value(struct game *row, num head) {
    struct table *table = table_of(row);
    if (num_lt(NUM(2 * num_bit_length(NUM(MOST_VALUES))), head)) too_far(row);
    for (; table->count < head.bits; table->count++) {
        struct mark mark = arena_mark(&row->env->scratch);
        size_t room = 1;
        for (size_t coin = 1; coin <= table->count; coin++)
            while (room <= table->values[coin]) room *= 2;
        bool *seen = arena_array(&row->env->scratch, room + 1, sizeof *seen);
        scan_symmetric(row, &(struct turn){NUM(table->count + 1), {0}}, seen, UINT64_MAX);
        table->values[table->count + 1] = (uint32_t)((bool *)memchr(seen, false, room + 1) - seen);
        arena_release(&row->env->scratch, mark);
    }
    return NUM(table->values[head.bits]);
}

void sym_turn_to(struct game *row, num value, struct turn *turn) {
    sym_value(row, turn->head);
    scan_symmetric(row, turn, NULL, value.bits);
}
