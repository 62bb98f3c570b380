/* A board's reasoning: the mirror argument if it applies, and the board drawn with its components. */
#include <string.h>

#include "board/board.h"
#include "board/search.h"

enum { MOST_ROWS = 40, MOST_COLUMNS = 60, LETTERS = 26 };

struct picture {
    size_t rows, columns;
    char marks[MOST_ROWS][MOST_COLUMNS];
};

static void paint(struct picture *picture, struct rect rect, char mark) {
    for (size_t row = num_size(rect.top); picture->rows && row < rect.bottom.bits + is_standing(rect); row++)
        memset(&picture->marks[row][rect.left.bits], mark,
               size_clamp(rect.right.bits - rect.left.bits + is_standing(rect)));
}

static void write_picture(const struct picture *picture, struct text *text) {
    for (size_t row = 0; row < picture->rows; row++) {
        text_format(text, "%4zu ", row + 1);
        for (size_t column = 0; column < picture->columns; column++)
            text_format(text, " %c", picture->marks[row][column]);
        text_add(text, "\n");
    }
}

static const char *worth(struct part part, struct cells *cells, bits component) {
    struct result result = cells_glance(cells->regions, &cells->graph, component);
    char values[96];
    write_values(values, sizeof values, result.excluded);
    return result.exact ? format(part.game->env, _("value %u"), result.value)
           : *values    ? format(part.game->env, _("value not %s; --value finds it"), values)
                        : _("value not needed");
}

static void draw_components(struct part part, struct cells *cells, bits live, const struct move *move,
                            struct text *text) {
    struct board board = board_of(part);
    struct text legend = text_new(board.env);
    struct picture picture = {0};
    bool pairs = cells->graph.rule->pairs;
    if (num_le(board.rows, NUM(MOST_ROWS)) && num_le(board.columns, NUM(MOST_COLUMNS)))
        picture = (struct picture){.rows = num_size(board.rows), .columns = num_size(board.columns)};
    memset(picture.marks, '-', sizeof picture.marks);
    for (size_t i = 0; i < board.count; i++)
        paint(&picture, board.covered[i], is_standing(board.covered[i]) ? '@' : '#');
    for (size_t count = 0; live;) {
        bits component = graph_component(&cells->graph, live);
        char letter = (char)((count / LETTERS % 2 ? 'A' : 'a') + count % LETTERS);
        live ^= component;
        if (pairs && bits_count(component) == 1) continue;
        FOR_EACH_BIT(cell, component) {
            struct rect piece = board_piece(&board, 0, cells->at[cell][0], cells->at[cell][1]);
            if (pairs) piece.right = num_inc(board.env, piece.left);
            paint(&picture, piece, letter);
        }
        text_format(&legend, "  %c: %s\n", letter, worth(part, cells, component));
        count++;
    }
    if (move) paint(&picture, move_rect(*move), '*');
    write_picture(&picture, text);
    text_add(text, legend.length ? legend.at : _("  No move is left.\n"));
}

void board_explain(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    mirror_explain(part, explanation.text);
    struct cells *cells = board_cells(part);
    if (!cells || !cells->graph.count) return;
    text_add(
        explanation.text,
        _("No move spans two components, so the board's value is the xor of theirs (- is out of play):\n"));
    draw_components(part, cells, graph_all(&cells->graph), NULL, explanation.text);
    if (!explanation.move) return;
    text_format(explanation.text, _("The move %s, marked *, leaves:\n"),
                text_abridge(env, rect_text(env, move_rect(*explanation.move))));
    draw_components(part, cells, cells_after(cells, env, *explanation.move), explanation.move,
                    explanation.text);
}
