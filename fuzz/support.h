/* The fuzz targets go through the public API, under tight limits. */
#ifndef FUZZ_SUPPORT_H
#define FUZZ_SUPPORT_H

#include <nimber.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

void require(bool condition, const char *what, const char *detail);

/* It opens no file. */
nimber_context *tight_context(void);

/* Puts the bytes in a file of this name, in the working folder, and lets the context open files. */
nimber_context *context_with_file(const char *name, const uint8_t *bytes, size_t count);

/* Takes the first line off the input. The copy is for free(). */
char *take_line(const uint8_t **bytes, size_t *count);

bool discard(void *user, const char *bytes, size_t count);

/* If the text is a position: it must read back as it prints, and so must its move. It is solved in both
 * plays. Returns whether it was one. */
bool exercise(nimber_context *context, const char *text);

#endif
