/* Work that threads share. These also run under ThreadSanitizer, whose report fails the command. */
#include <sched.h>

#include "base/platform.h"
#include "support.h"

TEST(threads_change_no_value) {
    static const char *const tables[] = {"0.6 0..25000", "grundy 0..60000", "0.007 0..16000",
                                         "0.5576052130505355124652 0..8600", "0.76 0..11000"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        struct run alone = shell("nimber table %s --summary --threads 1", tables[i]),
                   shared = shell("nimber table %s --summary --threads 4", tables[i]);
        CHECK(alone.status == 0 && shared.status == 0 && strcmp(alone.out, shared.out) == 0, "%s: %s",
              tables[i], shared.err);
    }
}

TEST(threads_end_at_a_limit) {
    assert_int_equal(
        shell("nimber period 0.6 --threads 4 --time 2 --checkpoint limited --save-every 0.1").status, 3);
    assert_int_equal(shell("timeout --preserve-status -s INT 2 nimber period 0.007 --threads 4").status, 130);
}

TEST(threads_share_a_board) {
    OK(nimber_set(context, "threads", "3"));
    first_wins("cram 5x7", NIMBER_VALUE);
    assert_string_equal(grundy_text(), "1");
    first_wins("queens 8x8", NIMBER_VALUE);
    assert_string_equal(grundy_text(), "3");
}

#ifdef __linux__
static void *wait_for(void *lock) {
    pthread_mutex_lock(lock);
    pthread_mutex_unlock(lock);
    return NULL;
}
#endif

TEST(a_new_thread_may_run_wherever_its_maker_may) {
#ifdef __linux__
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_t thread;
    cpu_set_t before, own, its;
    assert_int_equal(sched_getaffinity(0, sizeof before, &before), 0);
    pthread_mutex_lock(&lock);
    assert_int_equal(platform_start_thread(&thread, wait_for, &lock), 0);
    assert_int_equal(pthread_getaffinity_np(thread, sizeof its, &its), 0);
    pthread_mutex_unlock(&lock);
    pthread_join(thread, NULL);
    assert_int_equal(sched_getaffinity(0, sizeof own, &own), 0);
    assert_true(CPU_EQUAL(&its, &before) && CPU_EQUAL(&own, &before));
#else
    skip();
#endif
}

RUN_TESTS(CASE(threads_share_a_board), CASE(a_new_thread_may_run_wherever_its_maker_may),
          CASE(threads_change_no_value), CASE(threads_end_at_a_limit))
