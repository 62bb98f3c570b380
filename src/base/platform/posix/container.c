#include "base/platform/posix/container.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 1024 };

void read_limits(const char *folder, const char *name, uint64_t *numbers, size_t count) {
    char text[3 * PATH_SIZE], *at = text;
    (void)snprintf(text, sizeof text, "%s/%s", folder, name);
    FILE *file = fopen(text, "re");
    if (!file || !fgets(text, sizeof text, file) || *text == '-') *text = '\0';
    if (file) (void)fclose(file);
    for (size_t i = 0; i < count; i++) numbers[i] = strtoull(at, &at, 10);
}

/* The files of both versions of control groups. A process past memory.high is slowed to a crawl. */
static void lower_to_folder(struct quota *quota, const char *folder) {
    static const char *const memory_files[] = {"memory.max", "memory.high", "memory.limit_in_bytes"};
    uint64_t numbers[2];
    for (size_t i = 0; i < COUNT_OF(memory_files); i++) {
        read_limits(folder, memory_files[i], numbers, 1);
        lower(&quota->memory, numbers[0]);
    }
    read_limits(folder, "cpu.max", numbers, 2);
    if (!numbers[0]) read_limits(folder, "cpu.cfs_quota_us", numbers, 1);
    if (numbers[0] && !numbers[1]) read_limits(folder, "cpu.cfs_period_us", numbers + 1, 1);
    if (numbers[1]) lower(&quota->cores, (numbers[0] + numbers[1] - 1) / numbers[1]);
}

/* Each line is number:controllers:group. A group is bound by its own limits and by its ancestors'. */
struct quota container_quota(const char *groups, const char *mount) {
    struct quota quota = {SIZE_MAX, SIZE_MAX};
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
            lower_to_folder(&quota, folder);
        }
    }
    if (file) (void)fclose(file);
    return quota;
}
