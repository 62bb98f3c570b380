/* Checkpoints: a resumed run is the same run, and no accident costs the last good file. */
#include "support.h"

#define SUMMARY "nimber table 0.6 0..30000 --summary"

TEST(a_resumed_run_gives_the_same_report) {
    const char *expected = shell("nimber period 0.6 --upto 30000 --json").out;
    assert_int_equal(shell("nimber table 0.6 0..12345 --summary --checkpoint resumed").status, 0);
    assert_string_equal(shell("nimber period 0.6 --upto 30000 --json --checkpoint resumed").out, expected);
    /* A shorter run neither sees more than it asked for, nor cuts the file down. */
    assert_string_equal(shell("cp resumed long; nimber period 0.6 --upto 999 --checkpoint resumed").out,
                        shell("nimber period 0.6 --upto 999").out);
    assert_int_equal(shell("cmp resumed long && test $(wc -c < long) = $((32 + 3 + 2 * 30001 + 8))").status,
                     0);
    assert_string_equal(shell("nimber table kayles:9 0..300 --checkpoint cuts >/dev/null; nimber table "
                              "kayles:9 0..600 --checkpoint cuts")
                            .out,
                        shell("nimber table kayles:9 0..600").out);
    assert_string_equal(shell("nimber period 0.356 --upto 9000 --checkpoint proof >/dev/null; nimber period "
                              "0.356 --checkpoint proof")
                            .out,
                        shell("nimber period 0.356").out);
}

/* Taking 1 to 65,540 is Bash's game, whose values are the heaps themselves at first. */
TEST(values_widen_past_16_bits) {
    struct run run = shell("echo subtract:$(seq -s, 65540) > set; nimber period --batch set --upto 65544 "
                           "--json | sed 's/.*\"heaps/\"heaps/'");
    CHECK(strstr(run.out, "\"largest\":\"65540\",\"largest_at\":\"65540\""), "%s", run.out);
    const char *table = "nimber table kayles:65537 --checkpoint wide";
    assert_string_equal(shell("%s 0..65537 --summary --json", table).out,
                        "{\"count\":\"65538\",\"largest\":\"65537\",\"largest_at\":\"65537\",\"sum\":"
                        "\"2147581953\",\"losing_count\":\"1\"}\n");
    assert_string_equal(shell("od -An -tu4 -j12 -N4 wide | tr -d ' '").out, "4\n");
    assert_string_equal(
        shell("%s 300..65536  --summary", table).out,
        "Positions: 65237\nLargest:   65536, first at 65536\nSum:       2147471566\nLosing:    0\n");
}

/* Version 1, which every later release must open: the heaps 0 to 5 of Kayles. */
TEST(a_stored_checkpoint_opens) {
    struct run run = shell("printf '%s' > stored; nimber table 0.77 0..7 --format values --checkpoint stored",
                           "\\x6e\\x69\\x6d\\x62\\x65\\x72\\x43\\x50\\x01\\x00\\x00\\x00\\x02\\x00"
                           "\\x00\\x00\\x06\\x00\\x00\\x00\\x00\\x00\\x00\\x00\\x04\\x00\\x00\\x00"
                           "\\x00\\x00\\x00\\x00\\x30\\x2e\\x37\\x37\\x00\\x00\\x01\\x00\\x02\\x00"
                           "\\x03\\x00\\x01\\x00\\x04\\x00\\x3c\\x4f\\x1f\\x8b\\xc3\\x5a\\xed\\x52");
    assert_string_equal(run.out, "0\n1\n2\n3\n1\n4\n3\n2\n");
}

TEST(a_wrong_file_is_refused_and_untouched) {
    static const char *const cases[][2] = {
        {"echo notes > file", "file is not a nimber checkpoint"},
        {"head -c 20 good > file", "damaged"},
        {"head -c -1 good > file", "length is wrong"},
        {"cp good file; printf '\\377' | dd of=file bs=1 seek=100 conv=notrunc", "checksum is wrong"},
        {"cp good file; printf '\\2' | dd of=file bs=1 seek=8 conv=notrunc", "later version"},
        {"rm file; nimber table grundy 0..9 --checkpoint file", "a checkpoint of grundy, not of 0.6"}};
    shell("nimber table 0.6 0..999 --checkpoint good");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run run =
            shell("(%s) &>/dev/null; cp file before; " SUMMARY " --checkpoint file", cases[i][0]);
        CHECK(run.status == 2 && strstr(run.err, cases[i][1]), "%s: %s", cases[i][0], run.err);
        assert_int_equal(shell("cmp file before").status, 0);
    }
    assert_int_equal(shell("nimber period 0.6 --checkpoint no/such/folder").status, 4);
    assert_int_equal(shell("nimber table nim 0..9 --checkpoint file").status, 2);
    assert_int_equal(shell("echo 0.77 | nimber period --batch - --checkpoint file").status, 2);
}

/* The first run waits at its full pipe while the second comes and goes. */
TEST(a_run_does_not_undo_one_that_overtook_it) {
    static const struct {
        const char *second;
        int status;
    } cases[] = {{"0.6 0..60000", 0}, {"grundy 0..9", 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run run =
            shell("set -o pipefail; rm -f both; nimber table 0.6 0..30000 --checkpoint both | "
                  "{ read -r; nimber table %s --summary --checkpoint both; cp both second; cat; } >/dev/null",
                  cases[i].second);
        CHECK(run.status == cases[i].status, "%s: %s", cases[i].second, run.err);
        assert_int_equal(shell("cmp both second").status, 0);
    }
}

TEST(a_full_disk_keeps_the_last_checkpoint) {
    struct run run =
        shell("nimber table 0.6 0..99 --checkpoint full >/dev/null; cp full before; ulimit -f 8; " SUMMARY
              " --checkpoint full");
    CHECK(run.status == 4 && strstr(run.err, "cannot write full"), "%s", run.err);
    assert_int_equal(shell("cmp full before && ! ls full.*").status, 0);
}

TEST(ctrl_c_saves_and_a_kill_leaves_a_good_file) {
    const char *expected = shell(SUMMARY).out;
    assert_int_equal(
        shell("timeout --preserve-status -s INT 1 nimber period 0.6 --checkpoint stopped").status, 130);
    assert_string_equal(shell("test -s stopped && " SUMMARY " --checkpoint stopped").out, expected);
    for (int wait = 0; wait < 3; wait++) {
        struct run run = shell(
            "rm -f killed; nimber period 0.6 --checkpoint killed --save-every 1ms --time 60 >/dev/null & "
            "until test -e killed || ! kill -0 $!; do sleep 0.01; done; sleep 0.0%d; kill -KILL $!; wait; "
            "test -s killed && " SUMMARY " --checkpoint killed",
            3 * wait);
        assert_string_equal(run.out, expected);
    }
}

TEST(the_library_opens_no_file_until_allowed) {
    const char *json;
    OK(nimber_set(context, "checkpoint", "anything"));
    assert_int_equal(nimber_period(context, "0.77", 10, &json), NIMBER_BAD_INPUT);
    assert_non_null(strstr(nimber_message(context), "file access is off"));
    OK(nimber_set(context, "checkpoint", ""));
}

static void count_reports(void *user, uint64_t done, uint64_t total, const char *what) {
    if (!what) return;
    assert_string_equal(what, "heaps");
    assert_true(done <= total && total == 1000000001);
    if (++*(int *)user == 2) nimber_cancel(context);
}

TEST(progress_is_reported) {
    const char *json;
    int reports = 0;
    nimber_watch(context, count_reports, &reports);
    assert_int_equal(nimber_period(context, "0.6", 1000000000, &json), NIMBER_CANCELLED);
    assert_non_null(strstr(json, "\"reason\":\"cancelled\""));
    nimber_watch(context, NULL, NULL);
}

/* It was written by: nimber table 0.6 0..999 --checkpoint FILE */
TEST(a_checkpoint_of_the_first_release_resumes) {
    struct run fresh = shell("nimber table 0.6 0..2999 --format values");
    struct run resumed = shell("cp '%s' first; nimber table 0.6 0..2999 --format values --checkpoint first",
                               source_path("tests/data/release_1.checkpoint"));
    assert_int_equal(resumed.status, 0);
    assert_string_equal(resumed.out, fresh.out);
}

RUN_TESTS(CASE(a_checkpoint_of_the_first_release_resumes), CASE(a_resumed_run_gives_the_same_report),
          CASE(values_widen_past_16_bits), CASE(a_stored_checkpoint_opens),
          CASE(a_wrong_file_is_refused_and_untouched), CASE(a_run_does_not_undo_one_that_overtook_it),
          CASE(a_full_disk_keeps_the_last_checkpoint), CASE(ctrl_c_saves_and_a_kill_leaves_a_good_file),
          CASE(the_library_opens_no_file_until_allowed), CASE(progress_is_reported))
