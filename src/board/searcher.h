/* What stays between searches, in the cache of a game of regions. */
#ifndef BOARD_SEARCHER_H
#define BOARD_SEARCHER_H

#include "board/frames.h"
#include "board/search.h"

struct searcher {
    struct search search;
    struct game *game;
    struct frames frames;
    char *stacks;
    size_t stack_size, stack_count;

    char *path;              /* of the checkpoint that the table has been read from */
    uint64_t stamp;          /* of that file, when the table last held all of it */
    uint64_t saved, save_at; /* the positions searched by the last save, and the time for the next */

    bool assisting; /* its frames are those of the first machine */
    uint64_t epoch; /* which table of the first machine this is or copies; 0 until the others hear of it */
};

/* One question about one shape. */
struct question {
    struct shape shape;
    unsigned value;
};

struct searcher *searcher_of(struct game *regions);

/* Forgets all that the table holds. */
void searcher_clear(struct searcher *searcher);

/* Works on another machine's question until it is answered, or other orders come. */
void searcher_assist(struct searcher *searcher, const struct graph *board, struct question question);

/* checkpoint.c. Each does nothing unless a checkpoint is set; the first, nothing if it has been read. */
void searcher_load(struct searcher *searcher);
void searcher_save(struct searcher *searcher);

/* Saves it if it can, and leaves the file. It cannot fail, and takes NULL too. */
void searcher_close(struct searcher *searcher);

#endif
