#include "base/file.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"
#include "base/unicode.h"

static _Noreturn void fail(struct env *env, const char *sentence, const char *path, int error) {

    char *folded = string_keep(&env->scratch, path);
    unicode_fold(path, folded);
    bool wide = error == ENOENT && strcmp(folded, path) != 0;
    env_fail(env, NIMBER_SYSTEM, "%s: %s%s", format(env, sentence, text_abridge(env, path)),
             platform_error(error),
             wide ? _("; a full-width sign or space counts as part of a file's name") : "");
}

void file_allow(struct env *env, const char *path) {
    size_t used = 0, size = strlen(path) + 1;
    while (*path && env->allowed_paths && env->allowed_paths[used])
        used += strlen(env->allowed_paths + used) + 1;
    env->allowed_paths = env_resize(env, env->allowed_paths, used + size + 1);
    memcpy(env->allowed_paths + used, path, size);
    env->allowed_paths[used + size] = '\0';
}

struct defined_file {
    struct defined_file *earlier;
    uint64_t stamp;
    size_t size;
    char bytes[]; /* and then its path */
};

void file_define(struct env *env, const char *path, const char *bytes, size_t size) {
    env_afford(env, size);
    struct defined_file *file = env_alloc(env, sizeof *file + size + strlen(path) + 1);
    *file = (struct defined_file){env->defined_files, env->defined_files ? env->defined_files->stamp + 1 : 1,
                                  size};
    if (size) memcpy(file->bytes, bytes, size);
    memcpy(file->bytes + size, path, strlen(path) + 1);
    env->defined_files = file;
    for (struct defined_file **link = &file->earlier, *old; (old = *link); link = &old->earlier) {
        if (strcmp(old->bytes + old->size, path) != 0) continue;
        *link = old->earlier;
        env_free(env, old);
        return;
    }
}

static const struct defined_file *defined(const struct env *env, const char *path) {
    const struct defined_file *file = env->defined_files;
    while (file && strcmp(file->bytes + file->size, path) != 0) file = file->earlier;
    return file;
}

void files_forget(struct env *env) {
    env_free(env, env->allowed_paths);
    for (struct defined_file *file; (file = env->defined_files); env_free(env, file))
        env->defined_files = file->earlier;
}

/* All that touches the disk begins with this. */
static void require_allowed(struct env *env, const char *path) {
    if (env->files_allowed) return;
    for (const char *allowed = env->allowed_paths; allowed && *allowed; allowed += strlen(allowed) + 1)
        if (strcmp(allowed, path) == 0) return;
    env_fail(env, NIMBER_BAD_INPUT, _("file access is off, so %s cannot be used"), text_abridge(env, path));
}

/* False if there is no such file. */
static bool examine(struct env *env, const char *path, struct file_status *status) {
    const struct defined_file *file = defined(env, path);
    if (file) return *status = (struct file_status){true, false, file->size, file->stamp}, true;
    require_allowed(env, path);
    int error = platform_examine(path, status);
    if (error && error != ENOENT) fail(env, _("cannot open %s"), path, error);
    return !error;
}

bool file_is_stream(struct env *env, const char *path) {
    struct file_status status;
    return examine(env, path, &status) && status.stream;
}

static bool examine_ordinary(struct env *env, const char *path, struct file_status *status) {
    if (!examine(env, path, status)) return false;
    if (!status->ordinary)
        env_fail(env, NIMBER_BAD_INPUT, _("%s is not an ordinary file"), text_abridge(env, path));
    return true;
}

uint64_t file_size(struct env *env, const char *path) {
    struct file_status status;
    return examine_ordinary(env, path, &status) ? status.size : 0;
}

uint64_t file_stamp(struct env *env, const char *path) {
    struct file_status status;
    if (!examine_ordinary(env, path, &status)) fail(env, _("cannot open %s"), path, ENOENT);

    return status.stamp;
}

uint64_t file_stamp_if_filled(struct env *env, const char *path) {
    return !file_is_stream(env, path) && file_size(env, path) ? file_stamp(env, path) : 0;
}

void file_refuse(struct env *env, const char *path, const char *why) {
    env_fail(env, NIMBER_BAD_INPUT, _("%s %s, and was left as it is"), text_abridge(env, path), why);
}

void file_read_at(struct env *env, const char *path, uint64_t offset, const struct span *spans,
                  size_t count) {
    const struct defined_file *file = defined(env, path);
    for (const struct span *span = spans; file && span < spans + count; offset += span++->size) {
        if (offset + span->size > file->size) fail(env, _("cannot read %s"), path, EIO);
        memcpy(span->bytes, file->bytes + offset, span->size);
    }
    if (file) return;
    require_allowed(env, path);
    int error = platform_read(path, offset, spans, count);
    if (error) fail(env, _("cannot read %s"), path, error);
}

void file_write(struct env *env, const char *path, const struct span *spans, size_t count) {
    require_allowed(env, path);
    int error = platform_write(path, spans, count);
    if (error) fail(env, _("cannot write %s"), path, error);
}

void folder_require_free(struct env *env, const char *folder, const char *name) {
    require_allowed(env, folder);
    const char *path = format(env, "%s/%s", folder, name);
    int error = platform_examine(path, &(struct file_status){0});
    if (!error)
        env_fail(env, NIMBER_BAD_INPUT, _("%s is there already, and is not written over"),
                 text_abridge(env, path));
    if (error != ENOENT) fail(env, _("cannot write %s"), path, error);
}

void folder_write(struct env *env, const char *folder, const char *name, const struct text *text) {
    require_allowed(env, folder);
    const char *path = format(env, "%s/%s", folder, name);
    int error = platform_make_folder(folder);
    if (error || (error = platform_write(path, &(struct span){text->at, text->length}, 1)))
        fail(env, _("cannot write %s"), path, error);
}
