/* nimber: who wins an impartial game, by which move, and why.
 *
 * Handles. A context owns the limits, the last error and the caches. Positions, answers and batches belong to
 * the context that made them: freeing it frees them all. Constructors return NULL when out of memory, and
 * every free function accepts NULL. One thread uses a context at a time.
 *
 * Ownership. The library copies the text and numbers that it is given, and the caller frees nothing but
 * handles. Text handed out is UTF-8, and each function says how long it lasts. A result that is "the
 * context's" lasts until the next call on the context or on any of its handles.
 *
 * Cost. A function takes constant time unless it says otherwise. "Linear" is in the length of the position,
 * up to the cost of arithmetic on long numbers. "May search" is about linear where a theorem applies, and
 * else bounded only by the time and memory limits, which apply to each call; what it finds stays in the
 * caches. Handles are reusable: once warm, a position of small numbers costs no allocation.
 *
 * Errors. A function that can fail returns a status and leaves a sentence in nimber_message(). The library
 * never prints, exits or sets a signal handler. A lack of memory is NIMBER_MEMORY. GMP cannot report one, so
 * before a big-number operation the library checks its limit, and that the system has the memory. */
#ifndef NIMBER_H
#define NIMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef struct nimber_context nimber_context;
typedef struct nimber_position nimber_position;
typedef struct nimber_answer nimber_answer;
typedef struct nimber_move nimber_move;
typedef struct nimber_batch nimber_batch;
typedef struct nimber_options nimber_options;
typedef struct nimber_record nimber_record;

typedef enum {
    NIMBER_OK,
    NIMBER_BAD_INPUT,
    NIMBER_SYSTEM, /* a file, a reader or a writer failed */
    /* The rest are the reasons for "unknown". */
    NIMBER_TIME,
    NIMBER_MEMORY,
    NIMBER_TOO_LARGE,
    NIMBER_NO_THEORY,
    NIMBER_CANCELLED
} nimber_status;

/* The first player is the one about to move. */
typedef enum { NIMBER_UNKNOWN, NIMBER_FIRST, NIMBER_SECOND, NIMBER_DRAW } nimber_winner;

/* How an answer is known. A sum has the highest basis among its parts. */
typedef enum {
    NIMBER_BY_THEOREM,
    NIMBER_BY_SYMMETRY,
    NIMBER_BY_PERIOD,
    NIMBER_BY_PROOF,
    NIMBER_BY_SEARCH,
    NIMBER_BY_GUESS
} nimber_basis;

/* A whole number of any size. */
typedef struct {
    const char *text; /* decimal, or NULL where there is no such number */
    uint64_t value;   /* the number if it fits, else UINT64_MAX */
    bool fits;
} nimber_number;

enum {
    NIMBER_MISERE = 1 << 0, /* whoever cannot move wins */
    NIMBER_VALUE = 1 << 1,  /* insist on the Grundy value, whatever it costs */
    /* These shape a report. */
    NIMBER_ALL = 1 << 2,     /* list every winning move */
    NIMBER_COUNT = 1 << 3,   /* count them */
    NIMBER_EXPLAIN = 1 << 4, /* show the reasoning */
    NIMBER_JSON = 1 << 5,    /* one JSON object on a line */
    NIMBER_LINE = 1 << 6,    /* one line of words, as in a batch */
    /* These shape a table, as does NIMBER_JSON. */
    NIMBER_OUTCOMES = 1 << 7, /* W and L in place of values */
    NIMBER_ONLY_LOSING = 1 << 8,
    NIMBER_SUMMARY = 1 << 9,
    /* These describe a game that a function defines. */
    NIMBER_LOOPY = 1 << 10,  /* positions may repeat, and endless play is a draw */
    NIMBER_SPLITS = 1 << 11, /* an option may have several parts */
    /* For solving and for tables: a rule's position beyond search may be judged by a law that is only
       checked. */
    NIMBER_GUESS = 1 << 12,
    /* For a table as text: a terminal's escapes mark the losing positions. */
    NIMBER_COLOUR = 1 << 13,
    /* For laws: `heaps` is the most, and the formula speaks of the list a. */
    NIMBER_UP_TO = 1 << 14,
    /* For a report, and for a table as text: the genus. */
    NIMBER_GENUS = 1 << 15
};

/* For laws: any number of heaps, as the list a. */
#define NIMBER_ANY_HEAPS SIZE_MAX

/* Takes `count` bytes of output; false stops the call with NIMBER_SYSTEM. */
typedef bool nimber_writer(void *user, const char *bytes, size_t count);

/* Stores up to `room` bytes of input and returns how many: 0 at the end, -1 on failure. Unless `wait` is
 * set, it may return 0 when nothing has arrived yet. */
typedef ptrdiff_t nimber_reader(void *user, char *bytes, size_t room, bool wait);

/* ---- Contexts ---- */

/* Static strings: the version, and the name that JSON uses for a status, such as "bad_input". */
const char *nimber_version(void);
const char *nimber_status_name(nimber_status status);

nimber_context *nimber_context_new(void);

/* Its time goes with the memory that it returns, as for every free function. */
void nimber_context_free(nimber_context *context);

/* Settings: "time" (seconds, default 60, or "none"), "memory" (such as "512M", and lowered to what the
 * process may use; the default is half of that), "threads", "kernel" (as in docs/sequences.md), "encoding"
 * (of files and batches, such as "gb18030"; default "utf-8") and "words" (such as "Yes,No", for NIMBER_LINE).
 * For tables and periods: "checkpoint" (a path, or "" for none) and "save-every" (seconds, default 60). For
 * the search of boards: "board-checkpoint", "save-every" and, before the first board, "board-seed". For laws:
 * "certificate" (likewise a path). No file is opened until "files" is "yes", or "allow-file" was given its
 * path; "" takes those paths back. "lang" is "en", the default, or "zh", for all sentences. Set it first,
 * since what is cached keeps its language. */
nimber_status nimber_set(nimber_context *context, const char *name, const char *value);

/* One board search on many machines; see docs/boards.md. Each has a context, and a rank from 0. `send` passes
 * a message to all the others, or returns false if it cannot just now. `receive` stores one if any has come,
 * and may first pause for a moment if `wait` is set. A sender's messages must arrive whole and in order. */
enum { NIMBER_MESSAGE_BYTES = 1 << 15 };
typedef struct {
    size_t rank, ranks;
    bool (*send)(void *user, const void *bytes, size_t count);
    bool (*receive)(void *user, void *bytes, size_t room, bool wait);
    void *user;
} nimber_cluster;

/* Rank 0 then solves as usual, and the others call nimber_assist(). That returns when rank 0 leaves, by
 * joining NULL. */
nimber_status nimber_join(nimber_context *context, const nimber_cluster *cluster);
nimber_status nimber_assist(nimber_context *context);

/* The setting "lang", as a static string. */
const char *nimber_language(const nimber_context *context);

/* For front ends: a sentence of nimber's in that language, as a static string; any other text as it is. */
const char *nimber_translate(const char *language, const char *english)
#ifdef __GNUC__
    __attribute__((format_arg(2)))
#endif
    ;

/* The limits in force: seconds, or 0 for none; and bytes. */
double nimber_time_limit(const nimber_context *context);
size_t nimber_memory_limit(nimber_context *context);

/* Why the last failing call failed, in one sentence; for a rule's text, more lines show where. The context's.
 */
const char *nimber_message(const nimber_context *context);

/* The same in parts. The line and the column count from 1, and are 0 where the fault has none. The context's.
 */
typedef struct {
    nimber_status status;
    const char *sentence, *hint; /* the hint may be NULL */
    size_t line, column;
    const char
        *counterexample; /* "" or the position, if the fault is that a rule's own law is false; else NULL */
} nimber_fault;

nimber_fault nimber_last_fault(const nimber_context *context);

/* Reads one whole number below 2^64, written as in a position: 1000, 1e6 or 2^32-1. Linear. */
nimber_status nimber_read_number(nimber_context *context, const char *text, uint64_t *number);

/* Stops the running call, or else the next one. Safe from a signal handler or another thread. */
void nimber_cancel(nimber_context *context);

/* Called several times a second during any long call, on the caller's thread. It may call nimber_cancel(),
 * and nothing else of the context. If `what` is NULL, the call is merely alive. Else it names the things
 * counted, perhaps with a remark, and `total` is 0 if there is no bound. */
typedef void nimber_progress(void *user, uint64_t done, uint64_t total, const char *what);

/* `user` must last until another watcher, or NULL, is set. */
void nimber_watch(nimber_context *context, nimber_progress *progress, void *user);

/* Writes a file as the library writes its own: never half, through a link or to a device, and not over a file
 * from which the context has read a game. Linear. */
nimber_status nimber_save(nimber_context *context, const char *path, const char *bytes, size_t count);

/* From now on, this path stands for these bytes wherever a game is read from a file, even if the setting
 * "files" is off. Nothing is written to the disk. Linear. */
nimber_status nimber_define_file(nimber_context *context, const char *path, const char *bytes, size_t count);

/* A JSON array that describes the built-in game `name`, or all of them if it is NULL. The context's. */
nimber_status nimber_games(nimber_context *context, const char *name, const char **json);

/* ---- Results. Behind each JSON text that a function hands out is a record, so no caller need parse it. ----
 */

/* The last such record, which lasts until the next. */
const nimber_record *nimber_result(const nimber_context *context);

/* That result as the command line prints it: in words, in one line with NIMBER_LINE (for a period), or with
 * NIMBER_JSON as an object a line. Views and table shapes have no words. Linear. The context's. */
nimber_status nimber_result_text(nimber_context *context, unsigned flags, const char **text);

/* These take NULL for a record. What is missing or null is NULL, 0 or "". With NULL for the key,
 * nimber_record_text() gives an item's own text. */
const nimber_record *nimber_record_field(const nimber_record *record, const char *key);
const nimber_record *nimber_record_item(const nimber_record *record, size_t index);
size_t nimber_record_count(const nimber_record *record);
const char *nimber_record_text(const nimber_record *record, const char *key);

/* ---- Games of your own. A name is then read like any game's, until it is defined again. If a built-in game
 * has it too, that one is then called by its name and "-builtin". Positions made before that keep the old
 * game, though their text reads back as the new one. ---- */

/* The text is in the language of docs/rules.md, and is read in linear time. A name is letters and hyphens.
 * The name "rule" may be left out of a position. */
nimber_status nimber_define_rule(nimber_context *context, const char *name, const char *rule);

/* Calls nimber_option() for each option of the part whose numbers are given, and nothing else of the context.
 * It must list the same each time, in the same order; once a difference shows, the game is NIMBER_BAD_INPUT
 * until it is defined again. Returning false stops the running call with NIMBER_SYSTEM. `numbers` and
 * `options` last only until it returns. */
typedef bool nimber_lister(void *user, const uint64_t *numbers, nimber_options *options);

/* A part has `width` numbers, from 1 to 64. Formulas and tables call them by `names`, such as "row column";
 * or if that is NULL, n for one and else a, b, c. The flags are NIMBER_LOOPY and NIMBER_SPLITS. `user` must
 * last as long as any position of the game is used. */
nimber_status nimber_define_game(nimber_context *context, const char *name, size_t width, const char *names,
                                 unsigned flags, nimber_lister *lister, void *user);

/* Lists one option, in linear time: the numbers of the part that it leaves, of several, or of none. False
 * says that no more are needed, so the lister may return true at once. */
bool nimber_option(nimber_options *options, const uint64_t *numbers, size_t count);

/* ---- Positions. A call that fails leaves the position as it was. ---- */

nimber_position *nimber_position_new(nimber_context *context);
void nimber_position_free(nimber_position *position);

/* Reads notation such as "nim 3 4 + wythoff 3 5". Linear, and so in a file that it names, which is read again
 * only once it has changed. */
nimber_status nimber_position_read(nimber_position *position, const char *text);

/* A remark on how the position was read, such as that a file's first line was taken for a title; else NULL.
 * It lasts until the position changes. */
const char *nimber_position_note(const nimber_position *position);

/* Makes the position one term: a game such as "bash:3" and its numbers. Linear. */
nimber_status nimber_position_set(nimber_position *position, const char *game, const uint64_t *numbers,
                                  size_t count);

/* Adds a copy of the terms of `other`, which makes a sum. Linear in both. */
nimber_status nimber_position_add(nimber_position *position, const nimber_position *other);

/* The notation that nimber_position_read() reads back. Linear. It lasts until the position changes. */
nimber_status nimber_position_text(nimber_position *position, const char **text);

/* The position as JSON shapes to draw; see docs/c-api.md. Linear. The context's. */
nimber_status nimber_position_view(nimber_position *position, const char **json);

/* Steps through the legal moves. Start with *move NULL; it is NULL again after the last. A step is at most
 * linear, except in a game of your own, whose options may be listed again. */
nimber_status nimber_position_next(nimber_position *position, const nimber_move **move);

/* Plays a typed move such as "2 from 1". If it is illegal, the message says why. It costs as a step does. */
nimber_status nimber_position_play(nimber_position *position, const char *move);

/* The same without playing it: it gives the move, which is the position's. */
nimber_status nimber_position_move(nimber_position *position, const char *typed, const nimber_move **move);

/* Practice positions that are no larger than this one, as JSON: up to `size` of them, from 1 to 100, about
 * half of which lose. Each has its answer and its working; see docs/teaching.md. The same seed gives the same
 * sheet. The one flag is NIMBER_MISERE. May search. The context's. */
nimber_status nimber_sheet(nimber_position *position, size_t size, uint64_t seed, unsigned flags,
                           const char **json);

/* ---- Answers. Their text lasts until the answer is solved again or freed. ---- */

nimber_answer *nimber_answer_new(nimber_context *context);
void nimber_answer_free(nimber_answer *answer);

/* Finds the winner, and no move until one is asked for. May search. The flags are NIMBER_MISERE, NIMBER_VALUE
 * and NIMBER_GUESS. The answer keeps its own copy of the position. On failure the winner is NIMBER_UNKNOWN,
 * unless only the value that NIMBER_VALUE asked for is missing. */
nimber_status nimber_solve(nimber_answer *answer, const nimber_position *position, unsigned flags);

nimber_winner nimber_answer_winner(const nimber_answer *answer);

/* How the winner is known. */
nimber_basis nimber_answer_basis(const nimber_answer *answer);

/* The Grundy value. There is none under misere play, nor where it is infinite, nor where it would take more
 * than a short search and NIMBER_VALUE was not given. */
nimber_status nimber_answer_grundy(nimber_answer *answer, nimber_number *value);

/* The genus, which is the same in both plays; see docs/misere.md. May search. */
typedef struct {
    const char *text;            /* such as "3^1,4,3,1" */
    nimber_number misere_grundy; /* its first exponent */
    bool tame;
} nimber_genus;

nimber_status nimber_answer_genus(nimber_answer *answer, nimber_genus *genus);

/* One winning move, or NULL if there is none. May search, once. Where play can go round, following these
 * ends the game. */
nimber_status nimber_answer_move(nimber_answer *answer, const nimber_move **move);

/* The move to play: a winning or drawing one if one is found within the limits, else a small one that keeps
 * the game going. NULL if the game is over. May search. */
nimber_status nimber_answer_reply(nimber_answer *answer, const nimber_move **move);

/* Steps through the winning moves, as nimber_position_next() does. Each step may search. A list that cannot
 * be finished gives the moves that are known, and then the reason. */
nimber_status nimber_answer_next(nimber_answer *answer, const nimber_move **move);

/* The number of winning moves: by formula where there is one, else at the cost of listing them. */
nimber_status nimber_answer_count(nimber_answer *answer, nimber_number *count);

/* The reasoning, in lines of text, abridged where long. May search, once. */
nimber_status nimber_answer_explain(nimber_answer *answer, const char **text);

/* What a teacher would draw on the position, as JSON; see docs/c-api.md. It costs as the explanation does.
 * The context's. */
nimber_status nimber_answer_working(nimber_answer *answer, const char **json);

/* Solves, and writes what `nimber solve` prints: the costs above, all within one time limit. What is unknown
 * is written as such, and its reason is returned. A rule that turns out faulty may leave nothing written. */
nimber_status nimber_report(nimber_answer *answer, const nimber_position *position, unsigned flags,
                            nimber_writer *write, void *user);

/* ---- Moves. A move belongs to the position or answer that gave it. It and its text last until that changes,
 * or the function that gave it is called again. NULL for a move is NIMBER_BAD_INPUT. ---- */

typedef enum {
    NIMBER_MOVE_TYPED, /* "2 from 1" */
    NIMBER_MOVE_WORDS, /* "take 2 from heap 1" */
    NIMBER_MOVE_TO     /* "nim 1 4 5" */
} nimber_move_form;

/* At most linear. */
nimber_status nimber_move_text(const nimber_move *move, nimber_move_form form, const char **text);

/* The heap that the move takes from, counted from 1 across the position, and how much. They are 0 and no
 * number where that makes no sense. At most linear. */
size_t nimber_move_heap(const nimber_move *move);
nimber_status nimber_move_take(const nimber_move *move, nimber_number *take);

/* Sets `position`, which may be the move's own, to what the move leaves. Linear. */
nimber_status nimber_move_apply(const nimber_move *move, nimber_position *position);

/* ---- Tables and periods. These may search for each cell, though a cell is mostly cheaper than a position.
 * ---- */

/* Writes the table of a request such as "wythoff 0..20 0..20", row by row. The format is "text", "csv",
 * "bfile", "values", "json" or NULL. It stops at the first position that is unknown. */
nimber_status nimber_table(nimber_context *context, const char *request, const char *format, unsigned flags,
                           nimber_writer *write, void *user);

/* The request's `game`, and its `ranges`, each with `name`, `low` and `count`, as JSON. It computes no cell.
 * The context's. */
nimber_status nimber_table_shape(nimber_context *context, const char *request, const char **json);

/* A cell is a value, so 0 if it loses; or one of these. A win has no value among outcomes, or if that is
 * infinite. */
enum { NIMBER_CELL_WIN = -1, NIMBER_CELL_DRAW = -2, NIMBER_CELL_ABSENT = -3 };

/* The cells last until it returns. False stops the call with NIMBER_SYSTEM. */
typedef bool nimber_cell_taker(void *user, const int64_t *cells, size_t count);

/* Hands over every cell of the table in blocks, with the last number running fastest. If it fails, the cells
 * before the fault have been handed over. */
nimber_status nimber_table_cells(nimber_context *context, const char *request, unsigned flags,
                                 nimber_cell_taker *take, void *user);

/* Counts the losing positions of a request such as "nim 0..1e18 0..1e18", by a histogram, an automaton or
 * else one by one; see docs/counting.md. It may search for a law. `settings` is NULL, or names and values in
 * turn and then NULL: "heaps", "unordered" (which ignores its value), "where", "sum" and "mod". The one flag
 * is NIMBER_MISERE. The JSON is the context's. */
nimber_status nimber_count(nimber_context *context, const char *request, const char *const *settings,
                           unsigned flags, const char **json);

/* Finds and proves the least period of a one-heap game such as "0.77", from the heaps up to `upto`
 * (UINT64_MAX for no bound). It takes a few bytes a heap, and time from linear to quadratic in the heaps. If
 * none is proved, the JSON says what was computed, and the reason is returned. The JSON is the context's, and
 * NULL after an error. */
nimber_status nimber_period(nimber_context *context, const char *game, uint64_t upto, const char **json);

/* Computes and verifies the misere quotient of a one-heap game, for the heaps up to `upto` (UINT64_MAX for
 * all). Its cost grows with the quotient. If it stops short, the JSON says how far it holds, and the reason
 * is returned. The JSON is the context's, and NULL after an error. */
nimber_status nimber_quotient(nimber_context *context, const char *game, uint64_t upto, const char **json);

/* ---- Laws. These may search, and may start the program z3, which ends before they return. ---- */

/* Refutes or proves that the formula holds just where the player to move loses; or with NIMBER_VALUE, that it
 * is the value. The game may leave parameters unset. `heaps` is how many numbers a position has, or 0 for one
 * part. With NULL for the formula, the rule's own law is checked. The JSON is the context's; docs/laws.md
 * describes it, and how the time limit is shared out. */
nimber_status nimber_check(nimber_context *context, const char *game, size_t heaps, const char *formula,
                           unsigned flags, const char **json);

/* Looks for the law of the losing positions, and in normal play of the values, and tries to prove them. That
 * is mostly a matter of seconds. The arguments are those of nimber_check(). If there is no law, the JSON says
 * so and the reason is returned. */
nimber_status nimber_discover(nimber_context *context, const char *game, size_t heaps, unsigned flags,
                              const char **json);

/* Writes test positions for a request such as "wythoff 1..1e9 1..1e9", as the lines of a batch: half of them
 * losing, with near misses and edge cases. Each takes some solving. `settings` is NULL, or names and values
 * in turn and then NULL: "size", "seed", "heaps", "total", and a batch's, apart from "game" and "games". With
 * "out", a folder, and "files", it writes numbered inputs and their answers there, and nothing to the writer.
 * If the sample falls short, *note is the context's word on how, and else it is NULL; `note` itself may be.
 */
nimber_status nimber_sample(nimber_context *context, const char *request, const char *const *settings,
                            unsigned flags, nimber_writer *write, void *user, const char **note);

/* Runs a program on inputs as nimber_sample() makes them, small ones first, and holds its output against the
 * truth. `command` is its arguments and then NULL; it is found on the PATH, and run with no shell. The
 * settings are nimber_sample()'s, and "run-time". The JSON is the context's, and says whether the program
 * passed. */
nimber_status nimber_stress(nimber_context *context, const char *request, const char *const *settings,
                            const char *const *command, unsigned flags, const char **json);

/* ---- Batches: many positions from a stream, in memory that does not grow with it ---- */

/* `user` must last as long as the batch is read. */
nimber_batch *nimber_batch_new(nimber_context *context, nimber_reader *read, void *user);
void nimber_batch_free(nimber_batch *batch);

/* Settings, named after the command line's options: "game", "each", "until", "input", "print", "print-losing"
 * and "print-move" take text; "cases" and "length-prefixed" ignore the value, as does "games", with which
 * each line is a game with no position. */
nimber_status nimber_batch_set(nimber_batch *batch, const char *name, const char *value);

/* Reads the next position, in linear time. *found says that there was one, good or bad; after a bad one the
 * batch goes on. A failure without *found is a fault of the whole file, and ends it. */
nimber_status nimber_batch_next(nimber_batch *batch, nimber_position *position, bool *found);

/* As nimber_report() for the position last read, but by the batch's "print" if it has one. Then nothing is
 * written for what is unknown. */
nimber_status nimber_batch_report(nimber_batch *batch, nimber_answer *answer, const nimber_position *position,
                                  unsigned flags, nimber_writer *write, void *user);

/* The line, from 1, of the position or the fault last read. */
uint64_t nimber_batch_line(const nimber_batch *batch);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
#endif
