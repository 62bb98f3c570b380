/* The documentation is true: its transcripts are real output, and it lists every game. */
#include "games/games.h"
#include "support.h"

TEST(transcripts_are_real_output) {
    static const char *const pages[] = {"README.md", "docs/command-line.md", "docs/sequences.md"};
    static const char opening[] = "```console\n$ ";
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        const char *at = strstr(read_source(pages[i]), opening);
        assert_non_null(at);
        for (; at; at = strstr(at, opening)) {
            at += strlen(opening);
            const char *output = strchr(at, '\n') + 1;
            struct run run = shell("%.*s", (int)(output - at), at);
            assert_string_equal(run.out, string("%.*s", (int)(strstr(output, "```") - output), output));
        }
    }
}

TEST(every_game_has_its_row) {
    const char *page = read_source("docs/games.md");
    for (const struct game_type *const *type = game_types; *type; type++)
        CHECK(strstr(page, string("| `%s` |", (*type)->usage)), "%s", (*type)->usage);
}

RUN_TESTS(CASE(transcripts_are_real_output), CASE(every_game_has_its_row))
