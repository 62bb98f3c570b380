/* The yardsticks for rules: a plain mex loop for each of two games, as a contestant would write it. They
 * print the sum of the values. */
#include <stdio.h>
#include <string.h>

enum { SIDE = 501, HEAPS = 1000001, VALUES = 2048 };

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

int main(int count, char **arguments) {
    return count != 2 || printf("%lld\n", strcmp(arguments[1], "wythoff") == 0 ? wythoff() : squares()) < 0;
}
