/* The page's files and the example rules, which embed.cmake builds in. */
#ifndef WEB_FILES_H
#define WEB_FILES_H

struct web_file {
    const char *name;
    const unsigned char *text;
};

/* One with no name ends them. */
extern const struct web_file web_files[];

#endif
