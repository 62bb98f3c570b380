/* Each verb's result, written out. The arguments are those of the public function of the same name. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "solve/answer.h"

/* These write as they go. */
void report_answer(nimber_answer *answer, const nimber_position *position, unsigned flags,
                   nimber_writer *write, void *user);
void report_case(nimber_batch *batch, nimber_answer *answer, const nimber_position *position, unsigned flags,
                 nimber_writer *write, void *user);
void report_table(nimber_context *context, const char *request, const char *format, unsigned flags,
                  nimber_writer *write, void *user);
void report_sample(nimber_context *context, const char *request, const char *const *settings, unsigned flags,
                   nimber_writer *write, void *user, const char **note);

/* These leave a record in the context, and set *json. A period or a law may then still fail, as unknown. */
void report_period(nimber_context *context, const char *game, uint64_t upto, const char **json);
void report_quotient(nimber_context *context, const char *text, uint64_t upto, const char **json);
void report_check(nimber_context *context, const char *game, size_t heaps, const char *typed, unsigned flags,
                  const char **json);
void report_discover(nimber_context *context, const char *game, size_t heaps, unsigned flags,
                     const char **json);
void report_stress(nimber_context *context, const char *request, const char *const *settings,
                   const char *const *command, unsigned flags, const char **json);
void report_count(nimber_context *context, const char *request, const char *const *settings, unsigned flags,
                  const char **json);
void report_sheet(nimber_position *start, size_t size, uint64_t seed, unsigned flags, const char **json);
const char *report_working(nimber_answer *answer);
void report_games(nimber_context *context, const char *name, const char **json);
void report_view(nimber_position *position, const char **json);
void report_table_shape(nimber_context *context, const char *request, const char **json);

/* Adds the view of each term to a JSON array. */
void describe_position(struct env *env, struct json_t *terms, struct position position);

/* The working as JSON in the scratch arena. It leaves the context's record alone. */
const char *working_text(nimber_answer *answer);

#endif
