#include "memory_file.h"

#include <stdlib.h>

#ifdef _WIN32
/* There is no open_memstream(). T asks that the file stay in the cache, and D that it go when it is closed.
 */
#include <windows.h>

FILE *memory_open(struct memory_file *memory) {
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    bool named = GetTempPathW(MAX_PATH, folder) && GetTempFileNameW(folder, L"nim", 0, path);
    *memory = (struct memory_file){named ? _wfopen(path, L"w+bTDN") : NULL, NULL, 0};
    return memory->file;
}

bool memory_close(struct memory_file *memory) {
    long size = ferror(memory->file) ? -1 : ftell(memory->file);
    if (size >= 0 && fseek(memory->file, 0, SEEK_SET) == 0 && (memory->bytes = malloc((size_t)size + 1)))
        memory->size = fread(memory->bytes, 1, (size_t)size, memory->file);
    return fclose(memory->file) == 0 && memory->bytes && memory->size == (size_t)size;
}
#else
FILE *memory_open(struct memory_file *memory) {
    *memory = (struct memory_file){0};
    return memory->file = open_memstream(&memory->bytes, &memory->size);
}

bool memory_close(struct memory_file *memory) {
    bool whole = !ferror(memory->file);
    return fclose(memory->file) == 0 && whole;
}
#endif
