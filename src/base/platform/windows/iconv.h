/* As much of iconv as turns a file into UTF-8, by Windows' code pages. */
#ifndef BASE_PLATFORM_WINDOWS_ICONV_H
#define BASE_PLATFORM_WINDOWS_ICONV_H

#include <stddef.h>

typedef struct decoder *iconv_t;

iconv_t iconv_open(const char *to, const char *from);
size_t iconv(iconv_t decoder, char **from, size_t *left, char **to, size_t *room);
int iconv_close(iconv_t decoder);

#endif
