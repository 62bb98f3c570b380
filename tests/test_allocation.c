/* The library takes all its working memory through malloc() and realloc(), which the linker routes here. */
#include <unistd.h>

#include "support.h"

static size_t allocations, failing; /* the call with this number fails; 0 is none */

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_malloc(size_t size) { return ++allocations == failing ? NULL : __real_malloc(size); }
void *__real_realloc(void *block, size_t size);
void *__wrap_realloc(void *block, size_t size);
void *__wrap_realloc(void *block, size_t size) {
    return ++allocations == failing ? NULL : __real_realloc(block, size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

struct output {
    char text[1 << 16];
    size_t length;
};

static bool collect(void *user, const char *bytes, size_t count) {
    struct output *output = user;
    assert_true(output->length + count < sizeof output->text);
    memcpy(output->text + output->length, bytes, count);
    output->text[output->length += count] = '\0';
    return true;
}

static nimber_status report(nimber_position *held, nimber_answer *solved, const char *text, unsigned flags,
                            struct output *output) {
    output->length = 0;
    nimber_status status = nimber_position_read(held, text);
    return status == NIMBER_OK ? nimber_report(solved, held, flags, collect, output) : status;
}

/* After each failure the same context must still give the right answer, so no cache was left half made. */
static void fail_each_allocation(const char *text, unsigned flags) {
    static struct output expected, output;
    flags |= NIMBER_JSON | NIMBER_ALL | NIMBER_EXPLAIN;
    OK(report(position, answer, text, flags, &expected));
    for (size_t nth = 1;; nth++) {
        nimber_context *own = nimber_context_new();
        nimber_position *held = nimber_position_new(own);
        nimber_answer *solved = nimber_answer_new(own);
        assert_int_equal(nimber_set(own, "files", "yes"), NIMBER_OK);
        failing = allocations + nth;
        nimber_status status = report(held, solved, text, flags, &output);
        bool reached = allocations >= failing;
        failing = 0;
        CHECK(status == NIMBER_MEMORY || (status == NIMBER_OK && strcmp(output.text, expected.text) == 0),
              "%s: %zu", text, nth);
        assert_int_equal(report(held, solved, text, flags, &output), NIMBER_OK);
        assert_string_equal(output.text, expected.text);
        nimber_context_free(own);
        CHECK(reached || nth > 3, "%s: the failures do not reach the library", text);
        if (!reached) return;
    }
}

TEST(a_failed_allocation_is_unknown_and_harmless) {
    fail_each_allocation("nim 10^500 3^900 + bash:10^30 7^90", 0);
    fail_each_allocation("wythoff 30 70 + fibonacci 90 + kayles 50 + redistribute 2 3 4", 0);
    fail_each_allocation("cram 3x6 + ring:2 7", NIMBER_VALUE);
    fail_each_allocation("kayles 13 + cram 2x3", NIMBER_MISERE);
    fail_each_allocation("0.45 1100 + grundy 300 + subtract:primes 99", NIMBER_VALUE);
    fail_each_allocation("fibonacci 10^30", NIMBER_MISERE);
    fail_each_allocation("fibonacci:5 300 + moore:2 1 2 3 + staircase 4 5 + euclid 10^30 7", NIMBER_VALUE);
    OK(nimber_set(context, "files", "yes"));
    assert_int_equal(chdir(source_path("examples")), 0);
    fail_each_allocation("rules/kayles.rule 30 + rules/divide.rule 10^20 + tree:graphs/sapling.txt",
                         NIMBER_VALUE);
    fail_each_allocation("rules/clock.rule 5 7 + graph:graphs/roundabout.txt start", NIMBER_VALUE);
    fail_each_allocation("rules/clock.rule 5 + rules/bash.rule 4", NIMBER_MISERE);
}

static ptrdiff_t endless_lines(void *user, char *bytes, size_t room, bool wait) {
    static const char line[] = "3 123456789012345678 5 6\n";
    (void)user, (void)room, (void)wait;
    memcpy(bytes, line, sizeof line - 1);
    return sizeof line - 1;
}

TEST(a_warm_batch_allocates_nothing) {
    static struct output output;
    for (int prefixed = 0; prefixed <= 1; prefixed++) {
        nimber_batch *batch = nimber_batch_new(context, endless_lines, NULL);
        OK(nimber_batch_set(batch, "game", "nim"));
        if (prefixed) OK(nimber_batch_set(batch, "length-prefixed", NULL));
        size_t warm = 0;
        for (size_t i = 0; i < 2000; i++) {
            bool found;
            if (i == 10) warm = allocations;
            output.length = 0;
            OK(nimber_batch_next(batch, position, &found));
            OK(nimber_report(answer, position, NIMBER_LINE, collect, &output));
            assert_string_equal(output.text, "first\n");
        }
        assert_int_equal(allocations, warm);
        nimber_batch_free(batch);
    }
}

RUN_TESTS(CASE(a_failed_allocation_is_unknown_and_harmless), CASE(a_warm_batch_allocates_nothing))
