#include "text/chinese_move.h"

#include <string.h>

/* Chinese says where from before the verb, so that is held back until its clause ends. */
static const struct word {
    const char *chinese, *english;
    enum { PLAIN, WHENCE, VERB } role;
} words[] = {
    /* A word comes before any that it begins with. */
    {"从第", "from", WHENCE},      {"从两堆", "from both", WHENCE},
    {"两堆", "from both", WHENCE}, {"从", "from", WHENCE},
    {"取走", "take", VERB},        {"取", "take", VERB},
    {"拿", "take", VERB},          {"移", "move", VERB},
    {"左移", "slide", VERB},       {"分出", "split", VERB},
    {"加价到", "bid", VERB},       {"加价", "raise", VERB},
    {"出价", "bid", VERB},         {"覆盖", "cover", VERB},
    {"落子于", "place", VERB},     {"放盘于", "place", VERB},
    {"吃掉", "eat", VERB},         {"走到", "to", VERB},
    {"删去", "cut", VERB},         {"翻转第", "turn", VERB},
    {"翻转", "turn", VERB},        {"标记", "mark", VERB},
    {"直接获胜", "win", VERB},     {"把", "give", VERB},
    {"和第", "and", PLAIN},        {"和", "and", PLAIN},
    {"自第", "at", PLAIN},         {"给第", "to", PLAIN},
    {"与第", "by", PLAIN},         {"第", "in", PLAIN}};

/* Nouns, measure words and the like, which the numbers make needless. */
static const char *const fillers[] = {
    "往低一级", "列交叉处的", "出阶梯", "巧克力", "分别", "棋盘", "桌子", "棋子", "硬币", "拍卖", "部分",
    "格子",     "格带",       "方阵",   "堆",     "个",   "枚",   "行",   "环",   "块",   "张",   "棵",
    "树",       "图",         "场",     "条",     "各",   "并",   "再",   "起",   "级",   "格"};

static size_t length_if_at(const char *at, const char *word) {
    return strncmp(at, word, strlen(word)) ? 0 : strlen(word);
}

/* The length of the word at hand, or 0. A filler leaves *found NULL. */
static size_t word_at(const char *at, const struct word **found) {
    size_t length = 0;
    *found = NULL;
    if (!(*at & 0x80)) return 0;
    for (*found = words; *found < words + COUNT_OF(words); ++*found)
        if ((length = length_if_at(at, (*found)->chinese))) return length;
    *found = NULL;
    for (size_t i = 0; !length && i < COUNT_OF(fillers); i++) length = length_if_at(at, fillers[i]);
    return length;
}

/* Any other run of characters is a vertex's name. */
static bool is_all_words(const char *at) {
    const struct word *word;
    for (size_t length; (length = word_at(at, &word));) at += length;
    return !(*at & 0x80);
}

const char *move_from_chinese(struct env *env, const char *move) {
    struct text said = text_new(env), whence = text_new(env), *to = &said;
    bool found = false, in_name = false;
    for (const char *at = move;;) {
        const struct word *word = NULL;
        in_name = *at & 0x80 && (in_name || !is_all_words(at));
        size_t length = in_name ? 0 : word_at(at, &word);
        if (!*at || (to == &said && (*at == ',' || (word && word->role == WHENCE)))) {
            text_add(&said, text_string(&whence));
            whence = text_new(env);
        }
        if (!*at) return found ? said.at : NULL;
        if (word && word->role) to = word->role == WHENCE ? &whence : &said;
        length ? text_format(to, " %s ", word ? word->english : "") : text_bytes(to, at, 1);
        found |= length > 0;
        at += length + !length;
    }
}
