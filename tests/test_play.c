/* nimber play, through a pipe and on a terminal. */
#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

/* The expected pieces, separated by |, appear in that order. */
static void check_game(const char *arguments, const char *typed, const char *expected) {
    struct run run = shell("printf '%s' | nimber play %s", typed, arguments);
    const char *at = run.out;
    char *pieces = string("%s", expected);
    CHECK(run.status == 0 && !strchr(run.out, '\033'), "%s: %s", arguments, run.err);
    for (char *piece; (piece = strsep(&pieces, "|")); at += strlen(piece)) {
        at = strstr(at, piece);
        CHECK(at, "%s: no \"%s\" in\n%s", arguments, piece, run.out);
    }
}

TEST(games_end_with_the_right_winner) {
    check_game("nim 1 2", "1 from 2\\r\\n1\\r\\n",
               "heap 2  2  oo|I take 1 from heap 1|I have no move. You win.");
    check_game("nim 1 2 --side second", "1 from 1\\n", "I take 1 from heap 2|You have no move. I win.");
    check_game("nim 2 --misere", "2\\n", "I have no move. I win.");
    check_game("nim 0 --misere", "", "You have no move. You win.");
    check_game("cram 2x2", "1,1-1,2\\n", "1  .  .|I cover 2,1-2,2|1  a  a|2  b  b|I win.");
    check_game("ring:2 5", "2\\n1 from 1\\n",
               ".-o-o-o-.|row 1  3|I take 1 from row 1, starting at coin 2|I win.");
    check_game("plates:2 5x5", "2,2\\n", "I have no move. You win.");
}

TEST(commands_at_the_prompt) {
    check_game("nim 3 4 5", "9 from 1\\nwhat\\nhint\\nwhy\\nundo\\n1 from 1\\nundo\\nswap\\nhint\\nresign\\n",
               "not a legal move: there are only 3|not a legal move|Type: 2 from 1|xor|no move of yours to "
               "undo|I take|heap 1  3|"
               "I take 2 from heap 1|every move loses|You resign");
    check_game("cram 999x999 --side second", "hint\\nquit\\n",
               "I do not know who wins|I cover 1,1-1,2|No hint");
    /* The gap is too narrow by a hair, and the hunt for room gives up before it has proved that. */
    const char *undecided = "plates:10^200 9*10^200x2*10^200 10^200,10^200 5*10^200-1,10^200 8*10^200,10^200";
    check_game(undecided, "resign\n", "or type resign|You resign");
    check_game(string("%s --side second", undecided), "", "I resign");
}

struct terminal {
    int file;
    pid_t child;
    char seen[1 << 16];
    size_t length, matched;
};

static void expect(struct terminal *terminal, const char *text) {
    const char *found;
    while (!(found = strstr(terminal->seen + terminal->matched, text))) {
        bool ready = poll(&(struct pollfd){.fd = terminal->file, .events = POLLIN}, 1, 60000) > 0;
        ssize_t count = ready ? read(terminal->file, terminal->seen + terminal->length, 1000) : 0;
        CHECK(count > 0, "no \"%s\" in\n%s", text, terminal->seen);
        terminal->length += (size_t)count;
    }
    terminal->matched = (size_t)(found - terminal->seen) + strlen(text);
}

/* Keys typed before the editor has taken over the terminal would be edited by the kernel instead. */
static void type_keys(struct terminal *terminal, const char *keys) {
    struct termios modes;
    expect(terminal, "> ");
    for (int waits = 0; waits < 60000 && tcgetattr(terminal->file, &modes) == 0 && modes.c_lflag & ICANON;
         waits++)
        usleep(1000);
    assert_int_equal(write(terminal->file, keys, strlen(keys)), strlen(keys));
}

static void open_terminal(struct terminal *terminal, const char *no_color) {
    const char *program = built("nimber");
    *terminal = (struct terminal){0};
    terminal->child = forkpty(&terminal->file, NULL, NULL, &(struct winsize){.ws_row = 24, .ws_col = 80});
    assert_true(terminal->child >= 0);
    if (terminal->child) return;
    setenv("TERM", "vt100", 1);
    setenv("LC_ALL", "C", 1);
    unsetenv("LANGUAGE");
    setenv("NO_COLOR", no_color, 1);
    execl(program, "nimber", "play", "nim", "30", "40", (char *)NULL);
    _exit(127);
}

static int close_terminal(struct terminal *terminal) {
    int status;
    assert_int_equal(waitpid(terminal->child, &status, 0), terminal->child);
    close(terminal->file);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

TEST(lines_are_edited_on_a_terminal) {
    static struct terminal terminal;
    open_terminal(&terminal, "");
    expect(&terminal, "\033[33mo");
    type_keys(&terminal, " from 1\0012\r"); /* Ctrl-A goes back to the start */
    expect(&terminal, "I take 12 from heap 2");
    type_keys(&terminal, "\033[A\r"); /* the up arrow recalls that line */
    expect(&terminal, "I take 2 from heap 2");
    type_keys(&terminal, "１2 from 1\r");
    expect(&terminal, "I take 12 from heap 2");
    type_keys(&terminal, "从第2堆取3个\r");
    expect(&terminal, "I take 3 from heap 1");
    type_keys(&terminal, "退出\r");
    assert_int_equal(close_terminal(&terminal), 0);

    open_terminal(&terminal, "1");
    type_keys(&terminal, "\003");
    assert_null(strstr(terminal.seen, "\033[3"));
    assert_int_equal(close_terminal(&terminal), 130);
}

RUN_TESTS(CASE(games_end_with_the_right_winner), CASE(commands_at_the_prompt),
          CASE(lines_are_edited_on_a_terminal))
