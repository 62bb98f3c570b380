/* Lasker's Nim: take any number from a heap, or split it in two.
 *
 * The value is the heap, except that 4k + 3 and 4k + 4 trade places (Sprague). The takes give the values of
 * all smaller heaps. A split adds a new one only for a heap 4k + 3, where 1 and 4k + 2 make 4k + 3. */
#include "games/games.h"
#include "sequence/heap_game.h"

enum { LISTED_COUNTERS = 1 << 16 };

static unsigned allowed(const struct game *game, num *take) {
    (void)game;
    return num_is(*take, 0) ? LEAVE_TWO : LEAVE_NOTHING | LEAVE_ONE;
}

/* Its own inverse. */
static num traded(struct env *env, num heap) {
    if (num_is(heap, 0) || num_bit(heap, 0) != num_bit(heap, 1)) return heap;
    return num_bit(heap, 0) ? num_inc(env, heap) : num_dec(env, heap);
}

static struct fact grundy(struct part part, struct query query IGNORED) {
    return exactly(traded(part.game->env, part.at[0]), NIMBER_BY_THEOREM);
}

/* The winning splits are listed by trying each. */
static uint64_t effort(struct part part) {
    return num_le(part.at[0], NUM(LISTED_COUNTERS)) ? 0 : EFFORT_CHEAP + 1;
}

static bool pick(struct part part, struct goal goal, struct move *move) {
    struct env *env = part.game->env;
    if (!effort(part) || num_le(part_know(part).value, goal.value)) return false;
    num heap = traded(env, goal.value);
    *move = num_lt(heap, part.at[0]) ? MOVE(env, num_sub(env, part.at[0], heap), NUM(0))
                                     : MOVE(env, NUM(0), NUM(1));
    return true;
}

static struct period period(const struct game *game) {
    (void)game;
    return (struct period){NUM(1), NUM(4), NUM(4)};
}

static void explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    text_format(explanation.text,
                _("A heap's value is its size, but 4k + 3 and 4k + 4 trade places: %s has value %s.\n"),
                num_brief(env, part.at[0]), num_brief(env, part_know(part).value));
}

const struct game_type lasker_game = {
    .name = "lasker",
    .aliases = "拉斯克",
    .title = N_("Lasker's Nim"),
    FORM("lasker $1", FIELD_OF(N_("Heaps"), "3 4 6")),
    .why = N_("The takes give the values of all smaller heaps. Modulo 4, a split can add the next missing "
              "value only to a heap 4k + 3, where the split into 1 and 4k + 2 does."),
    .usage = "lasker N...",
    .summary = N_("Take any number from one heap, or split a heap in two."),
    .example = "lasker 3 4 6",
    .move_example = N_("2 from 1, or split 3 from 1"),
    .reason = N_("a heap's value is its size, but 4k+3 and 4k+4 trade places"),
    .family = &(const struct heap_rule){.allowed = allowed},
    .gesture = "split",
    .flags = GAME_HEAPS | GAME_TAKES,
    HEAP_RULE_HOOKS,
    .theory.value = grundy,
    .theory.effort = effort,
    .theory.pick = pick,
    .theory.period = period,
    .rules.search_limit = SPLIT_SEARCH_LIMIT,
    .theory.explain = explain,
};
