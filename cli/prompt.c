#include "prompt.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

static char *plain_line(void) {
    char *line = NULL;
    size_t length = 0;
    printf(PROMPT);
    for (size_t room = 256; flush_output(); room *= 2) {
        char *grown = realloc(line, room);
        if (grown) line = grown;
        if (!grown || !fgets(line + length, (int)(room - length), stdin)) break;
        length += strlen(line + length);
        if (length + 1 < room || line[length - 1] == '\n') return line;
    }
    if (length && feof(stdin)) return line;
    free(line);
    return NULL;
}

char *prompt_line(void) {
    if (interrupted() || !flush_output()) return NULL;
    bool editing = open_editor();
    char *line = editing ? edited_line() : plain_line();
    if (!line || !editing) putchar('\n');
    if (!line) return NULL;
    size_t start = strspn(line, " \t"), end = strlen(line);
    while (end > start && isspace((unsigned char)line[end - 1])) end--;
    line[end] = '\0';
    return memmove(line, line + start, end - start + 1);
}
