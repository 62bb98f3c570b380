/* The commands whose result the library puts in words: check, discover, count, period, quotient, sheet and
 * games. */
#include <string.h>
#include <strings.h>

#include "cli.h"

static const char *result_field(const struct cli *cli, const char *key) {
    return nimber_record_text(nimber_result(cli->context), key);
}

static nimber_status print_result(const struct cli *cli, unsigned flags, FILE *stream) {
    const char *text;
    nimber_status status = nimber_result_text(cli->context, flags | (option_flags(cli) & NIMBER_JSON), &text);
    if (text) (void)fputs(text, stream);
    return status;
}

static void warn_if_unproved(const struct cli *cli) {
    if (cli->option[OPTION_CERTIFICATE] && strcmp(result_field(cli, "status"), "proved") != 0)
        warn(_("there is no proof, so no certificate was written"));
}

/* K, 1..K or any. Returns an exit status. */
static int read_heaps(struct cli *cli, uint64_t *heaps, unsigned *flags) {
    const char *text = cli->option[OPTION_HEAPS];
    if (text && strcasecmp(text, "any") == 0) {
        *heaps = NIMBER_ANY_HEAPS;
        return 0;
    }
    if (text && strncmp(text, "1..", 3) == 0) *flags |= NIMBER_UP_TO;
    if (!text ||
        (nimber_read_number(cli->context, text + (*flags & NIMBER_UP_TO ? 3 : 0), heaps) == NIMBER_OK &&
         *heaps))
        return 0;
    return fail(cli, NIMBER_BAD_INPUT,
                _("--heaps takes one whole number from 1 up, a range such as 1..5, or any; not \"%.40s\""),
                text);
}

int run_check(struct cli *cli) {
    const char *losing = cli->option[OPTION_LOSING], *grundy = cli->option[OPTION_GRUNDY], *json;
    uint64_t heaps = 0;
    if (losing && grundy)
        return fail(cli, NIMBER_BAD_INPUT, _("give one formula, with --losing or with --grundy"));
    unsigned flags = (option_flags(cli) & NIMBER_MISERE) | (grundy ? NIMBER_VALUE : 0);
    if (read_heaps(cli, &heaps, &flags)) return EXIT_BAD_INPUT;
    nimber_status status =
        nimber_check(cli->context, cli->operands, heaps, grundy ? grundy : losing, flags, &json);
    if (status || (status = print_result(cli, 0, stdout))) return fail_as_library(cli, status);
    warn_if_unproved(cli);
    return strcmp(result_field(cli, "status"), "refuted") == 0 ? EXIT_REFUTED : 0;
}

int run_discover(struct cli *cli) {
    const char *emit = cli->option[OPTION_EMIT], *json;
    const char *code = !emit                          ? NULL
                       : strcasecmp(emit, "c") == 0   ? "c"
                       : strcasecmp(emit, "dot") == 0 ? "dot"
                                                      : "python";
    uint64_t heaps = 0;
    if (emit && strcasecmp(emit, code) != 0)
        return fail(cli, NIMBER_BAD_INPUT, _("--emit takes c, python or dot, not \"%.40s\""), emit);
    unsigned flags = option_flags(cli);
    if (read_heaps(cli, &heaps, &flags)) return EXIT_BAD_INPUT;
    nimber_status status = nimber_discover(cli->context, cli->operands, heaps, flags, &json);
    if (!json) return fail_as_library(cli, status);
    warn_if_unproved(cli);
    if (cli->option[OPTION_JSON]) code = NULL;
    if (code && !status && !*result_field(cli, code))
        return fail(cli, NIMBER_TOO_LARGE,
                    *code == 'd' ? _("this law has no automaton of at most 200 states to draw")
                                 : _("this law has large numbers, a list or a function, so it has no C code: "
                                     "try --emit python"));
    if (code && !status) return fputs(result_field(cli, code), stdout) < 0;
    nimber_status printed = print_result(cli, 0, code ? stderr : stdout);
    return printed ? fail_as_library(cli, printed) : exit_status(status);
}

int run_count(struct cli *cli) {
    const char *json;
    struct settings settings = settings_of(cli);
    begin_long_runs(cli);
    nimber_status status = nimber_count(cli->context, cli->operands, settings.at, option_flags(cli), &json);
    clear_progress();
    return status || (status = print_result(cli, 0, stdout)) ? fail_as_library(cli, status) : 0;
}

static nimber_status report_period(struct cli *cli, const char *game, uint64_t line) {
    const char *json;
    nimber_status status = nimber_period(cli->context, game, cli->upto, &json), printed = NIMBER_OK;
    clear_progress();
    if (json) printed = print_result(cli, line ? NIMBER_LINE : 0, stdout);
    if (printed) status = printed;
    if (!json || printed) print_failure(cli, status, line);
    return flush_output() ? status : NIMBER_SYSTEM;
}

static nimber_status report_line(struct cli *cli, uint64_t line) {
    const char *game;
    nimber_status status = nimber_position_text(cli->position, &game);
    if (status != NIMBER_OK) print_failure(cli, status, line);
    return status == NIMBER_OK ? report_period(cli, game, line) : status;
}

int run_period(struct cli *cli) {
    cli->upto = UINT64_MAX;
    if (option_number(cli, OPTION_UPTO, 0, &cli->upto)) return EXIT_BAD_INPUT;
    begin_long_runs(cli);
    if (cli->option[OPTION_BATCH] && *cli->operands)
        return fail(cli, NIMBER_BAD_INPUT, _("give a game or --batch, not both"));
    if (cli->option[OPTION_BATCH] && cli->option[OPTION_CHECKPOINT])
        return fail(cli, NIMBER_BAD_INPUT, _("a checkpoint holds one game, so it does not go with --batch"));
    if (cli->option[OPTION_BATCH]) return run_batch(cli, "games", report_line);
    nimber_status status = report_period(cli, cli->operands, 0);
    if (status != NIMBER_OK && flush_output()) warn("%s", nimber_message(cli->context));
    return exit_status(status);
}

int run_quotient(struct cli *cli) {
    const char *json;
    cli->upto = UINT64_MAX;
    if (option_number(cli, OPTION_UPTO, 0, &cli->upto)) return EXIT_BAD_INPUT;
    watch_progress(cli);
    nimber_status status = nimber_quotient(cli->context, cli->operands, cli->upto, &json), printed;
    clear_progress();
    if (!json) return fail_as_library(cli, status);
    if ((printed = print_result(cli, 0, stdout))) return fail_as_library(cli, printed);
    if (status != NIMBER_OK && flush_output()) warn("%s", result_field(cli, "message"));
    return exit_status(status);
}

int run_sheet(struct cli *cli) {
    const char *json;
    uint64_t size = 10, seed = 1;
    if (option_number(cli, OPTION_SIZE, 1, &size) || option_number(cli, OPTION_SEED, 0, &seed))
        return EXIT_BAD_INPUT;
    nimber_status status = read_operands(cli);
    if (status || (status = nimber_sheet(cli->position, size, seed, option_flags(cli), &json)) ||
        (status = print_result(cli, 0, stdout)))
        return fail_as_library(cli, status);
    size_t count = nimber_record_count(nimber_record_field(nimber_result(cli->context), "problems"));
    if (count < size)
        warn(_("note: only %zu different positions were found, so start from a larger one"), count);
    return 0;
}

int run_games(struct cli *cli) {
    const char *json;
    nimber_status status = nimber_games(cli->context, *cli->operands ? cli->operands : NULL, &json);
    return status || (status = print_result(cli, 0, stdout)) ? fail_as_library(cli, status) : 0;
}
