/* Treblecross: mark an empty cell of a strip with an x; whoever makes three in a row wins.
 *
 * A mark within two cells of another lets the other player win at once. So each run of n cells that are
 * further than that from all marks is played as a heap of n + 2 in the octal game 0.007 (Berlekamp, Conway
 * and Guy). A part is the length, and then the marked cells, rising, from 1. A move is a cell. */
#include <string.h>

#include "engine/engine.h"
#include "engine/search.h"
#include "games/games.h"
#include "sequence/sequence.h"

enum { DRAWN_CELLS = 100, SHOWN_RUNS = 8 };

static struct game *octal_of(struct part part) {
    return game_open(part.game->engine, &octal_game, NUMS(NUM(0), NUM(0), NUM(0), NUM(7)), NULL);
}

/* The run before the mark at this place among the numbers, or after the last: its heap, and its first cell.
 */
static struct part heap_before(struct part part, size_t place, num *first) {
    struct env *env = part.game->env;
    *first = place > 1 ? num_add(env, part.at[place - 1], NUM(3)) : NUM(1);
    num end = place < part.count ? part.at[place] : num_add(env, part.at[0], NUM(3));
    return TERM(octal_of(part), num_max(num_sub(env, end, *first), NUM(0)));
}

/* A cell that makes three in a row; 0 if there is none. */
static num winning_cell(struct part part) {
    struct env *env = part.game->env;
    for (size_t i = 2; i < part.count; i++) {
        num gap = num_sub(env, part.at[i], part.at[i - 1]);
        if (num_is(gap, 2)) return num_dec(env, part.at[i]);
        if (num_is(gap, 1)) return num_is(part.at[i - 1], 1) ? NUM(3) : num_dec(env, part.at[i - 1]);
    }
    return NUM(0);
}

static bool has_threat(struct part part) { return !num_is(winning_cell(part), 0); }

static bool is_marked(struct part part, num cell) {
    env_tick(part.game->env, part.count);
    for (size_t i = 1; i < part.count; i++)
        if (num_eq(part.at[i], cell)) return true;
    return false;
}

static struct part marked(struct part part, num cell) {
    num *at = memcpy(nums_new(part.game->env, part.count + 1), part.at, part.count * sizeof *at);
    at[part.count] = cell;
    nums_sort(part.game->env, at + 1, part.count, 1);
    return (struct part){part.game, part.count + 1, at};
}

static bool has_three(struct part part) {
    for (size_t i = 3; i < part.count; i++)
        if (num_is(num_sub(part.game->env, part.at[i], part.at[i - 2]), 2)) return true;
    return false;
}

static bool next(struct part part, struct move *move) {
    bool threat = has_threat(part);
    if (move_begin(part.game->env, move, 1) && threat) return move->at[0] = SUDDEN_WIN, true;
    if (threat && is_sudden_win(part, *move)) move->at[0] = NUM(0);
    while (num_le(move->at[0] = num_inc(part.game->env, move->at[0]), part.at[0]))
        if (!is_marked(part, move->at[0]) && !(threat && has_three(marked(part, move->at[0])))) return true;
    return false;
}

static const char *apply(struct part part, struct move move, struct part *left) {
    *left = term_from(part, part.count);
    if (is_sudden_win(part, move)) return has_threat(part) ? NULL : _("no move wins at once here");
    if (num_is(move.at[0], 0) || num_lt(part.at[0], move.at[0]))
        return format(part.game->env, _("the cells run from 1 to %s"), num_brief(part.game->env, part.at[0]));
    *left = marked(part, move.at[0]);
    return is_marked(part, move.at[0]) ? _("that cell is marked already") : NULL;
}

static uint64_t effort(struct part part) {
    uint64_t most = 0;
    num first;
    for (size_t place = 1; place <= part.count; place++) {
        uint64_t own = part_effort(heap_before(part, place, &first));
        if (own > most) most = own;
    }
    return most;
}

static bool has_free_middle(struct part part) { return part.count == 1 && num_bit(part.at[0], 0); }

static struct fact grundy(struct part part, struct query query) {
    struct fact fact = has_free_middle(part) ? outcome(true, NIMBER_BY_SYMMETRY) : nothing_known();
    num first;
    if (effort(part) && !needs_work(part, query, fact)) return fact;
    fact = exactly(NUM(0), NIMBER_BY_THEOREM);
    for (size_t place = 1; place <= part.count; place++)
        fact.value.bits ^= part_value(heap_before(part, place, &first)).value.bits;
    return fact;
}

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    num change = num_xor(env, grundy(part, (struct query){.budget = IN_FULL}).value, goal.value), first;
    move_begin(env, move, 1);
    for (size_t place = 1; place <= part.count; place++) {
        struct part heap = heap_before(part, place, &first);
        const struct sequence *sequence = sequence_covering(heap.game, heap.at[0]);
        uint64_t size = heap.at[0].bits,
                 before = num_lt(move->at[0], first) ? 0 : move->at[0].bits + 1 - first.bits;
        for (; before + 3 <= size; before++, env_tick(env, 2))
            if (num_is(change, sequence_value(sequence, size) ^ sequence_value(sequence, before) ^
                                   sequence_value(sequence, size - 3 - before)))
                return move->at[0] = NUM(first.bits + before), STEP_FOUND;
    }
    return STEP_DONE;
}

static bool pick(struct part part, struct goal goal, struct move *move) {
    *move = MOVE(part.game->env, num_inc(part.game->env, num_half(part.game->env, part.at[0])));
    return has_free_middle(part) && num_is(goal.value, 0);
}

static const char *complaint_about(struct part strip) {
    if (num_lt(strip.at[0], NUM(3))) return _("three in a row need a strip of at least 3 cells");
    if (num_le(SUDDEN_WIN, strip.at[0])) return _("a strip has fewer than 2^63 - 1 cells");
    for (size_t i = 1; i < strip.count; i++)
        if (num_le(strip.at[i], i > 1 ? strip.at[i - 1] : NUM(0)) || num_lt(strip.at[0], strip.at[i]))
            return _("the marks must be different cells of the strip, counted from 1");
    return has_three(strip) ? _("the strip has three in a row already, so the game is over") : NULL;
}

static const char *adopt(struct part *term) {
    return term->count == 1 ? complaint_about(*term) : _("treblecross takes one strip: join several with +");
}

static struct part read_term(struct game *game, struct scan *scan) {
    struct nums numbers = {0};
    const char *at = scan->at;
    size_t drawn = strspn(at, "._-xX");
    if (!drawn && !is_digit(*at))
        scan_expected(scan, _("a length, or a strip of dots and x such as ..x....x."));
    PUSH(&scan->env->scratch, &numbers, drawn ? NUM(drawn) : scan_number(scan));
    for (size_t i = 0; i < drawn; i++, scan->at++)
        if ((at[i] | 0x20) == 'x') PUSH(&scan->env->scratch, &numbers, NUM(i + 1));
    for (bool listed = !drawn && scan_word(scan, "marked"); listed && is_digit(scan_gap(scan));)
        PUSH(&scan->env->scratch, &numbers, scan_number(scan));
    nums_sort(scan->env, numbers.at + 1, numbers.count - 1, 1);
    struct part strip = {game, numbers.count, numbers.at};
    if (complaint_about(strip)) scan_fail(scan, at, "%s", complaint_about(strip));
    return strip;
}

static void write_term(struct part term, struct text *text) {
    bool drawn = term.count > 1 && num_le(term.at[0], NUM(DRAWN_CELLS));
    for (size_t cell = 1; drawn && cell <= term.at[0].bits; cell++)
        text_format(text, "%s%c", cell == 1 ? " " : "", is_marked(term, NUM(cell)) ? 'x' : '.');
    for (size_t i = 0; !drawn && i < term.count; i++)
        text_format(text, i == 1 ? " marked %s" : " %s", num_text(text->env, term.at[i]));
}

static struct move read_move(struct part part, struct scan *scan, struct site site IGNORED) {
    scan_word(scan, "mark x");
    scan_word(scan, "cell");
    num cell = scan_number(scan);
    bool wins = !num_is(cell, 0) && num_le(cell, part.at[0]) && !is_marked(part, cell) &&
                has_three(marked(part, cell));
    return MOVE(scan->env, wins ? SUDDEN_WIN : num_eq(cell, SUDDEN_WIN) ? NUM(0) : cell);
}

static void write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    text_format(text, words ? _("mark cell %s") : "mark %s",
                num_text(text->env, is_sudden_win(part, move) ? winning_cell(part) : move.at[0]));
    site_write(text, N_(" in %s"), part, site, words);
}

/* The size is the length, and the items are the marks. */
static void view(struct part term, struct view *view) {
    struct env *env = term.game->env;
    for (size_t i = 1; i < term.count; i++) PUSH(&env->scratch, &view->items, num_text(env, term.at[i]));
    view->size[0] = num_text(env, term.at[0]);
    if (num_le(term.at[0], NUM(DRAWN_CELLS))) return;
    view->shape = "text";
    view->caption = format(env, _("the marks among %s cells"), view->size[0]);
}

static void explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    struct text *text = explanation.text;
    if (has_free_middle(part))
        text_add(text, _("Alone it wins: mark the middle, and mirror until three in a row can be made.\n"));
    if (effort(part)) return;
    text_add(text,
             _("A mark within two cells of another loses at once. Each run of n other cells is a heap of "
               "n + 2 in the game 0.007.\n"));
    for (size_t place = 1, shown = 0; place <= part.count && shown < SHOWN_RUNS; place++) {
        num first;
        struct part heap = heap_before(part, place, &first);
        if (heap.at[0].bits < 3) continue;
        text_format(text, _("  the run of %zu from cell %s has value %s\n"), (size_t)heap.at[0].bits - 2,
                    num_text(env, first), num_text(env, part_value(heap).value));
        shown++;
    }
    text_format(text, _("The value is the xor of all the runs' values, %s.\n"),
                num_text(env, part_know(part).value));
}

const struct game_type treblecross_game = {
    .name = "treblecross",
    .aliases = "三连叉",
    .title = N_("Treblecross"),
    FORM("treblecross $1", FIELD_OF(N_("Cells"), "11")),
    .usage = "treblecross STRIP",
    .summary = N_("Mark an empty cell of a strip; whoever makes three marks in a row wins. The strip is a "
                  "length, or is drawn as "
                  "..x....x., or is written 9 marked 3 8."),
    .example = "treblecross ..x.........",
    .move_example = "mark 7",
    .reason = N_("the cells that are safe to mark play as the octal game 0.007, and value 0 loses"),
    .noun = N_("strip"),
    .shape = "strip",
    .flags = GAME_OWN_ORDER,
    .rules = {next, apply, .adopt = adopt, .wins_at_once = has_threat},
    .notation = {.read = read_term, write_term, read_move, write_move, .view = view},
    .theory = {grundy, effort, NIMBER_TOO_LARGE, SEQUENCE_TOO_FAR, .next_to = next_to, .pick = pick,
               .explain = explain},
};
