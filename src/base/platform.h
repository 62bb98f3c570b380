/* All that the library asks of the operating system, apart from the C library and pthreads' locks. Each
 * system has a folder in platform/. Paths are UTF-8. A function that returns an int gives an errno, or 0. */
#ifndef BASE_PLATFORM_H
#define BASE_PLATFORM_H

#include <pthread.h>

#include "base/env.h"

/* The least of the physical memory, the container's limit and what is left of the resource limits, in bytes.
 */
size_t machine_memory(void);

/* The cores that the process may run on, and that the container's quota keeps busy. */
unsigned machine_cores(void);

/* The kernel that is asked for if this processor has it; for KERNEL_AUTO, the best that it has. */
enum kernel machine_kernel(enum kernel wanted);

/* A hint for a block that is read at random. */
void machine_use_huge_pages(void *block, size_t size);

/* The thread gets no signals, so that these still go to the program's own. */
int platform_start_thread(pthread_t *thread, void *(*work)(void *data), void *data);
void platform_yield(void);

/* A function of a shared library, which stays loaded; NULL if either is missing. */
void *platform_function(const char *library, const char *name);

/* Runs a program from the PATH with no shell, and drops its errors. Its output goes to the zeroed `room`
 * bytes. ETIMEDOUT says that it was ended at the deadline or by cancelling, EPIPE that it left input unread,
 * and ENOTSUP that this system can run none. */
int platform_run(struct env *env, const char *const *arguments, const char *input, uint64_t deadline,
                 char *output, size_t room);

/* How a program's run went. */
struct outcome_of_run {
    enum { RUN_ENDED, RUN_LATE, RUN_FLOODED } kind;
    int status, signal; /* if it ended; the second is 0 unless one ended it */
    size_t length;      /* of its output */
};

/* Runs a program as a judge does, with its input in a file and its errors dropped. It is ended, with whatever
 * it has started, at the deadline, on cancelling, or once its output fills the room. */
int platform_judge(struct env *env, const char *const *arguments, const char *input, uint64_t deadline,
                   char *output, size_t room, struct outcome_of_run *outcome);

int platform_make_folder(const char *path);

struct span {
    void *bytes;
    size_t size;
};

struct file_status {
    bool ordinary;
    bool stream; /* a pipe, a device or the process's own output, none of which can be read back */
    uint64_t size, stamp;
};

int platform_examine(const char *path, struct file_status *status);

/* Fills the spans in turn from that offset in the file. */
int platform_read(const char *path, uint64_t offset, const struct span *spans, size_t count);

/* A file is first written to a draft. One that has lain so long was left by a kill, and the next write
 * removes it. */
#define DRAFT_NAME "%s.nimber-%u.tmp"
enum { DRAFT_SECONDS = 600, SWEPT_DRAFTS = 16 };

/* Makes the spans the content of what the path leads to. With NULL for them, it only tries whether it could.
 */
int platform_write(const char *path, const struct span *spans, size_t count);

const char *platform_error(int error);

/* As memmem(), in linear time. */
const char *platform_find(const char *text, size_t size, const char *sought, size_t length);

#endif
