/* --batch: the file, the order of answers and messages, and the exit status. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"
#include "system.h"

static const enum option_id batch_settings[] = {OPTION_CASES,        OPTION_LENGTH_PREFIXED, OPTION_EACH,
                                                OPTION_UNTIL,        OPTION_INPUT,           OPTION_PRINT,
                                                OPTION_PRINT_LOSING, OPTION_PRINT_MOVE};

struct input {
    const char *name;
    int file, error;
};

/* The answers so far go out before each read, so that another program can converse with this one. */
static ptrdiff_t read_input(void *user, char *bytes, size_t room, bool wait) {
    struct input *input = user;
    if (!flush_output()) return -1;
    ptrdiff_t count = system_read(input->file, bytes, room, wait);
    if (count < 0 && !interrupted()) input->error = errno;
    return count;
}

/* A fault of the whole file, which ends the batch. */
static int fail_batch(const struct cli *cli, const struct input *input, nimber_status status, uint64_t line) {
    if (input->error)
        return fail(cli, status, _("cannot read %s: %s"), input->name, _(strerror(input->error)));
    if (status == NIMBER_CANCELLED || !flush_output()) return exit_status(status);
    if (!line) return fail_as_library(cli, status);
    return fail(cli, status, _("line %llu: %s"), (unsigned long long)line, nimber_message(cli->context));
}

void print_failure(const struct cli *cli, nimber_status status, uint64_t line) {
    if (cli->option[OPTION_JSON])
        print_failure_json(cli, status, nimber_message(cli->context), line);
    else if (line)
        puts(status == NIMBER_BAD_INPUT ? "error" : "unknown");
}

static int answer_all(struct cli *cli, nimber_batch *batch, const struct input *input, answerer *answer) {
    for (int worst = 0;;) {
        bool found;
        nimber_status status = nimber_batch_next(batch, cli->position, &found);
        uint64_t line = nimber_batch_line(batch);
        if (!found) {
            int last = status == NIMBER_OK ? worst : fail_batch(cli, input, status, line);
            return last == EXIT_UNKNOWN && worst ? worst : last;
        }
        if (status == NIMBER_OK && nimber_position_note(cli->position))
            warn(_("note: %s"), nimber_position_note(cli->position));
        if (status == NIMBER_OK)
            status = answer(cli, line);
        else
            print_failure(cli, status, line);
        if (status == NIMBER_OK) continue;
        if (status == NIMBER_CANCELLED || (status == NIMBER_SYSTEM && !flush_output()))
            return exit_status(status);
        warn_as_library(cli, line);
        if (status == NIMBER_SYSTEM) return EXIT_SYSTEM;
        if (nimber_last_fault(cli->context).counterexample) return EXIT_REFUTED;
        if (worst != EXIT_BAD_INPUT) worst = exit_status(status);
    }
}

int run_batch(struct cli *cli, const char *setting, answerer *answer) {
    const char *path = cli->option[OPTION_BATCH];
    bool piped = strcmp(path, "-") == 0;
    struct input input = {piped ? _("standard input") : path, STDIN_FILENO, 0};
    nimber_batch *batch = cli->batch = nimber_batch_new(cli->context, read_input, &input);
    if (!batch) return fail(cli, NIMBER_MEMORY, _("out of memory"));
    const char *game = cli->operands;
    if (!*game && cli->option[OPTION_RULE] &&
        (cli->option[OPTION_LENGTH_PREFIXED] || cli->option[OPTION_INPUT]) && !cli->option[OPTION_EACH])
        game = "rule";
    nimber_status status = *game ? nimber_batch_set(batch, "game", game) : NIMBER_OK;
    if (setting && status == NIMBER_OK) status = nimber_batch_set(batch, setting, NULL);
    for (size_t i = 0; i < COUNT_OF(batch_settings) && status == NIMBER_OK; i++)
        if (cli->option[batch_settings[i]])
            status = nimber_batch_set(batch, options[batch_settings[i]].name, cli->option[batch_settings[i]]);
    if (status != NIMBER_OK) return fail_as_library(cli, status);
    if (!piped) input.file = open(path, READ_BYTES);
    if (input.file < 0) return fail(cli, NIMBER_SYSTEM, _("cannot open %s: %s"), path, _(strerror(errno)));
    int result = EXIT_BAD_INPUT;
    if (is_also_output(input.file))
        warn(_("%s is also where the answers would go: send them to another file"), input.name);
    else
        result = answer_all(cli, batch, &input, answer);
    if (!piped) close(input.file);
    return result;
}
