/* Numbers as people write them. Whatever could mean two things is refused, and a number's size is checked
 * before it is computed. */
#include <string.h>

#include "text/scan.h"

enum {
    SLACK_BITS = 64, /* a step on the way may be a little larger, as in 10^1000000-1 */
    MAX_TOWER = 100
};

static _Noreturn void too_long(const struct scan *scan, const char *at) {
    scan_fail(scan, at, _("%s has more than 1,000,000 digits, which is the limit"), scan_quote(scan, at));
}

static num within_slack(const struct scan *scan, const char *at, num a) {
    if (num_bit_length(a) > MAX_BITS + SLACK_BITS) too_long(scan, at);
    return a;
}

bool has_too_many_digits(struct env *env, num a) {
    size_t bits = num_bit_length(a);
    return bits > MAX_BITS ||
           (bits == MAX_BITS && !num_lt(num_distance(env, a, NUM(0)), num_power(env, NUM(10), MAX_DIGITS)));
}

static num within_limit(const struct scan *scan, const char *at, num a) {
    if (has_too_many_digits(scan->env, a)) too_long(scan, at);
    return a;
}

static size_t digit_run(const char *at) {
    size_t count = 0;
    while (is_digit(at[count])) count++;
    return count;
}

/* Adds the digits at the scan to `digits`, and returns how many. */
static size_t take_digits(struct scan *scan, struct text *digits) {
    size_t before = digits->length;
    do {
        scan->at += *scan->at == '_';
        size_t count = digit_run(scan->at);
        text_bytes(digits, scan->at, count);
        scan->at += count;
    } while (*scan->at == '_' && is_digit(scan->at[1]));
    return digits->length - before;
}

static num digits_value(const struct scan *scan, const char *at, const struct text *digits) {
    size_t zeros = strspn(digits->at, "0");
    if (digits->length - zeros > MAX_DIGITS) too_long(scan, at);
    return num_from_digits(scan->env, digits->at + zeros, digits->length - zeros);
}

static num raise_to(const struct scan *scan, const char *at, num base, num exponent) {
    if (num_le(base, NUM(1))) return num_is(exponent, 0) ? NUM(1) : base;
    /* The power has at least this many bits, and at most twice as many. */
    num bits = num_mul(scan->env, NUM(num_bit_length(base) - 1), exponent);
    if (num_lt(NUM(MAX_BITS + SLACK_BITS), bits)) too_long(scan, at);
    return within_slack(scan, at, num_power(scan->env, base, exponent.bits));
}

static bool exponent_begins(const char *at) {
    return (*at | 0x20) == 'e' && is_digit(at[1 + (at[1] == '+')]);
}

/* Digits with an optional fraction and exponent: 12, 1_000, 2.5, 1.5e3. */
static struct decimal literal(struct scan *scan) {
    struct env *env = scan->env;
    const char *at = scan->at = skip_spaces(scan->at);
    if (*at == '-' && is_digit(at[1]))
        scan_fail(scan, at, _("%s is negative, and a game's numbers start at 0"), scan_quote(scan, at));
    if (!is_digit(*at)) scan_expected(scan, _("a number"));
    struct text digits = text_new(env);
    size_t places = 0;
    take_digits(scan, &digits);
    if (*scan->at == '.' && is_digit(scan->at[1])) {
        scan->at++;
        places = take_digits(scan, &digits);
    }
    if (places > MAX_DIGITS) too_long(scan, at);
    num value = digits_value(scan, at, &digits);
    if (!exponent_begins(scan->at)) return (struct decimal){value, places};

    bool spreadsheets = scan->at[1] == '+';
    scan->at += 1 + spreadsheets;
    digits = text_new(env);
    take_digits(scan, &digits);
    num exponent = digits_value(scan, at, &digits);
    if (spreadsheets && places && num_lt(NUM(places), exponent))
        scan_fail(scan, at, _("%s looks rounded by a spreadsheet: write all its digits"),
                  scan_quote(scan, at));
    num scale = raise_to(scan, at, NUM(10), exponent);
    return decimal_reduce(env, (struct decimal){within_slack(scan, at, num_mul(env, value, scale)), places});
}

/* A spreadsheet's 3.0 and 3.00 are 3, but 3.000 is three thousand in much of the world. */
static num whole_literal(struct scan *scan) {
    const char *at = skip_spaces(scan->at);
    struct decimal read = literal(scan), reduced = decimal_reduce(scan->env, read);
    if (read.places == 3 && *at != '0')
        scan_fail(scan, at,
                  _("%s is a fraction or has a thousands point: write a whole number in plain digits"),
                  scan_quote(scan, at));
    if (reduced.places) scan_fail(scan, at, _("%s is not a whole number"), scan_quote(scan, at));
    return reduced.digits;
}

static bool power_sign(struct scan *scan) {
    const char *at = skip_spaces(scan->at);
    if (at[0] != '*' || at[1] != '*') return scan_char(scan, '^');
    scan->at = at + 2;
    return true;
}

/* Powers group to the right. */
static num tower(struct scan *scan) {
    const char *at = skip_spaces(scan->at);
    num floors[MAX_TOWER];
    size_t count = 0;
    do {
        if (count == MAX_TOWER) scan_fail(scan, at, _("powers are stacked more than %d high"), MAX_TOWER);
        floors[count++] = whole_literal(scan);
    } while (power_sign(scan));
    num value = floors[--count];
    while (count--) value = raise_to(scan, at, floors[count], value);
    return value;
}

static num product(struct scan *scan) {
    const char *at = skip_spaces(scan->at);
    num value = tower(scan);
    while (scan_char(scan, '*')) value = within_slack(scan, at, num_mul(scan->env, value, tower(scan)));
    return value;
}

/* The sign that carries a sum on, or 0. A + before a game joins terms, and in "5 -3" the 3 is negative. */
static char sum_sign(struct scan *scan) {
    const char *at = skip_spaces(scan->at), *after = at + (*at != '\0');
    bool sign = at != scan->at && is_digit(*after), plus = *at == '+' && !(sign && scan->counted);
    while (plus && is_separator(*after)) after++;
    if (plus && after[-1] == '"' && quoted_rule_path_begins(after)) return 0;
    bool minus = *at == '-' && !sign;
    if (!minus && (!plus || game_begins(after))) return 0;
    scan->at = at + 1;
    return *at;
}

/* In 1,000 and 1 000 the second group would be an odd way to write a number of its own. */
static void refuse_padded_group(const struct scan *scan, const char *at) {
    if (at - scan->start < 2 || digit_run(at) != 3 || (at[-1] != ',' && at[-1] != ' ')) return;
    const char *first = at - 1, *end = at;
    size_t size;
    do {
        for (size = 0; first > scan->start && is_digit(first[-1]); size++) first--;
    } while (size == 3 && at[-1] == ',' && first - scan->start >= 2 && first[-1] == ',' &&
             is_digit(first[-2]) && first--);
    if (size == 0 || (size > 3 && at[-1] == ' ') || (size == 3 && *first == '0')) return;
    while (end[3] == at[-1] && digit_run(end + 4) == 3 && end - at < 40) end += 4;
    if (at - first > 40) first = at - 4;
    struct text plain = text_new(scan->env);
    for (const char *c = first; c < end + 3; c++) text_bytes(&plain, c, is_digit(*c));
    scan_fail(scan, first, _("\"%.*s\" could be one number or several: write %s, or drop the leading zeros"),
              (int)(end + 3 - first), first, plain.at);
}

num scan_number(struct scan *scan) {
    const char *at = skip_spaces(scan->at), *end = at;
    uint64_t small = 0;
    while (is_digit(*end)) small = 10 * small + (uint64_t)(*end++ - '0');
    if (*at == '0' && end - at == 3) refuse_padded_group(scan, at);
    /* The common case: a few digits, and then the end or the next number. */
    if (end > at && end - at <= 18 && (!*end || *end == ',' || (*end == ' ' && is_digit(end[1])))) {
        scan->at = end;
        return NUM(small);
    }
    num value = product(scan);
    for (char sign; (sign = sum_sign(scan));)
        value = (sign == '+' ? num_add : num_sub)(scan->env, value, product(scan));
    if (num_lt(value, NUM(0)))
        scan_fail(scan, at, _("%s comes to less than 0, and a game's numbers start at 0"),
                  scan_quote(scan, at));
    return within_limit(scan, at, value);
}

num scan_product(struct scan *scan) {
    const char *at = skip_spaces(scan->at);
    return within_limit(scan, at, product(scan));
}

struct decimal scan_decimal(struct scan *scan) {
    const char *at = skip_spaces(scan->at);
    if (at[strspn(at, "0123456789_")] != '.') return (struct decimal){scan_number(scan), 0};
    return decimal_reduce(scan->env, literal(scan));
}
