/* Lines from a stream of bytes, however it was saved: UTF-8 or UTF-16, with or without a BOM, and with LF,
 * CRLF or CR. It never waits for input beyond the end of the line that it is reading. */
#ifndef BASE_LINES_H
#define BASE_LINES_H

#include "base/scan.h"

/* All zero but for the first three when new. */
struct lines {
    struct env *env;
    nimber_reader *read;
    void *user;
    bool impatient;  /* take only what has arrived already */
    uint64_t number; /* of the line last handed out, from 1 */
    bool partial;    /* that line goes on */

    enum { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_UTF16_LE, ENCODING_UTF16_BE } encoding;
    char *buffer; /* UTF-8; `start` to `end` is not yet handed out */
    size_t start, end, room, column;
    unsigned char raw[4]; /* bytes that make no whole character yet */
    size_t raw_count;
    bool ended, after_return;
};

/* Points the scan at the next line, folded; false at the end. It lasts until the next call. With
 * `in_pieces`, a very long line may come in several pieces, cut between two numbers. */
bool lines_next(struct lines *lines, struct scan *scan, bool in_pieces);

void lines_free(struct lines *lines);

/* All the lines of the bytes as one folded text in the scratch arena, each ended by LF. */
char *lines_text(struct env *env, const char *bytes, size_t count);

#endif
