/* The yardstick for batches: Nim as a contestant would submit it. */
// NOLINTBEGIN(cert-err34-c)
#include <stdio.h>

int main(void) {
    long long cases, count, heap, sum;
    if (scanf("%lld", &cases) != 1) return 1;
    while (cases-- && scanf("%lld", &count) == 1) {
        for (sum = 0; count-- && scanf("%lld", &heap) == 1;) sum ^= heap;
        puts(sum ? "first" : "second");
    }
    return 0;
}
// NOLINTEND(cert-err34-c)
