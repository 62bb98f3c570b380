/* The first line is read as a position, as a table and as each setting; the second as a move and a formula.
 */
#include <stdlib.h>

#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    static const char *const settings[] = {"time", "memory", "threads", "kernel", "words", "save-every"};
    char *first = take_line(&bytes, &count), *second = take_line(&bytes, &count);
    nimber_context *context = tight_context();
    nimber_position *position = nimber_position_new(context);
    const char *text;
    if (!exercise(context, first)) {
        nimber_table(context, first, NULL, 0, discard, NULL);
        nimber_check(context, first, 0, second, 0, &text);
    } else if (!nimber_position_read(position, first) && !nimber_position_view(position, &text) &&
               !nimber_position_play(position, second) && !nimber_position_text(position, &text)) {
        require(nimber_position_read(nimber_position_new(context), text) != NIMBER_BAD_INPUT, text,
                nimber_message(context));
    }
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) nimber_set(context, settings[i], first);
    nimber_context_free(context);
    free(first);
    free(second);
    return 0;
}
