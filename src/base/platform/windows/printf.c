/* A translation may take its arguments in another order, as in "%2$s %1$s", which mingw-w64's printf cannot.
 * So the linker sends its formatter here first. On 64-bit Windows a va_list is an array of words. */
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARGUMENTS = 32, LONGEST_FORMAT = 4096 };

typedef int formatter(int flags, void *to, int room, const char *format, va_list arguments);
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
formatter __real___mingw_pformat, __wrap___mingw_pformat;

/* Passes over "2$", and gives that argument. */
static uint64_t take_numbered(const char **at, va_list arguments) {
    char *end;
    unsigned long number = strtoul(*at, &end, 10);
    *at = end + 1;
    return ((const uint64_t *)arguments)[number - 1];
}

int __wrap___mingw_pformat(int flags, void *to, int room, const char *format, va_list arguments) {
    const char *first = strchr(format, '%');
    while (first && first[1] == '%') first = strchr(first + 2, '%');
    if (!first || first[1 + strspn(first + 1, "0123456789")] != '$')
        return __real___mingw_pformat(flags, to, room, format, arguments);
    char plain[LONGEST_FORMAT], *end = plain;
    uint64_t ordered[MOST_ARGUMENTS], *next = ordered;
    if (strlen(format) >= sizeof plain) return -1;
    for (const char *at = format; (*end++ = *at++);) {
        if (end[-1] != '%') continue;
        if (*at == '%') {
            *end++ = *at++;
            continue;
        }
        if (next + 3 > ordered + MOST_ARGUMENTS) return -1;
        uint64_t value = take_numbered(&at, arguments);
        while (strchr("-+ #.*0123456789", *at))
            if ((*end++ = *at++) == '*') *next++ = take_numbered(&at, arguments);
        *next++ = value;
    }
    return __real___mingw_pformat(flags, to, room, plain, (va_list)ordered);
}
