/* Depth-first search with a stack of its own, and no cursors. A state's options are listed from the start
 * each time; those that are not yet solved go on the stack, one at first and twice as many at each return. So
 * most states are listed once or twice, and none more than a logarithm of times.
 *
 * Where only the winner is wanted, the first losing option settles a state. */
#include <string.h>

#include "engine/engine.h"
#include "engine/position.h"
#include "state/line_sets.h"

/* A cell holds one of these, or FIRST_VALUE and a value. */
enum { UNSOLVED, ON_PATH, SUDDEN /* the player to move wins at once */, FIRST_VALUE };

enum {
    DEEPEST = 1 << 25,
    MOST_LARGE_BYTES = 1 << 28,

    GLANCE_WORK = 1 << 24,
    PROBE_WORK = 1 << 26,
    SHOWN_STEPS = 8,
    READ_AHEAD = 8, /* cells; many virtual machines let no load pass a store whose address is unknown */
    OPTION_WORK = 16,
    STATE_WORK = 512,
    FRAME_WORK = 2048 /* a try that only goes deeper is given up soon */
};

struct frame {
    uint8_t want;
    uint8_t visits; /* 0 while it only waits */
    bool decisive;  /* it is a whole option of the frame that it waits on, which wins if this loses */
};

struct solver {
    struct sink sink;
    struct game *game;
    size_t width;
    struct state_store stores[WANTS];
    size_t vain_bits; /* one more than the length of the shortest state at which a glance was in vain, or 0 */
    bool probing;     /* for state_is_quick() */

    struct frame *frames;
    num *states; /* of the frames */
    size_t depth, frame_room, state_room;
    struct arena large; /* their numbers that are not small */
    size_t large_bytes;

    /* Of the listing at hand. */
    enum want want;
    size_t room_left; /* on the stack */
    bool waits, has_option;
    bool repeats;          /* the top frame is on the path already */
    uint32_t *seen, stamp; /* by cell: whether an option has that */
    struct line_sets lines;
    bool has_lines;
    size_t seen_count; /* a power of two above every value, and FIRST_VALUE more */
};

void solver_free(struct env *env, struct solver *solver) {
    if (!solver) return;
    for (size_t i = 0; i < WANTS; i++) store_clear(&solver->stores[i]);
    arena_free(&solver->large);
    line_sets_free(&solver->lines);
    env_free(env, solver->frames);
    env_free(env, solver->states);
    env_free(env, solver->seen);
    env_free(env, solver);
}

static num *state_at(const struct solver *solver, size_t depth) {
    return solver->states + depth * solver->width;
}

static struct part state_part(const struct solver *solver, const num *at) {
    return solver->game->flags & GAME_LISTS ? numbered_list(solver->game, *at)
                                            : (struct part){solver->game, solver->width, at};
}

/* The state as the solver holds it. */
static const num *key_of(struct part state) {
    return state.game->flags & GAME_LISTS ? TERM(state.game, list_number(state)).at : state.at;
}

static uint32_t cell_of(const struct solver *solver, enum want want, const num *at) {
    const uint32_t *cell = store_find(&solver->stores[want], at);
    return cell ? *cell : UNSOLVED;
}

/* Play that divides changes the numbers' lengths as it goes, and so ends soon. Other play creeps. */
static bool creeps(const struct solver *solver, const num *at) {
    size_t change = 0;
    for (size_t i = 0; solver->depth && i < solver->width; i++) {
        size_t first = num_bit_length(solver->states[i]), now = num_bit_length(at[i]);
        change += first > now ? first - now : now - first;
    }
    return solver->depth > 24 + 8 * change;
}

static void push(struct solver *solver, const num *at, enum want want, bool decisive) {
    struct env *env = solver->game->env;
    if (solver->depth == DEEPEST || solver->depth > solver->sink.work_limit / FRAME_WORK ||
        (solver->probing && creeps(solver, at)))
        env_fail(env, NIMBER_TOO_LARGE, _("play goes on for tens of millions of moves, too deep to search"));
    solver->large_bytes += nums_footprint(at, solver->width) - solver->width * sizeof *at;
    if (solver->large_bytes > MOST_LARGE_BYTES)
        env_fail(env, NIMBER_TOO_LARGE, _("play goes on through ever more huge numbers, and may never end"));
    solver->frames =
        env_reserve(env, solver->frames, &solver->frame_room, solver->depth + 1, sizeof *solver->frames);
    solver->states =
        env_reserve(env, solver->states, &solver->state_room, solver->depth + 1, solver->width * sizeof *at);
    for (size_t i = 0; i < solver->width; i++)
        state_at(solver, solver->depth)[i] = num_keep(&solver->large, at[i]);
    solver->frames[solver->depth++] = (struct frame){(uint8_t)want, 0, decisive};
}

static void add_state(const struct solver *solver, const num *at, struct text *text) {
    struct part numbers = part_numbers(state_part(solver, at));
    text_brief_list(text, numbers.at, numbers.count, " ");
    if (!numbers.count) text_add(text, "empty");
}

static _Noreturn void refuse_cycle(const struct solver *solver, const num *at) {
    struct text text = text_new(solver->game->env);
    size_t first = solver->depth, steps = 0, shown = 0;
    do steps += solver->frames[--first].visits != 0;
    while (!solver->frames[first].visits || nums_compare(state_at(solver, first), at, solver->width) != 0);
    for (size_t i = first; i < solver->depth && shown < SHOWN_STEPS; i++) {
        if (!solver->frames[i].visits) continue;
        add_state(solver, state_at(solver, i), &text);
        text_add(&text, " -> ");
        shown++;
    }
    if (shown < steps) text_format(&text, _("... (%zu more) -> "), steps - shown);
    add_state(solver, at, &text);
    env_fail(solver->game->env, NIMBER_BAD_INPUT, _("positions of %s can repeat: %s. %s"),
             text_abridge(text.env, solver->game->type->name), text_abridge(text.env, text.at),
             _(((const struct lister *)solver->game->type->family)->loop_advice));
}

static bool take_option(struct sink *sink, const num *at, size_t count) {
    struct solver *solver = (struct solver *)sink;
    bool whole = count == solver->width, solved = true, sudden = false;
    enum want want = whole ? solver->want : WANT_VALUE;
    uint32_t value = solver->want == WANT_MISERE && !count;
    solver->has_option = true;
    sink_spend(solver->game->env, sink, OPTION_WORK + count);
    for (const num *end = at + count; at < end; at += solver->width) {
        uint32_t cell = cell_of(solver, want, at);
        if (cell == ON_PATH) {
            push(solver, at, want, false);
            solver->repeats = true;
            return false;
        }
        value ^= cell - FIRST_VALUE;
        sudden |= cell == SUDDEN;
        if (cell != UNSOLVED) continue;
        push(solver, at, want, want != WANT_VALUE);
        solved = false;
    }
    solver->waits |= !solved;
    if (!solved) return --solver->room_left;
    if (sudden) return true;
    solver->seen[FIRST_VALUE + value] = solver->stamp;
    return solver->want == WANT_VALUE || value;
}

/* After options were marked by their cells alone. */
static enum intake judge_marks(struct solver *solver) {
    uint32_t *seen = solver->seen;
    bool unsolved = seen[UNSOLVED] == solver->stamp || seen[ON_PATH] == solver->stamp;
    seen[UNSOLVED] = seen[ON_PATH] = 0;
    solver->has_option = true;
    if (solver->want != WANT_VALUE && seen[FIRST_VALUE] == solver->stamp) return INTAKE_ENOUGH;
    return unsolved ? INTAKE_DECLINED : INTAKE_MORE;
}

static enum intake take_run(struct sink *sink, struct even_run run) {
    struct solver *solver = (struct solver *)sink;
    const struct state_store *store = &solver->stores[solver->want];
    uint64_t place = 0, stride = 0;
    for (size_t i = 0; i < solver->width; i++) {
        uint64_t first = (uint64_t)run.first[i], step = (uint64_t)run.step[i];
        if (first >= store->sides[i] || first + (run.count - 1) * step >= store->sides[i])
            return INTAKE_DECLINED;
        place += first * store->strides[i];
        stride += step * store->strides[i];
    }
    uint32_t *restrict seen = solver->seen, stamp = solver->stamp;
    const uint32_t *box = store->box;
#pragma GCC unroll 4
    for (size_t i = 0; i < run.count; i++, place += stride) seen[box[place]] = stamp;
    return judge_marks(solver);
}

static enum intake take_line(struct sink *sink, struct even_run run) {
    struct solver *solver = (struct solver *)sink;
    if (solver->want != WANT_VALUE ||
        !line_sets_cover(&solver->lines, &solver->stores[WANT_VALUE], FIRST_VALUE, run))
        return INTAKE_DECLINED;
    solver->has_lines = solver->has_option = true;
    return INTAKE_MORE;
}

/* The cell of the least value that no option has. */
static uint32_t least_unseen(const struct solver *solver) {
    size_t value = 0;
    while (solver->seen[FIRST_VALUE + (value = solver->has_lines ? next_uncovered(&solver->lines, value)
                                                                 : value)] == solver->stamp)
        value++;
    return (uint32_t)(FIRST_VALUE + value);
}

static enum intake take_takes(struct sink *sink, struct heap_takes takes) {
    struct solver *solver = (struct solver *)sink;
    const struct state_store *store = &solver->stores[solver->want];
    if (takes.heap >= store->sides[0]) return INTAKE_DECLINED;
    uint32_t *restrict seen = solver->seen, stamp = solver->stamp;
    const uint32_t *own = store->box + takes.heap;
    size_t i = 0;
    for (uint32_t cells[READ_AHEAD]; i + READ_AHEAD <= takes.count; i += READ_AHEAD) {
#pragma GCC unroll 8
        for (size_t j = 0; j < READ_AHEAD; j++) cells[j] = *(own - takes.at[i + j]);
#pragma GCC unroll 8
        for (size_t j = 0; j < READ_AHEAD; j++) seen[cells[j]] = stamp;
    }
    for (; i < takes.count; i++) seen[*(own - takes.at[i])] = stamp;
    return judge_marks(solver);
}

/* The cell of the state whose numbers are in these columns; UNSOLVED outside the box. */
static inline uint32_t cell_in_columns(const struct state_store *store, size_t width,
                                       const int64_t *const *columns, size_t row) {
    size_t place = 0;
    for (size_t i = 0; i < width; i++) {
        if ((uint64_t)columns[i][row] >= store->sides[i]) return UNSOLVED;
        place += (size_t)((uint64_t)columns[i][row] * (i + 1 < width ? store->strides[i] : 1));
    }
    return store->box[place];
}

static enum intake take_columns(struct sink *sink, struct columns columns) {
    struct solver *solver = (struct solver *)sink;
    const struct state_store *store = &solver->stores[columns.parts == 1 ? solver->want : WANT_VALUE];
    uint32_t *restrict seen = solver->seen, stamp = solver->stamp;
    size_t width = solver->width;
    if (!columns.parts) return INTAKE_DECLINED;
    if (columns.parts == 1 && width == 1) {
        for (size_t row = 0; row < columns.count; row++)
            seen[cell_in_columns(store, 1, columns.at, row)] = stamp;
        return judge_marks(solver);
    }
    for (size_t row = 0; row < columns.count; row++) {
        uint32_t value = 0, least = FIRST_VALUE;
        for (size_t part = 0; part < columns.parts; part++) {
            uint32_t cell = cell_in_columns(store, width, columns.at + part * width, row);
            value ^= cell - FIRST_VALUE;
            least = cell < least ? cell : least;
        }
        seen[least < FIRST_VALUE ? least : FIRST_VALUE + value] = stamp;
    }
    return judge_marks(solver);
}

static void make_seen(struct solver *solver, size_t values) {
    size_t size = (FIRST_VALUE + values + 1) * sizeof *solver->seen;
    if (values >> 31)
        env_fail(solver->game->env, NIMBER_TOO_LARGE,
                 _("a value reaches 2^30, which is the limit of search"));
    solver->seen = memset(env_resize(solver->game->env, solver->seen, size), 0, size);
    solver->seen_count = values;
    solver->stamp = 0;
    solver->has_lines = false;
    line_sets_renew(&solver->lines, values);
}

static struct solver *solver_of(struct game *game) {
    struct state_cache *cache = state_cache_of(game);
    if (cache->solver) return cache->solver;
    struct solver *solver = env_alloc(game->env, sizeof *solver);
    *solver = (struct solver){.sink = {.option = take_option,
                                       .columns = take_columns,
                                       .run = take_run,
                                       .line = take_line,
                                       .takes = take_takes},
                              .game = game,
                              .width = game->type->width ? game->type->width : 1,
                              .large.env = game->env,
                              .lines.lines.memory.env = game->env};
    for (size_t i = 0; i < WANTS; i++)
        solver->stores[i] = (struct state_store){.width = solver->width, .hashed.memory.env = game->env};
    return cache->solver = solver;
}

/* The frames that were just pushed are turned round, to be solved in the order of their options. */
static void reverse_from(struct solver *solver, size_t low) {
    for (size_t high = solver->depth - 1; low < high; low++, high--) {
        struct frame frame = solver->frames[low];
        solver->frames[low] = solver->frames[high];
        solver->frames[high] = frame;
        for (num *a = state_at(solver, low), *b = state_at(solver, high), *end = a + solver->width; a < end;
             a++, b++) {
            num held = *a;
            *a = *b;
            *b = held;
        }
    }
}

/* Lists the options of the top frame. Returns its cell, or UNSOLVED if it now waits on some of them. */
static uint32_t visit(struct solver *solver) {
    struct env *env = solver->game->env;
    size_t top = solver->depth - 1;
    num state[MOST_STATE_WIDTH];
    *state = NUM(0);
    memcpy(state, state_at(solver, top), solver->width * sizeof *state);
    solver->want = solver->frames[top].want;
    if (!solver->frames[top].visits) *store_add(&solver->stores[solver->want], state) = ON_PATH;
    solver->room_left = (size_t)1 << solver->frames[top].visits++;
    if (solver->has_lines)
        memset(solver->lines.covered, 0, solver->lines.words * sizeof *solver->lines.covered);
    solver->waits = solver->has_option = solver->repeats = solver->has_lines = false;
    sink_spend(env, &solver->sink, STATE_WORK);
    if (solver->stamp == UINT32_MAX) make_seen(solver, solver->seen_count);
    solver->stamp++;

    struct mark mark = arena_mark(&env->scratch);
    struct part part = state_part(solver, state);
    if (solver->frames[top].visits == 1 && wins_at_once(part)) return SUDDEN;
    if (solver->game->flags & GAME_LISTS)
        list_numbered_options(part, &solver->sink);
    else
        ((const struct lister *)solver->game->type->family)->list(part, &solver->sink);
    arena_release(&env->scratch, mark);
    if (solver->repeats) refuse_cycle(solver, state_at(solver, solver->depth - 1));
    uint32_t cell = least_unseen(solver);
    if (solver->want != WANT_VALUE &&
        (cell > FIRST_VALUE || (solver->want == WANT_MISERE && !solver->has_option))) {
        solver->depth = top + 1;
        return FIRST_VALUE + 1;
    }
    if (solver->waits) reverse_from(solver, top + 1);
    if (!solver->waits && cell - FIRST_VALUE == solver->seen_count) make_seen(solver, 2 * solver->seen_count);
    return solver->waits ? UNSOLVED : cell;
}

/* Takes the top frame off, and with a decisive loss also the one that waits on it. */
static void settle(struct solver *solver, uint32_t cell) {
    struct frame frame = solver->frames[--solver->depth];
    *store_find(&solver->stores[frame.want], state_at(solver, solver->depth)) = cell;
    if (!frame.decisive || cell != FIRST_VALUE) return;
    while (!solver->frames[--solver->depth].visits) continue;
    *store_find(&solver->stores[frame.want], state_at(solver, solver->depth)) = FIRST_VALUE + 1;
}

static uint32_t solve(struct part state, enum want want, uint64_t work_limit) {
    struct solver *solver = solver_of(state.game);
    for (; solver->depth; solver->depth--) { /* what a failure left */
        struct frame frame = solver->frames[solver->depth - 1];
        if (frame.visits)
            *store_find(&solver->stores[frame.want], state_at(solver, solver->depth - 1)) = UNSOLVED;
    }
    state.at = key_of(state);
    uint32_t cell = cell_of(solver, want, state.at);
    if (cell != UNSOLVED) return cell - FIRST_VALUE;
    if (!solver->seen) make_seen(solver, 64);
    solver->sink.work = 0;
    solver->sink.work_limit = work_limit;
    arena_reset(&solver->large);
    solver->large_bytes = 0;
    for (push(solver, state.at, want, false); solver->depth;) {
        struct frame frame = solver->frames[solver->depth - 1];
        cell = frame.visits ? UNSOLVED : cell_of(solver, frame.want, state_at(solver, solver->depth - 1));
        if (cell == UNSOLVED) cell = visit(solver);
        if (cell != UNSOLVED) settle(solver, cell);
    }

    return cell_of(solver, want, state.at) - FIRST_VALUE;
}

uint32_t state_solve(struct part state, enum want want) { return solve(state, want, UINT64_MAX); }

struct quick_search {
    struct part state;
    enum want want;
};

static void solve_quickly(void *data) {
    const struct quick_search *search = data;
    solver_of(search->state.game)->probing = true;
    solve(search->state, search->want, PROBE_WORK);
}

/* It searches with empty caches, which it then drops. */
bool state_is_quick(struct part state, enum want want) {
    struct game *game = state.game, kept = *game;
    game->cache = NULL;
    game->quotients = NULL;
    bool failed = env_try(game->env, solve_quickly, &(struct quick_search){state, want}) != NIMBER_OK;
    game_drop_cache(game);
    game->cache = kept.cache;
    game->drop_cache = kept.drop_cache;
    game->quotients = kept.quotients;
    if (failed && game->env->failure.status != NIMBER_TOO_LARGE) env_raise(game->env, &game->env->failure);
    return !failed;
}

static void glance(void *state) { solve(*(struct part *)state, WANT_VALUE, GLANCE_WORK); }

bool state_glance(struct part state) {
    struct env *env = state.game->env;
    struct solver *solver = solver_of(state.game);
    if (cell_of(solver, WANT_VALUE, key_of(state)) >= FIRST_VALUE) return true;
    size_t bits = 1;
    struct part numbers = part_numbers(state);
    for (size_t i = 0; i < numbers.count; i++) bits += num_bit_length(numbers.at[i]);
    if (solver->vain_bits && bits >= solver->vain_bits) return false;
    nimber_status status = env_try(env, glance, &state);
    if (status == NIMBER_TOO_LARGE || status == NIMBER_MEMORY)
        solver->vain_bits = bits;
    else if (status != NIMBER_OK)
        env_raise(env, &env->failure);
    return status == NIMBER_OK;
}
