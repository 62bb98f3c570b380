/* The order of words respects products, so every part of a first word is a first word, and the relations
 * rewrite any word to the first for its element. */
#include "engine/misere/monoid.h"

#include <string.h>

static element product_of(const struct presentation *presentation, struct word word) {
    return times(presentation->monoid, word.stem, presentation->generators.at[word.letter]);
}

/* Marks the products of all generators but one, and returns how many there are. */
static size_t generate(const struct presentation *presentation, size_t skipped, bool *made, element *list) {
    size_t count = 1;
    memset(made, false, presentation->monoid->order);
    made[0] = true;
    for (size_t i = 0; i < count; i++, env_tick(presentation->env, presentation->generators.count))
        for (struct word word = {list[i], 0}; word.letter < presentation->generators.count; word.letter++)
            if (word.letter != skipped && !made[product_of(presentation, word)])
                made[list[count++] = product_of(presentation, word)] = true;
    return count;
}

static void choose_generators(struct presentation *presentation, const element *pretensions, size_t heaps) {
    struct arena *scratch = &presentation->env->scratch;
    size_t order = presentation->monoid->order;
    bool *made = arena_array(scratch, order, sizeof *made);
    element *list = arena_array(scratch, order, sizeof *list);
    for (size_t heap = 0, count = generate(presentation, SIZE_MAX, made, list); heap < heaps && count < order;
         heap++) {
        if (made[pretensions[heap]]) continue;
        PUSH(scratch, &presentation->generators, pretensions[heap]);
        count = generate(presentation, SIZE_MAX, made, list);
    }
    for (size_t letter = presentation->generators.count; letter--;) {
        element *at = presentation->generators.at + letter;
        if (generate(presentation, letter, made, list) == order)
            memmove(at, at + 1, (--presentation->generators.count - letter) * sizeof *at);
    }
}

/* The element whose first word is that of x without the letter at this place from its end; false if none. */
static bool without(const struct presentation *presentation, struct word word, size_t place, element *x) {
    if (!place) return *x = word.stem, true;
    if (!without(presentation, presentation->words[word.stem], place - 1, &word.stem)) return false;
    *x = product_of(presentation, word);
    return *x && presentation->words[*x].stem == word.stem && presentation->words[*x].letter == word.letter;
}

static bool is_shortest(const struct presentation *presentation, struct word word) {
    size_t place = 1;
    for (element stem = word.stem, x; stem; stem = presentation->words[stem].stem, place++)
        if (!without(presentation, word, place, &x)) return false;
    return true;
}

struct presentation present(struct env *env, const struct monoid *monoid, const element *pretensions,
                            size_t heaps) {
    struct presentation presentation = {
        env, monoid, .words = arena_array(&env->scratch, monoid->order, sizeof(struct word)),
        .sorted = arena_array(&env->scratch, monoid->order, sizeof(element))};
    bool *named = arena_array(&env->scratch, monoid->order, sizeof *named);
    choose_generators(&presentation, pretensions, heaps);
    named[0] = true;
    for (size_t i = 0, count = 1; i < count; i++) {
        element stem = presentation.sorted[i];
        for (struct word word = {stem, presentation.words[stem].letter};
             word.letter < presentation.generators.count; word.letter++) {
            element x = product_of(&presentation, word);
            if (!named[x]) {
                named[presentation.sorted[count++] = x] = true;
                presentation.words[x] = word;
            } else if (is_shortest(&presentation, word)) {
                PUSH(&env->scratch, &presentation.relations, word);
            }
        }
    }
    return presentation;
}

/* After z come a', b' and so on. */
static void write_word(const struct presentation *presentation, struct word word, struct text *text) {
    size_t power = 1;
    for (; word.stem && presentation->words[word.stem].letter == word.letter; power++)
        word = presentation->words[word.stem];
    if (word.stem) write_word(presentation, presentation->words[word.stem], text);
    text_format(text, "%c", 'a' + word.letter % 26);
    for (int primes = word.letter / 26; primes > 0; primes--) text_add(text, "'");
    if (power > 1) text_format(text, "^%zu", power);
}

const char *element_text(const struct presentation *presentation, element x) {
    struct text text = text_new(presentation->env);
    if (x) write_word(presentation, presentation->words[x], &text);
    return or_else(text.at, "1");
}

const char *relation_text(const struct presentation *presentation, struct word relation) {
    struct text text = text_new(presentation->env);
    write_word(presentation, relation, &text);
    return format(text.env, "%s=%s", text.at, element_text(presentation, product_of(presentation, relation)));
}
