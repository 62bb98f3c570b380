/* Coin-turning games on a row (Lenstra; Berlekamp, Conway and Guy). A move turns a set of coins over, of
 * which the highest goes from heads to tails. Here coins count from 1. */
#ifndef GAMES_COINS_TURNS_H
#define GAMES_COINS_TURNS_H

#include "engine/game.h"

enum { MOST_TURNED = 1000000, UNBOUNDED = MOST_TURNED + 1 };

/* A turn: its highest coin, and how far below that each other one lies, rising. */
struct turn {
    num head;
    struct nums below;
};

struct coin_kind {
    const char *name, *aliases, *rule, *theory;
    enum { ANY_COINS, NEIGHBOURS, EQUALLY_SPACED, SYMMETRIC } shape;
    unsigned least, most; /* coins */
    unsigned window;      /* they lie within so many places; 0 if anywhere */
    bool from_first;      /* coin 1 is among them */

    /* The value of a lone head; and a turn of it that leaves a smaller value, or NULL to try them all. */
    num (*value)(struct game *row, num head);
    void (*turn_to)(struct game *row, num value, struct turn *turn);
};

/* kinds.c. A row is a game of coins, whose first slot is its kind. */
extern const struct coin_kind coin_kinds[];
static inline const struct coin_kind *kind_of(const struct game *row) {
    return &coin_kinds[row->param[0].bits];
}
struct turn turn_to_value(struct game *row, num head, num value);

/* turns.c: these give false if there is none. */
bool first_turn(const struct game *row, struct turn *turn);
bool next_turn(const struct game *row, struct turn *turn);
bool is_turn(const struct game *row, struct turn turn);

/* No fewer than the head has, or UINT64_MAX. */
uint64_t turn_count(const struct game *row, num head);

void turn_add(struct env *env, struct turn *turn, num below);

/* The xor of the values of its other coins. */
num turn_value(struct game *row, struct turn turn);

/* tables.c: the values that have no formula. */
num window_value(struct game *row, num head);
num lexicode_value(struct game *row, num head);
void lexicode_turn_to(struct game *row, num value, struct turn *turn);
num sym_value(struct game *row, num head);
void sym_turn_to(struct game *row, num value, struct turn *turn);

#endif
