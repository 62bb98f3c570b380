#include "engine/position.h"

#include <string.h>

#include "engine/engine.h"
#include "engine/params.h"

struct position position_keep(struct arena *arena, struct position position) {
    struct part *terms = arena_alloc(arena, position.count * sizeof *terms);
    for (size_t i = 0; i < position.count; i++) {
        const struct part *term = &position.terms[i];
        terms[i] = (struct part){term->game, term->count, nums_keep(arena, term->at, term->count)};
    }
    return (struct position){terms, position.count};
}

struct position position_after(struct position position, const struct place *place, struct part left) {
    struct env *env = left.game->env;
    struct part term = position.terms[place->term];
    size_t end = place->offset + place->part.count;
    struct part before = {term.game, place->offset, term.at},
                after = {term.game, term.count - end, term.at + end};
    if (left.game == term.game) {
        num *at = nums_new(env, before.count + left.count + after.count);
        memcpy(at, before.at, before.count * sizeof *at);
        memcpy(at + before.count, left.at, left.count * sizeof *at);
        memcpy(at + before.count + left.count, after.at, after.count * sizeof *at);
        left = (struct part){term.game, before.count + left.count + after.count, at};
        before.count = after.count = 0;
    }
    struct part *terms = arena_array(&env->scratch, position.count + 2, sizeof *terms);
    size_t count = 0;
    for (size_t i = 0; i < position.count; i++) {
        if (i == place->term && before.count) terms[count++] = before;
        terms[count++] = i == place->term ? left : position.terms[i];
        if (i == place->term && after.count) terms[count++] = after;
    }
    return (struct position){terms, count};
}

struct position position_after_move(struct position position, const struct place *place, struct move move,
                                    struct part left) {
    if (!is_sudden_win(place->part, move)) return position_after(position, place, left);
    return (struct position){arena_copy(&left.game->env->scratch, &left, sizeof left), 1};
}

bool position_is_sudden(struct position position) {
    for (const struct part *term = position.terms; term < position.terms + position.count; term++)
        FOR_EACH_PART (place, ((struct position){term, term->game->type->rules.wins_at_once != NULL}))
            if (wins_at_once(place.part)) return true;
    return false;
}

bool position_is_loopy(struct position position) {
    for (size_t i = 0; i < position.count; i++)
        if (position.terms[i].count && position.terms[i].game->flags & GAME_LOOPY) return true;
    return false;
}

size_t position_numbers(struct position position) {
    size_t count = 0;
    for (size_t i = 0; i < position.count; i++) count += position.terms[i].count;
    return count;
}

size_t position_parts(struct position position) {
    size_t count = 0;
    for (const struct part *term = position.terms; term < position.terms + position.count; term++) {
        size_t width = term->game->type->width;
        count += width ? term->count / width : 0;
        FOR_EACH_PART (place, ((struct position){term, !width})) count++;
    }
    return count;
}

void term_write(struct part term, struct text *text) {
    game_write(term.game, text);
    if (!term.count) {
        text_add(text, " none");
    } else if (term.game->type->notation.write) {
        term.game->type->notation.write(term, text);
    } else {
        for (size_t i = 0; i < term.count; i++) {
            text_bytes(text, " ", 1);
            text_num(text, term.at[i]);
        }
    }
}

void position_write(struct position position, struct text *text) {
    for (size_t i = 0; i < position.count; i++) {
        if (i) text_add(text, " + ");
        term_write(position.terms[i], text);
    }
}

const char *term_brief(struct part term) {
    struct text text = text_new(term.game->env);
    if (term.game->type->notation.write || !term.count) {
        term_write(term, &text);
    } else {
        game_write(term.game, &text);
        text_add(&text, " ");
        text_brief_list(&text, term.at, term.count, " ");
    }
    return text_abridge(text.env, text.at);
}
