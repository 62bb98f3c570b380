#include <nimber.h>

#include <iostream>
#include <memory>

int main() {
    std::unique_ptr<nimber_context, decltype(&nimber_context_free)> context(nimber_context_new(),
                                                                            nimber_context_free);
    nimber_position *position = nimber_position_new(context.get());
    nimber_answer *answer = nimber_answer_new(context.get());
    if (nimber_position_read(position, "nim 1 1 1") || nimber_solve(answer, position, NIMBER_MISERE))
        return 1;
    std::cout << (nimber_answer_winner(answer) == NIMBER_FIRST ? "first" : "second") << '\n';
}
