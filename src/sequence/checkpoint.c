/* Only the values are stored. The mask and the period follow from them in linear time, by replaying the
 * run, so the format does not depend on how they are computed. */
#include "sequence/checkpoint.h"

#include <string.h>

#include "base/file.h"
#include "engine/params.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "checkpoints are written as they lie in memory");

enum { VERSION = 1, SHOWN_NAME = 60 };

static const char magic[8] = "nimberCP";

struct header {
    char magic[8];
    uint32_t version;
    uint32_t value_size;
    uint64_t count, name_size;
};

struct checkpoint checkpoint_of(struct sequence *sequence, const char *path) {
    struct text name = text_new(sequence->game->env);
    if (path) game_write_plainly(sequence->game, &name);
    return (struct checkpoint){sequence, path, name.at,
                               arena_alloc(&name.env->scratch, name.length + SHOWN_NAME + 1),
                               name.length + SHOWN_NAME};
}

static uint64_t checksum(const struct header *header, const char *name, const void *values) {
    uint64_t sum =
        XXH3_64bits_withSeed(name, size_clamp(header->name_size), XXH3_64bits(header, sizeof *header));
    return XXH3_64bits_withSeed(values, size_clamp(header->count * header->value_size), sum);
}

/* False if there is nothing to read. */
static bool read_header(struct env *env, const char *path, struct header *header) {
    uint64_t size = file_is_stream(env, path) ? 0 : file_size(env, path);
    if (!size) return false;
    *header = (struct header){0};
    file_read(env, path, &(struct span){header, size < sizeof *header ? size_clamp(size) : sizeof *header},
              1);
    if (memcmp(header->magic, magic, sizeof magic) != 0)
        file_refuse(env, path, _("is not a nimber checkpoint"));
    if (header->version > VERSION) file_refuse(env, path, _("is damaged or from a later version of nimber"));
    if ((header->value_size != sizeof(uint16_t) && header->value_size != sizeof(uint32_t)) ||
        header->count > SEQUENCE_LIMIT || header->name_size > size ||
        size != sizeof *header + header->name_size + header->count * header->value_size + sizeof(uint64_t))
        file_refuse(env, path, _("is a damaged checkpoint: its length is wrong"));
    return true;
}

static void require_game(const struct checkpoint *checkpoint, const char *name) {
    struct env *env = checkpoint->sequence->game->env;
    if (strcmp(name, checkpoint->name) != 0)
        file_refuse(env, checkpoint->path,
                    format(env, _("is a checkpoint of %.60s, not of %.60s"), name, checkpoint->name));
}

void checkpoint_load(const struct checkpoint *checkpoint) {
    struct sequence *sequence = checkpoint->sequence;
    const char *path = checkpoint->path;
    struct env *env = sequence->game->env;
    struct header header;
    uint64_t sum;
    if (!read_header(env, path, &header)) return;

    char *name = arena_array(&env->scratch, size_clamp(header.name_size + 1), 1);
    sequence->value_size = header.value_size;
    sequence->values = env_reserve(sequence->game->env, sequence->values, &sequence->room,
                                   size_clamp(header.count + 1), header.value_size);
    struct header again;
    struct span spans[] = {{&again, sizeof again},
                           {name, size_clamp(header.name_size)},
                           {sequence->values, size_clamp(header.count * header.value_size)},
                           {&sum, sizeof sum}};
    file_read(env, path, spans, COUNT_OF(spans));
    if (sum != checksum(&header, name, sequence->values))
        file_refuse(env, path, _("is a damaged checkpoint: its checksum is wrong"));
    require_game(checkpoint, name);
    sequence->saved = size_clamp(header.count);
}

/* Another run may have saved since this one read the file. */
static bool is_overtaken(const struct checkpoint *checkpoint) {
    struct env *env = checkpoint->sequence->game->env;
    struct header header;
    if (!read_header(env, checkpoint->path, &header)) return false;
    size_t length = header.name_size < checkpoint->room ? (size_t)header.name_size : checkpoint->room;
    file_read_at(env, checkpoint->path, sizeof header, &(struct span){checkpoint->found, length}, 1);
    checkpoint->found[length] = '\0';
    require_game(checkpoint, checkpoint->found);
    return header.count >= checkpoint->sequence->count;
}

void checkpoint_save(const struct checkpoint *checkpoint) {
    struct sequence *sequence = checkpoint->sequence;
    const char *name = checkpoint->name;
    if (sequence->count <= sequence->saved || is_overtaken(checkpoint)) return;
    struct header header = {.version = VERSION,
                            .value_size = (uint32_t)sequence->value_size,
                            .count = sequence->count,
                            .name_size = strlen(name)};
    memcpy(header.magic, magic, sizeof magic);
    uint64_t sum = checksum(&header, name, sequence->values);
    struct span spans[] = {{&header, sizeof header},
                           {(char *)name, size_clamp(header.name_size)},
                           {sequence->values, size_clamp(header.count * header.value_size)},
                           {&sum, sizeof sum}};
    file_write(sequence->game->env, checkpoint->path, spans, COUNT_OF(spans));
    sequence->saved = sequence->count;
}
