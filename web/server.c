/* HTTP, with a thread for each connection, so that a slow request holds up no other.
 *
 * A page from elsewhere can make a browser send requests here, or give this address a name of its own. So the
 * Host must be this server, and so must the Origin if there is one. */
#include <errno.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "api.h"
#include "files.h"
#include "listen.h"

enum {
    MOST_BODY = 2 << 20,
    MOST_CONNECTIONS = 128,
    IDLE_SECONDS = 30,
    STACK = 8 << 20,
    RETURNED_BLOCK = 1 << 18
};

struct server {
    struct MHD_Daemon *daemon;
    unsigned port;
    struct budget budget;
    struct jobs jobs;
};

struct upload {
    char *bytes;
    size_t size;
    bool too_large;
};

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static bool is_this_server(const struct server *server, const char *scheme, const char *given) {
    static const char *const hosts[] = {"127.0.0.1", "localhost"};
    char own[64];
    for (size_t i = 0; given && i < 4; i++) {
        (void)snprintf(own, sizeof own, i < 2 || server->port != 80 ? "%s%s:%u" : "%s%s", scheme,
                       hosts[i % 2], server->port);
        if (strcasecmp(given, own) == 0) return true;
    }
    return false;
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, struct reply reply) {
    static const char *const headers[][2] = {
        {"Content-Security-Policy",
         "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cache-Control", "no-store"}};
    struct MHD_Response *response =
        MHD_create_response_from_buffer(reply.size, reply.bytes, MHD_RESPMEM_MUST_FREE);
    if (!response) {
        free(reply.bytes);
        return MHD_NO;
    }
    MHD_add_response_header(response, "Content-Type", reply.type);
    if (reply.allowed) MHD_add_response_header(response, "Allow", reply.allowed);
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result result = MHD_queue_response(connection, reply.status, response);
    MHD_destroy_response(response);
    return result;
}

static struct reply file_reply(const char *language, const char *method, const char *path) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"},
                                           {".po", "text/plain; charset=utf-8"}};
    const char *name = *path != '/' ? "" : path[1] ? path + 1 : "index.html";
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        return wrong_method_reply(language, "GET, HEAD");
    for (const struct web_file *file = web_files; file->name; file++)
        for (size_t i = 0; strcmp(file->name, name) == 0 && i < sizeof types / sizeof *types; i++) {
            char *bytes =
                strcmp(strrchr(name, '.'), types[i][0]) == 0 ? strdup((const char *)file->text) : NULL;
            if (bytes) return (struct reply){200, types[i][1], bytes, strlen(bytes), NULL};
        }
    return error_reply(language, 404, N_("there is no such page"));
}

/* What is too large is read and dropped, since a client that is cut off while sending may never see the
 * reply. */
static bool take_bytes(struct upload *upload, const char *bytes, size_t count) {
    upload->too_large |= upload->size + count > MOST_BODY;
    char *grown = upload->too_large ? upload->bytes : realloc(upload->bytes, upload->size + count);
    if (grown && !upload->too_large) memcpy(grown + upload->size, bytes, count);
    if (grown) upload->bytes = grown;
    upload->size += count;
    return (grown || upload->too_large) && upload->size < (size_t)32 * MOST_BODY;
}

/* It is called for the headers, for each piece of the body, and then once more. */
static enum MHD_Result handle(void *data, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *bytes, size_t *count,
                              void **state) {
    static const char too_large[] = N_("the body is larger than 2 MiB, which is the limit");
    struct server *server = data;
    struct upload *upload = *state;
    const char *origin = header(connection, "Origin"), *length = header(connection, "Content-Length");
    const char *language = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "lang");
    (void)version;
    if (!upload && length &&
        strtoull(length, NULL, 10) > (header(connection, "Expect") ? MOST_BODY : (size_t)16 * MOST_BODY))
        return send_reply(connection, error_reply(language, 413, too_large));
    if (!upload) return (*state = calloc(1, sizeof *upload)) ? MHD_YES : MHD_NO;
    if (*count) {
        bool taken = take_bytes(upload, bytes, *count);
        *count = 0;
        return taken ? MHD_YES : MHD_NO;
    }
    if (!is_this_server(server, "", header(connection, "Host")) ||
        (origin && !is_this_server(server, "http://", origin)))
        return send_reply(
            connection,
            error_reply(language, 403, N_("this server answers only its own page, at its own address")));
    if (upload->too_large) return send_reply(connection, error_reply(language, 413, too_large));
    if (strncmp(path, "/api/", strlen("/api/")) != 0)
        return send_reply(connection, file_reply(language, method, path));
    struct reply reply = api_reply(&server->jobs, server->budget, language, method, path + strlen("/api/"),
                                   upload->bytes, upload->size);
    /* A browser logs each refusal as an error, though for the page a mistyped move is no such thing. */
    const char *preference = header(connection, "Prefer");
    if (preference && strcmp(preference, "status=200") == 0) reply.status = 200;
    return send_reply(connection, reply);
}

static void finish(void *data, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode code) {
    struct upload *upload = *state;
    (void)data, (void)connection, (void)code;
    if (upload) free(upload->bytes);
    free(upload);
    *state = NULL;
}

struct server *server_start(uint16_t port, struct budget budget) {
    struct server *server = malloc(sizeof *server);
    if (!server) return NULL;
    *server = (struct server){.budget = budget, .jobs.lock = PTHREAD_MUTEX_INITIALIZER};
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, RETURNED_BLOCK); /* so that a request's large blocks go back to the system */
#endif
    json_object_seed(0); /* before there are threads */
    MHD_socket listener = listen_on(port, &server->port);
    if (listener != MHD_INVALID_SOCKET)
        server->daemon = MHD_start_daemon(
            MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_AUTO | MHD_USE_ITC, 0,
            NULL, NULL, handle, server, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT,
            (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
            MHD_OPTION_THREAD_STACK_SIZE, (size_t)STACK, MHD_OPTION_NOTIFY_COMPLETED, finish, NULL,
            MHD_OPTION_END);
    if (server->daemon) return server;
    free(server);
    return NULL;
}

unsigned server_port(const struct server *server) { return server->port; }

void server_stop(struct server *server) {
    jobs_cancel(&server->jobs, NULL);
    MHD_stop_daemon(server->daemon);
    free(server);
}
