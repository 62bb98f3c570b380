/* Chomp: eat a cell and all to its right and below it. The corner may not be eaten.
 *
 * A rectangle wins, by stealing: if eating its last cell loses to some bite, that bite can be taken at once
 * (Gale). An L is two heaps of Nim. Two rows lose exactly when the first is longer by one. The rest is
 * search.
 *
 * A part is its blocks of equal rows, from the top, each as a count and a length. A move is a cell, counted
 * from 1. */
#include <string.h>

#include "engine/position.h"
#include "text/cells.h"

enum { ROW, COLUMN, LISTED_ROWS = 64, CHEAP_BARS = 5000, MOST_BARS = 1 << 28, MOST_CELLS = 1 << 16 };

static num rows_of(struct part part) {
    num rows = NUM(0);
    for (size_t i = 0; i < part.count; i += 2) rows = num_add(part.game->env, rows, part.at[i]);
    return rows;
}

/* 0 below the last row. */
static num row_length(struct part part, num row) {
    for (size_t i = 0; i < part.count; row = num_sub(part.game->env, row, part.at[i]), i += 2)
        if (num_le(row, part.at[i])) return part.at[i + 1];
    return NUM(0);
}

static void add_block(struct env *env, struct nums *blocks, num count, num length) {
    if (num_is(count, 0) || num_is(length, 0)) return;
    if (blocks->count && num_eq(blocks->at[blocks->count - 1], length)) {
        blocks->at[blocks->count - 2] = num_add(env, blocks->at[blocks->count - 2], count);
        return;
    }
    PUSH(&env->scratch, blocks, count);
    PUSH(&env->scratch, blocks, length);
}

static bool next(struct part part, struct move *move) {
    struct env *env = part.game->env;
    if (move_begin(env, move, 2)) move->at[ROW] = move->at[COLUMN] = NUM(1);
    num *at = move->at;
    at[COLUMN] = num_inc(env, at[COLUMN]);
    if (num_le(at[COLUMN], row_length(part, at[ROW]))) return true;
    at[ROW] = num_inc(env, at[ROW]);
    at[COLUMN] = NUM(1);
    return !num_is(row_length(part, at[ROW]), 0);
}

static const char *apply(struct part part, struct move move, struct part *left) {
    struct env *env = part.game->env;
    num spared = num_dec(env, move.at[ROW]), kept = num_dec(env, move.at[COLUMN]);
    if (num_lt(num_min(spared, kept), NUM(0))) return _("rows and columns are counted from 1");
    if (num_is(spared, 0) && num_is(kept, 0)) return _("the corner may not be eaten");
    if (num_le(row_length(part, move.at[ROW]), kept)) return _("that cell is not there to be eaten");
    struct nums blocks = {nums_new(env, part.count + 2), 0, part.count + 2};
    for (size_t i = 0; i < part.count; i += 2) {
        num whole = num_min(spared, part.at[i]);
        add_block(env, &blocks, whole, part.at[i + 1]);
        add_block(env, &blocks, num_sub(env, part.at[i], whole), num_min(kept, part.at[i + 1]));
        spared = num_sub(env, spared, whole);
    }
    *left = (struct part){part.game, blocks.count, blocks.at};
    return NULL;
}

static struct part transposed(struct part part) {
    struct env *env = part.game->env;
    num *at = nums_new(env, part.count), rows = NUM(0);
    for (size_t i = 0; i < part.count; i += 2) {
        at[part.count - i - 2] = num_sub(env, part.at[i + 1], i + 2 < part.count ? part.at[i + 3] : NUM(0));
        at[part.count - i - 1] = rows = num_add(env, rows, part.at[i]);
    }
    return (struct part){part.game, part.count, at};
}

static struct part canonical(struct part part) {
    struct part other = transposed(part);
    return nums_compare(other.at, part.at, part.count) < 0 ? other : part;
}

static bool is_hook(struct part part) { return num_le(row_length(part, NUM(2)), NUM(1)); }

/* How much longer the first of two rows or two columns is; false if there are more of both. */
static bool two_lines(struct part part, num *excess) {
    if (!num_is(rows_of(part), 2) && !num_is(part.at[1], 2)) return false;
    if (!num_is(rows_of(part), 2)) part = transposed(part);
    *excess = num_sub(part.game->env, part.at[1], row_length(part, NUM(2)));
    return true;
}

static struct fact grundy(struct part part, struct query query IGNORED) {
    struct env *env = part.game->env;
    num excess;
    if (is_hook(part))
        return exactly(num_xor(env, num_dec(env, rows_of(part)), num_dec(env, part.at[1])),
                       NIMBER_BY_THEOREM);
    if (two_lines(part, &excess)) return outcome(!num_is(excess, 1), NIMBER_BY_THEOREM);
    return part.count == 2 || num_eq(rows_of(part), part.at[1]) ? outcome(true, NIMBER_BY_THEOREM)
                                                                : nothing_known();
}

/* A bite to one of the known losing shapes, where that is the only winning one. */
static enum step next_to(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    num rows = rows_of(part), length = part.at[1], excess, bite[2] = {NUM(2), NUM(2)};
    bool exists = true, square = part.count == 2 && num_eq(rows, length);
    if (goal.misere || !num_is(goal.value, 0)) return STEP_DECLINED;
    if (is_hook(part)) {
        exists = !num_eq(rows, length);
        bite[ROW] = num_lt(rows, length) ? NUM(1) : num_inc(env, length);
        bite[COLUMN] = num_lt(rows, length) ? num_inc(env, rows) : NUM(1);
    } else if (two_lines(part, &excess)) {
        size_t along = num_is(rows, 2) ? COLUMN : ROW;
        num first = along == COLUMN ? length : rows;
        exists = !num_is(excess, 1);
        bite[!along] = NUM(num_is(excess, 0) ? 2 : 1);
        bite[along] = num_is(excess, 0) ? first : num_add(env, num_sub(env, first, excess), NUM(2));
    } else if (!square) {
        return STEP_DECLINED;
    }
    if (move->at || !exists) return STEP_DONE;
    *move = MOVE(env, bite[ROW], bite[COLUMN]);
    return STEP_FOUND;
}

/* With as many rows as columns, eating the second diagonal cell leaves an L with equal arms. */
static bool pick(struct part part, struct goal goal, struct move *move) {
    *move = MOVE(part.game->env, NUM(2), NUM(2));
    return !goal.misere && num_is(goal.value, 0) && !is_hook(part) && num_eq(rows_of(part), part.at[1]);
}

static uint64_t size(struct part part) {
    num cells = NUM(0);
    for (size_t i = 0; i < part.count; i += 2)
        cells = num_add(part.game->env, cells, num_mul(part.game->env, part.at[i], part.at[i + 1]));
    return num_clamp(cells);
}

/* By the number of bars that fit within this one, counted row by row from the bottom. */
static uint64_t effort(struct part part) {
    struct env *env = part.game->env;
    if (size(part) > MOST_CELLS) return EFFORT_TOO_MUCH;
    struct mark mark = arena_mark(&env->scratch);
    uint64_t *ways = arena_array(&env->scratch, size_clamp(part.at[1].bits + 1), sizeof *ways), total = 1;
    ways[0] = 1;
    for (size_t i = part.count; i; i -= 2)
        for (uint64_t row = 0; row < part.at[i - 2].bits && total <= MOST_BARS; row++) {
            total = 1;
            for (size_t length = 1; length <= part.at[i - 1].bits; length++)
                total += ways[length] += ways[length - 1];
        }
    arena_release(&env->scratch, mark);
    return total <= CHEAP_BARS ? 0 : total > MOST_BARS ? EFFORT_TOO_MUCH : EFFORT_CHEAP + total;
}

static struct part read(struct game *game, struct scan *scan) {
    struct nums blocks = {0};
    num last = NUM(0);
    for (bool first = true; first || is_digit(scan_gap(scan)); first = false) {
        const char *at = scan->at;
        if (!is_digit(*at) && *at != '-')
            scan_expected(scan, _("a bar such as 3x4, or row lengths such as 4 4 2"));
        num count = NUM(1), length = scan_number(scan);
        require_no_thousands(scan, at);
        if (scan_char(scan, 'x') || scan_char(scan, 'X')) {
            require_no_thousands(scan, skip_spaces(scan->at));
            count = length, length = scan_number(scan);
        }
        if (first && num_is(num_min(count, length), 0))
            scan_fail(scan, at, _("a bar has at least its corner"));
        if (!first && num_lt(last, length))
            scan_fail(scan, at, _("a row may not be longer than the one above it"));
        add_block(scan->env, &blocks, count, length);
        if (!num_is(count, 0)) last = length;
    }
    return (struct part){game, blocks.count, blocks.at};
}

static void write(struct part term, struct text *text) {
    bool listed = term.count > 2 && num_le(rows_of(term), NUM(LISTED_ROWS));
    for (size_t i = 0; i < term.count; i += 2) {
        const char *length = num_text(text->env, term.at[i + 1]);
        for (uint64_t row = 0; listed && row < term.at[i].bits; row++) text_format(text, " %s", length);
        if (!listed) text_format(text, " %sx%s", num_text(text->env, term.at[i]), length);
    }
}

static struct move read_move(struct part part, struct scan *scan, struct site site) {
    (void)part, (void)site;
    scan_word(scan, "eat bite");
    scan_gap(scan);
    num row = scan_product(scan);
    scan_gap(scan);
    return MOVE(scan->env, row, scan_product(scan));
}

static void write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    text_format(text, words ? _("eat %s,%s") : "%s,%s", num_text(text->env, move.at[ROW]),
                num_text(text->env, move.at[COLUMN]));
    site_write(text, N_(" on %s"), part, site, words);
}

/* The items are what was eaten. */
static void view(struct part term, struct view *view) {
    struct env *env = term.game->env;
    num above = term.at[0];
    view->size[0] = num_text(env, rows_of(term));
    view->size[1] = num_text(env, term.at[1]);
    view->width = 4;
    view->caption = _("the corner may not be eaten");
    for (size_t i = 2; i < term.count; above = num_add(env, above, term.at[i]), i += 2) {
        const num edges[] = {num_inc(env, above), num_inc(env, term.at[i + 1]),
                             num_add(env, above, term.at[i]), term.at[1]};
        for (size_t j = 0; j < COUNT_OF(edges); j++)
            PUSH(&env->scratch, &view->items, num_text(env, edges[j]));
    }
}

static void explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    num excess;
    if (is_hook(part))
        text_format(explanation.text, _("An L is two heaps of Nim, its arms: the value is %s xor %s.\n"),
                    num_brief(env, num_dec(env, part.at[1])), num_brief(env, num_dec(env, rows_of(part))));
    else if (two_lines(part, &excess))
        text_format(explanation.text,
                    _("Two lines lose exactly when the first is longer by one. Here it is longer by %s.\n"),
                    num_brief(env, excess));
    else if (num_eq(rows_of(part), part.at[1]))
        text_add(explanation.text,
                 _("Eating 2,2 leaves an L with equal arms, in which every bite can be copied.\n"));
    else if (part.count == 2)
        text_add(
            explanation.text,
            _("A rectangle wins: if eating its last cell lost to some bite, that bite would win at once.\n"
              "The argument names no move, so that takes search.\n"));
    else
        text_add(explanation.text, _("No theorem covers this shape, so it is searched.\n"));
}

const struct game_type chomp_game = {
    .name = "chomp",
    .aliases = "巧克力",
    .title = N_("Chomp"),
    FORM("chomp $1x$2", FIELD_OF(N_("Rows"), "4"), FIELD_OF(N_("Columns"), "7")),
    .usage = "chomp RxC; chomp ROW...",
    .summary =
        N_("Eat a cell and all to its right and below it. The corner may not be eaten. Give a rectangle, "
           "or the rows' lengths."),
    .example = "chomp 4x7",
    .move_example = "2,3",
    .reason = N_("a rectangle wins, an L is Nim, and two lines lose when the first is longer by one"),
    .noun = N_("bar"),
    .shape = "bar",
    .rules.next = next,
    .rules.apply = apply,
    .notation.read = read,
    .notation.write = write,
    .notation.read_move = read_move,
    .notation.write_move = write_move,
    .notation.view = view,
    .theory.value = grundy,
    .theory.effort = effort,
    .theory.limit_status = NIMBER_TOO_LARGE,
    .theory.limit_message = N_("no theorem settles this, and the bar is too large to search"),
    .theory.next_to = next_to,
    .theory.pick = pick,
    .theory.canonical = canonical,
    .rules.size = size,
    .rules.search_limit = 400,
    .theory.explain = explain,
};
