/* Output files, which must never take the place of an input. */
#include "api/handles.h"
#include "base/file.h"
#include "engine/source.h"

void require_output(nimber_context *context, const char *path) {
    struct env *env = &context->env;
    uint64_t size,
        stamp = !file_is_stream(env, path) && file_size(env, path, &size) ? file_stamp(env, path) : 0;
    for (const struct source *source = context->engine.sources; stamp && source; source = source->next)
        if (source->stamp == stamp)
            env_fail(env, NIMBER_BAD_INPUT, "%s is the file of the game %s, so it is not written over",
                     text_abridge(env, path), text_abridge(env, source->type.name));
    file_require_writable(env, path);
}

nimber_status nimber_save(nimber_context *context, const char *path, const char *bytes, size_t count) {
    struct attempt attempt;
    if (ATTEMPT_FAILS(&context->env, &attempt)) return context->env.failure.status;
    require_output(context, path);
    file_write(&context->env, path, &(struct span){(char *)bytes, count}, 1);
    return attempt_end(&attempt);
}
