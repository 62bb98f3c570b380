#include "prompt.h"

#include <ctype.h>
#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"

enum { HISTORY_LINES = 1000 };

static EditLine *editor;
static History *past;

static char *prompt_text(EditLine *unused) {
    static char text[] = "> ";
    (void)unused;
    return text;
}

static bool open_editor(void) {
    if (editor || !isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) return editor != NULL;
    HistEvent event;
    /* libedit drops the bytes that its locale cannot decode, and the library reads UTF-8. */
    if (!setlocale(LC_CTYPE, "C.UTF-8")) return false;
    past = history_init();
    editor = past ? el_init("nimber", stdin, stdout, stderr) : NULL;
    if (!editor) return false;
    history(past, &event, H_SETSIZE, HISTORY_LINES);
    el_set(editor, EL_HIST, history, past);
    el_set(editor, EL_PROMPT, prompt_text);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_source(editor, NULL);
    return true;
}

static char *edited_line(void) {
    HistEvent event;
    int length;
    const char *line = el_gets(editor, &length);
    if (!line || length <= 0) return NULL;
    if (length > 1) history(past, &event, H_ENTER, line);
    return strdup(line);
}

static char *plain_line(void) {
    char *line = NULL;
    size_t room = 0;
    printf("%s", prompt_text(NULL));
    if (flush_output() && getline(&line, &room, stdin) >= 0) return line;
    free(line);
    return NULL;
}

char *prompt_line(void) {
    if (interrupted() || !flush_output()) return NULL;
    char *line = open_editor() ? edited_line() : plain_line();
    if (!line || !editor) putchar('\n');
    if (!line) return NULL;
    size_t start = strspn(line, " \t"), end = strlen(line);
    while (end > start && isspace((unsigned char)line[end - 1])) end--;
    line[end] = '\0';
    return memmove(line, line + start, end - start + 1);
}

void prompt_close(void) {
    if (editor) el_end(editor);
    if (past) history_end(past);
    editor = NULL;
    past = NULL;
}
