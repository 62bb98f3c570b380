/* nimber sample */
#include "cli.h"

int run_sample(struct cli *cli) {
    static const enum option_id passed_on[] = {OPTION_SIZE,  OPTION_SEED,  OPTION_HEAPS,          OPTION_EACH,
                                               OPTION_UNTIL, OPTION_CASES, OPTION_LENGTH_PREFIXED};
    const char *settings[2 * COUNT_OF(passed_on) + 1] = {0}, **end = settings;
    for (size_t i = 0; i < COUNT_OF(passed_on); i++) {
        if (!cli->option[passed_on[i]]) continue;
        *end++ = options[passed_on[i]].name;
        *end++ = cli->option[passed_on[i]];
    }
    const char *note;
    nimber_status status =
        nimber_sample(cli->context, cli->operands, settings, option_flags(cli), write_output, NULL, &note);
    if (note) warn("note: %s", note);
    return status == NIMBER_OK || !flush_output() ? exit_status(status) : fail_as_library(cli, status);
}
