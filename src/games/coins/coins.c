/* Coins on a row, and on a grid: the tartan product, which turns the coins in some rows and some columns.
 *
 * A position's value is the xor of those of its heads alone. On a grid, a head's is the nim product of its
 * row's and its column's (the Tartan theorem). The slots are each side's kind, and then the number of the
 * first coin. A part is its heads, in order. A move is how many coins the first side turns, and then each
 * side's, falling. */
#include <string.h>

#include "base/nim_product.h"
#include "engine/engine.h"
#include "games/coins/turns.h"
#include "games/games.h"

enum { FEW_MOVES = 1 << 12, MOST_LISTED = 1 << 24, SHOWN_HEADS = 12, DRAWN_COINS = 64 };

/* A move at one head. */
struct turns {
    size_t sides;
    struct game *row[2];
    struct turn at[2];
};

static size_t sides_of(const struct game *game) { return game->param_count > 2 ? 2 : 1; }
static num first_coin(const struct game *game) { return game->param[sides_of(game)]; }

static struct turns turns_at(struct game *game, const num *head) {
    struct turns turns = {.sides = sides_of(game)};
    for (size_t side = 0; side < turns.sides; side++) {
        turns.row[side] = game_open(game->engine, &coins_game, NUMS(game->param[side], NUM(1)), NULL);
        turns.at[side].head = num_add(game->env, head[side], NUM(1 - first_coin(game).bits));
    }
    return turns;
}

static struct move move_of(struct game *game, struct turns turns) {
    struct env *env = game->env;
    struct nums at = {0};
    PUSH(&env->scratch, &at, NUM(turns.at[0].below.count + 1));
    for (const struct turn *turn = turns.at; turn < turns.at + turns.sides; turn++) {
        num head = num_sub(env, turn->head, NUM(1 - first_coin(game).bits));
        PUSH(&env->scratch, &at, head);
        for (size_t i = 0; i < turn->below.count; i++)
            PUSH(&env->scratch, &at, num_sub(env, head, turn->below.at[i]));
    }
    return (struct move){at.count, at.at};
}

static struct nums side_of(struct move move, size_t side) {
    size_t rows = num_size(move.at[0]);
    return side ? (struct nums){move.at + 1 + rows, move.count - 1 - rows, 0}
                : (struct nums){move.at + 1, rows, 0};
}

/* With the place of its head among the part's numbers, or their count if that coin shows tails. */
static struct turns turns_of(struct part part, struct move move, size_t *place) {
    size_t sides = sides_of(part.game);
    num head[2] = {move.at[1], sides > 1 ? *side_of(move, 1).at : NUM(0)};
    struct turns turns = turns_at(part.game, head);
    for (size_t side = 0; side < sides; side++)
        for (size_t i = 1; i < side_of(move, side).count; i++)
            turn_add(part.game->env, &turns.at[side],
                     num_sub(part.game->env, head[side], side_of(move, side).at[i]));
    for (*place = 0; *place < part.count && nums_compare(part.at + *place, head, sides) != 0;)
        *place += sides;
    return turns;
}

static bool next(struct part part, struct move *move) {
    size_t place = 0, sides = sides_of(part.game);
    struct turns turns;
    bool found = false;
    if (move->at) {
        turns = turns_of(part, *move, &place);
        found =
            next_turn(turns.row[sides - 1], &turns.at[sides - 1]) ||
            (sides > 1 && first_turn(turns.row[1], &turns.at[1]) && next_turn(turns.row[0], &turns.at[0]));
        place += sides;
    }
    for (; !found && place < part.count; place += sides) {
        turns = turns_at(part.game, part.at + place);
        found =
            first_turn(turns.row[0], &turns.at[0]) && (sides == 1 || first_turn(turns.row[1], &turns.at[1]));
    }
    if (found) *move = move_of(part.game, turns);
    return found;
}

/* Sorts the coins, and drops those that come twice. */
static struct part cancelled(struct game *game, num *at, size_t count) {
    size_t sides = sides_of(game), kept = 0;
    nums_sort(game->env, at, count / sides, sides);
    for (size_t i = 0; i < count; i += sides) {
        bool again = kept && nums_compare(at + kept - sides, at + i, sides) == 0;
        if (!again) memmove(at + kept, at + i, sides * sizeof *at);
        kept = again ? kept - sides : kept + sides;
    }
    return (struct part){game, kept, at};
}

static const char *apply(struct part part, struct move move, struct part *left) {
    struct env *env = part.game->env;
    size_t place, count = part.count;
    struct turns turns = turns_of(part, move, &place);
    struct nums rows = side_of(move, 0), columns = side_of(move, 1);
    if (place == part.count) return _("the highest coin that is turned must show heads");
    for (size_t side = 0; side < turns.sides; side++)
        if (!is_turn(turns.row[side], turns.at[side]))
            return format(env, _("a move of %s turns %s"), kind_of(turns.row[side])->name,
                          _(kind_of(turns.row[side])->rule));
    size_t across = columns.count + !columns.count;
    if (rows.count * across > MOST_TURNED)
        env_fail(env, NIMBER_TOO_LARGE, _("the move turns more than a million coins, which is the limit"));
    num *at = memcpy(nums_new(env, count + rows.count * across * turns.sides), part.at, count * sizeof *at);
    for (size_t i = 0; i < rows.count * across; i++) {
        at[count++] = rows.at[i / across];
        if (columns.count) at[count++] = columns.at[i % across];
    }
    *left = cancelled(part.game, at, count);
    return NULL;
}

static const char *adopt(struct part *term) {
    size_t count = term->count;
    if (count % sides_of(term->game)) return _("tartan takes a row and a column for each head");
    for (size_t i = 0; i < count; i++)
        if (num_lt(term->at[i], first_coin(term->game)))
            return _("coins count from 1: add first=0 to count from 0");
    *term = cancelled(term->game, nums_keep(&term->game->env->scratch, term->at, count), count);
    return term->count < count ? _("a coin is listed twice") : NULL;
}

static num side_value(struct turns turns, size_t side) {
    return side < turns.sides ? kind_of(turns.row[side])->value(turns.row[side], turns.at[side].head)
                              : NUM(1);
}

static num head_value(struct part part, size_t place) {
    struct turns turns = turns_at(part.game, part.at + place);
    env_tick(part.game->env, 16);
    return nim_product(part.game->env, side_value(turns, 0), side_value(turns, 1));
}

/* The highest head comes first, so that a table is made once. */
static struct fact grundy(struct part part, struct query query IGNORED) {
    struct xor_total total = {0};
    for (size_t place = part.count; place;)
        xor_total_add(part.game->env, &total, head_value(part, place -= sides_of(part.game)));
    return exactly(xor_total_value(part.game->env, &total), NIMBER_BY_THEOREM);
}

/* What it takes to try all the moves, up to MOST_LISTED. */
static uint64_t listing(struct part part) {
    double total = 0;
    for (size_t place = 0; place < part.count; place += sides_of(part.game)) {
        struct turns turns = turns_at(part.game, part.at + place);
        total += (double)part.count * (double)turn_count(turns.row[0], turns.at[0].head) *
                 (turns.sides > 1 ? (double)turn_count(turns.row[1], turns.at[1].head) : 1);
    }
    return total < MOST_LISTED ? (uint64_t)total : MOST_LISTED;
}

static uint64_t effort(struct part part) { return listing(part) <= FEW_MOVES ? 0 : EFFORT_CHEAP + 1; }

static enum step next_to(struct part part, struct goal goal IGNORED, struct move *move IGNORED) {
    if (listing(part) < MOST_LISTED) return STEP_DECLINED;
    env_fail(part.game->env, NIMBER_TOO_LARGE,
             _("the ways to turn these coins are too many to try them all"));
}

/* As in Nim, a head that has the highest wrong bit can be brought to any smaller value. */
static bool pick(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    num value = part_know(part).value, change = num_xor(env, value, goal.value);
    if (!effort(part) || num_le(value, goal.value)) return false;
    size_t place = 0;
    while (!num_bit(head_value(part, place), num_bit_length(change) - 1)) place += sides_of(part.game);
    struct turns turns = turns_at(part.game, part.at + place);
    num changes[2] = {change};
    if (turns.sides > 1) nim_factors(env, side_value(turns, 0), side_value(turns, 1), change, changes);
    for (size_t side = 0; side < turns.sides; side++)
        turns.at[side] = turn_to_value(turns.row[side], turns.at[side].head,
                                       num_xor(env, side_value(turns, side), changes[side]));
    *move = move_of(part.game, turns);
    return true;
}

static num read_kind(struct scan *scan) {
    struct text names = text_new(scan->env);
    for (const struct coin_kind *kind = coin_kinds; kind->name; kind++) {
        if (scan_word(scan, kind->name) || (*kind->aliases && scan_word(scan, kind->aliases)))
            return NUM(kind - coin_kinds);
        text_format(&names, "%s%s", !names.length ? "" : kind[1].name ? ", " : _(" or "), kind->name);
    }
    scan_expected(scan, format(scan->env, _("a kind of coin game: %s"), names.at));
}

static void read_kinds(const struct game_type *type, struct scan *scan, struct nums *slots) {
    struct arena *scratch = &scan->env->scratch;
    PUSH(scratch, slots, read_kind(scan));
    if (type != &coins_game && !scan_char(scan, ',')) scan_expected(scan, _("a comma and a second kind"));
    if (type != &coins_game) PUSH(scratch, slots, read_kind(scan));
    struct scan rest = *scan;
    bool given = scan_char(&rest, ',') && scan_word(&rest, "first") && scan_char(&rest, '=');
    PUSH(scratch, slots, given ? scan_number(&rest) : NUM(1));
    if (num_lt(NUM(1), slots->at[slots->count - 1])) scan_fail(scan, scan->at + 1, _("first is 0 or 1"));
    if (given) *scan = rest;
}

static void write_kinds(const struct game *game, struct text *text) {
    text_add(text, game->type->name);
    for (size_t side = 0; side < sides_of(game); side++)
        text_format(text, "%c%s", side ? ',' : ':', coin_kinds[game->param[side].bits].name);
    if (num_is(first_coin(game), 0)) text_add(text, ",first=0");
}

static void read_side(struct scan *scan, struct nums *at) {
    struct nums coins = {0};
    scan_word(scan, "coin coins row rows column columns");
    scan_gap(scan);
    do {
        PUSH(&scan->env->scratch, &coins, scan_number(scan));
        scan_gap(scan);
    } while (is_digit(*scan->at));
    nums_sort(scan->env, coins.at, coins.count, 1);
    for (size_t i = coins.count; i--;) {
        if (i && num_eq(coins.at[i], coins.at[i - 1]))
            env_fail(scan->env, NIMBER_BAD_INPUT, _("a coin is listed twice"));
        PUSH(&scan->env->scratch, at, coins.at[i]);
    }
}

static struct move read_move(struct part part, struct scan *scan, struct site site IGNORED) {
    struct nums at = {0};
    PUSH(&scan->env->scratch, &at, NUM(0));
    scan_word(scan, "turn flip");
    read_side(scan, &at);
    at.at[0] = NUM(at.count - 1);
    if (sides_of(part.game) > 1 && !scan_word(scan, "by"))
        scan_expected(scan, _("the word by, and the columns"));
    if (sides_of(part.game) > 1) read_side(scan, &at);
    return (struct move){at.count, at.at};
}

static void write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    const char *sides[2] = {"", ""};
    for (size_t side = 0; side < sides_of(part.game); side++) {
        struct text coins = text_new(text->env);
        for (size_t i = side_of(move, side).count; i--;)
            text_format(&coins, " %s", num_text(text->env, side_of(move, side).at[i]));
        sides[side] = text_string(&coins) + 1;
    }
    if (sides_of(part.game) > 1)
        text_format(text, words ? _("turn rows %s by columns %s") : "turn %s by %s", sides[0], sides[1]);
    else
        text_format(text,
                    !words           ? "turn %s"
                    : move.count > 2 ? _("turn coins %s")
                                     : _("turn coin %s"),
                    sides[0]);
    site_write(text, N_(" in %s"), part, site, words);
}

/* The items are the heads. A short row or a small grid has a size: the first coin, and the last of each side.
 */
static void view(struct part term, struct view *view) {
    struct env *env = term.game->env;
    num last[2] = {NUM(0), NUM(0)};
    view->width = sides_of(term.game);
    view->size[0] = num_text(env, first_coin(term.game));
    for (size_t side = 0; side < view->width; side++) {
        const struct coin_kind *kind = kind_of(turns_at(term.game, last).row[side]);
        const char *rule = format(env, _("In %s, a move turns %s."), kind->name, _(kind->rule));
        view->rule =
            view->rule && strcmp(view->rule, rule) != 0 ? format(env, "%s %s", view->rule, rule) : rule;
    }
    for (size_t i = 0; i < term.count; i++)
        last[i % view->width] = num_max(last[i % view->width], term.at[i]);
    for (size_t side = 0; side < view->width; side++) view->size[1 + side] = num_text(env, last[side]);
    if (num_le(num_max(last[0], last[1]), NUM(DRAWN_COINS / view->width / view->width))) return;
    view->shape = "text";
    view->size[0] = NULL;
    view->caption = _("these coins show heads");
}

static void explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    struct text *text = explanation.text;
    struct turns turns = turns_at(part.game, part.at);
    for (size_t side = 0; side < turns.sides && (!side || turns.row[0] != turns.row[1]); side++)
        text_format(text, _("In %s, the value of the nth coin is %s.\n"), kind_of(turns.row[side])->name,
                    _(kind_of(turns.row[side])->theory));
    if (num_is(first_coin(part.game), 0))
        text_add(text, _("The places count from 0 here, so the nth coin is at n - 1.\n"));
    for (size_t place = 0; place < part.count && place < SHOWN_HEADS * turns.sides; place += turns.sides) {
        turns = turns_at(part.game, part.at + place);
        text_format(text, _("  the head at %s has value %s"),
                    brief_list(env, part.at + place, turns.sides, ", "),
                    num_brief(env, head_value(part, place)));
        if (turns.sides > 1)
            text_format(text, _(", the nim product of %s and %s"), num_brief(env, side_value(turns, 0)),
                        num_brief(env, side_value(turns, 1)));
        text_add(text, "\n");
    }
    if (part.count > SHOWN_HEADS * turns.sides)
        text_format(text, _("  ... and %zu more\n"), part.count / turns.sides - SHOWN_HEADS);
    text_format(text, _("The value is the xor of the heads' values, %s.\n"),
                num_brief(env, part_know(part).value));
}

/* TRANSLATORS: one title for each name, with a space between two and none within. */
#define KIND_NAMES                                                                                           \
    N_("turtles twins mock-turtles triplets moebius mogul moidores motley ruler mock-turtle-fives "          \
       "triplet-fives ruler-fives turnips grunt sym sympler")

#define COIN_HOOKS                                                                                           \
    .shape = "coins", .flags = GAME_OWN_ORDER,                                                               \
    .rules = {next, apply, .adopt = adopt, .search_limit = SPLIT_SEARCH_LIMIT},                              \
    .notation = {read_kinds, write_kinds, .read_move = read_move, write_move, .view = view},                 \
    .theory = {grundy, effort, .next_to = next_to, .pick = pick, .explain = explain}

const struct game_type coins_game = {
    .name = "coins",
    .aliases = "coin-turning 翻硬币",
    .title = N_("Coin turning"),
    FORM("coins:$1 $2", {N_("Kind"), "mock-turtles", KIND_NAMES},
         FIELD_OF(N_("Places of the heads"), "1 4 6 9")),
    .why = N_("Instead of turning a coin over, put a new head on top of it. Two heads in one place are equal "
              "games, and cancel. So each head is a game of its own, and the position is their sum."),
    .usage = "coins:KIND[,first=0] N...",
    .summary = N_("Turn coins over, of which the highest must go from heads to tails. The numbers are the "
                  "places of the heads, from 1. "
                  "KIND says which may be turned together: turtles, twins, mock-turtles, triplets, moebius, "
                  "mogul, moidores, motley, ruler, mock-turtle-fives, triplet-fives, ruler-fives, turnips, "
                  "grunt, sym or sympler."),
    .example = "coins:mock-turtles 1 4 6 9",
    .move_example = "turn 2 5 9",
    .reason = N_("the value is the xor of those of the heads alone, and value 0 loses"),
    .noun = N_("row"),
    COIN_HOOKS,
};

const struct game_type tartan_game = {
    .name = "tartan",
    .aliases = "二维翻硬币",
    .title = N_("Coin turning on a grid"),
    FORM("tartan:$1,$2 $3", {N_("Kind for the rows"), "ruler", KIND_NAMES},
         {N_("Kind for the columns"), "ruler", KIND_NAMES},
         FIELD_OF(N_("Row and column of each head"), "3 6 8 4")),
    .usage = "tartan:KIND,KIND[,first=0] X Y...",
    .summary =
        N_("Choose rows as in one kind of coins, and columns as in another, and turn the coins where they "
           "cross. The one in the "
           "highest row and column must go from heads to tails. The numbers are each head's row and column."),
    .example = "tartan:ruler,ruler 8 4 3 6",
    .move_example = "turn 7 8 by 4",
    .reason = N_("a head's value is the nim product of its row's and its column's, and a position loses when "
                 "those xor to 0"),
    .noun = N_("grid"),
    COIN_HOOKS,
};
