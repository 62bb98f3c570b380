/* The documentation is true: its transcripts are real output, and it lists every game. */
#include "games/games.h"
#include "support.h"

TEST(transcripts_are_real_output) {
    static const char *const pages[] = {"README.md",           "docs/command-line.md", "docs/sequences.md",
                                        "docs/rules.md",       "docs/graphs.md",       "docs/laws.md",
                                        "docs/boards.md",      "docs/tutorial.md",     "docs/judges.md",
                                        "docs/contestants.md", "docs/setters.md",      "docs/automata.md",
                                        "docs/counting.md",    "docs/misere.md",       "docs/teaching.md",
                                        "README.zh.md",        "docs/tutorial.zh.md"};
    static const char opening[] = "```console\n$ ";
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        const char *at = strstr(read_source(pages[i]), opening);
        assert_non_null(at);
        for (; at; at = strstr(at, opening)) {
            at += strlen(opening);
            const char *output = strchr(at, '\n') + 1;
            struct run run = shell("exec 2>&1; %.*s", (int)(output - at), at);
            assert_string_equal(run.out, string("%.*s", (int)(strstr(output, "```") - output), output));
        }
    }
}

/* The second run must do the new game, and only that. */
TEST(the_parallel_survey_resumes) {
    const char *command = strstr(read_source("docs/sequences.md"), "\nparallel --joblog");
    assert_non_null(command);
    struct run run = shell("export HOME=$PWD; survey() { %.*s; }; printf '0.77\\n0.137\\n' > games.txt; "
                           "survey; mv 0.77.json first; "
                           "echo 0.45 >> games.txt; survey; test ! -e 0.77.json && cat first 0.137.json "
                           "0.45.json | grep -c proved",
                           (int)strcspn(command + 1, "\n"), command + 1);
    CHECK(strcmp(run.out, "3\n") == 0, "%s%s", run.out, run.err);
}

TEST(every_game_has_its_row) {
    const char *page = read_source("docs/games.md");
    for (const struct game_type *const *type = game_types; *type; type++)
        CHECK(strstr(page, string("| `%s` |", (*type)->usage)), "%s", (*type)->usage);
}

RUN_TESTS(CASE(transcripts_are_real_output), CASE(the_parallel_survey_resumes), CASE(every_game_has_its_row))
