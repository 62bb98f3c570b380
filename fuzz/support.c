#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void require(bool condition, const char *what, const char *detail) {
    if (condition) return;
    (void)fprintf(stderr, "%s: %s\n", what, detail);
    abort();
}

nimber_context *tight_context(void) {
    nimber_context *context = nimber_context_new();
    nimber_set(context, "time", "5ms");
    nimber_set(context, "memory", "8M");
    nimber_set(context, "threads", "1");
    return context;
}

char *take_line(const uint8_t **bytes, size_t *count) {
    const uint8_t *end = memchr(*bytes, '\n', *count);
    size_t length = end ? (size_t)(end - *bytes) : *count;
    char *line = strndup((const char *)*bytes, length);
    *bytes += length + !!end;
    *count -= length + !!end;
    return line;
}

nimber_context *context_with_file(const char *name, const uint8_t *bytes, size_t count) {
    (void)unlink(name);
    FILE *file = fopen(name, "w");
    require(file && fwrite(bytes, 1, count, file) == count && fclose(file) == 0, "cannot write", name);
    nimber_context *context = tight_context();
    nimber_set(context, "files", "yes");
    return context;
}

bool discard(void *user, const char *bytes, size_t count) {
    (void)user, (void)bytes, (void)count;
    return true;
}

/* A limit may stop any step, but the product's own text is never bad input. */
static void check_move(nimber_context *context, nimber_position *position, const nimber_move *move) {
    const char *left, *typed, *played;
    if (nimber_move_text(move, NIMBER_MOVE_TO, &left) || nimber_move_text(move, NIMBER_MOVE_WORDS, &typed))
        return;
    nimber_status status = nimber_position_play(position, typed);
    require(status != NIMBER_BAD_INPUT || strstr(nimber_message(context), "in the position"), typed,
            nimber_message(context));
    if (status || nimber_position_text(position, &played)) return;
    require(strcmp(played, left) == 0, played, left);
    nimber_position *again = nimber_position_new(context);
    status = nimber_position_read(again, left);
    require(status != NIMBER_BAD_INPUT, left, nimber_message(context));
    if (!status && !nimber_position_text(again, &played)) require(strcmp(played, left) == 0, played, left);
}

bool exercise(nimber_context *context, const char *text) {
    nimber_position *position = nimber_position_new(context);
    nimber_answer *answer = nimber_answer_new(context);
    const nimber_move *move;
    if (nimber_position_read(position, text) != NIMBER_OK) return false;
    if (nimber_report(answer, position, NIMBER_JSON | NIMBER_EXPLAIN | NIMBER_COUNT, discard, NULL) !=
        NIMBER_OK)
        return true;
    nimber_report(answer, position, NIMBER_MISERE | NIMBER_EXPLAIN, discard, NULL);
    if (nimber_answer_reply(answer, &move) == NIMBER_OK && move) check_move(context, position, move);
    return true;
}
