/* The kinds of coin games, with the theorems on their values from Winning Ways, chapter 14. An odious number
 * has an odd number of ones in binary. */
#include "engine/engine.h"
#include "engine/search.h"
#include "games/coins/turns.h"
#include "games/games.h"

static void add_coin(struct game *row, struct turn *turn, num coin) {
    turn_add(row->env, turn, num_sub(row->env, turn->head, coin));
}

static num turtles_value(struct game *row IGNORED, num head) { return head; }

static void turtles_turn_to(struct game *row, num value, struct turn *turn) {
    if (!num_is(value, 0)) add_coin(row, turn, value);
}

static num twins_value(struct game *row, num head) { return num_dec(row->env, head); }

static void twins_turn_to(struct game *row, num value, struct turn *turn) {
    add_coin(row, turn, num_inc(row->env, value));
}

static num odious(struct env *env, num index) {
    return num_add(env, num_twice(env, index), NUM(num_popcount(index) % 2 == 0));
}

/* The indexes, from 0, of the fewest odious numbers whose xor is the value. None of those is above it. */
static size_t odious_terms(struct env *env, num value, num indexes[2]) {
    if (num_is(value, 0)) return 0;
    num first = num_popcount(value) % 2 ? value : num_power(env, NUM(2), num_bit_length(value) - 1);
    indexes[0] = num_half(env, first);
    indexes[1] = num_half(env, num_xor(env, value, first));
    return num_eq(first, value) ? 1 : 2;
}

static num mock_value(struct game *row, num head) { return odious(row->env, num_dec(row->env, head)); }

static num triplets_value(struct game *row, num head) {
    return num_lt(head, NUM(3)) ? NUM(0) : odious(row->env, num_sub(row->env, head, NUM(3)));
}

/* Where three coins must be turned, the first two are worth nothing, and fill up the turn. */
static void mock_turn_to(struct game *row, num value, struct turn *turn) {
    num indexes[2];
    size_t count = odious_terms(row->env, value, indexes), least = kind_of(row)->least;
    for (size_t i = 0; i < count; i++) add_coin(row, turn, num_add(row->env, indexes[i], NUM(least)));
    for (size_t coin = 1; count + coin < least; coin++) add_coin(row, turn, NUM(coin));
}

static num motley_value(struct game *row, num head) {
    if (num_lt(NUM(MAX_BITS), head))
        env_fail(row->env, NIMBER_TOO_LARGE, _("the value of this coin has more than a million digits"));
    return num_power(row->env, NUM(2), head.bits - 1);
}

static void motley_turn_to(struct game *row, num value, struct turn *turn) {
    for (size_t bit = num_bit_length(value); bit--;)
        if (num_bit(value, bit)) add_coin(row, turn, NUM(bit + 1));
}

static num ruler_value(struct game *row, num head) {
    return num_power(row->env, NUM(2), num_trailing_zeros(head));
}

/* The k coins below the head add up to k in Gray's code. */
static void ruler_turn_to(struct game *row, num value, struct turn *turn) {
    uint64_t count = 0;
    for (uint64_t code = num_clamp(value); code; code /= 2) count ^= code;
    while (turn->below.count < count) turn_add(row->env, turn, NUM(turn->below.count + 1));
}

static num turnips_value(struct game *row, num head) {
    struct env *env = row->env;
    num rest = num_dec(env, head);
    size_t place = 0;
    for (struct mark mark = arena_mark(&env->scratch); !num_is(rest, 0);
         place++, nums_carry(env, mark, &rest, 1)) {
        if (num_is(num_mod(env, rest, NUM(3)), 2)) return odious(env, NUM(place));
        rest = num_div(env, rest, NUM(3));
    }
    return NUM(0);
}

/* Counted from 0, the middle coin x and the lowest coin 2x - head are built in base 3, from the last digit.
 * At each place that the value calls for, one of them has its last 2, and until then neither has any. */
static void turnips_turn_to(struct game *row, num value, struct turn *turn) {
    struct env *env = row->env;
    enum { REST, UNIT, MIDDLE };
    num wanted[2], at[] = {num_dec(env, turn->head), NUM(1), NUM(1)};
    size_t count = odious_terms(env, value, wanted);
    struct mark mark = arena_mark(&env->scratch);
    bool middle_open = true, lowest_open = true;
    for (int place = 0, carry = 0; !num_is(at[REST], 0); place++, nums_carry(env, mark, at, COUNT_OF(at))) {
        int own = (int)num_mod(env, at[REST], NUM(3)).bits, digit = -1,
            twos = (count > 0 && num_is(wanted[0], (size_t)place)) ||
                   (count > 1 && num_is(wanted[1], (size_t)place));
        for (int tried = 0; tried < 3; tried++) {
            int total = 2 * tried - own + carry;
            bool fits = (middle_open && tried == 2) + (lowest_open && (total + 3) % 3 == 2) == twos;
            if (fits && total >= -1 && (digit < 0 || 2 * digit - own + carry < 0)) digit = tried;
        }
        int total = 2 * digit - own + carry + 3;
        middle_open &= digit != 2;
        lowest_open &= total % 3 != 2;
        carry = total / 3 - 1;
        at[MIDDLE] = num_add(env, at[MIDDLE], num_mul(env, at[UNIT], NUM(digit)));
        at[UNIT] = num_mul(env, at[UNIT], NUM(3));
        at[REST] = num_div(env, at[REST], NUM(3));
    }
    add_coin(row, turn, at[MIDDLE]);
    turn_add(env, turn, num_twice(env, turn->below.at[0]));
}

static num grunt_value(struct game *row, num head) {
    struct game *grundy = game_open(row->engine, &grundy_game, NULL, 0, NULL);
    return part_value(TERM(grundy, num_dec(row->env, head))).value;
}

/* Every other head must turn coin 1, and only that is worth anything. */
static num sympler_value(struct game *row IGNORED, num head) { return NUM(num_is(head, 1)); }

#define LEXICODE N_("the least number that is no xor of so few earlier values as the other coins turned")
#define WINDOWED N_("found from the four coins before it, so the values repeat")

const struct coin_kind coin_kinds[] = {
    {"turtles", "turning-turtles 翻乌龟", N_("one or two coins"), "n", ANY_COINS, 1, 2,
     .value = turtles_value, turtles_turn_to},
    {"twins", "双胞胎", N_("two coins"), "n - 1", ANY_COINS, 2, 2, .value = twins_value, twins_turn_to},
    {"mock-turtles", "假乌龟", N_("one to three coins"),
     N_("the nth number with an odd count of ones in binary"), ANY_COINS, 1, 3, .value = mock_value,
     mock_turn_to},
    {"triplets", "三胞胎", N_("three coins"), N_("that of coin n - 2 in mock-turtles"), ANY_COINS, 3, 3,
     .value = triplets_value, mock_turn_to},
    {"moebius", "莫比乌斯", N_("one to five coins"), LEXICODE, ANY_COINS, 1, 5, .value = lexicode_value,
     lexicode_turn_to},
    {"mogul", "大亨", N_("one to seven coins"), LEXICODE, ANY_COINS, 1, 7, .value = lexicode_value,
     lexicode_turn_to},
    {"moidores", "金币", N_("one to nine coins"), LEXICODE, ANY_COINS, 1, 9, .value = lexicode_value,
     lexicode_turn_to},
    {"motley", "任意翻", N_("any coins"), "2^(n-1)", ANY_COINS, 1, UNBOUNDED, .value = motley_value,
     motley_turn_to},
    {"ruler", "尺子", N_("any run of neighbours"), N_("the largest power of 2 that divides n"), NEIGHBOURS, 1,
     UNBOUNDED, .value = ruler_value, ruler_turn_to},
    {"mock-turtle-fives", "五格假乌龟", N_("one to three coins within five places"), WINDOWED, ANY_COINS, 1,
     3, 5, .value = window_value},
    {"triplet-fives", "五格三胞胎", N_("three coins within five places"), WINDOWED, ANY_COINS, 3, 3, 5,
     .value = window_value},
    {"ruler-fives", "五格尺子", N_("a run of one to five neighbours"), WINDOWED, NEIGHBOURS, 1, 5, 5,
     .value = window_value},
    {"turnips", "萝卜", N_("three equally spaced coins"),
     N_("that of coin k in mock-turtles, where the last 2 of n - 1 in base 3 is its kth digit from the end; "
        "or "
        "0"),
     EQUALLY_SPACED, 3, 3, .value = turnips_value, turnips_turn_to},
    {"grunt", "咕噜", N_("four coins that lie symmetrically, with the first coin among them"),
     N_("that of a heap of n - 1 in Grundy's game"), SYMMETRIC, 4, 4, .from_first = true, grunt_value},
    {"sym", "对称", N_("any coins that lie symmetrically"), N_("the least that none of its turns leaves"),
     SYMMETRIC, 1, UNBOUNDED, .value = sym_value, sym_turn_to},
    {"sympler", "简单对称", N_("any coins that lie symmetrically, with the first coin among them"),
     N_("1 if n is 1, and else 0"), SYMMETRIC, 1, UNBOUNDED, .from_first = true, sympler_value},
    {0}};

struct turn turn_to_value(struct game *row, num head, num value) {
    struct turn turn = {head, {0}};
    if (kind_of(row)->turn_to) {
        kind_of(row)->turn_to(row, value, &turn);
        nums_sort(row->env, turn.below.at, turn.below.count, 1);
        return turn;
    }
    for (bool more = first_turn(row, &turn); more && !num_eq(turn_value(row, turn), value);)
        more = next_turn(row, &turn);
    return turn;
}
