/* What the tests share: one context, short ways to ask it things, seeded randomness and data files. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "nimber.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define TEST(name) static void name(void **unused __attribute__((unused)))
#define RUN_TESTS(...)                                                                                       \
    int main(void) {                                                                                         \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                     \
        return cmocka_run_group_tests(tests, support_open, support_close);                                   \
    }
#define CASE cmocka_unit_test

/* The sanitizers' run looks for faults of memory, which a share of the longest loops shows as well. */
#ifdef __SANITIZE_ADDRESS__
enum { THINNING = 4 };
#else
enum { THINNING = 1 };
#endif

/* Fails with a message that says which input it was. */
#define CHECK(condition, ...)                                                                                \
    ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition, __VA_ARGS__))
_Noreturn void check_failed(const char *file, int line, const char *condition, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

#define OK(call) CHECK((call) == NIMBER_OK, "%s", nimber_message(context))

extern nimber_context *context;
extern nimber_position *position;
extern nimber_answer *answer;

int support_open(void **state);
int support_close(void **state);

/* A formatted string that lasts until forget_strings() or the end of the tests. */
char *string(const char *format, ...) __attribute__((format(printf, 1, 2)));
size_t strings_mark(void);
void forget_strings(size_t mark);

struct list {
    const char **at;
    size_t count;
};

/* A list lasts as a string does. */
void list_add(struct list *list, const char *text);
bool list_has(struct list list, const char *text);

/* The test fails if there is no such item. */
const char *list_item(struct list list, size_t index);
const char *list_random(struct list list);

/* The text as the library prints it; `position` is left holding it. */
const char *printed(const char *text);

/* Solves into `answer`; the test fails if that is unknown. */
bool first_wins(const char *text, unsigned flags);

const char *move_text(const nimber_move *move, nimber_move_form form);

/* The value that `answer` holds, or NULL. */
const char *grundy_text(void);

/* What a typed move leaves, or NULL if it is refused. */
const char *after_move(const char *text, const char *move);

/* What the legal moves leave; and what the winning moves of `answer` leave. */
struct list options_of(const char *text);
struct list winning_options(void);

/* Plain search over whole positions and their legal moves, with no theory at all. */
struct truth {
    unsigned grundy;
    bool misere_wins;
};

struct truth oracle(const char *text);
void oracle_forget(void);

/* explanation.c. How many numbers were held against search, and how many equations were worked out. */
extern size_t values_checked, equations_checked;

/* Of `answer`, which holds this position. */
void check_explanation(const char *text, bool misere);

/* It has no English, and the same numbers as the English one. */
void check_chinese_explanation(const char *text, unsigned flags);

/* A text of the first object in the JSON, or "null". */
const char *json_field(const char *json, const char *name);

/* Where the text has an English word that no notation has; or NULL. */
const char *english_in(const char *text);

/* As strsep(), which Windows lacks. */
char *next_field(char **rest, char end);

/* Seeded, so that every run is the same. */
size_t random_below(size_t bound);

/* The rows of a tab-separated file in tests/data, without its comments and its header. */
struct rows {
    struct list *at;
    size_t count;
};

struct rows read_rows(const char *name);

/* Writes a file in the shell's folder, and returns its path. */
const char *write_file(const char *name, const char *text);

/* A file of the source tree: its path, and all its text. */
const char *source_path(const char *path);
char *read_source(const char *path);
char *read_stream(FILE *file);

/* Runs a shell command in a temporary folder, with the built programs on its path. */
struct run {
    int status;
    const char *out, *err;
};

struct run shell(const char *format, ...) __attribute__((format(printf, 1, 2)));
void shell_close(void);
const char *built(const char *program);

#endif
