/* Listing a state's options by its rule.
 *
 * Variables are kept twice: exactly, and as words where they fit. A move's last loop goes by blocks of words,
 * or by runs if its results step evenly; what words cannot do is done exactly, one option at a time. Blocks
 * start short, since the sink may soon have enough. */
#include <string.h>

#include "engine/position.h"
#include "rule/take_table.h"

enum { FIRST_BLOCK = 8, LONGEST_RUN = 1 << 14, EXACT_WORK = 64, FIRST_TAKES = 32, HOPEFUL_STEPS = 64 };

#define NO_WORD INT64_MIN

struct runner {
    struct env *env;
    const struct rule *rule;
    struct machine machine;
    num *exact, *results;
    int64_t *words, *word_results, *steps, *lanes, *holds;
    int64_t **columns; /* made when a block first needs them */
    size_t column_count;
    struct take_table *tables;
    struct sink *sink;
    const struct rule_move *move; /* at hand */
};

static struct runner *runner_of(struct game *game) {
    struct state_cache *cache = state_cache_of(game);
    if (cache->lister) return cache->lister;
    const struct rule *rule = source_of(game->type)->data;
    struct arena *memory = &cache->memory;
    struct runner runner = {.env = game->env, .rule = rule, .machine.memory = memory};
    size_t most = rule->most_results + rule->width;
    /* A second set of variables follows, in which `require` sees a result as the state. */
    runner.exact = arena_array(memory, 2 * rule->slots, sizeof(num));
    runner.words = arena_array(memory, 2 * rule->slots, sizeof(int64_t));
    runner.results = arena_array(memory, most, sizeof(num));
    runner.word_results = arena_array(memory, most, sizeof(int64_t));
    runner.steps = arena_array(memory, rule->width, sizeof(int64_t));
    runner.lanes = arena_array(memory, LANES, sizeof(int64_t));
    runner.holds = arena_array(memory, LANES, sizeof(int64_t));
    runner.columns = arena_array(memory, most, sizeof *runner.columns);
    runner.machine.spare = arena_array(memory, 2 * rule->height, sizeof *runner.machine.spare);
    runner.machine.variables = runner.words;
    for (size_t i = 0; i < 2 * rule->param_count; i++) {
        size_t slot = i / 2 + i % 2 * rule->slots;
        if (!word_of(game->env, runner.exact[slot] = game->param[i / 2], &runner.words[slot]))
            runner.words[slot] = NO_WORD;
    }
    return cache->lister = arena_copy(memory, &runner, sizeof runner);
}

static void set(struct runner *runner, size_t slot, num value) {
    runner->exact[slot] = value;
    if (!word_of(runner->env, value, &runner->words[slot])) runner->words[slot] = NO_WORD;
}

static void spend(struct runner *runner, size_t work) {
    sink_spend(runner->env, runner->sink, work + runner->machine.work);
    runner->machine.work = 0;
}

/* A loop that the sink cannot afford may still begin with an option that is enough. After that it is given
 * up. */
static void require_steps(struct runner *runner, uint64_t steps) {
    if (steps > runner->sink->work_limit) spend(runner, (size_t)runner->sink->work_limit);
}

/* With the variables that start at `base`. */
static num value_of(struct runner *runner, const struct expr *expr, size_t base) {
    int64_t word;
    runner->machine.variables = runner->words + base;
    bool fits = word_value(&runner->machine, expr, &word);
    runner->machine.variables = runner->words;
    if (fits) return word_number(runner->env, word);
    runner->machine.work += EXACT_WORK * expr->height;
    return expr_value(runner->env, expr, runner->exact + base);
}

static bool admits(struct runner *runner, const num *state) {
    const struct rule *rule = runner->rule;
    if (!rule->required) return true;
    for (size_t i = 0; i < rule->width; i++) set(runner, rule->slots + rule->param_count + i, state[i]);
    return !num_is(value_of(runner, rule->required, rule->slots), 0);
}

static bool admits_results(struct runner *runner) {
    for (size_t i = 0; runner->move->checked && i < runner->move->count; i += runner->rule->width)
        if (!admits(runner, runner->results + i)) return false;
    return true;
}

/* From here on, each function returns false if the sink has had enough. */
static bool offer_one(struct runner *runner) {
    size_t count = 0;
    bool negative = false;
    for (const struct expr *result = runner->move->results; result; result = result->next) {
        num value = runner->results[count++] = value_of(runner, result, 0);
        negative |= num_lt(value, NUM(0));
    }
    return negative || !admits_results(runner) || runner->sink->option(runner->sink, runner->results, count);
}

static bool list_clause(struct runner *runner, const struct clause *clause, size_t slot);

/* With the clause's variable set. */
static bool list_within(struct runner *runner, const struct clause *clause, size_t slot) {
    struct mark mark = arena_mark(&runner->env->scratch);
    spend(runner, 8);
    bool more = (clause->condition && num_is(value_of(runner, clause->condition, 0), 0)) ||
                list_clause(runner, clause->next, slot);
    arena_release(&runner->env->scratch, mark);
    return more;
}

static void gather_row(struct runner *runner, size_t row) {
    for (size_t i = 0; i < runner->move->count; i++) runner->results[i] = NUM(runner->columns[i][row]);
}

/* Drops the rows that are negative or fail `require`, and returns how many are left. */
static size_t keep_legal_rows(struct runner *runner, size_t rows) {
    size_t count = runner->move->count, kept = 0;
    int64_t signs = 0, **columns = runner->columns;
    for (size_t i = 0; i < count; i++)
        for (size_t row = 0; row < rows; row++) signs |= columns[i][row];
    if (signs >= 0 && !runner->move->checked) return rows;
    for (size_t row = 0; row < rows; row++) {
        signs = 0;
        for (size_t i = 0; i < count; i++) signs |= columns[i][kept] = columns[i][row];
        if (signs >= 0 && runner->move->checked) gather_row(runner, row);
        kept += signs >= 0 && admits_results(runner);
    }
    return kept;
}

/* Computes the results for the lanes that meet the condition; false if words cannot. */
static bool fill_columns(struct runner *runner, const struct clause *clause) {
    struct machine *machine = &runner->machine;
    if (clause->condition) {
        if (!words_value(machine, clause->condition, runner->holds)) return false;
        size_t kept = 0;
        for (size_t i = 0; i < machine->count; i++) {
            runner->lanes[kept] = runner->lanes[i];
            kept += runner->holds[i] != 0;
        }
        machine->count = kept;
    }
    for (; runner->column_count < runner->move->count; runner->column_count++)
        runner->columns[runner->column_count] = arena_alloc(machine->memory, LANES * sizeof(int64_t));
    int64_t **column = runner->columns;
    for (const struct expr *result = runner->move->results; result && machine->count; result = result->next)
        if (!words_value(machine, result, *column++)) return false;
    return true;
}

static bool list_block(struct runner *runner, const struct clause *clause, size_t slot, int64_t first,
                       size_t count) {
    struct sink *sink = runner->sink;
    struct machine *machine = &runner->machine;
    for (size_t i = 0; i < count; i++) runner->lanes[i] = first + (int64_t)i;
    machine->varying = slot;
    machine->lanes = runner->lanes;
    machine->count = count;
    spend(runner, count);
    if (!fill_columns(runner, clause)) {
        for (size_t i = 0; i < count; i++) {
            set(runner, slot, word_number(runner->env, first + (int64_t)i));
            if (!list_within(runner, clause, slot + 1)) return false;
        }
        return true;
    }
    struct columns columns = {(const int64_t *const *)runner->columns,
                              runner->move->count / runner->rule->width,
                              keep_legal_rows(runner, machine->count)};
    enum intake intake = sink->columns && columns.count ? sink->columns(sink, columns) : INTAKE_DECLINED;
    for (size_t row = 0; intake == INTAKE_DECLINED && row < columns.count; row++) {
        gather_row(runner, row);
        if (!sink->option(sink, runner->results, runner->move->count)) return false;
    }
    return intake != INTAKE_ENOUGH;
}

static bool results_at(struct runner *runner, size_t slot, int64_t value, int64_t *results) {
    runner->words[slot] = value;
    for (const struct expr *result = runner->move->results; result; result = result->next)
        if (!word_value(&runner->machine, result, results++)) return false;
    return true;
}

/* Narrows the range of a linear move to where no result is negative, and finds the first results and their
 * steps. False if words cannot. */
static bool clip(struct runner *runner, size_t slot, int64_t *low, int64_t *high) {
    int64_t *first = runner->word_results, *step = runner->steps, skipped = 0, last = *high - *low, end;
    if (!results_at(runner, slot, *low, first) || !results_at(runner, slot, *low + 1, step)) return false;
    for (size_t i = 0; i < runner->rule->width; i++) {
        step[i] -= first[i];
        if (first[i] < 0 && step[i] <= 0) last = -1;
        if (first[i] < 0 && step[i] > 0 && (-first[i] - 1) / step[i] >= skipped)
            skipped = (-first[i] - 1) / step[i] + 1;
        if (first[i] >= 0 && step[i] < 0 && first[i] / -step[i] < last) last = first[i] / -step[i];
    }
    for (size_t i = 0; skipped <= last && i < runner->rule->width; i++) {
        if (__builtin_mul_overflow(step[i], last, &end) || __builtin_add_overflow(first[i], end, &end))
            return false;
        first[i] += skipped * step[i];
    }
    *high = *low + last;
    *low += skipped;
    return true;
}

static bool list_run(struct runner *runner, size_t count) {
    struct sink *sink = runner->sink;
    size_t width = runner->rule->width;
    struct even_run run = {runner->word_results, runner->steps, count};
    spend(runner, count);
    enum intake intake = sink->run ? sink->run(sink, run) : INTAKE_DECLINED;
    for (size_t row = 0; intake == INTAKE_DECLINED && row < count; row++) {
        for (size_t i = 0; i < width; i++)
            runner->results[i] = NUM(run.first[i] + (int64_t)row * run.step[i]);
        if (!sink->option(sink, runner->results, width)) return false;
    }
    for (size_t i = 0; i < width; i++) /* past the last run this may wrap, and is not used */
        runner->word_results[i] = (int64_t)((uint64_t)run.first[i] + count * (uint64_t)run.step[i]);
    return intake != INTAKE_ENOUGH;
}

static bool list_words(struct runner *runner, const struct clause *clause, size_t slot, int64_t low,
                       int64_t high) {
    bool runs =
        low <= high && runner->move->linear && clip(runner, slot, &low, &high) && !runner->move->checked;
    struct even_run whole = {runner->word_results, runner->steps, (size_t)(high - low) + 1};
    if (runs && low <= high && runner->sink->line && runner->sink->line(runner->sink, whole) == INTAKE_MORE) {
        spend(runner, whole.count);
        return true;
    }
    size_t most = runs ? LONGEST_RUN : LANES;
    const int64_t start = low;
    for (size_t size = runs ? LANES : FIRST_BLOCK; low <= high; size = size < most / 8 ? 8 * size : most) {
        if (low - start > HOPEFUL_STEPS) require_steps(runner, (uint64_t)(high - low));
        size_t count = (uint64_t)(high - low) < size ? (size_t)(high - low) + 1 : size;
        struct mark mark = arena_mark(&runner->env->scratch);
        if (!(runs ? list_run(runner, count) : list_block(runner, clause, slot, low, count))) return false;
        arena_release(&runner->env->scratch, mark);
        low += (int64_t)count;
    }
    return true;
}

/* The table grows a little with each listing. What lies past it is listed as any loop is. */
static bool list_takes(struct runner *runner, struct take_table *table, const struct clause *clause,
                       size_t slot, int64_t high) {
    struct sink *sink = runner->sink;
    uint64_t heap = (uint64_t)runner->words[slot - 1];
    for (size_t i = 0; i < FIRST_TAKES && !table->closed && table->next <= high; i++)
        take_table_extend(table, &runner->machine, &runner->words[slot]);
    for (size_t done = 0, legal = legal_takes(table, heap, high); done < legal;) {
        struct heap_takes takes = {heap, table->takes + done,
                                   legal - done < FIRST_TAKES + 32 * done ? legal - done
                                                                          : FIRST_TAKES + 32 * done};
        spend(runner, takes.count);
        enum intake intake = sink->takes(sink, takes);
        for (size_t i = 0; intake == INTAKE_DECLINED && i < takes.count; i++)
            if (!sink->option(sink, &NUM(heap - takes.at[i]), 1)) return false;
        if (intake == INTAKE_ENOUGH) return false;
        done += takes.count;
    }
    return table->next > high || list_words(runner, clause, slot, table->next, high);
}

static bool list_range(struct runner *runner, const struct clause *clause, size_t slot) {
    struct env *env = runner->env;
    num low = value_of(runner, clause->low, 0), high = value_of(runner, clause->high, 0);
    int64_t first, last;
    if (!clause->next && word_of(env, low, &first)) {
        if (word_of(env, high, &last)) {
            struct take_table *table = runner->sink->takes && runner->words[slot - 1] != NO_WORD
                                           ? take_table_of(&runner->tables, runner->machine.memory,
                                                           runner->rule, runner->move, first)
                                           : NULL;
            return table ? list_takes(runner, table, clause, slot, last)
                         : list_words(runner, clause, slot, first, last);
        }
        last = WORD_LIMIT - 1; /* a bound that means "no limit" may be far past the last legal move */
        if (runner->move->linear && num_lt(low, high) && clip(runner, slot, &first, &last) &&
            last < WORD_LIMIT - 1)
            return first > last || list_words(runner, clause, slot, first, last);
    }
    /* A large variable lives in one of two blocks, so that a long loop takes no memory. */
    size_t room = nums_footprint(&low, 1) + nums_footprint(&high, 1) + 32;
    void *blocks[2] = {arena_alloc(&env->scratch, room), arena_alloc(&env->scratch, room)};
    struct mark mark = arena_mark(&env->scratch);
    for (size_t step = 0; num_le(low, high); step++) {
        if (step == HOPEFUL_STEPS) require_steps(runner, num_clamp(num_sub(env, high, low)));
        set(runner, slot, low);
        if (!list_within(runner, clause, slot + 1)) return false;
        low = num_inc(env, low);
        low = *nums_pack(blocks[step % 2], &low, 1);
        arena_release(&env->scratch, mark);
    }
    return true;
}

static bool list_clause(struct runner *runner, const struct clause *clause, size_t slot) {
    if (!clause) return offer_one(runner);
    if (clause->low) return list_range(runner, clause, slot);
    for (const struct expr *member = clause->members; member; member = member->next) {
        set(runner, slot, value_of(runner, member, 0));
        if (!list_within(runner, clause, slot + 1)) return false;
    }
    return clause->members || list_within(runner, clause, slot);
}

static _Noreturn void fail_at(struct part state, const char *where) {
    struct env *env = state.game->env;
    struct failure failure = env->failure;
    if (failure.status != NIMBER_BAD_INPUT) env_raise(env, &failure);
    env_fail(env, NIMBER_BAD_INPUT, _("%s in the position %s, in %s"), failure.message, term_brief(state),
             where);
}

bool rule_list(struct part state, struct sink *sink) {
    struct runner *const runner = runner_of(state.game);
    const struct rule *rule = runner->rule;
    struct attempt attempt;
    if (ATTEMPT_FAILS(runner->env, &attempt))
        fail_at(state, format(runner->env, _("the move on line %zu"), runner->move->line));
    runner->sink = sink;
    for (size_t i = 0; !rule->list && i < rule->width; i++) set(runner, rule->param_count + i, state.at[i]);
    for (runner->move = rule->moves; runner->move; runner->move = runner->move->next) {
        if (runner->move->general
                ? !general_list(state, runner->move, sink)
                : !list_clause(runner, runner->move->clauses, rule->param_count + rule->width))
            break;
        spend(runner, 8);
    }
    attempt_end(&attempt);
    return !runner->move;
}

bool rule_admits(struct part state) {
    struct runner *const runner = runner_of(state.game);
    struct attempt attempt;
    if (ATTEMPT_FAILS(runner->env, &attempt)) fail_at(state, _("require"));
    bool admitted = runner->rule->list ? general_admits(state) : admits(runner, state.at);
    attempt_end(&attempt);
    return admitted;
}

bool rule_wins_at_once(struct part state) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(state.game->env, &attempt)) fail_at(state, _("a move that wins"));
    bool wins = general_wins(state);
    attempt_end(&attempt);
    return wins;
}
