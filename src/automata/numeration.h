/* Ways to write a number in digits. The places are worth U(0) = 1, U(1) = `second`, and then
 * U(j+2) = p U(j+1) + q U(j). With q = 0 that is a base. Otherwise the digit after a p is below q, and the
 * last digit is below U(1): Ostrowski's numerations have q = 1, and Fraenkel's any q up to p. */
#ifndef AUTOMATA_NUMERATION_H
#define AUTOMATA_NUMERATION_H

#include "base/num.h"

struct numeration {
    const char *family;
    unsigned p, q, second;
    unsigned digits; /* how many there are */
};

/* The others suit only games whose losing positions lie on a few rays. */
enum { COMMON_NUMERATIONS = 14, NUMERATIONS = 17 };

/* The likeliest first. */
extern const struct numeration numerations[NUMERATIONS];

static inline bool is_binary(const struct numeration *numeration) { return numeration == numerations; }

/* As in "base 3" or "Pell type 1,3,7,17". */
const char *numeration_name(struct env *env, const struct numeration *numeration, bool translated);

/* The lowest first, with no leading zero. */
struct digits {
    uint8_t *at;
    size_t count;
};

static inline unsigned digit_at(struct digits digits, size_t place) {
    return place < digits.count ? digits.at[place] : 0;
}

struct digits digits_of(struct env *env, const struct numeration *numeration, num number);
num digits_value(struct env *env, const struct numeration *numeration, struct digits digits);

/* Digits that are read from the high end. With j more to come, they are worth x U(j) + y U(j+1). */
struct prefix {
    int64_t x, y;
};

static inline struct prefix prefix_then(const struct numeration *numeration, struct prefix prefix,
                                        int64_t digit) {
    if (!numeration->q) return (struct prefix){prefix.x * numeration->p + digit, 0};
    return (struct prefix){numeration->q * prefix.y + digit, prefix.x + numeration->p * prefix.y};
}

static inline int64_t prefix_value(const struct numeration *numeration, struct prefix prefix) {
    return prefix.x + prefix.y * numeration->second;
}

#endif
