#include "base/unicode.h"

#include <string.h>
#include <utf8proc.h>

typedef utf8proc_int32_t code_point;

enum { DROPPED = 0, THIN_SPACE = 0x2009, NARROW_NO_BREAK_SPACE = 0x202F, NO_BREAK = 0xA0 };

static size_t decode(const char *text, code_point *code) {
    utf8proc_ssize_t length =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 3) + 1, code);
    return length > 0 ? (size_t)length : 0;
}

size_t character_length(const char *text) { return decode(text, &(code_point){0}); }

/* NFKC would go too far, as it turns 2³ into 23. Only the forms that differ in width are taken from it. */
static code_point folded(code_point code) {
    static const code_point signs[][2] = {{U'×', 'x'},  {U'−', '-'},  {U'、', ','}, {U'。', '.'},
                                          {U'【', '['}, {U'】', ']'}, {U'‘', '\''}, {U'’', '\''},
                                          {U'“', '"'},  {U'”', '"'},  {U'„', '"'}};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (code == signs[i][0]) return signs[i][1];
    const utf8proc_property_t *property = utf8proc_get_property(code);
    if (property->category == UTF8PROC_CATEGORY_ZS) return ' ';
    if (property->category == UTF8PROC_CATEGORY_CF && property->ignorable) return DROPPED;
    if (property->category == UTF8PROC_CATEGORY_PD && property->charwidth == 1) return '-';
    if (property->decomp_type != UTF8PROC_DECOMP_TYPE_WIDE &&
        property->decomp_type != UTF8PROC_DECOMP_TYPE_SMALL)
        return code;
    code_point narrow;
    bool single = utf8proc_decompose_char(code, &narrow, 1, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL) == 1;
    return single && narrow < 0x80 ? narrow : code;
}

/* Between a digit and three more, a thin space groups thousands. A no-break space may do that or may
 * separate two numbers, so it stays, for the reader to refuse. */
static code_point folded_between(char before, code_point code, const char *after) {
    bool grouping = before >= '0' && before <= '9' && strspn(after, "0123456789") == 3;
    if (grouping && (code == THIN_SPACE || code == NARROW_NO_BREAK_SPACE)) return '_';
    return grouping && code == NO_BREAK ? code : folded(code);
}

/* A walk through a text and its folded copy, side by side. */
struct folding {
    const char *text;
    size_t read, written;
    char last;
};

/* Folds one character, and returns how many of the bytes stand for it. Broken UTF-8 is kept. */
static size_t fold_next(struct folding *folding, char bytes[4]) {
    const char *at = folding->text + folding->read;
    code_point code;
    size_t length = *at & 0x80 ? decode(at, &code) : 0, count = 1;
    if (length) {
        code = folded_between(folding->last, code, at + length);
        count = code == DROPPED ? 0 : (size_t)utf8proc_encode_char(code, (utf8proc_uint8_t *)bytes);
    } else {
        bytes[0] = *at;
    }
    folding->read += length ? length : 1;
    folding->written += count;
    if (count) folding->last = bytes[count - 1];
    return count;
}

void unicode_fold(const char *text, char *copy) {
    size_t length = strlen(text);
    unsigned char bits = 0;
    for (size_t i = 0; i < length; i++) bits |= (unsigned char)text[i];
    if (bits < 0x80) {
        if (copy != text) memcpy(copy, text, length + 1);
        return;
    }
    struct folding folding = {.text = text};
    for (char bytes[4]; text[folding.read];) {
        size_t count = fold_next(&folding, bytes);
        for (size_t i = 0; i < count; i++) *copy++ = bytes[i];
    }
    *copy = '\0';
}

size_t offset_before_folding(const char *text, size_t offset) {
    struct folding folding = {.text = text};
    for (char bytes[4];;) {
        size_t before = folding.read;
        if (!text[before]) return before;
        fold_next(&folding, bytes);
        if (folding.written > offset) return before;
    }
}

size_t offset_after_folding(const char *text, size_t offset) {
    struct folding folding = {.text = text};
    for (char bytes[4]; folding.read < offset;) fold_next(&folding, bytes);
    return folding.written;
}

char *unicode_compose(const char *text, size_t length) {
    utf8proc_uint8_t *composed;
    utf8proc_map((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, &composed,
                 UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    return (char *)composed;
}

size_t unicode_width(const char *text, const char *end) {
    size_t width = 0;
    while (text < end) {
        code_point code;
        size_t length = decode(text, &code);
        width += length > 1 ? (size_t)utf8proc_charwidth(code) : 1;
        text += length ? length : 1;
    }
    return width;
}

bool is_utf8(const char *text) {
    for (size_t length; *text; text += length)
        if (!(length = *text & 0x80 ? character_length(text) : 1)) return false;
    return true;
}

/* 0 for a control character too. */
static size_t printable_length(const char *text) {
    code_point code;
    size_t length = decode(text, &code);
    return length && utf8proc_category(code) != UTF8PROC_CATEGORY_CC ? length : 0;
}

bool is_plain_text(const char *text) {
    for (size_t length; *text; text += length)
        if (!(length = printable_length(text))) return false;
    return true;
}

void unicode_make_printable(char *text, bool keep_lines) {
    while (*text) {
        size_t length = printable_length(text);
        if (!length && !(keep_lines && *text == '\n')) *text = '?';
        text += length ? length : 1;
    }
}
