/* Every registered game against plain search, on all its small positions and in sums, in both plays. The
 * positions are made from a game's parameters and shape, so a new game is covered without a line here. */
#include <unistd.h>

#include "games/coins/turns.h"
#include "games/games.h"
#include "sequence/heap_game.h"
#include "solve/answer.h"
#include "support.h"

enum { POOL = 60, SUMS = 700 / THINNING };

static struct list move_pool; /* typed moves seen in other positions of the game */

/* Random edge lists in which every edge leads to a lower vertex; for a tree, just one from each. */
static void add_files(const struct game_type *type, struct list *games) {
    bool tree = strcmp(type->name, "tree") == 0, directed = tree || type->theory.graph;
    for (size_t file = 0; file < 6; file++) {
        const char *edges = "";
        for (size_t vertex = 1; vertex < 7; vertex++)
            for (size_t count = directed ? 1 + random_below(tree ? 1 : 4) : 1 + (vertex == 1 + file % 5);
                 count--;)
                edges = string(directed ? "%s%zu -> %zu\n" : "%s%zu -- %zu\n", edges, vertex,
                               random_below(vertex));
        list_add(games, string("%s:%s", type->name, write_file(string("%s%zu", type->name, file), edges)));
    }
}

/* Every choice of small parameters that the game accepts. */
static void add_games(const struct game_type *type, size_t index, const char *text, struct list *games) {
    static const char *const own_params[] = {
        "1",      "1,3,4",     "2,3",         "2,4,7",       "squares",
        "primes", "fibonacci", "0.1",         "0.137",       "0.04",
        "0.156",  "0.0",       "4.0",         "4.72",        "0.3F",
        "8.07",   "0.8",       "ruler,twins", "turnips,sym", "turtles,triplets,first=0"};
    for (size_t i = 0; type->notation.read_params && i < COUNT_OF(own_params); i++)
        if (nimber_position_read(position, string("%s:%s none", text, own_params[i])) == NIMBER_OK)
            list_add(games, string("%s:%s", text, own_params[i]));
    for (const struct coin_kind *kind = coin_kinds; type == &coins_game && kind->name; kind++)
        list_add(games, string("%s:%s%s", text, kind->name, (kind - coin_kinds) % 3 ? "" : ",first=0"));
    if (index == type->param_count) {
        if (nimber_position_read(position, string("%s none", text)) == NIMBER_OK) list_add(games, text);
        return;
    }
    static const char *const numbers[] = {"0", "1", "2", "3", "5", NULL};
    const struct param *param = &type->params[index];
    const char *const *values = param->kind == PARAM_CHOICE ? param->choices : numbers;
    for (; *values; values++)
        add_games(type, index + 1, string("%s%c%s=%s", text, index ? ',' : ':', param->name, *values), games);
}

static void add_if_valid(struct list *positions, const char *text) {
    if (nimber_position_read(position, text) == NIMBER_OK) list_add(positions, text);
}

static void add_numbers(const char *text, size_t count, size_t most, struct list *positions) {
    if (!count) add_if_valid(positions, text);
    for (size_t n = 0; count && n <= most; n++)
        add_numbers(string("%s %zu", text, n), count - 1, most, positions);
}

static void add_drawings(const char *game, size_t rows, size_t columns, struct list *positions) {
    for (size_t cover = 0; cover < (size_t)1 << rows * columns; cover++) {
        const char *text = string("%s ", game);
        for (size_t cell = 0; cell < rows * columns; cell++)
            text =
                string("%s%s%c", text, cell && cell % columns == 0 ? "/" : "", cover >> cell & 1 ? '#' : '.');
        add_if_valid(positions, text);
    }
}

/* Rising lists of heads, in which a coin of a grid is two numbers. */
static void add_heads(const char *game, bool grid, struct list *positions) {
    for (size_t heads = 0; heads < 64; heads++) {
        const char *text = game;
        for (size_t coin = 0; coin < 6; coin++)
            if (heads >> coin & 1)
                text = grid ? string("%s %zu %zu", text, 2 + coin / 3, 1 + coin % 3)
                            : string("%s %zu", text, 1 + coin);
        add_if_valid(positions, heads ? text : string("%s none", game));
    }
}

static struct list small_positions(const struct game_type *type, const char *game) {
    /* For each count of numbers; the oracle's work grows much faster where heaps can split. */
    static const size_t most[2][5] = {{0, 16, 7, 4, 2}, {0, 11, 5, 3, 1}};
    bool splits = type->rules.next == heap_next && !(type->flags & GAME_TAME);
    struct list positions = {0};
    if (type->shape && strcmp(type->shape, "coins") == 0)
        return add_heads(game, type != &coins_game, &positions), positions;
    add_if_valid(&positions, string("%s none", game));
    for (size_t count = 1; !type->notation.read && count < COUNT_OF(*most); count++)
        add_numbers(game, count, most[splits][count], &positions);
    for (size_t count = 1; type->theory.graph && count <= 2; count++) add_numbers(game, count, 6, &positions);
    if (type->notation.load && !type->theory.graph) add_if_valid(&positions, game);
    for (size_t i = 0;
         type->notation.load && !type->theory.graph && i < positions.count && positions.count < 25; i++) {
        struct list options = options_of(list_item(positions, i));
        for (size_t j = 0; j < options.count; j++) list_add(&positions, options.at[j]);
    }
    for (size_t count = 1; type->shape && strcmp(type->shape, "bar") == 0 && count <= 4; count++)
        add_numbers(game, count, 4, &positions);
    if (!(type->flags & GAME_DRAWN)) return positions;
    for (size_t rows = 0; rows <= 7; rows++)
        for (size_t columns = 0; columns <= 7; columns++) {
            const char *empty = string("%s %zux%zu", game, rows, columns);
            size_t moves = options_of(empty).count;
            if (moves <= (moves == rows * columns ? 6 : 24)) add_if_valid(&positions, empty);
        }
    add_drawings(game, 3, 3, &positions);
    add_drawings(game, 2, 4, &positions);
    return positions;
}

static void check_notation(const char *text, struct list options) {
    assert_string_equal(printed(text), text);
    nimber_position *stepped = nimber_position_new(context);
    OK(nimber_position_read(stepped, text));
    const nimber_move *move = NULL;
    for (size_t i = 0; i < options.count; i++) {
        OK(nimber_position_next(stepped, &move));
        CHECK(!list_has((struct list){options.at, i}, options.at[i]), "%s: %s comes twice", text,
              options.at[i]);
        assert_string_equal(printed(options.at[i]), options.at[i]);
        for (nimber_move_form form = NIMBER_MOVE_TYPED; form <= NIMBER_MOVE_WORDS; form++) {
            const char *typed = move_text(move, form), *left = after_move(text, typed);
            CHECK(left && strcmp(left, options.at[i]) == 0, "%s: %s reads back as %s", text, typed, left);
        }
        if (random_below(8)) continue;
        const nimber_move *read;
        OK(nimber_position_read(position, text));
        OK(nimber_position_move(position, move_text(move, NIMBER_MOVE_TYPED), &read));
        assert_string_equal(move_text(read, NIMBER_MOVE_TO), options.at[i]);
        assert_string_equal(move_text(read, NIMBER_MOVE_WORDS), move_text(move, NIMBER_MOVE_WORDS));
    }
    nimber_position_free(stepped);
    for (size_t i = 0; i < move_pool.count; i++) {
        const char *left = after_move(text, move_pool.at[i]);
        CHECK(!left || list_has(options, left), "%s accepts %s, which it does not list", text,
              move_pool.at[i]);
    }
}

static void check_moves(const char *text, unsigned flags, struct list losing) {
    const nimber_move *move;
    OK(nimber_answer_move(answer, &move));
    CHECK(move ? list_has(losing, move_text(move, NIMBER_MOVE_TO)) : !losing.count, "%s (%u): the one move",
          text, flags);
    /* By the rule's order; and by the game's own choice, or for leaving a tame part. */
    bool ruled = false, picked = answer->judgement.verdict.method == BY_GENUS;
    struct position held = position->handle.position;
    for (const struct part *term = held.terms; term < held.terms + held.count; term++) {
        ruled |= (term->game->flags & GAME_OWN_ORDER) != 0;
        picked |= term->game->type->theory.pick != NULL;
    }
    if (move && nimber_move_heap(move) && !picked && !ruled)
        CHECK(strcmp(move_text(move, NIMBER_MOVE_TO), list_item(losing, 0)) == 0, "%s: not the first move",
              text);
    nimber_number count;
    OK(nimber_answer_count(answer, &count));
    CHECK(count.value == losing.count, "%s (%u): counts %s moves, not %zu", text, flags, count.text,
          losing.count);

    struct list listed = {0};
    uint64_t last_heap = 0, last_take = 0;
    for (move = NULL; OK(nimber_answer_next(answer, &move)), move;) {
        const char *left = move_text(move, NIMBER_MOVE_TO);
        CHECK(list_has(losing, left) && !list_has(listed, left), "%s (%u): lists %s", text, flags, left);
        list_add(&listed, left);
        nimber_number take;
        OK(nimber_move_take(move, &take));
        size_t heap = nimber_move_heap(move);
        if (!heap || ruled) continue;
        CHECK(heap > last_heap || (heap == last_heap && take.value >= last_take), "%s: moves out of order",
              text);
        last_heap = heap;
        last_take = take.value;
    }
    CHECK(listed.count == losing.count, "%s (%u): lists %zu of %zu moves", text, flags, listed.count,
          losing.count);
}

static void check_play(const char *text, unsigned flags, struct list options) {
    struct truth truth = oracle(text);
    struct list losing = {0};
    for (size_t i = 0; i < options.count; i++) {
        struct truth option = oracle(options.at[i]);
        if (flags & NIMBER_MISERE ? !option.misere_wins : !option.grundy) list_add(&losing, options.at[i]);
    }
    CHECK(first_wins(text, flags) == (flags & NIMBER_MISERE ? truth.misere_wins : truth.grundy != 0),
          "%s (%u)", text, flags);
    check_moves(text, flags, losing);
    const char *value = grundy_text();
    CHECK(value ? !(flags & NIMBER_MISERE) && strtoul(value, NULL, 10) == truth.grundy
                : flags != NIMBER_VALUE,
          "%s: the value is %u, not %s", text, truth.grundy, value);
    check_explanation(text, flags & NIMBER_MISERE);
    const nimber_move *reply;
    OK(nimber_answer_reply(answer, &reply));
    CHECK(reply ? list_has(losing.count ? losing : options, move_text(reply, NIMBER_MOVE_TO))
                : !options.count,
          "%s: the reply", text);
}

static void check_in_chinese(const char *text, struct list options) {
    check_chinese_explanation(text, random_below(2) ? NIMBER_MISERE : 0);
    OK(nimber_set(context, "lang", "zh"));
    check_notation(text, options);
    OK(nimber_set(context, "lang", "en"));
}

static void check_position(const char *typed) {
    size_t mark = strings_mark();
    const char *text = printed(typed), *view;
    OK(nimber_position_view(position, &view));
    struct list options = options_of(text);
    check_notation(text, options);
    check_play(text, 0, options);
    check_play(text, NIMBER_VALUE, options);
    check_play(text, NIMBER_MISERE, options);
    if (random_below(8) == 0) check_in_chinese(text, options);
    forget_strings(mark);
}

static void fill_pool(struct list positions) {
    move_pool = (struct list){0};
    for (size_t tries = 0; tries < POOL; tries++) {
        const nimber_move *move = NULL;
        size_t count = options_of(list_random(positions)).count;
        for (size_t steps = count ? 1 + random_below(count) : 0; steps; steps--)
            OK(nimber_position_next(position, &move));
        const char *typed = move ? move_text(move, NIMBER_MOVE_TYPED) : NULL;
        if (typed && !list_has(move_pool, typed)) list_add(&move_pool, typed);
    }
}

static size_t longest_play(const char *text) {
    struct list options = options_of(text);
    return options.count ? 1 + longest_play(options.at[0]) : 0;
}

static struct list games_of(const struct game_type *type) {
    struct list games = {0};
    OK(nimber_set(context, "files", "yes"));
    if (type->notation.load)
        add_files(type, &games);
    else if (!(type->flags & GAME_UNLISTABLE) && !type->rules.wins_at_once)
        add_games(type, 0, type->name, &games);
    return games;
}

static void check_positions(struct list positions) {
    fill_pool(positions);
    for (size_t i = 0; i < positions.count; i += THINNING) check_position(positions.at[i]);
    oracle_forget();
}

TEST(each_game_agrees_with_plain_search) {
    values_checked = equations_checked = 0;
    for (const struct game_type *const *type = game_types; *type; type++) {
        struct list games = games_of(*type);
        size_t checked = 0;
        for (size_t i = 0; i < games.count; i++) {
            struct list positions = small_positions(*type, games.at[i]);
            if (i % THINNING < 2) check_positions(positions);
            checked += positions.count;
        }
        CHECK(checked >= 50 || (*type)->flags & GAME_UNLISTABLE || (*type)->rules.wins_at_once,
              "%s has only %zu small positions", (*type)->name, checked);
    }
    assert_true(values_checked > 10000 / THINNING / THINNING &&
                equations_checked > 10000 / THINNING / THINNING);
}

/* Rules with splits, a requirement, options that repeat, and one that leaves nothing. */
static const char *const rules[][2] = {
    {"cuts", "state n; move k | n-2-k for k in 0..n; move none if n == 1; move n-3"},
    {"bites", "state a b; require a >= b; move k, min(b, k) for k in 0..a-1; move a, k for k in 0..b-1"},
    {"halves", "param m = 2; state n; move n-k for k in {1, m, 1}; move n/2 if n > m"},
    {"bag",
     "state a{}; move rest, [x-1 for x in s if x > 1] for s{} from a if s; move rest, x+y-1 for x, y from a"},
    {"line", "state a[]; move k, a[1:] for x in a[:1] for k in 1..x-1; move a[1:] if a; move a[:1] | a[2:] "
             "if len(a) > 1"}};

static struct list rule_positions(const char *const rule[2]) {
    struct list all = {0}, positions = {0};
    OK(nimber_define_rule(context, rule[0], rule[1]));
    add_numbers(rule[0], 1, 11, &all);
    add_numbers(rule[0], 2, 5, &all);
    if (strstr(rule[1], "state a{}") || strstr(rule[1], "state a[]")) add_numbers(rule[0], 3, 2, &all);
    if (strstr(rule[1], "state a b")) add_numbers(rule[0], 4, 2, &all);
    for (size_t i = 0; i < all.count; i++)
        if (strcmp(all.at[i], "cuts 1 1") != 0)
            list_add(&positions, all.at[i]); /* either heap's move prints the same */
    return positions;
}

TEST(rules_agree_with_plain_search) {
    for (size_t i = 0; i < COUNT_OF(rules); i++) check_positions(rule_positions(rules[i]));
}

static void add_short_terms(struct list positions, size_t tries, struct list *terms) {
    while (tries--) {
        const char *term = list_random(positions);
        if (longest_play(term) <= 6 && options_of(term).count <= 9) list_add(terms, term);
    }
}

TEST(sums_of_different_games_agree_with_plain_search) {
    struct list terms[64] = {0};
    size_t types = 0;
    for (const struct game_type *const *type = game_types; *type; type++) {
        struct list games = games_of(*type);
        for (size_t i = 0; i < games.count; i++)
            add_short_terms(small_positions(*type, games.at[i]), 200 / THINNING / games.count + 1,
                            &terms[types]);
        types += games.count > 0;
    }
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        add_short_terms(rule_positions(rules[i]), 50, &terms[types++]);
    move_pool = (struct list){0};
    for (size_t i = 0; i < SUMS; i++) {
        const char *first = list_random(terms[random_below(types)]),
                   *second = i % 8 ? list_random(terms[random_below(types)]) : first;
        check_position(string("%s + %s%s", first, second, i % 5 ? "" : " + nim 1"));
        oracle_forget();
    }
}

static bool has_three(unsigned marks) { return marks & marks >> 1 & marks >> 2; }

static const char *strip_text(unsigned marks, size_t cells) {
    char *text = string("treblecross %*s", (int)cells, "");
    for (size_t cell = 0; cell < cells; cell++)
        text[strlen("treblecross ") + cell] = marks >> cell & 1 ? 'x' : '.';
    return text;
}

/* The oracle knows no move that wins at once, so this game has a search of its own. */
TEST(treblecross_agrees_with_plain_search) {
    static bool wins[1 << 12];
    for (size_t cells = 3; cells <= 12; cells++)
        for (unsigned marks = 1U << cells; marks--;) {
            size_t mark = strings_mark(), count = 0;
            if (has_three(marks)) continue;
            const char *text = strip_text(marks, cells);
            bool sudden = false, found = first_wins(text, 0);
            for (unsigned cell = 1; cell < 1U << cells; cell *= 2) sudden |= has_three(marks | cell);
            struct list listed = sudden ? (struct list){0} : winning_options();
            for (unsigned cell = 1; !sudden && cell < 1U << cells; cell *= 2)
                if (!(marks & cell) && !wins[marks | cell])
                    CHECK(++count && list_has(listed, printed(strip_text(marks | cell, cells))), "%s", text);
            wins[marks] = sudden || count;
            CHECK(found == wins[marks] && count == listed.count, "%s", text);
            forget_strings(mark);
        }
}

TEST(each_example_is_solved_and_its_move_reads_back) {
    OK(nimber_set(context, "files", "yes"));
    assert_int_equal(chdir(source_path("")), 0);
    for (const struct game_type *const *type = game_types; *type; type++) {
        const char *text = printed((*type)->example);
        const nimber_move *move;
        assert_string_equal(printed(text), text);
        bool wins = first_wins(text, 0);
        OK(nimber_answer_reply(answer, &move));
        assert_non_null(move);
        const char *left = move_text(move, NIMBER_MOVE_TO);
        assert_string_equal(after_move(text, move_text(move, NIMBER_MOVE_TYPED)), left);
        assert_string_equal(after_move(text, move_text(move, NIMBER_MOVE_WORDS)), left);
        assert_string_equal(printed(left), left);
        assert_true(first_wins(left, 0) != wins);
    }
}

/* Positions past the size at which a value comes unasked, where the engine takes other roads. */
TEST(costly_parts_agree_with_plain_search) {
    static const char *const positions[] = {"cram 3x6 2,2",
                                            "cram 2x9 1,1",
                                            "tiles:2 5x5 + nim 1",
                                            "tiles:2 3x6 + tiles:2 6x3",
                                            "tiles:2 4x5 + tiles:2 5x4 2,2-3,3",
                                            "tiles:2 4x6 + nim 2",
                                            "tiles:3 7x8",
                                            "redistribute 8 9",
                                            "redistribute 8 9 + nim 3",
                                            "redistribute 3 5 9",
                                            "redistribute 1 1 2 2 2 3",
                                            "redistribute 1 1 1 2 5",
                                            "cram 1x19",
                                            "kayles:20 17 + nim 1",
                                            "cram 70x70 1,1-70,68 1,69-65,70"};
    move_pool = (struct list){0};
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        check_position(positions[i]);
        oracle_forget();
    }
}

RUN_TESTS(CASE(each_game_agrees_with_plain_search), CASE(rules_agree_with_plain_search),
          CASE(sums_of_different_games_agree_with_plain_search), CASE(treblecross_agrees_with_plain_search),
          CASE(each_example_is_solved_and_its_move_reads_back), CASE(costly_parts_agree_with_plain_search))
