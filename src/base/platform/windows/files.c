/* Files. */
#include <stdio.h>

#include "base/num.h"
#include "base/platform.h"
#include "base/platform/windows/wide.h"

enum { MOST_AT_ONCE = 1 << 30 };

static HANDLE open_path(const char *path, DWORD access, DWORD making) {
    wchar_t wide[LONGEST_PATH];
    return widen(path, wide, LONGEST_PATH)
               ? CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                             making, access ? FILE_ATTRIBUTE_NORMAL : FILE_FLAG_BACKUP_SEMANTICS, NULL)
               : INVALID_HANDLE_VALUE;
}

int platform_make_folder(const char *path) {
    wchar_t wide[LONGEST_PATH];
    return (widen(path, wide, LONGEST_PATH) && CreateDirectoryW(wide, NULL)) || last_errno() == EEXIST
               ? 0
               : last_errno();
}

struct found {
    BY_HANDLE_FILE_INFORMATION about;
    bool on_disk;
    HANDLE output; /* the process's own, if that goes to this file */
};

static uint64_t joined(DWORD high, DWORD low) { return (uint64_t)high << 32 | low; }
static uint64_t index_of(const BY_HANDLE_FILE_INFORMATION *about) {
    return joined(about->nFileIndexHigh, about->nFileIndexLow);
}

static int find(const char *path, struct found *found) {
    HANDLE file = open_path(path, 0, OPEN_EXISTING);
    *found = (struct found){0};
    if (file == INVALID_HANDLE_VALUE) return last_errno();
    found->on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found->about);
    CloseHandle(file);
    for (DWORD which = STD_ERROR_HANDLE; found->on_disk && which <= STD_OUTPUT_HANDLE; which++) {
        BY_HANDLE_FILE_INFORMATION own;
        if (GetFileInformationByHandle(GetStdHandle(which), &own) &&
            own.dwVolumeSerialNumber == found->about.dwVolumeSerialNumber &&
            index_of(&own) == index_of(&found->about))
            found->output = GetStdHandle(which);
    }
    return 0;
}

int platform_examine(const char *path, struct file_status *status) {
    struct found found;
    int error = find(path, &found);
    const BY_HANDLE_FILE_INFORMATION *about = &found.about;
    uint64_t size = joined(about->nFileSizeHigh, about->nFileSizeLow);
    const num marks[] = {NUM(size), NUM(about->dwVolumeSerialNumber),
                         NUM(about->ftLastWriteTime.dwHighDateTime),
                         NUM(about->ftLastWriteTime.dwLowDateTime)};
    *status = (struct file_status){found.on_disk && !(about->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY),
                                   !found.on_disk || found.output, size,
                                   nums_hash(marks, COUNT_OF(marks), index_of(about))};
    return error;
}

static int transfer(HANDLE file, const struct span *spans, size_t count, bool writing) {
    for (const struct span *span = spans; span < spans + count; span++)
        for (char *at = span->bytes, *end = at + span->size; at < end;) {
            DWORD moved = 0, wanted = end - at < MOST_AT_ONCE ? (DWORD)(end - at) : MOST_AT_ONCE;
            if (!(writing ? WriteFile(file, at, wanted, &moved, NULL)
                          : ReadFile(file, at, wanted, &moved, NULL)))
                return last_errno();
            if (!moved) return EIO;
            at += moved;
        }
    return 0;
}

int platform_read(const char *path, uint64_t offset, const struct span *spans, size_t count) {
    HANDLE file = open_path(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) return last_errno();
    int error = SetFilePointerEx(file, (LARGE_INTEGER){.QuadPart = (LONGLONG)offset}, NULL, FILE_BEGIN)
                    ? transfer(file, spans, count, false)
                    : last_errno();
    CloseHandle(file);
    return error;
}

static int write_out(const char *path, DWORD making, const struct span *spans, size_t count) {
    HANDLE file = open_path(path, GENERIC_WRITE, making);
    if (file == INVALID_HANDLE_VALUE) return last_errno();
    int error = spans ? transfer(file, spans, count, true) : 0;
    if (!error && GetFileType(file) == FILE_TYPE_DISK && !(SetEndOfFile(file) && FlushFileBuffers(file)))
        error = last_errno();
    CloseHandle(file);
    return error;
}

/* A virus scanner may hold either file for a moment. */
static int replace(const wchar_t *draft, const wchar_t *path) {
    for (int tries = 20; !MoveFileExW(draft, path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         Sleep(50))
        if (last_errno() != EACCES || !--tries) return last_errno();
    return 0;
}

static bool name_draft(char draft[LONGEST_PATH], const char *path, unsigned number) {
    return snprintf(draft, LONGEST_PATH, DRAFT_NAME, path, number) < LONGEST_PATH;
}

/* A file's time counts in ten-millionths of a second. */
static void remove_old_drafts(const char *path) {
    char draft[LONGEST_PATH];
    wchar_t wide[LONGEST_PATH];
    struct found found;
    FILETIME now, *written = &found.about.ftLastWriteTime;
    GetSystemTimeAsFileTime(&now);
    uint64_t oldest = joined(now.dwHighDateTime, now.dwLowDateTime) - (uint64_t)DRAFT_SECONDS * 10000000;
    for (unsigned number = 0; number < SWEPT_DRAFTS && name_draft(draft, path, number); number++)
        if (!find(draft, &found) && joined(written->dwHighDateTime, written->dwLowDateTime) < oldest &&
            widen(draft, wide, LONGEST_PATH))
            DeleteFileW(wide);
}

/* As on POSIX: the draft is on the disk before the old content goes, and a link is kept. */
static int write_by_draft(const char *path, bool linked, const struct span *spans, size_t count) {
    char draft[LONGEST_PATH];
    wchar_t from[LONGEST_PATH], to[LONGEST_PATH];
    int error = EEXIST;
    remove_old_drafts(path);
    for (unsigned number = 0; error == EEXIST; number++) {
        if (!name_draft(draft, path, number)) return ENAMETOOLONG;
        error = write_out(draft, CREATE_NEW, spans, count);
    }
    if (!widen(draft, from, LONGEST_PATH) || !widen(path, to, LONGEST_PATH)) return error;
    DWORD attributes = GetFileAttributesW(to);
    linked |= attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
    if (!error && spans && linked && (error = write_out(path, OPEN_ALWAYS, spans, count))) return error;
    if (!error && spans && !linked && !(error = replace(from, to))) return 0;
    DeleteFileW(from);
    return error;
}

int platform_write(const char *path, const struct span *spans, size_t count) {
    struct found old;
    int error = find(path, &old);
    if (error) return error == ENOENT ? write_by_draft(path, false, spans, count) : error;
    if (old.output) return spans ? transfer(old.output, spans, count, true) : 0;
    if (!old.on_disk) return spans ? write_out(path, OPEN_EXISTING, spans, count) : 0;
    if (old.about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) return EISDIR;
    if (old.about.dwFileAttributes & FILE_ATTRIBUTE_READONLY) return EACCES;
    return write_by_draft(path, old.about.nNumberOfLinks > 1, spans, count);
}
