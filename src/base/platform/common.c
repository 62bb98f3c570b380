/* What is the same on every system. */
#include <errno.h>
#include <string.h>
#include <time.h>

#include "base/platform.h"

uint64_t clock_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * ONE_SECOND + (uint64_t)now.tv_nsec;
}

enum kernel machine_kernel(enum kernel wanted) {
#ifdef __x86_64__
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"),
         avx512 = avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                  __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512bitalg") &&
                  __builtin_cpu_supports("gfni");
    if (avx512 && (wanted == KERNEL_AUTO || wanted == KERNEL_AVX512)) return KERNEL_AVX512;
    if (avx2 && (wanted == KERNEL_AUTO || wanted == KERNEL_AVX2)) return KERNEL_AVX2;
#endif
    return wanted == KERNEL_PLAIN ? KERNEL_PLAIN : KERNEL_PORTABLE;
}

/* The system's own translations would need a locale, so the usual errors are worded here. */
const char *platform_error(int error) {
    switch (error) {
    case ENOENT: return _("No such file or directory");
    case EACCES: return _("Permission denied");
    case EPERM: return _("Operation not permitted");
    case EISDIR: return _("Is a directory");
    case ENOTDIR: return _("Not a directory");
    case EEXIST: return _("File exists");
    case ENOSPC: return _("No space left on device");
    case EROFS: return _("Read-only file system");
    case EFBIG: return _("File too large");
    case ENAMETOOLONG: return _("File name too long");
    case ELOOP: return _("Too many levels of symbolic links");
    case EPIPE: return _("Broken pipe");
    case EIO: return _("Input/output error");
    case EBADF: return _("Bad file descriptor");
    case ENOEXEC: return _("Exec format error");
    default: return strerror(error);
    }
}

/* The memmem() of glibc and musl takes linear time. Elsewhere it does not, or is missing: Karp and Rabin's
 * rolling hash. */
const char *platform_find(const char *text, size_t size, const char *sought, size_t length) {
#if defined __linux__ || defined __EMSCRIPTEN__
    return memmem(text, size, sought, length);
#else
    const uint64_t base = 0x9E3779B97F4A7C15;
    uint64_t wanted = 0, window = 0, power = 1;
    for (size_t i = 0; i < length && length <= size; i++, power *= base) {
        wanted = wanted * base + (uint8_t)sought[i];
        window = window * base + (uint8_t)text[i];
    }
    for (size_t i = 0; i + length <= size; i++) {
        if (window == wanted && memcmp(text + i, sought, length) == 0) return text + i;
        if (i + length < size) window = window * base + (uint8_t)text[i + length] - power * (uint8_t)text[i];
    }
    return NULL;
#endif
}
