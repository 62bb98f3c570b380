#include <stdio.h>
#include <string.h>

#include "manual.h"
#include "nimber.h"

/* Text that troff must not read as a request, nor set with curly quotes and dashes. Indents are dropped. */
static void print_text(const char *before, const char *text, const char *after) {
    printf("%s\\&", before);
    for (text += strspn(text, " "); *text; text++) {
        static const char *const glyphs[] = {"\\e", "\\-", "\\(aq", "\\(ha", "\\(ti", "\n\\&"};
        static const char special[] = "\\-'^~\n";
        const char *found = strchr(special, *text);
        if (*text == '\n' && !text[1]) break;
        found ? printf("%s", glyphs[found - special]) : putchar(*text);
        if (*text == '\n') text += strspn(text + 1, " ");
    }
    printf("%s", after);
}

static void print_options(void) {
    puts(".SH OPTIONS\nOptions may stand anywhere on the line, and are never abbreviated.");
    for (const struct option *option = options; option < options + OPTION_TOTAL; option++) {
        print_text(".TP\n\\fB\\-\\-", option->name, "\\fR");
        if (option->argument) print_text(" \\fI", option->argument, "\\fR");
        print_text("\n", option->help, "\n");
        const char *joint = ".br\nFor ";
        for (size_t i = 0; i < COMMAND_COUNT; i++) {
            if (!takes_option(&commands[i], option)) continue;
            printf("%s%s", joint, commands[i].name);
            joint = ", ";
        }
        puts(".");
    }
}

void write_man_page(const nimber_record *games) {
    printf(".TH NIMBER 1 \"\" \"nimber %s\" \"User Commands\"\n.nh\n.ad l\n", nimber_version());
    puts(".SH NAME\nnimber \\- solve impartial games: who wins, by which move, and why\n.SH SYNOPSIS\n.nf");
    for (size_t i = 0; i < COMMAND_COUNT; i++) print_text("nimber ", commands[i].usage, "\n");
    print_text(".fi\n.SH DESCRIPTION\n", position_help, "\n");
    puts(".PP\nThe first player is the one about to move.\nEvery answer says how it is known;\n"
         "where nothing is known within the limits, it says \"unknown\".\n.SH COMMANDS");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        printf(".TP\n.B %s\n", commands[i].name);
        print_text("", commands[i].summary, "\n");
        print_text(".IP\n.EX\n", commands[i].examples, "\n.EE\n");
    }
    print_options();
    puts(".SH GAMES");
    for (size_t i = 0; i < nimber_record_count(games); i++) {
        print_text(".TP\n\\fB", game_field(games, i, "usage"), "\\fR\n");
        print_text("", game_field(games, i, "rules"), "\n");
    }
    puts(".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf set, a terminal gets no colour.\n"
         ".TP\n.B PATH\nSome proofs need the program z3 on it.");
    print_text(".SH EXIT STATUS\n", exit_help, "\n");
    puts(".SH SEE ALSO\n.BR z3 (1).\nThe whole manual and the examples are in\n.I share/doc/nimber\n"
         "under the prefix of this installation.");
}
