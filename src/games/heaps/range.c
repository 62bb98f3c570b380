/* Take A to B from one heap. A heap below A is dead, or with rest=taken is taken whole.
 *
 * With dead heaps the values run 0, 1, 2... in blocks of A and start again every A + B, so the value is
 * (n mod (A + B)) div A. A heap n whose rest is taken plays as a heap n + A - 1 whose rest is dead. */
#include "games/games.h"

static num low(struct part part) { return part.game->param[0]; }
static num high(struct part part) { return part.game->param[1]; }
static bool rest_taken(struct part part) { return num_is(part.game->param[2], 1); }
static num cycle(struct part part) { return num_add(part.game->env, low(part), high(part)); }
static num most_take(struct part part) { return num_min(high(part), part.at[0]); }

static num least_take(struct part part) {
    return rest_taken(part) ? num_max(NUM(1), num_min(low(part), part.at[0])) : low(part);
}

/* The heap with a dead rest that plays as this one. */
static num shifted(struct part part) {
    struct env *env = part.game->env;
    return rest_taken(part) ? num_add(env, part.at[0], num_dec(env, low(part))) : part.at[0];
}

static const char *open_game(struct game *game) {
    return num_le(game->param[0], game->param[1]) ? NULL : _("range:A,B needs A to be at most B");
}

static bool next(struct part part, struct move *move) {
    return take_next(part.game->env, move, least_take(part), most_take(part));
}

static const char *apply(struct part part, struct move move, struct part *left) {
    const char *complaint =
        take_complaint(part.game->env, move.at[0], part.at[0], least_take(part), high(part));
    if (!complaint) *left = TERM(part.game, num_sub(part.game->env, part.at[0], move.at[0]));
    return complaint;
}

static struct fact grundy(struct part part, struct query query IGNORED) {
    struct env *env = part.game->env;
    return exactly(num_div(env, num_mod(env, shifted(part), cycle(part)), low(part)), NIMBER_BY_THEOREM);
}

static struct period period(const struct game *game) {
    return (struct period){NUM(0), num_add(game->env, game->param[0], game->param[1]), NUM(0)};
}

static bool largest_take(const struct game *game, num *take) { return *take = game->param[1], true; }

/* The remainders that have a value: from `start` up to, and without, `end`. */
struct block {
    num start, end;
};

static struct block block_of(struct part part, num value) {
    struct env *env = part.game->env;
    num start = num_min(num_mul(env, value, low(part)), cycle(part));
    return (struct block){start, num_min(num_add(env, start, low(part)), cycle(part))};
}

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    struct block block = block_of(part, goal.value);
    if (num_eq(block.start, block.end) || !next(part, move)) return STEP_DONE;
    num remainder = num_mod(env, num_sub(env, shifted(part), move->at[0]), cycle(part));
    if (num_lt(remainder, block.start)) remainder = num_add(env, remainder, cycle(part));
    if (num_le(block.end, remainder))
        move->at[0] = num_add(env, move->at[0], num_inc(env, num_sub(env, remainder, block.end)));
    return num_le(move->at[0], most_take(part)) ? STEP_FOUND : STEP_DONE;
}

/* How many numbers below `bound` have a remainder in the block. */
static num count_below(struct part part, struct block block, num bound) {
    struct env *env = part.game->env;
    num whole = num_mul(env, num_div(env, bound, cycle(part)), num_sub(env, block.end, block.start));
    num last = num_max(block.start, num_min(block.end, num_mod(env, bound, cycle(part))));
    return num_add(env, whole, num_sub(env, last, block.start));
}

static bool count_to(struct part part, struct goal goal, num *count) {
    struct env *env = part.game->env;
    struct block block = block_of(part, goal.value);
    *count = NUM(0);
    if (num_le(least_take(part), most_take(part)))
        *count = num_sub(
            env, count_below(part, block, num_inc(env, num_sub(env, shifted(part), least_take(part)))),
            count_below(part, block, num_sub(env, shifted(part), most_take(part))));
    return true;
}

static bool skip_winners(struct game *game, bool misere, struct box box, num *at) {
    struct env *env = game->env;
    struct part part = {game, 1, at};
    if (box.count > 1 || num_is(part_know(part).value, misere)) return true;
    *at = num_add(env, *at,
                  num_mod(env, num_sub(env, block_of(part, NUM(misere)).start, shifted(part)), cycle(part)));
    return true;
}

static void groups(struct part part, size_t heap, bool misere IGNORED, struct nums *found) {
    equal_groups(part.game->env, part.at[heap], cycle(part), found);
}

static void explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    const char *round = num_brief(env, cycle(part)), *least = num_brief(env, low(part));
    const char *heap = num_brief(env, shifted(part));
    const char *remainder = num_brief(env, num_mod(env, shifted(part), cycle(part)));
    if (rest_taken(part))
        text_format(explanation.text,
                    _("As the rest is taken whole, this plays like %s + %s - 1 = %s with a dead rest.\n"),
                    num_brief(env, part.at[0]), least, heap);
    text_format(explanation.text, _("%s = %s * %s + %s, so the value is the remainder %s div %s = %s.\n"),
                heap, num_brief(env, num_div(env, shifted(part), cycle(part))), round, remainder, remainder,
                least, num_brief(env, part_know(part).value));
    if (!explanation.alone || explanation.misere) return;
    text_format(explanation.text,
                _("A take of k can always be answered by %s - k, so the remainders below %s lose.\n"), round,
                least);
    if (explanation.move)
        text_format(explanation.text, _("Taking %s from %s leaves the remainder %s.\n"),
                    num_brief(env, explanation.move->at[0]), heap,
                    num_brief(env, num_mod(env, shifted(part_after(part, *explanation.move)), cycle(part))));
}

const struct game_type range_game = {
    .name = "range",
    .aliases = "区间取子",
    .title = N_("Take A to B"),
    FORM("range:$1,$2 $3", FIELD_OF(N_("Least to take"), "2"), FIELD_OF(N_("Most to take"), "4"),
         FIELD_OF(N_("Heaps"), "15")),
    .why = N_("Cut the remainders modulo A + B into blocks of A. A move changes the remainder by at least A, "
              "either way round, so it leaves its block. And it can reach every earlier block. So a block's "
              "number is its value."),
    .usage = "range:A,B[,rest=taken] N...",
    .summary = N_("Take A to B from one heap. A heap below A is dead, or with rest=taken is taken whole."),
    .example = "range:2,4 15",
    .reason = N_("values run in blocks of A and repeat every A+B, and a position loses when they xor to 0"),
    PARAMS({.name = "a"}, {.name = "b"},
           {.name = "rest",
            .kind = PARAM_CHOICE,
            .choices = {"dead", "taken"},
            .optional = true,
            .by_name = true}),
    .theory.groups = groups,
    .flags = GAME_HEAPS | GAME_TAKES | GAME_TAME | GAME_SHRINKS,
    .width = 1,
    .rules.open = open_game,
    .theory.as_rule = "require a <= b; move [$1-t] for t in a..b; move [0] if rest and 0 < $1 < a",
    .rules.next = next,
    .rules.apply = apply,
    .theory.value = grundy,
    .theory.skip_winners = skip_winners,
    .theory.period = period,
    .theory.largest_take = largest_take,
    .theory.next_to = next_to,
    .theory.count_to = count_to,
    .theory.explain = explain,
};
