/* The board search against a plain one over sets of moves, with each shortcut on and off; and against
 * published values. */
#include "base/platform.h"
#include "board/dominoes.h"
#include "board/searcher.h"

#include "solve/context.h"
#include "support.h"

enum { MOST_MOVES = 64, MOST_SIDE = 24, SLOTS = 1 << 19 };

enum kind { CRAM, TILES, QUEENS, KINGS, GAMES };

static const char *const names[GAMES] = {"cram", "tiles:2", "queens", "kings"};

/* Any placing game is a set of moves, each of which forbids some others. */
static struct {
    size_t count;
    int places[MOST_MOVES][4];
    uint64_t forbids[MOST_MOVES], keys[SLOTS];
    uint8_t values[SLOTS];
} plain;

static unsigned plain_value(uint64_t moves, bool misere) {
    size_t slot = moves * 0x9E3779B97F4A7C15 >> 45;
    if (!moves) return misere;
    if (plain.keys[slot] == moves) return plain.values[slot];
    uint64_t seen = 0;
    for (uint64_t rest = moves; rest; rest &= rest - 1)
        seen |= 1ULL << plain_value(moves & ~plain.forbids[__builtin_ctzll(rest)], misere);
    plain.keys[slot] = moves;
    return plain.values[slot] = (uint8_t)__builtin_ctzll(~seen);
}

static unsigned plain_answer(bool misere) {
    memset(plain.keys, 0, sizeof plain.keys);
    return plain_value(plain.count ? UINT64_MAX >> (64 - plain.count) : 0, misere);
}

static bool clash(enum kind game, const int *a, const int *b) {
    int rows = abs(a[0] - b[0]), columns = abs(a[1] - b[1]);
    if (game == QUEENS) return !rows || !columns || rows == columns;
    if (game == KINGS) return rows <= 1 && columns <= 1;
    return a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];
}

/* False if there are too many. */
static bool list_moves(enum kind game, bool free[MOST_SIDE][MOST_SIDE], size_t most) {
    plain.count = 0;
    for (int way = 0; way <= (game == CRAM); way++)
        for (int cell = 0; cell < MOST_SIDE * MOST_SIDE; cell++) {
            int place[4] = {cell / MOST_SIDE, cell % MOST_SIDE, game == TILES ? 2 : 1 + way,
                            game == TILES || (game == CRAM && !way) ? 2 : 1};
            bool fits = place[0] + place[2] <= MOST_SIDE && place[1] + place[3] <= MOST_SIDE;
            for (int i = 0; fits && i < place[2] * place[3]; i++)
                fits = free[place[0] + i / place[3]][place[1] + i % place[3]];
            if (fits && plain.count == most) return false;
            if (fits) memcpy(plain.places[plain.count++], place, sizeof place);
        }
    for (size_t i = 0; i < plain.count; i++) {
        plain.forbids[i] = 0;
        for (size_t j = 0; j < plain.count; j++)
            plain.forbids[i] |= (uint64_t)clash(game, plain.places[i], plain.places[j]) << j;
    }
    return true;
}

static const char *drawn(enum kind game, bool free[MOST_SIDE][MOST_SIDE], size_t rows, size_t columns) {
    char *text = string("%s %*s", names[game], (int)(rows * (columns + 1)), ""), *at = strchr(text, ' ') + 1;
    for (size_t row = 0; row < rows; row++, *at++ = row < rows ? '/' : ' ')
        for (size_t column = 0; column < columns; column++) *at++ = free[row][column] ? '.' : 'x';
    return text;
}

/* Dense boards, symmetric ones, and long thin paths whose box is too large for a key. */
static const char *random_board(enum kind game, size_t most_moves) {
    for (;;) {
        bool free[MOST_SIDE][MOST_SIDE] = {0}, path = !random_below(4), symmetric = !random_below(4);
        size_t rows = path ? MOST_SIDE : 1 + random_below(7),
               columns = path ? MOST_SIDE : 1 + random_below(11), holes = 3 + random_below(9);
        for (size_t cell = 0; !path && cell < rows * columns; cell++)
            free[cell / columns][cell % columns] = random_below(holes);
        for (size_t step = 0, row = 0, column = 0; path && step < 26 && row < 22 && column < 22;
             step++, *(random_below(2) ? &row : &column) += 1)
            for (size_t i = 0; i < (game == TILES ? 4 : 1); i++) free[row + i / 2][column + i % 2] = true;
        for (size_t cell = 0; symmetric && !path && cell < rows * columns; cell++)
            free[cell / columns][cell % columns] =
                free[rows - 1 - cell / columns][columns - 1 - cell % columns];
        if (!list_moves(game, free, most_moves) || plain.count < most_moves / 2) continue;
        return drawn(game, free, rows, columns);
    }
}

/* A staircase with lumps, across a box that is a few rows too tall for one word. */
static const char *tall_board(bool symmetric) {
    for (;;) {
        bool free[MOST_SIDE][MOST_SIDE] = {0};
        size_t columns = 3 + random_below(6), rows = 64 / columns + 1 + random_below(3);
        for (size_t row = 0, column = 0; row < rows && column < columns;) {
            free[row][column] = true;
            free[row][random_below(columns)] |= !random_below(2);
            ++*((column + 1) * rows < (row + 1) * columns ? &column : &row);
        }
        for (size_t cell = 0; symmetric && cell < rows * columns; cell++)
            free[cell / columns][cell % columns] |=
                free[rows - 1 - cell / columns][columns - 1 - cell % columns];
        if (list_moves(CRAM, free, 40)) return drawn(CRAM, free, rows, columns);
    }
}

static void set_search(unsigned without, const char *kernel, const char *threads) {
    engine_drop_caches(&context->engine);
    context->engine.without = without;
    OK(nimber_set(context, "kernel", kernel));
    OK(nimber_set(context, "threads", threads));
}

static void check_board(const char *board, unsigned value) {
    const nimber_move *move;
    size_t heap = random_below(4);
    CHECK(first_wins(string("%s + nim %zu", board, heap), 0) == (value != heap), "%s (%u)", board,
          context->engine.without);
    first_wins(board, NIMBER_VALUE);
    CHECK(strtoul(grundy_text(), NULL, 10) == value, "%s (%u)", board, context->engine.without);
    OK(nimber_answer_move(answer, &move));
    CHECK(move ? !first_wins(move_text(move, NIMBER_MOVE_TO), 0) : !value, "%s (%u): the move", board,
          context->engine.without);
}

TEST(random_boards_agree_with_plain_search) {
    const char *middle = nimber_set(context, "kernel", "avx2") == NIMBER_OK ? "avx2" : "auto";
    for (size_t round = 0; round < 160; round++) {
        size_t mark = strings_mark();
        enum kind game = round % GAMES;
        const char *board = random_board(game, game == CRAM ? 32 : game == QUEENS ? 30 : 24);
        unsigned value = plain_answer(false);
        for (unsigned off = 0; off <= SHORTCUTS + 1; off++) {
            set_search(off < SHORTCUTS ? 1U << off : 0,
                       off == SHORTCUTS ? "portable"
                       : off % 2        ? "auto"
                                        : middle,
                       "1");
            check_board(board, value);
        }
        if (round < 80)
            CHECK(first_wins(board, NIMBER_MISERE) == (plain_answer(true) != 0), "%s in misere play", board);
        forget_strings(mark);
    }
}

TEST(tall_cram_boards_agree_with_the_search_cell_by_cell) {
    for (size_t round = 0; round < 100 / THINNING; round++) {
        const char *board = tall_board(round % 3 == 0);
        set_search(SHORTCUT_PACKED, "auto", "1");
        first_wins(board, NIMBER_VALUE);
        unsigned value = (unsigned)strtoul(grundy_text(), NULL, 10);
        set_search(0, "auto", "1");
        check_board(board, value);
    }
}

TEST(threads_and_a_tiny_table_change_nothing) {
    for (size_t round = 0; round < 12; round += THINNING) {
        const nimber_move *move;
        const char *board = random_board(round < 8 ? CRAM : round % GAMES, round < 8 ? 48 : 56),
                   *shown = NULL;
        for (size_t way = 0; way < 4; way++) {
            set_search(way == 3                       ? SHORTCUT_PACKED
                       : way == 2 && plain.count < 40 ? SHORTCUT_GROWTH
                                                      : 0,
                       "auto", way ? "4" : "1");
            first_wins(board, NIMBER_VALUE);
            OK(nimber_answer_move(answer, &move));
            const char *found =
                string("%s %s", grundy_text(), move ? move_text(move, NIMBER_MOVE_TYPED) : "");
            assert_string_equal(found, shown = shown ? shown : found);
        }
    }
    set_search(0, "auto", "2");
}

/* The dominoes across fall into classes by flips, and a quarter turn gives those down. */
TEST(the_images_of_a_cram_option_have_one_key) {
    static struct option options[2 * MOST_CELLS];
    static struct shape shapes[2 * MOST_CELLS];
    struct transpositions table = {0};
    transpositions_grow(&context->env, &table, true, NULL);
    for (unsigned round = 0; round < 8; round++) {
        const struct packing *packing =
            dominoes_packing(round % 2 ? machine_kernel(KERNEL_AUTO) : KERNEL_PORTABLE);
        unsigned side = 5 + round / 2, keys = 0;
        struct shape square = shape_of_key(UINT64_MAX >> (64 - side * side), 0, (uint16_t)side);
        struct listing listing = {options, shapes};
        packing->pack(&square);
        packing->options(&square, &table, ANY_VALUE, &(struct killers){0}, &listing);
        assert_int_equal(listing.options - options, 2 * side * (side - 1));
        for (const struct option *option = options; option < listing.options; option++) {
            const struct option *first = options;
            while (!same_shape(first->parts, option->parts)) first++;
            keys += first == option;
        }
        assert_int_equal(keys, (side + 1) / 2 * (side / 2));
    }
    transpositions_clear(&context->env, &table);
}

extern const struct game_type cram_game;

TEST(a_seed_changes_the_search_and_not_the_value) {
    uint64_t searched[3];
    for (size_t seed = COUNT_OF(searched); seed--;) {
        set_search(0, "auto", "1");
        OK(nimber_set(context, "board-seed", string("%zu", 29 * seed)));
        first_wins("cram 5x6", NIMBER_VALUE);
        assert_string_equal(grundy_text(), "2");
        searched[seed] = searcher_of(regions_open(&context->engine, cram_game.family, 1))->search.searched;
    }
    assert_true(searched[0] != searched[1] && searched[1] != searched[2]);
}

TEST(published_values) {
    struct rows cram = read_rows("cram.tsv"), queens = read_rows("queens.tsv");
    for (const struct list *row = cram.at; row < cram.at + cram.count; row++)
        if (strtol(row->at[0], NULL, 10) * strtol(row->at[1], NULL, 10) <=
            (strcmp(row->at[0], "2") ? 39 : 54))
            check_board(string("cram %sx%s", row->at[0], row->at[1]),
                        (unsigned)strtoul(row->at[2], NULL, 10));
    for (const struct list *row = queens.at; row <= queens.at + 9; row++)
        check_board(string("queens %sx%s", row->at[0], row->at[0]), (unsigned)strtoul(row->at[1], NULL, 10));
}

TEST(attacking_pieces_mirror_at_any_size) {
    static const char *const boards[] = {"queens 10^20+1x10^30+1", "kings 10^20+1x999"};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        const nimber_move *move;
        const char *board = boards[i];
        for (size_t turn = 1; turn <= 3; turn++) {
            assert_true(first_wins(board, 0));
            assert_int_equal(nimber_answer_basis(answer), NIMBER_BY_SYMMETRY);
            OK(nimber_answer_move(answer, &move));
            board = after_move(move_text(move, NIMBER_MOVE_TO), string("%zu,%zu", 3 * turn, 7 * turn));
            assert_non_null(board);
        }
    }
    assert_false(first_wins("queens 40x41 1,2 + queens 41x40 40,1", 0));
}

/* Gale's and Thompson's boards with two winning bites, the smallest of which is 8 by 10. */
TEST(chomp_has_all_its_bites) {
    for (size_t rows = 1; rows <= 8; rows++)
        for (size_t columns = rows + (rows == 1); columns <= 10; columns++) {
            assert_true(first_wins(string("chomp %zux%zu", rows, columns), 0));
            assert_int_equal(winning_options().count, rows == 8 && columns == 10 ? 2 : 1);
        }
    first_wins("chomp 10^9x10^9", 0);
    assert_string_equal(list_item(winning_options(), 0), "chomp 1x1000000000 999999999x1");
    assert_string_equal(printed("chomp 4, 4, 2, 0"), "chomp 4 4 2");
}

TEST(limits_say_what_is_known) {
    struct run run = shell("nimber solve cram 7x8 --value --time 1");
    CHECK(run.status == 3 && strstr(run.err, "the value is not 0"), "%s", run.err);
    run = shell("timeout --preserve-status -s INT 1 nimber solve cram 7x8 --value");
    CHECK(run.status == 130 && strstr(run.err, "the value is not 0"), "%s", run.err);
    run = shell("nimber solve cram 5x7 --value --memory 500K");
    CHECK(run.status == 0 && strstr(run.out, "Value:    1"), "%s", run.err);
}

/* A strip is a heap of an octal game. */
TEST(boards_of_more_cells_than_a_shape) {
    static const char *const twins[][2] = {{"cram 1x171", "0.07 171"},
                                           {"kings 150x1", "0.137 150"},
                                           {"tiles:3 3x150", "0.007 150"},
                                           {"kings 2x100", "0.137 100"},
                                           {"cram 1x300 1,140", "0.07 139 160"}};
    for (size_t i = 0; i < COUNT_OF(twins); i++) {
        first_wins(twins[i][1], NIMBER_VALUE);
        check_board(twins[i][0], (unsigned)strtoul(grundy_text(), NULL, 10));
    }
}

TEST(bad_boards_are_named) {
    static const struct {
        const char *board;
        nimber_status status;
        const char *words;
    } cases[] = {{"queens 4x4 1,1 3,3", NIMBER_BAD_INPUT, "attack each other"},
                 {"kings 4x4 1,1 1,1", NIMBER_BAD_INPUT, "overlap"},
                 {"kings 4x4 1,1 1,1-2,2", NIMBER_BAD_INPUT, "overlap"},
                 {"kings 4x4 5,1", NIMBER_BAD_INPUT, "off the board"},
                 {"queens Q../..", NIMBER_BAD_INPUT, "ragged"},
                 {"chomp 2 3", NIMBER_BAD_INPUT, "longer"},
                 {"chomp 0x3", NIMBER_BAD_INPUT, "corner"},
                 {"queens 40x40", NIMBER_TOO_LARGE, "too large"},
                 {"kings 10^9x10^9", NIMBER_TOO_LARGE, "too large"},
                 {"chomp 99 98 5x50 3", NIMBER_TOO_LARGE, "too large"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        nimber_status status = nimber_position_read(position, cases[i].board);
        if (status == NIMBER_OK) status = nimber_solve(answer, position, 0);
        CHECK(status == cases[i].status && strstr(nimber_message(context), cases[i].words), "%s: %s",
              cases[i].board, nimber_message(context));
    }
    assert_string_equal(printed("queens Q.x/.../xx."), "queens 3x3 1,1 1,3-1,3 3,1-3,2");
    assert_null(after_move("queens 4x4 1,1", "4,4"));
}

RUN_TESTS(CASE(random_boards_agree_with_plain_search),
          CASE(tall_cram_boards_agree_with_the_search_cell_by_cell),
          CASE(threads_and_a_tiny_table_change_nothing), CASE(the_images_of_a_cram_option_have_one_key),
          CASE(a_seed_changes_the_search_and_not_the_value), CASE(published_values),
          CASE(attacking_pieces_mirror_at_any_size), CASE(chomp_has_all_its_bites),
          CASE(limits_say_what_is_known), CASE(boards_of_more_cells_than_a_shape), CASE(bad_boards_are_named))
