/* Games in which a rectangular piece is laid, either way round, on the free cells of a board of any size.
 *
 * A part is the rows, the columns, and the covered rectangles in the order laid. A move is one rectangle. */
#ifndef BOARD_BOARD_H
#define BOARD_BOARD_H

#include "board/figure.h"
#include "board/shape.h"

/* Edges count from 0, and lie between cells: the first cell is {0, 0, 1, 1}. */
struct rect {
    num top, left, bottom, right;
};

/* A piece that attacks stands on a cell without covering it. */
static inline bool is_standing(struct rect rect) { return num_eq(rect.top, rect.bottom); }

static inline const struct piece_rule *rule_of_board(const struct game *game) { return game->type->family; }

/* The `sides` of such a piece. */
void one_cell(const struct game *game, num sides[2]);

struct board {
    struct env *env;
    num rows, columns, sides[2];
    size_t ways; /* in which the piece can lie */
    const struct rect *covered;
    size_t count;
};

struct board board_of(struct part part);

static inline struct rect move_rect(struct move move) { return *(const struct rect *)move.at; }

static inline bool rects_overlap(struct rect a, struct rect b) {
    return num_lt(a.top, b.bottom) && num_lt(b.top, a.bottom) && num_lt(a.left, b.right) &&
           num_lt(b.left, a.right);
}

/* Moves `piece` on, in reading order from where it is, to the first free place within `window`. */
bool board_fit(const struct board *board, struct rect window, struct rect *piece);

/* The piece, lying one of its ways, with its first cell at these edges. */
struct rect board_piece(const struct board *board, size_t way, num top, num left);

/* The free cells as the corners of their outline, which is the same however the cover is cut up. */
struct figure board_outline(const struct board *board);

num board_free_cells(const struct board *board);

/* As typed: "2,3" or "2,3-2,4". */
const char *rect_text(struct env *env, struct rect rect);

/* rules.c */
bool board_next(struct part part, struct move *move);
const char *board_apply(struct part part, struct move move, struct part *left);

/* attack.c. The check fails if the pieces could not have been placed. */
bool attack_next(struct part part, struct move *move);
const char *attack_apply(struct part part, struct move move, struct part *left);
void attack_check(struct part part);
struct figure attack_figure(struct part part);
bool attack_centre_is_open(struct part part);

/* cells.c: the cells that are still in play, and where on the board each lies. */
struct cells {
    struct game *regions;
    struct graph graph;
    num (*at)[2];
};

enum { MOST_BOARD_CELLS = 1024 };

/* NULL if they are too many for one shape. */
struct cells *board_cells(struct part part);
bits cells_after(const struct cells *cells, struct env *env, struct move move);

uint64_t board_size(struct part part);
uint64_t board_effort(struct part part);
struct fact board_value(struct part part, struct query query);
bool board_pick_by_search(struct part part, struct goal goal, struct move *move);
void board_split(struct part part, struct parts *parts);

/* explain.c */
void board_explain(struct part part, struct explanation explanation);

/* mirror.c */
struct fact board_know(struct part part);
bool board_pick(struct part part, struct goal goal, struct move *move);
bool board_reach(struct part part, const struct part *left, size_t count, struct move *move);
struct part board_canonical(struct part part);
void mirror_explain(struct part part, struct text *text);

/* notation.c */
struct part board_read(struct game *game, struct scan *scan);
void board_write(struct part term, struct text *text);
struct move board_read_move(struct part part, struct scan *scan, struct site site);
void board_write_move(struct part part, struct move move, struct site site, bool words, struct text *text);
void board_view(struct part term, struct view *view);

#define BOARD_HOOKS                                                                                          \
    .noun = N_("board"), .shape = "grid", .flags = GAME_DRAWN, .notation.read = board_read,                  \
    .notation.write = board_write, .notation.read_move = board_read_move,                                    \
    .notation.write_move = board_write_move, .notation.view = board_view, .theory.value = board_value,       \
    .theory.effort = board_effort, .theory.limit_status = NIMBER_TOO_LARGE,                                  \
    .theory.limit_message = N_("symmetry does not settle this, and the board is too large to search"),       \
    .theory.pick = board_pick, .theory.canonical = board_canonical, .theory.split = board_split,             \
    .rules.size = board_size, .rules.search_limit = MOST_BOARD_CELLS, .theory.explain = board_explain

#define COVER_HOOKS                                                                                          \
    BOARD_HOOKS, .rules.next = board_next, .rules.apply = board_apply, .theory.reach = board_reach
#define ATTACK_HOOKS BOARD_HOOKS, .rules.next = attack_next, .rules.apply = attack_apply

#define MIRROR_THEORY                                                                                        \
    N_("a half turn pairs up the free cells, at once or after one move, and then mirroring wins")

#endif
