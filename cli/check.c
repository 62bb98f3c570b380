/* nimber check */
#include <string.h>

#include "cli.h"
#include "draw.h"

static void print_refutation(const json_t *result, bool of_values) {
    const char *winner = field(result, "winner");
    if (!*field(result, "counterexample")) {
        printf("Refuted: %s.\n", field(result, "message"));
        return;
    }
    printf("Refuted by %s\n", field(result, "counterexample"));
    if (!of_values)
        printf("The formula says that the player to move %s, but %s.\n",
               strcmp(field(result, "claimed"), "first") == 0 ? "does not lose" : "loses",
               strcmp(winner, "draw") == 0    ? "it is a draw"
               : strcmp(winner, "first") == 0 ? "they win"
                                              : "every move leaves a win for the other");
    else if (*field(result, "grundy") || *winner)
        printf("The formula gives %s, but the value is %s.\n", field(result, "claimed"),
               *field(result, "grundy") ? field(result, "grundy") : "infinite");
    else
        printf("The formula gives %s, which is not the mex of the options' values.\n",
               field(result, "claimed"));
    if (*field(result, "move"))
        printf("Winning move: %s, leaving %s\n", field(result, "move"), field(result, "to"));
    else if (*field(result, "to"))
        printf(of_values ? "The option %s has that value.\n" : "Winning move: to %s\n", field(result, "to"));
}

static void print_text(const json_t *result, bool of_values) {
    const char *status = field(result, "status"), *variables = field(result, "variables");
    if (strcmp(status, "refuted") == 0) {
        print_refutation(result, of_values);
    } else if (strcmp(status, "proved") == 0) {
        printf("Proved for every position, %s.\n", field(result, "message"));
    } else {
        printf("Checked on %s positions: all with %s%s up to %s.\nNot proved: %s.\n",
               field(result, "positions"), strchr(variables, ' ') ? "the total of " : "", variables,
               field(result, "checked_to"), field(result, "message"));
    }
}

int run_check(struct cli *cli) {
    const char *losing = cli->option[OPTION_LOSING], *grundy = cli->option[OPTION_GRUNDY], *text;
    if (!losing == !grundy)
        return fail(cli, NIMBER_BAD_INPUT, "give one formula, with --losing or with --grundy");
    uint64_t count = 0;
    if (option_number(cli, OPTION_HEAPS, 1, &count)) return EXIT_BAD_INPUT;
    unsigned flags = (option_flags(cli) & NIMBER_MISERE) | (grundy ? NIMBER_VALUE : 0);
    nimber_status status =
        nimber_check(cli->context, cli->operands, count, grundy ? grundy : losing, flags, &text);
    if (status != NIMBER_OK) return fail_as_library(cli, status);
    json_t *result = json_loads(text, 0, NULL);
    if (!result) return fail(cli, NIMBER_MEMORY, "out of memory");
    if (cli->option[OPTION_JSON])
        puts(text);
    else
        print_text(result, grundy);
    bool refuted = strcmp(field(result, "status"), "refuted") == 0,
         proved = strcmp(field(result, "status"), "proved") == 0;
    json_decref(result);
    if (!proved && cli->option[OPTION_CERTIFICATE]) warn("there is no proof, so no certificate was written");
    return refuted ? EXIT_REFUTED : 0;
}
