/* Kayles: take 1 to K adjacent coins from a row, which may split it.
 *
 * With K = 1 every move takes one coin, so the value is the row's parity. A row of at most K coins is a Nim
 * heap, since the pieces that a move leaves xor to less than the row. For K >= 2 any other row wins: cut out
 * its middle, and mirror. Its value comes from the nim-sequence. A move is the take and the smaller piece
 * left. */
#include "games/games.h"
#include "sequence/heap_game.h"

enum { TABLE_ROWS = 300000, QUICK_TAKES = 64 };

static num cap(struct part part) { return part.game->param[0]; }
static bool single_coins(struct part part) { return num_is(cap(part), 1); }

static const char *open_game(struct game *game) {
    if (num_is(game->param[0], 1)) game->flags |= GAME_TAME;
    return NULL;
}

static unsigned allowed(const struct game *game, num *take) {
    *take = num_max(*take, NUM(1));
    return num_le(*take, game->param[0]) ? LEAVE_NOTHING | LEAVE_ONE | LEAVE_TWO : 0;
}

static bool largest(const struct game *game, num *take) {
    *take = game->param[0];
    return true;
}

static const char *apply(struct part part, struct move move, struct part *left) {
    struct env *env = part.game->env;
    const char *complaint = take_complaint(env, move.at[0], part.at[0], NUM(1), cap(part));
    if (complaint) return complaint;
    if (num_lt(part.at[0], num_add(env, move.at[0], move.at[1])))
        return _("those coins run past the end of the row");
    return heap_apply(part, move, left);
}

static struct fact know(struct part part) {
    if (single_coins(part)) return exactly(NUM(num_bit(part.at[0], 0)), NIMBER_BY_THEOREM);
    if (num_le(part.at[0], cap(part))) return exactly(part.at[0], NIMBER_BY_THEOREM);
    return outcome(true, NIMBER_BY_SYMMETRY);
}

static struct fact grundy(struct part part, struct query query) {
    struct fact known = know(part);
    if (!needs_work(part, query, known)) return known;
    return heap_table(part);
}

/* Unless the period shows at once, it is not waited for: mirroring settles most long rows without it. */
static uint64_t effort(struct part part) {
    if (single_coins(part)) return 0;
    uint64_t row = num_clamp(part.at[0]), steps = row > TABLE_ROWS ? EFFORT_TOO_MUCH : row * row / 2;
    bool quick = steps > EFFORT_CHEAP && num_le(cap(part), NUM(QUICK_TAKES)) && sequence_is_quick(part.game);
    return quick ? 0 : steps;
}

/* The first cut of a short row, after this one, that leaves the value. Pieces a <= b with a xor b = value
 * sum to value + 2 (a and b), which rules most takes out at once. */
static bool next_short_cut(struct env *env, uint64_t row, uint64_t value, uint64_t *take, uint64_t *piece) {
    uint64_t lower_bits = value ? value ^ (uint64_t)1 << (num_bit_length(NUM(value)) - 1) : 0;
    if (*take &&
        (*piece & lower_bits) != lower_bits) { /* the same take, with the next subset of those bits */
        *piece = (*piece & ~value) | (((*piece | ~lower_bits) + 1) & lower_bits);
        return true;
    }
    while (++*take + value <= row) {
        uint64_t spare = row - *take - value;
        *piece = spare / 2;
        if (spare % 2 == 0 && !(*piece & value)) return true;
        env_tick(env, 1);
    }
    return false;
}

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    if (goal.quotient) return heap_next_to(part, goal, move);
    if (single_coins(part))
        return num_is(goal.value, !num_bit(part.at[0], 0)) && heap_next(part, move) ? STEP_FOUND : STEP_DONE;
    if (num_le(part.at[0], goal.value)) return STEP_DONE;
    if (num_lt(cap(part), part.at[0]) && effort(part) != EFFORT_TOO_MUCH)
        return heap_next_to(part, goal, move);
    if (num_lt(cap(part), part.at[0]) || !num_small(part.at[0])) return STEP_DECLINED;
    move_begin(part.game->env, move, 2);
    bool found = next_short_cut(part.game->env, part.at[0].bits, goal.value.bits, &move->at[0].bits,
                                &move->at[1].bits);
    return found ? STEP_FOUND : STEP_DONE;
}

static bool count_to(struct part part, struct goal goal, num *count) {
    struct env *env = part.game->env;
    if (goal.quotient) return heap_count_to(part, goal, count);
    if (!single_coins(part))
        return num_lt(cap(part), part.at[0]) && effort(part) != EFFORT_TOO_MUCH &&
               heap_count_to(part, goal, count);
    *count = num_is(goal.value, !num_bit(part.at[0], 0)) ? num_half(env, num_inc(env, part.at[0])) : NUM(0);
    return true;
}

static bool skip_winners(struct game *game, bool misere, struct box box, num *at) {
    return misere || box.count > 1 || num_is(game->param[0], 1) || num_is(*at, 0);
}

static struct move middle_cut(struct part part) {
    struct env *env = part.game->env;
    num take = NUM(2 - num_bit(part.at[0], 0));
    return MOVE(env, take, num_half(env, num_sub(env, part.at[0], take)));
}

static bool pick(struct part part, struct goal goal, struct move *move) {
    if (goal.quotient || effort(part) <= EFFORT_CHEAP) return false;
    if (num_le(part.at[0], cap(part)) && num_lt(goal.value, part.at[0]))
        *move = MOVE(part.game->env, num_sub(part.game->env, part.at[0], goal.value), NUM(0));
    else if (num_is(goal.value, 0))
        *move = middle_cut(part);
    else
        return false;
    return true;
}

static struct move read_move(struct part part, struct scan *scan, struct site site) {
    (void)part, (void)site;
    num take = take_read(scan), coin = NUM(1);
    scan_char(scan, ',');
    scan_word(scan, "starting");
    if (scan_word(scan, "at")) {
        scan_word(scan, "coin");
        coin = scan_number(scan);
    }
    if (num_is(coin, 0)) env_fail(scan->env, NIMBER_BAD_INPUT, _("coins are counted from 1"));
    return MOVE(scan->env, take, num_dec(scan->env, coin));
}

static void write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    take_write(text, part, move.at[0], site.first, words);
    text_format(text, words ? _(", starting at coin %s") : " at %s",
                num_text(text->env, num_inc(text->env, move.at[1])));
}

static void groups(struct part part, size_t heap IGNORED, bool misere, struct nums *found) {
    if (misere || single_coins(part) || num_le(part.at[0], cap(part))) return;
    struct move cut = middle_cut(part);
    for (size_t i = 0; i < 3; i++) PUSH(&part.game->env->scratch, found, cut.at[i != 1]);
}

static void explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    if (single_coins(part)) {
        text_format(explanation.text,
                    _("Every move takes one coin, so only parity counts: the value is %s mod 2 = %d.\n"),
                    num_brief(env, part.at[0]), num_bit(part.at[0], 0));
    } else if (num_le(part.at[0], cap(part))) {
        text_format(explanation.text,
                    _("The row is short enough to take whole, so it is a Nim heap of value %s.\n"),
                    num_brief(env, part.at[0]));
        if (explanation.alone && explanation.move && !num_is(explanation.move->at[1], 0))
            text_add(explanation.text,
                     _("Taking it all wins, and so does the move shown, which leaves two equal rows.\n"));
    } else if (explanation.alone) {
        struct move cut = middle_cut(part);
        text_format(explanation.text,
                    _("Cutting %s out of the middle leaves two rows of %s. Each move in one can then be "
                      "mirrored in the other, so a lone row always wins.\n"),
                    num_brief(env, cut.at[0]), num_brief(env, cut.at[1]));
        if (explanation.move && !num_eq(explanation.move->at[1], cut.at[1]))
            text_add(explanation.text, _("The move shown wins too: it leaves two rows of equal value.\n"));
    } else {
        text_add(explanation.text, _("A row wins on its own, by a cut in the middle and mirroring.\n"));
    }
}

const struct game_type kayles_game = {
    .name = "kayles",
    .aliases = "保龄球 取硬币",
    .title = N_("Kayles"),
    FORM("kayles:$1 $2", FIELD_OF(N_("Most to take"), "2"), FIELD_OF(N_("Coins in each row"), "10")),
    .why = WHY_MIRROR,
    .usage = "kayles[:K] N...",
    .summary = N_("Take 1 to K (default 2) adjacent coins from a row, which may split it."),
    .example = "kayles 10",
    .move_example = "2 from 1 at 4",
    .reason =
        N_("a row is won by cutting out its middle and mirroring, unless K is 1 and only parity counts"),
    .noun = N_("row"),
    .shape = "row",
    PARAMS({.name = "k", .optional = true, .fallback = {2}}),
    .theory.groups = groups,
    .flags = GAME_HEAPS | GAME_TAKES | GAME_SHRINKS | GAME_SEQUENCE,
    .family = &(const struct heap_rule){.allowed = allowed, .largest = largest, .any_cut = true},
    .width = 1,
    .rules.open = open_game,
    .rules.next = heap_next,
    .rules.apply = apply,
    .notation.read_move = read_move,
    .notation.write_move = write_move,
    .theory.value = grundy,
    .theory.effort = effort,
    .theory.limit_status = NIMBER_TOO_LARGE,
    .theory.limit_message = N_("the value of a row is needed, and the row is beyond a table"),
    .theory.next_to = next_to,
    .theory.count_to = count_to,
    .theory.pick = pick,
    .theory.largest_take = largest,
    .theory.skip_winners = skip_winners,
    .theory.reach = heap_reach,
    .rules.search_limit = SPLIT_SEARCH_LIMIT,
    .theory.explain = explain,
};
