/* The yardstick for batches: Nim as a contestant would submit it. */
// NOLINTBEGIN(cert-err34-c)
#include <stdio.h>

/* With an argument, it numbers the cases. */
int main(int arguments, char **values) {
    long long cases, count, heap, sum, number = 0;
    if (scanf("%lld", &cases) != 1) return 1;
    while (cases-- && scanf("%lld", &count) == 1) {
        for (sum = 0; count-- && scanf("%lld", &heap) == 1;) sum ^= heap;
        if (arguments > 1 && values[1])
            printf("Case %lld: %s\n", ++number, sum ? "first" : "second");
        else
            puts(sum ? "first" : "second");
    }
    return 0;
}
// NOLINTEND(cert-err34-c)
