/* What stands behind the public handles. */
#ifndef API_HANDLES_H
#define API_HANDLES_H

#include "engine/engine.h"
#include "engine/moves.h"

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
    struct store words; /* holds the two below */
    const char *first, *second;
    struct store path, certificate_path; /* hold the two below */
    const char *checkpoint, *certificate;
    uint64_t checkpoint_interval;
    struct arena result; /* the JSON last handed out, or what the call at hand must keep */
    struct json_t *json; /* being built; here so that a failure does not lose it */
};

struct nimber_move {
    struct handle *owner;
    struct cursor cursor;
    const char *texts[3], *take; /* made on demand, in the cursor's store */
};

struct nimber_position {
    struct handle handle;
    struct store store;
    const char *text, *note;
    nimber_move legal;
};

struct nimber_answer {
    struct handle handle;
    struct arena home;
    struct verdict verdict;
    struct verdict blank; /* copying it is faster than clearing, which a batch feels */
    unsigned flags;
    nimber_basis least_basis; /* that of the laws in use */
    nimber_winner winner;
    struct failure failure; /* why the winner is unknown */
    const char *grundy, *count, *explanation;
    num move_count;

    nimber_move best, listed, other;
    struct cursor counter;
    enum { BEST_UNSOUGHT, BEST_FOUND, BEST_NONE } best_state;
    bool best_listed, list_ended;
    struct failure gap; /* why the list lacks moves */
};

/* A zeroed handle of this size, or NULL. */
void *handle_new(nimber_context *context, size_t size, void (*release)(struct handle *handle));
void handle_free(struct handle *handle);

static inline struct env *handle_env(const struct handle *handle) { return &handle->context->env; }

/* Closes idle games if there are many. Call it only while every game in use is held by a handle. */
void context_tidy(nimber_context *context);

/* The JSON under construction hangs from the context, which takes over `root`. */
struct json_t *context_begin_json(nimber_context *context, struct json_t *root);
void context_put(nimber_context *context, const char *key, const char *value); /* NULL is null */
const char *context_finish_json(nimber_context *context);

/* Does work on the game's sequence, towards `total` heaps or 0 if unknown, with the context's progress and
 * checkpoint. The work's failure is returned; the checkpoint's is raised. */
struct failure long_run(nimber_context *context, struct game *game, uint64_t total, void (*work)(void *data),
                        void *data);

/* Fails if the file cannot be written, or is one from which a game was read. */
void require_output(nimber_context *context, const char *path);

/* Fails if a checkpoint is set and the game has no sequence to keep in it. */
void require_checkpoint_fits(nimber_context *context, const struct game *game);

/* Makes the handle hold a copy of `position`, which may be built from what it holds now. */
void position_assign(nimber_position *handle, struct position position);

/* Fails if the handle was never given a position, or belongs to another context. */
struct position position_of(const nimber_position *handle, nimber_context *context);

/* judge.c: finds the winner of the answer's position, in which it may put a rule's twin for the rule. */
void answer_judge(nimber_answer *answer, unsigned flags);

nimber_move move_new_handle(struct handle *owner);

/* Hands out the move at which the cursor now stands, or NULL if `found` is false. */
const nimber_move *move_present(nimber_move *move, bool found);

/* A number for the caller; its text is made once and kept in `arena`. */
nimber_number number_present(num value, const char **text, struct arena *arena);

static inline const char *winner_name(nimber_winner winner) {
    return (const char *const[]){"unknown", "first", "second", "draw"}[winner];
}

#define NO_NUMBER ((nimber_number){NULL, 0, false})

#endif
