/* The first line is a route under /api/, and the rest is the body. No socket is opened. */
#include <stdlib.h>
#include <string.h>

#include "api.h"
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    static struct jobs jobs = {.lock = PTHREAD_MUTEX_INITIALIZER};
    char *name = take_line(&bytes, &count);
    struct reply reply = api_reply(&jobs, (struct budget){"5ms", "8M", "1"}, count % 2 ? "zh" : NULL,
                                   count ? "POST" : "GET", name, (const char *)bytes, count);
    require(reply.bytes && reply.status < 500, "the server failed", reply.bytes ? reply.bytes : name);
    if (strcmp(reply.type, "application/json") == 0) {
        json_t *json = json_loadb(reply.bytes, reply.size, JSON_REJECT_DUPLICATES, NULL);
        require(json, "the reply is not JSON", reply.bytes);
        json_decref(json);
    }
    free(reply.bytes);
    free(name);
    return 0;
}
