#include "solve/notation/title.h"

#include <string.h>

#include "base/unicode.h"
#include "engine/engine.h"
#include "engine/source.h"
#include "games/games.h"
#include "text/nearest.h"

static const char missing_values[] = "nan na n/a null none nil inf infinity true false",
                  other_columns[] =
                      "id index idx no case test game unnamed answer ans result output expected "
                      "winner winning losing win wins lose outcome verdict label xor grundy sg "
                      "序号 编号 答案 结果 输出 胜负";

/* The cells of a line lie between commas or their like; if it has none, each word is a cell. */
static const char *delimiters_of(const char *line) {
    static const char tabular[] = ",;|\t";
    size_t first = strcspn(line, tabular);
    return line[first + strspn(line + first, ",;|\t \"")] ? tabular : " ,;|\t";
}

/* Moves to the start of the next cell that is not empty, and returns its length without padding. */
static size_t next_cell(const char **at, const char *delimiters) {
    while (is_separator(**at)) ++*at;
    size_t length = **at == '#' ? 0 : strcspn(*at, delimiters);
    while (length && is_separator((*at)[length - 1])) length--;
    return length;
}

static bool names_a_game(const struct engine *engine, const char *at) {
    size_t length = word_length(at);
    return game_type_named(at, length) || source_find(engine, at, length, true) ||
           bare_rule_path_length(at) ||
           (at[length] == ':' && at[length + 1] && !is_separator(at[length + 1]));
}

bool resembles_a_game(const char *line) {
    for (const struct game_type *const *type = game_types; *type && word_length(line) < 20; type++)
        if (edit_distance(line, word_length(line), (*type)->name) <= 1) return true;
    return false;
}

bool is_title(const struct engine *engine, const char *line) {
    if (names_a_game(engine, line) || (strchr(line, '#') && is_error_cell(strchr(line, '#')))) return false;
    const char *delimiters = delimiters_of(line);
    for (size_t length; (length = next_cell(&line, delimiters)); line += length) {
        const char *cell = format(engine->env, "%.*s", (int)length, line);
        if (!is_letter(*cell) || !is_utf8(cell) || word_among(cell, length, missing_values)) return false;
    }
    return true;
}

static const char advice[] = N_("say with --each which fields make the position, as in 'nim $2 $3'");

static bool has_word_among(const char *at, size_t length, const char *words) {
    for (size_t i = 0, letters; i < length; i += letters + 1) {
        for (letters = 0; i + letters < length && is_letter(at[i + letters]);) letters++;
        if (letters && word_among(at + i, letters, words)) return true;
    }
    return false;
}

size_t count_cells(const char *line) {
    const char *delimiters = delimiters_of(line);
    size_t count = 0;
    for (size_t length; *delimiters != ' ' && (length = next_cell(&line, delimiters)); line += length)
        count++;
    return count;
}

void refuse_row_numbers(const struct scan *line) {
    scan_fail(line, line->start, _("the first column has no title, so it may number the rows: %s"), advice);
}

void require_plain_columns(const struct scan *line, const struct game_type *type) {
    const char *at = line->at, *delimiters = delimiters_of(at);
    const char *const *names = type->variables;
    bool tabular = *delimiters != ' ';
    if (strcspn(line->start, ",;\t") < (size_t)(at - line->start) && tabular) refuse_row_numbers(line);
    for (size_t length, column = 0; (length = next_cell(&at, delimiters)); at += length, column++) {
        bool is_row_number = !column && word_among(at, length, "id index idx"), is_named = false;
        for (size_t i = 0; names && i < type->width; i++) is_named |= word_is(at, length, names[i]);
        if (is_named && !word_is(at, length, names[column % type->width]))
            scan_fail(line, at, _("the column %s is not where the game has that number: %s"),
                      scan_quote(line, at), advice);
        bool is_other = has_word_among(at, length, other_columns) || (!column && word_is(at, length, "row"));
        if (!is_named && (is_row_number || (tabular && is_other)))
            scan_fail(line, at, _("the column %s is no part of a position: %s"), scan_quote(line, at),
                      advice);
    }
}
