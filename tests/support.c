#include "support.h"

#include <jansson.h>

nimber_context *context;
nimber_position *position;
nimber_answer *answer;

static void **blocks;
static size_t block_count, block_room;

void check_failed(const char *file, int line, const char *condition, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error("%s is false: ", condition);
    vprint_error(format, arguments);
    print_error("\n");
    va_end(arguments);
    _fail(file, line);
    abort();
}

static void *remember(void *block) {
    if (block_count == block_room) {
        block_room = 2 * block_room + 64;
        void **grown = realloc(blocks, block_room * sizeof *blocks);
        if (!grown) abort();
        blocks = grown;
    }
    if (!block) abort();
    return blocks[block_count++] = block;
}

size_t strings_mark(void) { return block_count; }

void forget_strings(size_t mark) {
    while (block_count > mark) free(blocks[--block_count]);
}

char *string(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0) abort();
    va_end(arguments);
    return remember(text);
}

int support_open(void **state) {
    (void)state;
    context = nimber_context_new();
    position = nimber_position_new(context);
    answer = nimber_answer_new(context);
    return nimber_set(context, "time", "none") != NIMBER_OK; /* a slow machine must not change a result */
}

int support_close(void **state) {
    (void)state;
    shell_close();
    oracle_forget();
    nimber_context_free(context);
    forget_strings(0);
    free(blocks);
    return 0;
}

/* Room for one more item in an array whose room is always a power of two. */
static void *grown(void *items, size_t count, size_t size) {
    if (count & (count - 1)) return items;
    void *larger = remember(malloc((count ? 2 * count : 1) * size));
    return count ? memcpy(larger, items, count * size) : larger;
}

void list_add(struct list *list, const char *text) {
    list->at = grown(list->at, list->count, sizeof *list->at);
    list->at[list->count++] = text;
}

bool list_has(struct list list, const char *text) {
    for (size_t i = 0; i < list.count; i++)
        if (strcmp(list.at[i], text) == 0) return true;
    return false;
}

const char *list_item(struct list list, size_t index) {
    CHECK(index < list.count, "item %zu of %zu", index, list.count);
    return list.at[index];
}

const char *list_random(struct list list) {
    return list_item(list, list.count ? random_below(list.count) : 0);
}

static void read_text(const char *text) {
    CHECK(nimber_position_read(position, text) == NIMBER_OK, "%.200s: %s", text, nimber_message(context));
}

static const char *position_text(void) {
    const char *text;
    OK(nimber_position_text(position, &text));
    return string("%s", text);
}

const char *printed(const char *text) {
    read_text(text);
    return position_text();
}

bool first_wins(const char *text, unsigned flags) {
    read_text(text);
    CHECK(nimber_solve(answer, position, flags) == NIMBER_OK, "%.2000s: %s", text, nimber_message(context));
    return nimber_answer_winner(answer) == NIMBER_FIRST;
}

const char *move_text(const nimber_move *move, nimber_move_form form) {
    const char *text;
    OK(nimber_move_text(move, form, &text));
    return string("%s", text);
}

const char *grundy_text(void) {
    nimber_number value;
    OK(nimber_answer_grundy(answer, &value));
    return value.text;
}

const char *after_move(const char *text, const char *move) {
    read_text(text);
    nimber_status status = nimber_position_play(position, move);
    CHECK(status == NIMBER_OK || status == NIMBER_BAD_INPUT, "%.200s: %s", text, nimber_message(context));
    return status == NIMBER_OK ? position_text() : NULL;
}

struct list options_of(const char *text) {
    struct list options = {0};
    read_text(text);
    for (const nimber_move *move = NULL;; list_add(&options, move_text(move, NIMBER_MOVE_TO))) {
        OK(nimber_position_next(position, &move));
        if (!move) return options;
    }
}

struct list winning_options(void) {
    struct list options = {0};
    for (const nimber_move *move = NULL;; list_add(&options, move_text(move, NIMBER_MOVE_TO))) {
        OK(nimber_answer_next(answer, &move));
        if (!move) return options;
    }
}

/* Knuth's 64-bit linear congruential generator. */
size_t random_below(size_t bound) {
    static uint64_t state = 2026;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(state >> 24) % bound;
}

char *read_stream(FILE *file) {
    char *text = NULL;
    size_t length = 0;
    for (size_t room = 4096; !text || length == room / 2 - 1; room *= 2) {
        char *larger = realloc(text, room);
        if (!larger) abort();
        text = larger;
        length += fread(text + length, 1, room - 1 - length, file);
    }
    text[length] = '\0';
    return remember(text);
}

char *next_field(char **rest, char end) {
    char *field = *rest;
    if (field && (*rest = strchr(field, end))) *(*rest)++ = '\0';
    return field;
}

const char *source_path(const char *path) { return string("%s/%s", SOURCE_DIR, path); }

char *read_source(const char *path) {
    FILE *file = fopen(source_path(path), "rb");
    CHECK(file, "cannot open %s", path);
    char *text = read_stream(file);
    (void)fclose(file);
    return text;
}

struct rows read_rows(const char *name) {
    struct rows rows = {0};
    char *text = read_source(string("tests/data/%s", name));
    bool header = true;
    for (char *line; (line = next_field(&text, '\n'));) {
        if (!*line || *line == '#') continue;
        struct list row = {0};
        for (char *cell; (cell = next_field(&line, '\t'));) list_add(&row, cell);
        if (!header) {
            rows.at = grown(rows.at, rows.count, sizeof *rows.at);
            rows.at[rows.count++] = row;
        }
        header = false;
    }
    CHECK(rows.count, "%s has no rows", name);
    return rows;
}

const char *json_field(const char *json, const char *name) {
    json_t *object = json_loads(json, JSON_DISABLE_EOF_CHECK, NULL);
    CHECK(object, "%s", json);
    const char *text = json_string_value(json_object_get(object, name));
    text = string("%s", text ? text : "null");
    json_decref(object);
    return text;
}

const char *english_in(const char *text) {
    static const char *const words[] = {" the ", " is ",   " are ",   " of ",   " has ", " be ",
                                        " it ",  " an ",   " no ",    " with ", " so ",  "The ",
                                        " wins", " loses", " value ", " heap "};
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(words); i++) found = strstr(text, words[i]);
    return found;
}
