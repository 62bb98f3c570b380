#include "commands.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum {
    ON_SOLVE = 1 << SOLVE,
    ON_PLAY = 1 << PLAY,
    ON_TABLE = 1 << TABLE,
    ON_COUNT = 1 << COUNT,
    ON_PERIOD = 1 << PERIOD,
    ON_SEQUENCES = ON_PERIOD | 1 << QUOTIENT,
    ON_DISCOVER = 1 << DISCOVER,
    ON_CHECK = 1 << CHECK_LAW,
    ON_SAMPLE = 1 << SAMPLE | 1 << STRESS, /* the two make their cases alike */
    ON_SHEET = 1 << SHEET,
    ON_LAWS = ON_DISCOVER | ON_CHECK,
    ON_ANY_GAME = ON_SOLVE | ON_PLAY | ON_TABLE | ON_COUNT | ON_LAWS | ON_SAMPLE | ON_SHEET,
    ON_ALL = (1 << COMMAND_COUNT) - 1
};

const char *language;

const struct command commands[COMMAND_COUNT] = {
    [SOLVE] = {"solve", "solve POSITION\n       nimber solve [GAME] --batch FILE",
               N_("Say who wins, by which move, and why."),
               "  nimber solve nim 3 4 5 --explain\n"
               "  nimber solve wythoff 10^50 2*10^50 --all\n"
               "  nimber solve bash:3 15 --misere\n"
               "  nimber solve --rule 'state n; move n-k*k for k in 1..isqrt(n)' 1000\n"
               "  nimber solve nim 3 4 + wythoff 3 5 + kayles 10 --json\n"
               "  nimber solve nim --batch input.txt --cases --length-prefixed --words Yes,No\n"
               "  nimber solve --batch input.txt --each 'bash:$2 $1' --until '0 0'\n"},
    [PLAY] = {"play", "play POSITION",
              N_("Play a game against perfect play. Type help at the prompt for the moves."),
              "  nimber play nim 3 4 5\n"
              "  nimber play cram 4x5 --side second\n"
              "  nimber play fibonacci 20 --misere\n"},
    [TABLE] =
        {"table", "table GAME RANGE...",
         N_("Print values over ranges. A range such as 0..100 includes its ends; a plain number is fixed."),
         "  nimber table wythoff 0..10 0..10\n"
         "  nimber table wythoff 0..99 0..99 --plot wythoff.svg\n"
         "  nimber table grundy 0..1000 --format bfile\n"
         "  nimber table wythoff 10^50..10^50+9 0..10^51 --only-losing\n"
         "  nimber table subtract:1,3,4 0..10^18 --summary\n"},
    [COUNT] = {"count", "count GAME RANGE...",
               N_("Count the losing positions in ranges of any size, and sum a formula over them."),
               "  nimber count wythoff 0..1e18 0..1e18\n"
               "  nimber count nim 1..8 1..16 1..24 --where 'b == 2*a and c == 3*a'\n"
               "  nimber count subtract:squares 0..29 --heaps 3 --unordered\n"
               "  nimber count fibonacci 1..1e18 --sum largest_take --mod 1e9+7\n"},
    [PERIOD] = {"period", "period GAME\n       nimber period --batch FILE",
                N_("Find and prove the period of a one-heap game."),
                "  nimber period 0.77\n"
                "  nimber period subtract:2,4,7 --json\n"
                "  nimber period 0.3F\n"
                "  nimber period --rule 'state n; move n-k for k in {1, 3, 4}'\n"
                "  nimber period --batch input.txt --upto 10^5\n"},
    [QUOTIENT] = {"quotient", "quotient GAME", N_("Find and prove the misere quotient of a one-heap game."),
                  "  nimber quotient 0.123\n"
                  "  nimber quotient dawson-kayles --upto 24 --json\n"},
    [DISCOVER] = {"discover", "discover GAME",
                  N_("Find the law of a game's losing positions, and try to prove it."),
                  "  nimber discover --rule 'state n; move n-k for k in {1, 3, 4}'\n"
                  "  nimber discover nim --heaps 3 --misere\n"
                  "  nimber discover bash --emit c\n"},
    [CHECK_LAW] = {"check", "check GAME --losing FORMULA\n       nimber check GAME --grundy FORMULA",
                   N_("Prove a guessed law, or give its smallest counterexample."),
                   "  nimber check subtract:1,3,4 --losing 'n % 7 == 0 or n % 7 == 2'\n"
                   "  nimber check bash:3 --heaps 2 --grundy 'a % 4 xor b % 4'\n"
                   "  nimber check --rule 'state n; move n-1; move n-2' --misere --losing 'n % 3 == 1'\n"},
    [SAMPLE] = {"sample", "sample GAME RANGE...",
                N_("Make test positions: half of them losing, with near misses and edge cases."),
                "  nimber sample wythoff 1..1e9 1..1e9 --size 100 --seed 7\n"
                "  nimber sample nim 1..1000 --heaps 5 --misere --cases --length-prefixed\n"
                "  nimber sample nim 1..1e18 --input 'T T*(n a[n])' --heaps 1..1e4 --total 1e5 --out tests\n"
                "  nimber sample --each 'bash:$2 $1' 1..1e18 1..1000 --until '0 0'\n"},
    [STRESS] = {"stress", "stress GAME RANGE... -- COMMAND...",
                N_("Test your program against the truth, and shrink the first failure."),
                "  nimber stress wythoff 0..1e18 0..1e18 --words 1,0 -- ./solution\n"
                "  nimber stress nim 1..1e9 --input 'T T*(n a[n])' --heaps 1..1000 -- python3 solution.py\n"},
    [SHEET] = {"sheet", "sheet POSITION",
               N_("Make a sheet of practice positions no larger than this one, with a key and the working."),
               "  nimber sheet nim 15 15 15\n"
               "  nimber sheet wythoff 20 30 --size 6 --seed 7 --lang zh\n"},
    [SERVE] = {"serve", "serve [--port N]",
               N_("Serve a page for playing and exploring, on this machine alone. The limits are for each "
                  "request."),
               "  nimber serve\n"
               "  nimber serve --port 0 --time 10 --memory 256M\n"},
    [GAMES] = {"games", "games [NAME]", N_("List the games, with their rules and an example."),
               "  nimber games\n"
               "  nimber games wythoff\n"},
};

const struct option options[OPTION_TOTAL] = {
    [OPTION_MISERE] = {"misere", NULL, ON_ANY_GAME, .help = N_("whoever cannot move wins")},
    [OPTION_RULE] = {"rule", "TEXT", ON_ANY_GAME | ON_SEQUENCES,
                     .help = N_("a game of your own, called rule; that name may be left out")},
    [OPTION_ALL] = {"all", NULL, ON_SOLVE, .help = N_("list every winning move")},
    [OPTION_COUNT] = {"count", NULL, ON_SOLVE, .help = N_("count the winning moves")},
    [OPTION_EXPLAIN] = {"explain", NULL, ON_SOLVE, .help = N_("show the reasoning")},
    [OPTION_VALUE] = {"value", NULL, ON_SOLVE,
                      .help = N_("insist on the Grundy value, even where the winner is much cheaper")},
    [OPTION_GENUS] = {"genus", NULL, ON_SOLVE | ON_TABLE,
                      .help = N_("give the genus, with the misere value and whether it is tame")},
    [OPTION_GUESS] = {"guess", NULL, ON_SOLVE | ON_PLAY | ON_TABLE | ON_SAMPLE,
                      .help = N_("beyond search, accept a law of a rule that is only checked")},
    [OPTION_BATCH] = {"batch", "FILE", ON_SOLVE | ON_PERIOD,
                      .help = N_("answer each line of the file; - is standard input")},
    [OPTION_CASES] = {"cases", NULL, ON_SOLVE | ON_SAMPLE,
                      .help = N_("the batch's first number says how many positions follow")},
    [OPTION_LENGTH_PREFIXED] = {"length-prefixed", NULL, ON_SOLVE | ON_SAMPLE,
                                .help = N_("each position is a count and then that many numbers")},
    [OPTION_EACH] = {"each", "TEMPLATE", ON_SOLVE | ON_SAMPLE,
                     .help = N_("a line's fields fill $1, $2... and $* takes the rest")},
    [OPTION_UNTIL] = {"until", "LINE", ON_SOLVE | ON_SAMPLE, .help = N_("this line ends the batch")},
    [OPTION_INPUT] =
        {"input", "LAYOUT", ON_SOLVE | ON_SAMPLE,
         .help = N_("a judge's input, as in 'T T*(n a[n])'; --each may then use $n, $a and ${EXPRESSION}")},
    [OPTION_PRINT] = {"print", "TEMPLATE", ON_SOLVE | ON_SAMPLE,
                      .help = N_("what to print for a case, as in 'Case {case}: {winner}'")},
    [OPTION_PRINT_LOSING] = {"print-losing", "TEMPLATE", ON_SOLVE | ON_SAMPLE,
                             .help = N_("the same where the first player does not win")},
    [OPTION_PRINT_MOVE] = {"print-move", "TEMPLATE", ON_SOLVE | ON_SAMPLE,
                           .help = N_("what {moves} prints for each winning move")},
    [OPTION_WORDS] = {"words", "WIN,LOSE", ON_SOLVE | ON_SAMPLE,
                      .help = N_("the batch's words for first,second; a third is for a draw")},
    [OPTION_SIDE] = {"side", "first|second", ON_PLAY, .help = N_("your side (default: first)"),
                     .choices = "first second"},
    [OPTION_FORMAT] = {"format", "FORMAT", ON_TABLE, .help = N_("text, csv, bfile (for the OEIS) or values"),
                       .choices = "text csv bfile values"},
    [OPTION_OUTCOMES] = {"outcomes", NULL, ON_TABLE, .help = N_("W and L in place of values")},
    [OPTION_ONLY_LOSING] = {"only-losing", NULL, ON_TABLE, .help = N_("list the losing positions")},
    [OPTION_SUMMARY] = {"summary", NULL, ON_TABLE,
                        .help = N_("only the totals, by a period or a law where one is proved")},
    [OPTION_PLOT] = {"plot", "FILE", ON_TABLE, .help = N_("draw the table into a .svg or .png file")},
    [OPTION_UNORDERED] = {"unordered", NULL, ON_COUNT, .help = N_("count each multiset of numbers once")},
    [OPTION_WHERE] = {"where", "FORMULA", ON_COUNT, .help = N_("count only the positions where it holds")},
    [OPTION_SUM] = {"sum", "FORMULA", ON_COUNT,
                    .help = N_("add it up; it may read losing, grundy, least_take and largest_take too")},
    [OPTION_MOD] = {"mod", "M", ON_COUNT, .help = N_("give each number modulo M")},
    [OPTION_UPTO] = {"upto", "N", ON_SEQUENCES, .help = N_("compute no heap above N")},
    [OPTION_CHECKPOINT] = {"checkpoint", "FILE", ON_SOLVE | ON_TABLE | ON_PERIOD,
                           .help = N_("resume from this file, and save to it at intervals and when stopped")},
    [OPTION_SAVE_EVERY] = {"save-every", "SECONDS", ON_SOLVE | ON_TABLE | ON_PERIOD,
                           .help = N_("the interval between saves (default: 60)")},
    [OPTION_LOSING] = {"losing", "FORMULA", ON_CHECK,
                       .help = N_("it should hold just where the player to move loses")},
    [OPTION_GRUNDY] = {"grundy", "FORMULA", ON_CHECK, .help = N_("it should be the Grundy value")},
    [OPTION_HEAPS] = {"heaps", "K", ON_LAWS | ON_COUNT | ON_SAMPLE,
                      .help = N_("how many numbers a position has: K, or as a list, 1..K or for laws any")},
    [OPTION_CERTIFICATE] = {"certificate", "FILE", ON_LAWS,
                            .help = N_("save the proof, for z3 or Walnut to check again")},
    [OPTION_EMIT] = {"emit", "c|python|dot", ON_DISCOVER,
                     .help = N_("print the law as a function to paste, or draw its automaton"),
                     .choices = "c python dot"},
    [OPTION_SIZE] = {"size", "N", ON_SAMPLE | ON_SHEET,
                     .help =
                         N_("how many positions a file has (default: 20; for stress, 100; for sheet, 10)")},
    [OPTION_SEED] = {"seed", "N", ON_SAMPLE | ON_SHEET,
                     .help = N_("the same seed gives the same positions (default: 1)")},
    [OPTION_TOTAL_HEAPS] = {"total", "N", ON_SAMPLE,
                            .help = N_("the most heaps in all the cases of one file")},
    [OPTION_OUT] = {"out", "FOLDER", 1 << SAMPLE,
                    .help = N_("write 01.in, 01.ans and so on into this folder")},
    [OPTION_FILES] = {"files", "N", ON_SAMPLE,
                      .help = N_("how many files, of full size for stress (default: 20)")},
    [OPTION_RUN_TIME] = {"run-time", "SECONDS", 1 << STRESS,
                         .help = N_("how long one run of the program may take (default: 5)")},
    [OPTION_PORT] = {"port", "N", 1 << SERVE,
                     .help = N_("the port on 127.0.0.1, or 0 for any free one (default: 8420)")},
    [OPTION_ENCODING] = {"encoding", "NAME", ON_ANY_GAME | ON_SEQUENCES,
                         .help = N_("how the files that are read were saved (default: utf-8)"),
                         .choices = "utf-8 utf-16 gb18030"},
    [OPTION_LANG] = {"lang", "en|zh", ON_ALL,
                     .help =
                         N_("English or Chinese (default: as LANGUAGE, LC_ALL, LC_MESSAGES or LANG says)"),
                     .choices = "en zh"},
    [OPTION_JSON] = {"json", NULL, ON_ALL & ~ON_PLAY, .help = N_("print one JSON object a line")},
    [OPTION_TIME] =
        {"time", "SECONDS", ON_ALL,
         .help =
             N_("the time limit for a position, or none (default: 60; none for table, count and period)")},
    [OPTION_MEMORY] = {"memory", "SIZE", ON_ALL,
                       .help = N_("the memory limit, such as 512M (default: half of what is allowed)")},
    [OPTION_THREADS] = {"threads", "N", ON_ALL, .help = N_("the most threads to use (default: all cores)")},
    [OPTION_BOARD_SEED] = {"board-seed", "N", ON_SOLVE,
                           .help =
                               N_("for a second opinion on a board: search in another order (default: 0)")},
    [OPTION_KERNEL] =
        {"kernel", "NAME", ON_SOLVE | ON_TABLE | ON_PERIOD,
         .help =
             N_("for a second opinion on a nim-sequence: plain, portable, avx2 or avx512 (default: auto)"),
         .choices = "auto plain portable avx2 avx512"},
    [OPTION_HELP] = {"help", NULL, ON_ALL, .help = N_("show this help")},
    [OPTION_VERSION] = {"version", NULL, ON_ALL, .help = N_("show the version")},
};

const char position_help[] =
    N_("A position is a game and its numbers; + joins several. Numbers may be written 1e18 or 2^64-1.");
const char exit_help[] =
    N_("0 answered, 1 refuted or failed, 2 bad input, 3 unknown, 4 file or system error, 130 interrupted.");

static void show_command(const struct command *command) {
    printf(_("Usage: nimber %s\n\n%s\n\nOptions:\n"), command->usage, _(command->summary));
    for (const struct option *option = options; option < options + OPTION_TOTAL; option++) {
        if (!takes_option(command, option)) continue;
        printf("  --%s %-*s %s\n", option->name, 21 - (int)strlen(option->name),
               option->argument ? option->argument : "", _(option->help));
    }
    printf(_("\nExamples:\n%s"), command->examples);
}

static void show_overview(void) {
    printf(_("nimber solves impartial games: who wins, by which move, and why.\n\n"
             "Usage: nimber COMMAND [ARGUMENT...] [OPTION...]\n\nCommands:\n"));
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        const char *summary = _(commands[i].summary), *stop = _("."); /* the first sentence is enough */
        printf("  %-8s %.*s%s\n", commands[i].name,
               (int)(strstr(summary, stop) ? strstr(summary, stop) - summary : INT_MAX), summary, stop);
    }
    printf(_("\nExamples:\n"));
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        printf("%.*s\n", (int)strcspn(commands[i].examples, "\n"), commands[i].examples);
    printf(_("\n%s\nSee nimber COMMAND --help for its options, and nimber --version.\nExit status: %s\n"),
           _(position_help), _(exit_help));
}

void show_help(const struct command *command) { command ? show_command(command) : show_overview(); }
