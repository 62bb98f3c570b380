/* nimber-mpi: the command line on the first rank, with the others assisting its board searches.
 *
 * Sends are synchronous but do not block, so that a slow rank holds back news and not the search. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "cli.h"

enum { SLOTS = 64, NAP_NANOSECONDS = 50000 };

/* Slots are used in turn. Each has a message, and a request for each rank. */
struct post {
    int rank, ranks;
    size_t next;
    char (*messages)[NIMBER_MESSAGE_BYTES];
    MPI_Request *requests;
    unsigned long long sent, bytes;
};

static bool is_free(const struct post *post, size_t slot) {
    int done;
    MPI_Testall(post->ranks, post->requests + slot * (size_t)post->ranks, &done, MPI_STATUSES_IGNORE);
    return done;
}

static bool send_to_all(void *user, const void *bytes, size_t count) {
    struct post *post = user;
    if (!is_free(post, post->next)) return false;
    MPI_Request *requests = post->requests + post->next * (size_t)post->ranks;
    memcpy(post->messages[post->next], bytes, count);
    for (int rank = 0; rank < post->ranks; rank++)
        if (rank != post->rank)
            MPI_Issend(post->messages[post->next], (int)count, MPI_BYTE, rank, 0, MPI_COMM_WORLD,
                       &requests[rank]);
    post->next = (post->next + 1) % SLOTS;
    post->sent++;
    post->bytes += count;
    return true;
}

static bool receive_from_any(void *user, void *bytes, size_t room, bool wait) {
    (void)user;
    int found;
    MPI_Message message;
    MPI_Improbe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, &message, MPI_STATUS_IGNORE);
    if (found) MPI_Mrecv(bytes, (int)room, MPI_BYTE, &message, MPI_STATUS_IGNORE);
    if (!found && wait) nanosleep(&(struct timespec){0, NAP_NANOSECONDS}, NULL);
    return found;
}

/* No message may be under way at the end. So a rank takes in until its own have arrived, and then until all
 * ranks say the same. */
static void finish(struct post *post) {
    static char dropped[NIMBER_MESSAGE_BYTES];
    MPI_Request barrier;
    for (size_t slot = 0; slot < SLOTS; slot++)
        while (!is_free(post, slot)) receive_from_any(post, dropped, sizeof dropped, true);
    MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
    for (int done = 0; !done; MPI_Test(&barrier, &done, MPI_STATUS_IGNORE))
        receive_from_any(post, dropped, sizeof dropped, true);
    MPI_Finalize();
}

int main(int count, char **arguments) {
    static char messages[SLOTS][NIMBER_MESSAGE_BYTES];
    static struct post post = {.messages = messages};
    int threads;
    MPI_Init_thread(&count, &arguments, MPI_THREAD_FUNNELED, &threads);
    MPI_Comm_rank(MPI_COMM_WORLD, &post.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &post.ranks);
    size_t requests = SLOTS * (size_t)post.ranks;
    if (!(post.requests = calloc(requests + 1, sizeof(MPI_Request))))
        return MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    for (size_t i = 0; i < requests; i++) post.requests[i] = MPI_REQUEST_NULL;
    int status = run_program(
        count, arguments,
        &(nimber_cluster){(size_t)post.rank, (size_t)post.ranks, send_to_all, receive_from_any, &post});
    if (getenv("NIMBER_TRAFFIC"))
        (void)fprintf(stderr, "rank %d: %llu messages, %llu bytes\n", post.rank, post.sent, post.bytes);
    /* After a signal or a failure, another rank may be gone or may wait for this one for ever, and mpirun
     * ends them all. But it does so as soon as one leaves, so the others wait while the first saves. */
    if (post.rank ? !status || interrupted() : !interrupted()) finish(&post);
    return status;
}
