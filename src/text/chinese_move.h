/* Moves as nimber words them in Chinese, so that they can be typed back. */
#ifndef TEXT_CHINESE_MOVE_H
#define TEXT_CHINESE_MOVE_H

#include "base/text.h"

/* Folded text with the words of moves in English, and in English order; NULL if it has none of them. */
const char *move_from_chinese(struct env *env, const char *move);

#endif
