/* Paths are exact, output replaces nothing that it should not, and limits hold. */
#include <signal.h>

#include "base/platform/posix/container.h"
#include "support.h"

static const char take_one[] = "state n; move n-1\n", take_two[] = "state n; move n-1; move n-2\n";

static const char *winner(const char *arguments) {
    struct run run = shell("nimber solve %s", arguments);
    return run.status ? run.err : strstr(run.out, "Winner:   first") ? "first" : "second";
}

TEST(a_path_is_not_folded) {
    static const char *const twins[][2] = {
        {"图（2）", "图(2)"}, {"（1）", "(1)"}, {"【题】a", "题]a"}, {"甲，乙", "甲"},  {"a　b", "a b"},
        {"Ａ", "A"},          {"2×3", "2x3"},   {"a, b", "a"},       {"C:\\x\\a", "C"}, {"p:q", "p"}};
    for (size_t i = 0; i < COUNT_OF(twins); i++) {
        const char *name = twins[i][0];
        write_file(string("%s.txt", name), "a b\nb c\n");
        write_file(string("%s.txt", twins[i][1]), "a b\n");
        write_file(string("%s.rule", name), take_one);
        write_file(string("%s.rule", twins[i][1]), take_two);
        assert_string_equal(winner(string("'graph:%s.txt' a", name)), "second");
        assert_string_equal(winner(string("'%s.rule' 2", name)), "second");
        struct run run = shell("nimber solve '%s.rule' 2 + 'graph:%s.txt' a | sed -n 's/^Position: //p' | "
                               "nimber solve --batch -",
                               name, name);
        CHECK(strcmp(run.out, "second\n") == 0, "%s: %s", name, run.err);
    }
    assert_string_equal(winner("'ｎｉｍ　0 ＋ graph：图（2）.txt，header＝no ａ'"), "second");
    assert_string_equal(winner("'graph:“图（2）.txt” a + （1）.rule　2'"), "second");
    assert_string_equal(shell("echo a | nimber solve --batch - --each 'graph:图（2）.txt $1'").out,
                        "second\n");
    assert_non_null(strstr(winner("'graph:图（2）.txt　a' a"), "counts as part of a file's name"));
    assert_non_null(strstr(winner("'D:\\y\\a.rule' 3"), "cannot open D:\\y\\a.rule"));
}

TEST(one_file_can_be_allowed) {
    const char *allowed = write_file("allowed.rule", take_one), *secret = write_file("secret.rule", take_one);
    OK(nimber_set(context, "files", "no"));
    OK(nimber_set(context, "allow-file", "another"));
    OK(nimber_set(context, "allow-file", allowed));
    OK(nimber_position_read(position, string("%s 3", allowed)));
    assert_int_equal(nimber_position_read(position, string("%s 3", secret)), NIMBER_BAD_INPUT);
    assert_int_equal(nimber_save(context, secret, "", 0), NIMBER_BAD_INPUT);
    OK(nimber_set(context, "allow-file", ""));
    assert_int_equal(nimber_position_read(position, string("%s 3", allowed)), NIMBER_BAD_INPUT);
}

TEST(an_input_is_never_written_over) {
    static const char *const commands[] = {"check my.rule --losing 'n%2==0' --certificate my.rule",
                                           "discover my.rule --certificate ./link",
                                           "discover my.rule --certificate hard",
                                           "table my.rule 0..9 --plot link.svg",
                                           "period 0.77 --checkpoint my.rule",
                                           "solve --batch my.rule >> my.rule"};
    write_file("my.rule", take_one);
    shell("ln -s my.rule link; ln -s my.rule link.svg; ln my.rule hard");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        CHECK(shell("nimber %s", commands[i]).status == 2, "%s", commands[i]);
        assert_string_equal(shell("cat my.rule").out, take_one);
    }
}

TEST(output_goes_through_links_pipes_and_devices) {
    static const char *const commands[] = {"check bash:1 --losing 'n%2==0' --certificate",
                                           "period 0.77 --checkpoint"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        struct run run =
            shell("set -e; mkdir out%zu; cd out%zu; write() { nimber %s $1; }; write plain >text; "
                  ": >a; chmod 600 a; ln -s a soft; write soft; test -L soft; cmp a plain; "
                  "test $(stat -c %%a a) = 600; "
                  ": >b; ln b hard; write hard; cmp b plain; "
                  "ln -s c dangling; write dangling; test -L dangling; cmp c plain; "
                  "mkfifo pipe; cat pipe >d & write pipe; wait $!; test -p pipe; cmp d plain; "
                  "ln -s /dev/null device; write device; test -c device; "
                  "write /dev/stdout >e; cat plain text | cmp e -; test -z \"$(find . -name '*.tmp')\"",
                  i, i, commands[i]);
        CHECK(run.status == 0, "%s: %s%s", commands[i], run.out, run.err);
    }
}

TEST(a_linked_file_gets_shorter_too) {
    assert_int_equal(shell("set -e; write() { nimber check bash:1 --losing 'n%%2==0' --certificate $1; }; "
                           "write short; seq 99999 >long; ln long also; write also; cmp long short")
                         .status,
                     0);
}

TEST(only_old_drafts_are_removed) {
    assert_string_equal(shell("touch -d '1 hour ago' d.nimber-{0,2}.tmp d.mine.tmp; touch d.nimber-1.tmp; "
                              "nimber period 0.77 --checkpoint d >/dev/null; echo d.*")
                            .out,
                        "d.mine.tmp d.nimber-1.tmp\n");
}

/* The first rows show that the work has begun. */
TEST(a_kill_or_a_hangup_saves_the_checkpoint) {
    static const struct {
        const char *name;
        int status;
    } signals[] = {{"TERM", 143}, {"HUP", 129}, {"USR1", 128 + SIGUSR1}};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct run run =
            shell("rm -f k rows; env --default-signal nimber table 0.6 0..10^9 --checkpoint k >rows & "
                  "until test -s rows; do sleep 0.05; done; kill -%s $!; wait $!",
                  signals[i].name);
        assert_int_equal(run.status, signals[i].status);
        assert_int_equal(shell("test -s k && nimber table 0.6 0..9 --checkpoint k").status, 0);
    }
}

TEST(a_b_file_is_always_valid) {
    static const char *const refused[][2] = {
        {"kayles 0..3 --misere", "not W and L"},
        {"nim 0..3 --outcomes", "not W and L"},
        {"--rule 'loopy; state n; move n if n == 2' 0..3", "at 2 is infinite"},
        {"--rule 'state n; require n != 2; move n-1' 0..3", "before 3 is no position"}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        struct run run = shell("nimber table %s --format bfile", refused[i][0]);
        CHECK(run.status == 2 && !*run.out && strstr(run.err, refused[i][1]), "%s: %s", refused[i][0],
              run.err);
    }
    assert_string_equal(
        shell("nimber table --rule 'state n; require n > 0 and n < 3; move n-1' 0..5 --format bfile").out,
        "1 0\n2 1\n");
    assert_string_equal(
        shell("nimber table --rule 'state n; require n != 5000; move n-1' 0..6000 --format bfile | tail -1")
            .out,
        "4999 1\n");
    assert_non_null(strstr(shell("nimber table nim 0..1,500").err, "write 1500 for one"));
}

TEST(memory_that_the_system_lacks_is_unknown) {
#ifdef __SANITIZE_ADDRESS__
    skip(); /* it cannot start in so little address space */
#endif
    size_t unknown = 0;
    for (int kibibytes = 12000; kibibytes <= 24000; kibibytes += 4000) {
        struct run run = shell(
            "ulimit -v %d; nimber solve wythoff 10^999999 2*10^999999 --memory 1G >/dev/null", kibibytes);
        CHECK(run.status == 0 || run.status == 3, "%d: status %d, %s", kibibytes, run.status, run.err);
        unknown += run.status == 3;
    }
    assert_true(unknown);
}

TEST(control_groups_of_both_versions_bind) {
    shell(
        "mkdir -p two/a/b one/cpu,cpuacct/job one/memory; echo max >two/a/b/memory.max; echo 9000 "
        ">two/memory.max; "
        "echo 7000 >two/a/memory.high; echo max 100000 >two/a/b/cpu.max; echo 250000 100000 >two/a/cpu.max; "
        "echo 5000 >one/memory/memory.limit_in_bytes; cd one/cpu,cpuacct; echo -1 >cpu.cfs_quota_us; "
        "echo 200000 >job/cpu.cfs_quota_us; echo 100000 | tee cpu.cfs_period_us >job/cpu.cfs_period_us");
    const char *groups = write_file("groups", "0::/a/b\n");
    int folder = (int)(strlen(groups) - strlen("groups"));
    struct quota quota = container_quota(groups, string("%.*stwo", folder, groups));
    assert_int_equal(quota.memory, 7000);
    assert_int_equal(quota.cores, 3);
    write_file("groups", "5:memory:/job\n4:cpu,cpuacct:/job\n");
    quota = container_quota(groups, string("%.*sone", folder, groups));
    assert_int_equal(quota.memory, 5000);
    assert_int_equal(quota.cores, 2);
}

RUN_TESTS(CASE(a_path_is_not_folded), CASE(one_file_can_be_allowed), CASE(an_input_is_never_written_over),
          CASE(output_goes_through_links_pipes_and_devices), CASE(a_linked_file_gets_shorter_too),
          CASE(only_old_drafts_are_removed), CASE(a_kill_or_a_hangup_saves_the_checkpoint),
          CASE(a_b_file_is_always_valid), CASE(memory_that_the_system_lacks_is_unknown),
          CASE(control_groups_of_both_versions_bind))
