/* Running z3, and a contestant's program. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/platform.h"

/* Linux marks each descriptor that a child must not get. macOS can close them all instead. */
#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#define CLOSE_OTHERS POSIX_SPAWN_CLOEXEC_DEFAULT
#define SOCK_CLOEXEC 0
#define pipe2(ends, flags) pipe(ends)
#else
#define CLOSE_OTHERS 0
#endif

enum { POLL_MILLISECONDS = 20 };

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
        posix_spawnattr_setflags(&attributes,
                                 POSIX_SPAWN_SETSIGDEF | CLOSE_OTHERS | (alone ? POSIX_SPAWN_SETPGROUP : 0));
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

/* A socket, unlike a pipe, can be written without the risk of SIGPIPE. */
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
