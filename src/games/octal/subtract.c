/* Subtraction games: take an amount from a set. The first slot says which kind of set, and a finite one's
 * amounts follow, rising.
 *
 * A heap of value 0 that has a move has one to value 1 (Ferguson), so misere Nim's rule applies. */
#include "games/games.h"
#include "games/golden.h"
#include "games/octal/amounts.h"
#include "sequence/heap_game.h"

enum { FINITE, SQUARES, PRIMES, FIBONACCI };

static const char *const set_names[] = {
    [SQUARES] = "squares", [PRIMES] = "primes", [FIBONACCI] = "fibonacci"};

static bool next_listed(const struct game *game, num *take) {
    size_t low = 1 + amount_place(game->param + 1, game->param_count - 1, *take);
    if (low < game->param_count) *take = game->param[low];
    return low < game->param_count;
}

static unsigned allowed(const struct game *game, num *take) {
    struct env *env = game->env;
    num below = num_dec(env, num_max(*take, NUM(1)));
    switch (game->param[0].bits) {
    case SQUARES: *take = num_square(env, num_inc(env, num_isqrt(env, below))); break;
    case PRIMES: *take = num_next_prime(env, below); break;
    case FIBONACCI: *take = fibonacci_ceiling(env, num_inc(env, below)); break;
    default:
        if (!next_listed(game, take)) return 0;
    }
    return LEAVE_NOTHING | LEAVE_ONE;
}

static bool largest(const struct game *game, num *take) {
    *take = game->param[game->param_count - 1];
    return num_is(game->param[0], FINITE);
}

static void read_set(const struct game_type *type, struct scan *scan, struct nums *slots) {
    (void)type;
    struct env *env = scan->env;
    size_t kind = FIBONACCI;
    while (kind != FINITE && !scan_word(scan, set_names[kind])) kind--;
    PUSH(&env->scratch, slots, NUM(kind));
    if (kind == FINITE)
        amounts_read(scan, _("amounts such as 1,3,4, or squares, primes or fibonacci"), slots);
}

static void write_set(const struct game *game, struct text *text) {
    text_format(text, "subtract:%s", num_is(game->param[0], FINITE) ? "" : set_names[game->param[0].bits]);
    amounts_write(game->param + 1, game->param_count - 1, text);
}

const struct game_type subtract_game = {
    .name = "subtract",
    .aliases = "减法",
    .title = N_("Subtraction game"),
    FORM("subtract:$1 $2", FIELD_OF(N_("Amounts allowed"), "1,3,4"), FIELD_OF(N_("Heaps"), "20")),
    .why = WHY_MEX,
    .usage = "subtract:SET N...",
    .summary = N_("Take an amount from the set: a list such as 1,3,4, or squares, primes or fibonacci."),
    .example = "subtract:1,3,4 10^18",
    .move_example = "3 from 1",
    .family = &(const struct heap_rule){.allowed = allowed, .largest = largest},
    .flags = GAME_HEAPS | GAME_TAKES | GAME_TAME | GAME_SHRINKS | GAME_SEQUENCE,
    .notation.read_params = read_set,
    .notation.write_game = write_set,
    SEQUENCE_HOOKS,
};
