/* Every kernel, alone and with threads, gives the values of the plain one, which follows the definition. */
#include "sequence/spread.h"
#include "solve/context.h"
#include "support.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static bool digest(void *user, const char *bytes, size_t count) {
    *(uint64_t *)user = XXH3_64bits_withSeed(bytes, count, *(uint64_t *)user);
    return true;
}

/* A hash of the values, from a context with nothing cached. */
static uint64_t values_by(const char *request, const char *kernel, const char *threads) {
    nimber_context *fresh = nimber_context_new();
    uint64_t hash = 0;
    assert_int_equal(nimber_set(fresh, "kernel", kernel), NIMBER_OK);
    assert_int_equal(nimber_set(fresh, "threads", threads), NIMBER_OK);
    assert_int_equal(nimber_set(fresh, "time", "none"), NIMBER_OK);
    CHECK(nimber_table(fresh, request, "values", 0, digest, &hash) == NIMBER_OK, "%s", nimber_message(fresh));
    nimber_context_free(fresh);
    return hash;
}

static const char *const names[] = {
    [KERNEL_PORTABLE] = "portable", [KERNEL_AVX2] = "avx2", [KERNEL_AVX512] = "avx512"};

static void check_kernels(const char *request, const char *reference) {
    uint64_t expected = values_by(request, reference, "1");
    for (enum kernel kernel = KERNEL_PORTABLE; kernel < COUNT_OF(names); kernel++)
        if (vector_kit(kernel))
            CHECK(values_by(request, names[kernel], "1") == expected, "%s by %s", request, names[kernel]);
    CHECK(values_by(request, "auto", "3") == expected, "%s with threads", request);
}

static bool is_soon_periodic(const char *game) {
    const char *json;
    return nimber_period(context, game, 4000, &json) == NIMBER_OK;
}

TEST(random_codes) {
    for (size_t tried = 0; tried < 12 / THINNING;) {
        char *game = string("%c.%*s", random_below(4) ? '0' : '4', (int)(2 + random_below(4)), "");
        for (char *digit = game + 2; *digit; digit++)
            *digit = (char)('0' + random_below(random_below(2) ? 8 : 4));
        if (is_soon_periodic(game)) continue;
        check_kernels(string("%s 0..15000", game), "plain");
        tried++;
    }
}

/* Equal halves, a mask with the heap's parity, two takes that split, and rare heaps that keep coming. */
TEST(sparse_games) {
    static const char *const games[] = {"grundy", "0.106", "0.354", "0.6", "0.143"};
    for (size_t i = 0; i < COUNT_OF(games); i++) check_kernels(string("%s 0..25000", games[i]), "plain");
}

enum { MADE_UP = 4096, FOLLOWING = 600 };

/* Of the heaps that follow these, as if a checkpoint had held them. */
static uint64_t values_after(const char *game, const uint16_t *beginning, size_t following,
                             const char *kernel, bool *wide) {
    nimber_context *fresh = nimber_context_new();
    nimber_position *heap = nimber_position_new(fresh);
    assert_int_equal(nimber_set(fresh, "kernel", kernel), NIMBER_OK);
    assert_int_equal(nimber_set(fresh, "time", "none"), NIMBER_OK);
    assert_int_equal(nimber_position_read(heap, string("%s 1", game)), NIMBER_OK);
    struct sequence *sequence = sequence_of(position_of(heap, fresh).terms->game);
    sequence->values = memcpy(env_reserve(&fresh->env, NULL, &sequence->room, MADE_UP, sizeof *beginning),
                              beginning, MADE_UP * sizeof *beginning);
    sequence->saved = MADE_UP;
    sequence_extend(sequence, MADE_UP + following);
    assert_int_equal(sequence->count, MADE_UP + following);
    *wide = is_wide(sequence);
    uint64_t hash = XXH3_64bits(sequence->values, sequence->count * sequence->value_size);
    nimber_context_free(fresh);
    return hash;
}

/* Real games seldom have a mask of high bits alone, or so few common values. */
TEST(made_up_beginnings_with_any_mask) {
    static const char *const games[] = {"0.6", "grundy", "0.16", "0.77", "0.206"};
    for (size_t round = 0; round < 180 / THINNING; round++) {
        uint16_t values[MADE_UP] = {0};
        const char *game = games[round % COUNT_OF(games)];
        unsigned lowest = 1U << round % 9, mask = ((unsigned)random_below(512) & -lowest) | lowest,
                 halves = 8 + (unsigned)random_below(HALVES - 8);
        size_t rare_share = 4U << random_below(10);
        for (size_t heap = 1; heap < MADE_UP; heap++) {
            unsigned half = (unsigned)random_below(halves), value = half + (half & -lowest);
            bool rare = heap < MADE_UP / 2 && !random_below(rare_share),
                 shifted = round % 4 == 3 && heap % 2 == 0;
            values[heap] =
                (uint16_t)(value + (__builtin_parity(value & mask) == (rare != shifted) ? lowest : 0));
        }
        bool wide;
        uint64_t expected = values_after(game, values, FOLLOWING, "plain", &wide);
        for (enum kernel kernel = KERNEL_AVX2; kernel <= KERNEL_AVX512 && vector_kit(kernel); kernel++)
            CHECK(values_after(game, values, FOLLOWING, names[kernel], &wide) == expected,
                  "%s with mask %u by %s", game, mask, names[kernel]);
    }
}

static char *random_code(char first, int digits, size_t most) {
    char *code = string("%c.%*s", first, digits, "");
    for (char *digit = code + 2; *digit; digit++) *digit = (char)('0' + random_below(most + 1));
    return code;
}

TEST(codes_with_many_takes_that_split) {
    check_kernels(string("%s 0..1500", random_code('4', 300, 7)), "plain");
    check_kernels(string("%s4 0..9000", random_code('0', 16, 7)), "plain");
}

/* The kernel for long codes gives way where its sets do not fit. */
TEST(a_long_code_in_little_memory) {
    const char *request = "0.4507302157361303642621272200334 0..5000";
    uint64_t expected = values_by(request, "auto", "1");
    for (size_t memory = 198; memory <= 222; memory += 6) {
        nimber_context *fresh = nimber_context_new();
        uint64_t hash = 0;
        assert_int_equal(nimber_set(fresh, "kernel", "portable"), NIMBER_OK);
        assert_int_equal(nimber_set(fresh, "memory", string("%zuK", memory)), NIMBER_OK);
        assert_int_equal(nimber_table(fresh, request, "values", 0, digest, &hash), NIMBER_OK);
        assert_int_equal(hash, expected);
        nimber_context_free(fresh);
    }
}

/* Such a beginning has splits of every value up to 65,535, as a real one has after minutes. */
TEST(splitting_games_with_values_past_16_bits) {
    uint16_t values[MADE_UP] = {0};
    for (size_t heap = 1; heap < MADE_UP; heap++) values[heap] = (uint16_t)random_below(UINT16_MAX + 1);
    const char *game = random_code('0', 1000, 7);
    bool wide;
    uint64_t expected = values_after(game, values, 70, "plain", &wide);
    assert_true(wide);
    assert_int_equal(values_after(game, values, 70, "portable", &wide), expected);
    assert_int_equal(values_after(game, values, 70, "auto", &wide), expected);
}

TEST(large_subtraction_sets) {
    check_kernels("subtract:primes 0..60000", "plain");
    check_kernels("subtract:squares 0..200000", "plain");
    const char *set = "5";
    for (size_t i = 0; i < 100; i++) set = string("%s,%zu", set, 1 + random_below(30000));
    check_kernels(string("subtract:%s 0..300000", set), "plain");
    /* Takes that lie close, of which some may not empty the heap and some must. */
    check_kernels(string("%s 0..30000", random_code('0', 250, 3)), "plain");
}

/* Values of several pages; planes and windows that slide while threads work ahead; and rare heaps beyond the
 * window. */
TEST(far_out) {
    check_kernels("0.7777 0..30000", "portable");
    check_kernels("grundy 200000..300000", "portable");
    check_kernels("0.204 0..50000", "portable");
    check_kernels("0.376 0..200000", "portable");
}

TEST(a_scan_finds_a_value_wherever_it_lies) {
    for (enum kernel kernel = KERNEL_PORTABLE; kernel <= KERNEL_AVX512; kernel++)
        for (size_t count = 0; vector_kit(kernel) && count < 300; count++)
            for (size_t at = 0; at <= count; at++) {
                uint16_t values[602] = {0};
                values[at] = 0x101;
                values[601 - at] = 0x8003;
                assert_int_equal(
                    vector_kit(kernel)->has_split((struct splits){values, values + 601, count}, 0x8102),
                    at < count);
            }
}

TEST(the_sieve_lets_each_unseen_value_through) {
    static uint8_t seen[1 << 16];
    for (enum kernel kernel = KERNEL_AVX2; kernel <= KERNEL_AVX512; kernel++)
        for (unsigned value = 0; vector_kit(kernel) && value < sizeof seen; value += 7) {
            const struct vector_kit *kit = vector_kit(kernel);
            uint8_t codes[4][SIEVE_STEP];
            unsigned place = value % SIEVE_STEP, first = value & -kit->page;
            for (unsigned i = 0; i < SIEVE_STEP; i++) {
                unsigned small = (unsigned)random_below(sizeof seen);
                struct code a = code_of(small, kit->page),
                            b = code_of(small ^ value ^ (i ^ place) << value % 5, kit->page);
                codes[0][i] = a.byte, codes[1][i] = a.bit, codes[2][i] = b.byte, codes[3][i] = b.bit;
            }
            memset(seen + first, 1, kit->page);
            seen[value] = 0;
            uint64_t hits[SIEVE_STEPS] = {0};
            assert_int_equal(
                kit->sieve(&(struct coded_splits){codes[0], codes[1], codes[2], codes[3], SIEVE_STEP}, seen,
                           first, hits),
                1);
            assert_int_equal(*hits, (uint64_t)1 << place);
        }
}

TEST(a_sample_marks_most_values_of_its_splits_and_no_other) {
    enum { SPLITS = 8 * SIEVE_STEP, WIDTH = CODED_PAGES * WIDEST_PAGE };
    const struct vector_kit *kit = vector_kit(KERNEL_AVX512);
    if (!kit) skip();
    for (unsigned first = 0; kit && first < WIDTH; first += kit->page) {
        uint8_t codes[4][SPLITS], seen[WIDTH] = {0}, there[WIDTH] = {0};
        size_t missed = 0;
        for (size_t i = 0; i < SPLITS; i++) {
            unsigned small = (unsigned)random_below(WIDTH),
                     value = (unsigned)(i % 2 ? random_below(WIDTH) : first + random_below(kit->page));
            struct code a = code_of(small, kit->page), b = code_of(small ^ value, kit->page);
            codes[0][i] = a.byte, codes[1][i] = a.bit, codes[2][i] = b.byte, codes[3][i] = b.bit;
            there[value] = (value & -kit->page) == first;
        }
        kit->sample(&(struct coded_splits){codes[0], codes[1], codes[2], codes[3], SPLITS}, SIEVE_STEP, first,
                    seen);
        for (unsigned value = 0; value < WIDTH; value++) {
            assert_true(seen[value] <= there[value]);
            missed += seen[value] < there[value];
        }
        assert_true(missed < 10);
    }
}

/* Heap by heap, up to the first that reaches the limit. */
static void check_settling(const struct spread_kit *kit, unsigned limit) {
    enum { REACH = 256, NEAR = 24, MOST_TAPS = NEAR + 3 * HALVES, STRIDE = (REACH + 2 * LANES) / SHIFTS };
    uint8_t halves[REACH + LANES], bits[SHIFTS * STRIDE];
    struct window window = {halves, memset(bits, UINT8_MAX, sizeof bits), .stride = STRIDE};
    struct tap taps[MOST_TAPS];
    size_t count = NEAR + random_below(3 * (size_t)limit), rare_end = random_below(2 * (size_t)REACH);
    for (size_t place = 0; place < REACH; place++) {
        halves[place] = (uint8_t)random_below(random_below(8) ? limit + 1 : HALVES);
        if (place >= SHIFTS && place < rare_end && !random_below(8)) window_mark_rare(&window, place);
    }
    for (size_t i = 0; i < count; i++)
        taps[i] =
            spread_tap(i < NEAR ? 1 + random_below(kit->lanes - 1) : kit->lanes + random_below(REACH - LANES),
                       (unsigned)random_below(limit + 1));
    struct sets sets = {0};
    kit->spread(&window, REACH, (struct taps){taps + NEAR, count - NEAR, 0}, limit, &sets, &sets);
    uint64_t past = kit->settle(&window, REACH, (struct taps){taps, NEAR, 0}, limit, &sets);
    for (size_t lane = 0; lane < kit->lanes; lane++) {
        char given[HALVES + 1] = {0};
        for (size_t i = 0; i < count; i++) {
            size_t partner = REACH + lane - taps[i].back;
            if (*common_at(&window, partner) & 1) given[halves[partner] ^ (uint8_t)taps[i].value] = 1;
        }
        assert_int_equal(past >> lane & 1, strlen(given) >= limit);
        if (past >> lane & 1) return;
        assert_int_equal(halves[REACH + lane], strlen(given));
    }
}

TEST(spreading_guesses_the_least_half_that_no_tap_gives) {
    if (!vector_kit(KERNEL_AVX2)) skip();
    for (enum kernel kernel = KERNEL_AVX2; kernel <= KERNEL_AVX512 && vector_kit(kernel); kernel++)
        for (unsigned i = 0; i < 8 * HALVES; i++)
            check_settling(vector_kit(kernel)->spreading, 1 + i % (HALVES - 1));
}

/* A doubt that is not raised could hide a rare heap, and a false one could make a common heap rare. */
static void check_doubts(const struct spread_kit *kit, unsigned mask) {
    static struct doubt doubts[LANES * HALVES];
    struct sets sets;
    uint16_t values[LANES];
    size_t heaps = 1 + random_below(kit->lanes), expected = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        values[lane] = (uint16_t)random_below(2 * HALVES - 1);
        for (size_t i = 0; i < HALVES / 8; i++)
            sets.at[i][lane] = (uint8_t)(random_below(3) ? UINT8_MAX : random_below(256));
    }
    size_t count = kit->list_doubts(&sets, HALVES, values, heaps, mask, 100, doubts);
    bool doubted[LANES][HALVES] = {0};
    for (size_t i = 0; i < count; i++) doubted[doubts[i].place - 100][doubts[i].half] = true;
    for (size_t lane = 0; lane < heaps; lane++)
        for (unsigned value = 0; value < values[lane]; value++) {
            unsigned half = half_of(mask, value);
            bool rare = __builtin_parity((value ^ values[lane]) & mask);
            if (!rare || sets.at[half / 8][lane] >> half % 8 & 1) continue;
            assert_true(doubted[lane][half]);
            expected++;
        }
    assert_int_equal(count, expected);
}

TEST(each_smaller_rare_half_that_is_not_shown_is_doubted) {
    if (!vector_kit(KERNEL_AVX2)) skip();
    for (enum kernel kernel = KERNEL_AVX2; kernel <= KERNEL_AVX512 && vector_kit(kernel); kernel++)
        for (unsigned mask = 1; mask < 2 * HALVES; mask++) check_doubts(vector_kit(kernel)->spreading, mask);
}

RUN_TESTS(CASE(each_smaller_rare_half_that_is_not_shown_is_doubted),
          CASE(spreading_guesses_the_least_half_that_no_tap_gives),
          CASE(a_sample_marks_most_values_of_its_splits_and_no_other), CASE(random_codes), CASE(sparse_games),
          CASE(made_up_beginnings_with_any_mask), CASE(codes_with_many_takes_that_split),
          CASE(a_long_code_in_little_memory), CASE(splitting_games_with_values_past_16_bits),
          CASE(large_subtraction_sets), CASE(far_out), CASE(a_scan_finds_a_value_wherever_it_lies),
          CASE(the_sieve_lets_each_unseen_value_through))
