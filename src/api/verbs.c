/* Solving, and the other verbs. */
#include "report/report.h"
#include "solve/table/request.h"

/* As GUARDED, and then the context is left fit for the next. */
#define VERB(context, ...)                                                                                   \
    struct attempt attempt;                                                                                  \
    if (ATTEMPT_FAILS(&(context)->env, &attempt))                                                            \
        return context_finish(context, (context)->env.failure.status);                                       \
    __VA_ARGS__;                                                                                             \
    return context_finish(context, attempt_end(&attempt))

nimber_answer *nimber_answer_new(nimber_context *context) { return answer_new(context); }

void nimber_answer_free(nimber_answer *answer) { handle_free((struct handle *)answer); }

nimber_status nimber_solve(nimber_answer *answer, const nimber_position *position, unsigned flags) {
    return context_finish(answer->handle.context, answer_solve(answer, position, flags));
}

nimber_winner nimber_answer_winner(const nimber_answer *answer) { return answer_winner(answer); }

nimber_basis nimber_answer_basis(const nimber_answer *answer) { return answer->judgement.verdict.basis; }

nimber_status nimber_answer_grundy(nimber_answer *answer, nimber_number *value) {
    *value = (nimber_number){0};
    VERB(answer->handle.context, answer_grundy(answer),
         *value = number_of(answer->grundy, answer->judgement.verdict.sum));
}

nimber_status nimber_answer_genus(nimber_answer *answer, nimber_genus *genus) {
    *genus = (nimber_genus){0};
    VERB(answer->handle.context, *genus = answer_genus(answer));
}

nimber_status nimber_answer_move(nimber_answer *answer, const nimber_move **move) {
    *move = NULL;
    VERB(answer->handle.context, *move = answer_move(answer));
}

nimber_status nimber_answer_reply(nimber_answer *answer, const nimber_move **move) {
    *move = NULL;
    VERB(answer->handle.context, *move = answer_reply(answer));
}

nimber_status nimber_answer_next(nimber_answer *answer, const nimber_move **move) {
    const bool starting = !*move;
    *move = NULL;
    VERB(answer->handle.context, *move = answer_next(answer, starting));
}

nimber_status nimber_answer_count(nimber_answer *answer, nimber_number *count) {
    *count = (nimber_number){0};
    VERB(answer->handle.context, answer_count(answer), *count = number_of(answer->count, answer->move_count));
}

nimber_status nimber_answer_explain(nimber_answer *answer, const char **text) {
    *text = NULL;
    VERB(answer->handle.context, *text = answer_explain_wrapped(answer));
}

nimber_status nimber_answer_working(nimber_answer *answer, const char **json) {
    *json = NULL;
    VERB(answer->handle.context, *json = report_working(answer));
}

nimber_status nimber_sheet(nimber_position *position, size_t size, uint64_t seed, unsigned flags,
                           const char **json) {
    *json = NULL;
    VERB(position->handle.context, report_sheet(position, size, seed, flags, json));
}

nimber_status nimber_report(nimber_answer *answer, const nimber_position *position, unsigned flags,
                            nimber_writer *write, void *user) {
    VERB(answer->handle.context, report_answer(answer, position, flags, write, user));
}

nimber_status nimber_table(nimber_context *context, const char *request, const char *format, unsigned flags,
                           nimber_writer *write, void *user) {
    VERB(context, report_table(context, request, format, flags, write, user));
}

nimber_status nimber_table_cells(nimber_context *context, const char *request, unsigned flags,
                                 nimber_cell_taker *take, void *user) {
    VERB(context, table_cells(context, request, flags, take, user));
}

nimber_status nimber_sample(nimber_context *context, const char *request, const char *const *settings,
                            unsigned flags, nimber_writer *write, void *user, const char **note) {
    if (note) *note = NULL;
    VERB(context, report_sample(context, request, settings, flags, write, user, note));
}

nimber_status nimber_games(nimber_context *context, const char *name, const char **json) {
    *json = NULL;
    VERB(context, report_games(context, name, json));
}

nimber_status nimber_table_shape(nimber_context *context, const char *request, const char **json) {
    *json = NULL;
    VERB(context, report_table_shape(context, request, json));
}

nimber_status nimber_period(nimber_context *context, const char *game, uint64_t upto, const char **json) {
    *json = NULL;
    VERB(context, report_period(context, game, upto, json));
}

nimber_status nimber_quotient(nimber_context *context, const char *game, uint64_t upto, const char **json) {
    *json = NULL;
    VERB(context, report_quotient(context, game, upto, json));
}

nimber_status nimber_check(nimber_context *context, const char *game, size_t heaps, const char *formula,
                           unsigned flags, const char **json) {
    *json = NULL;
    VERB(context, report_check(context, game, heaps, formula, flags, json));
}

nimber_status nimber_discover(nimber_context *context, const char *game, size_t heaps, unsigned flags,
                              const char **json) {
    *json = NULL;
    VERB(context, report_discover(context, game, heaps, flags, json));
}

/* While all goes well, a checkpoint waits until its time or the end of the batch. */
nimber_status nimber_batch_report(nimber_batch *batch, nimber_answer *answer, const nimber_position *position,
                                  unsigned flags, nimber_writer *write, void *user) {
    struct env *env = handle_env(&answer->handle);
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return context_finish(answer->handle.context, env->failure.status);
    report_case(batch, answer, position, flags, write, user);
    return attempt_end(&attempt);
}

nimber_status nimber_stress(nimber_context *context, const char *request, const char *const *settings,
                            const char *const *command, unsigned flags, const char **json) {
    *json = NULL;
    VERB(context, report_stress(context, request, settings, command, flags, json));
}

nimber_status nimber_count(nimber_context *context, const char *request, const char *const *settings,
                           unsigned flags, const char **json) {
    *json = NULL;
    VERB(context, report_count(context, request, settings, flags, json));
}
