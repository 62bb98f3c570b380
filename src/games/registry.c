#include "games/games.h"

/* One row for each game, in the order in which they are listed. GAME(nim) stands for `nim_game`. */
#define EACH_GAME(GAME)                                                                                      \
    GAME(nim)                                                                                                \
    GAME(bash)                                                                                               \
    GAME(auction)                                                                                            \
    GAME(range)                                                                                              \
    GAME(wythoff)                                                                                            \
    GAME(fraenkel)                                                                                           \
    GAME(redistribute)                                                                                       \
    GAME(fibonacci)                                                                                          \
    GAME(kayles)                                                                                             \
    GAME(ring)                                                                                               \
    GAME(cram)                                                                                               \
    GAME(tiles)                                                                                              \
    GAME(queens)                                                                                             \
    GAME(kings)                                                                                              \
    GAME(chomp)                                                                                              \
    GAME(plates)                                                                                             \
    GAME(subtract)                                                                                           \
    GAME(allbut)                                                                                             \
    GAME(octal)                                                                                              \
    GAME(dawson)                                                                                             \
    GAME(dawson_kayles)                                                                                      \
    GAME(officers)                                                                                           \
    GAME(treblecross)                                                                                        \
    GAME(grundy)                                                                                             \
    GAME(lasker)                                                                                             \
    GAME(staircase)                                                                                          \
    GAME(moore)                                                                                              \
    GAME(euclid)                                                                                             \
    GAME(welter)                                                                                             \
    GAME(coins)                                                                                              \
    GAME(tartan)                                                                                             \
    GAME(graph)                                                                                              \
    GAME(tree)                                                                                               \
    GAME(hackenbush)                                                                                         \
    GAME(node_kayles)                                                                                        \
    GAME(arc_kayles)

#define DECLARE(name) extern const struct game_type name##_game;
#define ADDRESS(name) &name##_game,

EACH_GAME(DECLARE)
const struct game_type *const game_types[] = {EACH_GAME(ADDRESS) NULL};

const struct game_type *game_type_named(const char *name, size_t length) {
    for (const struct game_type *const *type = game_types; *type; type++)
        if (word_is(name, length, (*type)->name)) return *type;
    for (const struct game_type *const *type = game_types; *type; type++)
        if ((*type)->aliases && word_among(name, length, (*type)->aliases)) return *type;
    return NULL;
}
