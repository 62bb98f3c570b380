/* The game interface. `next` and `apply` are a game's rules and the ground truth; every other hook is a
 * shortcut, which the conformance suite holds against plain search over those two. */
#ifndef ENGINE_GAME_H
#define ENGINE_GAME_H

#include "base/scan.h"

/* A part is one independent component of a position. A term, which is what stands between + signs, has the
 * same shape: it holds the numbers of none, one or several parts of one game. */
struct part {
    struct game *game;
    size_t count;
    const num *at;
};

struct parts {
    struct part *at;
    size_t count, room;
};

/* A move is its own cursor: all zeros stands before the first, and a game steps it in place. */
struct move {
    size_t count;
    num *at;
};

/* What is known of a part's Grundy value. */
struct fact {
    enum { KNOWN_NOTHING, KNOWN_NONZERO, KNOWN_EXACT } known;
    nimber_basis basis;
    num value;
};

/* The options that are wanted: those of a value, or those that lose when played alone under misere play. */
struct goal {
    bool misere;
    num value;
};

enum step { STEP_DONE, STEP_FOUND, STEP_DECLINED };

/* Efforts are rough counts of steps. They depend on the part alone, never on what is cached. */
#define EFFORT_CHEAP ((uint64_t)1 << 24)
#define EFFORT_BEYOND UINT64_MAX

struct param {
    const char *name;
    enum {
        PARAM_POSITIVE,
        PARAM_WHOLE,
        PARAM_DECIMAL,
        PARAM_CHOICE
    } kind;                 /* a decimal fills two slots: digits, places */
    const char *choices[3]; /* a choice's slot holds its index */
    bool optional, by_name; /* `by_name` says how it prints */
    num fallback;
};

/* Sets a game type's `params` and `param_count`. */
#define PARAMS(...)                                                                                          \
    .params = (const struct param[]){__VA_ARGS__},                                                           \
    .param_count = COUNT_OF(((const struct param[]){__VA_ARGS__}))

/* Where a part stands in its position, for the wording of moves. Heaps count from 1. */
struct site {
    size_t first; /* the part's first heap */
    size_t named; /* the heap that a typed move names, or 0 */
    bool alone;   /* it is the only part */
};

/* A term as a shape to draw: its dimensions, then `width` numbers for each item, or NULL where it has fewer.
 */
struct view {
    const char *shape, *caption;
    const char *size[4];
    struct {
        const char **at;
        size_t count, room;
    } items;
    size_t width;
};

/* What a game explains: a part's value, and if it stands alone, who wins and by which move. */
struct lesson {
    struct text *text;
    bool misere, alone;
    const struct move *move; /* the winning move, where it is in this part */
};

enum {
    GAME_HEAPS = 1 << 0,    /* each number is a heap; otherwise a part counts as one */
    GAME_TAKES = 1 << 1,    /* a move is the amount taken, then the heap's index if the part has several */
    GAME_TAME = 1 << 2,     /* misere Nim's rule holds for the values */
    GAME_SHRINKS = 1 << 3,  /* a part is one heap, and no value exceeds it */
    GAME_DRAWN = 1 << 4,    /* a term may be a drawing, in which # is no comment */
    GAME_SEQUENCE = 1 << 5, /* one heap, with a nim-sequence from its `family` */
    GAME_LOOPY = 1 << 6,    /* positions may repeat, and endless play is a draw */
    GAME_UNPROVEN = 1 << 7, /* only a part's value shows that play from it ends */
    GAME_SOURCED = 1 << 8   /* its type is a source's */
};

/* From the preperiod on, G(n + length) = G(n) + saltus. */
struct period {
    num preperiod, length, saltus;
};

/* The positions whose numbers lie in these ranges, ends included. */
struct box {
    size_t count;
    const num *low, *high;
};

struct engine;

struct game_type {
    const char *name, *aliases; /* aliases are separated by spaces */
    const char *usage, *rules, *example, *move_example;
    const char *theory, *misere_theory; /* why a lone part wins or loses, in a line */
    const char *noun;                   /* what a part is called; NULL for "heap" */
    const char *shape;                  /* of the default view; NULL for "heaps" */
    const char *const *variables;       /* the names of a part's numbers, or NULL */
    const struct param *params;
    size_t param_count;
    unsigned flags;
    nimber_basis basis; /* of what `loses` and `misere` say */
    const void *family; /* for hooks that several games share */
    size_t width;       /* numbers in a part; 0 if a term is one part */

    /* The rules. `next` steps to the following move. `apply` checks any move without listing; it returns
     * why the move is illegal, or NULL and the term that is left, which may be another game's. */
    bool (*next)(struct part part, struct move *move);
    const char *(*apply)(struct part part, struct move move, struct part *left);

    /* Checks the parameters against each other, and may add flags. Returns a complaint or NULL. */
    const char *(*open)(struct game *game);

    /* For parameters that `params` cannot describe: the slots after the colon, and the game with them. */
    void (*read_params)(const struct game_type *type, struct scan *scan, struct nums *slots);
    void (*write_game)(const struct game *game, struct text *text);

    /* For a game on a file: reads what follows the name, and returns the type of that file's source. */
    const struct game_type *(*load)(struct engine *engine, struct scan *scan);

    /* Notation; without these a term is plain numbers and a move is one amount. `adopt` checks a term of
     * plain numbers, and fills in those left out. */
    const char *(*adopt)(struct part *term);
    struct part (*read)(struct game *game, struct scan *scan);
    void (*write)(struct part term, struct text *text);
    struct move (*read_move)(struct part part, struct scan *scan, struct site site);
    void (*write_move)(struct part part, struct move move, struct site site, bool words, struct text *text);
    void (*view)(struct part term, struct view *view);
    bool (*take_of)(struct part part, struct move move, num *take); /* where only some moves are takes */

    /* Theory. `know` answers at once. `table` values a part faster than plain search would, and `effort`
     * is what either costs; at EFFORT_BEYOND the answer is unknown, for the reason given. */
    struct fact (*know)(struct part part);
    struct fact (*table)(struct part part);
    uint64_t (*effort)(struct part part);
    nimber_status beyond_status;
    const char *beyond;

    /* Where only search can tell the effort: whether the value is 0, which may be found much sooner; and
     * whether `table` has the value after a short try. */
    bool (*loses)(struct part part);
    bool (*try_value)(struct part part);

    /* Where it is much cheaper to test for one value than to find it. */
    bool (*has_value)(struct part part, num value);

    /* One part's moves in the rule language, for the prover. All parameters are declared, $1 and $2 are the
     * part's numbers, t is free for a loop, and a move's results stand between [ and ]. */
    const char *as_rule;

    /* The graph of a loopy game whose part is a vertex of it. Any other is explored. */
    struct digraph *(*graph)(const struct game *game);

    /* The least period of a one-heap game whose values have a formula. */
    struct period (*period)(const struct game *game);

    /* For tables: raises `at`, in dictionary order, past positions that win. It may stop early, or pass the
     * end of the box. False if none loses that differs from `at` in the last number alone. */
    bool (*skip_winners)(struct game *game, bool misere, struct box box, num *at);

    /* Whether the part, played alone and with a move to make, wins under misere play. */
    bool (*misere)(struct part part);

    /* The moves to a goal, in the order of `next`, and their number. Each may decline before it starts.
     * `pick` gives any one such move, where the first would cost too much or teach less. */
    enum step (*next_to)(struct part part, struct goal goal, struct move *move);
    bool (*count_to)(struct part part, struct goal goal, num *count);
    bool (*pick)(struct part part, struct goal goal, struct move *move);

    /* A move that leaves these parts, up to symmetry: the copying strategy between equal parts. */
    bool (*reach)(struct part part, const struct part *left, size_t count, struct move *move);

    /* One form for parts that are the same game, never printed. Search plays on it, unless the game has
     * `split`, which gives canonical parts that add up to the same game in both plays. */
    struct part (*canonical)(struct part part);
    void (*split)(struct part part, struct parts *parts);

    /* A bound on the length of play, by default the sum of the numbers; and the most that search tries. */
    uint64_t (*size)(struct part part);
    uint64_t search_limit;

    void (*explain)(struct part part, struct lesson lesson);
};

/* A game with its parameters. The engine opens each once, so equal games are equal pointers. */
struct game {
    const struct game_type *type;
    struct engine *engine;
    struct env *env;
    unsigned flags;
    const char *theory; /* the type's, unless `open` knows better */
    size_t param_count;
    const num *param;
    void *cache; /* one block from env_alloc(), which the engine may drop between calls */
    void (*drop_cache)(struct game *game); /* frees what that block points to, if anything */

    struct game *chain;
    uint64_t hash, serial;
    bool in_use;
};

static inline struct fact exactly(num value, nimber_basis basis) {
    return (struct fact){KNOWN_EXACT, basis, value};
}

static inline struct fact outcome(bool wins, nimber_basis basis) {
    return (struct fact){wins ? KNOWN_NONZERO : KNOWN_EXACT, basis, NUM(0)};
}

static inline struct fact nothing_known(void) {
    return (struct fact){KNOWN_NOTHING, NIMBER_BY_THEOREM, NUM(0)};
}

static inline struct fact part_know(struct part part) {
    return part.game->type->know ? part.game->type->know(part) : nothing_known();
}

static inline uint64_t part_effort(struct part part) {
    return part.game->type->effort ? part.game->type->effort(part) : 0;
}

static inline struct part part_canonical(struct part part) {
    return part.game->type->canonical ? part.game->type->canonical(part) : part;
}

/* How many numbers each part of the term has. */
static inline size_t part_width(struct part term) {
    return term.game->type->width ? term.game->type->width : term.count;
}

static inline const char *game_noun(const struct game *game) {
    return game->type->noun ? game->type->noun : "heap";
}

/* A term or a move in the scratch arena: TERM(game, a, b). */
#define NUMS(...) (const num[]){__VA_ARGS__}, sizeof((const num[]){__VA_ARGS__}) / sizeof(num)
#define TERM(game, ...) term_new(game, NUMS(__VA_ARGS__))
struct part term_new(struct game *game, const num *at, size_t count);

#define MOVE(env, ...) move_new(env, NUMS(__VA_ARGS__))
struct move move_new(struct env *env, const num *at, size_t count);

/* Gives a cursor that stands before the first move `count` zeros; false if it had begun already. */
bool move_begin(struct env *env, struct move *move, size_t count);

/* `next` and a legality check for moves that take any amount from `least` to `most`. */
bool take_next(struct env *env, struct move *move, num least, num most);
const char *take_complaint(struct env *env, num take, num heap, num least, num most);

/* `next_to` where there is at most one move: if `exists`, the one that is written as `amount`. */
enum step only_move(struct env *env, struct move *move, bool exists, num amount);

/* With the preposition " from ": " from heap 3" in words, or " from 3" for typing. */
void site_write(struct text *text, const char *preposition, struct part part, size_t heap, bool words);

/* "take 2 from heap 3", or "2 from 3"; and the reverse, once the heap has been read. */
void take_write(struct text *text, struct part part, num take, size_t heap, bool words);
num take_read(struct scan *scan);

/* What a legal move leaves. */
struct part part_after(struct part part, struct move move);

bool part_has_move(struct part part);
uint64_t part_size(struct part part);

/* A total order; 0 for identical parts. */
int part_compare(const void *a, const void *b);

/* Whether the move is legal and leaves one part, the same game as `left`. */
bool move_leaves(struct part part, struct move move, struct part left);

#endif
