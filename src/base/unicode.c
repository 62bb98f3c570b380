#include "base/unicode.h"

#include <string.h>

size_t utf8_decode(const char *text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *byte = (const unsigned char *)text;
    *code = byte[0];
    if (*code < 0x80) return 1;
    if (*code < 0xC0 || *code >= 0xF8) return 0;
    size_t length = 2U + (*code >= 0xE0) + (*code >= 0xF0);
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((byte[i] & 0xC0) != 0x80) return 0;
        *code = *code << 6 | (byte[i] & 0x3F);
    }
    bool surrogate = *code >= 0xD800 && *code < 0xE000;
    return *code < least[length] || *code > 0x10FFFF || surrogate ? 0 : length;
}

size_t utf8_encode(uint32_t code, char *bytes) {
    static const unsigned char lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, code >>= 6) bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(lead[length] | code);
    return length;
}

/* The ASCII character that stands for `code`; 0 to drop it; else `code` itself. */
static uint32_t folded(uint32_t code) {
    static const struct {
        uint32_t first, last;
        char plain;
    } ranges[] = {
        {0x00A0, 0x00A0, ' '}, {0x00D7, 0x00D7, 'x'},  {0x2000, 0x200A, ' '}, {0x200B, 0x200F, 0},
        {0x2010, 0x2015, '-'}, {0x2018, 0x2019, '\''}, {0x201C, 0x201E, '"'}, {0x202A, 0x202E, 0},
        {0x202F, 0x202F, ' '}, {0x2060, 0x2060, 0},    {0x2212, 0x2212, '-'}, {0x3000, 0x3000, ' '},
        {0x3001, 0x3001, ','}, {0x3002, 0x3002, '.'},  {0x3010, 0x3010, '['}, {0x3011, 0x3011, ']'},
        {0xFEFF, 0xFEFF, 0},
    };
    if (code >= 0xFF01 && code <= 0xFF5E) return code - 0xFF01 + '!';
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (code >= ranges[i].first && code <= ranges[i].last) return (uint32_t)ranges[i].plain;
    return code;
}

/* Between a digit and three more, a thin space groups thousands. A no-break space may do that or may
 * separate two numbers, so it stays, for the reader to refuse. */
static uint32_t folded_between(char before, uint32_t code, const char *after) {
    bool grouping = before >= '0' && before <= '9' && strspn(after, "0123456789") == 3;
    if (grouping && (code == 0x2009 || code == 0x202F)) return '_';
    return grouping && code == 0x00A0 ? code : folded(code);
}

void unicode_fold(char *text) {
    char *start = text, *to = text;
    while (*text) {
        uint32_t code;
        size_t length = utf8_decode(text, &code);
        if (length <= 1) {
            *to++ = *text++;
            continue;
        }
        text += length;
        code = to > start ? folded_between(to[-1], code, text) : folded(code);
        if (code) to += utf8_encode(code, to);
    }
    *to = '\0';
}

static bool is_control(uint32_t code) { return code < ' ' || (code >= 0x7F && code < 0xA0); }

bool is_plain_text(const char *text) {
    uint32_t code;
    for (size_t length; *text; text += length)
        if (!(length = utf8_decode(text, &code)) || is_control(code)) return false;
    return true;
}

void unicode_make_printable(char *text) {
    while (*text) {
        uint32_t code;
        size_t length = utf8_decode(text, &code);
        if (!length || is_control(code)) {
            length += !length;
            memset(text, '?', length);
        }
        text += length;
    }
}
