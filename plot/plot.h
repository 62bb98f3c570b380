/* Tables as pictures, over the public API. */
#ifndef PLOT_PLOT_H
#define PLOT_PLOT_H

#include <stdio.h>

#include "nimber.h"

enum plot_format { PLOT_SVG, PLOT_PNG };

/* Draws the table of a request such as "wythoff 0..99 0..99", in which one or two numbers run over a range.
 * Nothing is written until the whole table is known. On failure, *message says why. */
nimber_status plot_table(nimber_context *context, const char *request, unsigned flags,
                         enum plot_format format, FILE *file, const char **message);

#endif
