/* Discovery on the corpus, each rule in a new context. With the argument "list" it only prints the rules. */
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "corpus.h"
#include "measure.h"
#include "nimber.h"

#define BAR_SECONDS 10.0

enum status { NONE, CHECKED, PROVED, STATUSES };

struct result {
    enum status status;
    double seconds;
};

static const char *field(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* A new context holds the law against the game again, along the diagonals of the table. */
static void require_true(const struct specimen *specimen, const char *formula, unsigned flags) {
    nimber_context *context = nimber_context_new();
    const char *json;
    require(context && !nimber_define_rule(context, "rule", specimen->rule) &&
                !nimber_set(context, "time", "1") &&
                !nimber_check(context, "rule", 0, formula, flags, &json) &&
                !strstr(json, "\"status\":\"refuted\""),
            specimen->rule);
    nimber_context_free(context);
}

static struct result discover(const struct specimen *specimen) {
    unsigned flags = specimen->misere ? NIMBER_MISERE : 0;
    double start = now();
    nimber_context *context = nimber_context_new();
    const char *json = NULL;
    require(context && !nimber_define_rule(context, "rule", specimen->rule), specimen->rule);
    nimber_discover(context, "rule", 0, flags, &json);
    json_t *found = json ? json_loads(json, 0, NULL) : NULL;
    require(found, specimen->rule);
    const char *losing = field(found, "losing"), *grundy = field(found, "grundy");
    struct result result = {!strcmp(field(found, "status"), "none")    ? NONE
                            : strcmp(field(found, "status"), "proved") ? CHECKED
                                                                       : PROVED,
                            now() - start};
    if (losing) require_true(specimen, losing, flags);
    if (grundy) require_true(specimen, grundy, NIMBER_VALUE);
    if (specimen->linear && (result.status != PROVED || result.seconds > BAR_SECONDS))
        (void)fprintf(stderr, "%s in %.1f s%s: %s\n", field(found, "status"), result.seconds,
                      specimen->misere ? ", misere" : "", specimen->rule);
    json_decref(found);
    nimber_context_free(context);
    return result;
}

static void summarise(const char *name, const struct specimen *specimens, const struct result *results,
                      size_t count) {
    size_t totals[STATUSES] = {0}, linear = 0, in_time = 0;
    double *seconds = calloc(count + 1, sizeof *seconds);
    require(seconds, "memory");
    for (size_t i = 0; i < count; i++) {
        totals[results[i].status]++;
        seconds[i] = results[i].seconds;
        linear += specimens[i].linear;
        in_time += specimens[i].linear && results[i].status == PROVED && results[i].seconds <= BAR_SECONDS;
    }
    double middle = median(seconds, count);
    printf("| %s | %zu | %zu | %zu | %zu | %zu of %zu | %.1f | %.1f |\n", name, count, totals[PROVED],
           totals[CHECKED], totals[NONE], in_time, linear, middle, seconds[count - 1]);
    free(seconds);
}

int main(int argument_count, char **arguments) {
    size_t count;
    const struct specimen *specimens = corpus(&count);
    if (argument_count > 1 && strcmp(arguments[1], "list") == 0) {
        for (const struct specimen *specimen = specimens; specimen < specimens + count; specimen++)
            printf("%s\t%s\t%s\t%s\n", specimen->family, specimen->misere ? "misere" : "normal",
                   specimen->linear ? "linear" : "nonlinear", specimen->rule);
        return 0;
    }
    struct result *results = calloc(count, sizeof *results);
    require(results, "memory");
    puts("| family | rules | proved | checked | none | linear, proved in 10 s | median s | longest s |");
    for (size_t i = 0, first = 0; i < count; i++) {
        results[i] = discover(&specimens[i]);
        if (i + 1 < count && specimens[i + 1].family == specimens[i].family) continue;
        summarise(specimens[i].family, specimens + first, results + first, i + 1 - first);
        first = i + 1;
    }
    summarise("all", specimens, results, count);
    free(results);
    return 0;
}
