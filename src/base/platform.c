/* The platform on Linux. */
#include "base/platform.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/container.h"
#include "base/num.h"

enum { LEAST_MEMORY = 128 << 10, POLL_MILLISECONDS = 20, DRAFT_SIZE = PATH_MAX + 64 };

uint64_t clock_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * ONE_SECOND + (uint64_t)now.tv_nsec;
}

static struct quota own_quota(void) { return container_quota("/proc/self/cgroup", "/sys/fs/cgroup"); }

unsigned machine_cores(void) {
    cpu_set_t allowed;
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    size_t cores = online > 0 ? (size_t)online : 1;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) lower(&cores, (uint64_t)CPU_COUNT(&allowed));
    lower(&cores, own_quota().cores);
    return (unsigned)cores;
}

/* A resource limit counts what the process has already, its libraries included. */
static void lower_to_resource(size_t *limit, struct rlimit bound, uint64_t taken) {
    if (bound.rlim_cur != RLIM_INFINITY)
        lower(limit, bound.rlim_cur > taken + LEAST_MEMORY ? bound.rlim_cur - taken : LEAST_MEMORY);
}

size_t machine_memory(void) {
    enum { ALL_PAGES = 0, DATA_PAGES = 5, FIELDS };
    size_t limit = SIZE_MAX / 2, page_size = (size_t)sysconf(_SC_PAGESIZE);
    long pages = sysconf(_SC_PHYS_PAGES);
    if (pages > 0) lower(&limit, (uint64_t)pages * page_size);
    uint64_t taken[FIELDS];
    read_limits("/proc/self", "statm", taken, FIELDS);
    struct rlimit bound;
    if (getrlimit(RLIMIT_AS, &bound) == 0) lower_to_resource(&limit, bound, taken[ALL_PAGES] * page_size);
    if (getrlimit(RLIMIT_DATA, &bound) == 0) lower_to_resource(&limit, bound, taken[DATA_PAGES] * page_size);
    lower(&limit, own_quota().memory);
    return limit;
}

enum kernel machine_kernel(enum kernel wanted) {
#ifdef __x86_64__
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"),
         avx512 = avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                  __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("gfni");
    if (avx512 && (wanted == KERNEL_AUTO || wanted == KERNEL_AVX512)) return KERNEL_AVX512;
    if (avx2 && (wanted == KERNEL_AUTO || wanted == KERNEL_AVX2)) return KERNEL_AVX2;
#endif
    return wanted == KERNEL_PLAIN ? KERNEL_PLAIN : KERNEL_PORTABLE;
}

/* The whole pages round it, so that the mapping stays one piece and can still be moved. */
void machine_use_huge_pages(void *block, size_t size) {
    size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    enum {
        COLLAPSE = 25
    }; /* for the pages that are there already, from Linux 6.1; glibc 2.36 has no name for it */
    (void)madvise((char *)block - lead, size + lead, MADV_HUGEPAGE);
    (void)madvise((char *)block - lead, size + lead, COLLAPSE);
}

int platform_start_thread(pthread_t *thread, void *(*work)(void *data), void *data) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(thread, NULL, work, data);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

void platform_yield(void) { sched_yield(); }

void *platform_function(const char *library, const char *name) {
    void *loaded = dlopen(library, RTLD_NOW);
    return loaded ? dlsym(loaded, name) : NULL;
}

/* The system's own translations would need a locale, so the usual errors are worded here. */
const char *platform_error(int error, char *buffer, size_t room) {
    switch (error) {
    case ENOENT: return _("No such file or directory");
    case EACCES: return _("Permission denied");
    case EPERM: return _("Operation not permitted");
    case EISDIR: return _("Is a directory");
    case ENOTDIR: return _("Not a directory");
    case EEXIST: return _("File exists");
    case ENOSPC: return _("No space left on device");
    case EROFS: return _("Read-only file system");
    case EFBIG: return _("File too large");
    case ENAMETOOLONG: return _("File name too long");
    case ELOOP: return _("Too many levels of symbolic links");
    case EPIPE: return _("Broken pipe");
    case EIO: return _("Input/output error");
    case EBADF: return _("Bad file descriptor");
    case ENOEXEC: return _("Exec format error");
    default: return strerror_r(error, buffer, room);
    }
}

/* A socket, unlike a pipe, can be written without the risk of SIGPIPE. */
/* With `alone`, it leads a process group of its own. Signals that this process ignores are its own again. */
static int spawn(const char *const *arguments, int input, int output, bool alone, pid_t *child) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t ignored;
    int error = posix_spawn_file_actions_init(&files);
    if (error) return error;
    if (!(error = posix_spawnattr_init(&attributes))) {
        sigemptyset(&ignored);
        sigaddset(&ignored, SIGPIPE);
        sigaddset(&ignored, SIGXFSZ);
        posix_spawnattr_setsigdefault(&attributes, &ignored);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | (alone ? POSIX_SPAWN_SETPGROUP : 0));
        error = posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
        if (!error) error = posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
        if (!error) error = posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
        if (!error)
            error = posix_spawnp(child, arguments[0], &files, &attributes, (char *const *)arguments, environ);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&files);
    return error;
}

static int start(const char *const *arguments, pid_t *child, int *channel) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return errno;
    int error = spawn(arguments, ends[1], ends[1], false, child);
    close(ends[1]);
    if (error) close(ends[0]);
    *channel = ends[0];
    return error;
}

/* It is not yet reaped, so its group's number stays its own. */
static bool has_ended(pid_t child, siginfo_t *end) {
    end->si_pid = 0;
    return waitid(P_PID, (id_t)child, end, WEXITED | WNOHANG | WNOWAIT) != 0 || end->si_pid;
}

static struct outcome_of_run watch(struct env *env, pid_t child, int channel, uint64_t deadline, char *output,
                                   size_t room) {
    struct outcome_of_run outcome = {.kind = RUN_LATE};
    siginfo_t end = {0};
    for (bool open = true; clock_nanoseconds() < deadline && !env_is_cancelled(env);) {
        bool ended = has_ended(child, &end),
             ready = open && poll(&(struct pollfd){channel, POLLIN, 0}, 1, ended ? 0 : POLL_MILLISECONDS) > 0;
        if (ended && !ready)
            return (struct outcome_of_run){RUN_ENDED, end.si_code == CLD_EXITED ? end.si_status : 0,
                                           end.si_code == CLD_EXITED ? 0 : end.si_status, outcome.length};
        ssize_t count = ready ? read(channel, output + outcome.length, room - outcome.length) : -1;
        if (count > 0 && (outcome.length += (size_t)count) == room)
            return (struct outcome_of_run){RUN_FLOODED, .length = room};
        if (!open) nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
        open = open && count;
    }
    return outcome;
}

int platform_judge(struct env *env, const char *const *arguments, const char *input, uint64_t deadline,
                   char *output, size_t room, struct outcome_of_run *outcome) {
    FILE *file = tmpfile();
    if (!file) return errno;
    int ends[2] = {-1, -1},
        error = fputs(input, file) < 0 || fseek(file, 0, SEEK_SET) != 0 || pipe2(ends, O_CLOEXEC) != 0 ? errno
                                                                                                       : 0;
    if (!error) {
        pid_t child = 0;
        error = spawn(arguments, fileno(file), ends[1], true, &child);
        close(ends[1]);
        if (!error) {
            *outcome = watch(env, child, ends[0], deadline, output, room);
            kill(-child, SIGKILL);
            while (waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
        }
        close(ends[0]);
    }
    (void)fclose(file);
    return error;
}

int platform_make_folder(const char *path) { return mkdir(path, 0777) == 0 || errno == EEXIST ? 0 : errno; }

static int converse(struct env *env, int channel, const char *input, uint64_t deadline, char *output,
                    size_t room) {
    for (size_t unsent = strlen(input), length = 0;
         clock_nanoseconds() < deadline && !env_is_cancelled(env);) {
        struct pollfd ready = {channel, unsent ? POLLIN | POLLOUT : POLLIN, 0};
        if (poll(&ready, 1, POLL_MILLISECONDS) <= 0) continue;
        ssize_t sent =
            ready.revents & POLLOUT ? send(channel, input, unsent, MSG_NOSIGNAL | MSG_DONTWAIT) : 0;
        if (sent > 0) input += sent;
        if (sent > 0 && !(unsent -= (size_t)sent)) shutdown(channel, SHUT_WR);
        ssize_t count = recv(channel, output + length, room - 1 - length, MSG_DONTWAIT);
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) return unsent ? EPIPE : 0;
        if (count > 0) length += (size_t)count;
    }
    return ETIMEDOUT;
}

int platform_run(struct env *env, const char *const *arguments, const char *input, uint64_t deadline,
                 char *output, size_t room) {
    pid_t child = 0;
    int channel = -1, error = start(arguments, &child, &channel);
    if (error) return error;
    error = converse(env, channel, input, deadline, output, room);
    if (error) kill(child, SIGKILL);
    close(channel);
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
    return error;
}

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

/* Writes and closes. A pipe cannot be synchronised, and says EINVAL. */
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

/* The draft is on the disk before the old content goes, so a crash leaves one of the two whole. It then takes
 * the file's name, unless that would break a link. */
static int write_by_draft(const char *path, const struct stat *old, const struct span *spans, size_t count) {
    char draft[DRAFT_SIZE];
    int file = -1;
    for (unsigned number = 0; file < 0; number++) {
        if (snprintf(draft, sizeof draft, "%s.%ld-%u.tmp", path, (long)getpid(), number) >= DRAFT_SIZE)
            return ENAMETOOLONG;
        file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && errno != EEXIST) return errno;
    }
    bool linked = old && (old->st_nlink > 1 || S_ISLNK(old->st_mode));
    if (old && S_ISREG(old->st_mode)) (void)fchmod(file, old->st_mode & 0777);
    int error = spans ? write_out(file, spans, count) : close(file);
    if (!error && spans && linked && (error = write_in_place(path, spans, count)))
        return error; /* the draft stays */
    if (!error && spans && !linked && rename(draft, path) != 0) error = errno;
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
