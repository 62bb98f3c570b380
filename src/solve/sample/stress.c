/* First come all the small positions, by their total. Then samples with ever larger numbers, so that the
 * first failure is about as small as any. Output is compared token by token. */
#include "solve/sample/stress.h"

#include <string.h>

#include "base/platform.h"

enum {
    SMALL_CASES = 20000,
    SMALL_SINGLES = 600,
    SMALL_LENGTHS = 6,
    DEFAULT_SIZE = 100,
    FULL_FILES = 20,
    SINGLES_A_FILE = 8,
    MOST_SHRINKS = 600,
    SPARE_OUTPUT = 1 << 20,
    DEFAULT_TOTAL = 200000
};

struct tester {
    struct order *order;
    struct env *env;
    const char *const *command;
    uint64_t cases;
    size_t size;    /* of a file */
    size_t shrinks; /* runs that are left for it */
    struct mishap mishap;
};

uint64_t run_time(const struct order *order) {
    return order->settings->run_time ? order->settings->run_time : 5 * ONE_SECOND;
}

/* Where the output goes on after these tokens; NULL if it differs. */
static const char *past_tokens(const char *got, const char *wanted) {
    for (size_t length; (length = strcspn(wanted = skip_spaces(wanted), " \t\r\n"));
         wanted += length, got += length) {
        got = skip_spaces(got);
        if (strncmp(got, wanted, length) != 0 || (got[length] && !is_space(got[length]))) return NULL;
    }
    return got;
}

static const char *past_case(const struct tester *tester, struct solved_case solved, const char *got) {
    struct text text = text_new(tester->env);
    print_case(tester->order->layout, solved, &text);
    return past_tokens(got, text.at);
}

/* A heap's split is listed once, but its two or three pieces may stand in any order. */
static const char *past_move(const struct tester *tester, struct solved_case solved, const char *got) {
    nimber_move move = *solved.move;
    struct part heap = move.cursor.place.part;
    if (heap.count != 1 || !(heap.game->flags & GAME_HEAPS) || heap.game->flags & GAME_SOURCED)
        return past_case(tester, solved, got);
    struct part left = move.left = part_after(heap, move.cursor.move);
    num *pieces = nums_new(tester->env, left.count);
    const char *past = NULL;
    move.left.at = pieces;
    solved.move = &move;
    for (size_t turn = 0; !past && turn < (left.count < 2 ? 1 : 2 * left.count); turn++) {
        for (size_t i = 0; i < left.count; i++)
            pieces[i] = left.at[(turn / 2 + (turn % 2 ? left.count - 1 - i : i)) % left.count];
        past = past_case(tester, solved, got);
    }
    return past;
}

/* Any winning move is as good as the first. */
static const char *past_answer(const struct tester *tester, struct sample sample, size_t index,
                               const char *got, const char *wanted) {
    const struct layout *layout = tester->order->layout;
    const char *past = past_tokens(got, wanted);
    if (past || !layout->prints_a_move) return past;
    struct solved_case solved = order_solve(tester->order, sample, index + 1);
    for (size_t i = 0; !past && (solved.move = answer_next(solved.answer, !i)); i++) {
        struct mark mark = arena_mark(&tester->env->scratch);
        past = past_move(tester, solved, got);
        arena_release(&tester->env->scratch, mark);
    }
    return past;
}

static struct mishap run(const struct tester *tester, struct samples samples) {
    struct env *env = tester->env;
    struct text input = text_new(env), expected = text_new(env);
    const char **answers = arena_array(&env->scratch, samples.count, sizeof *answers);
    order_write(tester->order, samples, &input);
    for (size_t i = 0; i < samples.count; i++) {
        struct text answer = text_new(env);
        print_case(tester->order->layout, order_solve(tester->order, samples.at[i], i + 1), &answer);
        text_add(&expected, answers[i] = answer.at);
    }
    size_t room = 4 * expected.length + SPARE_OUTPUT;
    char *output = arena_alloc(&env->scratch, room + 1);
    struct outcome_of_run outcome = {0};
    int error = platform_judge(env, tester->command, input.at, clock_nanoseconds() + run_time(tester->order),
                               output, room, &outcome);
    env_restart_clock(env);
    env_check(env);
    if (error)
        env_fail(env, NIMBER_SYSTEM, _("cannot run %s: %s"), text_abridge(env, *tester->command),
                 platform_error(error));
    for (size_t i = 0; i < outcome.length; i++)
        if (!output[i]) output[i] = '?';
    output[outcome.length] = '\0';
    struct mishap mishap = {NO_FAULT, outcome.status, outcome.signal, 0,
                            samples,  input.at,       expected.at,    output};
    const char *got = output;
    while (mishap.index < samples.count &&
           (got = past_answer(tester, samples.at[mishap.index], mishap.index, got, answers[mishap.index])))
        mishap.index++;
    mishap.fault = outcome.kind == RUN_LATE           ? HANG
                   : outcome.kind == RUN_FLOODED      ? FLOOD
                   : outcome.status || outcome.signal ? CRASH
                   : !got || *skip_spaces(got)        ? WRONG
                                                      : NO_FAULT;
    if (mishap.index == samples.count) mishap.index--;
    return mishap;
}

/* Whether the program fails on these in the same way; if so, they take the place of the failure. A run that
 * hangs is slow, so few of those are made. */
static bool fails_too(struct tester *tester, struct sample *at, size_t count) {
    struct mark mark = arena_mark(&tester->env->scratch);
    struct position position;
    if (!tester->shrinks || (count == 1 && !order_position(tester->order, *at, &position))) return false;
    struct mishap mishap =
        run(tester, (struct samples){arena_copy(&tester->env->scratch, at, count * sizeof *at), count, 0});
    size_t cost = mishap.fault == HANG ? MOST_SHRINKS / 10 : 1;
    tester->shrinks -= cost < tester->shrinks ? cost : tester->shrinks;
    if (mishap.fault == tester->mishap.fault) return tester->mishap = mishap, true;
    arena_release(&tester->env->scratch, mark);
    return false;
}

/* The case at which the output went wrong comes first. But a crash may have lost output, so then the file is
 * halved. */
static void isolate(struct tester *tester) {
    for (bool smaller = true; smaller && tester->mishap.samples.count > 1;) {
        struct samples samples = tester->mishap.samples;
        size_t half = samples.count / 2, index = tester->mishap.index;
        smaller = ((tester->mishap.fault == WRONG || index) && fails_too(tester, samples.at + index, 1)) ||
                  fails_too(tester, samples.at, half) ||
                  fails_too(tester, samples.at + half, samples.count - half) ||
                  (index + 1 < samples.count && fails_too(tester, samples.at, index + 1)) ||
                  fails_too(tester, samples.at + 1, samples.count - 1);
    }
}

static bool drop_heaps(struct tester *tester) {
    const struct order *order = tester->order;
    struct sample sample = *tester->mishap.samples.at;
    for (uint64_t steps = (sample.heaps - order->fewest) / order->step; steps && tester->shrinks; steps /= 2)
        for (uint64_t count = steps * order->step, from = 0; from + count <= sample.heaps && tester->shrinks;
             from += count) {
            struct sample shorter = order_shortened(order, sample, from, count);
            if (fails_too(tester, &shorter, 1)) return true;
        }
    return false;
}

/* All the numbers, and then each alone: to the start of its range, halfway there, or down by one. */
static bool lower_numbers(struct tester *tester) {
    struct env *env = tester->env;
    struct sample sample = *tester->mishap.samples.at, lower = sample;
    const num *low = order_box(tester->order, sample.heaps, 0).low;
    for (size_t turn = 0; turn < 3 * (sample.count + 1) && tester->shrinks; turn++) {
        num *at = nums_keep(&env->scratch, sample.at, sample.count);
        for (size_t i = 0; i < sample.count; i++) {
            num above = num_sub(env, at[i], low[i]);
            if ((turn < 3 || i == turn / 3 - 1) && !num_is(above, 0))
                at[i] = num_add(env, low[i],
                                turn % 3 == 0   ? NUM(0)
                                : turn % 3 == 1 ? num_half(env, above)
                                                : num_dec(env, above));
        }
        lower.at = at;
        if (nums_compare(at, sample.at, sample.count) != 0 && fails_too(tester, &lower, 1)) return true;
    }
    return false;
}

static bool passes(struct tester *tester, struct samples samples) {
    tester->mishap = samples.count ? run(tester, samples) : (struct mishap){0};
    tester->cases += tester->mishap.fault ? tester->mishap.index : samples.count;
    if (tester->env->progress)
        tester->env->progress(tester->env->progress_user, tester->cases, 0, _("cases"));
    return !tester->mishap.fault;
}

/* Steps through the box by the total of what its numbers are above their starts. */
struct small_walk {
    struct box box;
    num *above, **places;
    uint64_t total;
    bool any_inside; /* at this total */
};

static num *next_small(struct env *env, struct small_walk *walk) {
    for (size_t count = walk->box.count;; env_tick(env, count)) {
        num *at = nums_new(env, count);
        bool inside = true;
        for (size_t i = 0; i < count; i++)
            inside &= num_le(at[i] = num_add(env, walk->box.low[i], walk->above[i]), walk->box.high[i]);
        walk->any_inside |= inside;
        if (!next_split(walk->places, count, SIZE_MAX)) {
            if (!walk->any_inside) return NULL;
            memset(walk->above, 0, count * sizeof *walk->above);
            walk->above[count - 1] = NUM(++walk->total);
            walk->any_inside = false;
        }
        if (inside) return at;
    }
}

/* Long cases count for several. A total with no position in the box ends the walk. */
static bool passes_small(struct tester *tester, uint64_t heaps, size_t quota) {
    struct env *env = tester->env;
    order_begin_file(tester->order, SMALL_LENGTHS / 2);
    struct small_walk walk = {.box = order_box(tester->order, heaps, 0)};
    walk.above = nums_new(env, walk.box.count);
    walk.places = arena_array(&env->scratch, walk.box.count, sizeof(num *));
    for (size_t i = 0; i < walk.box.count; i++) walk.places[i] = &walk.above[i];
    quota /= walk.box.count / 16 + 1;
    for (bool more = true; more && quota;) {
        struct mark mark = arena_mark(&env->scratch);
        struct samples samples = {0};
        struct position position;
        uint64_t total = tester->order->settings->total;
        order_begin_file(tester->order, SMALL_LENGTHS / 2);
        for (; more && quota && samples.count < tester->size && (samples.count + 1) * heaps <= total;
             quota--) {
            struct sample sample = {next_small(env, &walk), .count = walk.box.count, heaps};
            if ((more = sample.at) && order_position(tester->order, sample, &position))
                PUSH(&env->scratch, &samples, sample);
        }
        if (!passes(tester, samples)) return false;
        arena_release(&env->scratch, mark);
    }
    return true;
}

static bool passes_all(struct tester *tester) {
    struct order *order = tester->order;
    uint64_t longest = order->most < order->settings->total ? order->most : order->settings->total;
    size_t lengths = size_clamp((longest - order->fewest) / order->step + 1), widest = 0,
           repeats = order->single ? SINGLES_A_FILE : 1;
    if (lengths > SMALL_LENGTHS) lengths = SMALL_LENGTHS;
    for (size_t i = 0; i < lengths; i++)
        if (!passes_small(tester, order->fewest + i * order->step,
                          (order->single ? SMALL_SINGLES : SMALL_CASES) / lengths))
            return false;
    for (size_t i = 0; i < order->ranges.count; i++)
        if (num_bit_length(order->ranges.high[i]) > widest) widest = num_bit_length(order->ranges.high[i]);
    size_t files = order->settings->files ? size_clamp(order->settings->files) : FULL_FILES;
    for (size_t bits = 8, number = 0; files; files -= bits >= widest, bits += bits < 64       ? 4
                                                                              : bits < widest ? bits
                                                                                              : 0)
        for (size_t i = 0; i < repeats; i++) {
            struct mark mark = arena_mark(&tester->env->scratch);
            if (!passes(tester, draw_small_file(order, number++, tester->size, bits < widest ? bits : 0)))
                return false;
            arena_release(&tester->env->scratch, mark);
        }
    return true;
}

struct mishap stress(struct order *order, const char *const *command, uint64_t *cases) {
    struct settings *settings = &order->context->verb_settings;
    struct tester tester = {order,
                            order->env,
                            command,
                            0,
                            order->single    ? 1
                            : settings->size ? size_clamp(settings->size)
                                             : DEFAULT_SIZE,
                            MOST_SHRINKS,
                            {0}};
    if (!command || !*command)
        env_fail(order->env, NIMBER_BAD_INPUT, _("give the program to test, after --"));
    if (settings->out) env_fail(order->env, NIMBER_BAD_INPUT, _("a stress test writes no files"));
    if (!settings->total) settings->total = order->most > DEFAULT_TOTAL ? order->most : DEFAULT_TOTAL;
    if (!passes_all(&tester)) isolate(&tester);
    while (tester.mishap.fault && tester.mishap.samples.count == 1 &&
           (drop_heaps(&tester) || lower_numbers(&tester)))
        continue;
    *cases = tester.cases;
    return tester.mishap;
}
