/* Stands in for z3.exe under Wine, by handing its input to Linux's z3. Wine can start such a program but not
 * wait for it, so both go through files in the current folder. */
#include <stdio.h>
#include <windows.h>

static void copy(FILE *from, FILE *to) {
    for (int byte; (byte = getc(from)) != EOF;) (void)putc(byte, to);
}

int main(void) {
    char command[] = "/bin/sh -c \"/usr/bin/z3 -in -smt2 -T:20 <question >draft; /bin/mv draft answer\"";
    FILE *question = fopen("question", "wb"), *answer;
    (void)remove("answer");
    if (!question) return 1;
    copy(stdin, question);
    if (fclose(question) != 0 ||
        !CreateProcessA("/bin/sh", command, NULL, NULL, FALSE, 0, NULL, NULL,
                        &(STARTUPINFOA){.cb = sizeof(STARTUPINFOA)}, &(PROCESS_INFORMATION){0}))
        return 1;
    while (!(answer = fopen("answer", "rb"))) Sleep(5);
    copy(answer, stdout);
    return 0;
}
