#include "base/machine.h"

#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PATH_SIZE = 1024 };

static void lower(size_t *limit, uint64_t bound) {
    if (bound && bound < *limit) *limit = (size_t)bound;
}

/* 0 if the file is missing or says "max". */
static uint64_t number_in_file(const char *path) {
    char line[32];
    FILE *file = fopen(path, "re");
    if (!file) return 0;
    uint64_t number = fgets(line, sizeof line, file) ? strtoull(line, NULL, 10) : 0;
    (void)fclose(file);
    return number;
}

/* A control group is bound by its own limit and by each of its ancestors'. */
static void lower_to_group(size_t *limit, const char *root, char *group, const char *name) {
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        char path[2 * PATH_SIZE];
        *end = '\0';
        (void)snprintf(path, sizeof path, "%s%s/%s", root, group, name);
        lower(limit, number_in_file(path));
    }
}

static void lower_to_container(size_t *limit) {
    char line[PATH_SIZE];
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file) return;
    while (fgets(line, sizeof line, file)) {
        char *version_1 = strstr(line, ":memory:");
        if (version_1)
            lower_to_group(limit, "/sys/fs/cgroup/memory", version_1 + 8, "memory.limit_in_bytes");
        else if (strncmp(line, "0::", 3) == 0)
            lower_to_group(limit, "/sys/fs/cgroup", line + 3, "memory.max");
    }
    (void)fclose(file);
}

unsigned machine_cores(void) {
    cpu_set_t allowed;
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    size_t cores = online > 0 ? (size_t)online : 1;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) lower(&cores, (uint64_t)CPU_COUNT(&allowed));
    char line[64], *end;
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (file && fgets(line, sizeof line, file)) {
        uint64_t quota = strtoull(line, &end, 10), interval = strtoull(end, NULL, 10);
        if (interval) lower(&cores, (quota + interval - 1) / interval);
    }
    if (file) (void)fclose(file);
    return (unsigned)cores;
}

size_t machine_memory(void) {
    size_t limit = SIZE_MAX / 2;
    long pages = sysconf(_SC_PHYS_PAGES), page_size = sysconf(_SC_PAGESIZE);
    if (pages > 0 && page_size > 0) lower(&limit, (uint64_t)pages * (uint64_t)page_size);
    struct rlimit resource;
    if (getrlimit(RLIMIT_AS, &resource) == 0) lower(&limit, resource.rlim_cur);
    if (getrlimit(RLIMIT_DATA, &resource) == 0) lower(&limit, resource.rlim_cur);
    lower_to_container(&limit);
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
