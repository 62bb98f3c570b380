/* Files. Emscripten has these calls too. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/num.h"
#include "base/platform.h"

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

enum { DRAFT_SIZE = PATH_MAX + 64 };

int platform_make_folder(const char *path) { return mkdir(path, 0777) == 0 || errno == EEXIST ? 0 : errno; }

/* The descriptor by which the process's output goes to this file, or 0. */
static int own_output(const struct stat *status) {
    struct stat own;
    for (int file = STDOUT_FILENO; file <= STDERR_FILENO; file++)
        if (fstat(file, &own) == 0 && own.st_dev == status->st_dev && own.st_ino == status->st_ino)
            return file;
    return 0;
}

int platform_examine(const char *path, struct file_status *status) {
    struct stat found;
    if (stat(path, &found) != 0) return errno;
    const num marks[] = {NUM(found.st_size), NUM(found.st_dev >> 1), NUM((uint32_t)found.st_ctim.tv_sec),
                         NUM(found.st_ctim.tv_nsec)};
    bool ordinary = S_ISREG(found.st_mode);
    *status = (struct file_status){ordinary, own_output(&found) || (!ordinary && !S_ISDIR(found.st_mode)),
                                   (uint64_t)found.st_size, nums_hash(marks, COUNT_OF(marks), found.st_ino)};
    return 0;
}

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

/* A named pipe must not make it wait. */
int platform_read(const char *path, uint64_t offset, const struct span *spans, size_t count) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return errno;
    int error =
        offset && lseek(file, (off_t)offset, SEEK_SET) < 0 ? errno : transfer(file, spans, count, false);
    close(file);
    return error;
}

/* Writes, cuts off what is left of the old content, and closes. A pipe or a device says EINVAL. */
static int write_out(int file, const struct span *spans, size_t count) {
    if (file < 0) return errno;
    int error = transfer(file, spans, count, true);
    off_t end = lseek(file, 0, SEEK_CUR);
    if (!error && end >= 0 && ftruncate(file, end) != 0 && errno != EINVAL) error = errno;
    if (!error && fsync(file) != 0 && errno != EINVAL) error = errno;
    if (close(file) != 0 && !error) error = errno;
    return error;
}

/* It is not emptied first: after a kill, an empty checkpoint would pass for a new one. */
static int write_in_place(const char *path, const struct span *spans, size_t count) {
    return write_out(open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666), spans, count);
}

static bool name_draft(char draft[DRAFT_SIZE], const char *path, unsigned number) {
    return snprintf(draft, DRAFT_SIZE, DRAFT_NAME, path, number) < DRAFT_SIZE;
}

static void remove_old_drafts(const char *path) {
    char draft[DRAFT_SIZE];
    struct stat status;
    for (unsigned number = 0; number < SWEPT_DRAFTS && name_draft(draft, path, number); number++)
        if (lstat(draft, &status) == 0 && time(NULL) - status.st_mtime > DRAFT_SECONDS) unlink(draft);
}

/* The draft is on the disk before the old content goes, so a crash leaves one of the two whole. It then takes
 * the file's name, unless that would break a link. */
static int write_by_draft(const char *path, const struct stat *old, const struct span *spans, size_t count) {
    char draft[DRAFT_SIZE];
    int file = -1;
    remove_old_drafts(path);
    for (unsigned number = 0; file < 0; number++) {
        if (!name_draft(draft, path, number)) return ENAMETOOLONG;
        file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && errno != EEXIST) return errno;
    }
    bool linked = old && (old->st_nlink > 1 || S_ISLNK(old->st_mode));
    if (old && S_ISREG(old->st_mode)) (void)fchmod(file, old->st_mode & 0777);
    int error = spans ? write_out(file, spans, count) : close(file);
    if (!error && spans && linked && (error = write_in_place(path, spans, count)))
        return error; /* the draft stays */
    if (!error && spans && !linked && !(error = rename(draft, path) == 0 ? 0 : errno))
        return 0; /* the draft's name may be another run's by now */
    unlink(draft);
    return error;
}

int platform_write(const char *path, const struct span *spans, size_t count) {
    struct stat old;
    char real[PATH_MAX];
    if (stat(path, &old) != 0)
        return errno != ENOENT ? errno
                               : write_by_draft(path, lstat(path, &old) == 0 ? &old : NULL, spans, count);
    if (own_output(&old)) return spans ? transfer(own_output(&old), spans, count, true) : 0;
    if (S_ISDIR(old.st_mode)) return EISDIR;
    if (access(path, W_OK) != 0) return errno;
    if (!S_ISREG(old.st_mode)) return spans ? write_in_place(path, spans, count) : 0;
    return realpath(path, real) ? write_by_draft(real, &old, spans, count) : errno;
}
