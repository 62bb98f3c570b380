/* nimber solve, for one position or a batch. */
#include "cli.h"

static bool write_noting(void *written, const char *bytes, size_t count) {
    *(bool *)written = true;
    if (count) hold_progress(bytes[count - 1] != '\n');
    return write_output(NULL, bytes, count);
}

static nimber_status report(struct cli *cli, uint64_t line) {
    bool written = false;
    nimber_status status =
        cli->batch
            ? nimber_batch_report(cli->batch, cli->answer, cli->position, cli->flags, write_noting, &written)
            : nimber_report(cli->answer, cli->position, cli->flags, write_noting, &written);
    clear_progress();
    if (!written) print_failure(cli, status, line);
    return status;
}

static int solve_one(struct cli *cli) {
    nimber_status status = read_operands(cli);
    if (exit_status(status) == EXIT_UNKNOWN && !cli->option[OPTION_JSON])
        printf(_("Winner:   unknown (%s)\n"), _(nimber_status_name(status)));
    if (status != NIMBER_OK) return fail_as_library(cli, status);
    status = report(cli, 0);
    if (status != NIMBER_OK && flush_output()) warn_as_library(cli, 0);
    return exit_status(status);
}

int run_solve(struct cli *cli) {
    const char *const *given = cli->option;
    if (given[OPTION_INPUT] && !given[OPTION_BATCH]) cli->option[OPTION_BATCH] = "-";
    cli->flags = option_flags(cli);
    if ((given[OPTION_PRINT] || given[OPTION_PRINT_LOSING]) &&
        cli->flags & (NIMBER_JSON | NIMBER_ALL | NIMBER_COUNT | NIMBER_VALUE | NIMBER_GENUS))
        return fail(
            cli, NIMBER_BAD_INPUT,
            _("--print says all that is printed, so it takes no --json, --all, --count, --value or --genus"));
    if (given[OPTION_CHECKPOINT]) begin_long_runs(cli);
    watch_progress(cli);
    if (!given[OPTION_BATCH]) {
        for (size_t i = OPTION_CASES; i <= OPTION_WORDS; i++)
            if (given[i]) return fail(cli, NIMBER_BAD_INPUT, _("--%s needs --batch"), options[i].name);
        return solve_one(cli);
    }
    if (given[OPTION_EXPLAIN] && !given[OPTION_JSON])
        return fail(cli, NIMBER_BAD_INPUT, _("--explain does not fit on a batch's one line: add --json"));
    return run_batch(cli, NULL, report);
}
