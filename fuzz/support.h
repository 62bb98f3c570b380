/* The fuzz targets go through the public API, with the input as a file. */
#ifndef FUZZ_SUPPORT_H
#define FUZZ_SUPPORT_H

#include <nimber.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

/* Puts the bytes in a file of this name, in the working folder, and returns a context with tight limits. */
nimber_context *context_with_file(const char *name, const uint8_t *bytes, size_t count);

/* If the text is a position: it must read back as it prints, and so must its move. It is solved in both
 * plays. Returns whether it was one. */
bool exercise(nimber_context *context, const char *text);

#endif
