/* Line editing at the prompt, by libedit. */
#include <histedit.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

#include "prompt.h"

enum { HISTORY_LINES = 1000 };

static EditLine *editor;
static History *past;

static char *prompt_text(EditLine *unused) {
    static char text[] = PROMPT;
    (void)unused;
    return text;
}

bool open_editor(void) {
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

char *edited_line(void) {
    HistEvent event;
    int length;
    const char *line = el_gets(editor, &length);
    if (!line || length <= 0) return NULL;
    if (length > 1) history(past, &event, H_ENTER, line);
    return strdup(line);
}

void prompt_close(void) {
    if (editor) el_end(editor);
    if (past) history_end(past);
    editor = NULL;
    past = NULL;
}
