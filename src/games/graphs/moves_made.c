#include "games/graphs/moves_made.h"

#include <string.h>

#include "graph/vertices.h"

enum { SHOWN_MOVES = 200 };

struct part with_move(struct part part, num made) {
    num *at = memcpy(nums_new(part.game->env, part.count + 1), part.at, part.count * sizeof *at);
    at[part.count] = made;
    return (struct part){part.game, part.count + 1, at};
}

void skip_verb(struct part part, struct scan *scan, const char *verbs) {
    struct scan worded = *scan;
    if (scan_word(&worded, verbs) && is_space(*worded.at)) *scan = worded;
    vertex_follows(source_of(part.game->type), scan);
}

void view_moves(struct part term, struct view *view, const char *if_none) {
    struct text text = text_new(term.game->env);
    size_t shown = 0;
    for (struct move move = {0}; shown <= SHOWN_MOVES && term.game->type->rules.next(term, &move); shown++) {
        if (shown) text_add(&text, " ");
        if (shown < SHOWN_MOVES)
            move_write(term, move, (struct site){.alone = true}, false, &text);
        else
            text_add(&text, "...");
    }
    PUSH(&text.env->scratch, &view->items, or_else(text.at, if_none));
}

void view_edge(struct part term, struct view *view, const char *from, const char *to) {
    PUSH(&term.game->env->scratch, &view->edges, from);
    PUSH(&term.game->env->scratch, &view->edges, to);
}
