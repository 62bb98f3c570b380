/* Plain numbers are drawn anew, each up to its own. Any other position is played on for a few random moves.
 * Losing positions are mostly rare, so they come from playing a winning move. */
#include "solve/sample/practice.h"

#include <string.h>

enum { TRIES = 12, MOST_LISTED = 2000, MOST_STEPS = 4, MOST_HEAPS = 40 };

struct practice {
    nimber_context *context;
    struct env *env;
    uint64_t random;
    unsigned flags;
};

static size_t below(struct practice *practice, size_t bound) {
    return (size_t)(random_next(&practice->random) % bound);
}

static num up_to(struct practice *practice, num most) {
    struct env *env = practice->env;
    num share = NUM(below(practice, UINT32_MAX));
    return num_min(most, num_inc(env, num_div(env, num_mul(env, most, share), NUM(UINT32_MAX))));
}

static struct part drawn_anew(struct practice *practice, struct part term) {
    struct part drawn = {term.game, term.count, nums_new(practice->env, term.count)};
    for (size_t i = 0; i < term.count; i++) ((num *)drawn.at)[i] = up_to(practice, term.at[i]);
    return term.game->type->rules.adopt && term.game->type->rules.adopt(&drawn) ? term : drawn;
}

static bool has_plain_heaps(struct part term) {
    const struct game_type *type = term.game->type;
    return !type->notation.read && !(term.game->flags & (GAME_LISTS | GAME_RUNS)) &&
           term.game->flags & (GAME_HEAPS | GAME_SOURCED);
}

static struct position solved_reply(struct practice *practice, struct position position) {
    const nimber_move *move = answer_reply(spare_answer(practice->context, position, practice->flags));
    return move ? position_keep(&practice->env->scratch, move_result(move)) : position;
}

static struct position after_any_move(struct practice *practice, struct position position) {
    struct place chosen = {0};
    struct move kept = {0};
    size_t seen = 0;
    FOR_EACH_PART (place, position) {
        if (place.part.game->flags & GAME_UNLISTABLE) return solved_reply(practice, position);
        size_t listed = 0;
        for (struct move move = {0};
             listed++ < MOST_LISTED && place.part.game->type->rules.next(place.part, &move);
             env_tick(practice->env, 64)) {
            if (is_sudden_win(place.part, move) || below(practice, ++seen)) continue;
            chosen = place;
            kept = move_new(practice->env, move.at, move.count);
        }
    }
    return seen ? position_after(position, &chosen, part_after(chosen.part, kept)) : position;
}

static struct position draw(struct practice *practice, struct position start) {
    struct part *terms = arena_copy(&practice->env->scratch, start.terms, start.count * sizeof *terms);
    bool plain = true;
    for (size_t i = 0; i < start.count; i++)
        if (has_plain_heaps(terms[i]))
            terms[i] = drawn_anew(practice, terms[i]);
        else
            plain = false;
    struct position position = {terms, start.count};
    for (size_t steps = plain ? 0 : below(practice, MOST_STEPS + 1); steps--;)
        position = after_any_move(practice, position);
    return position;
}

/* NULL if the game is over there. */
static const char *text_of(struct practice *practice, struct position position) {
    struct text text = text_new(practice->env);
    FOR_EACH_PART (place, position)
        if (!text.length && part_has_move(place.part)) position_write(position, &text);
    return text.at;
}

/* The first tries insist on the outcome that is wanted. */
static const char *candidate(struct practice *practice, struct position start, bool losing, bool strict) {
    struct position position = draw(practice, start);
    bool wins = answer_winner(spare_answer(practice->context, position, practice->flags)) == NIMBER_FIRST;
    if (strict && !losing && !wins) return NULL;
    return text_of(practice, strict && losing && wins ? solved_reply(practice, position) : position);
}

size_t practice_positions(nimber_position *start, size_t size, uint64_t seed, unsigned flags,
                          const char **texts) {
    nimber_context *context = start->handle.context;
    struct practice practice = {context, &context->env, seed, flags & NIMBER_MISERE};
    struct position position = position_of(start, context);
    size_t count = 0;
    if (position_parts(position) > MOST_HEAPS)
        env_fail(practice.env, NIMBER_BAD_INPUT, _("a position on a sheet has at most 40 parts"));
    for (size_t i = 0; i < size; i++)
        for (size_t tries = 0; tries < 2 * (size_t)TRIES; tries++) {
            const char *text = candidate(&practice, position, i % 2, tries < TRIES);
            for (size_t k = 0; text && k < count; k++) text = strcmp(text, texts[k]) ? text : NULL;
            if (!text) continue;
            size_t place = below(&practice, count + 1);
            texts[count++] = texts[place];
            texts[place] = text;
            break;
        }
    return count;
}
