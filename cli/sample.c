/* nimber sample and nimber stress */
#include <string.h>

#include "cli.h"

static const enum option_id passed_on[] = {
    OPTION_SIZE,  OPTION_SEED,         OPTION_HEAPS,           OPTION_EACH,
    OPTION_UNTIL, OPTION_CASES,        OPTION_LENGTH_PREFIXED, OPTION_INPUT,
    OPTION_PRINT, OPTION_PRINT_LOSING, OPTION_PRINT_MOVE,      OPTION_TOTAL_HEAPS,
    OPTION_OUT,   OPTION_FILES,        OPTION_RUN_TIME};

struct settings {
    const char *at[2 * COUNT_OF(passed_on) + 1];
};

static struct settings settings_of(const struct cli *cli) {
    struct settings settings = {0};
    for (size_t i = 0, count = 0; i < COUNT_OF(passed_on); i++) {
        if (!cli->option[passed_on[i]]) continue;
        settings.at[count++] = options[passed_on[i]].name;
        settings.at[count++] = cli->option[passed_on[i]];
    }
    return settings;
}

int run_sample(struct cli *cli) {
    const char *note;
    struct settings settings = settings_of(cli);
    if (cli->option[OPTION_GUESS] && cli->option[OPTION_OUT])
        warn("note: beyond search, the answers may rest on a law that is only checked");
    nimber_status status =
        nimber_sample(cli->context, cli->operands, settings.at, option_flags(cli), write_output, NULL, &note);
    if (note) warn("note: %s", note);
    return status == NIMBER_OK || !flush_output() ? exit_status(status) : fail_as_library(cli, status);
}

int run_stress(struct cli *cli) {
    const char *text;
    struct settings settings = settings_of(cli);
    watch_progress(cli);
    nimber_status status = nimber_stress(cli->context, cli->operands, settings.at,
                                         (const char *const *)cli->program, option_flags(cli), &text);
    clear_progress();
    if (status || (status = nimber_result_text(cli->context, option_flags(cli), &text)))
        return fail_as_library(cli, status);
    (void)fputs(text, stdout);
    return strcmp(nimber_record_text(nimber_result(cli->context), "status"), "passed") == 0 ? 0
                                                                                            : EXIT_REFUTED;
}
