/* Misere quotients and genus: against published figures, and against a search that shares no code with them.
 */
#include <jansson.h>

#include "engine/misere/quotient.h"
#include "solve/context.h"
#include "support.h"

TEST(published_quotients) {
    struct rows rows = read_rows("quotients.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        static const char *const keys[] = {"order", "losing_order", "period"};
        bool all = strcmp(row->at[1], "all") == 0;
        const char *json;
        OK(nimber_quotient(context, row->at[0], all ? UINT64_MAX : strtoul(row->at[1], NULL, 10), &json));
        assert_string_equal(json_field(json, "status"), all ? "proved" : "partial");
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            if (*row->at[2 + i] != '-') assert_string_equal(json_field(json, keys[i]), row->at[2 + i]);
    }
}

static void check_win(const char *text, bool wins) {
    const nimber_move *move;
    CHECK(first_wins(text, NIMBER_MISERE) == wins, "%.80s", text);
    OK(nimber_answer_move(answer, &move));
    if (move)
        CHECK(wins && !first_wins(move_text(move, NIMBER_MOVE_TO), NIMBER_MISERE), "%.80s", text);
    else
        CHECK(!wins || !options_of(text).count, "%.80s has no move", text);
}

TEST(known_sums_and_their_moves) {
    struct rows rows = read_rows("misere_sums.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        char *words = string("%s", row->at[0]), *text = string("%s", "");
        for (char *word; (word = next_field(&words, ' '));) {
            const char *times = strchr(word, 'x');
            const char *one = times ? times + 1 : word;
            size_t count = times ? strtoul(word, NULL, 10) : 1, length = strlen(text), step = strlen(one) + 1;
            text = string("%s%*s", text, (int)(count * step), "");
            for (size_t i = 0; i < count; i++) memcpy(text + length + i * step, one, step - 1);
        }

        check_win(text, strcmp(row->at[1], "first") == 0);
    }
}

TEST(published_genus) {
    struct rows rows = read_rows("genus.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        nimber_genus genus;
        first_wins(row->at[0], 0);
        OK(nimber_answer_genus(answer, &genus));
        CHECK(strcmp(genus.text, row->at[1]) == 0, "%s: %s", row->at[0], genus.text);
        assert_int_equal(genus.misere_grundy.value, strtoul(strchr(genus.text, '^') + 1, NULL, 10));
    }
}

enum { COUNTERS = 24, SUMS = 7338 };

/* A sum is how many heaps it has of each size. All are listed by their counters, so options come first. */
static struct sum { unsigned char heaps[COUNTERS + 1]; } sums[SUMS];
static size_t sum_count;

static void list_sums(struct sum sum, size_t left, size_t most) {
    if (!left) sums[sum_count++] = sum;
    for (size_t heap = 1; heap <= left && heap <= most; heap++) {
        sum.heaps[heap]++;
        list_sums(sum, left - heap, heap);
        sum.heaps[heap]--;
    }
}

static size_t counters_of(const struct sum *sum) {
    size_t total = 0;
    for (size_t heap = 1; heap <= COUNTERS; heap++) total += heap * sum->heaps[heap];
    return total;
}

static int by_counters(const void *a, const void *b) {
    int more = (int)counters_of(a) - (int)counters_of(b);
    return more ? more : memcmp(a, b, sizeof *sums);
}

static size_t option_index(struct sum sum, size_t heap, size_t a, size_t b) {
    sum.heaps[heap]--, sum.heaps[a]++, sum.heaps[b]++;
    sum.heaps[0] = 0;
    return (size_t)((struct sum *)bsearch(&sum, sums, SUMS, sizeof sum, by_counters) - sums);
}

/* Whether each sum wins, in all 64 codes at once: bit 8a + b stands for 0.ab. */
static void search_all_codes(uint64_t wins[SUMS]) {
    uint64_t allows[3][3] = {0};
    for (size_t code = 0; code < 64; code++)
        for (size_t left = 0; left < 3; left++) {
            allows[1][left] |= (uint64_t)(code / 8 >> left & 1) << code;
            allows[2][left] |= (uint64_t)(code % 8 >> left & 1) << code;
        }
    list_sums((struct sum){0}, 0, 0);
    for (size_t counters = 1; counters <= COUNTERS; counters++)
        list_sums((struct sum){0}, counters, counters);
    assert_int_equal(sum_count, SUMS);
    qsort(sums, SUMS, sizeof *sums, by_counters);
    for (size_t i = 0; i < SUMS; i++) {
        uint64_t moves = 0;
        for (size_t heap = 1; heap <= COUNTERS; heap++)
            for (size_t take = 1; sums[i].heaps[heap] && take <= 2 && take <= heap; take++)
                for (size_t a = 0, b = heap - take; a <= b && b < heap; a++, b--) {
                    uint64_t codes = allows[take][(a > 0) + (b > 0)];
                    moves |= codes;
                    wins[i] |= codes & ~wins[option_index(sums[i], heap, a, b)];
                }
        wins[i] |= ~moves;
    }
}

TEST(quotients_of_two_digit_codes_agree_with_search) {
    static uint64_t wins[SUMS];
    size_t whole = 0;
    search_all_codes(wins);
    for (size_t code = 0; code < 64; code++) {
        const char *game = string("0.%zu%zu", code / 8, code % 8), *json;
        OK(nimber_set(context, "time", "0.2"));
        nimber_quotient(context, game, UINT64_MAX, &json);
        OK(nimber_set(context, "time", "60"));
        OK(nimber_position_read(position, string("%s 1", game)));
        const struct quotient *quotient = quotient_reached(position->handle.position.terms->game);
        size_t heaps = !quotient ? 1 : quotient->period ? COUNTERS + 1 : quotient->count;
        whole += heaps > COUNTERS;
        for (size_t i = 0; quotient && i < SUMS; i++) {
            element product = 0;
            bool covered = true;
            for (size_t heap = 1; heap <= COUNTERS; heap++)
                for (size_t copies = sums[i].heaps[heap]; copies-- && (covered &= heap < heaps);)
                    product = times(&quotient->monoid, product, pretension(quotient, heap));
            CHECK(!covered || quotient->monoid.loses[product] != (wins[i] >> code & 1), "%s: sum %zu", game,
                  i);
        }
    }
    assert_true(whole >= 30);
}

TEST(a_quotient_that_stops_short_is_used_that_far) {
    const char *json;
    assert_int_equal(nimber_quotient(context, "0.07", UINT64_MAX, &json), NIMBER_TOO_LARGE);
    assert_string_equal(json_field(json, "status"), "partial");
    assert_string_equal(json_field(json, "heaps"), "33");
    first_wins("0.07 33 33 32 31 30 30 29 28 27", NIMBER_MISERE);
    assert_int_equal(nimber_answer_basis(answer), NIMBER_BY_PROOF);
    OK(nimber_position_read(position, "0.07 10^9"));
    assert_int_equal(nimber_solve(answer, position, NIMBER_MISERE), NIMBER_TOO_LARGE);
    assert_non_null(strstr(nimber_message(context), "up to heap 33"));
}

TEST(a_rule_has_the_quotient_and_period_of_its_code) {
    static const char *const pairs[][2] = {{"0.77", "state n; move k | n-t-k for t in 1..2 for k in 0..n-t"},
                                           {"subtract:1,3,4", "state n; move n-k for k in {1, 3, 4}"},
                                           {"subtract:2,4,7", "state n; move n-k for k in {2, 4, 7}"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const char *found[2], *json;
        OK(nimber_define_rule(context, "mine", pairs[i][1]));
        for (size_t side = 0; side < 2; side++) {
            const char *game = side ? "mine" : pairs[i][0];
            OK(nimber_quotient(context, game, UINT64_MAX, &json));
            found[side] = string("%s %s %s", json_field(json, "status"), json_field(json, "order"),
                                 json_field(json, "period"));
            OK(nimber_period(context, game, UINT64_MAX, &json));
            found[side] =
                string("%s %s %s", found[side], json_field(json, "status"), json_field(json, "period"));
        }
        assert_string_equal(found[0], found[1]);
        for (size_t heap = 0; heap < 12; heap++)
            check_win(string("mine 10^20+%zu 9", heap),
                      first_wins(string("%s 10^20+%zu 9", pairs[i][0], heap), NIMBER_MISERE));
    }
}

/* Its moves are those of a code for a long time, and then one more comes. */
TEST(a_rule_that_only_looks_like_a_code_has_no_proved_quotient) {
    const char *json;
    OK(nimber_define_rule(context, "late", "state n; move n-1; move n-2; move n-3 if n == 10**7"));
    nimber_quotient(context, "late", 3000, &json);
    assert_string_equal(json_field(json, "status"), "partial");
    nimber_period(context, "late", 3000, &json);
    assert_string_not_equal(json_field(json, "status"), "proved");
}

TEST(sums_of_tame_games_of_different_kinds) {
    static const char *const terms[] = {"wythoff 1 2", "wythoff 2 2", "wythoff 0 1",  "wythoff 3 5",
                                        "kayles 4",    "grundy 8",    "nim 1",        "nim 2",
                                        "lasker 3",    "euclid 3 7",  "wythoff:2 1 3"};
    for (size_t i = 0; i < COUNT_OF(terms); i++)
        for (size_t j = 0; j <= i; j++) {
            const char *text = printed(string("%s + %s", terms[i], terms[j]));
            check_win(text, oracle(text).misere_wins);
        }
    oracle_forget();
    check_win("kayles 4 + grundy 8 + nim 10^30 10^30+3", false);
    check_win("kayles 4 + grundy 8 + nim 10^30 10^30+2", true);
}

RUN_TESTS(CASE(published_quotients), CASE(known_sums_and_their_moves), CASE(published_genus),
          CASE(quotients_of_two_digit_codes_agree_with_search),
          CASE(a_quotient_that_stops_short_is_used_that_far),
          CASE(a_rule_has_the_quotient_and_period_of_its_code),
          CASE(a_rule_that_only_looks_like_a_code_has_no_proved_quotient),
          CASE(sums_of_tame_games_of_different_kinds))
