/* A game whose rule needs data: a word chain. Each word must begin with the last letter of the one before,
 * and none may be used twice. A position is the set of words used, and the letter that is needed. */
#include <stdio.h>
#include <string.h>

#include <nimber.h>

enum { USED, LETTER, WIDTH };

static const char *const words[] = {"apple", "elder", "endive", "radish", "rhubarb",
                                    "hazel", "basil", "leek",   "kale",   NULL};

static bool list_options(void *user, const uint64_t *position, nimber_options *options) {
    const char *const *list = user;
    for (size_t i = 0; list[i]; i++) {
        uint64_t word = (uint64_t)1 << i, last = (unsigned char)list[i][strlen(list[i]) - 1];
        if (position[USED] & word || (unsigned char)list[i][0] != position[LETTER]) continue;
        if (!nimber_option(options, (uint64_t[]){position[USED] | word, last}, WIDTH)) break;
    }
    return true;
}

int main(void) {
    nimber_context *context = nimber_context_new();
    if (!context) return 1;
    nimber_position *position = nimber_position_new(context);
    nimber_answer *answer = nimber_answer_new(context);
    nimber_status status =
        position && answer ? nimber_define_game(context, "chain", WIDTH, NULL, 0, list_options, (void *)words)
                           : NIMBER_MEMORY;
    for (const char *letter = "aer"; *letter && status == NIMBER_OK; letter++) {
        status = nimber_position_set(position, "chain", (uint64_t[]){0, (unsigned char)*letter}, WIDTH);
        if (status == NIMBER_OK) status = nimber_solve(answer, position, 0);
        if (status == NIMBER_OK)
            printf("from %c the %s player wins\n", *letter,
                   nimber_answer_winner(answer) == NIMBER_FIRST ? "first" : "second");
    }
    if (status != NIMBER_OK)
        (void)fprintf(stderr, "%s: %s\n", nimber_status_name(status), nimber_message(context));
    nimber_context_free(context);
    return status != NIMBER_OK;
}
