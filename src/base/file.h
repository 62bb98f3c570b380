/* Files, which are off until the caller allows them. None stays open across a failure. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/env.h"

struct span {
    void *bytes;
    size_t size;
};

/* Allows this one path even while files are off; "" takes all such leave back. */
void file_allow(struct env *env, const char *path);

/* Whether the path leads to a pipe, a device or the process's own output, none of which can be read back. */
bool file_is_stream(struct env *env, const char *path);

/* False if there is no such file. */
bool file_size(struct env *env, const char *path, uint64_t *size);

/* A number that changes when the file or the encoding does, and is the same by any path to the file. */
uint64_t file_stamp(struct env *env, const char *path);

/* The file's text as lines_text() gives it. It is bad input if it has more than `most` bytes even as UTF-16.
 */
char *file_text(struct env *env, const char *path, size_t most);

/* Fills the spans in turn from the start of the file. */
void file_read(struct env *env, const char *path, const struct span *spans, size_t count);

/* Makes the spans the content of what the path leads to. An ordinary file is never left half written. */
void file_write(struct env *env, const char *path, const struct span *spans, size_t count);

/* Fails now if file_write() could not even begin. */
void file_require_writable(struct env *env, const char *path);

#endif
