#include "text/nearest.h"

#include <string.h>

#include "text/scan.h"

enum { LONGEST = 40 };

size_t edit_distance(const char *typed, size_t length, const char *name) {
    size_t cost[LONGEST + 1][LONGEST + 1], size = strnlen(name, LONGEST);
    if (length > LONGEST) length = LONGEST;
    for (size_t i = 0; i <= length; i++)
        for (size_t j = 0; j <= size; j++) {
            size_t best = i && j ? cost[i - 1][j - 1] + !same_letters(typed + i - 1, name + j - 1, 1) : i + j;
            if (i && cost[i - 1][j] < best) best = cost[i - 1][j] + 1;
            if (j && cost[i][j - 1] < best) best = cost[i][j - 1] + 1;
            if (i > 1 && j > 1 && same_letters(typed + i - 1, name + j - 2, 1) &&
                same_letters(typed + i - 2, name + j - 1, 1) && cost[i - 2][j - 2] < best)
                best = cost[i - 2][j - 2] + 1;
            cost[i][j] = best;
        }
    return cost[length][size];
}
