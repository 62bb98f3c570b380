#include "solve/settings.h"

#include <string.h>

#include "base/file.h"
#include "sequence/vector.h"
#include "solve/notation/notation.h"
#include "text/lines.h"

#define MOST_AMOUNT ((uint64_t)1 << 62)

/* A value on its way to its setting. */
struct change {
    struct env *env;
    const char *value;
    struct scan scan; /* of that */
    void *field;
    uint64_t least, most;
};

struct unit {
    const char *names;
    uint64_t size;
};

/* A decimal with an optional unit, rounded up; 0 if the text is not that. The first unit is the default. */
static uint64_t read_amount(struct scan *scan, const struct unit *units) {
    struct env *env = scan->env;
    if (!is_digit(*scan->at)) return 0;
    struct decimal amount = scan_decimal(scan);
    const struct unit *unit = units;
    while (unit->names && !scan_word(scan, unit->names)) unit++;
    if (*skip_spaces(scan->at)) return 0;
    num scale = num_power(env, NUM(10), amount.places);
    num scaled = num_mul(env, amount.digits, NUM(unit->names ? unit->size : units->size));
    return num_min(num_div(env, num_add(env, scaled, num_dec(env, scale)), scale), NUM(MOST_AMOUNT)).bits;
}

static uint64_t read_duration(struct scan *scan) {
    static const struct unit units[] = {{"s sec", ONE_SECOND},
                                        {"ms", ONE_SECOND / 1000},
                                        {"m min", 60 * ONE_SECOND},
                                        {"h", 3600 * ONE_SECOND},
                                        {0}};
    return read_amount(scan, units);
}

static bool set_time(struct change *change) {
    bool none = word_is(change->scan.at, strlen(change->scan.at), "none");
    uint64_t limit = none ? 0 : read_duration(&change->scan);
    if (limit || none) change->env->time_limit = limit;
    return limit || none;
}

static bool set_duration(struct change *change) {
    uint64_t duration = read_duration(&change->scan);
    if (duration) *(uint64_t *)change->field = duration;
    return duration;
}

static bool set_memory(struct change *change) {
    static const struct unit units[] = {{"b", 1},
                                        {"k kb kib", 1 << 10},
                                        {"m mb mib", 1 << 20},
                                        {"g gb gib", 1 << 30},
                                        {"t tb tib", (uint64_t)1 << 40},
                                        {0}};
    uint64_t limit = read_amount(&change->scan, units);
    size_t most = machine_memory() / 8 * 7; /* the rest is for the stack and the libraries */
    if (limit < 64 << 10) return false;
    change->env->memory_limit = limit < most ? size_clamp(limit) : most;
    change->env->memory_limit_given = limit <= most;
    return true;
}

bool read_whole_number(struct env *env, const char *text, uint64_t *number) {
    struct scan scan = scan_new(env, text);
    return is_digit(*skip_spaces(scan.at)) && num_to_u64(scan_number(&scan), number) &&
           !*skip_spaces(scan.at);
}

static bool set_number(struct change *change) {
    uint64_t number;
    bool valid = read_whole_number(change->env, change->value, &number) && change->least <= number &&
                 number <= change->most;
    if (valid) *(uint64_t *)change->field = number;
    return valid;
}

static bool set_threads(struct change *change) {
    uint64_t threads = change->env->threads;
    change->field = &threads;
    bool valid = set_number(change);
    change->env->threads = (unsigned)threads;
    return valid;
}

static bool set_kernel(struct change *change) {
    static const char *const names[] = {[KERNEL_AUTO] = "auto",
                                        [KERNEL_PLAIN] = "plain",
                                        [KERNEL_PORTABLE] = "portable",
                                        [KERNEL_AVX2] = "avx2",
                                        [KERNEL_AVX512] = "avx512"};
    for (enum kernel kernel = 0; kernel < COUNT_OF(names); kernel++) {
        if (!word_is(change->scan.at, strlen(change->scan.at), names[kernel])) continue;
        if (!vector_kit(kernel))
            env_fail(change->env, NIMBER_BAD_INPUT, _("this processor has no %s"), names[kernel]);
        change->env->kernel = kernel;
        return true;
    }
    return false;
}

static bool set_language(struct change *change) {
    int language = language_named(change->scan.at);
    if (language >= 0) change->env->language = (enum language)language;
    return language >= 0;
}

static bool set_files(struct change *change) {
    if (!word_among(change->scan.at, strlen(change->scan.at), "yes no")) return false;
    change->env->files_allowed = scan_word(&change->scan, "yes");
    return true;
}

static bool set_allowed(struct change *change) {
    file_allow(change->env, change->value);
    return true;
}

static bool set_encoding(struct change *change) { return encoding_choose(change->env, change->scan.at); }

static bool set_flag(struct change *change) { return *(bool *)change->field = true; }

static void keep_text(struct env *env, char **field, const char *text, size_t length) {
    char *copy = length ? strncpy(env_alloc(env, length + 1), text, length + 1) : NULL;
    if (copy) copy[length] = '\0';
    env_free(env, *field);
    *field = copy;
}

static bool set_text(struct change *change) {
    keep_text(change->env, change->field, change->value, strlen(change->value));
    return true;
}

static bool set_formula(struct change *change) { return *change->scan.at && set_text(change); }

static bool set_heaps(struct change *change) {
    struct settings *settings = change->field;
    const char *dots = strstr(change->scan.at, "..");
    uint64_t fewest, most;
    bool valid =
        read_whole_number(change->env, dots ? dots + 2 : change->value, &most) &&
        read_whole_number(change->env,
                          dots ? format(change->env, "%.*s", (int)(dots - change->scan.at), change->scan.at)
                               : change->value,
                          &fewest) &&
        1 <= fewest && fewest <= most && most <= MAX_HEAPS;
    if (valid) settings->fewest_heaps = fewest, settings->most_heaps = most;
    return valid;
}

static bool set_template(struct change *change) {
    if (!strchr(change->value, '$'))
        env_fail(change->env, NIMBER_BAD_INPUT,
                 _("the template names no field: put it in single quotes, as in 'bash:$2 $1'"));
    return set_text(change);
}

static bool set_line(struct change *change) {
    return !strpbrk(change->value, "\r\n") && scan_gap(&change->scan) && set_text(change);
}

/* The words are written out as given, so they are taken from the text before it was folded. */
static bool set_words(struct change *change) {
    struct settings *settings = change->field;
    struct span words[3] = {0};
    size_t count = 0;
    for (const char *at = change->value, *end; at;
         at = *end ? skip_spaces(end + (*end == ',' ? 1 : strlen("，"))) : NULL) {
        for (end = at; *end && *end != ',' && strncmp(end, "，", strlen("，")) != 0;) end++;
        if (end == at || count == COUNT_OF(words)) return false;
        words[count++] = (struct span){(char *)at, (size_t)(end - at)};
    }
    if (count < 2 || strpbrk(change->value, "\r\n")) return false;
    char **fields[] = {&settings->first, &settings->second, &settings->draw};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        keep_text(change->env, fields[i], words[i].bytes, words[i].size);
    return true;
}

#define FIELD(name) .field = offsetof(struct settings, name)

static const struct setting {
    const char *name;
    unsigned scopes;
    bool (*set)(struct change *change); /* false if the value is not what is wanted */
    const char *wanted;
    size_t field;
    uint64_t least, most;
} table[] = {
    {"time", OF_CONTEXT, set_time, .wanted = N_("a number of seconds above 0, such as 2.5, or none")},
    {"memory", OF_CONTEXT, set_memory, .wanted = N_("a size of at least 64K, such as 512M or 2G")},
    {"threads", OF_CONTEXT, set_threads, N_("a whole number from 1 to 1024"), .least = 1, 1024},
    {"kernel", OF_CONTEXT, set_kernel, .wanted = N_("auto, plain, portable, avx2 or avx512")},
    {"lang", OF_CONTEXT, set_language, .wanted = N_("en or zh")},
    {"files", OF_CONTEXT, set_files, .wanted = N_("yes or no")},
    {"allow-file", OF_CONTEXT, .set = set_allowed},
    {"encoding", OF_CONTEXT, set_encoding,
     .wanted = N_("utf-8, utf-16, gb18030 or another name that iconv knows")},
    {"words", OF_CONTEXT, set_words,
     .wanted = N_("two words with a comma between, such as Yes,No, and perhaps a third for a draw")},
    {"checkpoint", OF_CONTEXT, set_text, FIELD(checkpoint)},
    {"board-checkpoint", OF_CONTEXT, set_text, FIELD(board_checkpoint)},
    {"board-seed", OF_CONTEXT, set_number, N_("a whole number below 2^64"), FIELD(board_seed), 0, UINT64_MAX},
    {"save-every", OF_CONTEXT, set_duration, N_("a number of seconds above 0"), FIELD(save_every)},
    {"certificate", OF_CONTEXT, set_text, FIELD(certificate)},
    {"game", OF_BATCH, set_text, FIELD(game)},
    {"games", OF_BATCH, set_flag, FIELD(games)},
    {"cases", OF_BATCH | OF_SAMPLE, set_flag, FIELD(cases)},
    {"length-prefixed", OF_BATCH | OF_SAMPLE, set_flag, FIELD(length_prefixed)},
    {"each", OF_BATCH | OF_SAMPLE, set_template, FIELD(each)},
    {"until", OF_BATCH | OF_SAMPLE, set_line, N_("one line that is not blank"), FIELD(until)},
    {"size", OF_SAMPLE, set_number, N_("a whole number from 1 to 100000000"), FIELD(size), 1, 100000000},
    {"seed", OF_SAMPLE, set_number, N_("a whole number below 2^64"), FIELD(seed), 0, UINT64_MAX},
    {"input", OF_BATCH | OF_SAMPLE, set_text, FIELD(input)},
    {"print", OF_BATCH | OF_SAMPLE, set_text, FIELD(print)},
    {"print-losing", OF_BATCH | OF_SAMPLE, set_text, FIELD(print_losing)},
    {"print-move", OF_BATCH | OF_SAMPLE, set_text, FIELD(print_move)},
    {"out", OF_SAMPLE, set_text, FIELD(out)},
    {"files", OF_SAMPLE, set_number, N_("a whole number from 1 to 10000"), FIELD(files), 1, 10000},
    {"total", OF_SAMPLE, set_number, N_("a whole number from 1 to 1000000000"), FIELD(total), 1, 1000000000},
    {"run-time", OF_SAMPLE, set_duration, N_("a number of seconds above 0"), FIELD(run_time)},
    {"unordered", OF_COUNT, set_flag, FIELD(unordered)},
    {"where", OF_COUNT, set_formula, N_("a formula"), FIELD(where)},
    {"sum", OF_COUNT, set_formula, N_("a formula"), FIELD(sum)},
    {"mod", OF_COUNT, set_number, N_("a whole number from 1 to 2^64 - 1"), FIELD(modulus), 1, UINT64_MAX},
    {"heaps", OF_SAMPLE | OF_COUNT, set_heaps,
     .wanted = N_("a whole number from 1 to 10000000, or a range of those such as 1..100")}};

void settings_set(struct env *env, struct settings *settings, enum owner scope, const char *name,
                  const char *value) {
    const struct setting *setting = table;
    while (setting < table + COUNT_OF(table) &&
           (!(setting->scopes & scope) || strcmp(setting->name, name) != 0))
        setting++;
    if (setting == table + COUNT_OF(table))
        env_fail(env, NIMBER_BAD_INPUT, _("there is no setting called \"%.40s\" here"), name);
    value = or_else(value, "");
    struct change change = {env,
                            value,
                            scan_new(env, skip_spaces(value)),
                            (char *)settings + setting->field,
                            setting->least,
                            setting->most};
    if (!setting->set(&change))
        env_fail(env, NIMBER_BAD_INPUT, _("%s must be %s, not \"%.40s\""), name, _(setting->wanted), value);
}

void settings_clear(struct env *env, struct settings *settings) {
    char *texts[] = {
        settings->first,       settings->second, settings->checkpoint, settings->board_checkpoint,
        settings->certificate, settings->game,   settings->each,       settings->until,
        settings->draw,        settings->input,  settings->print,      settings->print_losing,
        settings->print_move,  settings->out,    settings->where,      settings->sum};
    for (size_t i = 0; i < COUNT_OF(texts); i++) env_free(env, texts[i]);
    *settings = (struct settings){0};
}
