/* nimber games */
#include <jansson.h>
#include <string.h>

#include "cli.h"
#include "draw.h"

enum { LINE_WIDTH = 96, INDENT = 4 };

static void print_wrapped(const char *label, const char *text) {
    size_t column = (size_t)printf("%*s%s", INDENT, "", label);
    for (bool first = true; *text; first = false) {
        size_t length = strcspn(text, " ");
        if (!first && column + 1 + length > LINE_WIDTH)
            column = (size_t)printf("\n%*s", INDENT + (int)strlen(label), "") - 1;
        else if (!first)
            column += (size_t)printf(" ");
        column += (size_t)printf("%.*s", (int)length, text);
        text += length + strspn(text + length, " ");
    }
    putchar('\n');
}

static void print_game(const json_t *game, bool in_full) {
    const json_t *aliases = json_object_get(game, "aliases");
    printf("%s", field(game, "usage"));
    for (size_t i = 0; i < json_array_size(aliases); i++)
        printf("%s%s", i ? ", " : "    also called ", json_string_value(json_array_get(aliases, i)));
    putchar('\n');
    print_wrapped("", field(game, "rules"));
    if (in_full) print_wrapped("Theory:  ", field(game, "theory"));
    if (in_full) print_wrapped("A move:  ", field(game, "move"));
    printf("%*sExample: nimber solve %s\n", INDENT, "", field(game, "example"));
}

int run_games(struct cli *cli) {
    const char *text, *name = *cli->operands ? cli->operands : NULL;
    nimber_status status = nimber_games(cli->context, name, &text);
    if (status != NIMBER_OK) return fail_as_library(cli, status);
    json_t *games = json_loads(text, 0, NULL);
    if (!games) return fail(cli, NIMBER_MEMORY, "out of memory");
    for (size_t i = 0; i < json_array_size(games); i++) {
        if (cli->option[OPTION_JSON])
            json_dumpf(json_array_get(games, i), stdout, JSON_COMPACT);
        else
            print_game(json_array_get(games, i), name != NULL);
        if (cli->option[OPTION_JSON] || i + 1 < json_array_size(games)) putchar('\n');
    }
    json_decref(games);
    return 0;
}
