/* Staircase Nim: move any number from a stair to the one before it. A move is the take and the stair's index.
 *
 * Every move changes exactly one odd stair, and any odd stair can be lowered at will; so the value is their
 * xor. With floor=yes the first number is the floor, which is stair 0. */
#include "games/games.h"

enum { TAKE, STAIR, TOTAL, SEARCHED_COUNTERS = 2000 };

static size_t floors(struct part part) { return num_size(part.game->param[0]); }
static bool is_odd(struct part part, size_t index) { return index % 2 == floors(part); }

static const char *open_game(struct game *game) {
    game->reason = num_is(game->param[0], 1) ? N_("the first number is the floor, and the position loses "
                                                  "when the 2nd, 4th... numbers xor to 0")
                                             : N_("counters leave from the first stair, and the position "
                                                  "loses when the 1st, 3rd... xor to 0; if "
                                                  "the first number is the floor, write staircase:floor=yes");
    return NULL;
}

static bool next(struct part part, struct move *move) {
    if (move_begin(part.game->env, move, 2)) move->at[STAIR] = NUM(floors(part));
    return heap_take_next(part, move);
}

static const char *apply(struct part part, struct move move, struct part *left) {
    struct env *env = part.game->env;
    size_t stair = num_size(move.at[STAIR]);
    if (stair < floors(part)) return _("nothing moves from the floor");
    const char *complaint = heap_take(part, move, left);
    if (stair) ((num *)left->at)[stair - 1] = num_add(env, part.at[stair - 1], move.at[TAKE]);
    return complaint;
}

static struct fact grundy(struct part part, struct query query IGNORED) {
    struct xor_total total = {0};
    for (size_t i = floors(part); i < part.count; i += 2) xor_total_add(part.game->env, &total, part.at[i]);
    return exactly(xor_total_value(part.game->env, &total), NIMBER_BY_THEOREM);
}

/* The cursor keeps what the xor must change by. An odd stair falls by its own move, and rises by the next's.
 */
static enum step next_to(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    size_t stair = move->at ? size_clamp(move->at[STAIR].bits + 1) : floors(part);
    if (move_begin(env, move, 3)) move->at[TOTAL] = num_xor(env, part_know(part).value, goal.value);
    for (; stair < part.count; stair++) {
        bool odd = is_odd(part, stair);
        num from = part.at[stair - !odd];
        if (num_bit_length(move->at[TOTAL]) > num_bit_length(num_max(from, part.at[stair])) + 1) continue;
        num to = num_xor(env, from, move->at[TOTAL]),
            take = odd ? num_sub(env, from, to) : num_sub(env, to, from);
        if (num_le(take, NUM(0)) || num_lt(part.at[stair], take)) continue;
        move->at[TAKE] = take;
        move->at[STAIR] = NUM(stair);
        return STEP_FOUND;
    }
    return STEP_DONE;
}

static struct part canonical(struct part part) {
    num *at = arena_copy(&part.game->env->scratch, part.at, part.count * sizeof *at);
    if (floors(part)) at[0] = NUM(0);
    return (struct part){part.game, part.count, at};
}

static uint64_t size(struct part part) {
    uint64_t moves = 0;
    for (size_t i = floors(part); i < part.count && moves <= SEARCHED_COUNTERS; i++)
        moves += (i + 1 - floors(part)) * num_min(part.at[i], NUM(SEARCHED_COUNTERS + 1)).bits;
    return moves;
}

static struct move read_move(struct part part, struct scan *scan, struct site site) {
    scan_word(scan, "move");
    num take = take_read(scan);
    if (!site.named && part.count > 1 + floors(part))
        env_fail(scan->env, NIMBER_BAD_INPUT, _("say where from, as in \"2 from 1\""));
    if (!scan_word(scan, "down") && scan_word(scan, "off"))
        scan_word(scan, "the"), scan_word(scan, "staircase");
    return MOVE(scan->env, take, NUM(site.named ? site.named - site.first : part.count - 1));
}

static void write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    text_format(text,
                !words                      ? "%s from %s"
                : num_is(move.at[STAIR], 0) ? _("move %s from %s off the staircase")
                                            : _("move %s from %s down"),
                num_text(text->env, move.at[TAKE]),
                site_text(part, size_clamp(site.first + move.at[STAIR].bits), words));
}

static void view(struct part term, struct view *view) {
    view->caption = floors(term) ? _("the first is the floor") : _("counters move down to the stair before");
}

static void groups(struct part part, size_t heap, bool misere, struct nums *found) {
    if (!misere && heap % 2 == floors(part)) binary_groups(part, heap, misere, found);
}

static void explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    struct nums odd = {0};
    for (size_t i = floors(part); i < part.count; i += 2) PUSH(&env->scratch, &odd, part.at[i]);
    text_add(explanation.text, floors(part) ? _("The first number is the floor, from which nothing moves.\n")
                                            : _("Counters that move from the first stair leave the game.\n"));
    text_add(explanation.text,
             _("What is moved onto an odd stair can be moved on at once, so only the odd stairs "
               "count, as Nim heaps: "));
    text_brief_list(explanation.text, odd.at, odd.count, " xor ");
    if (odd.count == 1)
        text_add(explanation.text, _(", and no other.\n"));
    else
        text_format(explanation.text, odd.count ? _(" = %s.\n") : _("there are none, so the value is %s.\n"),
                    num_brief(env, part_know(part).value));
}

const struct game_type staircase_game = {
    .name = "staircase",
    .aliases = "staircase-nim 阶梯",
    .title = N_("Staircase Nim"),
    FORM("staircase $1", FIELD_OF(N_("Stairs, from the lowest"), "3 4 5 6")),
    .why = N_("Every move changes exactly one odd stair, so it changes their xor. And any odd stair can be "
              "lowered at will, as a Nim heap can."),
    .usage = "staircase[:floor=yes] N...",
    .summary =
        N_("Move any number from a stair to the one before it; from the first they leave the game. With "
           "floor=yes the first number is the floor, from which nothing moves."),
    .example = "staircase 3 4 5 6",
    .move_example = "2 from 3",
    .noun = N_("stair"),
    .reason = N_("a position loses when its odd stairs xor to 0"),
    PARAMS(
        {.name = "floor", .kind = PARAM_CHOICE, .choices = {"no", "yes"}, .optional = true, .by_name = true}),
    .theory.groups = groups,
    .flags = GAME_HEAPS | GAME_TAKES,
    .rules.open = open_game,
    .rules.next = next,
    .rules.apply = apply,
    .notation.view = view,
    .notation.read_move = read_move,
    .notation.write_move = write_move,
    .theory.value = grundy,
    .theory.next_to = next_to,
    .theory.canonical = canonical,
    .rules.size = size,
    .rules.search_limit = SEARCHED_COUNTERS,
    .theory.explain = explain,
};
