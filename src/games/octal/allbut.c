/* All-but subtraction games: take any amount but a few. The slots are those amounts, rising.
 *
 * The values have a period with a saltus (Angela Siegel); see sequence/period.c. As in any subtraction game,
 * misere Nim's rule applies (Ferguson). */
#include "games/games.h"
#include "games/octal/amounts.h"
#include "sequence/heap_game.h"

static unsigned allowed(const struct game *game, num *take) {
    *take = num_max(*take, NUM(1));
    for (size_t i = amount_place(game->param, game->param_count, *take);
         i < game->param_count && num_eq(game->param[i], *take); i++)
        *take = num_inc(game->env, *take);
    return LEAVE_NOTHING | LEAVE_ONE;
}

static bool largest(const struct game *game, num *take) {
    *take = game->param[game->param_count - 1];
    return true;
}

/* The largest heap below this one that has the value; false if none. */
static bool last_with(const struct sequence *sequence, num value, num *heap) {
    struct env *env = sequence->game->env;
    num below = *heap, saltus = NUM(sequence->saltus);
    bool found = false;
    for (size_t base = sequence->preperiod; base < sequence->preperiod + sequence->period; base++) {
        num rise = num_sub(env, value, NUM(stored_value(sequence, base)));
        env_tick(env, 16);
        if (num_lt(rise, NUM(0)) || !num_is(num_mod(env, rise, saltus), 0)) continue;
        num like = num_add(env, NUM(base), num_mul(env, num_div(env, rise, saltus), NUM(sequence->period)));
        if (num_lt(like, below) && (!found || num_lt(*heap, like))) *heap = like, found = true;
    }
    for (uint64_t n = num_min(below, NUM(sequence->period ? sequence->preperiod : sequence->count)).bits;
         !found && n--; env_tick(env, 1))
        if (num_is(value, stored_value(sequence, size_clamp(n)))) *heap = NUM(n), found = true;
    return found;
}

static enum step next_to(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    if (goal.quotient) return STEP_DECLINED;
    const struct sequence *sequence = sequence_covering(part.game, part.at[0]);
    move_begin(env, move, 2);
    for (num heap = num_sub(env, part.at[0], move->at[0]); last_with(sequence, goal.value, &heap);) {
        num take = move->at[0] = num_sub(env, part.at[0], heap);
        allowed(part.game, &take);
        if (num_eq(take, move->at[0])) return STEP_FOUND;
    }
    return STEP_DONE;
}

static void read_set(const struct game_type *type IGNORED, struct scan *scan, struct nums *slots) {
    amounts_read(scan, _("amounts such as 2,3,7"), slots);
}

static void write_set(const struct game *game, struct text *text) {
    text_add(text, "allbut:");
    amounts_write(game->param, game->param_count, text);
}

const struct game_type allbut_game = {
    .name = "allbut",
    .aliases = "all-but 禁取",
    .title = N_("All-but subtraction game"),
    FORM("allbut:$1 $2", FIELD_OF(N_("Amounts barred"), "2,3,7"), FIELD_OF(N_("Heaps"), "20")),
    .why = WHY_MEX,
    .usage = "allbut:SET N...",
    .summary = N_("Take any amount from one heap but those of the set."),
    .example = "allbut:2,3,7 10^18",
    .reason = SEQUENCE_REASON,
    .family = &(const struct heap_rule){.allowed = allowed, .largest = largest, .all_but = true},
    .flags = GAME_HEAPS | GAME_TAKES | GAME_TAME | GAME_SHRINKS | GAME_SEQUENCE,
    HEAP_RULE_HOOKS,
    SEQUENCE_VALUE_HOOKS,
    .notation.read_params = read_set,
    .notation.write_game = write_set,
    .theory.next_to = next_to,
};
