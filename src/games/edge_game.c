/* The notation of games on an edge list: NAME:FILE, and then parameters by name. */
#include <string.h>

#include "base/file.h"
#include "games/edge_list.h"

/* A comma that no parameter follows belongs to the position. */
static bool at_parameter(struct scan *scan, const char *name) {
    struct scan rest = *scan;
    if (!scan_char(&rest, ',') || !scan_word(&rest, name) || !scan_char(&rest, '=')) return false;
    *scan = rest;
    return true;
}

static struct edge_request read_request(struct scan *scan, const struct game_type *type, bool tree) {
    if (!scan_char(scan, ':'))
        scan_expected(scan, format(scan->env, "a colon and a file, as in %s", type->usage));
    struct edge_request request = {.path = scan_path(scan, "a file"), .tree = tree};
    for (;;) {
        if (!request.header && at_parameter(scan, "header")) {
            request.header = scan_word(scan, "yes")  ? HEADER_YES
                             : scan_word(scan, "no") ? HEADER_NO
                                                     : HEADER_UNSAID;
            if (!request.header) scan_expected(scan, "header=yes or header=no");
        } else if (tree && !request.root && at_parameter(scan, "root")) {
            request.root = scan_path(scan, "the root's name");
        } else if (*scan->at == ',' && scan->at[1 + word_length(scan->at + 1)] == '=') {
            scan_fail(scan, scan->at + 1, "%s has no such parameter, or has it already: write %s", type->name,
                      type->usage);
        } else {
            return request;
        }
    }
}

const struct game_type *edge_game_load(struct engine *engine, struct scan *scan, const struct game_type *type,
                                       bool tree, edge_builder *build) {
    struct env *env = scan->env;
    struct edge_request request = read_request(scan, type, tree);
    struct text name = text_new(env);
    text_format(&name, "%s:%s", type->name, path_text(env, request.path));
    if (request.root) text_format(&name, ",root=%s", path_text(env, request.root));
    if (request.header) text_format(&name, ",header=%s", request.header == HEADER_YES ? "yes" : "no");
    uint64_t stamp = file_stamp(env, request.path);
    struct source *source = source_find(engine, name.at, name.length, false);
    if (source && source->stamp == stamp) return &source->type;
    struct mark mark = arena_mark(&env->scratch);
    source = source_new(engine, type, name.at);
    source->stamp = stamp;
    build(source, file_text(env, request.path, SIZE_MAX), request);
    source_publish(engine, source, name.at);
    arena_release(&env->scratch, mark);
    return &source->type;
}
