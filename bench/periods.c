/* Proves the published periods from scratch, and holds them against their source. The argument is the largest
 * preperiod to try. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "measure.h"

static void prove(const char *code, const char *preperiod, const char *period) {
    char expected[128];
    (void)snprintf(expected, sizeof expected, "\"proved\",\"preperiod\":\"%s\",\"period\":\"%s\"", preperiod,
                   period);
    struct cost cost =
        run(COMMAND("../nimber", "period", code, "--json", "--threads", "1"), "/dev/null", "ours.txt");
    require(strstr(first_line("ours.txt"), expected), code);
    if (strlen(preperiod) > 5)
        printf("  %-6s preperiod %9s, period %8s: %6.2f s, peak %.0f MiB\n", code, preperiod, period,
               cost.seconds, cost.peak_bytes / (1 << 20));
}

int main(int count, char **arguments) {
    unsigned long long largest = count > 1 ? strtoull(arguments[1], NULL, 10) : 1000000000;
    FILE *file = fopen(SOURCE_DIR "/tests/data/octal_periods.tsv", "r");
    require(file, "the published periods");
    size_t proved = 0;
    for (char line[512], code[32], preperiod[32], period[32]; fgets(line, sizeof line, file);) {
        if (sscanf(line, "%31[0-7.] %31s %31s", code, preperiod, period) != 3 ||
            strtoull(preperiod, NULL, 10) > largest)
            continue;
        prove(code, preperiod, period);
        proved++;
    }
    printf("%zu periods are as published.\n", proved);
    return fclose(file) != 0;
}
