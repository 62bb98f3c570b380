/* Whether a value is worth finding unasked. The state alone decides, never what search has cached, so that a
 * batch answers as single calls do. */
#include "engine/position.h"
#include "state/state.h"

enum { MOST_OPTIONS = 1 << 29, STATE_COST = 32, SINGLE_COST = 8 /* beside an option in a run */ };

/* The cost of listing one state's options. */
struct tally {
    struct sink sink;
    uint64_t cost, most;
};

static enum intake add_cost(struct sink *sink, size_t cost) {
    struct tally *tally = (struct tally *)sink;
    return (tally->cost += cost) > tally->most ? INTAKE_ENOUGH : INTAKE_MORE;
}

static bool add_option(struct sink *sink, const num *at IGNORED, size_t count) {
    return add_cost(sink, SINGLE_COST + count) == INTAKE_MORE;
}

static enum intake add_columns(struct sink *sink, struct columns columns) {
    return add_cost(sink, columns.count);
}
static enum intake add_run(struct sink *sink, struct even_run run) { return add_cost(sink, run.count); }
static enum intake add_takes(struct sink *sink, struct heap_takes takes) {
    return add_cost(sink, takes.count);
}
static enum intake add_line(struct sink *sink, struct even_run run IGNORED) {
    return add_cost(sink, STATE_COST);
}

/* As if every state below this one had as many options. */
static bool looks_cheap(struct part state) {
    struct tally tally = {{add_option, add_columns, add_run, add_line, add_takes, .work_limit = UINT64_MAX},
                          STATE_COST,
                          MOST_OPTIONS};
    struct part numbers = part_numbers(state);
    for (size_t i = 0; i < numbers.count; i++)
        tally.most = num_small(numbers.at[i]) ? tally.most / (numbers.at[i].bits + 1) : 0;
    return tally.cost <= tally.most &&
           ((const struct lister *)state.game->type->family)->list(state, &tally.sink);
}

struct venture {
    struct part state;
    bool found;
};

static void find_if_cheap(void *data) {
    struct venture *venture = data;
    if (!looks_cheap(venture->state) && !state_is_quick(venture->state, WANT_VALUE)) return;
    state_solve(venture->state, WANT_VALUE);
    venture->found = true;
}

/* Play may lead far above the state, so the time is limited too. Short of memory, what is at hand must do. */
bool state_try_value(struct part state) {
    struct venture venture = {state, false};
    nimber_status status =
        env_stage(state.game->env, env_share(state.game->env, 10 * ONE_SECOND, 2), find_if_cheap, &venture);
    return status == NIMBER_MEMORY ? state_glance(state) : venture.found;
}
