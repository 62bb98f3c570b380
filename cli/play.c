/* nimber play: a game between the user and the library's best reply. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli.h"
#include "draw.h"
#include "prompt.h"

struct match {
    struct cli *cli;
    unsigned flags;
    bool users_turn, over, changed;
    char **earlier; /* the position before each of the user's moves */
    size_t moves;
};

static const char *message(const struct match *match) { return nimber_message(match->cli->context); }

/* Draws each term, or prints how a move is typed in it. */
static nimber_status show_terms(const struct match *match, bool drawing) {
    const char *text, *last = "";
    nimber_status status = nimber_position_view(match->cli->position, &text);
    const nimber_record *terms = status == NIMBER_OK ? nimber_result(match->cli->context) : NULL;
    for (size_t i = 0; i < nimber_record_count(terms); i++) {
        const nimber_record *term = nimber_record_item(terms, i);
        if (drawing) draw_term(term);
        if (!drawing && strcmp(last, nimber_record_text(term, "game")) != 0)
            printf(_("A move in %s is typed like: %s\n"), nimber_record_text(term, "game"),
                   nimber_record_text(term, "move"));
        last = nimber_record_text(term, "game");
    }
    return status;
}

static nimber_status show_commands(const struct match *match) {
    nimber_status status = show_terms(match, false);
    printf(_("You can also type hint, why, undo, swap (change sides), resign, quit or help.\n"));
    return status;
}

static nimber_status solve(const struct match *match) {
    watch_progress(match->cli);
    nimber_status status = nimber_solve(match->cli->answer, match->cli->position, match->flags);
    nimber_watch(match->cli->context, NULL, NULL);
    clear_progress();
    return status;
}

static nimber_status show_hint(const struct match *match) {
    const nimber_move *move = NULL;
    const char *words, *typed;
    nimber_status status = solve(match);
    bool drawn = nimber_answer_winner(match->cli->answer) == NIMBER_DRAW;
    if (status == NIMBER_OK)
        status = (drawn ? nimber_answer_reply : nimber_answer_move)(match->cli->answer, &move);
    if (move) status = nimber_move_text(move, NIMBER_MOVE_WORDS, &words);
    if (move && status == NIMBER_OK) status = nimber_move_text(move, NIMBER_MOVE_TYPED, &typed);
    if (status != NIMBER_OK)
        printf(_("No hint: %s.\n"), message(match));
    else if (move)
        printf(drawn ? _("Hint: %s, which keeps the draw. Type: %s\n") : _("Hint: %s. Type: %s\n"), words,
               typed);
    else
        printf(_("Hint: every move loses against best play. Type swap to change sides, or undo.\n"));
    return status == NIMBER_CANCELLED ? status : NIMBER_OK;
}

static nimber_status show_reasoning(const struct match *match) {
    const char *text = NULL;
    nimber_status status = solve(match);
    if (status == NIMBER_OK) status = nimber_answer_explain(match->cli->answer, &text);
    printf(text ? "%s" : _("Unknown: %s.\n"), text ? text : message(match));
    return status == NIMBER_CANCELLED ? status : NIMBER_OK;
}

static nimber_status undo(struct match *match) {
    if (!match->moves) {
        printf(_("There is no move of yours to undo.\n"));
        return NIMBER_OK;
    }
    char *text = match->earlier[--match->moves];
    nimber_status status = nimber_position_read(match->cli->position, text);
    free(text);
    match->changed = true;
    return status;
}

static nimber_status play_typed(struct match *match, const char *line) {
    const char *text;
    nimber_status status = nimber_position_text(match->cli->position, &text);
    if (status != NIMBER_OK) return status;
    char **earlier = realloc(match->earlier, (match->moves + 1) * sizeof *earlier);
    if (earlier) match->earlier = earlier;
    char *before = earlier ? strdup(text) : NULL;
    if (!before) return NIMBER_MEMORY;
    status = nimber_position_play(match->cli->position, line);
    if (status != NIMBER_OK) {
        free(before);
        if (status != NIMBER_CANCELLED)
            printf(status == NIMBER_BAD_INPUT ? _("That is not a legal move: %s.\n")
                                              : _("I could not check that move: %s.\n"),
                   message(match));
        return status == NIMBER_CANCELLED ? status : NIMBER_OK;
    }
    match->earlier[match->moves++] = before;
    match->users_turn = false;
    match->changed = true;
    return NIMBER_OK;
}

static bool says(const char *line, const char *english, const char *chinese) {
    return strcasecmp(line, english) == 0 || strcmp(line, chinese) == 0;
}

static nimber_status obey(struct match *match, const char *line) {
    if (says(line, "hint", "提示")) return show_hint(match);
    if (says(line, "why", "为什么")) return show_reasoning(match);
    if (says(line, "undo", "悔棋")) return undo(match);
    if (says(line, "help", "帮助") || says(line, "?", "？")) return show_commands(match);
    if (says(line, "swap", "交换")) {
        match->users_turn = false;
    } else if (says(line, "resign", "认输")) {
        printf(_("You resign. I win.\n"));
        match->over = true;
    } else if (says(line, "quit", "退出") || strcasecmp(line, "exit") == 0 || strcasecmp(line, "q") == 0) {
        match->over = true;
    } else if (*line) {
        return play_typed(match, line);
    }
    return NIMBER_OK;
}

static nimber_status users_move(struct match *match) {
    char *line = prompt_line();
    match->over = !line;
    nimber_status status = line ? obey(match, line) : NIMBER_OK;
    free(line);
    return status;
}

static nimber_status own_move(struct match *match) {
    const nimber_move *move;
    const char *words;
    flush_output();
    nimber_status status = solve(match);
    if (status == NIMBER_CANCELLED || status == NIMBER_BAD_INPUT) return status;
    if (status != NIMBER_OK) printf(_("I do not know who wins from here: %s.\n"), message(match));
    status = nimber_answer_reply(match->cli->answer, &move);
    if (status == NIMBER_NO_THEORY) {
        printf(_("I resign: %s. You win.\n"), message(match));
        match->over = true;
        return NIMBER_OK;
    }
    if (status == NIMBER_OK) status = nimber_move_text(move, NIMBER_MOVE_WORDS, &words);
    if (status != NIMBER_OK) return status;
    printf(_("I %s.\n"), words);
    match->users_turn = match->changed = true;
    return nimber_move_apply(move, match->cli->position);
}

/* Draws a new position, and ends the game if it has no move. */
static nimber_status present(struct match *match) {
    const nimber_move *move = NULL;
    match->changed = false;
    putchar('\n');
    nimber_status status = show_terms(match, true);
    if (status == NIMBER_OK) status = nimber_position_next(match->cli->position, &move);
    if (status == NIMBER_NO_THEORY) {
        if (match->users_turn) printf(_("Your move, or type resign: %s.\n"), message(match));
        return NIMBER_OK;
    }
    match->over = !move;
    if (status != NIMBER_OK) return status;
    bool user_wins = match->users_turn == (bool)(match->flags & NIMBER_MISERE);
    if (match->over)
        printf("%s %s\n", match->users_turn ? _("You have no move.") : _("I have no move."),
               user_wins ? _("You win.") : _("I win."));
    else if (match->users_turn)
        printf(_("Your move.\n"));
    return NIMBER_OK;
}

int run_play(struct cli *cli) {
    const char *side = cli->option[OPTION_SIDE] ? cli->option[OPTION_SIDE] : "first";
    struct match match = {cli, option_flags(cli), strcasecmp(side, "first") == 0, .changed = true};
    if (!match.users_turn && strcasecmp(side, "second") != 0)
        return fail(cli, NIMBER_BAD_INPUT, _("--side must be first or second, not \"%.40s\""), side);
    nimber_status status = read_operands(cli);
    if (status != NIMBER_OK) return fail_as_library(cli, status);
    printf("%s %s\n", match.users_turn ? _("You move first.") : _("I move first."),
           match.flags & NIMBER_MISERE ? _("Whoever cannot move wins.") : _("Whoever cannot move loses."));
    status = show_commands(&match);
    while (status == NIMBER_OK && !match.over) {
        if (match.changed)
            status = present(&match);
        else
            status = match.users_turn ? users_move(&match) : own_move(&match);
    }
    prompt_close();
    while (match.moves) free(match.earlier[--match.moves]);
    free(match.earlier);
    return status == NIMBER_OK ? 0 : fail_as_library(cli, status);
}
