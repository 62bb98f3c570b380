/* The judge of every formula. It knows positions only as text, and does not even split sums. */
#include <search.h>

#include "support.h"

enum { MOST_VALUES = 256 };

struct known {
    struct truth truth;
    char key[];
};

static void *tree;

static int by_key(const void *a, const void *b) {
    return strcmp(((const struct known *)a)->key, ((const struct known *)b)->key);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The order in which pieces were laid on a board makes no difference, so the key has them sorted. */
static struct known *new_entry(const char *text) {
    struct known *entry = calloc(1, sizeof *entry + strlen(text) + 2);
    struct list words = {0};
    char *rest = string("%s", text), *end = entry->key;
    for (char *word; (word = next_field(&rest, ' '));) list_add(&words, word);
    for (size_t i = 0; i < words.count; i++) {
        size_t pieces = 0;
        while (strchr(words.at[i], 'x') && i + 1 + pieces < words.count && *words.at[i + 1 + pieces] != '+')
            pieces++;
        qsort(words.at + i + 1, pieces, sizeof *words.at, by_text);
        end += sprintf(end, "%s ", words.at[i]);
    }
    return entry;
}

struct truth oracle(const char *text) {
    size_t mark = strings_mark();
    struct known *entry = new_entry(text), **found = tfind(entry, &tree, by_key);
    if (found) {
        free(entry);
        forget_strings(mark);
        return (*found)->truth;
    }
    bool seen[MOST_VALUES] = {0};
    struct list options = options_of(text);
    entry->truth.misere_wins = !options.count;
    for (size_t i = 0; i < options.count; i++) {
        struct truth option = oracle(options.at[i]);
        assert_in_range(option.grundy, 0, MOST_VALUES - 2);
        seen[option.grundy] = true;
        entry->truth.misere_wins |= !option.misere_wins;
    }
    while (seen[entry->truth.grundy]) entry->truth.grundy++;
    assert_non_null(tsearch(entry, &tree, by_key));
    forget_strings(mark);
    return entry->truth;
}

void oracle_forget(void) {
    while (tree) {
        struct known *root = *(struct known **)tree;
        tdelete(root, &tree, by_key);
        free(root);
    }
}
