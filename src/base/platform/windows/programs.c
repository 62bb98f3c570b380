/* Running z3, and a contestant's program. Each is in a job, which ends with all that it has started when its
 * handle is closed, even if this process is killed. */
#include <stdlib.h>
#include <string.h>

#include "base/platform.h"
#include "base/platform/windows/wide.h"

enum { LONGEST_COMMAND = 32767, PIPE_BYTES = 1 << 20, POLL_MILLISECONDS = 20, STREAMS = 3 };

static SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};

/* The program's C library takes the line apart again. There, backslashes are doubled only before a quote. */
static bool join_arguments(const char *const *arguments, wchar_t *wide) {
    char line[LONGEST_COMMAND], *end = line;
    for (; *arguments; arguments++) {
        if (2 * strlen(*arguments) + 4 > (size_t)(line + sizeof line - end))
            return SetLastError(ERROR_INSUFFICIENT_BUFFER), false;
        *end++ = '"';
        for (const char *at = *arguments; *at; *end++ = *at++) {
            char next = at[strspn(at, "\\")];
            if (next == '"' || !next) *end++ = '\\';
        }
        *end++ = '"';
        *end++ = arguments[1] ? ' ' : '\0';
    }
    return widen(line, wide, LONGEST_COMMAND);
}

static HANDLE input_file(const char *input) {
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    if (!GetTempPathW(MAX_PATH, folder) || !GetTempFileNameW(folder, L"nim", 0, path))
        return INVALID_HANDLE_VALUE;
    HANDLE file =
        CreateFileW(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, &inherited,
                    CREATE_ALWAYS, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (WriteFile(file, input, (DWORD)strlen(input), &(DWORD){0}, NULL) &&
        SetFilePointer(file, 0, NULL, FILE_BEGIN) == 0)
        return file;
    CloseHandle(file);
    return INVALID_HANDLE_VALUE;
}

/* It gets the three streams, and no other handle. */
static int start(const wchar_t *program, const char *const *arguments, HANDLE *streams, HANDLE job,
                 HANDLE *child) {
    wchar_t line[LONGEST_COMMAND];
    _Alignas(16) char attributes[256];
    STARTUPINFOEXW startup = {
        {sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = streams[0], streams[1], streams[2]},
        (LPPROC_THREAD_ATTRIBUTE_LIST)attributes};
    PROCESS_INFORMATION process;
    if (!InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &(SIZE_T){sizeof attributes}))
        return last_errno();
    bool started = join_arguments(arguments, line) &&
                   UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                             streams, STREAMS * sizeof *streams, NULL, NULL) &&
                   CreateProcessW(program, line, NULL, NULL, TRUE,
                                  CREATE_SUSPENDED | CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, NULL,
                                  NULL, &startup.StartupInfo, &process);
    int error = started ? 0 : last_errno();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    if (error) return error;
    if (AssignProcessToJobObject(job, *child = process.hProcess))
        ResumeThread(process.hThread);
    else
        error = last_errno(), TerminateProcess(*child, 1);
    CloseHandle(process.hThread);
    return error;
}

static struct outcome_of_run watch(struct env *env, HANDLE child, HANDLE channel, uint64_t deadline,
                                   char *output, size_t room) {
    for (size_t length = 0; clock_nanoseconds() < deadline && !env_is_cancelled(env);) {
        DWORD ready = 0, status = 0;
        bool ended = WaitForSingleObject(child, 0) == WAIT_OBJECT_0;
        PeekNamedPipe(channel, NULL, 0, NULL, &ready, NULL);
        if (ended && !ready && GetExitCodeProcess(child, &status))
            return (struct outcome_of_run){RUN_ENDED, (int)status, 0, length};
        if (!ready)
            WaitForSingleObject(child, POLL_MILLISECONDS);
        else if (ReadFile(channel, output + length, ready < room - length ? ready : (DWORD)(room - length),
                          &ready, NULL) &&
                 (length += ready) == room)
            return (struct outcome_of_run){RUN_FLOODED, .length = room};
    }
    return (struct outcome_of_run){.kind = RUN_LATE};
}

static int run(struct env *env, const wchar_t *program, const char *const *arguments, const char *input,
               uint64_t deadline, char *output, size_t room, struct outcome_of_run *outcome) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    enum { IN_FILE, OUT_PIPE, ERRORS, CHANNEL, JOB, CHILD, HANDLES };
    HANDLE handles[HANDLES] = {
        input_file(input), [JOB] = CreateJobObjectW(NULL, NULL),
        [ERRORS] = CreateFileW(L"NUL", GENERIC_WRITE, FILE_SHARE_WRITE, &inherited, OPEN_EXISTING, 0, NULL)};
    bool ready =
        handles[IN_FILE] != INVALID_HANDLE_VALUE &&
        CreatePipe(&handles[CHANNEL], &handles[OUT_PIPE], &inherited, PIPE_BYTES) &&
        SetInformationJobObject(handles[JOB], JobObjectExtendedLimitInformation, &limits, sizeof limits);
    int error = ready ? start(program, arguments, handles, handles[JOB], &handles[CHILD]) : EIO;
    if (!error) *outcome = watch(env, handles[CHILD], handles[CHANNEL], deadline, output, room);
    for (size_t i = 0; i < HANDLES; i++)
        if (handles[i] && handles[i] != INVALID_HANDLE_VALUE) CloseHandle(handles[i]);
    return error;
}

int platform_judge(struct env *env, const char *const *arguments, const char *input, uint64_t deadline,
                   char *output, size_t room, struct outcome_of_run *outcome) {
    return run(env, NULL, arguments, input, deadline, output, room, outcome);
}

/* Left to itself, Windows would look in the current folder first, where anyone's files may lie. */
int platform_run(struct env *env, const char *const *arguments, const char *input, uint64_t deadline,
                 char *output, size_t room) {
    wchar_t name[MAX_PATH], program[LONGEST_PATH];
    const wchar_t *folders = _wgetenv(L"PATH");
    struct outcome_of_run outcome;
    if (!folders || !widen(*arguments, name, MAX_PATH) ||
        SearchPathW(folders, name, L".exe", LONGEST_PATH, program, NULL) - 1 >= LONGEST_PATH - 1)
        return ENOENT;
    int error = run(env, program, arguments, input, deadline, output, room - 1, &outcome);
    return error ? error : outcome.kind == RUN_LATE ? ETIMEDOUT : outcome.kind == RUN_FLOODED ? EFBIG : 0;
}
