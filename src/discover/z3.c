#include "discover/z3.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/scan.h"

enum { LEAST_ANSWER = 1 << 14, POLL_MILLISECONDS = 20, LEAST_MEGABYTES = 64 };

/* Returns an errno, or 0. A socket, unlike a pipe, can be written without the risk of SIGPIPE. */
static int start(char *const *arguments, pid_t *child, int *channel) {
    int ends[2];
    posix_spawn_file_actions_t files;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return errno;
    int error = posix_spawn_file_actions_init(&files);
    if (!error) {
        for (int file = STDIN_FILENO; file <= STDERR_FILENO && !error; file++)
            error = posix_spawn_file_actions_adddup2(&files, ends[1], file);
        if (!error) error = posix_spawnp(child, arguments[0], &files, NULL, arguments, environ);
        posix_spawn_file_actions_destroy(&files);
    }
    close(ends[1]);
    if (error) close(ends[0]);
    *channel = ends[0];
    return error;
}

/* False if the answer did not end in time. */
static bool converse(struct env *env, int channel, const char *script, uint64_t deadline, char *answer,
                     size_t room) {
    for (size_t unsent = strlen(script), length = 0;
         clock_nanoseconds() < deadline && !env_is_cancelled(env);) {
        struct pollfd ready = {channel, unsent ? POLLIN | POLLOUT : POLLIN, 0};
        if (poll(&ready, 1, POLL_MILLISECONDS) <= 0) continue;
        ssize_t sent =
            ready.revents & POLLOUT ? send(channel, script, unsent, MSG_NOSIGNAL | MSG_DONTWAIT) : 0;
        if (sent > 0) script += sent;
        if (sent > 0 && !(unsent -= (size_t)sent)) shutdown(channel, SHUT_WR);
        ssize_t count = recv(channel, answer + length, room - 1 - length, MSG_DONTWAIT);
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) return !unsent;
        if (count > 0) length += (size_t)count;
    }
    return false;
}

/* They come as ((name 5) (other (- 3))). */
static bool read_values(struct env *env, const char *at, num *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        at += strspn(at, "() \r\n");
        at = skip_spaces(at + strcspn(at, " \r\n"));
        bool negative = strncmp(at, "(- ", 3) == 0;
        at += negative ? 3 : 0;
        size_t digits = strspn(at, "0123456789");
        if (!digits || at[digits] != ')') return false;
        values[i] = num_from_digits(env, at, digits);
        if (negative) values[i] = num_sub(env, NUM(0), values[i]);
        at += digits;
    }
    return true;
}

enum z3_answer z3_ask(struct env *env, const char *script, uint64_t deadline, num *values, size_t count) {
    uint64_t now = clock_nanoseconds(), seconds = (deadline > now ? deadline - now : 0) / ONE_SECOND + 2;
    size_t megabytes = env_memory_limit(env) >> 20;
    /* Its own time limit ends it even if this process is killed first. */
    const char *arguments[] = {
        "z3",
        "-in",
        "-smt2",
        format(env, "-T:%llu", (unsigned long long)seconds),
        format(env, "-memory:%zu", megabytes < LEAST_MEGABYTES ? LEAST_MEGABYTES : megabytes),
        NULL};
    size_t room = LEAST_ANSWER + count * strlen(script); /* each value may be as long as a constant */
    char *answer = arena_array(&env->scratch, room, 1), cause[128];
    pid_t child = 0;
    int channel = -1, error = start((char *const *)arguments, &child, &channel);
    if (error == ENOENT) env_fail(env, NIMBER_NO_THEORY, "the program z3 is not installed");
    if (error)
        env_fail(env, NIMBER_NO_THEORY, "z3 could not be started: %s",
                 strerror_r(error, cause, sizeof cause));
    bool ended = converse(env, channel, script, deadline, answer, room);
    if (!ended) kill(child, SIGKILL);
    close(channel);
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
    env_check(env);
    if (ended && strncmp(answer, "unsat\n", strlen("unsat\n")) == 0) return Z3_UNSAT;
    if (ended && strncmp(answer, "sat\n", strlen("sat\n")) == 0 &&
        read_values(env, answer + strlen("sat\n"), values, count))
        return Z3_SAT;
    if (!ended && clock_nanoseconds() >= deadline) return Z3_LATE;
    if (strncmp(answer, "sat\n", strlen("sat\n")) == 0)
        env_fail(env, NIMBER_NO_THEORY,
                 "z3 found an exception that could not be read, so the law may be false");
    env_fail(env, NIMBER_NO_THEORY, "z3 answered \"%.*s\"",
             (int)strnlen(answer, strcspn(answer, "\r\n") < 80 ? strcspn(answer, "\r\n") : 80), answer);
}

bool z3_satisfies(struct env *env, const char *script, uint64_t deadline, num *values, size_t count) {
    enum z3_answer answer = z3_ask(env, script, deadline, values, count);
    if (answer == Z3_LATE) env_fail(env, NIMBER_NO_THEORY, "z3 ran out of time");
    return answer == Z3_SAT;
}
