/* The C API from end to end: build a sum, solve it, and list the winning moves of another position. */
#include <inttypes.h>
#include <stdio.h>

#include <nimber.h>

static nimber_status solve_sum(nimber_position *position, nimber_position *other, nimber_answer *answer) {
    const uint64_t heaps[] = {3, 4, 5};
    const char *text;
    nimber_status status = nimber_position_set(position, "nim", heaps, 3);
    if (status == NIMBER_OK) status = nimber_position_read(other, "wythoff 3 4");
    if (status == NIMBER_OK) status = nimber_position_add(position, other);
    if (status == NIMBER_OK) status = nimber_position_text(position, &text);
    if (status == NIMBER_OK) status = nimber_solve(answer, position, 0);
    if (status != NIMBER_OK) return status;
    printf("%s is won by the %s player\n", text,
           nimber_answer_winner(answer) == NIMBER_FIRST ? "first" : "second");
    return NIMBER_OK;
}

static nimber_status list_moves(nimber_position *position, nimber_answer *answer) {
    nimber_number number;
    nimber_status status = nimber_position_read(position, "nim 3 5 7");
    if (status == NIMBER_OK) status = nimber_solve(answer, position, 0);
    if (status == NIMBER_OK) status = nimber_answer_grundy(answer, &number);
    if (status != NIMBER_OK) return status;
    printf("nim 3 5 7 has value %s\n", number.text);

    const nimber_move *move = NULL;
    while ((status = nimber_answer_next(answer, &move)) == NIMBER_OK && move) {
        status = nimber_move_take(move, &number);
        if (status != NIMBER_OK) break;
        printf("take %" PRIu64 " from heap %zu\n", number.value, nimber_move_heap(move));
    }
    return status;
}

int main(void) {
    nimber_context *context = nimber_context_new();
    if (!context) return 1;
    nimber_position *position = nimber_position_new(context), *other = nimber_position_new(context);
    nimber_answer *answer = nimber_answer_new(context);
    nimber_status status = position && other && answer ? solve_sum(position, other, answer) : NIMBER_MEMORY;
    if (status == NIMBER_OK) status = list_moves(position, answer);
    if (status != NIMBER_OK)
        (void)fprintf(stderr, "%s: %s\n", nimber_status_name(status), nimber_message(context));
    nimber_context_free(context); /* and with it every handle */
    return status != NIMBER_OK;
}
