/* nimber table --plot and nimber serve, in nimber-view. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli.h"
#include "memory_file.h"
#include "plot.h"
#include "server.h"
#include "system.h"

enum { DEFAULT_PORT = 8420 };

/* The picture is made in memory, so that a failure leaves an old file as it was. */
int run_plot(struct cli *cli) {
    const char *path = cli->option[OPTION_PLOT], *ending = strrchr(path, '.'), *message;
    if (!ending || (strcasecmp(ending, ".svg") != 0 && strcasecmp(ending, ".png") != 0))
        return fail(cli, NIMBER_BAD_INPUT, _("the file for --plot must end in .svg or .png"));
    if (cli->option[OPTION_FORMAT] || cli->option[OPTION_SUMMARY])
        return fail(
            cli, NIMBER_BAD_INPUT,
            _("--plot draws the table in place of printing it, so it takes no --format or --summary"));
    struct memory_file memory;
    FILE *picture = memory_open(&memory);
    if (!picture) return fail(cli, NIMBER_MEMORY, _("out of memory"));
    begin_long_runs(cli);
    nimber_status status = plot_table(cli->context, cli->operands, option_flags(cli),
                                      strcasecmp(ending, ".png") ? PLOT_SVG : PLOT_PNG, picture, &message);
    clear_progress();
    bool whole = memory_close(&memory);
    if (status == NIMBER_OK) {
        status = whole ? nimber_save(cli->context, path, memory.bytes, memory.size) : NIMBER_MEMORY;
        message = whole ? nimber_message(cli->context) : _("out of memory");
    }
    int result = status == NIMBER_OK                       ? 0
                 : message == nimber_message(cli->context) ? fail_as_library(cli, status)
                                                           : fail(cli, status, "%s", message);
    free(memory.bytes);
    return result;
}

int run_serve(struct cli *cli) {
    uint64_t port = DEFAULT_PORT;
    if (*cli->operands)
        return fail(cli, NIMBER_BAD_INPUT, _("serve takes no position; for a port, write --port N"));
    if (option_number(cli, OPTION_PORT, 0, &port)) return EXIT_BAD_INPUT;
    if (port > UINT16_MAX) return fail(cli, NIMBER_BAD_INPUT, _("a port is at most 65535"));
    struct budget budget = {cli->option[OPTION_TIME], cli->option[OPTION_MEMORY],
                            cli->option[OPTION_THREADS]};
    hold_endings();
    struct server *server = server_start((uint16_t)port, budget);
    if (!server && errno == EADDRINUSE)
        return fail(cli, NIMBER_SYSTEM,
                    _("port %u is already in use: choose another with --port, or --port 0 for any free one"),
                    (unsigned)port);
    if (!server)
        return fail(cli, NIMBER_SYSTEM, _("cannot listen on port %u: %s"), (unsigned)port,
                    _(strerror(errno)));
    printf(cli->option[OPTION_JSON] ? "{\"address\":\"http://127.0.0.1:%u/%s%s\"}\n"
                                    : "http://127.0.0.1:%u/%s%s\n",
           server_port(server), cli->option[OPTION_LANG] ? "?lang=" : "",
           cli->option[OPTION_LANG] ? language : "");
    int ending = flush_output() ? await_ending() : 0;
    server_stop(server);
    return ending == SIGINT ? EXIT_INTERRUPTED : 0;
}
