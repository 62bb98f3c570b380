/* Each shell completes the command, then its options and their values, and games or files. */
#include <stdio.h>
#include <string.h>

#include "manual.h"

static bool takes_file(const struct option *option) {
    return option->argument && strcmp(option->argument, "FILE") == 0;
}

static bool takes_game(const struct command *command) { return command != &commands[SERVE]; }

/* A game with no name of its own, such as an octal code, has nothing to complete. */
static void print_games(const nimber_record *games) {
    for (size_t i = 0; i < nimber_record_count(games); i++) {
        const char *name = game_field(games, i, "name");
        if (strncmp(game_field(games, i, "usage"), name, strlen(name)) == 0) printf(i ? " %s" : "%s", name);
    }
}

/* For the inside of single quotes, with a backslash before each of `special`. */
static void print_quoted(const char *text, size_t length, const char *special) {
    for (size_t i = 0; i < length; i++)
        printf(text[i] == '\'' ? "'\\%c'" : strchr(special, text[i]) ? "\\%c" : "%c", text[i]);
}

static void print_summary(const struct command *command, const char *special) {
    print_quoted(command->summary, strcspn(command->summary, "."), special);
}

static void print_bash_values(void) {
    puts("    case $previous in");
    for (const struct option *option = options; option < options + OPTION_TOTAL; option++) {
        if (!option->argument) continue;
        printf("    --%s) ", option->name);
        if (takes_file(option)) printf("compopt -o default 2>/dev/null; ");
        if (option->choices)
            printf("mapfile -t COMPREPLY < <(compgen -W '%s' -- \"$word\"); ", option->choices);
        puts("return ;;");
    }
    puts("    esac");
}

void write_bash(const nimber_record *games) {
    puts("# shellcheck shell=bash\n"
         "_nimber() {\n"
         "    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} earlier words=\n"
         "    COMPREPLY=()\n"
         "    [[ $word != = ]] || word=\n"
         "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}");
    print_bash_values();
    printf("    local games='");
    print_games(games);
    puts("'\n    for earlier in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\" ''; do\n        case $earlier in");
    for (const struct command *command = commands; command < commands + COMMAND_COUNT; command++) {
        printf("        %s) %swords='", command->name, takes_game(command) ? "" : "games=''; ");
        for (const struct option *option = options; option < options + OPTION_TOTAL; option++)
            if (takes_option(command, option)) printf(" --%s", option->name);
        puts("'; break ;;");
    }
    printf("        esac\n    done\n    if [[ -z $words ]]; then\n        words='");
    for (size_t i = 0; i < COMMAND_COUNT; i++) printf("%s ", commands[i].name);
    puts("--help --version'\n"
         "    elif [[ $word != -* && -n $games ]]; then\n"
         "        words=$games\n"
         "        compopt -o default 2>/dev/null\n"
         "    fi\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
         "}\n"
         "complete -F _nimber nimber");
}

static void print_zsh_option(const struct option *option) {
    printf(" \\\n        '--%s%s[", option->name, option->argument ? "=" : "");
    print_quoted(option->help, strlen(option->help), "[]\\:");
    if (option->choices)
        printf("]:%s:(%s)'", option->name, option->choices);
    else if (option->argument)
        printf("]:%s:%s'", option->argument, takes_file(option) ? "_files" : " ");
    else
        printf("]'");
}

void write_zsh(const nimber_record *games) {
    printf("#compdef nimber\nlocal -a verbs=(");
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        printf("\n    '%s:", commands[i].name);
        print_summary(&commands[i], ":");
        putchar('\'');
    }
    printf("\n)\nlocal position='*:position:_alternative \"games:game:(");
    print_games(games);
    puts(")\" files:file:_files'\nlocal -a names=(${verbs%%:*}) given=(${words[2,CURRENT-1]})\n"
         "given=(${given:*names})\ncase $given[1] in");
    for (const struct command *command = commands; command < commands + COMMAND_COUNT; command++) {
        printf("%s)\n    _arguments '1:command:' %s", command->name, takes_game(command) ? "$position" : "");
        for (const struct option *option = options; option < options + OPTION_TOTAL; option++)
            if (takes_option(command, option)) print_zsh_option(option);
        puts(" ;;");
    }
    puts("*)\n    _arguments --help --version '*: :{_describe command verbs}' ;;\nesac");
}

void write_fish(const nimber_record *games) {
    printf("set -l verbs");
    for (size_t i = 0; i < COMMAND_COUNT; i++) printf(" %s", commands[i].name);
    puts("\ncomplete -c nimber -n \"not __fish_seen_subcommand_from $verbs\" -l help -l version");
    for (const struct command *command = commands; command < commands + COMMAND_COUNT; command++) {
        printf("complete -c nimber -n \"not __fish_seen_subcommand_from $verbs\" -f -a %s -d '",
               command->name);
        print_summary(command, "\\");
        printf("'\ncomplete -c nimber -n '__fish_seen_subcommand_from %s' %s", command->name,
               takes_game(command) ? "-a '" : "-f -a '");
        if (takes_game(command)) print_games(games);
        puts("'");
    }
    for (const struct option *option = options; option < options + OPTION_TOTAL; option++) {
        printf("complete -c nimber -n '__fish_seen_subcommand_from");
        for (size_t i = 0; i < COMMAND_COUNT; i++)
            if (takes_option(&commands[i], option)) printf(" %s", commands[i].name);
        printf("' -l %s%s", option->name, takes_file(option) ? " -r -F" : option->argument ? " -x" : "");
        if (option->choices) printf(" -a '%s'", option->choices);
        printf(" -d '");
        print_quoted(option->help, strlen(option->help), "\\");
        puts("'");
    }
}
