/* What the forms of a table share. */
#ifndef SOLVE_TABLE_REQUEST_H
#define SOLVE_TABLE_REQUEST_H

#include "solve/context.h"
#include "solve/table/table.h"

/* Begins a call about a request such as "wythoff 0..20 0..20". */
struct table_request read_table(nimber_context *context, const char *request, unsigned flags);

/* The same, where the ranges need not make a whole position. */
struct table_request read_ranged(nimber_context *context, const char *request, unsigned flags);

const char *table_variable(const struct table_request *table, size_t index);

/* cells.c; see nimber_table_cells(). */
void table_cells(nimber_context *context, const char *request, unsigned flags, nimber_cell_taker *take,
                 void *user);

/* Does the work with the context's progress and checkpoint, and by a law if the table is beyond search. */
void table_run(nimber_context *context, struct table_request *table, void (*work)(void *data), void *data);

#endif
