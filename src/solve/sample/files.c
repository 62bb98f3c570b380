/* The cases of a file. Each candidate is solved as any position is. Where lengths vary, cases are drawn in
 * twos, one losing and one winning. */
#include <string.h>

#include "base/file.h"
#include "law/by_law.h"
#include "law/strategy.h"
#include "solve/sample/order.h"

enum {
    DEFAULT_SIZE = 20,
    DEFAULT_FILES = 20,
    EDGE_SHARE = 4,
    LEAST_EDGES = 6,
    SHORT_CASE = 4,
    SMALL_SHARE = 5
};

struct drawing {
    struct sampler sampler;
    struct order *order;
    uint64_t heaps;
    nimber_answer *answer;
};

static bool judge(void *user, const num *at, enum outcome *outcome) {
    struct drawing *drawing = user;
    const struct order *order = drawing->order;
    struct mark mark = arena_mark(&order->env->scratch);
    struct position position;
    if (!order_position(order, (struct sample){at, .count = drawing->sampler.box.count, drawing->heaps},
                        &position))
        return false;
    drawing->answer = spare_answer(order->context, position, order->flags);
    *outcome = verdict_outcome(&drawing->answer->judgement.verdict);
    arena_release(&order->env->scratch, mark);
    return true;
}

/* Each number that the move changes is looked for among the fields, from its own place on. A list may have
 * been put in order, so it takes the place of the last fields as a whole. */
static void follow_move(const struct drawing *drawing, struct position after, num *at) {
    struct position before = drawing->answer->handle.position;
    struct arena *scratch = &drawing->order->env->scratch;
    size_t count = drawing->sampler.box.count;
    for (size_t term = 0; term < before.count && term < after.count; term++) {
        struct part from = part_numbers(before.terms[term]), to = part_numbers(after.terms[term]);
        bool whole = from.game->flags & GAME_LISTS && to.count == from.count && to.count <= count;
        for (size_t i = 0; i < from.count && i < to.count; i++) {
            size_t passed = whole ? count - to.count : num_eq(from.at[i], to.at[i]) ? count : 0;
            while (!whole && passed < count && !num_eq(at[(i + passed) % count], from.at[i])) passed++;
            if (passed < count) at[(i + passed) % count] = num_keep(scratch, to.at[i]);
            env_tick(scratch->env, passed < count && !whole ? passed : 1);
        }
    }
}

/* Any winning move will do, and a likely one needs no z3. */
static bool follow_likely_move(const struct drawing *drawing, num *at) {
    struct position position = drawing->answer->judgement.position;
    const struct laws *laws =
        position_parts(position) == 1 && position.count == 1 ? laws_of(position.terms->game) : NULL;
    struct part option;
    if (!laws || !likely_move(laws->losing, *position.terms, (struct wish){0}, &option)) return false;
    follow_move(drawing, (struct position){&option, 1}, at);
    return true;
}

/* A winning move may change the form of a position, as Fibonacci Nim's sets a limit. So if the first does not
 * serve, a game that can skip to its next losing position does that too. */
static bool next_losing(void *user, size_t index, num *at) {
    struct drawing *drawing = user;
    const struct order *order = drawing->order;
    struct game *game = order->game ? order->game : order->layout->game;
    if (index == 1 && game && game->type->theory.skip_winners && drawing->sampler.box.count <= 2 &&
        (order->game || drawing->sampler.box.count == game->type->width)) {
        game->type->theory.skip_winners(game, order->flags & NIMBER_MISERE, drawing->sampler.box, at);
        return true;
    }
    bool guessed = drawing->answer->judgement.verdict.basis == NIMBER_BY_GUESS;
    if (index && guessed) return false;
    struct attempt attempt;
    if (ATTEMPT_FAILS(order->env, &attempt)) {
        nimber_status status = order->env->failure.status;
        if (status != NIMBER_NO_THEORY && status != NIMBER_TOO_LARGE)
            env_raise(order->env, &order->env->failure);
        return false;
    }
    if (!index && follow_likely_move(drawing, at)) return attempt_keep(&attempt), true;
    drawing->sampler.costly_moves += drawing->answer->judgement.verdict.basis == NIMBER_BY_PROOF;
    const nimber_move *move = guessed ? answer_move(drawing->answer) : answer_next(drawing->answer, !index);
    if (move) follow_move(drawing, move_result(move), at);
    attempt_keep(&attempt);
    return move;
}

static uint64_t random_below(struct order *order, uint64_t bound) {
    return random_next(&order->random) % bound;
}

/* The longest that fits, a short one, or any order of size between. */
static uint64_t choose_length(struct order *order, uint64_t room, bool longest) {
    uint64_t steps = ((room < order->most ? room : order->most) - order->fewest) / order->step,
             kind = longest ? 0 : random_below(order, 4);
    if (kind == 1 && steps > SHORT_CASE) steps = SHORT_CASE;
    if (kind > 1) steps >>= random_below(order, num_bit_length(NUM(steps)) / 4 * 3 + 1);
    return order->fewest + order->step * (kind ? random_below(order, steps + 1) : steps);
}

static const char *note_on(struct samples samples, bool repeats) {
    size_t losing = 0;
    for (size_t i = 0; i < samples.count; i++) losing += samples.at[i].outcome == LOSES;
    if (!losing) return _("no losing position was found within these ranges");
    if (losing == samples.count && losing > 1) return _("no winning position was found within these ranges");
    return repeats ? _("too few different positions were found, so some repeat") : NULL;
}

static void bring_forward(struct sample *found, size_t count, bool losing) {
    for (size_t i = 0, front = 0; i < count; i++) {
        struct sample sample = found[i];
        if ((sample.outcome == LOSES) != losing) continue;
        found[i] = found[front];
        found[front++] = sample;
    }
}

/* Every fourth file has cases of the greatest length, as far as the total allows. */
struct samples draw_file(struct order *order, size_t number, size_t size, size_t bits, const char **note) {
    struct drawing drawing = {{order->env, .next_edge = number * LEAST_EDGES, .user = &drawing,
                               .judge = judge, .next_losing = next_losing},
                              order,
                              0,
                              NULL};
    struct samples samples = {0};
    uint64_t room = order->settings->total ? order->settings->total : UINT64_MAX;
    bool varies = order->fewest < order->most, longest = number % 4 == 3 && !bits, repeats = false;
    size = order->single ? 1 : size ? size : DEFAULT_SIZE;
    uint64_t fit = room / (longest ? order->most : order->fewest);
    if (size > fit) size = fit ? size_clamp(fit) : 1;
    order_begin_file(order, bits);
    for (size_t losing = 0; samples.count < size;) {
        size_t left = size - samples.count, wanted = varies && left > 2 ? 2 : left;
        /* Some lengths have no losing position, so later cases make up for them. */
        bool behind = varies && samples.count > 2 * losing + 1;
        size_t drawn = behind || (wanted == 1 && (number || samples.count)) ? 2 * wanted : wanted;
        uint64_t brief = order->fewest + SHORT_CASE * order->step,
                 kept = longest || room / left < brief ? order->fewest : brief,
                 share = (room - (left - wanted) * kept) / wanted, few = order->fewest + bits * order->step;
        drawing.heaps = choose_length(order, bits && few < share ? few : share, longest || !varies);
        if (behind && drawing.heaps == order->fewest && share - drawing.heaps >= order->step)
            drawing.heaps += order->step;
        drawing.sampler.box = order_box(order, drawing.heaps, bits);
        drawing.sampler.random = random_next(&order->random);
        drawing.sampler.edges = wanted <= 2 && (varies || number)  ? size_clamp(random_below(order, 2))
                                : drawn / EDGE_SHARE > LEAST_EDGES ? drawn / EDGE_SHARE
                                : drawn / 2 < LEAST_EDGES          ? drawn / 2
                                                                   : LEAST_EDGES;
        struct sample *found = sampler_run(&drawing.sampler, drawn);
        if (drawn > wanted) bring_forward(found, drawn, behind || (number / 4 + number) % 2 == 0);
        repeats |= !varies && drawing.sampler.note;
        for (size_t i = 0; i < wanted; i++) {
            size_t place = size_clamp(random_below(order, samples.count + 1));
            found[i].heaps = drawing.heaps;
            losing += found[i].outcome == LOSES;
            PUSH(&order->env->scratch, &samples, found[i]);
            samples.at[samples.count - 1] = samples.at[place];
            samples.at[place] = found[i];
        }
        room -= wanted * drawing.heaps;
    }
    *note = note_on(samples, repeats);
    return samples;
}

struct samples draw_small_file(struct order *order, size_t number, size_t size, size_t bits) {
    struct attempt attempt;
    const char *note;
    if (ATTEMPT_FAILS(order->env, &attempt)) {
        if (!bits || order->env->failure.status != NIMBER_BAD_INPUT)
            env_raise(order->env, &order->env->failure);
        return draw_small_file(order, number, size, 0);
    }
    struct samples samples = draw_file(order, number, size, bits, &note);
    attempt_keep(&attempt);
    return samples;
}

/* The first fifth of the files have small cases, which can be checked by hand. */
void write_files(struct order *order, const char **note) {
    struct env *env = order->env;
    const struct settings *settings = order->settings;
    size_t files = settings->files ? size_clamp(settings->files) : DEFAULT_FILES, outcomes[2] = {0};
    int digits = files < 100 ? 2 : (int)strlen(num_text(env, NUM(files)));
    for (size_t i = 0; i < 2 * files; i++)
        folder_require_free(env, settings->out,
                            format(env, i % 2 ? "%0*zu.ans" : "%0*zu.in", digits, i / 2 + 1));
    for (size_t file = 0; file < files; file++) {
        struct mark mark = arena_mark(&env->scratch);
        struct samples samples = draw_small_file(order, file, size_clamp(settings->size),
                                                 file < files / SMALL_SHARE ? 4 + 4 * file : 0);
        struct text input = text_new(env), answers = text_new(env);
        order_write(order, samples, &input);
        for (size_t i = 0; i < samples.count; i++) {
            print_case(order->layout, order_solve(order, samples.at[i], i + 1), &answers);
            outcomes[samples.at[i].outcome == LOSES]++;
        }
        folder_write(env, settings->out, format(env, "%0*zu.in", digits, file + 1), &input);
        folder_write(env, settings->out, format(env, "%0*zu.ans", digits, file + 1), &answers);
        arena_release(&env->scratch, mark);
    }
    *note = !outcomes[true]                          ? _("no losing position was found within these ranges")
            : !outcomes[false] && outcomes[true] > 1 ? _("no winning position was found within these ranges")
                                                     : NULL;
}
