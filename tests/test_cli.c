/* The command line: its output, its exit statuses, and its behaviour when the system fails it. */
#include <jansson.h>

#include "support.h"

static json_t *solve_json(const char *arguments, int status) {
    struct run run = shell("nimber solve --json %s", arguments);
    json_t *json = json_loads(run.out, JSON_REJECT_DUPLICATES, NULL);
    CHECK(json && run.status == status && strchr(run.out, '\n')[1] == '\0', "%s: %d %.300s%s", arguments,
          run.status, run.out, run.err);
    return json;
}

/* Every key of `expected` has that value. */
static void check_json(const char *arguments, int status, const char *expected) {
    json_t *json = solve_json(arguments, status), *wanted = json_loads(expected, 0, NULL), *value;
    const char *key;
    assert_non_null(wanted);
    json_object_foreach(wanted, key, value)
        CHECK(json_equal(json_object_get(json, key), value), "%s: %s", arguments, key);
    json_decref(json);
    json_decref(wanted);
}

TEST(json_keeps_its_keys) {
    check_json("nim 3 4 5", 0,
               "{\"position\":\"nim 3 4 "
               "5\",\"play\":\"normal\",\"winner\":\"first\",\"grundy\":\"2\",\"basis\":\"theorem\","
               "\"move_count\":null,\"moves\":[{\"text\":\"take 2 from heap 1\",\"move\":\"2 from "
               "1\",\"heap\":\"1\","
               "\"take\":\"2\",\"to\":\"nim 1 4 5\"}]}");
    check_json(
        "nim 0 --misère --all", 0,
        "{\"play\":\"misere\",\"winner\":\"first\",\"grundy\":null,\"moves\":[],\"move_count\":\"0\"}");
    check_json("'misère nim 1'", 0, "{\"play\":\"misere\",\"winner\":\"second\"}");
    check_json("--count wythoff 2 2", 0,
               "{\"grundy\":\"1\",\"grundy_basis\":\"search\",\"move_count\":\"3\"}");
    check_json("cram 4x5", 0, "{\"grundy\":null,\"basis\":\"symmetry\"}");
    check_json("cram 4x5 --value", 0, "{\"grundy\":\"2\"}");
    check_json("nim 2.5", 2, "{\"error\":\"bad_input\"}");
    check_json("nim 1 $'--\\xFF'", 2, "{\"error\":\"bad_input\"}");
    check_json("--batch missing", 4, "{\"error\":\"system\"}");
}

TEST(unknown_comes_with_its_reason) {
    check_json("cram 999x999", 3,
               "{\"winner\":\"unknown\",\"reason\":\"too_large\",\"basis\":null,\"moves\":[]}");
    check_json("plates:2 30x20 --misere", 3, "{\"winner\":\"unknown\",\"reason\":\"no_theory\"}");
    check_json("cram 9x9 --time 0.1", 3, "{\"winner\":\"unknown\",\"reason\":\"time\"}");
    check_json("kayles 200 --misere --memory=1M", 3, "{\"winner\":\"unknown\",\"reason\":\"memory\"}");
    check_json("nim 10^999999 --memory 100K", 3, "{\"winner\":\"unknown\",\"reason\":\"memory\"}");
    check_json("wythoff 10^50 3 --value", 3,
               "{\"winner\":\"first\",\"grundy\":null,\"reason\":\"no_theory\"}");
    check_json("auction:1,10^30 --all --time 0.1", 3,
               "{\"winner\":\"first\",\"move_count\":null,\"reason\":\"time\"}");
    check_json("cram 10x11 --all --time 0.1", 3,
               "{\"move_count\":null,\"moves\":[{\"text\":\"cover "
               "5,6-6,6\",\"move\":\"5,6-6,6\",\"to\":\"cram 10x11 5,6-6,6\"}]}");
}

TEST(long_positions_are_not_repeated_in_each_move) {
    for (int heaps = 1000; heaps <= 1001; heaps++) {
        json_t *json = solve_json(string("nim $(seq %d)", heaps), 0);
        assert_int_equal(json_object_get(json_array_get(json_object_get(json, "moves"), 0), "to") != NULL,
                         heaps == 1000);
        json_decref(json);
    }
}

TEST(bad_usage_gets_one_sentence) {
    static const char *const cases[][2] = {
        {"", "give a command"},
        {"nim 3 4", "nimber solve nim"},
        {"frob", "no command \"frob\""},
        {"solve nim 1 --mis", "did you mean --misere?"},
        {"solve nim 1 -x", "no option -x"},
        {"solve nim -3", "negative"},
        {"solve nim 1 --time", "needs a value"},
        {"solve nim 1 --time soon", "--time"},
        {"solve nim 1 --threads 0", "--threads"},
        {"solve nim 1 --all=yes", "takes no value"},
        {"solve nim 1 --time 1 --time 2", "twice"},
        {"solve nim 1 --cases", "needs --batch"},
        {"solve nim --batch - --words Yes", "two words"},
        {"play nim 1 --all", "does not go with play"},
        {"play nim 1 --side left", "first or second"},
        {"games chess", "no game called"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run run = shell("nimber %s", cases[i][0]);
        CHECK(run.status == 2 && !*run.out && strstr(run.err, cases[i][1]) && !strchr(run.err, '\n')[1],
              "%s: %s", cases[i][0], run.err);
    }
}

TEST(options_stand_anywhere) {
    assert_string_equal(shell("nimber --ALL Solve nim --misere 1 --threads 1 1").out,
                        shell("nimber solve 'nim 1 1' --all --misere").out);
}

/* Every example in the help and in the list of games must work. */
TEST(help_and_its_examples) {
    assert_memory_equal(shell("nimber --version").out, "nimber 1.", 9);
    struct run run = shell(
        "set -e -o pipefail; "
        "for c in $(nimber --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z]*\\) .*/\\1/p'); do "
        "nimber $c --help | grep '^  nimber ' | sed '/input.txt/d; /serve$/d; /solution/d'; done > commands; "
        "sed -i '/ serve /s/.*/timeout --preserve-status 2 &/' commands; "
        "nimber games | sed -n 's/ *Example: //p' >> commands; bash -e commands > /dev/null; wc -l < "
        "commands");
    CHECK(run.status == 0 && strtol(run.out, NULL, 10) >= 20, "%s%s", run.out, run.err);
    assert_non_null(strstr(shell("nimber games 威佐夫 --json").out, "\"name\":\"wythoff\""));
}

TEST(a_full_disk_or_closed_pipe_is_noticed) {
    static const char *const commands[] = {
        "nimber solve nim 1 > /dev/full",
        "nimber --help > /dev/full",
        "nimber play nim 3 > /dev/full",
        "yes 1 | nimber solve nim --batch - > /dev/full",
        "nimber solve auction:1,10^30 --all | head -1; exit ${PIPESTATUS[0]}",
        "yes 1 | nimber solve nim --batch - | head -1; exit ${PIPESTATUS[1]}"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        struct run run = shell("%s", commands[i]);
        CHECK(run.status == 4 && strstr(run.err, "cannot write"), "%s: %d %s", commands[i], run.status,
              run.err);
    }
    assert_int_equal(shell("nimber solve --batch .").status, 4);
}

TEST(ctrl_c_ends_with_130) {
    struct run run = shell("timeout --preserve-status -s INT 1 nimber solve cram 9x9 --json");
    assert_int_equal(run.status, 130);
    assert_non_null(strstr(run.out, "\"reason\":\"cancelled\""));
    assert_int_equal(
        shell("mkfifo idle; timeout --preserve-status -s INT 1 nimber solve nim --batch - <> idle").status,
        130);
}

TEST(a_memory_cap_is_respected) {
#ifdef __SANITIZE_ADDRESS__
    skip(); /* the sanitizer itself needs more address space */
#endif
    struct run run = shell("ulimit -v 1048576; nimber solve nim 10^10^12");
    assert_int_equal(run.status, 2);
    assert_non_null(strstr(run.err, "1,000,000 digits"));
    run = shell("ulimit -v 100000; nimber solve nim $(yes 2^3000000 | head -1000)");
    assert_int_equal(run.status, 3);
    assert_non_null(strstr(run.err, "memory limit of 4"));
}

TEST(a_million_heaps) {
    struct run run = shell("(echo -n 'nim 10^99999 10^99999 '; yes 1 | head -999999 | tr '\\n' ' ') | nimber "
                           "solve --batch - --count");
    assert_string_equal(run.out, "first 999999\n");
    run = shell("seq 1000000 | tr '\\n' ' ' | nimber solve redistribute --batch -");
    assert_string_equal(run.out, "first\n");
}

RUN_TESTS(CASE(json_keeps_its_keys), CASE(unknown_comes_with_its_reason),
          CASE(long_positions_are_not_repeated_in_each_move), CASE(bad_usage_gets_one_sentence),
          CASE(options_stand_anywhere), CASE(help_and_its_examples),
          CASE(a_full_disk_or_closed_pipe_is_noticed), CASE(ctrl_c_ends_with_130),
          CASE(a_memory_cap_is_respected), CASE(a_million_heaps))
