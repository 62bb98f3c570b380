#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/lines.h"

static _Noreturn void fail(struct env *env, const char *verb, const char *path, int error) {
    char buffer[128];
    env_fail(env, NIMBER_SYSTEM, "cannot %s %s: %s", verb, text_abridge(env, path),
             strerror_r(error, buffer, sizeof buffer));
}

/* The one place where the library opens a caller's file. A named pipe must not make it wait. */
static int open_file(struct env *env, const char *path, int flags) {
    if (!env->files_allowed)
        env_fail(env, NIMBER_BAD_INPUT, "file access is off, so %s cannot be used", text_abridge(env, path));
    return open(path, flags | O_CLOEXEC | O_NONBLOCK, 0666);
}

static bool examine(struct env *env, const char *path, struct stat *status) {
    int file = open_file(env, path, O_RDONLY);
    if (file < 0 && errno == ENOENT) return false;
    if (file < 0) fail(env, "open", path, errno);
    bool regular = fstat(file, status) == 0 && S_ISREG(status->st_mode);
    close(file);
    if (!regular) env_fail(env, NIMBER_BAD_INPUT, "%s is not an ordinary file", text_abridge(env, path));
    return true;
}

bool file_size(struct env *env, const char *path, uint64_t *size) {
    struct stat status;
    bool exists = examine(env, path, &status);
    if (exists) *size = (uint64_t)status.st_size;
    return exists;
}

uint64_t file_stamp(struct env *env, const char *path) {
    struct stat status;
    if (!examine(env, path, &status)) fail(env, "open", path, ENOENT);
    const num marks[] = {NUM(status.st_size), NUM(status.st_ino >> 1), NUM((uint32_t)status.st_ctim.tv_sec),
                         NUM(status.st_ctim.tv_nsec)};
    return nums_hash(marks, COUNT_OF(marks), status.st_ino);
}

char *file_text(struct env *env, const char *path, size_t most) {
    uint64_t size;
    if (!file_size(env, path, &size)) fail(env, "open", path, ENOENT);
    if (size / 2 > most)
        env_fail(env, NIMBER_BAD_INPUT, "%s is longer than the limit of %zu MiB", text_abridge(env, path),
                 most >> 20);
    char *bytes = arena_alloc(&env->scratch, size);
    file_read(env, path, &(struct span){bytes, size}, 1);
    return lines_text(env, bytes, size);
}

/* Returns an errno, or 0. */
static int transfer(int file, const struct span *spans, size_t count, bool writing) {
    for (const struct span *span = spans; span < spans + count; span++)
        for (size_t done = 0; done < span->size;) {
            char *at = (char *)span->bytes + done;
            ssize_t moved = writing ? write(file, at, span->size - done) : read(file, at, span->size - done);
            if (moved == 0) return EIO;
            if (moved < 0 && errno != EINTR) return errno;
            if (moved > 0) done += (size_t)moved;
        }
    return 0;
}

void file_read(struct env *env, const char *path, const struct span *spans, size_t count) {
    int file = open_file(env, path, O_RDONLY);
    if (file < 0) fail(env, "open", path, errno);
    int error = transfer(file, spans, count, false);
    close(file);
    if (error) fail(env, "read", path, error);
}

static const char *draft_name(struct env *env, const char *path) {
    return format(env, "%s.%ld.tmp", path, (long)getpid());
}

static int open_draft(struct env *env, const char *path, const char *draft) {
    int file = open_file(env, draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW);
    if (file < 0) fail(env, "write", path, errno);
    return file;
}

void file_require_writable(struct env *env, const char *path) {
    const char *draft = draft_name(env, path);
    close(open_draft(env, path, draft));
    unlink(draft);
}

/* The draft is on the disk before it takes the name, so a crash leaves the old file or the new. */
void file_replace(struct env *env, const char *path, const struct span *spans, size_t count) {
    const char *draft = draft_name(env, path);
    int file = open_draft(env, path, draft), error = transfer(file, spans, count, true);
    if (!error && fsync(file) != 0) error = errno;
    if (close(file) != 0 && !error) error = errno;
    if (!error && rename(draft, path) != 0) error = errno;
    if (!error) return;
    unlink(draft);
    fail(env, "write", path, error);
}
