#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "cli.h"
#include "system.h"

static nimber_context *running;
static volatile sig_atomic_t ending; /* the signal that asked for the end, or 0 */

bool interrupted(void) { return ending; }

/* Tools such as timeout send the signal twice at once, and a logout sends two kinds, which must not cut a
 * save short. Only a Ctrl-C or a kill that comes again, seconds later, ends the process on the spot. */
static void on_ending(int number) {
    static time_t first;
    if (number == ending && number != SIGHUP && time(NULL) - first >= 2) _Exit(EXIT_SIGNAL + number);
    if (!ending) {
        first = time(NULL);
        ending = number;
    }
    nimber_cancel(running);
}

static int assist(struct cli *cli) {

    nimber_status status = nimber_assist(cli->context);
    return status == NIMBER_OK || interrupted() ? 0 : fail_as_library(cli, status);
}

static int run(struct cli *cli, int count, char **arguments, const nimber_cluster *cluster) {
    static const enum option_id settings[] = {OPTION_TIME,       OPTION_MEMORY,     OPTION_THREADS,
                                              OPTION_KERNEL,     OPTION_BOARD_SEED, OPTION_WORDS,
                                              OPTION_CHECKPOINT, OPTION_SAVE_EVERY, OPTION_CERTIFICATE,
                                              OPTION_ENCODING,   OPTION_LANG};
    static int (*const runs[COMMAND_COUNT])(struct cli *) = {
        [SOLVE] = run_solve,       [PLAY] = run_play,       [TABLE] = run_table,   [PERIOD] = run_period,
        [DISCOVER] = run_discover, [CHECK_LAW] = run_check, [SAMPLE] = run_sample, [STRESS] = run_stress,
        [SERVE] = run_serve,       [COUNT] = run_count,     [GAMES] = run_games,   [QUOTIENT] = run_quotient,
        [SHEET] = run_sheet};
    nimber_status joined = nimber_join(cli->context, cluster);
    if (joined != NIMBER_OK) return fail_as_library(cli, joined);
    choose_language(cli, count, arguments);
    int status = read_arguments(cli, count, arguments);
    if (status) return status;
    if (cli->option[OPTION_VERSION]) {
        printf("nimber %s\n", nimber_version());
        return 0;
    }
    if (cli->option[OPTION_HELP]) {
        show_help(cli->command);
        return 0;
    }
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const char *name = options[settings[i]].name, *value = cli->option[settings[i]];
        bool of_board = settings[i] == OPTION_CHECKPOINT && cli->command == &commands[SOLVE];
        nimber_status result =
            value ? nimber_set(cli->context, of_board ? "board-checkpoint" : name, value) : NIMBER_OK;
        if (result != NIMBER_OK)
            return fail(cli, result, _("option --%s: %s"), name, nimber_message(cli->context));
    }
    if (cluster && cluster->rank) return assist(cli);
    bool echoes = cli->command == &commands[SOLVE] && !cli->option[OPTION_BATCH];
    if (SHELL_DROPS_CARETS && !echoes && strpbrk(cli->operands, "0123456789"))
        warn(_("note: reading this as %s"), cli->operands);
    nimber_set(cli->context, "files", "yes");
    nimber_status defined = cli->option[OPTION_RULE]
                                ? nimber_define_rule(cli->context, "rule", cli->option[OPTION_RULE])
                                : NIMBER_OK;
    return defined == NIMBER_OK ? runs[cli->command - commands](cli) : fail_as_library(cli, defined);
}

int run_program(int count, char **arguments, const nimber_cluster *cluster) {
    struct cli cli = {.context = nimber_context_new(), .arguments = arguments};
    cli.position = cli.context ? nimber_position_new(cli.context) : NULL;
    cli.answer = cli.position ? nimber_answer_new(cli.context) : NULL;
    running = cli.context;
    if (cli.answer) system_begin(on_ending);
    int status = cli.answer ? run(&cli, count - 1, arguments + 1, cluster)
                            : fail(&cli, NIMBER_MEMORY, _("out of memory"));
    if (status == EXIT_BAD_INPUT && nimber_last_fault(cli.context).counterexample) status = EXIT_REFUTED;
    status = finish_output(status);
    system_end();
    if (cluster && cli.context) nimber_join(cli.context, NULL);
    nimber_context_free(cli.context);
    free(cli.operands);
    return ending ? EXIT_SIGNAL + ending : status;
}
