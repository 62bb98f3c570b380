/* The redistribution game: take at least 1 from a heap, then hand any part of what is left of it to other
 * non-empty heaps.
 *
 * A position loses when its non-empty heaps pair up by size: a move lowers just one heap, which breaks the
 * pairing, and otherwise the largest heap can pay to even out the rest. In misere play the outcome flips
 * when no heap exceeds 1. Values other than 0 need search. */
#include "games/redistribute/redistribute.h"

#include <stdlib.h>
#include <string.h>

#include "games/games.h"

enum { CHEAP_COUNTERS = 16, SEARCHED_COUNTERS = 2000 };

static int by_rank(const void *a, const void *b) {
    const struct ranked *left = a, *right = b;
    int order = num_compare(right->size, left->size);
    return order ? order : (left->index > right->index) - (left->index < right->index);
}

size_t rank_heaps(struct part part, struct ranked **ranks) {
    size_t count = 0;
    *ranks = arena_alloc(&part.game->env->scratch, part.count * sizeof **ranks);
    for (size_t i = 0; i < part.count; i++)
        if (!num_is(part.at[i], 0)) (*ranks)[count++] = (struct ranked){part.at[i], i};
    env_tick(part.game->env, 16 * count);
    qsort(*ranks, count, sizeof **ranks, by_rank);
    return count;
}

/* The move that takes from the source and hands nothing on. */
static void set_plain(struct part part, struct move *move, size_t source, num take) {
    move_begin(part.game->env, move, HEAPS + part.count);
    memcpy(move->at + HEAPS, part.at, part.count * sizeof *part.at);
    move->at[TAKE] = take;
    move->at[SOURCE] = NUM(source);
    move->at[HEAPS + source] = num_sub(part.game->env, part.at[source], take);
}

static void give(struct env *env, struct move *move, size_t to, num gift) {
    num *heaps = move->at + HEAPS, *source = heaps + move->at[SOURCE].bits;
    heaps[to] = num_add(env, heaps[to], gift);
    *source = num_sub(env, *source, gift);
}

/* The gifts run like an odometer, which carries when the source has nothing more to give. */
static bool next_gifts(struct part part, struct move *move) {
    struct env *env = part.game->env;
    size_t source = num_size(move->at[SOURCE]);
    num *heaps = move->at + HEAPS;
    for (size_t i = 0; i < part.count; i++) {
        if (i == source || num_is(part.at[i], 0)) continue;
        if (!num_is(heaps[source], 0)) {
            give(env, move, i, NUM(1));
            return true;
        }
        heaps[source] = num_sub(env, heaps[i], part.at[i]);
        heaps[i] = part.at[i];
    }
    return false;
}

static bool next(struct part part, struct move *move) {
    if (!move_begin(part.game->env, move, HEAPS + part.count) && next_gifts(part, move)) return true;
    num take = num_inc(part.game->env, move->at[TAKE]);
    for (size_t source = num_size(move->at[SOURCE]); source < part.count; source++, take = NUM(1)) {
        if (num_lt(part.at[source], take)) continue;
        set_plain(part, move, source, take);
        return true;
    }
    return false;
}

static const char *apply(struct part part, struct move move, struct part *left) {
    struct env *env = part.game->env;
    size_t source = num_size(move.at[SOURCE]);
    const char *complaint = take_complaint(env, move.at[TAKE], part.at[source], NUM(1), part.at[source]);
    if (complaint) return complaint;
    for (size_t i = 0; i < part.count; i++)
        if (num_is(part.at[i], 0) && !num_is(move.at[HEAPS + i], 0))
            return _("an empty heap cannot be given any");
    if (num_lt(move.at[HEAPS + source], NUM(0))) return _("that gives away more than is left of the heap");
    *left = term_new(part.game, move.at + HEAPS, part.count);
    return NULL;
}

static bool paired(const struct ranked *ranks, size_t count) {
    for (size_t i = 0; i + 1 < count; i += 2)
        if (!num_eq(ranks[i].size, ranks[i + 1].size)) return false;
    return count % 2 == 0;
}

static struct fact grundy(struct part part, struct query query IGNORED) {
    struct ranked *ranks;
    size_t count = rank_heaps(part, &ranks);
    if (count == 1) return exactly(ranks[0].size, NIMBER_BY_THEOREM); /* a Nim heap */
    return outcome(!paired(ranks, count), NIMBER_BY_THEOREM);
}

static bool misere_wins(struct part part) {
    struct ranked *ranks;
    size_t count = rank_heaps(part, &ranks);
    return paired(ranks, count) == num_is(ranks[0].size, 1);
}

/* The largest heap pays to bring the others, by rank, to `sizes`, and keeps `kept`. */
static struct move pay_for(struct part part, const struct ranked *ranks, size_t count, const num *sizes,
                           num kept) {
    struct env *env = part.game->env;
    struct move move = {0};
    set_plain(part, &move, ranks[0].index, NUM(0));
    for (size_t i = 1; i < count; i++)
        give(env, &move, ranks[i].index, num_sub(env, sizes[i - 1], ranks[i].size));
    move.at[TAKE] = num_sub(env, move.at[HEAPS + ranks[0].index], kept);
    move.at[HEAPS + ranks[0].index] = kept;
    return move;
}

/* Heaps 2 and 3 by rank become a pair, then 4 and 5, and so on; the largest matches one left over. */
static bool pick(struct part part, struct goal goal, struct move *move) {
    struct ranked *ranks;
    size_t count = rank_heaps(part, &ranks);
    if (!num_is(goal.value, 0) || paired(ranks, count) || num_is(ranks[0].size, 1)) return false;
    num *sizes = nums_new(part.game->env, count);
    for (size_t i = 1; i < count; i++) sizes[i - 1] = ranks[i - (i % 2 == 0)].size;
    num kept = count % 2 ? NUM(0) : ranks[count - 1].size;
    if (goal.misere && (count == 1 || num_is(ranks[1].size, 1))) kept = NUM(count % 2);
    *move = pay_for(part, ranks, count, sizes, kept);
    return true;
}

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    if (num_is(goal.value, 0)) return next_pairing(part, goal.misere, move) ? STEP_FOUND : STEP_DONE;
    struct ranked *ranks;
    if (rank_heaps(part, &ranks) != 1) return STEP_DECLINED;
    if (move->at || num_le(ranks[0].size, goal.value)) return STEP_DONE;
    *move = pay_for(part, ranks, 1, NULL, goal.value);
    return STEP_FOUND;
}

static struct part canonical(struct part part) {
    struct ranked *ranks;
    size_t count = rank_heaps(part, &ranks);
    num *sizes = nums_new(part.game->env, count + 1);
    for (size_t i = 0; i < count; i++) sizes[i] = ranks[i].size;
    return (struct part){part.game, count ? count : 1, sizes};
}

/* If any move reaches the copy, one does in which the largest heap becomes its smallest. */
static bool reach(struct part part, const struct part *left, size_t count, struct move *move) {
    struct ranked *ranks;
    size_t heaps = rank_heaps(part, &ranks);
    struct part copy = canonical(*left);
    if (count != 1 || (copy.count != heaps && copy.count + 1 != heaps)) return false;
    for (size_t i = 1; i < heaps; i++)
        if (num_lt(copy.at[i - 1], ranks[i].size)) return false;
    *move = pay_for(part, ranks, heaps, copy.at, copy.count == heaps ? copy.at[heaps - 1] : NUM(0));
    return move_leaves(part, *move, *left);
}

static uint64_t effort(struct part part) {
    uint64_t counters = part_size(part), heaps = 0;
    for (size_t i = 0; i < part.count; i++) heaps += !num_is(part.at[i], 0);
    if (counters <= CHEAP_COUNTERS || heaps == 1) return 0;
    return counters > SEARCHED_COUNTERS ? EFFORT_TOO_MUCH : EFFORT_CHEAP + counters * heaps;
}

static struct move read_move(struct part part, struct scan *scan, struct site site) {
    struct env *env = scan->env;
    struct move move = {0};
    if (!site.named && part.count > 1)
        env_fail(env, NIMBER_BAD_INPUT, _("say which heap, as in \"2 from 1\""));
    size_t source = site.named ? site.named - site.first : 0;
    set_plain(part, &move, source, take_read(scan));
    while (scan_gap(scan)) {
        while (scan_word(scan, "then and give")) continue;
        num gift = scan_number(scan);
        if (!scan_word(scan, "to")) scan_expected(scan, _("a gift such as \"give 1 to 2\""));
        scan_word(scan, "heap");
        uint64_t to = num_clamp(scan_number(scan));
        if (to < site.first || to - site.first >= part.count || to - site.first == source)
            env_fail(env, NIMBER_BAD_INPUT, _("gifts go to the other heaps among %zu to %zu"), site.first,
                     site.first + part.count - 1);
        give(env, &move, size_clamp(to - site.first), gift);
    }
    return move;
}

static void write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    const char *gift = words ? _(", then give %s to %s") : " give %s to %s";
    take_write(text, part, move.at[TAKE], size_clamp(site.first + move.at[SOURCE].bits), words);
    for (size_t i = 0; i < part.count; i++) {
        if (num_le(move.at[HEAPS + i], part.at[i])) continue;
        text_format(text, gift, num_text(text->env, num_sub(text->env, move.at[HEAPS + i], part.at[i])),
                    site_text(part, site.first + i, words));
        gift = words ? _(" and %s to %s") : " and %s to %s";
    }
}

static const char *sizes(struct part part) {
    part = canonical(part);
    return brief_list(part.game->env, part.at, part.count, ", ");
}

static void explain(struct part part, struct explanation explanation) {
    struct ranked *ranks;
    size_t count = rank_heaps(part, &ranks);
    text_format(explanation.text, _("The non-empty heaps, largest first: %s.\n"), sizes(part));
    if (count == 1 && !explanation.alone) {
        text_add(explanation.text, _("A lone heap is a Nim heap, and its size is the value.\n"));
    } else if (explanation.misere && num_is(ranks[0].size, 1)) {
        text_format(explanation.text,
                    _("Each move removes one of these %zu single heaps, and an odd number loses.\n"), count);
    } else if (paired(ranks, count)) {
        text_add(explanation.text, _("They pair up by size, so this loses: any move breaks the pairing, and "
                                     "the answer to it restores one.\n"));
    } else {
        text_add(explanation.text,
                 _("They do not pair up by size, so this wins: the largest can pay to pair the others.\n"));
        if (explanation.misere)
            text_add(explanation.text,
                     _("If that would leave only single heaps, misere play leaves an odd number.\n"));
        if (explanation.alone && explanation.move)
            text_format(explanation.text, _("The move leaves: %s.\n"),
                        sizes(part_after(part, *explanation.move)));
    }
}

const struct game_type redistribute_game = {
    .name = "redistribute",
    .aliases = "再分配",
    .title = N_("Take and redistribute"),
    FORM("redistribute $1", FIELD_OF(N_("Heaps"), "1 2 3")),
    .why = N_("To keep equal heaps paired after lowering one of them by d, a move would have to hand on all "
              "d counters, but it must take at least one. From heaps that are not paired, the largest can "
              "fill up the gaps between the others, two by two, and still have a counter to take."),
    .usage = "redistribute N...",
    .summary =
        N_("Take at least 1 from a heap, then hand any part of what is left of it to other non-empty heaps."),
    .example = "redistribute 1 2 3",
    .move_example = "2 from 3 give 1 to 1",
    .reason = N_("a position loses exactly when its non-empty heaps pair up by size"),
    .misere_reason = N_("heaps that pair up by size lose, but the outcome flips if none exceeds 1"),
    .gesture = "give",
    .flags = GAME_HEAPS | GAME_TAKES,
    .rules.next = next,
    .rules.apply = apply,
    .notation.read_move = read_move,
    .notation.write_move = write_move,
    .theory.value = grundy,
    .theory.effort = effort,
    .theory.limit_status = NIMBER_NO_THEORY,
    .theory.limit_message =
        N_("the redistribution game has no formula for its values, and these heaps are beyond search"),
    .theory.misere = misere_wins,
    .theory.next_to = next_to,
    .theory.pick = pick,
    .theory.reach = reach,
    .theory.canonical = canonical,
    .rules.search_limit = SEARCHED_COUNTERS,
    .theory.explain = explain,
};
