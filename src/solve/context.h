/* What stands behind the public handles. The functions in this layer fail by env_fail(); src/api catches
 * that. */
#ifndef SOLVE_CONTEXT_H
#define SOLVE_CONTEXT_H

#include "engine/engine.h"
#include "engine/moves.h"
#include "solve/judge.h"
#include "solve/settings.h"

/* The head of every handle. The context lists them, to free them and to see which games are in use. */
struct handle {
    nimber_context *context;
    struct handle *next, **link;
    void (*release)(struct handle *handle);
    struct position position;
};

struct nimber_context {
    struct env env;
    struct engine engine;
    struct handle *handles;
    struct settings settings, verb_settings;
    struct arena result; /* the text last handed out, or what the call at hand must keep */
    struct store totals; /* of a count */

    /* The last result, and how it is told in words; see report/record.h. */
    struct json_t *record;
    void (*tell)(struct text *text, const struct json_t *record, unsigned flags);

    nimber_answer *spare_answer; /* for the verbs that solve positions of their own */
    nimber_position *spare_position;
};

struct nimber_move {
    struct handle *owner;
    struct cursor cursor;
    struct part
        left; /* of a typed move in a rule, which may be too large to list again; else its game is NULL */
    const char *texts[3], *take; /* made on demand, in the cursor's store */
};

struct nimber_position {
    struct handle handle;
    struct store store;
    const char *text, *note;
    nimber_move legal, typed;
};

/* A zeroed handle of this size, or NULL. */
void *handle_new(nimber_context *context, size_t size, void (*release)(struct handle *handle));
void handle_free(struct handle *handle);

static inline struct env *handle_env(const struct handle *handle) { return &handle->context->env; }

/* Closes idle games if there are many. Call it only while every game in use is held by a handle. */
void context_tidy(nimber_context *context);

/* Drops old results if they could crowd out new work. Each verb begins with it. */
void context_make_room(nimber_context *context);

/* Fails if the file cannot be written, or is one from which a game or a checkpoint is read. */
void require_output(nimber_context *context, const char *path);

/* long_run.c: does work on the game's sequence, towards `total` heaps or 0 if unknown, with the context's
 * progress and checkpoint. The work's failure is returned; the checkpoint's is raised. */
struct failure long_run(nimber_context *context, struct game *game, uint64_t total, void (*work)(void *data),
                        void *data);

/* Fails if a checkpoint is set and the game has no sequence to keep in it. */
void require_checkpoint_fits(nimber_context *context, const struct game *game);

/* The same for a board's checkpoint, and a position in these plays. */
void require_board_checkpoint_fits(nimber_context *context, struct position position, unsigned flags);

/* After a verb that ended so: saves a board's checkpoint, whose failure is the graver news; and frees memory
 * that ran out. */
nimber_status context_finish(nimber_context *context, nimber_status status);

void context_join(nimber_context *context, const nimber_cluster *cluster);
void context_assist(nimber_context *context);

/* define.c */
void define_rule(nimber_context *context, const char *name, const char *rule);
void define_game(nimber_context *context, const char *name, size_t width, const char *names, unsigned flags,
                 nimber_lister *lister, void *user);
bool list_option(nimber_options *options, const uint64_t *numbers, size_t count);

/* NULL if there is no memory. */
nimber_position *position_new(nimber_context *context);

/* Makes the handle hold a copy of `position`, which may be built from what it holds now. */
void position_assign(nimber_position *handle, struct position position);

/* Fails if the handle was never given a position, or belongs to another context. */
struct position position_of(const nimber_position *handle, nimber_context *context);

/* move.c */
nimber_move move_new_handle(struct handle *owner);

/* Hands out the move at which the cursor now stands, or NULL if `found` is false. */
const nimber_move *move_present(nimber_move *move, bool found);

/* What it leaves, with no variant in it: only an answer may trust a law. */
struct position move_result(const nimber_move *move);

const char *move_text_of(const nimber_move *move, nimber_move_form form);

/* The heap that it takes from, or 0; and how much, or false. */
size_t move_heap(const nimber_move *move);
bool move_take(const nimber_move *move, num *take);

/* Sets the handle to a typed move, or fails if that is illegal. */
const nimber_move *move_as_typed(nimber_move *handle, struct position position, const char *move);

/* What a typed move leaves. */
struct position position_after_typed(nimber_context *context, struct position position, const char *move);

/* With a NULL text, there is no such number. */
static inline nimber_number number_of(const char *text, num value) {
    nimber_number number = {.text = text};
    number.fits = text && num_to_u64(value, &number.value);
    return number;
}

static inline const char *winner_name(nimber_winner winner) {
    return (const char *const[]){"unknown", "first", "second", "draw"}[winner];
}

static inline const char *basis_name(nimber_basis basis) {
    return (const char *const[]){N_("theorem"), N_("symmetry"), N_("period"),
                                 N_("proof"),   N_("search"),   N_("guess")}[basis];
}

static inline const char *winner_word(const struct settings *settings, nimber_winner winner) {
    return or_else((const char *const[]){NULL, settings->first, settings->second, settings->draw}[winner],
                   winner_name(winner));
}

static inline nimber_winner winner_of(enum outcome outcome) {
    return outcome == DRAWS ? NIMBER_DRAW : outcome == WINS ? NIMBER_FIRST : NIMBER_SECOND;
}

static inline const char *status_name(nimber_status status) {
    static const char *const names[] = {"ok",         N_("bad_input"), N_("system"),    N_("time"),
                                        N_("memory"), N_("too_large"), N_("no_theory"), N_("cancelled")};
    return (size_t)status < COUNT_OF(names) ? names[status] : "invalid";
}

#endif
