/* nimber period, for one game or a survey. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "draw.h"

static void print_text(const json_t *result) {
    printf("Game:      %s\n", field(result, "game"));
    if (*field(result, "period")) {
        printf("Period:    %s\nPreperiod: %s\n", field(result, "period"), field(result, "preperiod"));
        if (strcmp(field(result, "saltus"), "0") != 0) printf("Saltus:    %s\n", field(result, "saltus"));
        printf("Proved:    by %s", field(result, "theorem"));
        if (*field(result, "checked_to"))
            printf(", as G(n+%s) = G(n) for n from %s to %s", field(result, "period"),
                   field(result, "checked_from"), field(result, "checked_to"));
        putchar('\n');
        return;
    }
    printf("Period:    none proved\nComputed:  %s heaps\n", field(result, "heaps"));
    if (*field(result, "largest"))
        printf("Largest:   %s, first at heap %s\n", field(result, "largest"), field(result, "largest_at"));
    if (!*field(result, "mask")) return;
    printf("Rare:      %s heaps", field(result, "rare_count"));
    if (*field(result, "last_rare")) printf(", the last %s", field(result, "last_rare"));
    printf("\nMask:      %s", field(result, "mask"));
    if (*field(result, "mask_heaps"))
        printf(", with the parity reversed for %s heaps", field(result, "mask_heaps"));
    putchar('\n');
}

static void print_line(const json_t *result) {
    if (*field(result, "period"))
        printf("%s proved preperiod %s period %s saltus %s\n", field(result, "game"),
               field(result, "preperiod"), field(result, "period"), field(result, "saltus"));
    else
        printf("%s none heaps %s largest %s\n", field(result, "game"), field(result, "heaps"),
               *field(result, "largest") ? field(result, "largest") : "0");
}

static nimber_status report_period(struct cli *cli, const char *game, uint64_t line) {
    const char *json;
    nimber_status status = nimber_period(cli->context, game, cli->upto, &json);
    clear_progress();
    json_t *result = json ? json_loads(json, 0, NULL) : NULL;
    if (!result)
        print_failure(cli, status, line);
    else if (cli->option[OPTION_JSON])
        puts(json);
    else
        (line ? print_line : print_text)(result);
    json_decref(result);
    return flush_output() ? status : NIMBER_SYSTEM;
}

static nimber_status report_line(struct cli *cli, uint64_t line) {
    const char *game;
    nimber_status status = nimber_position_text(cli->position, &game);
    if (status != NIMBER_OK) print_failure(cli, status, line);
    return status == NIMBER_OK ? report_period(cli, game, line) : status;
}

/* The bound is read as a heap of Nim, so that it may be written as any other number. */
static int read_upto(struct cli *cli) {
    const char *given = cli->option[OPTION_UPTO], *text = NULL;
    char heap[128];
    cli->upto = UINT64_MAX;
    if (!given) return 0;
    if (snprintf(heap, sizeof heap, "nim %s", given) < (int)sizeof heap &&
        nimber_position_read(cli->position, heap) == NIMBER_OK)
        nimber_position_text(cli->position, &text);
    const char *digits = text ? text + strlen("nim ") : "";
    if (!*digits || digits[strspn(digits, "0123456789")])
        return fail(cli, NIMBER_BAD_INPUT,
                    "--upto takes one whole number, such as 100000 or 10^6, not \"%.40s\"", given);
    cli->upto = strtoull(digits, NULL, 10);
    return 0;
}

int run_period(struct cli *cli) {
    int result = read_upto(cli);
    if (result) return result;
    begin_long_runs(cli);
    if (cli->option[OPTION_BATCH] && *cli->operands)
        return fail(cli, NIMBER_BAD_INPUT, "give a game or --batch, not both");
    if (cli->option[OPTION_BATCH] && cli->option[OPTION_CHECKPOINT])
        return fail(cli, NIMBER_BAD_INPUT, "a checkpoint holds one game, so it does not go with --batch");
    if (cli->option[OPTION_BATCH]) return run_batch(cli, "games", report_line);
    nimber_status status = report_period(cli, cli->operands, 0);
    if (status != NIMBER_OK && flush_output()) warn("%s", nimber_message(cli->context));
    return exit_status(status);
}
