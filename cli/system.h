/* What the command line asks of the operating system. Each has a folder here. */
#ifndef CLI_SYSTEM_H
#define CLI_SYSTEM_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#ifdef _WIN32
#define SIGHUP 1 /* the console's window was closed */
#define READ_BYTES (O_RDONLY | O_BINARY | O_NOINHERIT)
#define SHELL_DROPS_CARETS true /* cmd.exe turns 10^50 into 1050, in silence */
#define putchar_unlocked putchar
#define ferror_unlocked ferror
#else
#define SHELL_DROPS_CARETS false
#define READ_BYTES (O_RDONLY | O_CLOEXEC)
#endif

/* From the one call to the other, the streams carry UTF-8, and Ctrl-C or the like calls `on_ending` with its
 * signal's number and breaks a blocked read. */
void system_begin(void (*on_ending)(int number));
void system_end(void);

/* For a server: the first comes before it has threads. The second returns the signal's number. */
void hold_endings(void);
int await_ending(void);

/* As read(). Without `wait` it returns 0 if nothing has arrived. */
ptrdiff_t system_read(int file, char *bytes, size_t room, bool wait);

bool is_also_output(int file);

/* One that understands colours and the like. */
bool is_terminal(FILE *stream);

/* The user's language where the environment does not name it; or NULL. */
const char *system_language(void);

#endif
