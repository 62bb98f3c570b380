#include "base/platform/windows/iconv.h"

#include <stdlib.h>
#include <string.h>

#include "base/platform/windows/wide.h"

/* The last is Windows' number for none: the first two bytes say which of the others it is. */
enum { UTF16_LITTLE = 1200, UTF16_BIG = 1201, UTF16_MARKED = 1202, LONGEST_CHARACTER = 4 };

struct decoder {
    UINT page;
};

iconv_t iconv_open(const char *to, const char *from) {
    static const struct {
        const char *name;
        UINT page;
    } pages[] = {{"utf-16", UTF16_MARKED}, {"utf16", UTF16_MARKED}, {"utf-16le", UTF16_LITTLE},
                 {"utf-16be", UTF16_BIG},  {"gb18030", 54936},      {"gbk", 936},
                 {"gb2312", 936},          {"big5", 950},           {"shift_jis", 932},
                 {"latin1", 28591},        {"iso-8859-1", 28591},   {"windows-1252", 1252}};
    UINT page = _strnicmp(from, "cp", 2) == 0 ? strtoul(from + 2, NULL, 10) : 0;
    for (size_t i = 0; i < sizeof pages / sizeof *pages; i++)
        if (_stricmp(from, pages[i].name) == 0) page = pages[i].page;
    bool known =
        strcmp(to, "UTF-8") == 0 && ((page >= UTF16_LITTLE && page <= UTF16_MARKED) || IsValidCodePage(page));
    iconv_t decoder = known ? malloc(sizeof *decoder) : NULL;
    if (decoder) decoder->page = page;
    return decoder ? decoder : (iconv_t)-1; // NOLINT(performance-no-int-to-ptr)
}

/* How many bytes of UTF-8 these make; 0 unless they are whole characters. */
static size_t decode(UINT page, const char *from, size_t length, char *to) {
    wchar_t wide[LONGEST_CHARACTER];
    int count = length % 2 ? 0 : (int)length / 2;
    if (page < UTF16_LITTLE || page > UTF16_MARKED)
        count = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, from, (int)length, wide, LONGEST_CHARACTER);
    else
        for (int i = 0, high = page != UTF16_BIG; i < count; i++)
            wide[i] = (wchar_t)((BYTE)from[2 * i + high] << 8 | (BYTE)from[2 * i + !high]);
    return count ? (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, count, to,
                                               LONGEST_CHARACTER, NULL, NULL)
                 : 0;
}

/* One character at a time, since Windows does not say where a bad one is. */
size_t iconv(iconv_t decoder, char **from, size_t *left, char **to, size_t *room) {
    if (decoder->page == UTF16_MARKED && *left >= 2)
        decoder->page = memcmp(*from, "\xFE\xFF", 2) ? UTF16_LITTLE : UTF16_BIG;
    for (size_t length = 1, made; *left; length++) {
        errno = length > LONGEST_CHARACTER  ? EILSEQ
                : length > *left            ? EINVAL
                : *room < LONGEST_CHARACTER ? E2BIG
                                            : 0;
        if (errno) return (size_t)-1;
        if (!(made = decode(decoder->page, *from, length, *to))) continue;
        *from += length, *left -= length;
        *to += made, *room -= made;
        length = 0;
    }
    return 0;
}

int iconv_close(iconv_t decoder) {
    free(decoder);
    return 0;
}
