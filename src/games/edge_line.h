/* One line of an edge list, as names. */
#ifndef GAMES_EDGE_LINE_H
#define GAMES_EDGE_LINE_H

#include "base/scan.h"

struct name {
    const char *at;
    size_t length; /* 0 for an empty cell */
};

/* The names of one edge, one chain or one row. */
struct group {
    struct name *at;
    size_t count, room, arrows;
};

struct line_reader {
    struct env *env;
    const char *path;
    size_t line;
    bool undirected;
    char delimiter; /* of a table's cells, or 0 */
};

_Noreturn void line_refuse(const struct line_reader *reader, const char *why);

/* Where the line's edges begin: past the opening of a DOT file, or at the end of a line that has none. */
const char *line_content(const struct line_reader *reader, const char *line);

/* The comma, semicolon or tab that makes this line a table's row; else 0. */
char line_delimiter(const struct line_reader *reader, const char *line);

/* Reads a row; or else up to the end of the line or of a bracket, or to the comma or semicolon after a chain.
 * Returns where it stopped. */
const char *line_group(const struct line_reader *reader, const char *at, struct group *group);

#endif
