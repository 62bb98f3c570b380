/* A game in progress. The server keeps none: each request has the start and the moves so far. */
#include <string.h>

#include "api.h"

enum { MOST_OPTIONS = 600, MOST_OPTION_BYTES = 1 << 21, MOST_MOVES = 10000 };

static nimber_status add_text(json_t *object, const char *key, const nimber_move *move,
                              nimber_move_form form) {
    const char *text;
    nimber_status status = nimber_move_text(move, form, &text);
    if (status == NIMBER_OK) json_object_set_new(object, key, json_string(text));
    return status;
}

static nimber_status add_view(json_t *object, nimber_position *position, size_t *bytes) {
    const char *view;
    nimber_status status = nimber_position_view(position, &view);
    if (status == NIMBER_OK) *bytes += strlen(view);
    if (status == NIMBER_OK) json_object_set_new(object, "view", json_loads(view, 0, NULL));
    return status;
}

static nimber_status describe(json_t *object, const nimber_move *move) {
    nimber_status status = add_text(object, "move", move, NIMBER_MOVE_TYPED);
    return status ? status : add_text(object, "text", move, NIMBER_MOVE_WORDS);
}

static nimber_status replay(struct request *request) {
    const json_t *moves = json_object_get(request->fields, "moves");
    nimber_status status = nimber_position_read(request->position, request_text(request, "position"));
    for (size_t i = 0; status == NIMBER_OK && i < json_array_size(moves); i++) {
        const char *move = json_string_value(json_array_get(moves, i));
        if (!move || i == MOST_MOVES || !request_go_on(request)) {
            request->message = move ? "the moves are too many to play through"
                                    : "the key \"moves\" must be a list of strings";
            return move ? NIMBER_TOO_LARGE : NIMBER_BAD_INPUT;
        }
        status = nimber_position_play(request->position, move);
    }
    return status;
}

/* If the winner is unknown within half the time, the reply is only a legal move. */
static nimber_status add_reply(struct request *request, json_t *state) {
    const nimber_move *move = NULL;
    request_halve_time(request);
    nimber_status status = nimber_solve(request->answer, request->position, request->flags);
    if (status == NIMBER_BAD_INPUT || status == NIMBER_CANCELLED) return status;
    bool known = status == NIMBER_OK;
    request_go_on(request);
    status = nimber_answer_reply(request->answer, &move);
    if (status != NIMBER_OK || !move) return status;
    json_object_set_new(state, "reply", json_pack("{s:b}", "known", known));
    status = describe(json_object_get(state, "reply"), move);
    return status ? status : nimber_move_apply(move, request->position);
}

/* The list is `complete` unless it is too long, or the game's moves cannot be listed. */
static nimber_status add_options(struct request *request, json_t *state, nimber_position *left) {
    json_t *options = json_array();
    const nimber_move *move = NULL;
    nimber_status status = left ? NIMBER_OK : NIMBER_MEMORY;
    size_t bytes = 0;
    while (status == NIMBER_OK && (status = nimber_position_next(request->position, &move)) == NIMBER_OK &&
           move && json_array_size(options) < MOST_OPTIONS && bytes < MOST_OPTION_BYTES &&
           request_go_on(request)) {
        json_t *option = json_object();
        status = describe(option, move);
        if (status == NIMBER_OK) status = nimber_move_apply(move, left);
        if (status == NIMBER_OK) status = add_view(option, left, &bytes);
        if (status == NIMBER_OK) json_array_append(options, option);
        json_decref(option);
    }
    json_object_set_new(state, "options", options);
    json_object_set_new(state, "complete", json_boolean(status == NIMBER_OK && !move));
    return status == NIMBER_BAD_INPUT || status == NIMBER_CANCELLED ? status : NIMBER_OK;
}

nimber_status route_play(struct request *request) {
    json_t *state = json_object();
    const char *text;
    size_t bytes = 0;
    nimber_status status = replay(request);
    if (status == NIMBER_OK && json_is_true(json_object_get(request->fields, "reply")))
        status = add_reply(request, state);
    if (status == NIMBER_OK) status = nimber_position_text(request->position, &text);
    if (status == NIMBER_OK) json_object_set_new(state, "position", json_string(text));
    if (status == NIMBER_OK) status = add_view(state, request->position, &bytes);
    if (status == NIMBER_OK) status = add_options(request, state, nimber_position_new(request->job.context));
    if (status == NIMBER_OK) return request_put(request, state);
    json_decref(state);
    return status;
}
