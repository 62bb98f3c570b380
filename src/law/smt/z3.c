#include "law/smt/z3.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/platform.h"
#include "text/scan.h"

enum {
    LEAST_ANSWER = 1 << 14,
    OWN_MEGABYTES = 24, /* z3's code and stack, which its own limit does not count */
    LEAST_MEGABYTES = 24,
    LEAST_VERSION = 40812 /* 4.8.12, the oldest that the tests have run on */
};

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
        env_fail(env, NIMBER_NO_THEORY, _("z3 needs %d MiB, and the memory limit leaves %zu"),
                 OWN_MEGABYTES + LEAST_MEGABYTES, spare);
    return spare - OWN_MEGABYTES;
}

/* Its output, or NULL if that did not end in time. */
static const char *run(struct env *env, const char *script, uint64_t deadline, size_t room) {
    uint64_t now = clock_nanoseconds(), seconds = (deadline > now ? deadline - now : 0) / ONE_SECOND + 2;
    char *answer = arena_array(&env->scratch, room, 1);
    /* Its own time limit ends it even if this process is killed first. */
    const char *arguments[] = {"z3",
                               "-in",
                               "-smt2",
                               format(env, "-T:%llu", (unsigned long long)seconds),
                               format(env, "-memory:%zu", spare_megabytes(env)),
                               NULL};
    int error = platform_run(env, arguments, script, deadline, answer, room);
    env_check(env);
    if (error == ENOENT) env_fail(env, NIMBER_NO_THEORY, _("the program z3 is not installed"));
    if (error == ENOTSUP) env_fail(env, NIMBER_NO_THEORY, _("z3 could not be loaded in this browser"));
    if (error && error != ETIMEDOUT)
        env_fail(env, NIMBER_NO_THEORY, _("z3 could not be asked: %s"), platform_error(error));
    return error ? NULL : answer;
}

static const char *next_line(const char *at) { return skip_spaces(at + strcspn(at, "\r\n")); }

static bool line_is(const char *at, const char *word) { return word_is(at, strcspn(at, "\r\n"), word); }

static _Noreturn void refuse(struct env *env, const char *answer) {
    size_t length = strcspn(answer, "\r\n");
    if (!length)
        env_fail(env, NIMBER_NO_THEORY, _("z3 ended with no answer, as it does when its memory runs out"));
    env_fail(env, NIMBER_NO_THEORY, _("z3 answered \"%.*s\""), length < 80 ? (int)length : 80, answer);
}

/* It comes first, as (:version "4.8.12"). */
static const char *past_version(struct env *env, const char *answer) {
    static const char opening[] = "(:version \"";
    if (strncmp(answer, opening, strlen(opening)) != 0) refuse(env, answer);
    char *at = (char *)answer + strlen(opening);
    unsigned long version = 0;
    for (int part = 0; part < 3; part++, at += *at == '.') version = 100 * version + strtoul(at, &at, 10);
    if (version < LEAST_VERSION)
        env_fail(env, NIMBER_NO_THEORY, _("this z3 is older than 4.8.12, and is not trusted"));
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
                 _("z3 found an exception that could not be read, so the law may be false"));
    return Z3_SAT;
}

void z3_give_up(struct env *env, enum z3_answer answer) {
    env_fail(env, NIMBER_NO_THEORY,
             answer == Z3_LATE ? _("z3 ran out of time") : _("z3 answered \"unknown\""));
}

bool z3_satisfies(struct env *env, const char *script, uint64_t deadline, num *values, size_t count) {
    enum z3_answer answer = z3_ask(env, script, deadline, values, count);
    if (answer >= Z3_LATE) z3_give_up(env, answer);
    return answer == Z3_SAT;
}
