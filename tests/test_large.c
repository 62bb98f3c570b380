/* Sizes that no search reaches: seeded properties at hundreds of digits, and whole games. */
#include <gmp.h>
#include <jansson.h>

#include "support.h"

enum { ROUNDS = 40, LISTED = 6, SPLITTING_MOVES = 200 };

static size_t moves_played; /* random splits of huge rows would go on for ever, so they stop after a while */

static const char *digits(size_t count) {
    char *text = string("%*s", (int)count, "");
    for (size_t i = 0; i < count; i++) text[i] = (char)(i ? '0' + random_below(10) : '1' + random_below(9));
    return text;
}

static const char *decimal(mpz_srcptr z) {
    return mpz_get_str(string("%*s", (int)mpz_sizeinbase(z, 10) + 1, ""), 10, z);
}

/* From 1 to the number, of any magnitude. */
static const char *up_to(const char *number) {
    mpz_t bound, z;
    mpz_init_set_str(bound, number, 10);
    mpz_init_set_str(z, digits(random_below(3) ? strlen(number) + 2 : 1 + random_below(strlen(number))), 10);
    if (mpz_sgn(bound)) mpz_mod(z, z, bound);
    mpz_add_ui(z, z, 1);
    const char *text = decimal(z);
    mpz_clears(bound, z, NULL);
    return text;
}

/* Each @ becomes a number of hundreds of digits, and each & a somewhat shorter one. */
static const char *instance(const char *pattern) {
    const char *text = "";
    for (; *pattern; pattern++)
        if (*pattern == '@' || *pattern == '&')
            text = string("%s%s", text,
                          digits(*pattern == '@' ? 300 + random_below(2) : 100 + random_below(150)));
        else
            text = string("%s%c", text, *pattern);
    return text;
}

static const char *cell(const json_t *array, size_t index) {
    return json_string_value(json_array_get(array, index));
}

static const char *random_piece(const json_t *term, const char *shape) {
    const json_t *size = json_object_get(term, "size");
    const char *u = up_to(cell(size, 0)), *v = up_to(cell(size, 1));
    if (strcmp(shape, "table") == 0)
        return string("%s.%zu,%s.%zu", u, random_below(100), v, random_below(10));
    if (strlen(u) > 9 || strlen(v) > 9 || random_below(3) == 0) return string("%s,%s", u, v);
    size_t down = random_below(2);
    return string("%s,%s-%lu,%lu", u, v, strtoul(u, NULL, 10) + down, strtoul(v, NULL, 10) + !down);
}

/* Something that may be a move, made from what the position looks like. */
static const char *random_typed(const json_t *terms) {
    const json_t *term = json_array_get(terms, random_below(json_array_size(terms))),
                 *items = json_object_get(term, "items");
    const char *shape = json_string_value(json_object_get(term, "shape")),
               *game = json_string_value(json_object_get(term, "game"));
    size_t first = strtoul(json_string_value(json_object_get(term, "heap")), NULL, 10);
    if (json_array_size(json_object_get(term, "size")))
        return string("%s on %zu", random_piece(term, shape), first);
    size_t index = random_below(json_array_size(items)), heap = first + index,
           other = first + random_below(json_array_size(items));
    const char *size = cell(json_array_get(items, index), 0), *param = game + strcspn(game, ":");
    const char *take = up_to(*param && strchr("0123456789", param[1]) && random_below(2)
                                 ? string("%.*s", (int)strspn(param + 1, "0123456789"), param + 1)
                                 : size);
    if (moves_played > SPLITTING_MOVES) return string("%s from %zu", random_below(2) ? size : take, heap);
    switch (random_below(5)) {
    case 0: return string("%s from %zu at %s", take, heap, up_to(size));
    case 1: return string("%s from %zu and %zu", take, heap, other);
    case 2: return string("%s from %zu give %s to %zu", take, heap, up_to(size), other);
    case 3: return string("raise by %s in %zu", take, heap);
    default: return string("%s from %zu", take, heap);
    }
}

/* What a random move leaves; NULL if there is none, or none can be found. */
static const char *random_option(const char *text) {
    const char *view, *left = NULL;
    OK(nimber_position_read(position, text));
    OK(nimber_position_view(position, &view));
    json_t *terms = json_loads(view, 0, NULL);
    for (size_t tries = 0; tries < 40 && !left; tries++)
        if (nimber_position_play(position, random_typed(terms)) == NIMBER_OK)
            OK(nimber_position_text(position, &left));
    json_decref(terms);
    if (left) return string("%s", left);
    const nimber_move *move = NULL;
    for (size_t steps = 1 + random_below(8);
         steps && nimber_position_next(position, &move) == NIMBER_OK && move; steps--)
        left = move_text(move, NIMBER_MOVE_TO);
    return left;
}

/* The first few winning moves are legal and leave losing positions, from which a random move wins again. */
static void check_winning_moves(const char *text, unsigned flags) {
    struct list typed = {0}, left = {0};
    const nimber_move *move;
    if (!first_wins(text, flags)) text = random_option(text);
    CHECK(text && first_wins(text, flags), "a move from a losing position loses too");
    OK(nimber_answer_move(answer, &move));
    assert_non_null(move);
    for (const nimber_move *listed = NULL; move && left.count < LISTED; move = listed) {
        list_add(&typed, move_text(move, NIMBER_MOVE_TYPED));
        list_add(&left, move_text(move, NIMBER_MOVE_TO));
        nimber_status status = nimber_answer_next(answer, &listed);
        assert_true(status == NIMBER_OK || status == NIMBER_TOO_LARGE || status == NIMBER_NO_THEORY);
    }
    for (size_t i = 0; i < left.count; i++) {
        const char *played = after_move(text, typed.at[i]);
        CHECK(played && strcmp(played, left.at[i]) == 0, "%s: %s is illegal", text, typed.at[i]);
        CHECK(!first_wins(played, flags), "%s: %s does not win", text, typed.at[i]);
        const char *reply = random_option(played);
        CHECK(!reply || first_wins(reply, flags), "%s loses, and so does its option %s", played, reply);
    }
}

TEST(winning_moves_at_hundreds_of_digits) {
    static const char *const both_plays[] = {"nim @ @ @ &",
                                             "bash:& @ @ @",
                                             "bash:7 @ @",
                                             "auction:@,& &",
                                             "range:&,@ @*3 @*7",
                                             "range:&,@,rest=taken @*5 @",
                                             "range:3,10 @ @",
                                             "wythoff @ @",
                                             "wythoff @ &",
                                             "redistribute @ @ & @",
                                             "redistribute @ @ @ 0 1 1",
                                             "fibonacci @",
                                             "fibonacci @ &",
                                             "nim @ + bash:& @ + range:2,& @ + auction:@,5",
                                             "kayles:1 @ @",
                                             "ring:1 @",
                                             "subtract:2,4,7 @ @ + nim 1"};
    static const char *const normal_play[] = {"kayles:7 @",
                                              "kayles @ @",
                                              "dawson @ + 0.45 @ + 4.72 &",
                                              "0.156 @ @",
                                              "ring:& @",
                                              "ring:@ & + nim &",
                                              "cram 2*&x&",
                                              "tiles:3 2*&+1x2*&+1",
                                              "plates:3 &x&",
                                              "plates:2.5,hole=1 &x&"};
    for (size_t round = 0; round < ROUNDS; round++) {
        size_t mark = strings_mark();
        for (size_t i = 0; i < COUNT_OF(both_plays); i++)
            check_winning_moves(instance(both_plays[i]), round % 2 ? NIMBER_MISERE : 0);
        for (size_t i = 0; i < COUNT_OF(normal_play); i++) check_winning_moves(instance(normal_play[i]), 0);
        forget_strings(mark);
    }
}

/* Neighbouring Fibonacci numbers lie as close to the golden ray as any pair can, on alternate sides. */
TEST(wythoff_is_exact_next_to_the_golden_ray) {
    mpz_t low, high;
    mpz_inits(low, high, NULL);
    for (unsigned long index = 3; index < 2000; index += index < 200 ? 1 : 101) {
        mpz_fib2_ui(high, low, index);
        CHECK(first_wins(string("wythoff %s %s", decimal(low), decimal(high)), 0) == (index % 2 == 0),
              "index %lu", index);
    }
    mpz_clears(low, high, NULL);
}

/* The winning takes by the plain greedy method, largest first. */
static struct list greedy_takes(mpz_srcptr heap) {
    struct list takes = {0};
    mpz_t rest, term, twice;
    mpz_inits(rest, term, twice, NULL);
    mpz_set(rest, heap);
    for (unsigned long index = 2 * (unsigned long)mpz_sizeinbase(heap, 2) + 2; mpz_sgn(rest); index--) {
        mpz_fib_ui(term, index);
        if (mpz_cmp(term, rest) > 0) continue;
        mpz_sub(rest, rest, term);
        mpz_mul_2exp(twice, rest, 1);
        if (mpz_sgn(rest) && mpz_cmp(twice, term) < 0) list_add(&takes, decimal(rest));
    }
    mpz_clears(rest, term, twice, NULL);
    return takes;
}

static void check_fibonacci(mpz_srcptr heap) {
    struct list takes = greedy_takes(heap);
    assert_int_equal(first_wins(string("fibonacci %s", decimal(heap)), 0), takes.count > 0);
    nimber_number number;
    OK(nimber_answer_count(answer, &number));
    assert_int_equal(number.value, takes.count);
    const nimber_move *move = NULL;
    while (OK(nimber_answer_next(answer, &move)), move) {
        OK(nimber_move_take(move, &number));
        assert_string_equal(number.text, list_item(takes, takes.count - 1));
        takes.count--;
    }
    assert_int_equal(takes.count, 0);
}

TEST(fibonacci_agrees_with_the_greedy_method) {
    mpz_t heap, term;
    mpz_inits(heap, term, NULL);
    for (size_t round = 0; round < ROUNDS; round++) {
        mpz_set_str(heap, digits(15 + round * round / 8), 10);
        check_fibonacci(heap);
        mpz_fib_ui(heap, 85 + 7 * (unsigned long)round);
        check_fibonacci(heap);
        mpz_sub_ui(term, heap, 1);
        check_fibonacci(term);
        mpz_fib_ui(term, 2 + (unsigned long)random_below(80 + 7 * round));
        mpz_add(heap, heap, term);
        check_fibonacci(heap);
    }
    mpz_clears(heap, term, NULL);
}

static const char *move_count(const char *text) {
    nimber_number count;
    first_wins(text, 0);
    OK(nimber_answer_count(answer, &count));
    return count.text;
}

TEST(huge_counts_come_from_formulas) {
    assert_string_equal(move_count("auction:1,10^30"), "1000000000000000000000000000000");
    assert_string_equal(move_count("range:10^30,2*10^30 2*10^30"), "1000000000000000000000000000000");
    assert_string_equal(move_count("kayles:1 2*10^30+1"), "1000000000000000000000000000001");
    assert_string_equal(move_count("redistribute 10^50 10^50+5"), "3");
}

/* The winner follows the advice against random replies, and must make the last move, or in misere play not.
 */
static void play_out(const char *start, unsigned flags) {
    size_t mark = strings_mark();
    const char *text = printed(start);
    for (bool ours = first_wins(text, flags);; ours = !ours, moves_played++) {
        const nimber_move *move = NULL;
        if (ours) {
            CHECK(first_wins(text, flags), "%s: the win was lost at %s", start, text);
            OK(nimber_answer_move(answer, &move));
        }
        const char *left = ours && move ? after_move(text, move_text(move, NIMBER_MOVE_TYPED)) : NULL;
        if (!ours) left = random_option(text);
        if (!left) {
            CHECK(ours == (flags == NIMBER_MISERE), "%s: the wrong player is stuck at %s", start, text);
            CHECK(strstr(text, "plates") || !options_of(text).count, "%s: the game stopped at %s", start,
                  text);
            break;
        }
        text = left;
    }
    moves_played = 0;
    forget_strings(mark);
}

TEST(whole_games_are_won) {
    static const char *const both_plays[] = {"nim & & &",
                                             "bash:10^50 17*10^50+5 9*10^50",
                                             "auction:10^52,10^51",
                                             "range:10^40,3*10^40 10^42 10^41",
                                             "range:10^40,3*10^40,rest=taken 10^42",
                                             "wythoff & &",
                                             "redistribute & & & &",
                                             "fibonacci 700",
                                             "subtract:squares 3000 200",
                                             "grundy 18",
                                             "lasker 3 7",
                                             "kayles 15",
                                             "ring:3 14",
                                             "cram 3x4",
                                             "tiles:2 5x5",
                                             "nim 3 + kayles 5 + wythoff 2 3"};
    for (size_t round = 0; round < 6; round++)
        for (size_t i = 0; i < COUNT_OF(both_plays); i++)
            play_out(instance(both_plays[i]), round % 2 ? NIMBER_MISERE : 0);
}

TEST(mirror_games_are_won) {
    static const char *const games[] = {"cram 12x14",
                                        "cram 13x14",
                                        "tiles:3 25x27",
                                        "tiles:10^20 7*10^20x5*10^20",
                                        "plates:1 12x9",
                                        "plates:1.5,hole=2 20x13.5",
                                        "kayles:10^30 30*10^30",
                                        "ring:10^30 20*10^30",
                                        "kayles:10^6 2*10^7+1 + nim 1 2 3",
                                        "kayles:700 20000",
                                        "ring:3 200",
                                        "cram 9x11 + cram 11x9",
                                        "cram 9x9 1,1-1,2 + cram 9x9 9,8-9,9 + nim 5 5",
                                        "tiles:2 15x16 + tiles:2 16x15",
                                        "plates:1 9x7 1,1 3.5,1 + plates:1 7x9 1,1 1,3.5",
                                        "wythoff 10^30 10^40 + wythoff 10^40 10^30",
                                        "redistribute 10^9 10^10 10^11 + redistribute 10^11 10^9 10^10 0",
                                        "cram 10x10 + ring:10^9 10^10"};
    for (size_t round = 0; round < 3; round++)
        for (size_t i = 0; i < COUNT_OF(games); i++) play_out(games[i], 0);
}

TEST(sums_use_what_is_known_and_no_more) {
    const char *losing = "wythoff 165580140 267914295", *winning = "wythoff 10^50 10^51";
    assert_true(first_wins(string("%s + nim 4", losing), 0));
    assert_string_equal(grundy_text(), "4");
    assert_true(first_wins(string("%s + %s + nim 1 2 3", winning, losing), 0));
    assert_null(grundy_text());
    assert_true(first_wins("fibonacci 10^30 + fibonacci 10^30-5 10", 0));
    static const char *const unknown[] = {"wythoff 10^50 10^51 + nim 1", "wythoff 10^50 10^51 10^52 10^54",
                                          "plates:1 9x9 1,1 3,1"};
    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        OK(nimber_position_read(position, unknown[i]));
        assert_int_equal(nimber_solve(answer, position, 0), NIMBER_NO_THEORY);
        assert_int_equal(nimber_answer_winner(answer), NIMBER_UNKNOWN);
    }
    /* In misere play nothing cancels, and nothing of value 0 drops out. */
    OK(nimber_position_read(position, string("%s + %s", winning, winning)));
    assert_int_equal(nimber_solve(answer, position, NIMBER_MISERE), NIMBER_NO_THEORY);
    OK(nimber_position_read(position, "plates:2 30x20"));
    assert_int_equal(nimber_solve(answer, position, NIMBER_MISERE), NIMBER_NO_THEORY);
}

TEST(plates_are_exact) {
    assert_non_null(after_move("plates:2.5 20x20 2.5,2.5", "5.5,6.5")); /* touching, by 3-4-5 */
    assert_null(after_move("plates:2.5 20x20 2.5,2.5", "5.5,6.499999999999999999999999"));
    assert_non_null(after_move("plates:2,hole=3 20x20", "13,14"));
    assert_null(after_move("plates:2,hole=3 20x20", "13,13.999999999999999999999999"));
    assert_null(after_move("plates:2 20x20", "18.000000000000000000001,5"));
    assert_true(first_wins("plates:0.5 1x1", 0));
    assert_false(first_wins("plates:2 5x5 2,2", 0));    /* asymmetric, but proved full */
    assert_true(first_wins("plates:1 6x2 1,1 5,1", 0)); /* one exact gap, in the middle */
    assert_false(first_wins("plates:1 9x9 3.5,4.5 5.5,4.5", 0));
}

TEST(deep_play_needs_no_deep_recursion) {
    assert_int_equal(first_wins("bash:1 300000 + kayles 2", NIMBER_MISERE),
                     first_wins("kayles 2", NIMBER_MISERE));
}

RUN_TESTS(CASE(winning_moves_at_hundreds_of_digits), CASE(wythoff_is_exact_next_to_the_golden_ray),
          CASE(fibonacci_agrees_with_the_greedy_method), CASE(huge_counts_come_from_formulas),
          CASE(whole_games_are_won), CASE(mirror_games_are_won), CASE(sums_use_what_is_known_and_no_more),
          CASE(plates_are_exact), CASE(deep_play_needs_no_deep_recursion))
