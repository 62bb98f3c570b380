/* A board search that takes long: its checkpoint loses no work, and ranks change no answer. */
#include "board/searcher.h"
#include "games/games.h"

#include "solve/context.h"
#include "support.h"

#define MPIRUN "mpirun --allow-run-as-root --oversubscribe --mca btl self,vader"

/* Their boxes have more cells than a key. */
#define LOOSE "queens 12x12 6,2 3,9 8,5"
#define OTHER_LOOSE "queens 12x12 6,3 3,9 8,8"

/* With nothing left to find, a run writes nothing. */
static void check_kept(const char *path, const char *asked) {
    struct run run =
        shell("stat -c %%z %s >before; nimber solve %s --checkpoint %s && stat -c %%z %s | cmp - before",
              path, asked, path, path);
    CHECK(run.status == 0, "%s: %s", asked, run.err);
    assert_string_equal(run.out, shell("nimber solve %s", asked).out);
}

TEST(a_killed_search_goes_on_from_its_checkpoint) {
    const char *solve = "nimber solve cram 5x8 --value --kernel portable --threads 1 --checkpoint board.cp";
    for (size_t kill = 0; kill < 3; kill++)
        assert_int_equal(shell("touch before; %s --save-every 0.02 >/dev/null & "
                               "until [ board.cp -nt before ] || ! kill -0 $!; do sleep 0.01; done; kill -9 "
                               "$!; test -s board.cp",
                               solve)
                             .status,
                         0);
    CHECK(strstr(shell("%s", solve).out, "Value:    1"), "the value");
    check_kept("board.cp", "cram 5x8 --value");
    CHECK(strstr(shell("%s --memory 900K", "nimber solve cram 5x7 --value --checkpoint board.cp").out,
                 "Value:    1"),
          "in less memory");
    static const char *const refusals[][2] = {
        {"nimber solve kings 4x6 --checkpoint board.cp", "of cram, not of kings"},
        {"nimber solve nim 3 --checkpoint board.cp", "boards of one game"},
        {"nimber solve cram 3x5 --misere --checkpoint board.cp", "boards of one game"},
        {"nimber period 0.07 --checkpoint board.cp", "left as it is"},
        {"echo notes >other; nimber solve cram 3x5 --checkpoint other", "not a board's checkpoint"},
        {"head -c 5000 board.cp >other; nimber solve cram 3x5 --checkpoint other", "length is wrong"},
        {"cp board.cp other; printf '\\4' | dd of=other bs=1 seek=60 conv=notrunc; truncate -s +1T other; "
         "nimber solve cram 3x5 --checkpoint other",
         "needs a memory limit of"},
        {"nimber solve cram 3x5 --checkpoint other --memory 9T", "needs a memory limit of"},
        {"tr '\\1' '\\0' <board.cp >other; nimber solve cram 3x5 --checkpoint other", "damaged"}};
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        struct run run = shell("%s", refusals[i][0]);
        CHECK(run.status == 2 && strstr(run.err, refusals[i][1]), "%s: %s", refusals[i][0], run.err);
    }
}

static size_t facts_in(const struct transpositions *table) {
    size_t count = 0;
    for (const struct tier *tier = table->tiers; tier < table->tiers + TIERS; tier++)
        for (size_t i = 0; i < (tier->mask + 1) * BUCKET_SLOTS; i++)
            count += bucket_entry(&tier->buckets[i / BUCKET_SLOTS], i % BUCKET_SLOTS).known != 0;
    return count;
}

TEST(a_table_that_fills_the_limit_is_resumed_whole) {
    const char *path = write_file("full.cp", "");
    size_t facts[2], buckets[2];
    for (size_t run = 0; run < COUNT_OF(facts); run++) {
        nimber_context *own = nimber_context_new();
        nimber_position *board = nimber_position_new(own);
        OK(nimber_set(own, "memory", "48M"));
        OK(nimber_set(own, "files", "yes"));
        OK(nimber_set(own, "threads", "1"));
        OK(nimber_set(own, "board-checkpoint", path));
        OK(nimber_position_read(board, "cram 5x7"));
        struct transpositions *table =
            &searcher_of(regions_open(&own->engine, game_type_named("cram", 4)->family, 1))->search.table;
        if (!run) transpositions_reserve(&own->env, table, (uint64_t[]){1, 1 << 19});
        CHECK(nimber_solve(nimber_answer_new(own), board, NIMBER_VALUE) == NIMBER_OK, "%s",
              nimber_message(own));
        facts[run] = facts_in(table);
        buckets[run] = table->tiers[TIER_LARGE].mask + 1;
        nimber_context_free(own);
    }
    assert_true(facts[0] > 40000 && buckets[0] == 1 << 19 && buckets[1] == 1 << 19);
    assert_int_equal(facts[1], facts[0]);
}

TEST(every_kind_of_position_is_kept) {
    const char *cases[] = {LOOSE " + " OTHER_LOOSE " --value",
                           string("--value --batch %s", write_file("two", LOOSE "\n" OTHER_LOOSE "\n")),
                           "cram 3x50 1,10-3,10 1,20-3,20 1,30-3,30 1,41-3,41 --value", "cram 5x5 --all"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(
            shell("rm -f kept.cp; nimber solve %s --checkpoint kept.cp && test -s kept.cp", cases[i]).status,
            0);
        check_kept("kept.cp", cases[i]);
    }
}

static uint64_t positions_for(struct searcher *searcher, const char *board, const char *value) {
    uint64_t before = searcher->search.searched;
    index_clear(&context->engine.memo);
    first_wins(board, NIMBER_VALUE);
    assert_string_equal(grundy_text(), value);
    return searcher->search.searched - before;
}

/* A board for queens on which just four cells are free, by their places in reading order. */
static const char *four_cells(const size_t places[4]) {
    char *grid = string("%*s", 12 * 14 - 1, "");
    for (size_t i = 0; grid[i]; i++) grid[i] = i % 14 == 13 ? '/' : 'x';
    for (size_t i = 0; i < 4; i++) grid[places[i] / 13 * 14 + places[i] % 13] = '.';
    return string("queens %s", grid);
}

/* The cheap boards are a path and a star, which get the same key. */
TEST(frames_that_run_out_take_only_cheap_boards_along) {
    const char *cheap[] = {four_cells((size_t[]){0, 12, 148, 155}), four_cells((size_t[]){0, 12, 70, 143})},
               *values[] = {"0", "1"};
    struct searcher *searcher =
        searcher_of(regions_open(&context->engine, game_type_named("queens", 6)->family, 1));
    assert_true(positions_for(searcher, LOOSE, "1") > 1000);
    for (size_t i = 0; i < 2 * COUNT_OF(cheap); i++) {
        searcher->frames.latest = UINT16_MAX;
        assert_true(positions_for(searcher, cheap[i % 2], values[i % 2]) > 0);
        assert_int_equal(searcher->frames.latest, FIRST_LOOSE + 1);
    }
    assert_int_equal(positions_for(searcher, LOOSE, "1"), 0);
}

/* The batch has answered one line, and saved nothing, when the other run comes and goes. */
TEST(runs_that_share_a_file_add_to_it) {
    assert_int_equal(
        shell("set -e; mkfifo lines; nimber solve --batch - --value --checkpoint shared.cp <lines >answers & "
              "exec 3>lines; echo " LOOSE
              " >&3; until test -s answers; do sleep 0.02; done; test ! -e shared.cp; "
              "nimber solve " OTHER_LOOSE " --value --checkpoint shared.cp; exec 3>&-; wait $!")
            .status,
        0);
    check_kept("shared.cp", "--value --batch - <<<'" LOOSE "'");
    check_kept("shared.cp", OTHER_LOOSE " --value");
}

TEST(runs_that_save_often_do_not_stop_each_other) {
    struct run run =
        shell("run() { nimber solve cram 5x8 --value --threads 1 --checkpoint busy.cp --save-every 0.001; }; "
              "for round in 1 2 3; do rm -f busy.cp; run & run && wait $! || exit 1; done");
    CHECK(run.status == 0, "%s", run.err);
    check_kept("busy.cp", "cram 5x8 --value");
}

TEST(a_failed_save_is_told_and_costs_no_answer) {
    static const char *const cases[][3] = {
        {"ulimit -f 8; nimber solve cram 5x6 --value --checkpoint large.cp", "Value:    2",
         "cannot write large.cp"},
        {"ulimit -f 8; echo cram 5x5 | nimber solve --batch - --checkpoint large.cp", "second",
         "cannot write large.cp"},
        {"{ echo cram 5x5; until test -s said; do sleep 0.02; done; echo notes >swapped.cp; echo cram 3x12; "
         "} | "
         "nimber solve --batch - --value --checkpoint swapped.cp >said; status=$?; cat said; exit $status",
         "first 1", "not a board's checkpoint"},
        {"nimber solve cram 5x5 --checkpoint no/such.cp", "unknown", "cannot write no/such.cp"},
        {"echo cram 5x5 | nimber solve --batch - --checkpoint no/such.cp", "unknown",
         "cannot write no/such.cp"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run run = shell("%s", cases[i][0]);
        CHECK(run.status == 4 && strstr(run.out, cases[i][1]) && strstr(run.err, cases[i][2]), "%s: %s%s",
              cases[i][0], run.out, run.err);
    }
}

TEST(ranks_give_the_answer_of_one_machine) {
    static const char *const positions[] = {"cram 5x7", "cram 3x13 + queens 8x8 + cram 4x9",
                                            "kings 4x9 + tiles:2 6x9", LOOSE " + " OTHER_LOOSE};
    if (shell("command -v nimber-mpi").status) skip();
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        struct run run = shell(MPIRUN " -n %zu "
                                      "nimber-mpi solve %s --value --threads %zu",
                               2 + i % 2, positions[i], 1 + i / 2);
        assert_string_equal(run.out, shell("nimber solve %s --value", positions[i]).out);
        assert_int_equal(run.status, 0);
    }
}

/* The first line's answer shows that the ranks have begun. */
TEST(a_signal_to_mpirun_saves) {
    if (shell("command -v nimber-mpi").status) skip();
    write_file("boards", "cram 5x5\ncram 5x13\n");
    assert_int_equal(
        shell(MPIRUN " -n 2 nimber-mpi solve --batch boards --threads 1 --checkpoint ranks.cp >begun & "
                     "until test -s begun; do sleep 0.02; done; kill -USR1 $!; wait $!; test -s ranks.cp")
            .status,
        0);
    check_kept("ranks.cp", "--batch - <<<'cram 5x5'");
}

RUN_TESTS(CASE(a_killed_search_goes_on_from_its_checkpoint),
          CASE(a_table_that_fills_the_limit_is_resumed_whole), CASE(every_kind_of_position_is_kept),
          CASE(frames_that_run_out_take_only_cheap_boards_along), CASE(runs_that_share_a_file_add_to_it),
          CASE(runs_that_save_often_do_not_stop_each_other), CASE(a_failed_save_is_told_and_costs_no_answer),
          CASE(ranks_give_the_answer_of_one_machine), CASE(a_signal_to_mpirun_saves))
