#include <errno.h>
#include <jansson.h>
#include <stdarg.h>
#include <string.h>
#include <utf8proc.h>

#include "cli.h"
#include "system.h"

enum { MESSAGE_SIZE = 1024, SHORT_WRITE = 8 };

static int write_error; /* the errno of the first failed write */

static bool output_ok(void) {
    if (!write_error && ferror_unlocked(stdout)) write_error = errno ? errno : EIO;
    return !write_error;
}

bool write_output(void *unused, const char *bytes, size_t count) {
    (void)unused;
    if (count > SHORT_WRITE)
        (void)fwrite(bytes, 1, count, stdout);
    else
        while (count--) putchar_unlocked(*bytes++); /* inline, which a batch of short answers feels */
    return output_ok();
}

bool flush_output(void) {
    if (output_ok()) (void)fflush(stdout);
    return output_ok();
}

int finish_output(int status) {
    if (flush_output() && fclose(stdout) != 0) write_error = errno;
    if (!write_error || interrupted()) return status;
    (void)fprintf(stderr, _("nimber: cannot write to standard output: %s\n"), _(strerror(write_error)));
    return EXIT_SYSTEM;
}

/* Arguments and file names may hold anything; what is not printable UTF-8 becomes '?'. */
static void format_message(char *message, const char *format, va_list arguments) {
    (void)vsnprintf(message, MESSAGE_SIZE, format, arguments);
    for (char *at = message; *at;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t length =
            utf8proc_iterate((utf8proc_uint8_t *)at, (utf8proc_ssize_t)strlen(at), &code);
        bool printable = length > 0 && utf8proc_category(code) != UTF8PROC_CATEGORY_CC;
        if (!printable) *at = '?';
        at += printable ? length : 1;
    }
}

static void print_message(const char *message) {
    clear_progress();
    flush_output(); /* so that the two streams stay in order on one terminal */
    (void)fprintf(stderr, "nimber: %s\n", message);
}

void warn(const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_message(message, format, arguments);
    va_end(arguments);
    print_message(message);
}

int exit_status(nimber_status status) {
    switch (status) {
    case NIMBER_OK: return 0;
    case NIMBER_BAD_INPUT: return EXIT_BAD_INPUT;
    case NIMBER_SYSTEM: return EXIT_SYSTEM;
    case NIMBER_CANCELLED: return EXIT_INTERRUPTED;
    default: return EXIT_UNKNOWN;
    }
}

/* A limit met while the position was still being read gives an unknown answer, not an error. */
void print_failure_json(const struct cli *cli, nimber_status status, const char *message, uint64_t line) {
    char number[24];
    (void)snprintf(number, sizeof number, "%llu", (unsigned long long)line);
    const char *name = nimber_status_name(status), *play = cli->option[OPTION_MISERE] ? "misere" : "normal";
    const char *refutation = cli->context ? nimber_last_fault(cli->context).counterexample : NULL;
    json_t *json =
        status == NIMBER_BAD_INPUT || status == NIMBER_SYSTEM || cli->command == &commands[CHECK_LAW]
            ? json_pack("{s:s, s:s, s:s*, s:s*}", "error", refutation ? "refuted" : name, "message", message,
                        "line", line ? number : NULL, "counterexample",
                        refutation && *refutation ? refutation : NULL)
            : json_pack("{s:n, s:s, s:s, s:n, s:n, s:[], s:n, s:s, s:s}", "position", "play", play, "winner",
                        "unknown", "grundy", "basis", "moves", "move_count", "reason", name, "message",
                        message);
    if (json && json_dumpf(json, stdout, JSON_COMPACT) == 0) putchar('\n');
    json_decref(json);
}

int fail(const struct cli *cli, nimber_status status, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_message(message, format, arguments);
    va_end(arguments);
    if (cli->option[OPTION_JSON]) print_failure_json(cli, status, message, 0);
    print_message(message);
    return exit_status(status);
}

void warn_as_library(const struct cli *cli, uint64_t line) {
    char message[MESSAGE_SIZE];
    int length = line ? snprintf(message, sizeof message, _("line %llu: "), (unsigned long long)line) : 0;
    (void)snprintf(message + length, sizeof message - (size_t)length, "%s", nimber_message(cli->context));
    print_message(message);
}

int fail_as_library(const struct cli *cli, nimber_status status) {
    if (cli->option[OPTION_JSON]) print_failure_json(cli, status, nimber_message(cli->context), 0);
    warn_as_library(cli, 0);
    return exit_status(status);
}
