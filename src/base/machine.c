#include "base/machine.h"

#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PATH_SIZE = 1024, LEAST_MEMORY = 128 << 10 };

static void lower(size_t *limit, uint64_t bound) {
    if (bound && bound < *limit) *limit = (size_t)bound;
}

/* The numbers that begin a file. One that is missing, or is "max" or -1, is 0. */
static void read_numbers(const char *folder, const char *name, uint64_t *numbers, size_t count) {
    char text[3 * PATH_SIZE], *at = text;
    (void)snprintf(text, sizeof text, "%s/%s", folder, name);
    FILE *file = fopen(text, "re");
    if (!file || !fgets(text, sizeof text, file) || *text == '-') *text = '\0';
    if (file) (void)fclose(file);
    for (size_t i = 0; i < count; i++) numbers[i] = strtoull(at, &at, 10);
}

/* The files of both versions of control groups. A process past memory.high is slowed to a crawl. */
static void lower_to_folder(struct allowance *allowance, const char *folder) {
    static const char *const memory_files[] = {"memory.max", "memory.high", "memory.limit_in_bytes"};
    uint64_t numbers[2];
    for (size_t i = 0; i < COUNT_OF(memory_files); i++) {
        read_numbers(folder, memory_files[i], numbers, 1);
        lower(&allowance->memory, numbers[0]);
    }
    read_numbers(folder, "cpu.max", numbers, 2);
    if (!numbers[0]) read_numbers(folder, "cpu.cfs_quota_us", numbers, 1);
    if (numbers[0] && !numbers[1]) read_numbers(folder, "cpu.cfs_period_us", numbers + 1, 1);
    if (numbers[1]) lower(&allowance->cores, (numbers[0] + numbers[1] - 1) / numbers[1]);
}

/* Each line is number:controllers:group. A group is bound by its own limits and by its ancestors'. */
struct allowance container_allowance(const char *groups, const char *mount) {
    struct allowance allowance = {SIZE_MAX, SIZE_MAX};
    FILE *file = fopen(groups, "re");
    for (char line[PATH_SIZE], folder[2 * PATH_SIZE]; file && fgets(line, sizeof line, file);) {
        char *group = line;
        strsep(&group, ":");
        const char *controllers = strsep(&group, ":");
        if (!group || (*controllers && !strstr(controllers, "cpu") && !strstr(controllers, "memory")))
            continue;
        for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
            *end = '\0';
            (void)snprintf(folder, sizeof folder, "%s/%s%s", mount, controllers, group);
            lower_to_folder(&allowance, folder);
        }
    }
    if (file) (void)fclose(file);
    return allowance;
}

static struct allowance own_allowance(void) {
    return container_allowance("/proc/self/cgroup", "/sys/fs/cgroup");
}

unsigned machine_cores(void) {
    cpu_set_t allowed;
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    size_t cores = online > 0 ? (size_t)online : 1;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) lower(&cores, (uint64_t)CPU_COUNT(&allowed));
    lower(&cores, own_allowance().cores);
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
    read_numbers("/proc/self", "statm", taken, FIELDS);
    struct rlimit bound;
    if (getrlimit(RLIMIT_AS, &bound) == 0) lower_to_resource(&limit, bound, taken[ALL_PAGES] * page_size);
    if (getrlimit(RLIMIT_DATA, &bound) == 0) lower_to_resource(&limit, bound, taken[DATA_PAGES] * page_size);
    lower(&limit, own_allowance().memory);
    return limit;
}

enum kernel machine_kernel(enum kernel wanted) {
#ifdef __x86_64__
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"),
         avx512 = avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi");
    if (avx512 && (wanted == KERNEL_AUTO || wanted == KERNEL_AVX512)) return KERNEL_AVX512;
    if (avx2 && (wanted == KERNEL_AUTO || wanted == KERNEL_AVX2)) return KERNEL_AVX2;
#endif
    return wanted == KERNEL_PLAIN ? KERNEL_PLAIN : KERNEL_PORTABLE;
}

/* The whole pages round it, so that the mapping stays one piece and can still be moved. */
void machine_use_huge_pages(void *block, size_t size) {
    size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    (void)madvise((char *)block - lead, size + lead, MADV_HUGEPAGE);
}
