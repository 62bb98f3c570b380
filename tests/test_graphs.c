/* Draws, against a plain analysis of whole positions; and names in positions. */
#include "support.h"

enum { VERTICES = 6, HEAPS = 3, STATES = VERTICES * VERTICES * HEAPS, MOST_OPTIONS = 2 * VERTICES + HEAPS };

/* Two tokens and a Nim heap. The last vertex has no edge, so a token there leaves the other alone. */
struct arena_game {
    bool edge[VERTICES][VERTICES];
    const char *name;
    unsigned flags;
    nimber_winner winner[STATES];
    size_t advice[STATES];
    enum { UNSEEN, ENTERED, LEFT } mark[STATES];
};

static size_t state_of(size_t a, size_t b, size_t heap) { return (a * VERTICES + b) * HEAPS + heap; }

static size_t options(const struct arena_game *game, size_t state, size_t *found) {
    size_t a = state / HEAPS / VERTICES, b = state / HEAPS % VERTICES, heap = state % HEAPS, count = 0;
    for (size_t to = 0; to < VERTICES; to++) {
        if (game->edge[a][to]) found[count++] = state_of(to, b, heap);
        if (game->edge[b][to]) found[count++] = state_of(a, to, heap);
        if (to < heap) found[count++] = state_of(a, b, to);
    }
    return count;
}

static void analyse(struct arena_game *game) {
    for (size_t state = 0; state < STATES; state++) game->winner[state] = NIMBER_DRAW;
    for (size_t step = 0; step < (size_t)STATES * STATES; step++) {
        size_t found[MOST_OPTIONS], count = options(game, step % STATES, found), winning = 0;
        nimber_winner *winner = &game->winner[step % STATES];
        for (size_t i = 0; i < count; i++) {
            winning += game->winner[found[i]] == NIMBER_FIRST;
            if (game->winner[found[i]] == NIMBER_SECOND) *winner = NIMBER_FIRST;
        }
        if (winning == count) *winner = !count && game->flags ? NIMBER_FIRST : NIMBER_SECOND;
    }
}

static const char *text_of(const struct arena_game *game, size_t state) {
    return string("%s %zu %zu + nim %zu", game->name, state / HEAPS / VERTICES, state / HEAPS % VERTICES,
                  state % HEAPS);
}

static void check_state(struct arena_game *game, size_t state) {
    size_t found[MOST_OPTIONS], count = options(game, state, found), losing = 0;
    const nimber_move *move;
    const char *explanation;
    nimber_number number;
    printed(text_of(game, state));
    OK(nimber_solve(answer, position, game->flags | (state % 2 ? NIMBER_VALUE : 0)));
    CHECK(nimber_answer_winner(answer) == game->winner[state], "%s", text_of(game, state));
    OK(nimber_answer_reply(answer, &move));
    game->advice[state] = STATES;
    for (size_t i = 0; i < count; i++) {
        losing += game->winner[found[i]] == NIMBER_SECOND;
        if (strcmp(move_text(move, NIMBER_MOVE_TO), text_of(game, found[i])) == 0)
            game->advice[state] = found[i];
    }
    static const nimber_winner after[] = {
        [NIMBER_FIRST] = NIMBER_SECOND, [NIMBER_SECOND] = NIMBER_FIRST, [NIMBER_DRAW] = NIMBER_DRAW};
    CHECK(!count || game->winner[game->advice[state]] == after[game->winner[state]], "%s: the reply",
          text_of(game, state));
    OK(nimber_answer_count(answer, &number));
    CHECK(number.value == losing, "%s: %s moves", text_of(game, state), number.text);
    OK(nimber_answer_explain(answer, &explanation));
}

/* The winner follows the advice and the loser tries everything, so no position may come again. */
static void check_progress(struct arena_game *game, size_t state) {
    CHECK(game->mark[state] != ENTERED, "%s comes again", text_of(game, state));
    if (game->mark[state] == LEFT) return;
    game->mark[state] = ENTERED;
    size_t found[MOST_OPTIONS], count = options(game, state, found);
    for (size_t i = 0; i < count; i++)
        if (game->winner[state] == NIMBER_SECOND || found[i] == game->advice[state])
            check_progress(game, found[i]);
    game->mark[state] = LEFT;
}

/* As a file, and as a loopy rule, which is explored anew from each position. */
TEST(draws_agree_with_plain_analysis) {
    OK(nimber_set(context, "files", "yes"));
    size_t draws = 0;
    for (size_t round = 0; round < 400; round++) {
        size_t mark = strings_mark();
        struct arena_game game = {.flags = round % 4 < 2 ? 0 : NIMBER_MISERE};
        const char *edges = string("%d\n", VERTICES), *rule = "loopy; state v";
        for (size_t count = 4 + random_below(10), from = 0; count--; from = random_below(VERTICES - 1)) {
            size_t to =
                random_below(4) ? from + 1 + random_below(VERTICES - 1 - from) : random_below(from + 1);
            game.edge[from][to] = true;
            edges = string("%s%zu %zu\n", edges, from, to);
            rule = string("%s; move %zu if v == %zu", rule, to, from);
        }
        game.name = round % 2 ? "walk" : string("graph:%s", write_file(string("loopy%zu", round), edges));
        analyse(&game);
        for (size_t state = 0; state < STATES; state++) {
            if (round % 2) OK(nimber_define_rule(context, "walk", rule));
            check_state(&game, state);
            draws += game.winner[state] == NIMBER_DRAW;
        }
        for (size_t state = 0; state < STATES; state++)
            if (game.winner[state] != NIMBER_DRAW) check_progress(&game, state);
        forget_strings(mark);
    }
    assert_in_range(draws, 4000, 400 * STATES - 4000);
}

TEST(a_loopy_rule_may_split) {
    struct run run = shell(
        "nimber table --rule 'loopy; state n; move 0 if n == 1; move n if n == 2; move 1 | 1 if n == 3; "
        "move 1 | 2 if n == 4; move 2 if n == 5; move 3 if n == 5' 0..5 --format csv");
    assert_string_equal(run.out, "n,value\n0,0\n1,1\n2,inf\n3,1\n4,inf\n5,inf\n");
    run = shell("nimber table examples/rules/clock.rule 0..20 --summary --json");
    assert_non_null(strstr(run.out, "\"count\":\"12\""));
    assert_non_null(strstr(run.out, "\"losing_count\":\"5\""));
}

TEST(odd_names_read_back) {
    const char *names =
        "\"New York\" -> none -> on -> \"(c++)\" -> :a-b -> 2with2 -> to -> \"#1\" -> \"gate on 2\" -> in2\n";
    for (const char *const *game =
             (const char *const[]){"graph:\"%s\" \"New York\" in2", "tree:\"%s\",root=\"New York\"", NULL};
         *game; game++) {
        const char *hole = strstr(*game, "%s"),
                   *text = printed(string("%.*s%s%s + nim 0", (int)(hole - *game), *game,
                                          write_file("odd names", names), hole + 2));
        for (size_t moves = 0; moves < 9; moves++) {
            const nimber_move *move = NULL;
            const char *expected = list_item(options_of(text), options_of(text).count - 1), *words = NULL,
                       *typed = NULL;
            while (OK(nimber_position_next(position, &move)), move) {
                words = move_text(move, NIMBER_MOVE_WORDS);
                typed = move_text(move, NIMBER_MOVE_TYPED);
            }
            CHECK(after_move(text, words) && after_move(text, typed), "%s: %s", words,
                  nimber_message(context));
            assert_string_equal(after_move(text, words), expected);
            assert_string_equal(text = printed(expected), expected);
        }
    }
}

TEST(a_batch_line_may_begin_with_a_quote) {
    write_file("cells", "\"(0,1)\",\"(0,0)\"\n");
    assert_string_equal(shell("printf '\"(0,1)\"\\n\"(0,0)\",\\n' | nimber solve graph:cells --batch -").out,
                        "first\nsecond\n");
}

TEST(depth_needs_no_stack) {
    struct run run = shell(
        "ulimit -s 256; seq 200000 | awk '{print $1, $1 + 1}' > path; (cat path; echo 1 1) > looped; printf '"
        "tree:path\\ngraph:path 2\\ngraph:looped 2 1\\n' | nimber solve --batch - --value; "
        "printf 'graph:path 2\\ngraph:looped 1\\n' | nimber solve --batch - --misere");
    assert_string_equal(run.out, "first 200000\nfirst 1\nfirst infinite\nsecond\nfirst\n");
}

RUN_TESTS(CASE(draws_agree_with_plain_analysis), CASE(a_loopy_rule_may_split), CASE(odd_names_read_back),
          CASE(a_batch_line_may_begin_with_a_quote), CASE(depth_needs_no_stack))
