/* Lines from the player: edited, with a history, on a terminal; read plainly otherwise. */
#ifndef CLI_PROMPT_H
#define CLI_PROMPT_H

#include <stdbool.h>

#define PROMPT "> "

/* The next line without its outer spaces, to be freed; NULL at the end of the input or on Ctrl-C. */
char *prompt_line(void);

void prompt_close(void);

/* Each system has its own. The first is false unless the user is at a terminal. */
bool open_editor(void);
char *edited_line(void);

#endif
