/* A context's settings, by name. */
#include <string.h>

#include "api/handles.h"
#include "base/file.h"
#include "base/lines.h"
#include "base/machine.h"
#include "sequence/vector.h"

enum { MOST_THREADS = 1024 };

#define MOST_AMOUNT ((uint64_t)1 << 62)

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

static bool set_time(nimber_context *context, struct scan *scan) {
    bool none = word_is(scan->at, strlen(scan->at), "none");
    uint64_t limit = none ? 0 : read_duration(scan);
    if (limit || none) context->env.time_limit = limit;
    return limit || none;
}

static bool set_interval(nimber_context *context, struct scan *scan) {
    uint64_t interval = read_duration(scan);
    if (interval) context->checkpoint_interval = interval;
    return interval;
}

static bool set_files(nimber_context *context, struct scan *scan) {
    if (!word_among(scan->at, strlen(scan->at), "yes no")) return false;
    context->env.files_allowed = scan_word(scan, "yes");
    return true;
}

static bool set_memory(nimber_context *context, struct scan *scan) {
    static const struct unit units[] = {{"b", 1},
                                        {"k kb kib", 1 << 10},
                                        {"m mb mib", 1 << 20},
                                        {"g gb gib", 1 << 30},
                                        {"t tb tib", (uint64_t)1 << 40},
                                        {0}};
    uint64_t limit = read_amount(scan, units);
    if (limit < 64 << 10) return false;
    size_t most = machine_memory() / 8 * 7; /* the rest is for the stack and the libraries */
    context->env.memory_limit = limit < most ? limit : most;
    return true;
}

static bool set_threads(nimber_context *context, struct scan *scan) {
    if (scan->at[strspn(scan->at, "0123456789")] || !*scan->at) return false;
    uint64_t threads = num_clamp(scan_number(scan));
    if (threads < 1 || threads > MOST_THREADS) return false;
    context->env.threads = (unsigned)threads;
    return true;
}

static bool set_kernel(nimber_context *context, struct scan *scan) {
    static const char *const names[] = {[KERNEL_AUTO] = "auto",
                                        [KERNEL_PLAIN] = "plain",
                                        [KERNEL_PORTABLE] = "portable",
                                        [KERNEL_AVX2] = "avx2",
                                        [KERNEL_AVX512] = "avx512"};
    for (enum kernel kernel = 0; kernel < COUNT_OF(names); kernel++) {
        if (!word_is(scan->at, strlen(scan->at), names[kernel])) continue;
        if (!vector_kit(kernel))
            env_fail(&context->env, NIMBER_BAD_INPUT, "this processor has no %s", names[kernel]);
        context->env.kernel = kernel;
        return true;
    }
    return false;
}

/* The words are written out as given, so they are taken from the text before it was folded. */
static bool set_words(nimber_context *context, const char *words) {
    const char *comma = strchr(words, ',') ? strchr(words, ',') : strstr(words, "，");
    if (!comma || comma == words || strpbrk(words, "\r\n")) return false;
    const char *second = skip_spaces(comma + (*comma == ',' ? 1 : strlen("，")));
    if (!*second || strchr(second, ',')) return false;
    char *copy = string_keep(store_begin(&context->words), words);
    store_commit(&context->words);
    copy[comma - words] = '\0';
    context->first = copy;
    context->second = copy + (second - words);
    return true;
}

/* Any text will do, so there is no complaint. */
static const char *set_path(struct store *store, const char **path, const char *value) {
    *path = *value ? string_keep(store_begin(store), value) : NULL;
    if (*value) store_commit(store);
    return NULL;
}

/* Returns what the setting takes, if the value is not that. */
static const char *set(nimber_context *context, const char *name, const char *value) {
    struct scan scan = scan_new(&context->env, skip_spaces(value));
    if (strcmp(name, "time") == 0)
        return set_time(context, &scan) ? NULL : "a number of seconds above 0, such as 2.5, or none";
    if (strcmp(name, "memory") == 0)
        return set_memory(context, &scan) ? NULL : "a size of at least 64K, such as 512M or 2G";
    if (strcmp(name, "threads") == 0)
        return set_threads(context, &scan) ? NULL : "a whole number from 1 to 1024";
    if (strcmp(name, "kernel") == 0)
        return set_kernel(context, &scan) ? NULL : "auto, plain, portable, avx2 or avx512";
    if (strcmp(name, "words") == 0)
        return set_words(context, value) ? NULL : "two words with a comma between, such as Yes,No";
    if (strcmp(name, "files") == 0) return set_files(context, &scan) ? NULL : "yes or no";
    if (strcmp(name, "allow-file") == 0) {
        file_allow(&context->env, value);
        return NULL;
    }
    if (strcmp(name, "encoding") == 0)
        return encoding_choose(&context->env, scan.at)
                   ? NULL
                   : "utf-8, utf-16, gb18030 or another name that iconv knows";
    if (strcmp(name, "save-every") == 0)
        return set_interval(context, &scan) ? NULL : "a number of seconds above 0";
    if (strcmp(name, "checkpoint") == 0) return set_path(&context->path, &context->checkpoint, value);
    if (strcmp(name, "certificate") == 0)
        return set_path(&context->certificate_path, &context->certificate, value);
    env_fail(&context->env, NIMBER_BAD_INPUT, "there is no setting called \"%.40s\"", name);
}

nimber_status nimber_set(nimber_context *context, const char *name, const char *value) {
    struct env *env = &context->env;
    struct attempt attempt;
    if (ATTEMPT_FAILS(env, &attempt)) return env->failure.status;
    const char *wanted = set(context, name, value);
    if (wanted) env_fail(env, NIMBER_BAD_INPUT, "%s must be %s, not \"%.40s\"", name, wanted, value);
    return attempt_end(&attempt);
}

double nimber_time_limit(const nimber_context *context) {
    return (double)context->env.time_limit / (double)ONE_SECOND;
}

size_t nimber_memory_limit(nimber_context *context) { return env_memory_limit(&context->env); }
