/* Equal heaps cancel in pairs. The values of heaps in a row are added up over the game's period, or for Nim
 * by the remainder modulo 4. A move is the heap's own, with the heap's place in the run after its first
 * number. */
#include "games/runs.h"

#include <string.h>

#include "engine/engine.h"
#include "engine/params.h"
#include "engine/search.h"
#include "sequence/sequence.h"

enum { MOST_ADDED = 1 << 26, HEAPS_TRIED = 1 << 12, MOVES_TRIED = 1 << 20 };

static struct part heap_at(struct part run, num index) {
    struct env *env = run.game->env;
    return TERM(game_of_runs(run.game),
                num_add(env, run.at[RUN_FIRST], num_mul(env, run.at[RUN_STEP], index)));
}

static struct move own_move(struct env *env, struct move move) {
    struct move own = move_new(env, move.at + 1, move.count - 1);
    own.at[0] = move.at[0];
    return own;
}

static struct move placed_move(struct env *env, struct move own, num index) {
    struct move move = {own.count + 1, nums_new(env, own.count + 1)};
    memcpy(move.at + 1, own.at, own.count * sizeof *own.at);
    move.at[0] = own.at[0];
    move.at[1] = index;
    return move;
}

static bool next(struct part run, struct move *move) {
    struct env *env = run.game->env;
    struct move own = move->at ? own_move(env, *move) : (struct move){0};
    for (num index = move->at ? move->at[1] : NUM(0); num_lt(index, run.at[RUN_COUNT]);
         index.bits++, own = (struct move){0}) {
        struct part heap = heap_at(run, index);
        bool fresh = !own.at;
        env_tick(env, 16);
        if (heap.game->type->rules.next(heap, &own)) return *move = placed_move(env, own, index), true;
        if (fresh && num_is(run.at[RUN_STEP], 0)) break;
    }
    return false;
}

static void add_run(struct env *env, struct nums *runs, num count, num first, num step) {
    const num run[RUN_WIDTH] = {count, first, num_is(count, 1) ? NUM(0) : step};
    for (size_t i = 0; !num_is(count, 0) && i < RUN_WIDTH; i++) PUSH(&env->scratch, runs, run[i]);
}

static const char *apply(struct part run, struct move move, struct part *left) {
    struct env *env = run.game->env;
    num index = move.at[1], after = num_inc(env, index);
    struct part heap = heap_at(run, index), option;
    const char *complaint = heap.game->type->rules.apply(heap, own_move(env, move), &option);
    if (complaint) return complaint;
    if (option.game != heap.game)
        env_fail(env, NIMBER_NO_THEORY,
                 _("this move leaves another game, which cannot stand in a run of heaps"));
    struct nums runs = {nums_new(env, 0), 0, 0};
    add_run(env, &runs, index, run.at[RUN_FIRST], run.at[RUN_STEP]);
    for (size_t i = 0; i < option.count; i++) add_run(env, &runs, NUM(1), option.at[i], NUM(0));
    add_run(env, &runs, num_sub(env, run.at[RUN_COUNT], after), *heap_at(run, after).at, run.at[RUN_STEP]);
    *left = (struct part){run.game, runs.count, runs.at};
    return NULL;
}

static struct fact add_up(struct game *game, num first, num count, struct fact total) {
    struct env *env = game->env;
    if (num_clamp(count) > MOST_ADDED)
        env_fail(env, NIMBER_TOO_LARGE, _("the run has too many different heaps to add up their values"));
    for (uint64_t i = 0; i < count.bits; i++) {
        struct mark mark = arena_mark(&env->scratch);
        struct fact fact = part_value(TERM(game, num_add(env, first, NUM(i))));
        total = exactly(num_xor(env, total.value, fact.value),
                        fact.basis > total.basis ? fact.basis : total.basis);
        if (num_small(total.value)) arena_release(&env->scratch, mark);
        env_tick(env, 16);
    }
    return total;
}

static struct period period_up_to(struct game *game, num last) {
    if (game->type->theory.period) return game->type->theory.period(game);
    const struct sequence *sequence = game->flags & GAME_SEQUENCE ? sequence_covering(game, last) : NULL;
    return sequence && sequence->period ? period_of_pattern(sequence_pattern(sequence)) : (struct period){0};
}

/* Two whole periods cancel. So do four Nim heaps from a multiple of 4 on. */
static struct fact grundy(struct part run, struct query query IGNORED) {
    struct env *env = run.game->env;
    struct game *game = game_of_runs(run.game);
    num first = run.at[RUN_FIRST], count = run.at[RUN_COUNT], end = num_add(env, first, count);
    struct fact total = exactly(NUM(0), NIMBER_BY_THEOREM);
    if (num_is(run.at[RUN_STEP], 0)) return add_up(game, first, NUM(num_bit(count, 0)), total);
    struct period period = period_up_to(game, end);
    bool is_nim = num_is(period.length, 1) && num_is(period.saltus, 1) && num_is(period.preperiod, 0);
    if (num_is(period.length, 0) || (!num_is(period.saltus, 0) && !is_nim))
        return add_up(game, first, count, total);
    num cycle = is_nim ? NUM(4) : num_twice(env, period.length),
        start = num_min(end, is_nim ? num_add(env, first, num_mod(env, num_sub(env, NUM(0), first), cycle))
                                    : num_max(first, period.preperiod)),
        rest = num_mod(env, num_sub(env, end, start), cycle);
    if (!game->type->theory.period) total.basis = NIMBER_BY_PERIOD;
    return add_up(game, num_sub(env, end, rest), rest,
                  add_up(game, first, num_sub(env, start, first), total));
}

static bool pick_at(struct part run, num index, num change, struct move *move) {
    struct env *env = run.game->env;
    if (!num_lt(index, run.at[RUN_COUNT])) return false;
    struct part heap = heap_at(run, index);
    const struct game_type *type = heap.game->type;
    struct goal goal = {.value = num_xor(env, part_value(heap).value, change)};
    struct move own = {0};
    enum step step = type->theory.next_to ? type->theory.next_to(heap, goal, &own) : STEP_DECLINED;
    if (step == STEP_DECLINED) own = (struct move){0};
    for (size_t tries = 0; step == STEP_DECLINED && tries < MOVES_TRIED && type->rules.next(heap, &own);
         tries++, env_tick(env, 64))
        if (term_has_value(part_after(heap, own), goal.value)) step = STEP_FOUND;
    if (step == STEP_FOUND) *move = placed_move(env, own, index);
    return step == STEP_FOUND;
}

/* The first heaps show most of a period. In Nim it takes one with the highest bit that must change. */
static bool pick(struct part run, struct goal goal, struct move *move) {
    struct env *env = run.game->env;
    num change = num_xor(env, part_know(run).value, goal.value),
        top = num_power(env, NUM(2), num_bit_length(num_half(env, change)));
    if (goal.misere) return false;
    for (uint64_t index = 0; index < (num_is(run.at[RUN_STEP], 0) ? 1 : HEAPS_TRIED); index++)
        if (pick_at(run, NUM(index), change, move)) return true;
    return pick_at(run, num_sub(env, top, num_mod(env, run.at[RUN_FIRST], top)), change, move) ||
           pick_at(run, num_dec(env, run.at[RUN_COUNT]), change, move);
}

static void write_game(const struct game *game, struct text *text) { game_write(game_of_runs(game), text); }

static void write(struct part term, struct text *text) {
    for (const num *run = term.at; run < term.at + term.count; run += RUN_WIDTH) {
        const char *first = num_text(text->env, run[RUN_FIRST]);
        if (num_is(run[RUN_STEP], 1))
            text_format(
                text, " %s..%s", first,
                num_text(text->env, num_dec(text->env, num_add(text->env, run[RUN_FIRST], run[RUN_COUNT]))));
        else if (num_is(run[RUN_COUNT], 1))
            text_format(text, " %s", first);
        else
            text_format(text, " %sx%s", num_text(text->env, run[RUN_COUNT]), first);
    }
}

static void view(struct part term, struct view *view) {
    struct text text = text_new(term.game->env);
    write(term, &text);
    view->items.count = 0;
    PUSH(&text.env->scratch, &view->items, text.at + 1);
}

static struct move read_move(struct part run, struct scan *scan, struct site site) {
    if (!site.named) env_fail(scan->env, NIMBER_BAD_INPUT, _("say which heap, as in \"2 from 1\""));
    num index = NUM(site.named - site.first);
    return placed_move(
        scan->env,
        move_read(heap_at(run, index), scan, (struct site){site.named, site.named, false, site.named_at}),
        index);
}

static void write_move(struct part run, struct move move, struct site site, bool words, struct text *text) {
    move_write(heap_at(run, move.at[1]), own_move(text->env, move),
               (struct site){size_clamp(site.first + move.at[1].bits), 0, false, site.named_at}, words, text);
}

static bool take_of(struct part run, struct move move, num *take) {
    struct part heap = heap_at(run, move.at[1]);
    *take = move.at[0];
    return !heap.game->type->notation.take_of ||
           heap.game->type->notation.take_of(heap, own_move(run.game->env, move), take);
}

static const struct game_type runs_game = {
    .name = "runs",
    .reason = N_("a sum loses exactly when the values of its parts xor to 0"),
    .shape = "text",
    .flags = GAME_RUNS | GAME_TAKES | GAME_PICKED,
    .width = RUN_WIDTH,
    .rules = {.next = next, .apply = apply},
    .notation = {.write_game = write_game,
                 .write = write,
                 .read_move = read_move,
                 .write_move = write_move,
                 .take_of = take_of,
                 .view = view},
    .theory = {.value = grundy, .pick = pick},
};

struct part runs_term(struct game *game, struct nums runs) {
    num pointer = pointer_num(game);
    return (struct part){game_open(game->engine, &runs_game, &pointer, 1, NULL), runs.count, runs.at};
}
