#include "games/games.h"

extern const struct game_type bash_game, auction_game, range_game, wythoff_game, nim_game, redistribute_game,
    fibonacci_game, plates_game, cram_game, tiles_game, ring_game, subtract_game, dawson_game,
    dawson_kayles_game, officers_game, grundy_game, lasker_game, staircase_game, moore_game, euclid_game,
    queens_game, kings_game, chomp_game;

const struct game_type *const game_types[] = {
    &nim_game,     &bash_game,         &auction_game,       &range_game,
    &wythoff_game, &redistribute_game, &fibonacci_game,     &kayles_game,
    &ring_game,    &cram_game,         &tiles_game,         &queens_game,
    &kings_game,   &chomp_game,        &plates_game,        &subtract_game,
    &octal_game,   &dawson_game,       &dawson_kayles_game, &officers_game,
    &grundy_game,  &lasker_game,       &staircase_game,     &moore_game,
    &euclid_game,  &graph_game,        &tree_game,          NULL};

const struct game_type *game_type_named(const char *name, size_t length) {
    for (const struct game_type *const *type = game_types; *type; type++)
        if (word_is(name, length, (*type)->name)) return *type;
    for (const struct game_type *const *type = game_types; *type; type++)
        if ((*type)->aliases && word_among(name, length, (*type)->aliases)) return *type;
    return NULL;
}
