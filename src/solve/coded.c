/* The code is read off the small heaps, and then automata prove that it holds for all. */
#include "solve/coded.h"

#include <string.h>

#include "games/games.h"
#include "law/automatic/automatic.h"
#include "law/by_law.h"
#include "sequence/heap_game.h"

enum { MOST_CODED_PARAMS = 8, MOST_TAKE = 256, MOST_SPLIT_TAKE = 32 };

/* For one choice of the parameters. It lives in the rule's memory, and has no digits if there is no code. */
struct coded {
    struct source source;
    struct heap_rule rule;
    const num *param;
    struct limits limits;
};

struct guess {
    struct game *game;
    char digits[MOST_TAKE + 2];
    bool proved;
};

static bool note_option(struct guess *guess, size_t heap, struct part option, size_t most) {
    size_t pieces = 0;
    for (size_t i = 0; i < option.count; i++) {
        if (num_lt(NUM(heap), option.at[i])) return false;
        heap -= num_size(option.at[i]);
        pieces += !num_is(option.at[i], 0);
    }
    if (heap > most || pieces > 3 || (!heap && pieces < 2)) return false;
    for (size_t take = strlen(guess->digits); take <= heap; take++) guess->digits[take] = '0';
    guess->digits[heap] = (char)(guess->digits[heap] | 1 << pieces);
    return true;
}

static void guess_code(void *data) {
    struct guess *guess = data;
    struct game *game = guess->game;
    struct env *env = game->env;
    size_t most = rule_of(game->type)->splits ? MOST_SPLIT_TAKE : MOST_TAKE;
    struct part option;
    for (size_t heap = 0; heap <= most + 4; heap++)
        for (size_t i = 0; state_option(TERM(game, NUM(heap)), i, &option); i++)
            if (!note_option(guess, heap, option, most)) return;
    struct subject subject = {
        game->engine,
        game->type,
        {nums_keep(&env->scratch, game->param, game->param_count), game->param_count, 0},
        .misere = false};
    subject_name(&subject, (struct heaps){0});
    guess->proved = *guess->digits && has_moves_of_code(&subject, guess->digits, 2 * ONE_SECOND);
}

/* The rule may list a heap of 0 beside the others, and a typed move must do the same. */
static void write_move(struct part part, struct move move, struct site site, bool words, struct text *text) {
    struct part left = part_after(part, move), own = {game_origin(part.game), 1, part.at};
    num padded[6] = {{0}};
    size_t pieces = num_is(left.at[0], 0) ? 0 : left.count;
    memcpy(padded + 3, left.at, pieces * sizeof *padded);
    for (size_t zeros = 0; num_le(part.at[0], NUM(LISTED_HEAP)) && zeros + pieces <= 3; zeros++) {
        left = (struct part){own.game, zeros + pieces, padded + 3 - zeros};
        if (state_has_option(own, left)) break;
    }
    left_write(part, left, site, words, text);
}

static void fill_type(struct coded *coded, const char *digits) {
    const struct game_type *rule = &coded->source.origin->type;
    struct game_type *type = &coded->source.type;
    coded->rule = *(const struct heap_rule *)octal_game.family;
    coded->rule.code = string_keep(&coded->source.origin->memory, digits);
    *type = *rule;
    type->flags = GAME_SOURCED | GAME_SEQUENCE | GAME_OWN_ORDER;
    type->family = &coded->rule;
    type->reason = octal_game.reason;
    type->basis = octal_game.basis;
    type->rules = octal_game.rules;
    type->theory = octal_game.theory;
    type->notation.write_move = write_move;
}

static const struct coded *find_code(struct game *game) {
    struct env *env = game->env;
    struct source *origin = source_of(game->type)->origin;
    const struct coded *known = (const struct coded *)origin->codes;
    while (known && nums_compare(known->param, game->param, game->param_count) != 0)
        known = (const struct coded *)known->source.next;
    if (known && (known->rule.code || !env_allows_more(env, known->limits))) return known;
    struct guess guess = {game, .proved = false};
    struct mark mark = arena_mark(&env->scratch);
    env_venture(env, env_share(env, 3 * ONE_SECOND, 4), guess_code, &guess);
    arena_release(&env->scratch, mark);
    struct coded *coded = arena_array(&origin->memory, 1, sizeof *coded);
    coded->source = (struct source){.origin = origin, .data = origin->data, .next = origin->codes};
    coded->param = nums_keep(&origin->memory, game->param, game->param_count);
    coded->limits = env_limits(env);
    if (guess.proved) fill_type(coded, guess.digits);
    origin->codes = &coded->source;
    return coded;
}

/* A rule with a law of its own is left to that, which must be checked. */
struct game *game_by_code(struct game *game) {
    const struct rule *rule = can_have_laws(game) ? rule_of(game->type) : NULL;
    if (!rule || game->type->width != 1 || !rule->plain || rule->required || rule->wins ||
        rule->laws[0].formula || rule->laws[1].formula || rule->param_count >= MOST_CODED_PARAMS)
        return game;
    const struct coded *coded = find_code(game_origin(game));
    return coded->rule.code
               ? game_open(game->engine, &coded->source.type, game->param, game->param_count, NULL)
               : game;
}

bool coded_option(struct part part, struct move typed, struct part *left) {
    *left = (struct part){game_origin(part.game), typed.count - TYPED_MOVE, typed.at + TYPED_MOVE};
    if (left->count > 3) return false;
    struct move move = heap_move_to(part, left->at, left->count);
    return num_le(NUM(0), num_min(move.at[0], left->count ? left->at[0] : NUM(0))) &&
           (move.count == 2 || part.game->flags & GAME_THREES) && !heap_apply(part, move, &(struct part){0});
}
