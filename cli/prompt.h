/* Lines from the player: edited, with a history, on a terminal; read plainly otherwise. */
#ifndef CLI_PROMPT_H
#define CLI_PROMPT_H

/* The next line without its outer spaces, to be freed; NULL at the end of the input or on Ctrl-C. */
char *prompt_line(void);

void prompt_close(void);

#endif
