/* A game in progress. The server keeps none: each request has the start and the moves so far. */
#include <stdlib.h>
#include <string.h>

#include "api.h"

enum { MOST_OPTIONS = 600, MOST_OPTION_BYTES = 1 << 21, MOST_MOVES = 10000 };

/* Writes the piece of JSON, and then the text as a string. */
static nimber_status put_string(struct request *request, const char *before, const char *text) {
    (void)fputs(before, request->out);
    return request_put(request, json_string(text));
}

/* An object that is left open. */
static nimber_status put_move(struct request *request, const char *before, const nimber_move *move) {
    const char *typed, *words;
    nimber_status status = nimber_move_text(move, NIMBER_MOVE_TYPED, &typed);
    if (!status) status = nimber_move_text(move, NIMBER_MOVE_WORDS, &words);
    if (status) return status;
    (void)fputs(before, request->out);
    status = put_string(request, "{\"move\":", typed);
    return status ? status : put_string(request, ",\"text\":", words);
}

static nimber_status replay(struct request *request) {
    const json_t *moves = json_object_get(request->fields, "moves");
    nimber_status status = nimber_position_read(request->position, request_text(request, "position"));
    for (size_t i = 0; status == NIMBER_OK && i < json_array_size(moves); i++) {
        const char *move = json_string_value(json_array_get(moves, i));
        if (!move || i == MOST_MOVES || !request_go_on(request)) {
            request->message = move ? N_("the moves are too many to play through")
                                    : N_("the key \"moves\" must be a list of strings");
            return move ? NIMBER_TOO_LARGE : NIMBER_BAD_INPUT;
        }
        const nimber_move *read;
        if ((status = nimber_position_move(request->position, move, &read))) break;
        if (i + 1 == json_array_size(moves)) {
            if ((status = put_move(request, "\"last\":", read))) break;
            (void)fputs("},", request->out);
        }
        status = nimber_move_apply(read, request->position);
    }
    return status;
}

/* If the winner is unknown within half the time, the reply is only a legal move. */
static nimber_status put_reply(struct request *request) {
    const nimber_move *move = NULL;
    request_halve_time(request);
    nimber_status status = nimber_solve(request->answer, request->position, request->flags);
    if (status == NIMBER_BAD_INPUT || status == NIMBER_CANCELLED) return status;
    bool known = status == NIMBER_OK;
    request_go_on(request);
    status = nimber_answer_reply(request->answer, &move);
    if (status || !move || (status = put_move(request, "\"reply\":", move))) return status;
    bool lost = nimber_answer_winner(request->answer) == NIMBER_SECOND;
    (void)fprintf(request->out, ",\"known\":%s,\"lost\":%s},", known ? "true" : "false",
                  lost ? "true" : "false");
    return nimber_move_apply(move, request->position);
}

/* The list is `complete` unless it is too long, or the game's moves cannot be listed. */
static nimber_status put_options(struct request *request, nimber_position *left) {
    const nimber_move *move = NULL;
    const char *view;
    nimber_status status = left ? NIMBER_OK : NIMBER_MEMORY;
    (void)fputs(",\"options\":[", request->out);
    for (size_t count = 0; !status && !(status = nimber_position_next(request->position, &move)) && move;
         count++) {
        if (count == (is_set(request, "brief") ? 0 : MOST_OPTIONS) ||
            ftell(request->out) > MOST_OPTION_BYTES || !request_go_on(request))
            break;
        if ((status = nimber_move_apply(move, left)) || (status = nimber_position_view(left, &view))) break;
        if (!(view = strdup(view))) return NIMBER_MEMORY;
        if (!(status = put_move(request, count ? "," : "", move)))
            (void)fprintf(request->out, ",\"view\":%s}", view);
        free((char *)view);
    }
    (void)fprintf(request->out, "],\"complete\":%s}", !status && !move ? "true" : "false");
    return status == NIMBER_BAD_INPUT || status == NIMBER_CANCELLED || request->message ? status : NIMBER_OK;
}

nimber_status route_play(struct request *request) {
    const char *text;
    (void)fputc('{', request->out);
    nimber_status status = replay(request);
    if (!status && is_set(request, "reply")) status = put_reply(request);
    if (status || (status = nimber_position_text(request->position, &text)) ||
        (status = put_string(request, "\"position\":", text)) ||
        (status = nimber_position_view(request->position, &text)))
        return status;
    (void)fprintf(request->out, ",\"view\":%s", text);
    return put_options(request, nimber_position_new(request->job.context));
}
