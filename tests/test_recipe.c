/* The game that docs/architecture.md writes out, with only the required hooks. The linker registers it. */
#include "games/games.h"
#include "support.h"

extern const struct game_type corner_game;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
const struct game_type *__real_game_type_named(const char *name, size_t length),
    *__wrap_game_type_named(const char *name, size_t length);

const struct game_type *__wrap_game_type_named(const char *name, size_t length) {
    return word_is(name, length, corner_game.name) ? &corner_game : __real_game_type_named(name, length);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

enum { SIDE = 7 };

/* The king loses on even rows and columns; in misere play that is turned round along the edges. */
static bool loses(size_t row, size_t column, unsigned flags) {
    if (flags & NIMBER_MISERE && (!row || !column)) return (row + column) % 2;
    return row % 2 == 0 && column % 2 == 0;
}

static bool keep_cells(void *user, const int64_t *cells, size_t count) {
    int64_t **end = user;
    memcpy(*end, cells, count * sizeof *cells);
    *end += count;
    return true;
}

TEST(it_is_solved_explained_and_tabulated) {
    for (unsigned flags = 0; flags <= NIMBER_MISERE; flags++) {
        int64_t cells[SIDE * SIDE], *end = cells;
        OK(nimber_table_cells(context, "corner 0..6 0..6", flags, keep_cells, &end));
        for (size_t i = 0; i < COUNT_OF(cells); i++) {
            const char *text = string("corner %zu %zu", i / SIDE, i % SIDE), *explanation;
            bool wins = !loses(i / SIDE, i % SIDE, flags);
            CHECK(first_wins(text, flags) == wins && (cells[i] != 0) == wins, "%s (%u)", text, flags);
            OK(nimber_answer_explain(answer, &explanation));
            CHECK(strstr(explanation, i ? "Its options" : "no move"), "%s: %s", text, explanation);
        }
    }
}

/* The winner's moves are typed back in, against random replies. */
TEST(it_is_played_alone_and_in_a_sum) {
    static const char *const starts[] = {"corner 9 6", "corner 4 6", "corner 3 4 2 2 + nim 2"};
    for (size_t i = 0; i < 2 * COUNT_OF(starts); i++) {
        const char *text = printed(starts[i / 2]);
        unsigned flags = i % 2 ? NIMBER_MISERE : 0;
        bool winner_to_move = first_wins(text, flags);
        assert_int_equal(winner_to_move, flags ? oracle(text).misere_wins : oracle(text).grundy != 0);
        for (const nimber_move *move; options_of(text).count; winner_to_move = !winner_to_move) {
            first_wins(text, flags);
            OK(nimber_answer_move(answer, &move));
            text = winner_to_move ? after_move(text, move_text(move, NIMBER_MOVE_TYPED))
                                  : list_random(options_of(text));
        }
        assert_int_equal(winner_to_move, flags == NIMBER_MISERE);
    }
    assert_null(after_move("corner 3 3", "to 1 3"));
}

RUN_TESTS(CASE(it_is_solved_explained_and_tabulated), CASE(it_is_played_alone_and_in_a_sum))
