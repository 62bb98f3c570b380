/* What the forms of a table share. */
#ifndef API_TABLES_H
#define API_TABLES_H

#include "api/handles.h"
#include "table/table.h"

/* Begins a call about a request such as "wythoff 0..20 0..20". */
struct table_request read_table(nimber_context *context, const char *request, unsigned flags);

const char *table_variable(const struct table_request *table, size_t index);

/* Does the work with the context's progress and checkpoint. */
void table_run(nimber_context *context, const struct table_request *table, void (*work)(void *data),
               void *data);

#endif
