/* The linker routes the library's allocations here, and jansson is told to do the same. */
#include <jansson.h>
#include <unistd.h>

#include "support.h"

static size_t allocations, failing; /* the call with this number fails; 0 is none */
static long live;

static bool granted(bool is_new) {
    if (++allocations == failing) return false;
    live += is_new;
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size),
    *__real_realloc(void *block, size_t size), __real_free(void *block);
void *__wrap_malloc(size_t size), *__wrap_calloc(size_t count, size_t size),
    *__wrap_realloc(void *block, size_t size), __wrap_free(void *block);

void *__wrap_malloc(size_t size) { return granted(true) ? __real_malloc(size) : NULL; }
void *__wrap_calloc(size_t count, size_t size) { return granted(true) ? __real_calloc(count, size) : NULL; }
void *__wrap_realloc(void *block, size_t size) {
    return granted(!block) ? __real_realloc(block, size) : NULL;
}
void __wrap_free(void *block) {
    live -= block != NULL;
    __real_free(block);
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

struct trial {
    const char *text;
    unsigned flags;
    nimber_context *context;
    nimber_position *position;
    nimber_answer *answer;
    struct output output;
};

typedef nimber_status errand(struct trial *trial);

#define TRY(call)                                                                                            \
    do {                                                                                                     \
        nimber_status tried = (call);                                                                        \
        if (tried != NIMBER_OK) return tried;                                                                \
    } while (0)

static nimber_status keep(struct trial *trial, const char *text) {
    collect(&trial->output, text, strlen(text));
    return NIMBER_OK;
}

/* It makes whichever handles are still missing. */
static nimber_status run(struct trial *trial, errand *work) {
    if (!trial->context && !(trial->context = nimber_context_new())) return NIMBER_MEMORY;
    if (!trial->position && !(trial->position = nimber_position_new(trial->context))) return NIMBER_MEMORY;
    if (!trial->answer && !(trial->answer = nimber_answer_new(trial->context))) return NIMBER_MEMORY;
    trial->output.text[trial->output.length = 0] = '\0';
    TRY(nimber_set(trial->context, "files", "yes"));
    return work(trial);
}

/* After each failure the same context must still give the right answer, so no cache was left half made. */
static void fail_each_allocation(errand *work, const char *text, unsigned flags) {
    static struct trial expected, trial;
    json_set_alloc_funcs(__wrap_malloc, __wrap_free);
    expected = (struct trial){text, flags, .context = NULL};
    CHECK(run(&expected, work) == NIMBER_OK && expected.output.length, "%s: %s", text,
          nimber_message(expected.context));
    nimber_context_free(expected.context);
    for (size_t nth = 1;; nth++) {
        long before = live;
        trial = (struct trial){text, flags, .context = NULL};
        failing = allocations + nth;
        nimber_status status = run(&trial, work);
        bool reached = allocations >= failing;
        failing = 0;
        CHECK(status == NIMBER_MEMORY ||
                  (status == NIMBER_OK && !strcmp(trial.output.text, expected.output.text)),
              "%s, allocation %zu: %s%s", text, nth, trial.output.text, nimber_message(trial.context));
        assert_int_equal(run(&trial, work), NIMBER_OK);
        assert_string_equal(trial.output.text, expected.output.text);
        nimber_context_free(trial.context);
        CHECK(live == before, "%s, allocation %zu: %ld blocks leak", text, nth, live - before);
        CHECK(reached || nth > 5, "%s: the failures do not reach the work", text);
        if (!reached) return;
    }
}

static nimber_status solve_fully(struct trial *trial) {
    TRY(nimber_position_read(trial->position, trial->text));
    return nimber_report(trial->answer, trial->position,
                         trial->flags | NIMBER_JSON | NIMBER_ALL | NIMBER_EXPLAIN, collect, &trial->output);
}

TEST(solving) {
    static const struct {
        const char *text;
        unsigned flags;
    } cases[] = {{"nim 10^500 3^900 + bash:10^30 7^90", 0},
                 {"wythoff 30 70 + fibonacci 90 + kayles 50 + redistribute 2 3 4", 0},
                 {"cram 3x6 + ring:2 7", NIMBER_VALUE},
                 {"queens 4x5 + kings 2x4 + tiles:2 3x4 + chomp 2x3", NIMBER_VALUE},
                 {"kayles 13 + cram 2x3", NIMBER_MISERE},
                 {"0.45 1100 + grundy 300 + subtract:primes 99", NIMBER_VALUE},
                 {"fibonacci 10^30", NIMBER_MISERE},
                 {"fibonacci:5 300 + moore:2 1 2 3 + staircase 4 5 + euclid 10^30 7", NIMBER_VALUE},
                 {"rules/kayles.rule 30 + rules/divide.rule 10^20 + tree:graphs/sapling.txt", NIMBER_VALUE},
                 {"rules/clock.rule 5 7 + graph:graphs/roundabout.txt start", NIMBER_VALUE},
                 {"rules/clock.rule 5 + rules/bash.rule 4", NIMBER_MISERE}};
    assert_int_equal(chdir(source_path("examples")), 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        fail_each_allocation(solve_fully, cases[i].text, cases[i].flags);
}

static bool halve(void *user, const uint64_t *heap, nimber_options *options) {
    (void)user;
    if (*heap) nimber_option(options, (uint64_t[]){*heap / 2, (*heap - 1) / 3}, 2);
    return true;
}

static nimber_status play_a_turn(struct trial *trial) {
    const nimber_move *move = NULL;
    const char *text;
    TRY(nimber_define_rule(trial->context, "rule", "state n; move n-k for k in {1, 3, 4}"));
    TRY(nimber_define_game(trial->context, "halve", 1, "n", NIMBER_SPLITS, halve, NULL));
    TRY(nimber_position_read(trial->position, trial->text));
    TRY(nimber_position_add(trial->position, trial->position));
    TRY(nimber_position_next(trial->position, &move));
    TRY(nimber_position_play(trial->position, "2 from 1"));
    TRY(nimber_solve(trial->answer, trial->position, 0));
    TRY(nimber_answer_move(trial->answer, &move));
    TRY(nimber_move_apply(move, trial->position));
    TRY(nimber_position_view(trial->position, &text));
    return keep(trial, text);
}

static nimber_status describe(struct trial *trial) {
    const char *json;
    TRY(nimber_games(trial->context, trial->text, &json));
    return keep(trial, json);
}

TEST(playing) {
    fail_each_allocation(play_a_turn, "nim 5 + rule 20 + halve 50 + cram 2x3 1,1-1,2", 0);
    fail_each_allocation(describe, "bash", 0);
}

static bool collect_cells(void *user, const int64_t *cells, size_t count) {
    for (size_t i = 0; i < count; i++) collect(user, &(char){(char)('3' + cells[i])}, 1);
    return true;
}

static nimber_status tabulate(struct trial *trial) {
    const char *json;
    TRY(nimber_table_shape(trial->context, trial->text, &json));
    keep(trial, json);
    TRY(nimber_table_cells(trial->context, trial->text, trial->flags, collect_cells, &trial->output));
    return nimber_table(trial->context, trial->text, NULL, trial->flags, collect, &trial->output);
}

/* The first run saves a checkpoint, and the second resumes from it. */
static nimber_status find_period(struct trial *trial) {
    const char *json;
    (void)remove("saved");
    TRY(nimber_set(trial->context, "checkpoint", "saved"));
    nimber_status status = nimber_period(trial->context, trial->text, 600, &json);
    if (status != NIMBER_TOO_LARGE) return status;
    TRY(nimber_period(trial->context, trial->text, UINT64_MAX, &json));
    return keep(trial, json);
}

static nimber_status make_sample(struct trial *trial) {
    return nimber_sample(trial->context, trial->text, NULL, trial->flags, collect, &trial->output, NULL);
}

TEST(tables) {
    fail_each_allocation(tabulate, "wythoff 0..12 0..12", 0);
    fail_each_allocation(tabulate, "0.6 0..5000", NIMBER_SUMMARY);
    fail_each_allocation(tabulate, "kayles 0..12", NIMBER_MISERE);
    fail_each_allocation(make_sample, "wythoff 1..1e30 1..1e30", 0);
    assert_int_equal(chdir(shell("printf %%s \"$PWD\"").out), 0);
    fail_each_allocation(find_period, "0.45", 0);
}

static ptrdiff_t read_rest(void *user, char *bytes, size_t room, bool wait) {
    const char **rest = user;
    size_t count = strnlen(*rest, room);
    (void)wait;
    memcpy(bytes, *rest, count);
    *rest += count;
    return (ptrdiff_t)count;
}

static nimber_status answer_batch(struct trial *trial) {
    const char *rest = trial->text;
    nimber_batch *batch = nimber_batch_new(trial->context, read_rest, &rest);
    if (!batch) return NIMBER_MEMORY;
    TRY(nimber_set(trial->context, "words", "Yes,No"));
    TRY(nimber_batch_set(batch, "each", "bash:$2 $1"));
    TRY(nimber_batch_set(batch, "until", "0 0"));
    for (bool found;;) {
        TRY(nimber_batch_next(batch, trial->position, &found));
        if (!found) return NIMBER_OK;
        TRY(nimber_report(trial->answer, trial->position, NIMBER_LINE, collect, &trial->output));
    }
}

TEST(batches) { fail_each_allocation(answer_batch, "15 3\n10^99 7\n0 0\n", 0); }

/* A stage that lacks memory or time leaves less known. So all that is kept is whether anything false was
 * said. */
static nimber_status check_law(struct trial *trial) {
    const char *json;
    TRY(nimber_set(trial->context, "time", "0.05"));
    nimber_status status = nimber_check(trial->context, "bash:3", 0, trial->text, 0, &json);
    if (status) return status == NIMBER_TIME ? keep(trial, "not refuted") : status;
    return keep(trial, strstr(json, "\"refuted\"") ? "false" : "not refuted");
}

static nimber_status discover_law(struct trial *trial) {
    const char *json;
    TRY(nimber_set(trial->context, "memory", "1M"));
    nimber_status status = nimber_discover(trial->context, trial->text, 0, NIMBER_MISERE, &json);
    if (!json) return status;
    return keep(trial, status || strstr(json, "\"losing\":\"n % 4 == 1\"") ? "true or none" : json);
}

TEST(laws) {
    fail_each_allocation(check_law, "n % 4 == 0", 0);
    fail_each_allocation(discover_law, "bash:3", 0);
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

RUN_TESTS(CASE(solving), CASE(playing), CASE(tables), CASE(batches), CASE(laws),
          CASE(a_warm_batch_allocates_nothing))
