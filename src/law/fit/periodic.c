/* Eventually periodic sets and sequences, with their exceptions. A set is written as a union of arithmetic
 * progressions, each the one that covers the most for its length in print. */
#include "law/fit/fit.h"

enum { MOST_PROGRESSIONS = 600, MOST_STEP = 48, MOST_STRUCK = 2, LEAST_RUN = 5 };

/* What a number is to the set. FREE may go either way. */
enum { OUT, IN, FREE, COVERED };

struct cycle {
    size_t start, length; /* a length of 0 is none */
};

/* The least start and period together, of those that last for half the marks and two and a half rounds. The
 * borders of the reversed marks give every ending's least period in linear time. */
static struct cycle find_cycle(struct env *env, const int32_t *marks, size_t count) {
    uint32_t *border = arena_array(&env->scratch, count + 1, sizeof *border);
    struct cycle best = {0};
    for (size_t length = 2, matched = 0; length <= count; length++) {
        while (matched && marks[count - length] != marks[count - 1 - matched]) matched = border[matched];
        matched += marks[count - length] == marks[count - 1 - matched];
        border[length] = (uint32_t)matched;
        struct cycle cycle = {count - length, length - matched};
        if (2 * length >= count && 2 * length >= 5 * cycle.length &&
            (!best.length || cycle.start + cycle.length < best.start + best.length))
            best = cycle;
    }
    env_tick(env, count);
    return best;
}

/* The numbers from `origin` on; or with a period, the remainders by it. */
struct stretch {
    struct env *env;
    formula name;
    int32_t *marks;
    size_t count, period;
    int64_t origin;
    bool last; /* no number follows */
};

struct progression {
    size_t low, high, step, gain;
    bool from_start, to_end;
    formula condition;
};

static formula progression_formula(const struct stretch *stretch, struct progression run) {
    struct env *env = stretch->env;
    formula name =
                stretch->period ? with(env, stretch->name, OP_MOD, (int64_t)stretch->period) : stretch->name,
            condition = &always;
    int64_t low = stretch->origin + (int64_t)run.low, high = stretch->origin + (int64_t)run.high;
    if (low == high && !(run.from_start && run.to_end && run.step == 1))
        return with(env, name, OP_EQUAL, low);
    if (run.step > 1)
        condition =
            with(env, with(env, stretch->period % run.step ? name : stretch->name, OP_MOD, (int64_t)run.step),
                 OP_EQUAL, low % (int64_t)run.step);
    if (!run.from_start && !run.to_end) return both(env, condition, between(env, low, name, high));
    if (!run.from_start) return both(env, condition, with(env, name, OP_AT_LEAST, low));
    return run.to_end ? condition : both(env, condition, with(env, name, OP_AT_MOST, high));
}

static struct progression progression_through(const struct stretch *stretch, size_t member, size_t step) {
    struct progression run = {member, member, step, .gain = 0};
    size_t at = member;
    for (; at >= step && stretch->marks[at - step] != OUT; at -= step)
        if (stretch->marks[at - step] != FREE) run.low = at - step;
    run.from_start = at < step;
    for (at = member; at < stretch->count && stretch->marks[at] != OUT; at += step) {
        if (stretch->marks[at] == IN) run.high = at;
        run.gain += stretch->marks[at] == IN;
    }
    run.to_end = at >= stretch->count && stretch->last;
    env_tick(stretch->env, (at - run.low) / step + 1);
    return run;
}

static bool is_divisor(const struct stretch *stretch, size_t step) {
    return stretch->period && stretch->period % step == 0;
}

static formula stretch_formula(const struct stretch *stretch) {
    formula condition = &never;
    for (size_t member = 0, count = 0; member < stretch->count; member++) {
        if (stretch->marks[member] != IN) continue;
        if (count++ == MOST_PROGRESSIONS) return NULL;
        struct progression best = {member, member, 1, .gain = 1};
        best.condition = progression_formula(stretch, best);
        for (size_t step = 1; step <= stretch->count; step++) {
            if (step > MOST_STEP && !is_divisor(stretch, step)) continue;
            struct progression run = progression_through(stretch, member, step);
            if (run.gain < best.gain || (step > 1 && run.gain < (is_divisor(stretch, step) ? 2 : LEAST_RUN)))
                continue;
            run.condition = progression_formula(stretch, run);
            if (run.gain * (formula_length(stretch->env, best.condition) + 2) >
                best.gain * (formula_length(stretch->env, run.condition) + 6))
                best = run;
        }
        for (size_t at = member; at <= best.high; at += best.step) stretch->marks[at] = COVERED;
        condition = either(stretch->env, condition, best.condition);
    }
    return condition;
}

static struct stretch copied(struct stretch stretch) {
    stretch.marks = arena_copy(&stretch.env->scratch, stretch.marks, stretch.count * sizeof *stretch.marks);
    return stretch;
}

/* The mark that the cycle would give a number, even one before its start. */
static int32_t cycle_mark(const struct stretch *all, struct cycle cycle, size_t at) {
    return all->marks[cycle.start + (at + cycle.length - cycle.start % cycle.length) % cycle.length];
}

static formula cycle_formula(const struct stretch *all, struct cycle cycle) {
    struct env *env = all->env;
    struct stretch in = {env, all->name, all->marks, cycle.length, cycle.length, .last = true};
    in = copied(in);
    struct stretch out = copied(in);
    for (size_t at = 0; at < cycle.length; at++) {
        size_t rest = (at + (size_t)all->origin) % cycle.length;
        int32_t mark = in.marks[rest] = cycle_mark(all, cycle, at);
        out.marks[rest] = mark == FREE ? FREE : mark == OUT;
    }
    return shorter(env, stretch_formula(&in), negation(env, stretch_formula(&out)));
}

/* The members before the cycle's start, except those from `first` on that the cycle's formula holds. */
static formula head_formula(const struct stretch *all, struct cycle cycle, size_t first) {
    struct stretch head = *all;
    head.count = cycle.start;
    head.last = false;
    head = copied(head);
    for (size_t at = first; at < head.count; at++)
        if (head.marks[at] == IN && cycle_mark(all, cycle, at) == IN) head.marks[at] = FREE;
    return stretch_formula(&head);
}

/* What the cycle wrongly holds is struck out one by one, or else by a lower bound. */
static formula with_exceptions(const struct stretch *all, struct cycle cycle) {
    struct env *env = all->env;
    formula tail = cycle_formula(all, cycle), struck = tail;
    size_t wrong = 0, first = 0;
    for (size_t at = 0; at < cycle.start; at++) {
        if (all->marks[at] != OUT || cycle_mark(all, cycle, at) == OUT) continue;
        struck = wrong++ < MOST_STRUCK
                     ? both(env, struck, with(env, all->name, OP_UNEQUAL, all->origin + (int64_t)at))
                     : NULL;
        first = at + 1;
    }
    struck = struck ? either(env, head_formula(all, cycle, 0), struck) : NULL;
    if (!wrong) return struck;
    formula late = both(env, with(env, all->name, OP_AT_LEAST, all->origin + (int64_t)first), tail);
    return shorter(env, either(env, head_formula(all, cycle, first), late), struck);
}

static size_t present_length(const struct grid *line) {
    size_t count = line->count;
    while (count && line->cells[count - 1] == ABSENT) count--;
    return count;
}

formula periodic_condition(const struct grid *line, int32_t wanted, int64_t origin) {
    struct stretch all = {line->env, line->axes[0], line->cells, present_length(line), 0, origin, true};
    all = copied(all);
    for (size_t at = 0; at < all.count; at++)
        all.marks[at] = line->cells[at] == ABSENT ? FREE : line->cells[at] == wanted;
    struct cycle cycle = find_cycle(line->env, all.marks, all.count);
    formula condition = cycle.length ? with_exceptions(&all, cycle) : NULL;
    return line->closed[0] || !all.count ? shorter(line->env, condition, stretch_formula(&all)) : condition;
}

/* Values that rise by one after every `width` numbers, for ever or until they start again from 0. */
static formula stairs(const struct grid *line, struct cycle cycle, int32_t saltus) {
    struct env *env = line->env;
    const int32_t *cells = line->cells;
    int64_t length = (int64_t)cycle.length, foot = (int64_t)cycle.start + 1, width = 1;
    while (foot < (int64_t)cycle.start + length &&
           (saltus ? cells[foot] == cells[foot - 1] : cells[foot] || !cells[foot - 1]))
        foot++;
    while (width < length && cells[foot + width] == cells[foot]) width++;
    int64_t shift = saltus ? cells[foot] * width - foot : (length - foot % length) % length;
    for (int64_t at = foot; at <= foot + length; at++)
        if (cells[at] != (saltus ? at + shift : (at + shift) % length) / width) return NULL;
    formula term = with(env, line->axes[0], OP_ADD, shift);
    return with(env, saltus ? term : with(env, term, OP_MOD, length), OP_DIV, width);
}

/* With a saltus, the values less their steady rise are periodic. */
formula periodic_values(const struct grid *line) {
    struct env *env = line->env;
    struct grid level = *line;
    size_t count = present_length(line);
    grid_clear(&level);
    for (size_t at = 0; at + 1 < count; at++)
        if (line->cells[at] != ABSENT && line->cells[at + 1] != ABSENT)
            level.cells[at] = line->cells[at + 1] - line->cells[at];
    struct cycle cycle = find_cycle(env, level.cells, count - !!count);
    for (size_t at = 0; at < cycle.length; at++)
        if (level.cells[cycle.start + at] == ABSENT) return grid_chain(line);
    if (!cycle.length) return line->closed[0] ? grid_chain(line) : NULL;
    int32_t length = (int32_t)cycle.length,
            saltus = line->cells[cycle.start + cycle.length] - line->cells[cycle.start];
    formula simple = length > 1 || saltus ? stairs(line, cycle, saltus) : NULL, name = line->axes[0];
    if (simple) {
        struct grid head = grid_corner(line, (int32_t)cycle.start + !cycle.start);
        formula early = cycle.start ? grid_chain(&head) : NULL;
        simple = early ? choice(env, with(env, name, OP_LESS, (int64_t)cycle.start), early, simple) : simple;
    }
    if (saltus <= 0) return shorter(env, simple, grid_chain(line));
    for (int32_t at = 0; (size_t)at < count; at++)
        level.cells[at] = line->cells[at] == ABSENT
                              ? ABSENT
                              : line->cells[at] - (saltus == length ? at : at / length * saltus);
    formula rest = grid_chain(&level),
            rise = saltus == length ? name : with(env, with(env, name, OP_DIV, length), OP_MUL, saltus);
    return shorter(env, simple, rest ? expr_joined(env, rise, OP_ADD, rest) : NULL);
}
