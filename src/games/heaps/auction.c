/* The auction: raise the price by 1 to RAISE; the game ends when it reaches or passes TARGET.
 *
 * This is the Bash game on the distance left, so the value is that distance mod (RAISE + 1). The bids that
 * pass the target are extra moves to an ended game, and change no value. A move is the new price. */
#include "games/games.h"

static num target(struct part part) { return part.game->param[0]; }
static num max_raise(struct part part) { return part.game->param[1]; }
static num cycle(struct part part) { return num_inc(part.game->env, max_raise(part)); }
static num top_bid(struct part part) { return num_add(part.game->env, part.at[0], max_raise(part)); }
static bool ended(struct part part) { return num_le(target(part), part.at[0]); }

static num distance(struct part part) {
    return ended(part) ? NUM(0) : num_sub(part.game->env, target(part), part.at[0]);
}

static bool next(struct part part, struct move *move) {
    return !ended(part) &&
           take_next(part.game->env, move, num_inc(part.game->env, part.at[0]), top_bid(part));
}

static const char *apply(struct part part, struct move move, struct part *left) {
    struct env *env = part.game->env;
    if (ended(part)) return _("this auction has ended");
    if (num_le(move.at[0], part.at[0]) || num_lt(top_bid(part), move.at[0]))
        return format(env, _("the next bid is from %s to %s"), num_brief(env, num_inc(env, part.at[0])),
                      num_brief(env, top_bid(part)));
    *left = TERM(part.game, move.at[0]);
    return NULL;
}

static const char *adopt(struct part *term) {
    if (!term->count) *term = TERM(term->game, NUM(0));
    return NULL;
}

static struct fact grundy(struct part part, struct query query IGNORED) {
    return exactly(num_mod(part.game->env, distance(part), cycle(part)), NIMBER_BY_THEOREM);
}

/* The bids that leave a value are consecutive: one bid, or all that reach the target. */
static bool bids_to(struct part part, num value, num *lowest, num *highest) {
    struct env *env = part.game->env;
    if (ended(part) || num_lt(num_min(distance(part), max_raise(part)), value)) return false;
    num raise = num_mod(env, num_sub(env, distance(part), value), cycle(part));
    *lowest = num_add(env, part.at[0], raise);
    *highest = num_eq(*lowest, target(part)) ? top_bid(part) : *lowest;
    return !num_is(raise, 0);
}

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    num lowest, highest;
    bool found =
        bids_to(part, goal.value, &lowest, &highest) && take_next(part.game->env, move, lowest, highest);
    return found ? STEP_FOUND : STEP_DONE;
}

static bool count_to(struct part part, struct goal goal, num *count) {
    num lowest, highest;
    bool any = bids_to(part, goal.value, &lowest, &highest);
    *count = any ? num_inc(part.game->env, num_sub(part.game->env, highest, lowest)) : NUM(0);
    return true;
}

static uint64_t size(struct part part) {
    return num_clamp(num_add(part.game->env, distance(part), max_raise(part)));
}

static struct move read_move(struct part part, struct scan *scan, struct site site) {
    (void)site;
    bool raising = false;
    while (scan_word(scan, "raise")) raising = true;
    while (scan_word(scan, "bid the price")) continue;
    bool by = scan_word(scan, "by") || (!scan_word(scan, "to") && raising);
    num amount = scan_number(scan);
    return MOVE(scan->env, by ? num_add(scan->env, part.at[0], amount) : amount);
}

static void write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    text_format(text, words ? _("raise the price to %s") : "bid %s", num_text(text->env, move.at[0]));
    site_write(text, N_(" in %s"), part, site, words);
}

static void view(struct part term, struct view *view) {
    struct env *env = term.game->env;
    view->most = num_text(env, max_raise(term));
    view->caption = format(env, _("the target is %s, and a bid adds 1 to %s"), num_brief(env, target(term)),
                           num_brief(env, max_raise(term)));
}

static void explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    const char *round = num_brief(env, cycle(part)), *value = num_brief(env, part_know(part).value);
    text_format(explanation.text,
                _("The distance to the target is %s = %s * %s + %s, so the value is the remainder, %s.\n"),
                num_brief(env, distance(part)), num_brief(env, num_div(env, distance(part), cycle(part))),
                round, value, value);
    if (!explanation.alone || explanation.misere) return;
    text_format(explanation.text,
                _("A raise of k can always be answered by %s - k, so the multiples of %s lose.\n"), round,
                round);
    if (explanation.move)
        text_format(explanation.text, _("Raising by the remainder, %s, leaves such a distance.\n"), value);
}

const struct game_type auction_game = {
    .name = "auction",
    .aliases = "拍卖",
    .title = N_("Auction"),
    FORM("auction:$1,$2 $3", FIELD_OF(N_("Target"), "10"), FIELD_OF(N_("Largest raise"), "3"),
         FIELD_OF(N_("Price"), "0")),
    .why = N_("A bid shortens the distance to the target as a take shortens a heap. So this is the Bash game "
              "on that distance."),
    .usage = "auction:TARGET,RAISE [PRICE...]",
    .summary =
        N_("Raise the price, 0 if left out, by 1 to RAISE. The game ends when it reaches or passes TARGET."),
    .example = "auction:10,3",
    .move_example = "raise 2",
    .reason = N_("the value is the distance to the target modulo RAISE+1, and value 0 loses"),
    .noun = N_("auction"),
    .shape = "text",
    .gesture = "raise",
    PARAMS({.name = "target", .kind = PARAM_WHOLE}, {.name = "raise"}),
    .flags = GAME_TAME,
    .width = 1,
    .theory.as_rule = "move [$1+t] for t in 1..raise if $1 < target",
    .rules.next = next,
    .rules.apply = apply,
    .rules.adopt = adopt,
    .notation.read_move = read_move,
    .notation.write_move = write_move,
    .notation.view = view,
    .theory.value = grundy,
    .theory.next_to = next_to,
    .theory.count_to = count_to,
    .rules.size = size,
    .theory.explain = explain,
};
