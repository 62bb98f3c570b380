/* Templates over named fields, such as "range:$l,$r $a" or "staircase ${gaps(sorted(a))[::-1]}". */
#include <string.h>

#include "rule/exact.h"
#include "solve/layout/layout.h"
#include "solve/notation/notation.h"
#include "solve/notation/template.h"

/* In $nx$m, the name is n if there is no nx. */
static const struct expr *read_name(const struct layout *layout, struct arena *memory, const char **at) {
    size_t best = 0, length = 0;
    for (size_t slot = 0; slot < layout->fields.count; slot++) {
        size_t own = strlen(layout->fields.names[slot]);
        bool whole = strncmp(*at, layout->fields.names[slot], own) == 0 &&
                     ((!is_letter((*at)[own]) && !is_digit((*at)[own])) || (*at)[own] == 'x');
        if (whole && own > length) best = slot, length = own;
    }
    if (!length)
        env_fail(memory->env, NIMBER_BAD_INPUT, _("the template has $%.*s, which is no field of the input"),
                 (int)strcspn(*at, " ,+") % 40, *at);
    *at += length;
    return expr_made(memory, (struct expr){EXPR_VARIABLE, .list = layout->fields.lists[best], .slot = best});
}

static const struct expr *read_braces(const struct layout *layout, struct arena *memory, const char **at) {
    struct parser parser = parser_new(memory, *at, _("the template"), layout->fields);
    parse_sign(&parser, "{");
    const struct expr *value = parse_item(&parser);
    if (!lexer_at(&parser.lexer, "}")) lexer_expected(&parser.lexer, "\"}\"");
    *at = parser.lexer.now.at + 1;
    return as_value(&parser, (struct expr *)value, parser.lexer.now);
}

static void find_game(void *data) {
    struct layout *layout = data;
    struct env *env = layout->engine->env;
    struct game *game = read_game_alone(
        layout->engine, format(env, "%.*s", (int)layout->each.at->length, layout->each.at->text));
    if (takes_numbers(game) && !game->type->notation.load) layout->game = game;
}

/* Where the template is one game and then just fields, their numbers need not be written out and read again.
 */
void read_each(struct layout *layout, struct arena *memory, const char *template) {
    struct env *env = memory->env;
    bool plain = true;
    for (const char *at = string_keep(memory, template); *at;) {
        struct piece piece = {at, strcspn(at, "$"), NULL, FILL_NOTHING};
        at += piece.length;
        bool spaced = piece.length && piece.text[piece.length - 1] == ' ';
        plain &=
            layout->each.count ? spaced && strspn(piece.text, " ") == piece.length : spaced || !piece.length;
        if (*at) {
            piece.value = (*++at == '{' ? read_braces : read_name)(layout, memory, &at);
            piece.fill = FILL_VALUE;
        }
        PUSH(memory, &layout->each, piece);
    }
    nimber_status status = plain ? env_try(env, find_game, layout) : NIMBER_OK;
    if (status != NIMBER_OK && status != NIMBER_BAD_INPUT) env_raise(env, &env->failure);
}

void add_field(struct text *text, const struct expr *value, const num *fields, const char *between) {
    struct nums items = {0};
    collect(&(struct frame){text->env, (num *)fields, NULL, 0}, value, &items);
    for (size_t i = 0; i < items.count; i++) {
        if (i) text_add(text, between);
        text_num(text, items.at[i]);
    }
}

static struct nums numbers_of(const struct layout *layout, const num *fields) {
    struct env *env = layout->engine->env;
    const struct expr *only = layout->each.count == 1 ? layout->each.at->value : NULL;
    if (only && only->kind == EXPR_VARIABLE && only->list) return *list_of(fields[only->slot]);
    struct nums numbers = {nums_new(env, layout->each.count), 0, layout->each.count};
    for (const struct piece *piece = layout->each.at; piece < END_OF(layout->each); piece++)
        if (piece->value) collect(&(struct frame){env, (num *)fields, NULL, 0}, piece->value, &numbers);
    for (size_t i = 0; i < numbers.count; i++)
        if (num_lt(numbers.at[i], NUM(0)))
            env_fail(env, NIMBER_BAD_INPUT, _("the template gives %s, and a game's numbers start at 0"),
                     num_brief(env, numbers.at[i]));
    return numbers;
}

/* Commas suit heaps and parameters alike. After an empty list, a semicolon keeps what follows from being a
 * parameter. */
struct position layout_position(const struct layout *layout, const num *fields) {
    struct env *env = layout->engine->env;
    if (layout->game) {
        struct nums numbers = numbers_of(layout, fields);
        struct part term = term_of_numbers(layout->game, numbers.at, numbers.count);
        return (struct position){arena_copy(&env->scratch, &term, sizeof term), 1};
    }
    struct text text = text_new(env);
    for (const struct piece *piece = layout->each.at; piece < END_OF(layout->each); piece++) {
        text_bytes(&text, piece->text, piece->length);
        size_t before = text.length;
        if (piece->value) add_field(&text, piece->value, fields, ", ");
        if (piece->value && text.length == before) text_add(&text, ";");
        if (memchr(text.at + before, '-', text.length - before))
            env_fail(env, NIMBER_BAD_INPUT, _("the template gives \"%s\", and a game's numbers start at 0"),
                     text_abridge(env, text.at));
    }
    return read_filled(layout->engine, text.at, true, false);
}
