/* nimber solve, for one position or a batch. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"

static const enum option_id batch_settings[] = {OPTION_CASES, OPTION_LENGTH_PREFIXED, OPTION_EACH,
                                                OPTION_UNTIL};

struct input {
    const char *name;
    int file, error;
};

static unsigned report_flags(const struct cli *cli) {
    static const unsigned flags[OPTION_TOTAL] = {
        [OPTION_MISERE] = NIMBER_MISERE,   [OPTION_ALL] = NIMBER_ALL,     [OPTION_COUNT] = NIMBER_COUNT,
        [OPTION_EXPLAIN] = NIMBER_EXPLAIN, [OPTION_VALUE] = NIMBER_VALUE, [OPTION_JSON] = NIMBER_JSON,
        [OPTION_BATCH] = NIMBER_LINE};
    unsigned result = 0;
    for (size_t i = 0; i < OPTION_TOTAL; i++) result |= cli->option[i] ? flags[i] : 0;
    return result;
}

static int solve_one(struct cli *cli) {
    nimber_status status = read_operands(cli);
    if (exit_status(status) == EXIT_UNKNOWN && !cli->option[OPTION_JSON])
        printf("Winner:   unknown (%s)\n", nimber_status_name(status));
    if (status != NIMBER_OK) return fail_as_library(cli, status);
    status = nimber_report(cli->answer, cli->position, report_flags(cli), write_output, NULL);
    if (status != NIMBER_OK && status != NIMBER_SYSTEM) warn("%s", nimber_message(cli->context));
    return exit_status(status);
}

/* The answers so far go out before each read, so that another program can converse with this one. */
static ptrdiff_t read_input(void *user, char *bytes, size_t room, bool wait) {
    struct input *input = user;
    if (!flush_output()) return -1;
    for (;;) {
        int ready = interrupted()
                        ? -1
                        : poll(&(struct pollfd){.fd = input->file, .events = POLLIN}, 1, wait ? -1 : 0);
        ssize_t count = ready > 0 ? read(input->file, bytes, room) : ready;
        if (count >= 0 || interrupted()) return count;
        if (errno == EINTR || errno == EAGAIN) continue;
        input->error = errno;
        return -1;
    }
}

/* A fault of the whole file, which ends the batch. */
static int fail_batch(const struct cli *cli, const struct input *input, nimber_status status, uint64_t line) {
    if (input->error) return fail(cli, status, "cannot read %s: %s", input->name, strerror(input->error));
    if (status == NIMBER_SYSTEM || status == NIMBER_CANCELLED) return exit_status(status);
    if (!line) return fail_as_library(cli, status);
    return fail(cli, status, "line %llu: %s", (unsigned long long)line, nimber_message(cli->context));
}

static int solve_all(struct cli *cli, nimber_batch *batch, const struct input *input) {
    unsigned flags = report_flags(cli);
    for (int worst = 0;;) {
        bool found;
        nimber_status status = nimber_batch_next(batch, cli->position, &found);
        uint64_t line = nimber_batch_line(batch);
        if (!found) {
            int last = status == NIMBER_OK ? worst : fail_batch(cli, input, status, line);
            return last == EXIT_UNKNOWN && worst ? worst : last;
        }
        if (status == NIMBER_OK)
            status = nimber_report(cli->answer, cli->position, flags, write_output, NULL);
        else if (flags & NIMBER_JSON)
            print_failure_json(cli, status, nimber_message(cli->context), line);
        else
            puts(status == NIMBER_BAD_INPUT ? "error" : "unknown");
        if (status == NIMBER_OK) continue;
        if (status == NIMBER_SYSTEM || status == NIMBER_CANCELLED) return exit_status(status);
        warn("line %llu: %s", (unsigned long long)line, nimber_message(cli->context));
        if (worst != EXIT_BAD_INPUT) worst = exit_status(status);
    }
}

static int solve_batch(struct cli *cli) {
    const char *path = cli->option[OPTION_BATCH];
    bool piped = strcmp(path, "-") == 0;
    struct input input = {piped ? "standard input" : path, STDIN_FILENO, 0};
    nimber_batch *batch = nimber_batch_new(cli->context, read_input, &input);
    if (!batch) return fail(cli, NIMBER_MEMORY, "out of memory");
    nimber_status status = *cli->operands ? nimber_batch_set(batch, "game", cli->operands) : NIMBER_OK;
    for (size_t i = 0; i < COUNT_OF(batch_settings) && status == NIMBER_OK; i++)
        if (cli->option[batch_settings[i]])
            status = nimber_batch_set(batch, options[batch_settings[i]].name, cli->option[batch_settings[i]]);
    if (status != NIMBER_OK) return fail_as_library(cli, status);
    if (!piped) input.file = open(path, O_RDONLY | O_CLOEXEC);
    if (input.file < 0) return fail(cli, NIMBER_SYSTEM, "cannot open %s: %s", path, strerror(errno));
    int result = solve_all(cli, batch, &input);
    if (!piped) close(input.file);
    return result;
}

int run_solve(struct cli *cli) {
    const char *const *given = cli->option;
    if (!given[OPTION_BATCH]) {
        for (size_t i = OPTION_CASES; i <= OPTION_WORDS; i++)
            if (given[i]) return fail(cli, NIMBER_BAD_INPUT, "--%s needs --batch", options[i].name);
        return solve_one(cli);
    }
    if (given[OPTION_EXPLAIN] && !given[OPTION_JSON])
        return fail(cli, NIMBER_BAD_INPUT, "--explain does not fit on a batch's one line: add --json");
    return solve_batch(cli);
}
