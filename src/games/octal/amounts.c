#include "games/octal/amounts.h"

size_t amount_place(const num *amounts, size_t count, num least) {
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (num_lt(amounts[middle], least))
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

void amounts_read(struct scan *scan, const char *what, struct nums *slots) {
    struct env *env = scan->env;
    struct nums amounts = {0};
    bool bracket = scan_opening(scan);
    do {
        const char *at = skip_spaces(scan->at);
        if (!is_digit(*at) && *at != '-') scan_expected(scan, what);
        num amount = scan_number(scan);
        if (num_is(amount, 0)) scan_fail(scan, at, _("an amount must be at least 1"));
        PUSH(&env->scratch, &amounts, amount);
    } while (scan_list_comma(scan));
    if (bracket && !scan_closing(scan)) scan_expected(scan, _("a comma or a closing bracket"));
    nums_sort(env, amounts.at, amounts.count, 1);
    for (size_t i = 0; i < amounts.count; i++)
        if (!i || !num_eq(amounts.at[i], amounts.at[i - 1])) PUSH(&env->scratch, slots, amounts.at[i]);
}

void amounts_write(const num *amounts, size_t count, struct text *text) {
    for (size_t i = 0; i < count; i++) {
        if (i) text_add(text, ",");
        text_num(text, amounts[i]);
    }
}
