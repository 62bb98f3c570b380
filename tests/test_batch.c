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
        {"1\\n2\\n5 5\\n", "nim --cases", "first\n", 2, "1 case that it announced; if each"},
        {"3x3\\n2X3\\n", "--each 'cram $1'", "second\nfirst\n", 0, ""},
        {"1 2.5x2\\n1 1.5x9\\n", "--each 'plates:$1 $2'", "first\nsecond\n", 0, ""},
        {"0x10\\n", "--each 'nim $1'", "error\n", 2, "not a whole number"},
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
        {"3\\n1\\n2\\n", "nim --cases", "first\nfirst\n", 2, "ends after 2 of the 3 cases"},
        {"1\\n1\\n2\\n", "nim --cases", "first\n", 2, "line 3: the input goes on after the 1 case that"},
        {"3 4 5\\n", "nim --cases", "", 2, "alone on its line"},
        {"5 0\\n5\\n5 1 1\\n5 1\\n", "--each 'bash:$2 $1'", "error\nerror\nerror\nfirst\n", 2,
         "line 1: in \"bash:0 5\""},
        {"1+nim 5\\n", "--each 'nim $1 $2'", "error\n", 2, "line 1:"},
        {"\"1,234\",5\\n", "nim", "error\n", 2, "one number or several"},
        {"1\\0002\\n3\\n4\\0005\\n", "--each 'nim $1'", "error\n", 2, "line 1:"},
        {"11 1\\0002\\n3\\n", "nim", "error\nfirst\n", 2, "line 1:"},
        {"cram 99x99\\nnim 1\\n", "", "unknown\nfirst\n", 3, "line 1: symmetry does not settle"},
        {"#DIV/0!,4\\n3,#N/A,5\\n#NOTE\\n1\\n", "nim", "error\nerror\nfirst\n", 2, "not \"#N/A\""},
        {"nim\\ncram 99x99\\n", "", "error\nunknown\n", 2, "line 2:"},
        {"cram 98x99\\n", "--all", "first 49,50-50,50; ...\n", 3, "line 1:"},
        {"x\\n", "nim --json",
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
        "sed 's/$/\\r/' | iconv -t UTF-16",
        "iconv -f UTF-8 -t UTF-16LE",
        "iconv -f UTF-8 -t UTF-16BE",
        "(printf '\\xFE\\xFF'; (echo '# 尼姆 🎲'; cat) | iconv -f UTF-8 -t UTF-16BE)",
        "(printf '# caf\\xE9\\n'; cat; printf '\\x1A')",
        "sed 's/ /,/g; s/$/,,/; G; s/$/,,,/'",
        "(echo 'sep=;'; sed 's/ /;/g')",
        "sed -E 's/[0-9]+/\"&\"/g; s/ /,/g'",
        "sed -E 's/[0-9]+/&.0/g; s/ /\\t/g'",
        "sed 's/^/  [/; s/ \\([0-9]\\)/, \\1/g; s/$/]  # note/'",
        "sed 's/3/３/g; s/ /，/g'",
        "head -c -1",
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

TEST(input_may_arrive_a_byte_at_a_time) {
    struct run run = shell("printf '尼姆 1 # 🎲\\r\\n\\r\\nnim x\\r\\n' | iconv -f UTF-8 -t UTF-16 > input; "
                           "for i in $(seq 0 60); do dd if=input bs=1 skip=$i count=1 status=none; done | "
                           "nimber solve --batch -");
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
          CASE(saved_files_give_the_clean_answers), CASE(input_may_arrive_a_byte_at_a_time),
          CASE(memory_does_not_grow_with_the_file), CASE(another_program_can_converse))
