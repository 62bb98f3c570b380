/* solve --batch, on judges' files and on files as people save them. */
#include "support.h"

struct batch_case {
    const char *input; /* for printf */
    const char *arguments, *out;
    int status;
    const char *err;
};

static void check_cases(const struct batch_case *cases, size_t count) {
    for (const struct batch_case *c = cases; c < cases + count; c++) {
        struct run run =
            shell("printf -- '%s' > input; nimber solve --batch input %s", c->input, c->arguments);
        CHECK(strcmp(run.out, c->out) == 0 && run.status == c->status, "%s: status %d\n%s%s", c->input,
              run.status, run.out, run.err);
        CHECK(*c->err ? strstr(run.err, c->err) != NULL : !*run.err, "%s: %s", c->input, run.err);
    }
}

TEST(judges_formats) {
    static const struct batch_case cases[] = {
        {"nim 1 1\\nwythoff 2 2 + nim 0\\n", "", "second\nfirst\n", 0, ""},
        {"", "nim", "", 0, ""},
        {"2\\n1 2\\n3 3", "wythoff --cases --words Yes,No", "No\nYes\n", 0, ""},
        {"3 2 1\\n1\\n\\n3 1 2\\n4 0", "nim --cases --length-prefixed", "second\nfirst\nsecond\n", 0, ""},
        {"23 2\\n4 3\\n0 0\\njunk\\n", "--each 'bash:$2 $1' --until '0 0'", "first\nsecond\n", 0, ""},
        {"2\\n1 1\\n0\\n1 5\\n", "nim --length-prefixed --until 0 --misere", "first\n", 0, ""},
        {"3 7 8\\n3 4\\n-1\\n", "--each 'bash:$1 $*' --until -1", "first\nsecond\n", 0, ""},
        {"2+3 0.5\\n", "--each 'plates:$2 2*$1x1'", "first\n", 0, ""},
        {"10 3\\n", "--each 'auction:$1,$2 $*'", "first\n", 0, ""},
        {"3\\n", "--each 'bash:$1 $*'", "second\n", 0, ""},
        {"5\\n", "--each 'nim $1 $*'", "first\n", 0, ""},
        {"2 1 2\\n3 1 2\\n", "--each 'subtract:$* $1'", "first\nsecond\n", 0, ""},
        {"7 3 4\\n", "--each 'subtract:{1, $*} $1'", "second\n", 0, ""},
        {"2\\n", "--each 'subtract:$* $1'", "error\n", 2, "no field is left"},
        {"2\\n", "--each 'subtract:1, $* $1'", "error\n", 2, "no field is left"},
        {"6 1 3 4\\n", "--each 'subtract:$2+1,$* $1'", "second\n", 0, ""},
        {"3\\n3 4 1\\n", "--each 'bash:$1 [$*]'", "second\nfirst\n", 0, ""},
        {"3 4\\n3 4 1\\n", "--each 'bash:$1 $2, $*'", "second\nfirst\n", 0, ""},
        {"2 2\\n2 2 1 1\\n", "--each 'cram $1x$2 $*'", "second\nfirst\n", 0, ""},
        {"3 1 1\\n", "--each 'bash:$1 4 + nim 0,$*'", "second\n", 0, ""},
        {"1\\n2\\n5 5\\n", "nim --cases", "first\n", 2, "announced 1; if each"},
        {"3x3\\n2X3\\n", "--each 'cram $1'", "second\nfirst\n", 0, ""},
        {"1 2.5x2\\n1 1.5x9\\n", "--each 'plates:$1 $2'", "first\nsecond\n", 0, ""},
        {"0x10\\n", "--each 'nim $1'", "error\n", 2, "hexadecimal"},
        {"../..\\n#./..\\n", "--each 'cram $1'", "second\nfirst\n", 0, ""},
        {"1.0,2.0\\n0.0,0.00\\n3.0,4.0\\n", "wythoff --until '0 0'", "second\n", 0, ""},
        {"3 2 1 4", "--each 'bash:$1 $*' --length-prefixed", "second\n", 0, ""},
        {"3 5 7\\n1 1\\n", "nim --count", "first 3\nsecond 0\n", 0, ""},
        {"3 5 7\\n1 1\\n", "nim --all", "first 1 from 1; 1 from 2; 1 from 3\nsecond\n", 0, ""},
        {"3 4\\n", "wythoff --value", "first 2\n", 0, ""},
        {"# boards\\n#./..\\n####\\n2x2 # even\\n", "cram", "first\nsecond\n", 0, ""},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(a_bad_position_keeps_its_place) {
    static const struct batch_case cases[] = {
        {"1 1\\n\\n2.5\\n3\\n", "nim", "second\nerror\nfirst\n", 2, "line 3: \"2.5\" is not a whole number"},
        {"3\\n2 1 1\\n3 x\\n-4 5\\n1 7\\n", "nim --cases --length-prefixed", "second\nerror\nfirst\n", 2,
         "line 3:"},
        {"3 1 2 3\\n2 1 2\\n", "wythoff --length-prefixed", "error\nsecond\n", 2, "line 1: wythoff takes"},
        {"1 1\\nx 1\\n1 1\\n", "nim --length-prefixed", "first\nerror\n", 2, "line 2: expected a count"},
        {"2 1 +1\\n2 3 3\\n", "nim --length-prefixed", "error\nsecond\n", 2, "line 1:"},
        {"3 1 2", "nim --length-prefixed", "error\n", 2, "ends after 2 of this position's 3"},
        {"3\\n1\\n2\\n", "nim --cases", "first\nfirst\n", 2, "ends after 2 of its cases, and it announced 3"},
        {"1\\n1\\n2\\n", "nim --cases", "first\n", 2,
         "line 3: the input goes on after its cases, of which it announced 1"},
        {"3 4 5\\n", "nim --cases", "", 2, "alone on its line"},
        {"5 0\\n5\\n5 1 1\\n5 1\\n", "--each 'bash:$2 $1'", "error\nerror\nerror\nfirst\n", 2,
         "line 1: in \"bash:0 5\""},
        {"1+nim 5\\n", "--each 'nim $1 $2'", "error\n", 2, "line 1:"},
        {"\"1,234\",5\\n", "nim", "error\n", 2, "one number or several"},
        {"1\\0002\\n3\\n4\\0005\\n", "--each 'nim $1'", "", 2, "line 1: the text is not UTF-8"},
        {"1\\n11 1\\0002\\n3\\n", "nim", "first\nerror\nfirst\n", 2, "line 2:"},
        {"cram 99x99\\nnim 1\\n", "", "unknown\nfirst\n", 3, "line 1: symmetry does not settle"},
        {"#DIV/0!,4\\n3,#N/A,5\\n#NOTE\\n1\\n", "nim", "error\nerror\nfirst\n", 2, "not \"#N/A\""},
        {"nim\\ncram 99x99\\n", "", "error\nunknown\n", 2, "line 2:"},
        {"cram 98x99\\n", "--all", "first 49,50-50,50; ...\n", 3, "line 1:"},
        {"x 1\\n", "nim --json",
         "{\"error\":\"bad_input\",\"message\":\"expected a number, not \\\"x\\\" (column "
         "1)\",\"line\":\"1\"}\n",
         2, "line 1:"},
        {"1\\n", "nim 3", "", 2, "just a game"},
        {"1\\n", "--length-prefixed", "", 2, "need a game"},
        {"1\\n", "--each 'nim 1'", "", 2, "single quotes"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(saved_files_give_the_clean_answers) {
    static const char *const conversions[] = {
        "cat",
        "sed 's/$/\\r/'",
        "tr '\\n' '\\r'",
        "(printf '\\xEF\\xBB\\xBF'; cat)",
        "(printf '# caf\\xE9\\n'; cat; printf '\\x1A')",
        "sed 's/ /,/g; s/$/,,/; G; s/$/,,,/'",
        "(echo 'sep=;'; sed 's/ /;/g')",
        "sed -E 's/[0-9]+/\"&\"/g; s/ /,/g'",
        "sed -E 's/[0-9]+/&.0/g; s/ /\\t/g'",
        "sed 's/^/  [/; s/ \\([0-9]\\)/, \\1/g; s/$/]  # note/'",
        "sed 's/3/３/g; s/ /，/g'",
        "head -c -1",
        "(echo Sample Input; echo; cat)",
        "(echo '样例输入：'; cat)",
    };
    for (size_t i = 0; i < COUNT_OF(conversions); i++)
        for (int prefixed = 0; prefixed <= 1; prefixed++) {
            struct run run = shell("printf '%s' | %s | nimber solve nim --cases --batch - %s",
                                   prefixed ? "3\\n3 3 4 5\\n2 13 13\\n1 9\\n" : "3\\n3 4 5\\n13 13\\n9\\n",
                                   conversions[i], prefixed ? "--length-prefixed" : "");
            CHECK(run.status == 0 && strcmp(run.out, "first\nsecond\nfirst\n") == 0, "%s: %s%s",
                  conversions[i], run.out, run.err);
        }
}

TEST(other_encodings_are_named_or_refused) {
    static const char *const encodings[] = {"UTF-16", "UTF-16LE", "UTF-16BE", "GB18030"};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        shell("printf '石子\\r\\n3，3 # 🎲\\r\\n５\\r\\n' | iconv -f UTF-8 -t %s > input", encodings[i]);
        struct run run = shell("nimber solve nim --batch input --encoding %s", encodings[i]);
        CHECK(!run.status && strcmp(run.out, "second\nfirst\n") == 0, "%s: %s", encodings[i], run.err);
        run = shell("nimber solve nim --batch input");
        CHECK(run.status == 2 && !*run.out && strstr(run.err, "--encoding"), "%s: %s", encodings[i], run.err);
    }
    static const struct batch_case cases[] = {
        {"1\\n2\\377\\n3\\n", "nim --encoding gb18030", "first\n", 2, "line 2: the text is not gb18030"},
        {"1\\n2\\274", "nim --encoding gb18030", "first\n", 2, "line 2: the text is not gb18030"},
        {"1\\n", "nim --encoding klingon", "", 2, "iconv knows"},
        {"1\\n", "nim --encoding ascii//IGNORE", "", 2, "iconv knows"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(what_has_two_readings_is_refused) {
    static const struct batch_case cases[] = {
        {"1,597\\n", "fibonacci", "error\n", 2, "write 1597 for one, or 1, 597 for several"},
        {"1,597\\n", "--each 'fibonacci $*'", "error\n", 2, "write 1597"},
        {"1,597\\n", "--each 'fibonacci $1'", "error\n", 2, "write 1597"},
        {"2 1,597 4\\n", "nim --length-prefixed", "error\n", 2, "write 1597"},
        {"4,100\\n", "--each 'bash:$1 $2'", "second\n", 0, ""},
        {"100,162\\n", "wythoff", "second\n", 0, ""},
        {"3,4\\n100,100\\n", "nim", "first\nsecond\n", 0, ""},
        {"sep=,\\n100,100\\n", "nim", "second\n", 0, ""},
        {",3,4\\n", "--each 'bash:$2 $1'", "error\n", 2, "field 1 is empty"},
        {"3\\t\\t4\\n", "--each 'bash:$2 $1'", "error\n", 2, "field 2 is empty"},
        {"3;\"\";4\\n;3;5\\n3;5;;\\n", "wythoff", "error\nerror\nsecond\n", 2, "field 2 is empty"},
        {"\\t3 5\\n", "wythoff", "second\n", 0, ""},
        {"3,1,,2\\n1,5\\n", "nim --length-prefixed", "error\n", 2, "field 3 is empty"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(a_title_row_is_passed_over_aloud) {
    static const struct batch_case cases[] = {
        {"heap a,heap b\\n3,5\\n", "wythoff", "second\n", 0, "line 1 is read as a title"},
        {"My tests\\n\\nn,k\\n4,3\\n", "--each 'bash:$2 $1'", "second\n", 0, "down to line 3"},
        {"a,b\\n100,100\\n", "nim", "second\n", 0, "title"},
        {"position\\nnim 1\\n", "", "first\n", 0, "title"},
        {"none\\n1\\n", "nim", "second\nfirst\n", 0, ""},
        {"nin 3\\nnim 1\\n", "", "error\nfirst\n", 2, "no game called"},
        {"nim\\nnim 1\\n", "", "error\nfirst\n", 2, "expected numbers"},
        {"NaN\\n1\\n", "nim", "error\nfirst\n", 2, "line 1:"},
        {"1\\nheap\\n", "nim", "first\nerror\n", 2, "line 2:"},
        {"heap\\n", "nim", "", 2, "none below it"},
        {"id,a,b\\n1,2,3\\n", "nim", "", 2, "no part of a position"},
        {",a,b\\n1,2,3\\n", "nim", "", 2, "may number the rows"},
        {"Unnamed: 0,a,b\\n1,2,3\\n", "nim", "", 2, "no part of a position"},
        {"a,b,is_losing\\n1,2,0\\n", "nim", "", 2, "no part of a position"},
        {"#,a,b\\n1,2,3\\n", "nim", "", 2, "may number the rows"},
        {"a,b\\n1,2,3\\n", "nim", "", 2, "may number the rows"},
        {"row,win\\n0,1\\n", "rule --rule 'state row win; move row-1, win'", "second\n", 0, "title"},
        {"1) 3 3\\n", "nim", "error\n", 2, "could count the lines"},
        {"2,5;3,5\\n", "nim", "error\n", 2, "decimal point"},
        {"nimm\\nnim 1\\n", "", "error\nfirst\n", 2, "no game called"},
        {"b,a\\n0,1\\n", "--rule 'state a b; move a-1, b'", "", 2, "not where the game has"},
        {"b,a\\n0,1\\n", "rule --rule 'state a b; move a-1, b'", "", 2, "not where the game has"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(input_may_arrive_a_byte_at_a_time) {
    struct run run = shell("printf '尼姆 1 # 🎲\\r\\n\\r\\nnim x\\r\\n' | iconv -f UTF-8 -t UTF-16 > input; "
                           "for i in $(seq 0 60); do dd if=input bs=1 skip=$i count=1 status=none; done | "
                           "nimber solve --batch - --encoding utf-16");
    assert_string_equal(run.out, "first\nerror\n");
    assert_non_null(strstr(run.err, "line 3:"));
}

TEST(memory_does_not_grow_with_the_file) {
    struct run run = shell("yes '3 1 2 3' | head -300000 | tr '\\n' ' ' | nimber solve nim --length-prefixed "
                           "--batch - --memory 1M | uniq -c");
    assert_non_null(strstr(run.out, "300000 second\n"));
    run = shell("seq 100000 | nimber solve --each 'bash:$1 $1+1' --batch - --memory 1M | uniq -c");
    assert_non_null(strstr(run.out, "100000 second\n"));
}

TEST(another_program_can_converse) {
    static const char script[] = "coproc nimber solve nim --batch - %s; exec 3<&${COPROC[0]}; "
                                 "printf '%s\\r' >&${COPROC[1]}; read -t 60 -u 3 a; printf '\\n1 5\\n' "
                                 ">&${COPROC[1]}; read -t 60 -u 3 b; echo $a $b";
    assert_string_equal(shell(script, "", "4 4").out, "second first\n");
    assert_string_equal(shell(script, "--cases --length-prefixed", "2 2 4 4").out, "second first\n");
}

RUN_TESTS(CASE(judges_formats), CASE(a_bad_position_keeps_its_place),
          CASE(saved_files_give_the_clean_answers), CASE(other_encodings_are_named_or_refused),
          CASE(what_has_two_readings_is_refused), CASE(a_title_row_is_passed_over_aloud),
          CASE(input_may_arrive_a_byte_at_a_time), CASE(memory_does_not_grow_with_the_file),
          CASE(another_program_can_converse))
