/* What check and discover share. */
#ifndef API_LAWS_H
#define API_LAWS_H

#include "api/handles.h"
#include "discover/law.h"

/* Begins a call about a game's laws. */
struct subject read_subject(nimber_context *context, const char *game, size_t heaps, unsigned flags);

/* Puts the variables and the play in the JSON. */
void put_subject(nimber_context *context, const struct subject *subject);

const char *certificate_text(const char *game, const char *formula, struct law law, struct proof proof);

/* It does nothing unless a certificate was asked for. */
void save_certificate(nimber_context *context, const char *text);

#endif
