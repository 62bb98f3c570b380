/* Moore's Nim: take any numbers from 1 to K heaps. A move is the heaps that it leaves.
 *
 * A position loses when, in binary, every column's count of ones is a multiple of K + 1. In misere play a
 * position with no heap above 1 loses when it has one more than such a multiple (Jenkyns and Mayberry).
 *
 * Winning moves are written from the top column down. A heap that has been lowered is free in all later
 * columns, and with at most K heaps to lower, any column can then be completed. So no choice is a dead end,
 * and the moves come one after another without search. */
#include <string.h>

#include "games/games.h"

enum { CHEAP_POSITIONS = 512, SEARCHED_POSITIONS = 1 << 24, SHOWN_COLUMNS = 24 };

static size_t cap(struct part part) { return num_size(num_min(part.game->param[0], NUM(part.count))); }

/* With K at least the number of heaps, all that matters is that no count reaches K + 1. */
static size_t modulus(struct part part) { return cap(part) + 1; }

static size_t count_above(struct part part, uint64_t least) {
    size_t count = 0;
    for (size_t i = 0; i < part.count; i++) count += num_lt(NUM(least), part.at[i]);
    return count;
}

static size_t count_lowered(struct part part, const num *heaps) {
    size_t count = 0;
    for (size_t i = 0; i < part.count; i++) count += !num_eq(heaps[i], part.at[i]);
    return count;
}

/* An odometer that counts down, and passes over what would lower too many heaps. */
static bool next(struct part part, struct move *move) {
    if (move_begin(part.game->env, move, part.count)) memcpy(move->at, part.at, part.count * sizeof *part.at);
    for (size_t i = 0, lowered = count_lowered(part, move->at); i < part.count; i++) {
        lowered -= !num_eq(move->at[i], part.at[i]);
        if (!num_is(move->at[i], 0) && lowered < cap(part)) {
            move->at[i] = num_dec(part.game->env, move->at[i]);
            return true;
        }
        move->at[i] = part.at[i];
    }
    return false;
}

static const char *apply(struct part part, struct move move, struct part *left) {
    if (count_lowered(part, move.at) > cap(part))
        return format(part.game->env, _("a move takes from at most %zu heaps"), cap(part));
    *left = term_new(part.game, move.at, part.count);
    return NULL;
}

struct columns {
    size_t *ones, count;
};

static struct columns columns_of(struct part part) {
    struct columns columns = {.count = 1};
    for (size_t i = 0; i < part.count; i++)
        if (num_bit_length(part.at[i]) > columns.count) columns.count = num_bit_length(part.at[i]);
    columns.ones = arena_array(&part.game->env->scratch, columns.count, sizeof *columns.ones);
    for (size_t i = 0; i < part.count; i++) {
        size_t length = num_bit_length(part.at[i]);
        for (size_t bit = 0; bit < length; bit++) columns.ones[bit] += num_bit(part.at[i], bit);
        env_tick(part.game->env, length);
    }
    return columns;
}

static bool wins(struct part part) {
    struct columns columns = columns_of(part);
    for (size_t bit = 0; bit < columns.count; bit++)
        if (columns.ones[bit] % modulus(part)) return true;
    return false;
}

/* With K = 1 this is Nim. Where every heap can be lowered at once, every smaller total is an option. */
static struct fact grundy(struct part part, struct query query IGNORED) {
    struct xor_total total = {0};
    num sum = NUM(0);
    if (cap(part) > 1 && count_above(part, 0) > cap(part)) return outcome(wins(part), NIMBER_BY_THEOREM);
    for (size_t i = 0; i < part.count; i++)
        if (cap(part) == 1)
            xor_total_add(part.game->env, &total, part.at[i]);
        else
            sum = num_add(part.game->env, sum, part.at[i]);
    return exactly(cap(part) == 1 ? xor_total_value(part.game->env, &total) : sum, NIMBER_BY_THEOREM);
}

static bool misere_wins(struct part part) {
    return count_above(part, 1) ? wins(part) : count_above(part, 0) % modulus(part) != 1;
}

/* The choice of each heap's bits in turn, column by column. */
struct writer {
    struct part part;
    bool *free;
    size_t free_count;
    size_t ones; /* so far in the column */
    size_t later_free,
        later_set; /* of its heaps still to come: the free ones, and the others that have the bit */
    size_t wanted; /* the column's count, modulo K + 1 */
};

static bool may_write(const struct writer *writer, bool bit, bool lowers) {
    size_t cycle = modulus(writer->part), spare = cap(writer->part) - writer->free_count;
    if (lowers && !spare--) return false;
    size_t least = writer->ones + bit + (writer->later_set > spare ? writer->later_set - spare : 0);
    return least + (writer->wanted + cycle - least % cycle) % cycle <=
           writer->ones + bit + writer->later_set + writer->later_free;
}

/* Writes the heaps' words: as in `last` before the step `turn`, 0 at it, and from there on 1 wherever it can.
 * Returns the last step at which a 1 was written that could have been 0, or 0 if there is none. */
static size_t write_bits(struct part part, size_t lowest_wanted, const num *last, size_t turn,
                         uint64_t **words) {
    struct columns columns = columns_of(part);
    struct writer writer = {.part = part,
                            .free = arena_array(&part.game->env->scratch, part.count, sizeof(bool))};
    size_t step = 0, fork = 0;
    for (size_t column = columns.count; column--; env_tick(part.game->env, 4 * part.count)) {
        writer.wanted = column ? 0 : lowest_wanted;
        writer.later_free = writer.free_count;
        writer.ones = writer.later_set = 0;
        for (size_t i = 0; i < part.count; i++)
            writer.later_set += !writer.free[i] && num_bit(part.at[i], column);
        for (size_t i = 0; i < part.count; i++) {
            bool set = !writer.free[i] && num_bit(part.at[i], column);
            step++;
            if (!set && !writer.free[i]) continue;
            *(set ? &writer.later_set : &writer.later_free) -= 1;
            bool bit =
                step < turn ? num_bit(last[i], column) : step > turn && may_write(&writer, true, false);
            if (bit && may_write(&writer, false, set)) fork = step;
            writer.ones += bit;
            writer.free_count += set && !bit;
            writer.free[i] |= !bit;
            if (words) words[i][column / 64] |= (uint64_t)bit << column % 64;
        }
    }
    return fork;
}

static enum step next_nim_move(struct part part, num goal, struct move *move) {
    struct env *env = part.game->env;
    num change = num_xor(env, part_know(part).value, goal);
    size_t i = 0;
    for (bool passed = move_begin(env, move, part.count); !passed; i++)
        passed = !num_eq(move->at[i], part.at[i]);
    memcpy(move->at, part.at, part.count * sizeof *part.at);
    while (i < part.count && (num_is(change, 0) || !num_bit(part.at[i], num_bit_length(change) - 1))) i++;
    if (i < part.count) move->at[i] = num_xor(env, part.at[i], change);
    return i < part.count ? STEP_FOUND : STEP_DONE;
}

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    if (!goal.misere && cap(part) == 1) return next_nim_move(part, goal.value, move);
    if (!num_is(goal.value, 0)) return STEP_DECLINED;
    if (!(goal.misere ? misere_wins(part) : wins(part))) return STEP_DONE;
    size_t lowest_wanted = goal.misere && count_above(part, 1) <= cap(part), turn = 0;
    if (!move_begin(env, move, part.count) &&
        !(turn = write_bits(part, lowest_wanted, move->at, SIZE_MAX, NULL)))
        return STEP_DONE;
    uint64_t **words = arena_array(&env->scratch, part.count, sizeof *words);
    for (size_t i = 0; i < part.count; i++)
        words[i] = arena_array(&env->scratch, num_bit_length(part.at[i]) / 64 + 1, sizeof **words);
    write_bits(part, lowest_wanted, move->at, turn, words);
    for (size_t i = 0; i < part.count; i++)
        move->at[i] = num_from_words(env, words[i], num_bit_length(part.at[i]) / 64 + 1);
    return STEP_FOUND;
}

/* Where the value is the total, any takes that leave the goal will do. */
static bool pick(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    if (goal.misere || cap(part) == 1 || count_above(part, 0) > cap(part) ||
        num_le(part_know(part).value, goal.value))
        return false;
    *move = (struct move){part.count, nums_new(env, part.count)};
    for (size_t i = 0; i < part.count; i++)
        goal.value = num_sub(env, goal.value, move->at[i] = num_min(goal.value, part.at[i]));
    return true;
}

/* The positions below this one. */
static uint64_t size(struct part part) {
    uint64_t positions = 1;
    for (size_t i = 0; i < part.count && positions <= SEARCHED_POSITIONS; i++)
        positions *= num_min(part.at[i], NUM(SEARCHED_POSITIONS)).bits + 1;
    return positions;
}

static uint64_t effort(struct part part) {
    uint64_t positions = size(part);
    if (cap(part) == 1 || count_above(part, 0) <= cap(part)) return 0;
    return positions > SEARCHED_POSITIONS ? EFFORT_TOO_MUCH : EFFORT_CHEAP / CHEAP_POSITIONS * positions;
}

static struct part canonical(struct part part) {
    num *at = arena_copy(&part.game->env->scratch, part.at, part.count * sizeof *at);
    nums_sort(part.game->env, at, part.count, 1);
    return (struct part){part.game, part.count, at};
}

static struct move read_move(struct part part, struct scan *scan, struct site site) {
    struct env *env = scan->env;
    struct move move = move_new(env, part.at, part.count);
    if (!site.named && part.count > 1)
        env_fail(env, NIMBER_BAD_INPUT, _("say where from, as in \"2 from 1 and 3 from 2\""));
    size_t heap = site.named ? site.named : site.first;
    for (num take = take_read(scan);;) {
        size_t index = heap - site.first;
        if (index >= part.count)
            env_fail(env, NIMBER_BAD_INPUT, _("this game's heaps are %zu to %zu"), site.first,
                     site.first + part.count - 1);
        const char *complaint = num_eq(move.at[index], part.at[index])
                                    ? take_complaint(env, take, part.at[index], NUM(1), part.at[index])
                                    : _("a heap is named twice");
        if (complaint) env_fail(env, NIMBER_BAD_INPUT, "%s", complaint);
        move.at[index] = num_sub(env, part.at[index], take);
        if (!scan_gap(scan)) return move;
        scan_word(scan, "and");
        take = take_read(scan);
        if (!scan_word(scan, "from")) scan_expected(scan, _("from and a heap"));
        scan_word(scan, "heap pile");
        heap = num_size(scan_number(scan));
    }
}

static void write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    for (size_t i = 0, written = 0; i < part.count; i++) {
        if (num_eq(move.at[i], part.at[i])) continue;
        num take = num_sub(text->env, part.at[i], move.at[i]);
        if (written++)
            text_format(text, words ? _(" and %s from %s") : " and %s from %s", num_text(text->env, take),
                        site_text(part, site.first + i, words));
        else
            take_write(text, part, take, site.first + i, words);
    }
}

static void explain(struct part part, struct explanation explanation) {
    const char *cycle = num_brief(part.game->env, num_inc(part.game->env, part.game->param[0]));
    if (explanation.misere && !count_above(part, 1)) {
        text_add(explanation.text, _("No heap exceeds 1, so only their number counts.\n"));
        text_format(explanation.text,
                    misere_wins(part) ? _("%zu is not one more than a multiple of %s, so this wins.\n")
                                      : _("%zu is one more than a multiple of %s, so this loses.\n"),
                    count_above(part, 0), cycle);
        return;
    }
    struct columns columns = columns_of(part);
    struct text ones = text_new(part.game->env);
    for (size_t i = 0; i < columns.count && i < SHOWN_COLUMNS; i++)
        text_format(&ones, " %zu", columns.ones[columns.count - 1 - i]);
    text_format(explanation.text,
                _("Write the heaps in binary. From the left, the columns have so many ones:%s%s.\n"),
                text_string(&ones), columns.count > SHOWN_COLUMNS ? " .." : "");
    text_format(
        explanation.text,
        wins(part)
            ? _("Not each is a multiple of %s, so this wins: a move can make them all so.\n")
            : _("Each is a multiple of %s, so this loses: any move spoils the highest that it changes.\n"),
        cycle);
    if (explanation.misere)
        text_add(
            explanation.text,
            _("In misere play, a winner who leaves only single heaps leaves one more than a multiple.\n"));
    if (!explanation.misere && !effort(part))
        text_format(explanation.text,
                    cap(part) == 1 ? _("Its value is the heaps' xor, %s.\n")
                                   : _("Its value is the heaps' total, %s.\n"),
                    num_brief(part.game->env, part_know(part).value));
}

const struct game_type moore_game = {
    .name = "moore",
    .aliases = "nim-k 摩尔",
    .title = N_("Moore's Nim"),
    FORM("moore:$1 $2", FIELD_OF(N_("Most heaps in a move"), "2"), FIELD_OF(N_("Heaps"), "3 5 6 9")),
    .why = N_("In the highest column that a move changes, it clears from 1 to K ones, so the count is no "
              "longer a multiple of K + 1. From any other position, mend the columns from the top: a heap "
              "that is once lowered is free in all later columns, and K heaps are always enough."),
    .usage = "moore:K N...",
    .summary = N_("Take any numbers from 1 to K heaps."),
    .example = "moore:2 3 5 6 9",
    .move_example = "2 from 1 and 3 from 2",
    .reason = N_("a position loses when each binary column's count of ones is a multiple of K+1"),
    .misere_reason = N_("as in normal play, but single heaps lose when their number is 1 modulo K+1"),
    PARAMS({.name = "k"}),
    .gesture = "takes",
    .theory.groups = binary_groups,
    .flags = GAME_HEAPS,
    .rules.next = next,
    .rules.apply = apply,
    .notation.read_move = read_move,
    .notation.write_move = write_move,
    .theory.value = grundy,
    .theory.effort = effort,
    .theory.limit_status = NIMBER_NO_THEORY,
    .theory.limit_message =
        N_("Moore's Nim has no formula for values other than 0, and these heaps are beyond search"),
    .theory.misere = misere_wins,
    .theory.next_to = next_to,
    .theory.pick = pick,
    .theory.canonical = canonical,
    .rules.size = size,
    .rules.search_limit = SEARCHED_POSITIONS,
    .theory.explain = explain,
};
