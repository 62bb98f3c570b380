/* The one table of commands and options. The help, the man page and the completions are made from it. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include <stdbool.h>

#include "nimber.h"

/* The user's language, or NULL for English; and the marks for xgettext. */
extern const char *language;
#define _(english) nimber_translate(language, english)
#define N_(english) english

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum command_id {
    SOLVE,
    PLAY,
    TABLE,
    COUNT,
    PERIOD,
    QUOTIENT,
    DISCOVER,
    CHECK_LAW,
    SAMPLE,
    STRESS,
    SHEET,
    SERVE,
    GAMES,
    COMMAND_COUNT
};

enum option_id {
    OPTION_MISERE,
    OPTION_RULE,
    OPTION_ALL,
    OPTION_COUNT,
    OPTION_EXPLAIN,
    OPTION_VALUE,
    OPTION_GENUS,
    OPTION_GUESS,
    OPTION_BATCH,
    OPTION_CASES,
    OPTION_LENGTH_PREFIXED,
    OPTION_EACH,
    OPTION_UNTIL,
    OPTION_INPUT,
    OPTION_PRINT,
    OPTION_PRINT_LOSING,
    OPTION_PRINT_MOVE,
    OPTION_WORDS,
    OPTION_SIDE,
    OPTION_FORMAT,
    OPTION_OUTCOMES,
    OPTION_ONLY_LOSING,
    OPTION_SUMMARY,
    OPTION_PLOT,
    OPTION_UNORDERED,
    OPTION_WHERE,
    OPTION_SUM,
    OPTION_MOD,
    OPTION_UPTO,
    OPTION_CHECKPOINT,
    OPTION_SAVE_EVERY,
    OPTION_LOSING,
    OPTION_GRUNDY,
    OPTION_HEAPS,
    OPTION_CERTIFICATE,
    OPTION_EMIT,
    OPTION_SIZE,
    OPTION_SEED,
    OPTION_TOTAL_HEAPS,
    OPTION_OUT,
    OPTION_FILES,
    OPTION_RUN_TIME,
    OPTION_PORT,
    OPTION_ENCODING,
    OPTION_LANG,
    OPTION_JSON,
    OPTION_TIME,
    OPTION_MEMORY,
    OPTION_THREADS,
    OPTION_BOARD_SEED,
    OPTION_KERNEL,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_TOTAL
};

struct command {
    const char *name, *usage, *summary, *examples;
};

struct option {
    const char *name, *argument;
    unsigned commands; /* a bit for each command that takes it */
    const char *help;
    const char *choices; /* for completion, with spaces between; or NULL */
};

extern const struct command commands[COMMAND_COUNT];
extern const struct option options[OPTION_TOTAL];
extern const char position_help[], exit_help[];

static inline bool takes_option(const struct command *command, const struct option *option) {
    return option->commands >> (command - commands) & 1;
}

/* Of one command, or of the program if that is NULL. */
void show_help(const struct command *command);

#endif
