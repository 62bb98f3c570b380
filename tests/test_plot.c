/* Plots: what they mark, and that they stay small, well formed and harmless. */
#include <png.h>

#include "support.h"

/* The SVG's texts, and then how many boxes have the colour, less the legend's. */
static const char *svg_of(const char *request, const char *colour) {
    write_file(
        "read.py",
        "import sys, xml.etree.ElementTree as tree\n"
        "parts = list(tree.parse('plot.svg').getroot())\n"
        "print(*(part.text for part in parts if part.tag.endswith('text')), sep='|')\n"
        "print(sum(part.get('d').count('M') for part in parts if part.get('fill') == sys.argv[1]) - 1)\n");
    struct run run = shell("nimber table %s --plot plot.svg && python3 read.py '%s'", request, colour);
    CHECK(run.status == 0, "%s: %s", request, run.err);
    return run.out;
}

static void check_has(const char *text, const char *wanted) {
    CHECK(strstr(text, wanted), "%s in %s", wanted, text);
}

TEST(a_sequence_shows_its_period_and_rare_heaps) {
    const char *kayles = svg_of("0.77 0..160", "#e69f00");
    check_has(kayles, "0.77: Grundy values|preperiod 71|period 12|");
    check_has(kayles, "rare heap|loses\n9\n"); /* of value 3, 5 or 6 */
    check_has(svg_of("nim 0..20", "#000000"), "period 1 with saltus 1|");
    check_has(svg_of("0.106 1..1200", "#e69f00"), "rare heap");
    check_has(svg_of("bash:3 10^30..10^30+9", "#000000"), "loses\n3\n");
}

TEST(a_map_shows_the_losing_positions) {
    check_has(svg_of("wythoff 0..10 0..10", "#d55e00"), "loses\n9\n");
    check_has(svg_of("nim 0..3 1 0..3 --misere", "#d55e00"), "misere outcomes");
}

TEST(many_heaps_are_binned) {
    check_has(svg_of("0.137 0..10^7", "#0072b2"), "in bins");
    assert_in_range(strtol(shell("wc -c < plot.svg").out, NULL, 10), 1000, 400000);
}

TEST(a_name_stays_text) {
    write_file("<b>&'.rule", "state n; move n-1");
    check_has(svg_of("\"<b>&'.rule\" 0..9", "#000000"), "<b>&'.rule");
}

TEST(a_png_has_the_same_marks) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    const char *path = write_file("plot.png", "");
    assert_int_equal(shell("nimber table wythoff 0..9 0..9 --plot plot.png").status, 0);
    assert_true(png_image_begin_read_from_file(&image, path));
    image.format = PNG_FORMAT_RGB;
    unsigned char *pixels = malloc(PNG_IMAGE_SIZE(image));
    assert_true(pixels && png_image_finish_read(&image, NULL, pixels, 0, NULL));
    size_t losing = 0, inked = 0, cell = (size_t)120 * 120;
    for (size_t i = 0; pixels && i < PNG_IMAGE_SIZE(image); i += 3) {
        losing += memcmp(pixels + i, "\xD5\x5E\x00", 3) == 0;
        inked += memcmp(pixels + i, "\x22\x22\x22", 3) == 0;
    }
    free(pixels);
    assert_int_equal(losing / cell, 7);
    assert_true(inked > 500);
}

TEST(a_png_letters_any_script) {
    write_file("甲.rule", "state n; move n-1");
    write_file("乙.rule", "state n; move n-1");
    struct run run = shell("for name in 甲 乙; do nimber table $name.rule 0..9 --plot $name.png || exit 9; "
                           "done; cmp -s 甲.png 乙.png");
    assert_int_equal(run.status, 1);
}

TEST(a_failure_leaves_the_file) {
    static const struct {
        const char *arguments;
        int status;
    } cases[] = {{"nim 0..9 --plot kept.jpg", 2},           {"nim 0..2 0..2 0..2 --plot kept.svg", 2},
                 {"nim 0..10^30 --plot kept.svg", 2},       {"nim 0..9 --summary --plot kept.svg", 2},
                 {"nim 10^30..10^30+1 --plot kept.svg", 3}, {"nim 0..9 --plot nowhere/kept.svg", 4}};
    write_file("kept.svg", "old");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run run = shell("nimber table %s", cases[i].arguments);
        CHECK(run.status == cases[i].status && *run.err, "%s: %s", cases[i].arguments, run.err);
    }
    assert_string_equal(shell("cat kept.svg").out, "old");
}

TEST(a_terminal_marks_the_losing_positions) {
    static const char command[] = "TERM=xterm %s python3 -c 'import pty; pty.spawn([\"nimber\", \"table\", "
                                  "\"nim\", \"0..2\", \"0..2\"])' "
                                  "</dev/null | grep -c '33m0'";
    assert_string_equal(shell(command, "NO_COLOR=").out, "3\n");
    assert_string_equal(shell(command, "NO_COLOR=1").out, "0\n");
}

RUN_TESTS(CASE(a_sequence_shows_its_period_and_rare_heaps), CASE(a_map_shows_the_losing_positions),
          CASE(many_heaps_are_binned), CASE(a_name_stays_text), CASE(a_png_has_the_same_marks),
          CASE(a_png_letters_any_script), CASE(a_failure_leaves_the_file),
          CASE(a_terminal_marks_the_losing_positions))
