#include "measure.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, by_size);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

void give_up(const char *what) {
    (void)fprintf(stderr, "benchmark failed: %s\n", what);
    exit(1);
}

struct cost run(const char *const *command, const char *input, const char *output) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, input, O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    pid_t child;
    int status;
    struct rusage usage;
    (void)fflush(stdout);
    double start = now();
    require(posix_spawnp(&child, command[0], &files, NULL, (char *const *)command, environ) == 0, command[0]);
    require(wait4(child, &status, 0, &usage) == child && status == 0, command[0]);
    double seconds = now() - start;
    posix_spawn_file_actions_destroy(&files);
    return (struct cost){seconds, 1024.0 * (double)usage.ru_maxrss};
}

double run_until(const char *const *command, const char *start) {
    int ends[2];
    require(pipe(ends) == 0, "a pipe");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
    pid_t child;
    double began = now();
    require(posix_spawnp(&child, command[0], &files, NULL, (char *const *)command, environ) == 0, command[0]);
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    char line[512];
    do require(output && fgets(line, sizeof line, output), start);
    while (strncmp(line, start, strlen(start)) != 0);
    double seconds = now() - began;
    require(kill(child, SIGKILL) == 0 && waitpid(child, NULL, 0) == child && fclose(output) == 0, command[0]);
    posix_spawn_file_actions_destroy(&files);
    return seconds;
}

const char *first_line(const char *path) {
    static char line[4096];
    FILE *file = fopen(path, "r");
    require(file && fgets(line, sizeof line, file) && fclose(file) == 0, path);
    return line;
}
