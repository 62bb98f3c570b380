/* nimber table */

#include "cli.h"
#include "draw.h"
#include "system.h"

/* Rows on the terminal replace the progress line. */
static bool write_row(void *on_terminal, const char *bytes, size_t count) {
    if (*(bool *)on_terminal) clear_progress();
    return write_output(NULL, bytes, count);
}

int run_table(struct cli *cli) {
    if (cli->option[OPTION_GUESS])
        warn(_("note: beyond search, this table may rest on a law that is only checked"));
    if (cli->option[OPTION_PLOT] && cli->option[OPTION_GENUS])
        return fail(cli, NIMBER_BAD_INPUT, _("a genus cannot be plotted"));
    if (cli->option[OPTION_PLOT]) return run_plot(cli);
    bool on_terminal = is_terminal(stdout);
    begin_long_runs(cli);
    nimber_status status =
        nimber_table(cli->context, cli->operands, cli->option[OPTION_FORMAT],
                     option_flags(cli) | (use_colour() ? NIMBER_COLOUR : 0), write_row, &on_terminal);
    clear_progress();
    return status == NIMBER_OK || !flush_output() ? exit_status(status) : fail_as_library(cli, status);
}
