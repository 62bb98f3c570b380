/* The manifest makes UTF-8 the program's code page, so arguments and paths need no converting. */
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <windows.h>

#include "cli.h"
#include "prompt.h"

enum { LONGEST_TYPED = 8192, BYTES_A_UNIT = 3, CTRL_Z = 26 };

static void (*volatile ending_handler)(int number);
static volatile int last_ending;
static UINT code_page; /* of the console before, which outlives the program */

// NOLINTNEXTLINE(performance-no-int-to-ptr)
static HANDLE handle_of(int file) { return (HANDLE)_get_osfhandle(file); }
static bool is_console(int file) { return GetConsoleMode(handle_of(file), &(DWORD){0}); }

/* It runs on a thread of its own. If the window is closing, the process ends when this returns. */
static BOOL WINAPI on_event(DWORD event) {
    void (*handler)(int number) = ending_handler;
    last_ending = event == CTRL_C_EVENT ? SIGINT : event == CTRL_BREAK_EVENT ? SIGTERM : SIGHUP;
    if (handler) handler(last_ending);
    CancelIoEx(GetStdHandle(STD_INPUT_HANDLE), NULL);
    if (last_ending == SIGHUP) Sleep(INFINITE);
    return TRUE;
}

/* A console needs no CR before a line feed, so output is byte for byte what it is elsewhere. */
void system_begin(void (*on_ending)(int number)) {
    ending_handler = on_ending;
    SetConsoleCtrlHandler(on_event, TRUE);
    code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    for (int file = 0; file <= 2; file++) {
        DWORD mode;
        _setmode(file, _O_BINARY);
        if (file && GetConsoleMode(handle_of(file), &mode))
            SetConsoleMode(handle_of(file),
                           mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

void system_end(void) {
    ending_handler = NULL;
    if (code_page) SetConsoleOutputCP(code_page);
}

void hold_endings(void) {}

int await_ending(void) {
    while (!last_ending) Sleep(50);
    return last_ending;
}

/* A console gives Chinese only as UTF-16. Ctrl-Z ends the input. */
static ptrdiff_t read_console(int file, char *bytes, size_t room) {
    wchar_t typed[LONGEST_TYPED];
    DWORD count = 0,
          most = room / BYTES_A_UNIT < LONGEST_TYPED ? (DWORD)(room / BYTES_A_UNIT) : LONGEST_TYPED;
    bool done = ReadConsoleW(handle_of(file), typed, most, &count, NULL);
    if (!count) Sleep(100); /* Ctrl-C ends the read before its handler has run */
    if (!done || interrupted()) return errno = EIO, -1;
    return !count || *typed == CTRL_Z
               ? 0
               : WideCharToMultiByte(CP_UTF8, 0, typed, (int)count, bytes, (int)room, NULL, NULL);
}

ptrdiff_t system_read(int file, char *bytes, size_t room, bool wait) {
    DWORD ready;
    if (is_console(file)) return wait ? read_console(file, bytes, room) : 0;
    if (!wait && PeekNamedPipe(handle_of(file), NULL, 0, NULL, &ready, NULL) && !ready) return 0;
    return interrupted() ? -1 : _read(file, bytes, room < INT_MAX ? (unsigned)room : INT_MAX);
}

bool is_also_output(int file) {
    BY_HANDLE_FILE_INFORMATION input, output;
    return GetFileType(handle_of(file)) == FILE_TYPE_DISK &&
           GetFileInformationByHandle(handle_of(file), &input) &&
           GetFileInformationByHandle(handle_of(1), &output) &&
           input.dwVolumeSerialNumber == output.dwVolumeSerialNumber &&
           input.nFileIndexHigh == output.nFileIndexHigh && input.nFileIndexLow == output.nFileIndexLow;
}

bool is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(_fileno(stream)), &mode) && mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING;
}

const char *system_language(void) {
    return PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_CHINESE ? "zh" : NULL;
}

/* The console edits lines, and keeps their history. */
bool open_editor(void) { return is_console(0); }

char *edited_line(void) {
    char line[BYTES_A_UNIT * LONGEST_TYPED + 1];
    printf(PROMPT);
    ptrdiff_t count = flush_output() ? read_console(0, line, sizeof line - 1) : 0;
    if (count <= 0) return NULL;
    line[count] = '\0';
    return _strdup(line);
}

void prompt_close(void) {}
