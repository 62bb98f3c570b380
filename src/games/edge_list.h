/* Files that list a graph's edges, and the names of its vertices. The layouts are in docs/graphs.md. */
#ifndef GAMES_EDGE_LIST_H
#define GAMES_EDGE_LIST_H

#include "engine/digraph.h"
#include "engine/source.h"

enum header { HEADER_UNSAID, HEADER_NO, HEADER_YES };

struct edge_request {
    const char *path;
    enum header header;
    bool tree;        /* its edges have no direction */
    const char *root; /* or NULL */
};

struct edge {
    uint32_t from, to;
};

/* In the file's order, in the scratch arena. */
struct edge_list {
    struct edge *at;
    size_t count, room;
    bool from_parents; /* as the titles say */
};

/* Numbers the vertices in the source's index. The text is cut up in place. */
struct edge_list edge_list_read(struct source *source, char *text, struct edge_request request);

/* Each vertex's edges in their order, without repeats. */
struct edges edge_list_gather(struct arena *memory, size_t vertices, struct edge_list list);

/* For a `load` hook: reads :FILE and its parameters. If the file is new or has changed, `build` fills a
 * source of the type from its text. */
typedef void edge_builder(struct source *source, char *text, struct edge_request request);
const struct game_type *edge_game_load(struct engine *engine, struct scan *scan, const struct game_type *type,
                                       bool tree, edge_builder *build);

/* The two such games. */
extern const struct game_type graph_game, tree_game;
edge_builder graph_build, tree_build;

/* vertex_names.c */
uint32_t vertex_add(struct source *source, const char *name, size_t length);
uint32_t vertex_find(const struct source *source, const char *name, size_t length); /* or INDEX_ABSENT */

/* In quotes where notation needs them. */
const char *vertex_text(const struct source *source, uint32_t vertex);

/* Whether the name is a plain decimal number. */
bool name_number(const char *name, size_t length, uint64_t *number);
bool vertex_number(const struct source *source, uint32_t vertex, uint64_t *number);

/* Skips to the next name in a position; false at the end of the term. */
bool vertex_follows(struct scan *scan);

/* The longest name at the scan that ends at `stop`, or unless that is an edge's hyphen, at a separator. */
uint32_t vertex_read(const struct source *source, struct scan *scan, char stop);

#endif
