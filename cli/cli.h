/* What the commands share: their options, their output and their ways of ending. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <stdio.h>

#include "commands.h"
#include "nimber.h"

enum {
    EXIT_REFUTED = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_UNKNOWN = 3,
    EXIT_SYSTEM = 4,
    EXIT_SIGNAL = 128, /* plus its number */
    EXIT_INTERRUPTED = 130
};

struct cli {
    nimber_context *context;
    nimber_position *position;
    nimber_answer *answer;
    char **arguments; /* as the program got them */
    const struct command *command;
    const char *option[OPTION_TOTAL]; /* the value, "" for a plain flag, or NULL */
    char *operands;                   /* joined by spaces */
    unsigned flags;                   /* of each report */
    uint64_t upto;
    nimber_batch *batch; /* that is being read */
    char **program;      /* for stress: what follows -- */
};

/* Sets the language, before there is anything to say. */
void choose_language(struct cli *cli, int count, char **arguments);

/* Each of these returns an exit status. */
int read_arguments(struct cli *cli, int count, char **arguments);

int run_solve(struct cli *cli);
int run_play(struct cli *cli);
int run_table(struct cli *cli);
int run_count(struct cli *cli);
int run_period(struct cli *cli);
int run_quotient(struct cli *cli);
int run_discover(struct cli *cli);
int run_check(struct cli *cli);
int run_sample(struct cli *cli);
int run_stress(struct cli *cli);
int run_sheet(struct cli *cli);
int run_games(struct cli *cli);

/* view.c, or else handover.c */
int run_plot(struct cli *cli);
int run_serve(struct cli *cli);

/* batch.c: calls `answer` for each position of the --batch file, with its line. `setting` is one more for
 * the batch, or NULL. */
typedef nimber_status answerer(struct cli *cli, uint64_t line);
int run_batch(struct cli *cli, const char *setting, answerer *answer);

/* What stands in the place of an answer that the library could not begin; `line` is 0 outside a batch. */
void print_failure(const struct cli *cli, nimber_status status, uint64_t line);

/* The library's flags for the options given. */
unsigned option_flags(const struct cli *cli);

/* The names and values of those that the library takes as a call's settings, and then NULL. */
struct settings {
    const char *at[2 * OPTION_TOTAL + 1];
};

struct settings settings_of(const struct cli *cli);

/* Reads the option's whole number, if it is given. Returns an exit status. */
int option_number(const struct cli *cli, enum option_id id, uint64_t least, uint64_t *number);

/* Reads the operands as the position, and passes on any remark about them. */
nimber_status read_operands(struct cli *cli);

/* progress.c: a long run has a progress line, and no time limit unless one was given. */
void watch_progress(const struct cli *cli);
void begin_long_runs(const struct cli *cli);
void clear_progress(void);

/* Clears it too. While it is held, a line of output is unfinished, which it would wipe out. */
void hold_progress(bool held);

/* output.c */
bool write_output(void *unused, const char *bytes, size_t count);

/* Flushes standard output; false once any write to it has failed. */
bool flush_output(void);

/* Flushes, and turns a failed write into a message and an exit status. */
int finish_output(int status);

/* A message on standard error, with control characters made harmless. */
void warn(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The library's last message, which may have several lines; `line` is 0 outside a batch. */
void warn_as_library(const struct cli *cli, uint64_t line);

/* Reports a failure on standard error, and under --json on standard output too. Returns the exit status. */
int fail(const struct cli *cli, nimber_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The same for the library's last failure. */
int fail_as_library(const struct cli *cli, nimber_status status);

/* The JSON for a failure; `line` is 0 outside a batch. */
void print_failure_json(const struct cli *cli, nimber_status status, const char *message, uint64_t line);

int exit_status(nimber_status status);

/* Whether Ctrl-C or another signal asked for the end. */
bool interrupted(void);
int run_program(int count, char **arguments, const nimber_cluster *cluster); /* which may be NULL */

#endif
