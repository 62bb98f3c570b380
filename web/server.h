/* The page and its JSON API, on the loopback address alone. See docs/web.md. */
#ifndef WEB_SERVER_H
#define WEB_SERVER_H

#include <stdint.h>

/* For each request, as nimber_set() takes them; NULL for the default. */
struct budget {
    const char *time, *memory, *threads;
};

/* NULL, with errno set, if it cannot listen. Port 0 is any that is free. */
struct server *server_start(uint16_t port, struct budget budget);
unsigned server_port(const struct server *server);

/* Cancels what is running, and waits for it. */
void server_stop(struct server *server);

#endif
