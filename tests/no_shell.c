/* In the place of shell.c, where there is no shell: files go to the build's folder. */
#include "support.h"

const char *write_file(const char *name, const char *text) {
    const char *path = string("%s/%s.txt", BUILD_DIR, name);
    FILE *file = fopen(path, "wb");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
    return path;
}

void shell_close(void) {}
