#include <stdio.h>

#include "manual.h"
#include "nimber.h"

int main(void) {
    static const struct {
        const char *path;
        manual_writer *write;
    } files[] = {{"nimber.1", write_man_page},
                 {"nimber.bash", write_bash},
                 {"nimber.zsh", write_zsh},
                 {"nimber.fish", write_fish}};
    nimber_context *context = nimber_context_new();
    const char *text;
    bool written = context && nimber_games(context, NULL, &text) == NIMBER_OK;
    for (size_t i = 0; written && i < COUNT_OF(files); i++) {
        written = freopen(files[i].path, "w", stdout);
        if (written) files[i].write(nimber_result(context));
        written = written && fflush(stdout) == 0 && !ferror(stdout);
    }
    if (!written) perror("the manual cannot be written");
    nimber_context_free(context);
    return !written;
}
