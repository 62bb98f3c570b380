/* nimber table */
#include "cli.h"

int run_table(struct cli *cli) {
    if (!cli->option[OPTION_TIME]) nimber_set(cli->context, "time", "none");
    nimber_status status = nimber_table(cli->context, cli->operands, cli->option[OPTION_FORMAT],
                                        option_flags(cli), write_output, NULL);
    return status == NIMBER_OK || status == NIMBER_SYSTEM ? exit_status(status)
                                                          : fail_as_library(cli, status);
}
