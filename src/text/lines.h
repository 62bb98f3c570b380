/* Lines from a stream of bytes in the env's encoding, ended by LF, CRLF or CR. It never waits for input
 * beyond the end of the line that it is reading. */
#ifndef TEXT_LINES_H
#define TEXT_LINES_H

#include <iconv.h>

#include "text/scan.h"

/* All zero but for the first four when new. */
struct lines {
    struct env *env;
    nimber_reader *read;
    void *user;
    const char *path; /* for messages; NULL where the caller says which line it is */
    bool impatient;   /* take only what has arrived already */
    uint64_t number;  /* of the line last handed out, from 1 */
    bool partial;     /* that line goes on */
    bool undecodable; /* the line after those in the buffer is not in the encoding */

    char *buffer; /* UTF-8; `start` to `end` is not yet handed out */
    size_t start, end, room, column;
    char *folded; /* the line last handed out, unless it is ASCII */
    size_t folded_room;
    iconv_t decoder; /* NULL for UTF-8, which each reader checks where it matters */
    char raw[8];     /* bytes that make no whole character yet */
    size_t raw_count;
    bool ended, after_return;
};

/* Points the scan at the next line; false at the end. It lasts until the next call. With `in_pieces`, a very
 * long line may come in several pieces, cut between two numbers. */
bool lines_next(struct lines *lines, struct scan *scan, bool in_pieces);

/* The same for a line of digits and spaces that has arrived whole; false, with nothing done, for any other.
 */
static inline bool lines_next_numbers(struct lines *lines, struct scan *scan) {
    if (lines->start == lines->end || lines->partial || !lines->number) return false;
    char *text = lines->buffer + lines->start, *at = text;
    lines->buffer[lines->end] = '\0';
    if (!is_digit(*at)) return false;
    while (is_digit(*at) || *at == ' ') at++;
    if (*at != '\n' && *at != '\r') return false;
    lines->after_return = *at == '\r';
    *at++ = '\0';
    lines->start += (size_t)(at - text);
    if (lines->after_return && *at == '\n') lines->start++, lines->after_return = false;
    lines->number++;
    *scan = (struct scan){.env = lines->env, .start = text, .at = text};
    return true;
}

void lines_free(struct lines *lines);

/* All the lines of a file as one text, in that arena or the scratch one, each ended by LF. It is not folded.
 * It is bad input if it has more than `most` bytes even as UTF-16. */
char *file_text(struct arena *memory, const char *path, size_t most);

/* The remark that so many lines, down to this one, were taken for titles. `path` may be NULL. */
const char *titles_note(struct env *env, uint64_t count, uint64_t last, const char *path);

/* Sets the env's encoding to one that iconv knows; false if there is none of that name. */
bool encoding_choose(struct env *env, const char *name);

#endif
