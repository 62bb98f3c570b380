/* The first line has a letter for each setting, the second is the template, and the rest is the file. It must
 * read the same whether it arrives at once or a byte at a time. */
#include <stdlib.h>
#include <string.h>

#include "support.h"

struct feed {
    const uint8_t *bytes;
    size_t count, most;
};

static ptrdiff_t read_feed(void *user, char *bytes, size_t room, bool wait) {
    struct feed *feed = user;
    size_t count = feed->count < feed->most ? feed->count : feed->most;
    (void)wait;
    if (count > room) count = room;
    memcpy(bytes, feed->bytes, count);
    feed->bytes += count;
    feed->count -= count;
    return (ptrdiff_t)count;
}

/* A hash of the positions and their lines, or 0 if a limit or a fault of the whole file ended them. */
static uint64_t digest(const char *letters, const char *template, struct feed feed) {
    const char *const settings[][2] = {{"game", "nim"}, {"each", template},      {"until", "0 0"},
                                       {"cases", ""},   {"length-prefixed", ""}, {"input", template}};
    nimber_context *context = tight_context();
    nimber_position *position = nimber_position_new(context);
    nimber_batch *batch = nimber_batch_new(context, read_feed, &feed);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        if (strchr(letters, *settings[i][0])) nimber_batch_set(batch, settings[i][0], settings[i][1]);
    if (strchr(letters, 'G')) nimber_batch_set(batch, "games", "");
    uint64_t hash = 1;
    for (bool found = true; found && hash;) {
        const char *text = "";
        nimber_status status = nimber_batch_next(batch, position, &found);
        if (!status && found) status = nimber_position_text(position, &text);
        for (; text && *text; text++) hash = hash * 31 + (uint8_t)*text;
        hash = status > NIMBER_BAD_INPUT || (status && !found) ? 0 : hash * 31 + nimber_batch_line(batch);
    }
    nimber_context_free(context);
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    char *letters = take_line(&bytes, &count), *template = take_line(&bytes, &count);
    uint64_t whole = digest(letters, template, (struct feed){bytes, count, SIZE_MAX}),
             piecemeal = digest(letters, template, (struct feed){bytes, count, 1});
    require(whole == piecemeal || !whole || !piecemeal, "the reading depends on how the bytes arrive",
            letters);
    free(letters);
    free(template);
    return 0;
}
