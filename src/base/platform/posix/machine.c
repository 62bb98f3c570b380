/* Memory, cores, threads and libraries. Only Linux has more to say than POSIX does. */
#include <dlfcn.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/platform.h"
#include "base/platform/posix/container.h"

enum { LEAST_MEMORY = 128 << 10 };

static struct quota own_quota(void) { return container_quota("/proc/self/cgroup", "/sys/fs/cgroup"); }

unsigned machine_cores(void) {
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    size_t cores = online > 0 ? (size_t)online : 1;
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) lower(&cores, (uint64_t)CPU_COUNT(&allowed));
#endif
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

/* The whole pages round it, so that the mapping stays one piece and can still be moved. */
void machine_use_huge_pages(void *block, size_t size) {
#ifdef __linux__
    size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    enum {
        COLLAPSE = 25
    }; /* for the pages that are there already, from Linux 6.1; glibc 2.36 has no name for it */
    (void)madvise((char *)block - lead, size + lead, MADV_HUGEPAGE);
    (void)madvise((char *)block - lead, size + lead, COLLAPSE);
#else
    (void)block, (void)size;
#endif
}

/* A scheduler that packs its tasks leaves a new thread to share its maker's core for longer than many jobs
 * last. So it is moved once, and is then free again. */
static void move_to_another_core(pthread_t thread IGNORED) {
#ifdef __linux__
    cpu_set_t allowed;
    int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    cpu_set_t others = allowed;
    CPU_CLR((size_t)own, &others);
    if (pthread_setaffinity_np(thread, sizeof others, &others) == 0)
        (void)pthread_setaffinity_np(thread, sizeof allowed, &allowed);
#endif
}

int platform_start_thread(pthread_t *thread, void *(*work)(void *data), void *data) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(thread, NULL, work, data);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!error) move_to_another_core(*thread);
    return error;
}

void platform_yield(void) { sched_yield(); }

void *platform_function(const char *library, const char *name) {
    void *loaded = dlopen(library, RTLD_NOW);
    return loaded ? dlsym(loaded, name) : NULL;
}
