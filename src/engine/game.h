/* The game interface: a game's wording, and three groups of hooks. The rules are the ground truth. Notation
 * has defaults. Theory is shortcuts, which the conformance suite holds against plain search over the rules.
 */
#ifndef ENGINE_GAME_H
#define ENGINE_GAME_H

#include "text/scan.h"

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

/* A move is its own cursor: all zeros stands before the first, and a game steps it in place, or makes a
 * new one in the scratch arena. */
struct move {
    size_t count;
    num *at;
};

/* What is known of a part's Grundy value. */
struct fact {
    enum {
        KNOWN_NOTHING,
        KNOWN_NONZERO,
        KNOWN_OTHER /* than the value that was tested for */,
        KNOWN_EXACT
    } known;
    nimber_basis basis;
    num value;
};

/* A question about a part's value. */
struct query {
    enum budget { AT_ONCE, BRIEFLY, IN_FULL } budget;
    bool is_test; /* it is enough to learn that the value is not this one: */
    num value;
};

/* The options that are wanted: those of a value, or of a misere value. That is 0 unless the game has
 * `is_fickle`. With a quotient, which only a GAME_SEQUENCE is given, they are those that lose beside the
 * element `value`. */
struct goal {
    bool misere;
    num value;
    const struct quotient *quotient;
};

enum step { STEP_DONE, STEP_FOUND, STEP_DECLINED };

/* Efforts are rough counts of steps. They depend on the part alone, never on what is cached. */
#define EFFORT_CHEAP ((uint64_t)1 << 24)
#define EFFORT_TOO_MUCH UINT64_MAX

enum { USUAL_SEARCH_LIMIT = 1000000 }; /* past this, one heap's options alone would take seconds */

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

/* Labelled fields that fill in $1, $2 and so on, to make a first position. */
struct start_form {
    const char *text;
    struct field {
        const char *label, *value, *choices; /* with spaces between; or NULL */
    } fields[4];
};

#define FORM(text, ...)                                                                                      \
    .form = &(const struct start_form) {                                                                     \
        text, { __VA_ARGS__ }                                                                                \
    }
#define FIELD_OF(label_, value_)                                                                             \
    { .label = (label_), .value = (value_) }

/* Where a part stands in its position, for the wording of moves. Heaps count from 1. */
struct site {
    size_t first;         /* the part's first heap */
    size_t named;         /* the heap that a typed move names, or 0 */
    bool alone;           /* it is the only part */
    const char *named_at; /* where those words stood in the typed move, which are now blank */
};

/* A term as a shape to draw: its dimensions, then `width` numbers for each item, or NULL where it has fewer.
 */
struct view {
    const char *shape, *caption;
    const char *rule; /* what the parameters allow, where their names do not tell */
    const char *size[4];
    struct {
        const char **at;
        size_t count, room;
    } items, edges; /* of a small graph, two names each; the second may be NULL */
    size_t width;
    const char *root, *most; /* of a raise */
};

/* What a game explains: a part's value, and if it stands alone, who wins and by which move. */
struct explanation {
    struct text *text;
    bool misere, alone;
    const struct move *move; /* the winning move, where it is in this part */
};

enum {
    GAME_HEAPS = 1 << 0,       /* each number is a heap; otherwise a part counts as one */
    GAME_TAKES = 1 << 1,       /* a move is the amount taken, then the heap's index if the part has several */
    GAME_TAME = 1 << 2,        /* misere Nim's rule holds for the values */
    GAME_SHRINKS = 1 << 3,     /* a part is one heap, and no value exceeds it */
    GAME_DRAWN = 1 << 4,       /* a term may be a drawing, in which # is no comment */
    GAME_SEQUENCE = 1 << 5,    /* one heap, with a nim-sequence from its `family` */
    GAME_LOOPY = 1 << 6,       /* positions may repeat, and endless play is a draw */
    GAME_UNPROVEN = 1 << 7,    /* only a part's value shows that play from it ends */
    GAME_SOURCED = 1 << 8,     /* its type is a source's */
    GAME_RULE = 1 << 9,        /* that source holds a rule */
    GAME_OWN_ORDER = 1 << 10,  /* its moves are not listed by heap, smallest take first */
    GAME_LISTS = 1 << 11,      /* a part is its length, and then so many numbers */
    GAME_PICKED = 1 << 12,     /* it has so many moves that only `pick` looks for one that wins */
    GAME_RUNS = 1 << 13,       /* a part is a run of heaps, and begins with their count; see games/runs.c */
    GAME_UNLISTABLE = 1 << 14, /* its moves are too many to list, so it is never searched */
    GAME_THREES = 1 << 15      /* a move of its heap_rule may leave three heaps */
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
struct game_type;

struct rule_hooks {
    /* Steps to the following move. Each position that can be left comes once. */
    bool (*next)(struct part part, struct move *move);

    /* Checks any move without listing. Returns why it is illegal; or NULL and the term that is left, which
     * may be another game's. */
    const char *(*apply)(struct part part, struct move move, struct part *left);

    /* These two are optional, and return a complaint or NULL. `open` checks the parameters against each
     * other, and may add flags. `adopt` checks a term of plain numbers, and may fill in those left out. */
    const char *(*open)(struct game *game);
    const char *(*adopt)(struct part *term);

    /* For a game with a move that wins the whole sum at once: whether the part has it. `next` lists it first,
     * as SUDDEN_WIN. Such a part has no value, and a move that leaves one is as good as no move. */
    bool (*wins_at_once)(struct part part);

    /* A bound on the length of play; by default the sum of the numbers. Search tries up to `search_limit` of
     * that, by default a million. */
    uint64_t (*size)(struct part part);
    uint64_t search_limit;
};

/* By default a term is plain numbers. A move is then "2 from 1" under GAME_TAKES, and else "to 3 4". */
struct notation_hooks {
    /* For parameters that `params` cannot describe: the slots after the colon, and the game with them. */
    void (*read_params)(const struct game_type *type, struct scan *scan, struct nums *slots);
    void (*write_game)(const struct game *game, struct text *text);

    /* For a game on a file: reads what follows the name, and returns the type of that file's source. */
    const struct game_type *(*load)(struct engine *engine, struct scan *scan);

    struct part (*read)(struct game *game, struct scan *scan);
    void (*write)(struct part term, struct text *text);
    struct move (*read_move)(struct part part, struct scan *scan, struct site site);
    void (*write_move)(struct part part, struct move move, struct site site, bool words, struct text *text);
    bool (*take_of)(struct part part, struct move move, num *take); /* where only some moves are takes */
    void (*view)(struct part term, struct view *view);
};

/* Whatever theory leaves open is searched. */
struct theory_hooks {
    /* What can be said of the part's value within the budget. A theorem ignores the query. */
    struct fact (*value)(struct part part, struct query query);

    /* What the value costs in full. At EFFORT_TOO_MUCH the answer is unknown, for the reason given. */
    uint64_t (*effort)(struct part part);
    nimber_status limit_status;
    const char *limit_message;

    /* Whether the part, played alone and with a move to make, wins under misere play. */
    bool (*misere)(struct part part);

    /* For a game whose positions are all tame, though it is no GAME_TAME: whether the part's value and its
     * misere value differ. */
    bool (*is_fickle)(struct part part);

    /* For heaps whose moves depend only on how much they take, and on how many heaps they leave. False if no
     * take is the largest. */
    bool (*largest_take)(const struct game *game, num *take);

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

    /* The least period of a one-heap game whose values have a formula. */
    struct period (*period)(const struct game *game);

    /* For tables: raises `at`, in dictionary order, past positions that win. It may stop early, or pass the
     * end of the box. False if none loses that differs from `at` in the last number alone. */
    bool (*skip_winners)(struct game *game, bool misere, struct box box, num *at);

    /* The graph of a loopy game whose part is a vertex of it. Any other is explored. */
    struct digraph *(*graph)(const struct game *game);

    /* One part's moves in the rule language, for the prover. All parameters are declared, $1 and $2 are the
     * part's numbers, t is free for a loop, and a move's results stand between [ and ]. */
    const char *as_rule;

    /* For a game with no width, whose rule has two numbers: the second, in the first as x, if it is left out.
     */
    const char *last_number;

    /* How a teacher would group the counters of the part's heap of this index, which is small. */
    void (*groups)(struct part part, size_t heap, bool misere, struct nums *groups);

    /* By default a game with no theory lists the options and their values. */
    void (*explain)(struct part part, struct explanation explanation);
};

/* Words for users are in English here, and are translated where they are used. */
struct game_type {
    const char *name, *aliases; /* aliases are separated by spaces */
    const char *title, *usage, *summary, *example, *move_example;
    const char *why;                    /* why the theorem holds, in a few lines */
    const char *reason, *misere_reason; /* why a lone part wins or loses, in a line */
    const char *noun;                   /* what a part is called; NULL for "heap" */
    const char *shape;                  /* of the default view; NULL for "heaps" */
    const char *gesture;                /* how clicks make a move; NULL for "take" or "to", by GAME_TAKES */
    const struct start_form *form;
    const char *const *variables; /* the names that a user gave to a part's numbers, or NULL */
    const struct param *params;
    size_t param_count;
    const struct game_type *with_params; /* what the name means with a parameter other than 1 */
    unsigned flags;
    nimber_basis basis; /* of what `misere` says */
    const void *family; /* for hooks that several games share */
    size_t width;       /* numbers in a part; 0 if a term is one part */

    struct rule_hooks rules;
    struct notation_hooks notation;
    struct theory_hooks theory;
};

/* A game with its parameters. The engine opens each once, so equal games are equal pointers. */
struct game {
    const struct game_type *type;
    struct engine *engine;
    struct env *env;
    unsigned flags;
    const char *reason; /* the type's, unless `open` knows better */
    size_t param_count;
    const num *param;
    void *cache; /* one block from env_alloc(), which the engine may drop between calls */
    void (*drop_cache)(struct game *game); /* frees what that block points to, if anything */
    struct quotients *quotients;           /* of misere play; dropped with the cache */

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

/* The answer to a test. */
static inline struct fact tested(struct query query, bool equal, nimber_basis basis) {
    return (struct fact){equal ? KNOWN_EXACT : KNOWN_OTHER, basis, equal ? query.value : NUM(0)};
}

static inline bool tests_zero(struct query query) { return query.is_test && num_is(query.value, 0); }

static inline bool fact_answers(struct fact fact, struct query query) {
    return fact.known >= KNOWN_OTHER || (fact.known == KNOWN_NONZERO && tests_zero(query));
}

static inline struct fact part_ask(struct part part, struct query query) {
    return part.game->type->theory.value ? part.game->type->theory.value(part, query) : nothing_known();
}

static inline struct fact part_know(struct part part) {
    return part_ask(part, (struct query){.budget = AT_ONCE});
}

/* Fails, with the game's own reason, if the part's value is out of reach. */
void require_within_reach(struct part part);

/* For a `value` hook that can do more than its theorem: whether that is called for, and within reach. */
static inline bool needs_work(struct part part, struct query query, struct fact known) {
    if (query.budget != IN_FULL || fact_answers(known, query)) return false;
    require_within_reach(part);
    return true;
}

static inline uint64_t part_effort(struct part part) {
    return part.game->type->theory.effort ? part.game->type->theory.effort(part) : 0;
}

static inline struct part part_canonical(struct part part) {
    return part.game->type->theory.canonical ? part.game->type->theory.canonical(part) : part;
}

/* How many numbers the term's first part has. */
static inline size_t part_width(struct part term) {
    if (term.game->type->width) return term.game->type->width;
    return term.game->flags & GAME_LISTS && term.count ? size_clamp(term.at[0].bits + 1) : term.count;
}

/* The term from that number on. */
static inline struct part term_from(struct part term, size_t offset) {
    return (struct part){term.game, term.count - offset, offset ? term.at + offset : term.at};
}

/* A part's numbers as a user gives them. */
static inline struct part part_numbers(struct part part) {
    return term_from(part, part.game->flags & GAME_LISTS && part.count);
}

/* Arguments that several games share as their `why`. */
#define WHY_XOR                                                                                              \
    N_("A move changes one heap, so it changes the xor: from xor 0 there is no move to xor 0. From any "     \
       "other xor, take a heap that has a 1 in the xor's highest column. Flipping its digits wherever the "  \
       "xor has a 1 makes it smaller, and makes the xor 0. The game ends at xor 0, so whoever always "       \
       "leaves that makes the last move.")
#define WHY_MEX                                                                                              \
    N_("By the mex, a position of value 0 has no option of value 0, and any other position has one. So the " \
       "player who leaves value 0 can always do so again, and makes the last move.")
#define WHY_MIRROR                                                                                           \
    N_("Once the position is symmetric and no move touches its own mirror image, the image of any legal "    \
       "move is legal too, and restores the symmetry. So the player who mirrors always has a move, and the " \
       "other runs out first.")

#define SUDDEN_WIN NUM(INT64_MAX)

static inline bool wins_at_once(struct part part) {
    return part.game->type->rules.wins_at_once && part.game->type->rules.wins_at_once(part);
}

static inline bool is_sudden_win(struct part part, struct move move) {
    return part.game->type->rules.wins_at_once && move.count == 1 && num_eq(move.at[0], SUDDEN_WIN);
}

static inline const char *move_example(const struct game_type *type) {
    return or_else(type->move_example, type->flags & GAME_TAKES ? "2 from 1" : "to 3 4");
}

static inline const char *game_noun(const struct game *game) {
    return game->type->noun ? game->type->noun : N_("heap");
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

/* The same for a part of several heaps, where a move is the amount and then the heap's index. */
bool heap_take_next(struct part part, struct move *move);
const char *heap_take(struct part part, struct move move, struct part *left);

/* `next_to` where there is at most one move: if `exists`, the one that is written as `amount`. */
enum step only_move(struct env *env, struct move *move, bool exists, num amount);

/* Such as "heap 3"; and that in words, or else "3". */
const char *heap_label(const struct game *game, size_t heap);
const char *site_text(struct part part, size_t heap, bool words);

/* Adds a phrase such as " on %s", unless the part is alone. */
void site_write(struct text *text, const char *phrase, struct part part, struct site site, bool words);

/* "take 2 from heap 3", or "2 from 3"; and the reverse, once the heap has been read. */
void take_write(struct text *text, struct part part, num take, size_t heap, bool words);
num take_read(struct scan *scan);
struct move take_move_read(struct part part, struct scan *scan, struct site site);

/* A move as the game words it, or by default. */
void move_write(struct part part, struct move move, struct site site, bool words, struct text *text);
struct move move_read(struct part part, struct scan *scan, struct site site);

/* "to 3 4", "to 1 | 5" or "to none": a move by the numbers that it leaves. */
void option_write(struct part part, struct move move, struct site site, bool words, struct text *text);
void left_write(struct part part, struct part left, struct site site, bool words, struct text *text);

void option_numbers_write(struct part option, bool brief, struct text *text);

/* What a legal move leaves. */
struct part part_after(struct part part, struct move move);

bool part_has_move(struct part part);
uint64_t part_size(struct part part);

/* `groups` by binary digits; and by so many at a time, with the rest. */
void binary_groups(struct part part, size_t heap, bool misere, struct nums *groups);
void equal_groups(struct env *env, num heap, num each, struct nums *groups);

/* A total order; 0 for identical parts. */
int part_compare(const void *a, const void *b);

/* Whether the move is legal and leaves one part, the same game as `left`. */
bool move_leaves(struct part part, struct move move, struct part left);

#endif
