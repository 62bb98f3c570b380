/* Work that threads share. These also run under ThreadSanitizer, whose report fails the command. */
#include "support.h"

TEST(threads_change_no_value) {
    static const char *const tables[] = {"0.6 0..25000", "grundy 0..60000", "0.007 0..16000",
                                         "0.5576052130505355124652 0..8600", "0.76 0..11000"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        struct run alone = shell("nimber table %s --summary --threads 1", tables[i]),
                   shared = shell("nimber table %s --summary --threads 4", tables[i]);
        CHECK(alone.status == 0 && shared.status == 0 && strcmp(alone.out, shared.out) == 0, "%s: %s",
              tables[i], shared.err);
    }
}

TEST(threads_end_at_a_limit) {
    assert_int_equal(
        shell("nimber period 0.6 --threads 4 --time 2 --checkpoint limited --save-every 0.1").status, 3);
    assert_int_equal(shell("timeout --preserve-status -s INT 2 nimber period 0.007 --threads 4").status, 130);
}

TEST(threads_share_a_board) {
    OK(nimber_set(context, "threads", "3"));
    first_wins("cram 5x7", NIMBER_VALUE);
    assert_string_equal(grundy_text(), "1");
    first_wins("queens 8x8", NIMBER_VALUE);
    assert_string_equal(grundy_text(), "3");
}

RUN_TESTS(CASE(threads_share_a_board), CASE(threads_change_no_value), CASE(threads_end_at_a_limit))
