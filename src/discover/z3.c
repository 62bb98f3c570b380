#include "discover/z3.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/scan.h"

enum {
    LEAST_ANSWER = 1 << 14,
    POLL_MILLISECONDS = 20,
    OWN_MEGABYTES = 24, /* z3's code and stack, which its own limit does not count */
    LEAST_MEGABYTES = 24,
    LEAST_VERSION = 40812 /* 4.8.12, the oldest that the tests have run on */
};

/* Returns an errno, or 0. A socket, unlike a pipe, can be written without the risk of SIGPIPE. */
static int start(char *const *arguments, pid_t *child, int *channel) {
    int ends[2];
    posix_spawn_file_actions_t files;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return errno;
    int error = posix_spawn_file_actions_init(&files);
    if (!error) {
        for (int file = STDIN_FILENO; file <= STDOUT_FILENO && !error; file++)
            error = posix_spawn_file_actions_adddup2(&files, ends[1], file);
        if (!error) error = posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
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

/* z3 gets what the library has left of the limit. */
static size_t spare_megabytes(struct env *env) {
    size_t limit = env_memory_limit(env),
           spare = limit > env->memory_used ? (limit - env->memory_used) >> 20 : 0;
    if (spare < OWN_MEGABYTES + LEAST_MEGABYTES)
        env_fail(env, NIMBER_NO_THEORY, "z3 needs %d MiB, and the memory limit leaves %zu",
                 OWN_MEGABYTES + LEAST_MEGABYTES, spare);
    return spare - OWN_MEGABYTES;
}

/* Its output, or NULL if that did not end in time. */
static const char *run(struct env *env, const char *script, uint64_t deadline, size_t room) {
    uint64_t now = clock_nanoseconds(), seconds = (deadline > now ? deadline - now : 0) / ONE_SECOND + 2;
    char *answer = arena_array(&env->scratch, room, 1), cause[128];
    /* Its own time limit ends it even if this process is killed first. */
    const char *arguments[] = {"z3",
                               "-in",
                               "-smt2",
                               format(env, "-T:%llu", (unsigned long long)seconds),
                               format(env, "-memory:%zu", spare_megabytes(env)),
                               NULL};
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
    if (!ended && clock_nanoseconds() < deadline)
        env_fail(env, NIMBER_NO_THEORY, "z3 ended before it had read the question");
    return ended ? answer : NULL;
}

static const char *next_line(const char *at) { return skip_spaces(at + strcspn(at, "\r\n")); }

static bool line_is(const char *at, const char *word) { return word_is(at, strcspn(at, "\r\n"), word); }

static _Noreturn void refuse(struct env *env, const char *answer) {
    size_t length = strcspn(answer, "\r\n");
    if (!length)
        env_fail(env, NIMBER_NO_THEORY, "z3 ended with no answer, as it does when its memory runs out");
    env_fail(env, NIMBER_NO_THEORY, "z3 answered \"%.*s\"", length < 80 ? (int)length : 80, answer);
}

/* It comes first, as (:version "4.8.12"). */
static const char *past_version(struct env *env, const char *answer) {
    static const char opening[] = "(:version \"";
    if (strncmp(answer, opening, strlen(opening)) != 0) refuse(env, answer);
    char *at = (char *)answer + strlen(opening);
    unsigned long version = 0;
    for (int part = 0; part < 3; part++, at += *at == '.') version = 100 * version + strtoul(at, &at, 10);
    if (version < LEAST_VERSION)
        env_fail(env, NIMBER_NO_THEORY, "this z3 is older than 4.8.12, and is not trusted");
    return next_line(answer);
}

enum z3_answer z3_ask(struct env *env, const char *script, uint64_t deadline, num *values, size_t count) {
    size_t room = LEAST_ANSWER + count * strlen(script); /* each value may be as long as a constant */
    const char *answer = run(env, format(env, "(get-info :version)\n%s", script), deadline, room);
    if (!answer) return Z3_LATE;
    answer = past_version(env, answer);
    if (line_is(answer, "unsat")) return Z3_UNSAT;
    if (line_is(answer, "unknown")) return Z3_UNKNOWN;
    if (!line_is(answer, "sat")) refuse(env, answer);
    if (!read_values(env, next_line(answer), values, count))
        env_fail(env, NIMBER_NO_THEORY,
                 "z3 found an exception that could not be read, so the law may be false");
    return Z3_SAT;
}

void z3_give_up(struct env *env, enum z3_answer answer) {
    env_fail(env, NIMBER_NO_THEORY, answer == Z3_LATE ? "z3 ran out of time" : "z3 answered \"unknown\"");
}

bool z3_satisfies(struct env *env, const char *script, uint64_t deadline, num *values, size_t count) {
    enum z3_answer answer = z3_ask(env, script, deadline, values, count);
    if (answer >= Z3_LATE) z3_give_up(env, answer);
    return answer == Z3_SAT;
}
