/* Octal and hexadecimal games: digit k of the code says what may be left after taking k from a heap. It adds
 * 1 for nothing, 2 for one heap, 4 for two and 8 for three. The digit before the point is for a split without
 * a take. The slots are the digits. */
#include <stdlib.h>
#include <string.h>

#include "games/games.h"
#include "sequence/heap_game.h"

enum { MOST_DIGITS = 1000 };

/* A named game keeps its digits in its rule. */
static const char *named_code(const struct game *game) {
    return ((const struct heap_rule *)game->type->family)->code;
}
static size_t digit_count(const struct game *game) {
    return named_code(game) ? strlen(named_code(game)) : game->param_count;
}

static unsigned digit(const struct game *game, size_t take) {
    return named_code(game) ? (unsigned)(named_code(game)[take] - '0') : (unsigned)game->param[take].bits;
}

static unsigned allowed(const struct game *game, num *take) {
    for (; num_lt(*take, NUM(digit_count(game))); take->bits++)
        if (digit(game, num_size(*take))) return digit(game, num_size(*take));
    return 0;
}

static bool largest(const struct game *game, num *take) {
    *take = NUM(digit_count(game) - 1);
    return true;
}

static const char *open_game(struct game *game) {
    for (size_t take = 0; take < digit_count(game); take++)
        if (digit(game, take) & LEAVE_THREE) game->flags |= GAME_THREES;
    return NULL;
}

static num digit_value(char digit) { return NUM(strtoul((char[]){digit, 0}, NULL, 16)); }

static void read_code(const struct game_type *type, struct scan *scan, struct nums *digits) {
    (void)type;
    const char *at = skip_spaces(scan->at), *point = at + (*at != '.');
    size_t count = *at && *point == '.' ? strspn(point + 1, HEX_DIGITS) : 0;
    if (!*at) scan_expected(scan, _("an octal code such as 0.77"));
    if (!strchr(".048Cc", *at) || *point != '.' || is_letter(point[count + 1]) ||
        (!count && strchr(".0", *at)))
        scan_fail(scan, at,
                  _("%s is not an octal or hexadecimal code: that is 0, 4, 8 or C, a point, and digits from "
                    "0 to F"),
                  scan_quote(scan, at));
    scan->at = point + 1 + count;
    while (count && point[count] == '0') count--;
    if (count > MOST_DIGITS) scan_fail(scan, at, _("an octal code has at most %d digits"), MOST_DIGITS);
    PUSH(&scan->env->scratch, digits, digit_value(*at));
    for (size_t i = 1; i <= count; i++) PUSH(&scan->env->scratch, digits, digit_value(point[i]));
}

static void write_code(const struct game *game, struct text *text) {
    for (size_t i = 0; i < game->param_count; i++) text_format(text, i ? "%X" : "%X.", digit(game, i));
    if (game->param_count == 1) text_add(text, "0");
}

#define OCTAL_HOOKS(digits)                                                                                  \
    .family = &(const struct heap_rule){allowed, largest, .code = (digits)},                                 \
    .flags = GAME_HEAPS | GAME_TAKES | GAME_SEQUENCE, .move_example = N_("2 from 1, or 2 from 1 split 3"),   \
    .gesture = "split", .rules.search_limit = SPLIT_SEARCH_LIMIT, SEQUENCE_HOOKS

const struct game_type octal_game = {
    .name = "octal",
    .title = N_("Octal and hexadecimal games"),
    FORM("0.$1 $2", FIELD_OF(N_("Digits of the code"), "77"), FIELD_OF(N_("Heaps"), "12")),
    .why = WHY_MEX,
    .usage = "0.DDD N...",
    .summary = N_(
        "Digit k of the code says what may be left after taking k from a heap: add 1 for nothing, 2 for "
        "one heap, 4 for two, 8 for three; A to F are 10 to 15. A 4, 8 or C before the point allows a split "
        "without a take. Also written octal:0.77 or .77."),
    .aliases = "hexadecimal 八进制 十六进制",
    .rules.open = open_game,
    .theory.pick = heap_pick,
    .example = "0.77 10^100",
    .notation.read_params = read_code,
    .notation.write_game = write_code,
    OCTAL_HOOKS(NULL),
};

const struct game_type dawson_game = {
    .name = "dawson",
    .aliases = "道森棋",
    .title = N_("Dawson's chess"),
    FORM("dawson $1", FIELD_OF(N_("Heaps"), "12")),
    .why = WHY_MEX,
    .usage = "dawson N...",
    .summary = N_("Dawson's chess, 0.137: take a counter from a row together with its neighbours."),
    .example = "dawson 100",
    OCTAL_HOOKS("0137"),
};

const struct game_type dawson_kayles_game = {
    .name = "dawson-kayles",
    .aliases = "道森保龄球",
    .title = N_("Dawson's Kayles"),
    FORM("dawson-kayles $1", FIELD_OF(N_("Heaps"), "12")),
    .why = WHY_MEX,
    .usage = "dawson-kayles N...",
    .summary = N_("Dawson's Kayles, 0.07: take two adjacent counters from a row."),
    .example = "dawson-kayles 100",
    OCTAL_HOOKS("007"),
};

const struct game_type officers_game = {
    .name = "officers",
    .aliases = "军官",
    .title = N_("Officers"),
    FORM("officers $1", FIELD_OF(N_("Heaps"), "12")),
    .why = WHY_MEX,
    .usage = "officers N...",
    .summary = N_("Officers, 0.6: take one counter, and leave the rest as one heap or two."),
    .example = "officers 100",
    OCTAL_HOOKS("06"),
};
