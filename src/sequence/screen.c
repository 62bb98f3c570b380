/* The screen: common pieces that between them show nearly every rare value that a heap needs.
 *
 * Values come in waves, so pieces taken at random tend to fail the same heaps. Instead each is chosen as the
 * witness of some doubt that the others leave among recent heaps. That leaves several times fewer. The
 * choice bears only on the speed. */
#include "sequence/witness.h"

enum {
    CANDIDATES = 4,
    LEAST_SAMPLE = 192, /* doubts */
    MOST_SAMPLE = 4096,
    SAMPLE_COST =
        1 << 17,       /* of each doubt in it, where a tap costs 16 and the number of halves for each heap */
    DOUBT_COST = 2500, /* of one that is left to the runs, for each lane of the kit */
    PATIENCE = 4,      /* taps in a row that would not pay */
    LIFETIME = 4,      /* a screen serves until there are so many times the heaps */
    MOST_TAPS = 8 * HALVES
};

struct screen {
    unsigned mask, halves; /* what it was chosen for */
    bool heap_parity;
    size_t chosen_at, count;
    struct tap taps[MOST_TAPS];
};

struct sample {
    struct doubt *doubts;
    size_t count, heaps, turn;
};

size_t screen_heaps(const struct witnesses *witnesses, size_t heap, size_t count, struct doubt *doubts) {
    static const struct sets empty;
    const struct sequence *sequence = witnesses->job->sequence;
    const struct spread_kit *kit = witnesses->job->kit->spreading;
    size_t place = heap - witnesses->window.origin;
    struct sets sets;
    kit->spread(&witnesses->window, place, witnesses->screen, witnesses->halves - 1, &empty, &sets);
    return kit->list_doubts(&sets, witnesses->halves, (const uint16_t *)sequence->values + heap, count,
                            sequence->sparse.mask, place, doubts);
}

static bool gives(const struct window *window, struct tap tap, struct doubt doubt) {
    return (window->halves[doubt.place - tap.back] ^ doubt.half) == (uint8_t)tap.value;
}

/* False if no run has one. */
static bool find_witness(const struct witnesses *witnesses, struct doubt doubt, size_t turn,
                         struct tap *tap) {
    for (size_t i = 0; i < witnesses->run_count; i++) {
        const struct pieces *run = &witnesses->runs[(turn + i) % witnesses->run_count];
        if (witnesses->job->kit->spreading->dispel(&witnesses->window, run, 1, &doubt, 1)) continue;
        for (unsigned lane = 0; lane < LANES; lane++) {
            *tap = spread_tap(run->back - lane, run->halves[lane]);
            if (run->common >> lane & 1 && tap->back >= LANES && gives(&witnesses->window, *tap, doubt))
                return true;
        }
    }
    return false;
}

/* Returns how many other doubts the best of a few witnesses would dispel. The doubts that led to them go. */
static size_t choose_tap(const struct witnesses *witnesses, struct sample *sample, struct tap *best) {
    size_t most = 0;
    for (size_t i = 0; i < CANDIDATES && sample->count; i++) {
        struct doubt *drawn = &sample->doubts[scattered(++sample->turn, sample->count)], doubt = *drawn;
        struct tap tap;
        size_t gain = 0;
        *drawn = sample->doubts[--sample->count];
        if (!find_witness(witnesses, doubt, 7 * sample->turn, &tap)) continue;
        for (size_t j = 0; j < sample->count; j++) gain += gives(&witnesses->window, tap, sample->doubts[j]);
        if (gain <= most) continue;
        most = gain;
        *best = tap;
    }
    return most;
}

static void drop_doubts(const struct window *window, struct tap tap, struct sample *sample) {
    struct doubt *doubts = sample->doubts;
    const struct window own = *window;
    size_t kept = 0;
    for (size_t i = 0, count = sample->count; i < count; i++) {
        struct doubt doubt = doubts[i];
        doubts[kept] = doubt;
        kept += !gives(&own, tap, doubt);
    }
    sample->count = kept;
}

/* The sample takes in more heaps as its doubts dwindle. */
static void choose_taps(struct witnesses *witnesses, size_t heaps) {
    const struct job *job = witnesses->job;
    struct env *env = job->sequence->game->env;
    size_t lanes = job->kit->spreading->lanes, tap_cost = 16 + witnesses->halves,
           size = least_of(LEAST_SAMPLE + (job->stop - job->sequence->count) / (SAMPLE_COST / tap_cost),
                           MOST_SAMPLE);
    struct sample sample = {.doubts =
                                arena_alloc(&env->scratch, (size + MOST_DOUBTS) * sizeof *sample.doubts)};

    for (size_t failures = 0; failures < PATIENCE && witnesses->screen.count < MOST_TAPS;) {
        while (sample.count < size && sample.heaps + lanes <= heaps) {
            sample.heaps += lanes;
            sample.count += screen_heaps(witnesses, job->sequence->count - sample.heaps, lanes,
                                         sample.doubts + sample.count);
        }
        struct tap tap = {0};
        if (choose_tap(witnesses, &sample, &tap) * DOUBT_COST * lanes <= sample.heaps * tap_cost) {
            failures++;
            continue;
        }
        failures = 0;
        witnesses->screen.at[witnesses->screen.count++] = tap;
        drop_doubts(&witnesses->window, tap, &sample);
        env_tick(env, size);
    }
}

void choose_screen(struct witnesses *witnesses, size_t heaps) {
    struct sequence *sequence = witnesses->job->sequence;
    const struct sparse *sparse = &sequence->sparse;
    if (!sequence->screen)
        sequence->screen =
            memset(env_alloc(sequence->game->env, sizeof(struct screen)), 0, sizeof(struct screen));
    struct screen *screen = sequence->screen;
    bool serves = screen->mask == sparse->mask && screen->heap_parity == sparse->heap_parity &&
                  screen->halves >= witnesses->halves && screen->chosen_at <= sequence->count &&
                  sequence->count / LIFETIME < screen->chosen_at;
    witnesses->screen = (struct taps){screen->taps, serves ? screen->count : 0, MOST_TAPS};
    if (serves) return;
    screen->mask = 0; /* in case a limit ends the choice */
    choose_taps(witnesses, heaps);
    screen->count = witnesses->screen.count;
    screen->chosen_at = sequence->count;
    screen->halves = witnesses->halves;
    screen->heap_parity = sparse->heap_parity;
    screen->mask = sparse->mask;
}
