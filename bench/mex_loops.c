/* The yardsticks for rules: a plain mex loop for each of three games, as a contestant would write it. They
 * print the sum of the values. */
#include <stdio.h>
#include <string.h>

enum { SIDE = 501, HEAPS = 1000001, VALUES = 2048, ROW_SIDE = 71, MOST_HEAPS = 6, SLOTS = 1 << 20 };

static int seen[VALUES];

static int mex(int stamp) {
    int value = 0;
    while (seen[value] == stamp) value++;
    return value;
}

static long long wythoff(void) {
    static int value[SIDE][SIDE];
    long long sum = 0;
    for (int a = 0, stamp = 1; a < SIDE; a++)
        for (int b = 0; b < SIDE; b++, stamp++) {
            for (int k = 1; k <= a; k++) seen[value[a - k][b]] = stamp;
            for (int k = 1; k <= b; k++) seen[value[a][b - k]] = stamp;
            for (int k = 1; k <= a && k <= b; k++) seen[value[a - k][b - k]] = stamp;
            sum += value[a][b] = mex(stamp);
        }
    return sum;
}

static long long squares(void) {
    static int value[HEAPS];
    long long sum = 0;
    for (int n = 1; n < HEAPS; n++) {
        for (int k = 1; k * k <= n; k++) seen[value[n - k * k]] = n;
        sum += value[n] = mex(n);
    }
    return sum;
}

struct row {
    int count, heaps[MOST_HEAPS];
};

/* Nim on a row of heaps, by a search that remembers each row in a hash table. */
static int row_value(struct row row) {
    static struct {
        struct row row;
        int value; /* and 1 more */
    } memo[SLOTS];
    unsigned long long hash = 0;
    for (int i = 0; i < row.count; i++) hash = (hash + (unsigned)row.heaps[i] + 1) * 0x9E3779B97F4A7C15;
    size_t slot = (hash >> 32) % SLOTS;
    for (; memo[slot].value; slot = (slot + 1) % SLOTS)
        if (memcmp(&memo[slot].row, &row, sizeof row) == 0) return memo[slot].value - 1;
    char found[VALUES] = {0};
    for (int i = 0; i < row.count; i++)
        for (struct row left = row; left.heaps[i]--;) found[row_value(left)] = 1;
    while (memo[slot].value) slot = (slot + 1) % SLOTS;
    memo[slot].row = row;
    return (memo[slot].value = (int)strlen(found) + 1) - 1;
}

static long long rows(void) {
    long long sum = 0;
    for (int i = 0; i < ROW_SIDE * ROW_SIDE * ROW_SIDE; i++)
        sum += row_value((struct row){3, {i / ROW_SIDE / ROW_SIDE, i / ROW_SIDE % ROW_SIDE, i % ROW_SIDE}});
    return sum;
}

int main(int count, char **arguments) {
    return count != 2 || printf("%lld\n", strcmp(arguments[1], "wythoff") == 0 ? wythoff()
                                          : strcmp(arguments[1], "rows") == 0  ? rows()
                                                                               : squares()) < 0;
}
