#include "base/language.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

_Thread_local enum language spoken;

static int by_english(const void *english, const void *translation) {
    return strcmp(english, ((const struct translation *)translation)->english);
}

const char *translate(enum language language, const char *english) {
    if (language == ENGLISH || !english || !*english) return english;
    const struct translation *found =
        bsearch(english, chinese, (size_t)(chinese_end - chinese), sizeof *chinese, by_english);
    return found && *found->translated ? found->translated : english;
}

int language_named(const char *name) {
    if (strcspn(name, "_-.@") != 2) return -1;
    return strncasecmp(name, "zh", 2) == 0 ? CHINESE : strncasecmp(name, "en", 2) == 0 ? ENGLISH : -1;
}
