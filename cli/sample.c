/* nimber sample and nimber stress */
#include <string.h>

#include "cli.h"

int run_sample(struct cli *cli) {
    const char *note;
    struct settings settings = settings_of(cli);
    if (cli->option[OPTION_GUESS] && cli->option[OPTION_OUT])
        warn(_("note: beyond search, the answers may rest on a law that is only checked"));
    nimber_status status =
        nimber_sample(cli->context, cli->operands, settings.at, option_flags(cli), write_output, NULL, &note);
    if (note) warn(_("note: %s"), note);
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
