/* Options may stand anywhere and are never abbreviated. The first other word is the command, and the rest
 * are its operands. */
#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli.h"
#include "system.h"

static size_t misere_length(const char *text) {
    static const char *const spellings[] = {"misere", "misère", "misÈre", "mise\u0300re"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        size_t length = strlen(spellings[i]);
        if (strncasecmp(text, spellings[i], length) == 0 && (!text[length] || text[length] == ' '))
            return length;
    }
    return 0;
}

static const struct option *find_option(const char *name, size_t length) {
    if (length && misere_length(name) == length) return &options[OPTION_MISERE];
    for (const struct option *option = options; option < options + OPTION_TOTAL; option++)
        if (strlen(option->name) == length && strncasecmp(name, option->name, length) == 0) return option;
    return NULL;
}

static int unknown_option(const struct cli *cli, const char *argument) {
    const char *name = argument + strspn(argument, "-");
    size_t length = strcspn(name, "=");
    for (const struct option *option = options; length && option < options + OPTION_TOTAL; option++)
        if (strncasecmp(name, option->name, length < 3 ? length : 3) == 0)
            return fail(cli, NIMBER_BAD_INPUT, _("there is no option %.40s; did you mean --%s?"), argument,
                        option->name);
    return fail(cli, NIMBER_BAD_INPUT, _("there is no option %.40s; see nimber --help"), argument);
}

/* Reads the option at *index, and its value. */
static int read_option(struct cli *cli, int count, char **arguments, int *index) {
    const char *argument = strcmp(arguments[*index], "-h") == 0 ? "--help" : arguments[*index];
    const char *value = strchr(argument, '=');
    const struct option *option =
        argument[1] == '-' ? find_option(argument + 2, strcspn(argument + 2, "=")) : NULL;
    if (!option) return unknown_option(cli, argument);
    if (value && !option->argument)
        return fail(cli, NIMBER_BAD_INPUT, _("--%s takes no value"), option->name);
    if (value)
        value++;
    else if (!option->argument)
        value = "";
    else if (*index + 1 < count && strncmp(arguments[*index + 1], "--", 2) != 0)
        value = arguments[++*index];
    else
        return fail(cli, NIMBER_BAD_INPUT, _("--%s needs a value: --%s %s"), option->name, option->name,
                    option->argument);
    if (option->argument && !*value)
        return fail(cli, NIMBER_BAD_INPUT, _("the value of --%s is empty"), option->name);
    const char **slot = &cli->option[option - options];
    if (*slot && strcmp(*slot, value) != 0)
        return fail(cli, NIMBER_BAD_INPUT, _("--%s is given twice, with different values"), option->name);
    *slot = value;
    return 0;
}

static int read_command(struct cli *cli, const char *word) {
    if (strcasecmp(word, "help") == 0) {
        cli->option[OPTION_HELP] = "";
        return 0;
    }
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (strcasecmp(word, commands[i].name) == 0) cli->command = &commands[i];
    if (cli->command) return 0;
    const char *json;
    if (nimber_games(cli->context, word, &json) == NIMBER_OK)
        return fail(cli, NIMBER_BAD_INPUT,
                    _("a command comes before the game, as in: nimber solve %.40s ..."), word);
    return fail(cli, NIMBER_BAD_INPUT, _("there is no command \"%.40s\"; see nimber --help"), word);
}

static bool names_rule_file(const char *text) {
    while ((text = strchr(text, '.')) && strncasecmp(text, ".rule", strlen(".rule")) != 0) text++;
    return text;
}

/* The length of the longest start of the text that names a file, and that is the whole or ends at `stop`. */
static size_t file_name_length(const char *text, char stop) {
    char name[PATH_MAX];
    size_t length = strlen(text) < sizeof name && !strchr(text, '"') ? strlen(text) : 0;
    for (; length; length--) {
        if (text[length] && text[length] != stop) continue;
        (void)snprintf(name, sizeof name, "%.*s", (int)length, text);
        if (access(name, F_OK) == 0 && (stop == ',' || names_rule_file(name))) break;
    }
    return length;
}

/* The shell has taken the quotes off a file's name with a space or a comma in it; the notation needs them
 * back. The word is a rule's file, or a game's name, a colon and a file. */
static char *copy_quoting_path(char *end, const char *word) {
    size_t name = strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const char *path = word;
    size_t length = names_rule_file(word) ? file_name_length(word, ':') : 0;
    if (!length && word[name] == ':') length = file_name_length(path = word + name + 1, ',');
    bool numbers = strspn(path, "0123456789, ") >= length, plain = true;
    for (size_t i = 0; i < length; i++)
        plain = plain && (isalnum((unsigned char)path[i]) || strchr("./_-", path[i]));
    if (numbers || plain) return end + sprintf(end, "%s", word);
    return end + sprintf(end, "%.*s\"%.*s\"%s", (int)(path - word), word, (int)length, path, path + length);
}

/* The word misère before or after a position is the option. */
static char *add_operand(struct cli *cli, char *end, const char *word) {
    size_t misere = misere_length(word);
    if (misere) cli->option[OPTION_MISERE] = "";
    if (!word[misere]) return end;
    if (end > cli->operands) *end++ = ' ';
    return copy_quoting_path(end, word + misere);
}

static int check_options(const struct cli *cli) {
    if (cli->option[OPTION_HELP] || cli->option[OPTION_VERSION]) return 0;
    if (!cli->command)
        return fail(cli, NIMBER_BAD_INPUT,
                    _("give a command, as in nimber solve nim 3 4 5; see nimber --help"));
    for (size_t i = 0; i < OPTION_TOTAL; i++)
        if (cli->option[i] && !takes_option(cli->command, &options[i]))
            return fail(cli, NIMBER_BAD_INPUT, _("--%s does not go with %s"), options[i].name,
                        cli->command->name);
    return 0;
}

/* As gettext does, it goes by the first variable that is set. LANGUAGE is a list of wishes. */
void choose_language(struct cli *cli, int count, char **arguments) {
    static const char *const variables[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"};
    const char *wishes = NULL;
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++)
        if (strcasecmp(arguments[i], "--lang") == 0)
            wishes = arguments[i + 1];
        else if (strncasecmp(arguments[i], "--lang=", strlen("--lang=")) == 0)
            wishes = strchr(arguments[i], '=') + 1;
    for (size_t i = 0; (!wishes || !*wishes) && i < COUNT_OF(variables); i++) wishes = getenv(variables[i]);
    if (!wishes || !*wishes) wishes = system_language();
    for (char wish[16]; wishes; wishes = strchr(wishes, ':') ? strchr(wishes, ':') + 1 : NULL) {
        (void)snprintf(wish, sizeof wish, "%.*s", (int)strcspn(wishes, ":"), wishes);
        if (nimber_set(cli->context, "lang", wish) == NIMBER_OK) break;
    }
    language = nimber_language(cli->context);
}

int read_arguments(struct cli *cli, int count, char **arguments) {
    size_t size = 1;
    for (int i = 0; i < count; i++) size += strlen(arguments[i]) + 3;
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++)
        if (strcasecmp(arguments[i], "--json") == 0) cli->option[OPTION_JSON] = ""; /* errors honour it too */
    char *end = cli->operands = calloc(size, 1);
    if (!end) return fail(cli, NIMBER_MEMORY, _("out of memory"));
    bool options_ended = false;
    for (int i = 0, status = 0; i < count; i++) {
        const char *argument = arguments[i];
        bool is_option = !options_ended && argument[0] == '-' &&
                         (argument[1] == '-' || isalpha((unsigned char)argument[1]));
        if (is_option && strcmp(argument, "--") == 0 && cli->command == &commands[STRESS]) {
            cli->program = arguments + i + 1;
            break;
        }
        if (is_option && strcmp(argument, "--") == 0)
            options_ended = true;
        else if (is_option)
            status = read_option(cli, count, arguments, &i);
        else if (!cli->command)
            status = read_command(cli, argument);
        else
            end = add_operand(cli, end, argument);
        if (status) return status;
    }
    return check_options(cli);
}

unsigned option_flags(const struct cli *cli) {
    static const unsigned flags[OPTION_TOTAL] = {
        [OPTION_MISERE] = NIMBER_MISERE,     [OPTION_ALL] = NIMBER_ALL,
        [OPTION_COUNT] = NIMBER_COUNT,       [OPTION_EXPLAIN] = NIMBER_EXPLAIN,
        [OPTION_VALUE] = NIMBER_VALUE,       [OPTION_GUESS] = NIMBER_GUESS,
        [OPTION_JSON] = NIMBER_JSON,         [OPTION_BATCH] = NIMBER_LINE,
        [OPTION_OUTCOMES] = NIMBER_OUTCOMES, [OPTION_ONLY_LOSING] = NIMBER_ONLY_LOSING,
        [OPTION_SUMMARY] = NIMBER_SUMMARY,   [OPTION_GENUS] = NIMBER_GENUS};
    unsigned result = 0;
    for (size_t i = 0; i < OPTION_TOTAL; i++) result |= cli->option[i] ? flags[i] : 0;
    return result;
}

int option_number(const struct cli *cli, enum option_id id, uint64_t least, uint64_t *number) {
    const char *text = cli->option[id];
    if (!text) return 0;
    if (nimber_read_number(cli->context, text, number) == NIMBER_OK && *number >= least) return 0;
    return fail(cli, NIMBER_BAD_INPUT, _("--%s takes one whole number from %llu to 2^64-1, not \"%.40s\""),
                options[id].name, (unsigned long long)least, text);
}

nimber_status read_operands(struct cli *cli) {
    nimber_status status = nimber_position_read(cli->position, cli->operands);
    if (status == NIMBER_OK && nimber_position_note(cli->position))
        warn(_("note: %s"), nimber_position_note(cli->position));
    return status;
}

static const enum option_id passed_on[] = {OPTION_SIZE,
                                           OPTION_SEED,
                                           OPTION_HEAPS,
                                           OPTION_EACH,
                                           OPTION_UNTIL,
                                           OPTION_CASES,
                                           OPTION_LENGTH_PREFIXED,
                                           OPTION_INPUT,
                                           OPTION_PRINT,
                                           OPTION_PRINT_LOSING,
                                           OPTION_PRINT_MOVE,
                                           OPTION_TOTAL_HEAPS,
                                           OPTION_OUT,
                                           OPTION_FILES,
                                           OPTION_RUN_TIME,
                                           OPTION_UNORDERED,
                                           OPTION_WHERE,
                                           OPTION_SUM,
                                           OPTION_MOD};

struct settings settings_of(const struct cli *cli) {
    struct settings settings = {0};
    for (size_t i = 0, count = 0; i < COUNT_OF(passed_on); i++) {
        if (!cli->option[passed_on[i]]) continue;
        settings.at[count++] = options[passed_on[i]].name;
        settings.at[count++] = cli->option[passed_on[i]];
    }
    return settings;
}
