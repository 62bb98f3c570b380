/* Expressions and moves as statements that automata decide. What has no such statement in the numeration at
 * hand fails with NIMBER_NO_THEORY.
 *
 * A subject's variable keeps its slot as its index, and the index after those is the goal: a value that a
 * law claims. Further ones count up from there, except that those within one comparison count down. */
#ifndef LAW_AUTOMATIC_TRANSLATE_H
#define LAW_AUTOMATIC_TRANSLATE_H

#include "automata/script.h"
#include "law/law.h"

enum { MOST_READ = 16 }; /* of a subject's variables */

/* Where the guard holds, the term has this value. If `counted` is set, the value is a constant to which that
 * function of the variable `of` is added: OP_POPCOUNT, OP_BITLEN, OP_CTZ, or OP_POWER for a power's exponent.
 */
struct branch {
    logic guard;
    struct linear value;
    enum op counted;
    size_t of;
};

/* Just one guard holds, for just one choice of the variables that the term brings in. */
struct term {
    struct branch *at;
    size_t count, room;
};

struct translator {
    struct env *env;
    struct script *script;
    const struct subject *subject;
    struct branch *slots;
    size_t up, down; /* the variables from the first to before the second are unused */
    tracks kept;     /* those that a move's statement leaves free */
    logic path;      /* what holds wherever the expression at hand is evaluated */
    logic trouble;   /* that some expression has no value, or one that the translation misses */
};

/* Parameters that are set are constants. */
struct translator translator_new(struct script *script, const struct subject *subject, size_t slots);

static inline size_t goal_of(const struct subject *subject) { return variable_count(subject); }
static inline struct branch plainly(struct linear value) { return (struct branch){&truth, value, .of = 0}; }
static inline bool is_constant(const struct branch *branch) {
    return !branch->counted && !linear_tracks(&branch->value);
}

_Noreturn void beyond_automata(const struct translator *translator, const char *what);

size_t lasting_variable(struct translator *translator);
size_t passing_variable(struct translator *translator);
void add_trouble(struct translator *translator, logic trouble);

/* The relation with these values for its variables from `first` on. It may bring in lasting variables. */
logic called(struct translator *translator, const struct relation *relation, size_t first,
             const struct linear *values, size_t count);

struct term term_of(struct translator *translator, const struct expr *expr);

/* These leave no variable of their own free. A missing condition is true. */
logic truth_of(struct translator *translator, const struct expr *condition);
logic compared(struct translator *translator, const struct expr *expr, enum op relation, struct branch other);

logic terms_compared(struct translator *translator, struct term left, enum op relation, struct term right);

/* terms.c: arithmetic on terms. */
struct term lone_branch(struct env *env, struct branch branch);
struct term terms_joined(struct translator *translator, struct term left, enum op op, struct term right);
logic branches_compared(struct translator *translator, struct branch left, enum op relation,
                        struct branch right);

/* The term as one variable. It is trouble if it is negative. */
struct branch as_variable(struct translator *translator, struct term term);

/* digits.c: what is read off the digits. The first three are for binary. */
struct branch bitwise(struct translator *translator, struct branch left, enum op op, struct branch right);
struct branch counted(struct translator *translator, enum op op, struct branch variable);
logic is_power(struct translator *translator, size_t variable);

/* Of a counted branch. */
logic count_at_most(struct translator *translator, struct branch branch, num bound);
logic count_has_remainder(struct translator *translator, struct branch branch, num modulus, uint64_t rest);
struct branch base_to_the(struct translator *translator, struct branch exponent);

/* isqrt(factor * x**2), for an x from 0 up. */
struct branch root_times(struct translator *translator, num factor, struct branch x);

/* moves.c. What a move must do, by the position's numbers after it; NULL if it leaves nothing. */
struct aim_test {
    logic (*say)(struct translator *translator, const struct aim_test *test, const struct linear *after);
    const struct relation *relation;
    logic if_none;
    const void *data;
    bool splits; /* it takes the numbers of several parts too */
};

/* That what it leaves is in the relation. */
struct aim_test leaves(const struct relation *relation, logic if_none);

/* That the move can be made so as to pass the test. */
logic move_logic(struct translator *translator, const struct rule_move *move, const struct aim_test *test);

/* How a variable stands for a loop's value: as it is, as its distance from the start, or as the base's power.
 */
enum coding { AS_VALUE, AS_OFFSET, AS_POWER };

/* The same from a loop over a range on, whose variable is the next lasting one, and stays free. */
logic loop_logic(struct translator *translator, const struct rule_move *move, const struct clause *loop,
                 size_t slot, const struct aim_test *test, enum coding *coding);

#endif
