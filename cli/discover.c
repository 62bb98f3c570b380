/* nimber discover */
#include <string.h>
#include <strings.h>

#include "cli.h"
#include "draw.h"

enum { LONGEST_SHOWN = 400 };

/* "every n", or "all a, b and c". */
static void print_variables(const char *names) {
    printf(strchr(names, ' ') ? "all " : "every ");
    for (const char *at = names; *at; at++)
        if (*at == ' ')
            printf(strchr(at + 1, ' ') ? ", " : " and ");
        else
            putchar(*at);
}

static void print_law(const json_t *result) {
    const char *grundy = field(result, "grundy");
    printf("The player to move loses exactly when  %s\n", field(result, "losing"));
    bool proved = strcmp(field(result, "status"), "proved") == 0;
    printf(proved ? "Proved for " : "Checked for ");
    print_variables(field(result, "variables"));
    if (proved)
        printf(".\n");
    else
        printf(" up to %s.\nNot proved: %s.\n", field(result, "checked_to"), field(result, "message"));
    if (!*grundy) return;
    if (strlen(grundy) <= LONGEST_SHOWN)
        printf("\nThe Grundy value is  %s\n", grundy);
    else
        printf("\nThe Grundy value has a long law, which --json and --emit give.\n");
    if (strcmp(field(result, "grundy_status"), "proved") == 0)
        printf(proved ? "Proved too.\n" : "Proved.\n");
    else
        printf("Only checked, up to %s.\n", field(result, "grundy_checked_to"));
}

static int print_result(const struct cli *cli, const json_t *result, const char *language) {
    if (!*field(result, "losing")) {
        (void)fprintf(language ? stderr : stdout, "Law: none found, on %s positions up to %s.\nWhy: %s.\n",
                      field(result, "positions"), field(result, "checked_to"), field(result, "message"));
    } else if (!language) {
        print_law(result);
    } else if (*field(result, language)) {
        printf("%s", field(result, language));
    } else {
        return fail(cli, NIMBER_TOO_LARGE, "the law's numbers do not fit in a long long: try --emit python");
    }
    return 0;
}

int run_discover(struct cli *cli) {
    const char *emit = cli->option[OPTION_EMIT], *text;
    const char *language = !emit ? NULL : strcasecmp(emit, "c") == 0 ? "c" : "python";
    uint64_t heaps = 0;
    if (emit && strcasecmp(emit, language) != 0)
        return fail(cli, NIMBER_BAD_INPUT, "--emit takes c or python, not \"%.40s\"", emit);
    if (option_number(cli, OPTION_HEAPS, 1, &heaps)) return EXIT_BAD_INPUT;
    nimber_status status = nimber_discover(cli->context, cli->operands, heaps, option_flags(cli), &text);
    if (!text) return fail_as_library(cli, status);
    json_t *result = json_loads(text, 0, NULL);
    if (!result) return fail(cli, NIMBER_MEMORY, "out of memory");
    int failure = cli->option[OPTION_JSON] ? puts(text) < 0 : print_result(cli, result, language);
    if (cli->option[OPTION_CERTIFICATE] && strcmp(field(result, "status"), "proved") != 0)
        warn("there is no proof, so no certificate was written");
    json_decref(result);
    return failure ? failure : exit_status(status);
}
