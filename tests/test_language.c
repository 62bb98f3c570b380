/* nimber in Chinese: every sentence is translated, and what programs read is not. */
#include "base/language.h"
#include "games/games.h"
#include "support.h"

TEST(every_sentence_is_marked_and_translated_with_its_placeholders) {
    struct run run = shell("%s --check", source_path("scripts/translations"));
    CHECK(run.status == 0, "%s", run.err);
    assert_true(chinese_end - chinese > 1000);
    for (const struct translation *entry = chinese; entry < chinese_end; entry++)
        if (*entry->english) assert_ptr_equal(nimber_translate("zh", entry->english), entry->translated);
}

TEST(the_language_is_chosen_with_no_locale) {
    static const char *const cases[][2] = {{"LANG=zh_CN.UTF-8", "局面"},
                                           {"LANG=zh_CN.UTF-8 LC_ALL=C", "Position"},
                                           {"LC_MESSAGES=zh_TW LANG=en_US", "局面"},
                                           {"LANGUAGE=fr:zh:en LANG=en_US", "局面"},
                                           {"LANGUAGE=en LANG=zh_CN", "Position"},
                                           {"LANGUAGE= LANG=zh", "局面"},
                                           {"LANG=de_DE", "Position"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run run = shell("env -i LOCPATH=/nonexistent %s %s solve nim 3", cases[i][0], built("nimber"));
        CHECK(strncmp(run.out, cases[i][1], strlen(cases[i][1])) == 0, "%s: %s", cases[i][0], run.out);
    }
    assert_non_null(strstr(shell("LANGUAGE=zh nimber solve nim 3 --lang en").out, "Position"));
    assert_non_null(strstr(shell("nimber --nonsense --lang=zh").err, "没有选项"));
    assert_int_equal(shell("nimber solve nim 3 --lang fr").status, 2);
    assert_string_equal(nimber_language(context), "en");
}

TEST(no_command_speaks_english) {
    static const char *const commands[] = {"--help",
                                           "games",
                                           "games wythoff",
                                           "solve --help",
                                           "sheet --help",
                                           "table --help",
                                           "check --help",
                                           "solve nim 3 4 + wythoff 3 9 + cram 3x4 --all --explain --genus",
                                           "solve kayles 25 9 --misere --explain",
                                           "solve cram 9x9 --time 0.05",
                                           "solve wythoff 10^50 10^51 + nim 1",
                                           "solve graph:examples/graphs/roundabout.txt north --explain",
                                           "solve graph:missing a",
                                           "solve tree:examples/graphs/lollipop.txt",
                                           "solve nym 3",
                                           "solve bash 3",
                                           "solve nim -3",
                                           "solve nim 1,597",
                                           "solve nim 3 --time x",
                                           "solve --rule 'state n; move n-k fro k in {1}' 4",
                                           "solve --rule 'state n; move n/0' 4",
                                           "solve --rule 'state n; move n' 4",
                                           "solve examples/rules/subtraction.rule 10^18 --explain",
                                           "table kayles 0..5 --genus",
                                           "table nim 0..9 --summary",
                                           "table nim 9..3",
                                           "count wythoff 0..99 0..99 --sum a",
                                           "period 0.3F",
                                           "period 0.77",
                                           "period 0.106 --upto 2000",
                                           "quotient 0.123",
                                           "quotient 0.07",
                                           "check bash:3 --losing 'n % 2 == 0'",
                                           "check bash:3 --grundy 'n % 4'",
                                           "discover bash:3",
                                           "discover bash:3 --emit c",
                                           "discover wythoff --emit dot",
                                           "sample nim 1..2 --size 9",
                                           "stress nim 1..9 -- echo 7",
                                           "stress nim 1..9 -- ./missing",
                                           "sheet fibonacci 30 + kayles 5 --size 3",
                                           "serve 80",
                                           ("play cram 3x3 + plates:1 3x3 + auction:9,2 + coins:ruler 3 <<< "
                                            "$'help\\nhint\\nwhy\\nx\\nundo\\nswap\\nresign'"),
                                           "table 0.3F 0..40 --plot a.svg && sed 's/<[^>]*>//g' a.svg"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        struct run run = shell("exec 2>&1; nimber --lang zh %s", commands[i]);
        CHECK(strpbrk(run.out, "\xE4\xE5\xE6\xE7\xE8\xE9"), "%s: no Chinese in %s", commands[i], run.out);
        CHECK(!english_in(run.out), "%s: %.60s", commands[i], english_in(run.out));
    }
}

TEST(what_programs_read_is_the_same) {
    static const char *const commands[] = {
        ("solve --batch - --all --value --count <<< $'nim 3 4\\nnim 1 1\\nnim x\\ngraph:[a->b,b->a] a\\ncram "
         "99x99'"),
        "period --batch - --upto 99 <<< $'0.3F\\n0.6'",
        "table kayles 0..9 --genus --format csv",
        "table nim 0..3 0..3 --format csv --outcomes",
        "table nim 0..3 --json",
        "count nim 0..9 --json",
        "sample nim 1..99 --heaps 3",
        "quotient 0.123 --json",
        "solve kayles 8 + nim 3 --json --genus | sed 's/\"text\":\"[^\"]*\"//'"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *english = shell("nimber %s", commands[i]).out;
        assert_true(*english);
        assert_string_equal(shell("nimber --lang zh %s", commands[i]).out, english);
    }
}

TEST(columns_line_up_and_lines_wrap_by_width) {
    const char *out = shell("nimber solve nim 1 1 1 1 1 1 1 1 1 9 --explain --lang zh").out;
    assert_non_null(
        strstr(out, "  第 9 堆        0001  = 1\n  第 10 堆       1001  = 9\n  异或和         1000  = 8\n"));
    for (const char *end; (end = strchr(out, '\n')); out = end + 1) {
        size_t width = 0;
        for (const char *at = out; at < end; at++)
            width += *at & 0x80 ? ((*at & 0xC0) == 0xC0 ? 2U : 0U) : 1U;
        CHECK(width <= 100 && strncmp(out, "，", 3) != 0 && strncmp(out, "。", 3) != 0, "%s", out);
    }
}

TEST(moves_are_typed_in_chinese) {
    static const char *const cases[][3] = {
        {"nim 3 4", "从第2堆取3个", "nim 3 1"},
        {"nim 7", "拿２个", "nim 5"},
        {"wythoff 5 9", "两堆各取2个", "wythoff 3 7"},
        {"auction:10,3 4", "加价3", "auction:10,3 7"},
        {"graph:[北京->上海,北京->取] 北京", "走到 上海", "graph:[北京->上海,北京->取] 上海"},
        {"graph:[北京->上海,北京->取] 北京", "取", "graph:[北京->上海,北京->取] 取"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *left = after_move(cases[i][0], cases[i][1]);
        CHECK(left && strcmp(left, cases[i][2]) == 0, "%s: %s", cases[i][1], nimber_message(context));
    }
    assert_null(after_move("nim 3 4", "从第2堆取5个"));
}

TEST(every_game_has_a_chinese_name_and_a_form_that_starts_it) {
    for (const struct game_type *const *type = game_types; *type; type++) {
        const char *text = "";
        CHECK(*nimber_translate("zh", (*type)->title) & 0x80, "%s", (*type)->name);
        CHECK(*type == &fraenkel_game || (*type)->aliases[strlen((*type)->aliases) - 1] & 0x80, "%s",
              (*type)->name);
        for (const char *at = (*type)->form->text; *at; at++)
            text = *at == '$' ? string("%s%s", text, (*type)->form->fields[*++at - '1'].value)
                              : string("%s%c", text, *at);
        assert_true((*type)->flags & GAME_UNLISTABLE || options_of(text).count);
        const char *json;
        OK(nimber_position_read(position, text));
        CHECK(nimber_sheet(position, 4, 7, 0, &json) == NIMBER_OK, "%s: %s", text, nimber_message(context));
    }
}

RUN_TESTS(CASE(every_sentence_is_marked_and_translated_with_its_placeholders),
          CASE(the_language_is_chosen_with_no_locale), CASE(no_command_speaks_english),
          CASE(what_programs_read_is_the_same), CASE(columns_line_up_and_lines_wrap_by_width),
          CASE(moves_are_typed_in_chinese), CASE(every_game_has_a_chinese_name_and_a_form_that_starts_it))
