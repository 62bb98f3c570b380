/* What is printed for a case, by templates such as "Case {case}: {winner}". */
#include <string.h>

#include "solve/layout/layout.h"

static const char *const fills[] = {
    [FILL_CASE] = "case",   [FILL_WINNER] = "winner", [FILL_GRUNDY] = "grundy", [FILL_COUNT] = "count",
    [FILL_MOVES] = "moves", [FILL_HEAP] = "heap",     [FILL_TAKE] = "take",     [FILL_SIZE] = "size",
    [FILL_LEFT] = "left",   [FILL_TO] = "to"};

static void read_fill(const struct layout *layout, struct arena *memory, const char *name,
                      struct piece *piece) {
    struct env *env = memory->env;
    for (unsigned fill = FILL_CASE; fill < COUNT_OF(fills); fill++)
        if (strcmp(name, fills[fill]) == 0) piece->fill = fill;
    for (size_t slot = 0; slot < layout->fields.count; slot++) {
        if (strcmp(name, layout->fields.names[slot]) != 0) continue;
        if (piece->fill)
            env_fail(env, NIMBER_BAD_INPUT,
                     _("{%s} could be the input's field or the answer's: give the field another name"), name);
        piece->value =
            expr_made(memory, (struct expr){EXPR_VARIABLE, .list = layout->fields.lists[slot], .slot = slot});
        piece->fill = FILL_VALUE;
    }
    if (!piece->fill)
        env_fail(env, NIMBER_BAD_INPUT,
                 _("there is no {%s} to print: there are the input's fields, case, winner, grundy, count, "
                   "heap, take, size, left, to and moves"),
                 text_abridge(env, name));
}

/* A brace is written twice, and \n, \t and \\ are as in C. */
static struct pieces read_pieces(const struct layout *layout, struct arena *memory, const char *at) {
    struct env *env = memory->env;
    struct pieces pieces = {0};
    while (at && *at) {
        struct text text = text_new(env);
        for (; *at && (*at != '{' || at[1] == '{'); at++) {
            bool escaped = *at == '\\' && at[1] && strchr("nt\\", at[1]);
            at += escaped || (strchr("{}", *at) && at[1] == *at);
            text_bytes(&text, escaped && *at == 'n' ? "\n" : escaped && *at == 't' ? "\t" : at, 1);
        }
        struct piece piece = {string_keep(memory, text_string(&text)), text.length, NULL, FILL_NOTHING};
        if (*at && !strchr(at, '}'))
            env_fail(env, NIMBER_BAD_INPUT,
                     _("a { in what is printed is not closed; to print one, write {{"));
        if (*at) read_fill(layout, memory, format(env, "%.*s", (int)strcspn(at + 1, "}"), at + 1), &piece);
        if (*at) at = strchr(at, '}') + 1;
        PUSH(memory, &pieces, piece);
    }
    return pieces;
}

static bool has_fill(struct pieces pieces, unsigned first, unsigned last) {
    for (size_t i = 0; i < pieces.count; i++)
        if (pieces.at[i].fill >= first && pieces.at[i].fill <= last) return true;
    return false;
}

void read_prints(struct layout *layout, struct arena *memory, const struct settings *settings) {
    struct env *env = memory->env;
    layout->print = read_pieces(layout, memory, or_else(settings->print, "{winner}"));
    layout->print_losing =
        settings->print_losing ? read_pieces(layout, memory, settings->print_losing) : layout->print;
    layout->print_move = read_pieces(layout, memory, or_else(settings->print_move, "{to}"));
    layout->prints_a_move = has_fill(layout->print, FILL_HEAP, FILL_TO);
    if (has_fill(layout->print_losing, FILL_HEAP, FILL_TO))
        env_fail(
            env, NIMBER_BAD_INPUT,
            _("a position that loses has no winning move to print: give --print-losing, with no move in it"));
    if (has_fill(layout->print_move, FILL_MOVES, FILL_MOVES))
        env_fail(env, NIMBER_BAD_INPUT, _("--print-move is for one move, so it cannot have {moves}"));
    if (settings->print_move && !has_fill(layout->print, FILL_MOVES, FILL_MOVES))
        env_fail(env, NIMBER_BAD_INPUT, _("--print-move needs {moves} in --print"));
    const struct pieces all[] = {layout->print, layout->print_losing, layout->print_move};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        layout->flags |= has_fill(all[i], FILL_GRUNDY, FILL_GRUNDY) ? NIMBER_VALUE : 0;
}

static void add_numbers(struct text *text, struct position position) {
    struct text numbers = text_new(text->env);
    FOR_EACH_PART (place, position) {
        struct part part = part_numbers(place.part);
        bool written = part.game->type->notation.write && !(part.game->flags & GAME_LISTS);
        if (written) part.game->type->notation.write(part, &numbers);
        for (size_t i = 0; !written && i < part.count; i++)
            text_format(&numbers, " %s", num_text(text->env, part.at[i]));
    }
    text_add(text, numbers.length ? numbers.at + 1 : "");
}

static void add_move_fill(struct text *text, const nimber_move *move, unsigned fill) {
    struct env *env = text->env;
    if (!move)
        env_fail(env, NIMBER_BAD_INPUT, _("the game is over, so there is no move for {%s}"), fills[fill]);
    const struct place *place = &move->cursor.place;
    size_t heap = move_heap(move), index = heap - place->heap - 1;
    num take;
    if (fill == FILL_TO) {
        add_numbers(text, move_result(move));
    } else if (!move_take(move, &take) || (!heap && fill != FILL_TAKE) ||
               (fill >= FILL_SIZE && place->part.game->flags & GAME_RUNS)) {
        env_fail(env, NIMBER_BAD_INPUT, _("the move \"%s\" has no {%s}: print {to}"),
                 text_abridge(env, move_text_of(move, NIMBER_MOVE_WORDS)), fills[fill]);
    } else if (fill == FILL_SIZE) {
        text_num(text, place->part.at[index]);
    } else if (fill == FILL_LEFT) {
        struct part left = part_after(place->part, move->cursor.move);
        bool in_place = left.game == place->part.game && left.count == place->part.count;
        text_num(text, in_place ? left.at[index] : num_sub(env, place->part.at[index], take));
    } else {
        text_num(text, fill == FILL_HEAP ? NUM(heap) : take);
    }
}

static void add_pieces(const struct layout *layout, struct pieces pieces, struct solved_case solved,
                       struct text *text);

/* Each move is on a line of its own, unless its template ends with a separator. */
static void add_moves(const struct layout *layout, struct solved_case solved, struct text *text) {
    for (bool first = true; (solved.move = answer_next(solved.answer, first)); first = false) {
        if (!first && !strchr(" \t\n,;", text->at[text->length - 1])) text_add(text, "\n");
        add_pieces(layout, layout->print_move, solved, text);
    }
}

static void add_pieces(const struct layout *layout, struct pieces pieces, struct solved_case solved,
                       struct text *text) {
    nimber_answer *answer = solved.answer;
    for (const struct piece *piece = pieces.at; piece < END_OF(pieces); piece++) {
        text_bytes(text, piece->text, piece->length);
        switch (piece->fill) {
        case FILL_NOTHING: break;
        case FILL_VALUE: add_field(text, piece->value, solved.fields, " "); break;
        case FILL_CASE: text_num(text, NUM(solved.number)); break;
        case FILL_WINNER:
            text_add(text, winner_word(&answer->handle.context->settings, answer_winner(answer)));
            break;
        case FILL_COUNT: text_add(text, answer_count(answer)); break;
        case FILL_MOVES: add_moves(layout, solved, text); break;
        case FILL_GRUNDY:
            if (answer->judgement.verdict.misere)
                env_fail(text->env, NIMBER_BAD_INPUT, _("under misere play there is no {grundy}"));
            text_add(text, or_else(answer_grundy(answer), "infinite"));
            break;
        default: add_move_fill(text, solved.move ? solved.move : answer_move(answer), piece->fill);
        }
    }
}

void print_case(const struct layout *layout, struct solved_case solved, struct text *text) {
    size_t before = text->length;
    add_pieces(layout, answer_winner(solved.answer) == NIMBER_FIRST ? layout->print : layout->print_losing,
               solved, text);
    if (text->length == before || text->at[text->length - 1] != '\n') text_bytes(text, "\n", 1);
}
