#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/lines.h"

static _Noreturn void fail(struct env *env, const char *verb, const char *path, int error) {
    char buffer[128];
    bool wide = error == ENOENT && strcmp(scan_new(env, path).at, path) != 0;
    env_fail(env, NIMBER_SYSTEM, "cannot %s %s: %s%s", verb, text_abridge(env, path),
             strerror_r(error, buffer, sizeof buffer),
             wide ? "; a full-width sign or space counts as part of a file's name" : "");
}

void file_allow(struct env *env, const char *path) {
    size_t used = 0, size = strlen(path) + 1;
    while (*path && env->allowed_paths && env->allowed_paths[used])
        used += strlen(env->allowed_paths + used) + 1;
    env->allowed_paths = env_resize(env, env->allowed_paths, used + size + 1);
    memcpy(env->allowed_paths + used, path, size);
    env->allowed_paths[used + size] = '\0';
}

/* Every function here begins with this. */
static void require_allowed(struct env *env, const char *path) {
    if (env->files_allowed) return;
    for (const char *allowed = env->allowed_paths; allowed && *allowed; allowed += strlen(allowed) + 1)
        if (strcmp(allowed, path) == 0) return;
    env_fail(env, NIMBER_BAD_INPUT, "file access is off, so %s cannot be used", text_abridge(env, path));
}

/* A named pipe must not make it wait. */
static int open_to_read(struct env *env, const char *path) {
    require_allowed(env, path);
    return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

static bool examine(struct env *env, const char *path, struct stat *status) {
    int file = open_to_read(env, path);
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
    uint64_t seed = status.st_ino;
    for (const char *c = env->encoding; *c; c++) seed = 31 * seed + (unsigned char)*c;
    return nums_hash(marks, COUNT_OF(marks), seed);
}

char *file_text(struct env *env, const char *path, size_t most) {
    uint64_t size;
    if (!file_size(env, path, &size)) fail(env, "open", path, ENOENT);
    if (size / 2 > most)
        env_fail(env, NIMBER_BAD_INPUT, "%s is longer than the limit of %zu MiB", text_abridge(env, path),
                 most >> 20);
    char *bytes = arena_alloc(&env->scratch, size);
    file_read(env, path, &(struct span){bytes, size}, 1);
    return lines_text(env, path, bytes, size);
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
    int file = open_to_read(env, path);
    if (file < 0) fail(env, "open", path, errno);
    int error = transfer(file, spans, count, false);
    close(file);
    if (error) fail(env, "read", path, error);
}

/* Where output to a path goes. */
struct target {
    enum {
        TARGET_NEW,
        TARGET_FILE,      /* replaced by a draft; a symbolic link to it stays */
        TARGET_SHARED,    /* a file with other names, or a link to none yet, so written in place */
        TARGET_STREAM,    /* a pipe or a device */
        TARGET_OWN_OUTPUT /* written through its descriptor, which knows the place */
    } kind;
    const char *path;
    mode_t mode;
    int descriptor;
};

static bool is_open_as(int descriptor, const struct stat *status) {
    struct stat own;
    return fstat(descriptor, &own) == 0 && own.st_dev == status->st_dev && own.st_ino == status->st_ino;
}

static struct target target_of(struct env *env, const char *path) {
    struct stat status;
    require_allowed(env, path);
    if (stat(path, &status) != 0) {
        if (errno != ENOENT) fail(env, "write", path, errno);
        return (struct target){.kind = lstat(path, &status) == 0 ? TARGET_SHARED : TARGET_NEW, path, 0666};
    }
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (is_open_as(descriptor, &status)) return (struct target){TARGET_OWN_OUTPUT, path, 0, descriptor};
    if (S_ISDIR(status.st_mode)) fail(env, "write", path, EISDIR);
    if (access(path, W_OK) != 0) fail(env, "write", path, errno);
    if (!S_ISREG(status.st_mode)) return (struct target){.kind = TARGET_STREAM, path};
    char *real = arena_alloc(&env->scratch, PATH_MAX);
    if (!realpath(path, real)) fail(env, "write", path, errno);
    return (struct target){
        .kind = status.st_nlink > 1 ? TARGET_SHARED : TARGET_FILE, real, status.st_mode & 0777};
}

bool file_is_stream(struct env *env, const char *path) { return target_of(env, path).kind >= TARGET_STREAM; }

/* A new file beside the target, under a name that nothing else has. */
static int open_draft(struct env *env, struct target target, const char **draft) {
    for (unsigned number = 0;; number++) {
        *draft = format(env, "%s.%ld-%u.tmp", target.path, (long)getpid(), number);
        int file = open(*draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, target.mode);
        if (file >= 0) return file;
        if (errno != EEXIST) fail(env, "write", target.path, errno);
    }
}

void file_require_writable(struct env *env, const char *path) {
    struct target target = target_of(env, path);
    if (target.kind >= TARGET_STREAM) return;
    const char *draft;
    close(open_draft(env, target, &draft));
    unlink(draft);
}

/* Writes and closes. Returns an errno, or 0. A pipe cannot be synchronised, and says EINVAL. */
static int write_out(int file, const struct span *spans, size_t count) {
    if (file < 0) return errno;
    int error = transfer(file, spans, count, true);
    if (!error && fsync(file) != 0 && errno != EINVAL) error = errno;
    if (close(file) != 0 && !error) error = errno;
    return error;
}

static int write_in_place(const char *path, const struct span *spans, size_t count) {
    return write_out(open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOCTTY, 0666), spans, count);
}

/* The draft is on the disk before the old content goes, so a crash leaves one of the two whole. */
static int write_by_draft(struct env *env, struct target target, const struct span *spans, size_t count) {
    const char *draft;
    int file = open_draft(env, target, &draft);
    if (target.kind == TARGET_FILE) (void)fchmod(file, target.mode);
    int error = write_out(file, spans, count);
    if (!error && target.kind != TARGET_SHARED) {
        if (rename(draft, target.path) == 0) return 0;
        error = errno;
    } else if (!error && (error = write_in_place(target.path, spans, count))) {
        fail(env, "write", format(env, "%s, whose content is kept in %s", target.path, draft), error);
    }
    unlink(draft);
    return error;
}

void file_write(struct env *env, const char *path, const struct span *spans, size_t count) {
    struct target target = target_of(env, path);
    int error = target.kind == TARGET_OWN_OUTPUT ? transfer(target.descriptor, spans, count, true)
                : target.kind == TARGET_STREAM   ? write_in_place(path, spans, count)
                                                 : write_by_draft(env, target, spans, count);
    if (error) fail(env, "write", path, error);
}
