/* Welter's game: coins lie on different squares of a strip, and one moves to any lower square that is free.
 *
 * The value is the xor of the squares, and of d xor (d - 1) for the xor d of each two of them (Welter). If
 * one coin's square changes, the lowest bit that changes in the value is the lowest that changes in the
 * square (Conway). So the one square that gives a wanted value is found bit by bit, from the lowest. */
#include "games/games.h"

static bool is_taken(struct part part, num square, size_t count) {
    env_tick(part.game->env, count);
    for (size_t i = 0; i < count; i++)
        if (num_eq(part.at[i], square)) return true;
    return false;
}

static const char *adopt(struct part *term) {
    for (size_t i = 0; i < term->count; i++)
        if (is_taken(*term, term->at[i], i)) return _("two coins cannot share a square");
    return NULL;
}

/* A move is the distance, and then the coin. */
static bool next(struct part part, struct move *move) {
    while (heap_take_next(part, move))
        if (!is_taken(part, num_sub(part.game->env, part.at[move->at[1].bits], move->at[0]), part.count))
            return true;
    return false;
}

static const char *apply(struct part part, struct move move, struct part *left) {
    const char *complaint = heap_take(part, move, left);
    return complaint || !is_taken(part, left->at[move.at[1].bits], part.count) ? complaint
                                                                               : _("that square is taken");
}

/* What a coin on this square adds to the value of the first `count` coins, leaving out `absent`. */
static num share(struct part part, num square, size_t count, size_t absent) {
    struct env *env = part.game->env;
    struct mark mark = arena_mark(&env->scratch);
    num total = square;
    for (size_t i = 0; i < count; i++) {
        num apart = num_xor(env, square, part.at[i]);
        if (i != absent) total = num_xor(env, total, num_xor(env, apart, num_dec(env, apart)));
    }
    env_tick(env, count);
    if (num_small(total)) arena_release(&env->scratch, mark);
    return total;
}

static struct fact grundy(struct part part, struct query query IGNORED) {
    num value = NUM(0);
    for (size_t i = 0; i < part.count; i++)
        value = num_xor(part.game->env, value, share(part, part.at[i], i, i));
    return exactly(value, NIMBER_BY_THEOREM);
}

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    num change = num_xor(env, part_know(part).value, goal.value);
    for (size_t coin = move->at ? size_clamp(move->at[1].bits + 1) : 0; coin < part.count; coin++) {
        num wanted = num_xor(env, change, share(part, part.at[coin], part.count, coin)), square = NUM(0);
        while (num_lt(square, part.at[coin])) {
            num wrong = num_xor(env, wanted, share(part, square, part.count, coin));
            *move = MOVE(env, num_sub(env, part.at[coin], square), NUM(coin));
            if (num_is(wrong, 0)) return STEP_FOUND;
            square = num_add(env, square, num_power(env, NUM(2), num_trailing_zeros(wrong)));
        }
    }
    return STEP_DONE;
}

static struct move read_move(struct part part, struct scan *scan, struct site site) {
    scan_word(scan, "slide");
    struct move move = take_move_read(part, scan, site);
    scan_word(scan, "left");
    return move;
}

static void write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    text_format(text, words ? _("slide %s left with %s") : "%s from %s", num_text(text->env, move.at[0]),
                site_text(part, size_clamp(site.first + move.at[1].bits), words));
}

static void explain(struct part part, struct explanation explanation) {
    text_format(explanation.text,
                _("Take the xor of the squares, and of d xor (d - 1) for the xor d of each two of them. Its "
                  "value is %s.\n"),
                num_brief(part.game->env, part_know(part).value));
}

const struct game_type welter_game = {
    .name = "welter",
    .aliases = "韦尔特",
    .title = N_("Welter's game"),
    FORM("welter $1", FIELD_OF(N_("Squares with a coin"), "2 5 7")),
    .usage = "welter N...",
    .summary =
        N_("Coins lie on different squares, numbered from 0. Move one to any lower square that is free."),
    .example = "welter 2 5 7",
    .reason = N_("the value is Welter's function of the squares, and value 0 loses"),
    .noun = N_("coin"),
    .shape = "slots",
    .flags = GAME_HEAPS | GAME_TAKES,
    .rules = {next, apply, .adopt = adopt},
    .notation = {.read_move = read_move, .write_move = write_move},
    .theory = {grundy, .next_to = next_to, .explain = explain},
};
