/* The contest games past the reach of search: published losing heaps, and moves that must leave a loss. */
#include "support.h"

TEST(published_losing_heaps) {
    struct rows rows = read_rows("take_away.tsv");
    for (const struct list *row = rows.at; row < rows.at + rows.count; row++) {
        struct run run = shell("nimber table fibonacci:%s 1..%s --only-losing --format values | paste -sd,",
                               row->at[0], strrchr(row->at[2], ',') + 1);
        assert_string_equal(run.out, string("%s\n", row->at[2]));
    }
}

static const char *random_numbers(size_t count, size_t digits) {
    const char *text = "";
    while (count--) {
        char *number = string("%*s", (int)(1 + random_below(digits)), "");
        for (char *digit = number; *digit; digit++) *digit = (char)('1' + random_below(9));
        text = string("%s %s", text, number);
    }
    return text;
}

/* The first few winning moves are legal and lose for the other side, who then has no winning move. */
static bool check_moves(const char *typed, unsigned flags) {
    const char *text = printed(typed);
    struct list moves = {0};
    bool wins = first_wins(text, flags);
    const nimber_move *move = NULL;
    while (moves.count < 4 && (OK(nimber_answer_next(answer, &move)), move))
        list_add(&moves, move_text(move, NIMBER_MOVE_TYPED));
    const nimber_move *legal = NULL;
    OK(nimber_position_next(position, &legal));
    CHECK(wins == (legal ? moves.count > 0 : flags == NIMBER_MISERE), "%s", text);
    for (size_t i = 0; i < moves.count; i++) {
        const char *left = after_move(text, moves.at[i]);
        CHECK(left && !first_wins(left, flags) && !list_has((struct list){moves.at, i}, moves.at[i]),
              "%s: %s", text, moves.at[i]);
    }
    return wins;
}

TEST(winning_moves_at_any_size) {
    size_t wins = 0;
    for (size_t round = 0; round < 200; round++) {
        size_t mark = strings_mark();
        unsigned flags = round % 2 ? NIMBER_MISERE : 0;
        const char *rest = flags ? "" : string(" + nim%s", random_numbers(1, round % 4 ? 1 : 40));
        wins += check_moves(string("fibonacci:%zu%s", 1 + random_below(9), random_numbers(1, 60)), flags);
        wins += check_moves(string("fibonacci:100000%s", random_numbers(1, 20)), flags);
        wins += check_moves(
            string("moore:%zu%s", 1 + random_below(5), random_numbers(2 + random_below(9), 45)), flags);
        wins += check_moves(
            string("euclid:zero=%s%s%s", round % 3 ? "no" : "yes", random_numbers(2, 80), rest), flags);
        wins += check_moves(string("staircase:floor=%s%s + nim 5", round % 3 ? "no" : "yes",
                                   random_numbers(1 + random_below(30), 45)),
                            0);
        forget_strings(mark);
    }
    assert_true(wins > 800);
    assert_true(first_wins("fibonacci:10^30 10^9 10^9", 0));
    assert_false(first_wins("moore:3 10^30 10^30 5 + nim 2*10^30+5", 0));
    assert_true(check_moves("moore:1 10^30 7 + nim 10^20", 0));
}

TEST(the_staircase_says_which_it_is) {
    assert_non_null(strstr(shell("nimber solve staircase 0 5").out, "counters leave from the first stair"));
    assert_non_null(
        strstr(shell("nimber solve staircase:floor=yes 5 0 3").out, "the first number is the floor, and"));
}

RUN_TESTS(CASE(published_losing_heaps), CASE(winning_moves_at_any_size), CASE(the_staircase_says_which_it_is))
