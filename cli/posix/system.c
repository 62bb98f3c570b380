#include "system.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli.h"

/* The last is the one that mpirun and Slurm pass on with no kill behind it. */
static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGUSR1};
static sigset_t held;

/* nohup's wish to ignore a hangup stands. A closed pipe or an oversized file shows up as a failed write. */
void system_begin(void (*on_ending)(int number)) {
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction inherited;
        sigaction(endings[i], NULL, &inherited);
        if (endings[i] != SIGHUP || inherited.sa_handler != SIG_IGN)
            sigaction(endings[i], &(struct sigaction){.sa_handler = on_ending}, NULL);
    }
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

void system_end(void) {
    for (size_t i = 0; i < COUNT_OF(endings); i++) (void)signal(endings[i], SIG_IGN);
}

void hold_endings(void) {
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGTERM);
    sigaddset(&held, SIGUSR1);
    if (signal(SIGHUP, SIG_DFL) == SIG_IGN) (void)signal(SIGHUP, SIG_IGN); /* there is nothing to save */
    pthread_sigmask(SIG_BLOCK, &held, NULL);
}

int await_ending(void) {
    int number = 0;
    sigwait(&held, &number);
    return number;
}

ptrdiff_t system_read(int file, char *bytes, size_t room, bool wait) {
    while (!interrupted()) {
        int ready = poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, wait ? -1 : 0);
        ssize_t count = ready > 0 ? read(file, bytes, room) : ready;
        if (count >= 0 || (errno != EINTR && errno != EAGAIN)) return count;
    }
    return -1;
}

bool is_also_output(int file) {
    struct stat input, output;
    return fstat(file, &input) == 0 && fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(input.st_mode) &&
           input.st_dev == output.st_dev && input.st_ino == output.st_ino;
}

bool is_terminal(FILE *stream) { return isatty(fileno(stream)); }

const char *system_language(void) { return NULL; }
