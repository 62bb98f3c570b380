/* An order for test cases: a game or a template, ranges, and a layout. It lives in the scratch arena. */
#ifndef SOLVE_SAMPLE_ORDER_H
#define SOLVE_SAMPLE_ORDER_H

#include "solve/layout/layout.h"
#include "solve/notation/template.h"
#include "solve/sample/sampler.h"

struct order {
    struct env *env;
    nimber_context *context;
    const struct settings *settings;
    const struct layout *layout;
    struct game *game; /* if there is no template */
    unsigned flags;
    struct box ranges;   /* as they were given */
    const char *closing; /* the line of --until, folded; or NULL */

    /* A case's length is counted in heaps. With no layout, that is how many numbers it has; with one, it is
     * the value of the fields that are sizes of lists. */
    uint64_t fewest, most, step;
    bool single; /* a file holds one case */
    num *shared; /* by field: those outside the case, for the file at hand */
    uint64_t random;
};

struct samples {
    struct sample *at;
    size_t count, room;
};

/* It leaves the settings in the context. */
struct order *order_new(nimber_context *context, const char *request, const char *const *settings,
                        unsigned flags);

/* The ranges of a case's numbers, cut to `bits` bits above their starts unless that is 0. */
struct box order_box(const struct order *order, uint64_t heaps, size_t bits);

/* Chooses the fields that a file's cases share. */
void order_begin_file(struct order *order, size_t bits);

/* False if the game refuses these numbers. */
bool order_position(const struct order *order, struct sample sample, struct position *position);

/* The same case with so many heaps less, from that one on. */
struct sample order_shortened(const struct order *order, struct sample sample, uint64_t from, uint64_t count);

/* The input file; and what should be printed for one of its cases, which is left solved. */
void order_write(const struct order *order, struct samples samples, struct text *text);
struct solved_case order_solve(const struct order *order, struct sample sample, uint64_t number);

/* files.c: the cases of the file of that number, from 0. *note says what they fall short of, if anything. */
struct samples draw_file(struct order *order, size_t number, size_t size, size_t bits, const char **note);

/* The same, but the whole ranges serve if the small ones hold no position. */
struct samples draw_small_file(struct order *order, size_t number, size_t size, size_t bits);

/* Writes the numbered files of the setting "out". */
void write_files(struct order *order, const char **note);

#endif
