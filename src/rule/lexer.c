#include "rule/lexer.h"

#include <string.h>

#include "base/unicode.h"

enum { SHOWN_BEFORE = 50, SHOWN_BYTES = 100, QUOTED_BYTES = 30, DOS_END = 0x1A };

static const char *const signs[][2] = {
    {"**"}, {"//"}, {"<<"},      {">>"},      {"<="},      {">="},      {"=="},     {"!="},    {"&&"},
    {"||"}, {".."}, {"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"…", ".."}, {"·", "*"}, {"÷", "/"}};

static size_t sign_length(const char *at, const char **sign) {
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (*at != *signs[i][0] || strncmp(at, signs[i][0], strlen(signs[i][0])) != 0) continue;
        *sign = signs[i][signs[i][1] != NULL];
        return strlen(signs[i][0]);
    }
    return 0;
}

static size_t name_length(const char *at) {
    const char *end = at, *sign;
    while ((is_letter(*end) || is_digit(*end) || *end == '_') && !sign_length(end, &sign) &&
           character_length(end))
        end += character_length(end);
    return (size_t)(end - at);
}

static const char *skip_comment(const char *at) { return *at == '#' ? at + strcspn(at, "\r\n") : at; }

/* A line that begins with `for` or `if` goes on with the move before it. */
static bool goes_on(const char *at) {
    while (is_space(*at) || *at == '#') at = *at == '#' ? skip_comment(at) : at + 1;
    return word_among(at, name_length(at), "for if");
}

static const char *skip_blanks(const struct lexer *lexer, const char *at) {
    for (bool joined = lexer->brackets;; at++) {
        at = skip_comment(at);
        if (*at == '\\' && at[1 + strspn(at + 1, " \t")] && strchr("\r\n", at[1 + strspn(at + 1, " \t")])) {
            joined = true;
        } else if (*at == '\n' || *at == '\r') {
            if (!joined && !(joined = goes_on(at))) return at;
        } else if (!is_space(*at) && *at != DOS_END) {
            return at;
        }
    }
}

/* It takes in letters and a fraction, so that 2k and 2.5 are refused whole. */
static size_t number_length(const char *at) {
    size_t length = name_length(at);
    if (at[length] == '.' && is_digit(at[length + 1])) length += 1 + name_length(at + length + 1);
    if ((at[length - 1] | 0x20) == 'e' && at[length] == '+' && is_digit(at[length + 1]))
        length += 1 + name_length(at + length + 1);
    return length;
}

void lexer_advance(struct lexer *lexer) {
    struct lexeme *now = &lexer->now;
    if (now->kind == LEX_SIGN && strchr("({[", *now->at)) lexer->brackets++;
    if (now->kind == LEX_SIGN && strchr(")}]", *now->at) && lexer->brackets) lexer->brackets--;
    const char *at = skip_blanks(lexer, now->at + now->length);
    env_tick(lexer->env, 16);
    *now = (struct lexeme){LEX_SIGN, at, 1, NULL};
    if (!*at) {
        *now = (struct lexeme){.kind = LEX_END, .at = at};
    } else if (strchr(";\r\n", *at)) {
        now->kind = LEX_BREAK;
        while (strchr("\r\n", at[now->length - 1]) && is_space(at[now->length])) now->length++;
    } else if (is_digit(*at)) {
        *now = (struct lexeme){.kind = LEX_NUMBER, .at = at, .length = number_length(at)};
    } else if (name_length(at)) {
        *now = (struct lexeme){.kind = LEX_NAME, .at = at, .length = name_length(at)};
    } else if (sign_length(at, &now->sign)) {
        now->length = sign_length(at, &now->sign);
    } else if (*at & 0x80) {
        lexer_fail(lexer, *now, _(not_utf8), NULL);
    }
}

struct lexer lexer_new(struct env *env, const char *text, const char *origin) {
    struct lexer lexer = {.env = env, .text = text, .origin = origin, .now.at = text};
    lexer_advance(&lexer);
    return lexer;
}

bool lexer_at(const struct lexer *lexer, const char *spelling) {
    const struct lexeme *now = &lexer->now;
    if (now->kind == LEX_NAME) return is_letter(*spelling) && word_is(now->at, now->length, spelling);
    return now->kind == LEX_SIGN &&
           (now->sign ? strcmp(now->sign, spelling) == 0 : *now->at == *spelling && !spelling[1]);
}

bool lexer_take(struct lexer *lexer, const char *spelling) {
    bool found = lexer_at(lexer, spelling);
    if (found) lexer_advance(lexer);
    return found;
}

/* The notation's own reader takes the digits, and its complaint gets the rule's line. */
static num literal_value(const struct lexer *lexer) {
    struct env *env = lexer->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) {
        if (env->failure.status != NIMBER_BAD_INPUT) env_raise(env, &env->failure);
        lexer_fail(lexer, lexer->now, string_keep(&env->scratch, env->failure.cause), NULL);
    }
    struct scan scan = scan_new(env, format(env, "%.*s", (int)lexer->now.length, lexer->now.at));
    num value = scan_number(&scan);
    attempt_keep(&attempt);
    if (*scan.at)
        lexer_fail(lexer, lexer->now, format(env, _("%s is not a number"), lexeme_quote(lexer, lexer->now)),
                   _("numbers are decimal, and a product needs its sign, as in 2*k"));
    return value;
}

num lexer_number(struct lexer *lexer) {
    if (lexer->now.at[0] == '0' && is_digit(lexer->now.at[1]))
        lexer_fail(lexer, lexer->now, _("a leading 0 would mean octal in C"),
                   _("write the number without it"));
    num value = literal_value(lexer);
    lexer_advance(lexer);
    return value;
}

size_t lexer_line(const struct lexer *lexer, const char *at) {
    size_t line = 1;
    for (const char *c = lexer->text; c < at; c++) line += *c == '\n' || (*c == '\r' && c[1] != '\n');
    return line;
}

static const char *printable(struct env *env, const char *at, size_t length) {
    char *copy = arena_array(&env->scratch, length + 1, 1);
    for (size_t i = 0; i < length; i++) copy[i] = (char)(is_space(at[i]) ? ' ' : at[i]);
    unicode_make_printable(copy, false);
    return copy;
}

static size_t characters(const char *at, const char *end) {
    size_t count = 0;
    for (; at < end; at++) count += !is_continuation(*at);
    return count;
}

void lexer_fail(const struct lexer *lexer, struct lexeme where, const char *cause, const char *hint) {
    struct env *env = lexer->env;
    if (!is_utf8(format(env, "%.*s", (int)strcspn(where.at, "#\r\n"), where.at))) {
        cause = _(not_utf8);
        hint = NULL;
    }
    const char *start = where.at, *end = where.at + strcspn(where.at, "\r\n");
    while (start > lexer->text && start[-1] != '\n' && start[-1] != '\r') start--;
    const char *from = where.at - start > SHOWN_BEFORE ? where.at - SHOWN_BEFORE : start;
    while (from > start && from < where.at && is_continuation(*from)) from++;
    const char *to = end - from > SHOWN_BYTES ? from + SHOWN_BYTES : end;
    while (to < end && to > where.at && is_continuation(*to)) to--;
    const char *origin = lexer->origin ? format(env, "%s, ", text_abridge(env, lexer->origin)) : "";
    size_t line = lexer_line(lexer, where.at), column = characters(start, where.at) + 1;
    const char *head = format(env, _("%sline %zu, column %zu: %s"), origin, line, column, cause),
               *shown = format(env, "%s%s%s", from > start ? "..." : "",
                               printable(env, from, (size_t)(to - from)), to < end ? "..." : "");
    int indent = (int)unicode_width(from, where.at) + (from > start ? 3 : 0);
    env_fail_at(env, line, column, cause, hint,
                format(env, "%s\n    %s\n    %*s^%s", printable(env, head, strlen(head)), shown, indent, "",
                       hint ? format(env, _("\nhint: %s"), hint) : ""));
}

const char *lexeme_quote(const struct lexer *lexer, struct lexeme lexeme) {
    size_t length = lexeme.length < QUOTED_BYTES ? lexeme.length : QUOTED_BYTES;
    while (length < lexeme.length && is_continuation(lexeme.at[length])) length--;
    return format(lexer->env, "\"%.*s%s\"", (int)length, lexeme.at, length < lexeme.length ? "..." : "");
}

static const char *usual_slip(const struct lexer *lexer) {
    static const char *const slips[][2] = {
        {"=", N_("write == to compare; nothing is assigned, as a move just gives the new numbers")},
        {",", N_("each loop has its own for")},
        {"..", N_("a range stands only in a loop, a list or a call")},
        {"not", N_("to test for several values, write k != 1 and k != 3")},
        {"^", N_("write xor or **, since ^ means one in C and the other in mathematics")},
        {"|", N_("| separates the parts of a move; for bits write bitor(a, b), and for conditions or")},
        {"~", N_("write -1-x for the complement of x")},
        {"[", N_("only a list has items; one is declared as in state a[]")},
        {"in", N_("to test for several values, write k == 1 or k == 3")},
        {"else", N_("a choice is written condition ? a : b")},
        {"if", N_("a choice is written condition ? a : b")},
        /* xgettext:no-c-format */
        {"mod", N_("write % for the remainder")},
        {"to", N_("a range is written 1..n")},
        {"x", N_("write * for a product")},
        {".", N_("a range has two points, as in 1..n")},
        {"move", N_("end the statement before it with ; or a new line")},
        {"require", N_("end the statement before it with ; or a new line")}};
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        if (lexer_at(lexer, slips[i][0])) return _(slips[i][1]);
    return NULL;
}

void lexer_expected(const struct lexer *lexer, const char *what) {
    struct lexeme now = lexer->now;
    lexer_fail(lexer, now,
               now.kind <= LEX_BREAK
                   ? format(lexer->env, _("expected %s, but the statement ends"), what)
                   : format(lexer->env, _("expected %s, not %s"), what, lexeme_quote(lexer, now)),
               usual_slip(lexer));
}
