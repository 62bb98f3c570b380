/* Sentences for users are written in English, and marked for xgettext. The translations in po/ are built in.
 */
#ifndef BASE_LANGUAGE_H
#define BASE_LANGUAGE_H

enum language { ENGLISH, CHINESE };

/* That of the context whose call this thread is in. */
extern _Thread_local enum language spoken;

/* Sorted by their English, as strcmp() does. */
struct translation {
    const char *english, *translated;
};

extern const struct translation chinese[], *const chinese_end;

/* Text that has no translation comes back as it is, and so does NULL. */
const char *translate(enum language language, const char *english) __attribute__((format_arg(2)));

/* Of a name such as zh, zh_CN.UTF-8 or en-GB; -1 if nimber does not speak it. */
int language_named(const char *name);

#define _(english) translate(spoken, english)
#define N_(english) english /* in a table: it is translated where it is used */

#endif
