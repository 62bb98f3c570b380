/* The lines of an edge list, as rows of names. A row is one edge, a chain of arrows or a row of a table. */
#ifndef GRAPH_ROWS_H
#define GRAPH_ROWS_H

#include "graph/graph_file.h"

struct name {
    const char *at;
    size_t length; /* 0 for an empty cell */
};

struct row {
    struct name *at;
    size_t count, room, arrows, line;
};

/* A place in the text, from which a copy can read on. */
struct rows {
    const struct graph_file *file;
    const char *at, *line_end, *end; /* each line is terminated */
    size_t line;
    size_t depth;    /* of the brackets that are open */
    char delimiter;  /* of a table's cells, or 0 */
    bool tuples;     /* in this line, round brackets belong to names */
    bool attributes; /* this line ends with networkx's */
    bool nested;     /* a list of bracketed edges has begun */
};

/* Cuts the text into lines, and stands before the first. */
struct rows rows_new(const struct graph_file *file, char *text);

/* Moves to the next line that is not blank or a comment; false at the end. */
bool rows_next_line(struct rows *rows);

/* Takes the line at hand to be a table's row, if it has a comma, a semicolon or a tab between cells. */
void rows_choose_delimiter(struct rows *rows);

/* Reads the next row into the room that `row` has; false at the end. */
bool rows_next(struct rows *rows, struct row *row);

/* After a row: reads the next lines while each is two plain numbers, up to `most`. Returns how many. */
size_t rows_next_pairs(struct rows *rows, uint64_t (*pairs)[2], size_t most);

/* Whether all its names are numbers; the first `most` are stored. */
bool row_numbers(struct row row, uint64_t *numbers, size_t most);

/* The name's only hyphen, if it is at neither end; else NULL. The second needs one. */
const char *hyphen_between(struct name name);
void split_at_hyphen(struct name name, struct name ends[2]);

bool has_arrow(const struct rows *rows, const char *line);

#endif
