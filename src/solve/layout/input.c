/* Reading a layout such as "T T*(n l r a[n])". */
#include <string.h>

#include "solve/layout/layout.h"
#include "solve/notation/notation.h"

struct reader {
    struct parser parser;
    struct layout *layout;
    size_t depth, deepest;
};

static bool at_new_name(const struct parser *parser, struct lexer lexer) {
    struct lexeme name = lexer.now;
    lexer_advance(&lexer);
    return name.kind == LEX_NAME && slot_of(parser, name) == parser->names.count && !lexer_at(&lexer, "(") &&
           !word_is(name.at, name.length, "xor");
}

/* A size may be a product itself, so the group's star is the one whose bracket has a new name in it. */
static struct lexer find_star(const struct parser *parser) {
    struct lexer lexer = parser->lexer;
    for (size_t level = lexer.brackets; lexer.now.kind > LEX_BREAK && !at_new_name(parser, lexer);
         lexer_advance(&lexer)) {
        struct lexer inside = lexer;
        if (lexer.brackets != level || !lexer_take(&inside, "*") || !lexer_take(&inside, "(")) continue;
        for (; inside.brackets > level && inside.now.kind != LEX_END; lexer_advance(&inside))
            if (at_new_name(parser, inside)) return lexer;
    }
    lexer_fail(&lexer, parser->lexer.now, _("expected a new name, or a group such as T*(a b)"),
               _("each field has a name of its own, as in T T*(n a[n])"));
}

static void read_items(struct reader *reader);

static void read_group(struct reader *reader) {
    struct parser *parser = &reader->parser;
    struct layout *layout = reader->layout;
    struct lexer star = find_star(parser);
    struct item item = {.kind = ITEM_OPEN};
    const char *start = parser->lexer.now.at;
    if (reader->deepest > reader->depth)
        lexer_fail(&star, star.now, _("groups may nest, but of two side by side, neither would be the case"),
                   NULL);
    if (reader->depth == MOST_GROUPS) lexer_fail(&star, star.now, _("groups nest at most 8 deep"), NULL);
    if (start != star.now.at) {
        parser->lexer = lexer_new(star.env, format(star.env, "%.*s", (int)(star.now.at - start), start),
                                  _("a group's size"));
        item.size = parse_number(parser);
        if (parser->lexer.now.kind != LEX_END) lexer_expected(&parser->lexer, _("the end of the size"));
    } else if (reader->depth) {
        lexer_fail(&star, star.now, _("only the outermost group can go on to the end"),
                   _("give this one a size"));
    }
    parser->lexer = star;
    parse_sign(parser, "*");
    parse_sign(parser, "(");
    size_t open = layout->items.count;
    PUSH(parser->memory, &layout->items, item);
    reader->deepest = ++reader->depth;
    layout->first = open + 1;
    read_items(reader);
    if (reader->depth-- == reader->deepest) layout->end = layout->items.count;
    layout->items.at[open].partner = layout->items.count;
    PUSH(parser->memory, &layout->items, ((struct item){ITEM_CLOSE, .size = item.size, .partner = open}));
    parse_sign(parser, ")");
}

static void read_field(struct reader *reader) {
    struct parser *parser = &reader->parser;
    if (reader->deepest > reader->depth)
        lexer_fail(&parser->lexer, parser->lexer.now,
                   _("a case is answered as soon as it is read, so no field can follow its group"), NULL);
    const char *name = parse_name(parser);
    struct item item = {lexer_take(&parser->lexer, "[") ? ITEM_LIST : ITEM_NUMBER, parser->names.count,
                        .size = NULL};
    if (item.kind == ITEM_LIST) {
        item.size = parse_number(parser);
        parse_sign(parser, "]");
    }
    declare(parser, name, item.kind == ITEM_LIST);
    PUSH(parser->memory, &reader->layout->items, item);
}

static void read_items(struct reader *reader) {
    struct lexer *lexer = &reader->parser.lexer;
    while (lexer->now.kind != LEX_END && !(reader->depth && lexer_at(lexer, ")"))) {
        if (lexer->now.kind == LEX_BREAK || lexer_at(lexer, ","))
            lexer_advance(lexer);
        else
            (at_new_name(&reader->parser, *lexer) ? read_field : read_group)(reader);
    }
}

static void read_input(struct layout *layout, struct arena *memory, const char *text) {
    struct env *env = memory->env;
    struct reader reader = {
        parser_new(memory, scan_new(env, text).at, _("the input's layout"), (struct scope){0}), layout, 0, 0};
    read_items(&reader);
    if (!reader.parser.names.count) env_fail(env, NIMBER_BAD_INPUT, _("the input's layout names no field"));
    if (!reader.deepest) layout->end = layout->items.count;
    layout->fields =
        (struct scope){reader.parser.names.at, reader.parser.lists.at, reader.parser.names.count};
    for (struct item *field = layout->items.at; field < END_OF(layout->items); field++)
        for (const struct item *user = field; field->kind <= ITEM_LIST && user < END_OF(layout->items);
             user++) {
            if (!user->size || !expr_reads(user->size, field->slot)) continue;
            field->is_size = true;
            env_tick(env, 8);
        }
}

/* Without a template, the position is the case's fields that are no sizes. */
static void take_plain_fields(struct layout *layout, struct arena *memory) {
    for (size_t i = 0; i < layout->items.count; i++) {
        const struct item *item = &layout->items.at[i];
        if (item->kind > ITEM_LIST || item->is_size) continue;
        if (i < layout->first || i >= layout->end)
            env_fail(
                memory->env, NIMBER_BAD_INPUT,
                _("the field %s stands outside the case, so say with --each which fields make the position"),
                text_abridge(memory->env, layout->fields.names[item->slot]));
        struct expr *field = expr_made(
            memory, (struct expr){EXPR_VARIABLE, .list = item->kind == ITEM_LIST, .slot = item->slot});
        PUSH(memory, &layout->each, ((struct piece){"", 0, field, FILL_VALUE}));
    }
}

const struct layout *layout_new(struct engine *engine, struct arena *memory, const struct settings *settings,
                                struct game *game) {
    struct env *env = engine->env;
    struct layout *layout = arena_array(memory, 1, sizeof *layout);
    layout->engine = engine;
    if (settings->input) {
        if (settings->cases || settings->length_prefixed)
            env_fail(env, NIMBER_BAD_INPUT,
                     _("--input lays out the whole file, so it takes no --cases or --length-prefixed"));
        if (!settings->each && !game)
            env_fail(env, NIMBER_BAD_INPUT, _("the fields are numbers only, so give a game or --each"));
        read_input(layout, memory, settings->input);
        layout->game = game;
        settings->each ? read_each(layout, memory, settings->each) : take_plain_fields(layout, memory);
        bool endless = false;
        for (const struct item *item = layout->items.at; item < END_OF(layout->items); item++)
            endless |= item->kind == ITEM_OPEN && !item->size;
        if (settings->until && !endless)
            env_fail(env, NIMBER_BAD_INPUT,
                     _("--until ends a group that has no size, as in *(a b), and there is none"));
    }
    read_prints(layout, memory, settings);
    return layout;
}

uint64_t item_size(const struct layout *layout, const struct item *item, const num *fields) {
    struct env *env = layout->engine->env;
    num size =
        item->size->kind == EXPR_VARIABLE ? fields[item->size->slot] : expr_value(env, item->size, fields);
    if (num_lt(size, NUM(0)))
        env_fail(env, NIMBER_BAD_INPUT, _("a size comes to %s, which is below 0"), num_brief(env, size));
    if (item->kind == ITEM_LIST) require_heaps_within_limit(env, num_size(size));
    return num_clamp(size);
}
