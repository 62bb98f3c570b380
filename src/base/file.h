/* Files, which are off until the caller allows them. None stays open across a failure. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/env.h"

struct span {
    void *bytes;
    size_t size;
};

/* False if there is no such file. */
bool file_size(struct env *env, const char *path, uint64_t *size);

/* A number that changes when the file does. */
uint64_t file_stamp(struct env *env, const char *path);

/* The file's text as lines_text() gives it. It is bad input if it has more than `most` bytes even as UTF-16.
 */
char *file_text(struct env *env, const char *path, size_t most);

/* Fills the spans in turn from the start of the file. */
void file_read(struct env *env, const char *path, const struct span *spans, size_t count);

/* Makes the spans the file's content, all at once or not at all. */
void file_replace(struct env *env, const char *path, const struct span *spans, size_t count);

/* Fails now if file_replace() could not even begin. */
void file_require_writable(struct env *env, const char *path);

#endif
