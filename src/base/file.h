/* Files, which are off until the caller allows them. None stays open across a failure. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/platform.h"
#include "base/text.h"

/* Allows this one path even while files are off; "" takes all such leave back. */
void file_allow(struct env *env, const char *path);

/* Whether the path leads to a pipe, a device or the process's own output, none of which can be read back. */
bool file_is_stream(struct env *env, const char *path);

/* 0 if there is no such file. */
uint64_t file_size(struct env *env, const char *path);

/* A number that changes when the file does, and is the same by any path to the file. */
uint64_t file_stamp(struct env *env, const char *path);

/* The same; but 0 for a stream, and for a file that is missing or empty. */
uint64_t file_stamp_if_filled(struct env *env, const char *path);

/* Fills the spans in turn, from that offset or from the start of the file. */
void file_read_at(struct env *env, const char *path, uint64_t offset, const struct span *spans, size_t count);

static inline void file_read(struct env *env, const char *path, const struct span *spans, size_t count) {
    file_read_at(env, path, 0, spans, count);
}

/* For a file that was to be read and then replaced. `why` follows its name. */
_Noreturn void file_refuse(struct env *env, const char *path, const char *why);

/* Makes the spans the content of what the path leads to. An ordinary file is never left half written. */
void file_write(struct env *env, const char *path, const struct span *spans, size_t count);

/* Fails now if file_write() could not even begin. */
static inline void file_require_writable(struct env *env, const char *path) {
    file_write(env, path, NULL, 0);
}

/* For a new file in a folder that is allowed. The folder is made if it is missing. */
void folder_require_free(struct env *env, const char *folder, const char *name);
void folder_write(struct env *env, const char *folder, const char *name, const struct text *text);

/* From now on, reading this path gives these bytes. */
void file_define(struct env *env, const char *path, const char *bytes, size_t size);

/* Frees what file_allow() and file_define() keep. */
void files_forget(struct env *env);

#endif
