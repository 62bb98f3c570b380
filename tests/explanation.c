/* The numbers in an explanation, and in the working, against plain search. */
#include <jansson.h>

#include "solve/answer.h"
#include "support.h"

size_t values_checked, equations_checked;

/* The number after the first of these words; -1 if they are not there. */
static long number_after(const char *text, const char *words) {
    const char *at = strstr(text, words);
    at = at ? at + strlen(words) + strspn(at + strlen(words), " ") : "";
    return is_digit(*at) ? strtol(at, NULL, 10) : -1;
}

static void check_stated(const char *text, const char *line, const char *words, long long truth) {
    long stated = number_after(line, words);
    CHECK(stated < 0 || (stated == truth && ++values_checked), "%s: not %lld after \"%s\" in %s", text, truth,
          words, line);
}

/* Reads "3 * 4 + 3" or "3 xor 5" from left to right. */
static long evaluate(const char **at) {
    char *end, sign[4];
    long value = strtol(*at, &end, 10);
    for (int length; sscanf(end, " %3s%n", sign, &length) == 1 && end[length] == ' ' &&
                     is_digit(end[length + 1]) && word_among(sign, strlen(sign), "+ - * xor div mod");) {
        long next = strtol(end + length, &end, 10);
        switch (*sign) {
        case '+': value += next; break;
        case '-': value -= next; break;
        case '*': value *= next; break;
        case 'x': value ^= next; break;
        case 'd': value /= next; break;
        default: value %= next;
        }
    }
    *at = end;
    return value;
}

static void check_equations(const char *text, const char *line) {
    for (const char *at = line; *at; at++) {
        if (!is_digit(*at)) continue;
        const char *start = at;
        long left = evaluate(&at);
        if (!strncmp(at, "  = ", 4)) left = strtol(start, NULL, 2), at++; /* a row of the xor table */
        if (!strncmp(at, " = ", 3) && is_digit(*(at += 3)))
            CHECK(evaluate(&at) == left && ++equations_checked, "%s: %s", text, start);
        at--;
    }
}

/* Each part of the answer's position, as a position of its own. */
static struct list parts_of(void) {
    struct list parts = {0};
    struct attempt attempt;
    if (ATTEMPT_FAILS(&context->env, &attempt)) fail_msg("%s", nimber_message(context));
    FOR_EACH_PART (place, answer->handle.position) {
        struct text text = text_new(&context->env);
        term_write(place.part, &text);
        list_add(&parts, string("%s", text.at));
    }
    attempt_end(&attempt);
    return parts;
}

static void check_groups(const char *text, const json_t *groups, const char *part) {
    const char *at = strchr(part, ' ');
    for (size_t heap = 0; heap < json_array_size(groups); heap++) {
        long size = strtol(at, (char **)&at, 10), total = 0;
        const json_t *sizes = json_array_get(groups, heap);
        for (size_t i = 0; i < json_array_size(sizes); i++)
            total += strtol(json_string_value(json_array_get(sizes, i)), NULL, 10);
        CHECK(!total || total == size, "%s: groups of %ld", text, total);
    }
}

/* `row` stands before the rows of the xor table, if there is one. They are those of the parts with a value.
 */
static void check_working(const char *text, const char *json, struct list parts, const char *row) {
    json_t *working = json_loads(json, 0, NULL);
    const json_t *listed = json_object_get(working, "parts");
    assert_int_equal(json_array_size(listed), parts.count);
    for (size_t i = 0; i < parts.count; i++) {
        const char *value = json_string_value(json_object_get(json_array_get(listed, i), "value"));
        if (value) check_stated(text, value, "", oracle(parts.at[i]).grundy);
        if (value && row) check_stated(text, row = strstr(row + 1, "  = "), "=", oracle(parts.at[i]).grundy);
        check_groups(text, json_object_get(json_array_get(listed, i), "groups"), parts.at[i]);
    }
    check_stated(text, json_field(json, "xor"), "", oracle(text).grundy);
    json_decref(working);
}

static void check_classes(const char *text, const char *line, struct list parts) {
    long large = 0, singles = 0;
    if (!strstr(line, "Class ")) return;
    for (size_t i = 0; i < parts.count; i++)
        large += oracle(parts.at[i]).grundy > 1, singles += oracle(parts.at[i]).grundy == 1;
    CHECK(strstr(line, string("Class %c%ld: ", oracle(text).grundy ? 'S' : 'T', large < 2 ? large : 2)) &&
              strstr(line, string("with %ld above 1 and %ld equal to 1", large, singles)),
          "%s: %s", text, line);
}

static void check_mex(const char *text, const char *line) {
    const char *at = strstr(line, "mex{");
    struct list options = options_of(text);
    uint64_t stated = 0, found = 0;
    if (!at || strstr(at, "more)")) return;
    for (at += strlen("mex"); *at != '}';) stated |= (uint64_t)1 << strtoul(at + 1, (char **)&at, 10);
    for (size_t i = 0; i < options.count; i++) found |= (uint64_t)1 << oracle(options.at[i]).grundy;
    CHECK(stated == found && ++values_checked, "%s: %s", text, line);
}

/* Every small pair that Wythoff's explanation lists as losing does lose. */
static void check_pairs(const char *text, const char *line, bool misere) {
    static const char *const openings[] = {"on they are ", "with that index is ", "The move leaves ",
                                           "that pair is "};
    for (size_t i = 0; !strncmp(text, "wythoff", 7) && i < COUNT_OF(openings); i++) {
        const char *at = strstr(line, openings[i]);
        for (at = at ? at + strlen(openings[i]) : ""; *at == '('; at += strspn(at, "), ")) {
            long a = strtol(at + 1, (char **)&at, 10), b = strtol(at + 1, (char **)&at, 10);
            struct truth truth = oracle(string("%.*s %ld %ld", (int)strcspn(text, " "), text, a, b));
            CHECK(!(misere ? truth.misere_wins : truth.grundy) && ++values_checked, "%s: %ld %ld wins", text,
                  a, b);
        }
    }
}

void check_explanation(const char *text, bool misere) {
    static const char *const of_one_part[] = {"Its value is ",
                                              ": its value is ",
                                              "the value is the remainder,",
                                              "here it is",
                                              "} =",
                                              "value is their xor,",
                                              "heads' values,",
                                              "stands on the root,",
                                              "heaps' xor,",
                                              "heaps' total,",
                                              "Nim heap of value"};
    const char *explanation, *working;
    OK(nimber_answer_explain(answer, &explanation));
    char *line = string("%s", explanation);
    for (char *at = line; (at = strchr(at, '\n'));) *at = ' ';
    CHECK(strchr(line, '.'), "%s has no explanation", text);
    OK(nimber_answer_working(answer, &working));
    working = string("%s", working);
    struct list parts = parts_of();
    check_equations(text, line);
    check_working(text, working, parts, strstr(line, "(xor):"));
    check_classes(text, line, parts);
    const char *total = strstr(line, "  xor  ");
    if (total) check_stated(text, total, "=", oracle(text).grundy);
    if (parts.count != 1) return;
    for (size_t i = 0; !total && i < COUNT_OF(of_one_part); i++)
        check_stated(text, line, of_one_part[i], oracle(text).grundy);
    check_mex(text, line);
    check_pairs(text, line, misere);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* In order of their text. Those below 3 are left out, since a language may have a word for them. */
static const char *numbers_in(const char *text) {
    struct list numbers = {0};
    const char *all = "";
    for (size_t length; *(text += strcspn(text, "0123456789")); text += length)
        if ((length = strspn(text, "0123456789")) > 1 || *text > '2')
            list_add(&numbers, string("%.*s", (int)length, text));
    if (numbers.count) qsort(numbers.at, numbers.count, sizeof *numbers.at, by_text);
    for (size_t i = 0; i < numbers.count; i++) all = string("%s %s", all, numbers.at[i]);
    return all;
}

void check_chinese_explanation(const char *text, unsigned flags) {
    const char *explanations[2];
    for (size_t side = 0; side < 2; side++) {
        OK(nimber_set(context, "lang", side ? "zh" : "en"));
        first_wins(text, flags);
        OK(nimber_answer_explain(answer, &explanations[side]));
        explanations[side] = string("%s", explanations[side]);
    }
    OK(nimber_set(context, "lang", "en"));
    CHECK(!english_in(explanations[1]), "%s: %s", text, explanations[1]);
    assert_string_equal(numbers_in(explanations[0]), numbers_in(explanations[1]));
}
