/* The progress line of a long run, on standard error if that is a terminal. */
#include <time.h>

#include "cli.h"
#include "system.h"

enum { BAR = 20 };

static struct {
    bool shown, held;
    double time, rate;
    uint64_t done;
} last;

/* The rate is smoothed, and recent, since later heaps may cost more. */
static void show(uint64_t done, uint64_t total, const char *what) {
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    double now = (double)clock.tv_sec + (double)clock.tv_nsec / 1e9;
    double rate = last.shown && done > last.done ? (double)(done - last.done) / (now - last.time) : 0;
    last.rate = last.shown && last.rate > 0 ? 0.8 * last.rate + 0.2 * rate : rate;
    last.shown = true;
    last.time = now;
    last.done = done;
    int filled = total ? (int)(BAR * (double)done / (double)total) : 0;
    (void)fputs("\r\033[K", stderr);
    if (total) (void)fprintf(stderr, "[%-*.*s] ", BAR, filled, "####################");
    (void)fprintf(stderr, "%llu %s", (unsigned long long)done, what);
    if (last.rate > 0) (void)fprintf(stderr, _(", %.0f a second"), last.rate);
    double left = total > done && last.rate > 0 ? (double)(total - done) / last.rate : 0;
    if (left > 0 && left < 1e9)
        (void)fprintf(stderr, _(", %ld:%02ld:%02ld left"), (long)left / 3600, (long)left / 60 % 60,
                      (long)left % 60);
}

void clear_progress(void) {
    if (last.shown) (void)fputs("\r\033[K", stderr);
    last.shown = false;
}

void hold_progress(bool held) {
    clear_progress();
    last.held = held;
}

/* Rows that come slowly must not wait in the buffer. */
static void on_progress(void *context, uint64_t done, uint64_t total, const char *what) {
    if (!flush_output()) nimber_cancel(context);
    if (what && !last.held && is_terminal(stderr)) show(done, total, what);
}

void watch_progress(const struct cli *cli) { nimber_watch(cli->context, on_progress, cli->context); }

void begin_long_runs(const struct cli *cli) {
    if (!cli->option[OPTION_TIME]) nimber_set(cli->context, "time", "none");
    watch_progress(cli);
}
