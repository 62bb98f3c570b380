/* Each game explains its own parts. This file adds what belongs to a sum: the xor table, the classes of
 * misere Nim, and the argument that settled it. Nothing here starts a costly search. */
#include "engine/explain.h"

#include <string.h>

#include "engine/misere/misere.h"
#include "engine/search.h"

enum { SHOWN_PARTS = 12, SHOWN_BITS = 48, END_BITS = 20, SHOWN_THEOREMS = 3 };

#define WHY_SUMS                                                                                             \
    N_("A part of value v can move to every smaller value, and never to v itself, just like a Nim heap of "  \
       "v. If it moves to a larger one, the other player moves it back. So a sum is played as Nim on its "   \
       "parts' values (Sprague and Grundy).")
#define WHY_TAME                                                                                             \
    N_("While two values exceed 1, misere play is normal play: every move spoils xor 0, and the reply "      \
       "restores it. So the winner is the first to be handed just one such value, and can leave an odd "     \
       "number of 1s. Each reply can restore that, even if a move has raised a value, so the other player "  \
       "makes the last move.")

/* A part that loses by theorem, or is judged in misere play, is sure to know whether it has a move. */
static bool is_over(const struct verdict *verdict) {
    if (!verdict->misere && (verdict->wins || verdict->basis != NIMBER_BY_THEOREM)) return false;
    FOR_EACH_PART (place, verdict->position)
        if (part_has_move(place.part)) return false;
    return true;
}

#define BY_THEOREM N_("a theorem of the game settles it")

const char *verdict_reason(const struct verdict *verdict) {
    struct place first = {0};
    if (is_over(verdict))
        return verdict->misere ? _("there is no move, and whoever cannot move wins") : _("there is no move");
    place_next(verdict->position, &first);
    const struct game_type *type = first.part.game->type;
    bool one_part = position_parts(verdict->position) == 1;
    bool one_game = one_part || (verdict->position.count == 1 && type->flags & GAME_TAME);
    if (verdict->draw) return _("neither player can force a win, so play goes on for ever");
    switch (verdict->method) {
    case BY_SUDDEN_WIN: return _("a move wins at once");
    case BY_MISERE_SEARCH: return _("play was searched until it ended, or a theorem or a law applied");
    case BY_MISERE_THEORY: return _(or_else(verdict->place.part.game->type->misere_reason, BY_THEOREM));
    case BY_QUOTIENT:
        return _("each heap is an element of the misere quotient, and their product tells the winner");
    case BY_GENUS:
        return _(
            "all parts are tame, so the values xor to 0 in a losing position, but to 1 if all are fickle");
    case BY_TAME_RULE:
        if (one_game && type->misere_reason) return _(type->misere_reason);
        return _("the values xor to 0 in a losing position, but to 1 if none exceeds 1");
    case BY_COPY: return _("a move makes the hard parts pair up, and equal parts cancel");
    default: break;
    }
    if (type->flags & GAME_RUNS) one_part = one_game = false;
    if (one_part && verdict->basis == NIMBER_BY_PERIOD)
        return _("the values provably repeat, and value 0 loses");
    if (one_part && type->flags & GAME_SEQUENCE && verdict->basis == NIMBER_BY_SEARCH)
        return _("the values were computed from heap 0 up, and value 0 loses");
    if (one_part && verdict->basis == NIMBER_BY_SEARCH) return _(NO_THEOREM);
    if (one_part || (one_game && !verdict->pairs && verdict->basis <= NIMBER_BY_SYMMETRY))
        return _(or_else(first.part.game->reason, BY_THEOREM));
    if (verdict->infinite) return _("one part has an infinite value, and a move to the value of the rest");
    if (verdict->method == BY_OUTCOME) return _("one part wins, and the rest together have value 0");
    return _("a sum loses exactly when the values of its parts xor to 0");
}

const char *place_label(const struct place *place) {
    struct env *env = place->part.game->env;
    if (place->heaps == 1) return heap_label(place->part.game, place->heap + 1);
    return format(env, _("heaps %zu-%zu"), place->heap + 1, place->heap + place->heaps);
}

bool known_value(const struct verdict *verdict, const struct place *place, num *value) {
    const struct hard_part *hard = verdict_hard_part(verdict, place);
    struct fact fact = hard ? hard->fact : part_know(place->part);
    if (verdict->misere && place->part.game->flags & GAME_TAME) fact = part_value(place->part);
    *value = fact.value;
    return fact.known == KNOWN_EXACT;
}

bool is_mirrored(const struct verdict *verdict, const struct place *place) {
    if (verdict->misere) return false;
    const struct hard_part *hard = verdict_hard_part(verdict, place);
    if (position_parts(verdict->position) == 1) return verdict->basis == NIMBER_BY_SYMMETRY;
    return (hard ? hard->fact : part_know(place->part)).basis == NIMBER_BY_SYMMETRY;
}

static bool is_winning_part(const struct cursor *winning, const struct place *place) {
    return winning && winning->place.heap == place->heap;
}

static void explain_part(const struct verdict *verdict, const struct place *place,
                         struct explanation explanation) {
    const struct game_type *type = place->part.game->type;
    const struct hard_part *hard = verdict_hard_part(verdict, place);
    if (!type->theory.explain && type->theory.value) return; /* the value is all that there is to say */
    if (!explanation.alone)
        text_format(explanation.text, "[%s] %s\n", place_label(place), term_brief(place->part));
    if (hard && hard->state == HARD_PAIRED) {
        text_add(explanation.text,
                 _("It has an equal part. Every move in one is answered in the other, so the two cancel.\n"));
        return;
    }
    (type->theory.explain ? type->theory.explain : explain_options)(place->part, explanation);
    if (type->theory.explain && hard && hard->state == HARD_VALUED && type->basis == NIMBER_BY_THEOREM)
        text_format(explanation.text,
                    _("Its value is %s, the least number that is not the value of an option.\n"),
                    num_brief(verdict->env, hard->fact.value));
}

static void explain_parts(const struct verdict *verdict, const struct cursor *winning, struct text *text) {
    size_t index = 0, count = position_parts(verdict->position), before = text->length;
    FOR_EACH_PART (place, verdict->position) {
        bool moved = is_winning_part(winning, &place);
        bool theory = !verdict->misere || place.part.game->flags & GAME_TAME;
        struct explanation explanation = {text, verdict->misere, count == 1, moved ? &winning->move : NULL};
        if (theory && (index++ < SHOWN_PARTS || moved)) explain_part(verdict, &place, explanation);
    }
    if (text->length > before && count > SHOWN_PARTS)
        text_format(text, _("... and so on for all %zu parts.\n"), count);
    if (text->length > before && count > 1) text_add(text, "\n");
}

static void write_bits(struct text *text, num value, size_t bits) {
    for (size_t i = bits; i-- > 0;) {
        if (bits > SHOWN_BITS && i == bits - END_BITS - 1) {
            text_add(text, "...");
            i = END_BITS - 1;
        }
        text_add(text, num_bit(value, i) ? "1" : "0");
    }
}

static void write_row(struct text *text, const char *name, num value, size_t bits) {
    text_format(text, "  %s ", padded(text->env, name, LABEL_WIDTH));
    write_bits(text, value, bits);
    text_format(text, "  = %s\n", num_brief(text->env, value));
}

static void write_xor_table(const struct verdict *verdict, const struct cursor *winning, struct text *text) {
    size_t bits = 1, rows = 0, hidden = 0;
    num value;
    FOR_EACH_PART (place, verdict->position)
        if (known_value(verdict, &place, &value) && num_bit_length(value) > bits)
            bits = num_bit_length(value);
    text_add(text, _("Write the values in binary, and add each column without carrying (xor):\n"));
    FOR_EACH_PART (place, verdict->position) {
        if (!known_value(verdict, &place, &value)) continue;
        if (rows++ < SHOWN_PARTS || is_winning_part(winning, &place))
            write_row(text, place_label(&place), value, bits);
        else
            hidden++;
    }
    if (hidden) text_format(text, _("  ... and %zu more\n"), hidden);
    write_row(text, _("xor"), verdict->sum, bits);
    if (bits > SHOWN_BITS) text_format(text, _("(The middle of the %zu columns is left out.)\n"), bits);
}

/* The classes: T if the xor is 0, else S; then how many values exceed 1, where 2 is two or more. */
static void explain_class(const struct verdict *verdict, struct text *text) {
    size_t large = 0, singles = 0;
    FOR_EACH_PART (place, verdict->position) {
        num value = part_value(place.part).value;
        large += num_lt(NUM(1), value);
        singles += num_is(value, 1);
    }
    bool balanced = num_is(verdict->sum, 0);
    text_format(text,
                balanced ? _("Class T%zu: the xor is 0, with %zu above 1 and %zu equal to 1.\n")
                         : _("Class S%zu: the xor is not 0, with %zu above 1 and %zu equal to 1.\n"),
                large < 2 ? large : 2, large, singles);
    text_add(text, verdict->misere ? _("In misere play S0 and T2 lose; S1, S2 and T0 win.\n")
                                   : _("In normal play T0 and T2 lose; S0, S1 and S2 win.\n"));
    if (!large) return;
    text_add(text,
             _("The winner moves from S2 to T2 until handed S1, and there the two plays fork: bring the "
               "large one to 0 or 1, so that the number of 1s is even (normal) or odd (misere).\n"));
    if (large == 1)
        text_format(text, _("Here that would bring it to %zu in normal play, and to %zu in misere play.\n"),
                    singles % 2, 1 - singles % 2);
}

static void explain_balancing_move(const struct verdict *verdict, const struct cursor *winning,
                                   struct text *text) {
    struct env *env = verdict->env;
    num from, to = NUM(0);
    if (!winning || !known_value(verdict, &winning->place, &from)) return;
    if (verdict->misere) {
        struct part left = part_after(winning->place.part, winning->move);
        FOR_EACH_PART (place, ((struct position){&left, 1}))
            to = num_xor(env, to, part_value(place.part).value);
        bool large = num_lt(NUM(1), to) || verdict->large > num_lt(NUM(1), from);
        text_format(
            text, _("The move brings %s from value %s to value %s, and leaves the losing class %s.\n"),
            place_label(&winning->place), num_brief(env, from), num_brief(env, to), large ? "T2" : "S0");
    } else {
        const char *before = num_brief(env, from);
        if (num_lt(num_xor(env, from, verdict->sum), from) && num_bit_length(verdict->sum) <= SHOWN_BITS)
            text_format(text, _("The xor's highest 1 is in the column worth %s, where %s has a 1 too.\n"),
                        num_text(env, num_power(env, NUM(2), num_bit_length(verdict->sum) - 1)),
                        place_label(&winning->place));
        text_format(text, _("To make it 0, bring %s from value %s to %s xor %s = %s.\n"),
                    place_label(&winning->place), before, before, num_brief(env, verdict->sum),
                    num_brief(env, num_xor(env, from, verdict->sum)));
    }
}

static bool all_tame(struct position position) {
    for (size_t i = 0; i < position.count; i++)
        if (position.terms[i].count && !(position.terms[i].game->flags & GAME_TAME)) return false;
    return true;
}

static void explain_values(const struct verdict *verdict, const struct cursor *winning, struct text *text) {
    size_t parts = position_parts(verdict->position);
    bool self_explained = parts == 1 && text->length; /* by its game, with no sum to speak of */
    if (self_explained && !verdict->misere) return;
    if (self_explained) text_add(text, _("In misere play a lone heap loses exactly when its value is 1.\n"));
    if (parts > 2 * verdict->pairs && !self_explained) write_xor_table(verdict, winning, text);
    if (!verdict->misere)
        text_add(text, verdict->wins ? _("The xor is not 0, so the player to move wins.\n")
                                     : _("The xor is 0, so the player to move loses.\n"));
    if (!verdict->misere) explain_balancing_move(verdict, winning, text);
    if (verdict->misere || (!verdict->pairs && all_tame(verdict->position))) explain_class(verdict, text);
    if (verdict->misere) explain_balancing_move(verdict, winning, text);
}

static void explain_normal(const struct verdict *verdict, const struct cursor *winning, struct text *text) {
    bool alone = position_parts(verdict->position) == 1;
    if (verdict->infinite && alone) {
        text_add(text, verdict->draw ? _("No option loses, and one draws, so this is a draw.\n")
                                     : _("An option of value 0 loses, so this wins.\n"));
    } else if (verdict->infinite && verdict->open > 1) {
        text_add(text, _("Two parts have infinite values, so either player can keep play going for ever.\n"));
    } else if (verdict->infinite) {
        text_format(text,
                    verdict->draw ? _("The other parts add up to value %s, and %s, whose value is infinite, "
                                      "has no option of that value: a draw.\n")
                                  : _("The other parts add up to value %s, and %s, whose value is infinite, "
                                      "has an option of that value.\n"),
                    num_brief(verdict->env, verdict->sum), place_label(&verdict->hardest->place));
    } else if (verdict->method == BY_COPY) {
        text_format(text,
                    _("A move in %s leaves copies of other parts. Then the hard parts pair up and the rest "
                      "have value 0, so every later move has an answer.\n"),
                    place_label(&verdict->place));
    } else if (!verdict->open) {
        explain_values(verdict, winning, text);
    } else if (verdict->method == BY_OUTCOME && !alone) {
        text_format(text,
                    _("The other parts add up to value 0 and drop out; %s wins, and so the sum does.\n"),
                    place_label(&verdict->hardest->place));
    } else if (verdict->method == BY_ASKING && alone) {
        text_add(text, _("Search finds a move after which every reply loses.\n"));
    } else if (verdict->method == BY_ASKING) {
        text_format(
            text,
            _("The other parts add up to value %s. Search shows that %s has another, so the sum wins.\n"),
            num_brief(verdict->env, verdict->sum), place_label(&verdict->hardest->place));
    }
}

/* Why the theorems hold that were used: each game's own, and the one on sums. */
static void explain_theorems(const struct verdict *verdict, struct text *text) {
    const char *told[SHOWN_THEOREMS + 1] = {0};
    size_t count = 0;
    bool own = !verdict->misere || verdict->method == BY_MISERE_THEORY;
    if (is_over(verdict) || verdict->loopy || verdict->infinite || verdict->method == BY_SUDDEN_WIN) return;
    FOR_EACH_PART (place, verdict->position) {
        if (place.heap >= SHOWN_PARTS) break;
        const char *why = own && count < SHOWN_THEOREMS ? place.part.game->type->why : NULL;
        if (why && strcmp(why, WHY_MIRROR) == 0 && !is_mirrored(verdict, &place)) continue;
        for (size_t i = 0; why && i < count; i++) why = strcmp(why, told[i]) ? why : NULL;
        if (why) told[count++] = why;
    }
    if (!verdict->misere && position_parts(verdict->position) > 1 &&
        !(count == 1 && strcmp(*told, WHY_XOR) == 0))
        told[count++] = WHY_SUMS;
    if (verdict->method == BY_TAME_RULE) told[count++] = WHY_TAME;
    if (count) text_format(text, "\n%s\n", _("Why this holds:"));
    for (size_t i = 0; i < count; i++) text_format(text, "%s\n", _(told[i]));
    if (count && verdict->method == BY_MISERE_THEORY)
        text_add(
            text,
            _("That is the argument for normal play. Misere play changes its end, as the working shows.\n"));
}

void verdict_explain(struct verdict *verdict, const struct cursor *winning, struct text *text) {
    struct place place = {0};
    bool alone = place_next(verdict->position, &place) && position_parts(verdict->position) == 1;
    if (is_over(verdict)) {
        text_add(text, verdict->misere
                           ? _("There is no move, and in misere play whoever cannot move wins.\n")
                           : _("There is no move, and in normal play whoever cannot move loses.\n"));
        if (verdict->misere && all_tame(verdict->position)) explain_class(verdict, text);
    } else if (verdict->method == BY_SUDDEN_WIN) {
        text_format(text, _("In %s the rule has a move that wins at once, whatever the other parts are.\n"),
                    place_label(&verdict->place));
    } else if (verdict->method == BY_MISERE_SEARCH && !verdict->loopy && alone &&
               !place.part.game->type->theory.value) {
        explain_options(place.part, (struct explanation){text, true, true, winning ? &winning->move : NULL});
    } else if (verdict->method == BY_MISERE_SEARCH) {
        text_add(text, _("Values, symmetry and cancelling do not carry over to misere play here, so the "
                         "position was searched as one, until play ended or a theorem or a law applied.\n"));
        text_add(text, verdict->wins   ? _("One of its moves leaves a position that loses.\n")
                       : verdict->draw ? _("No move leaves a position that loses, and one keeps the draw.\n")
                                       : _("Each of its moves leaves a position that wins.\n"));
    } else if (verdict->method == BY_QUOTIENT) {
        explain_quotient(verdict, winning, text);
    } else if (verdict->method == BY_GENUS) {
        explain_genus(verdict, winning, text);
    } else if (verdict->method == BY_MISERE_THEORY) {
        struct explanation explanation = {text, true, true, winning ? &winning->move : NULL};
        const struct theory_hooks *theory = &verdict->place.part.game->type->theory;
        (theory->explain ? theory->explain : explain_options)(verdict->place.part, explanation);
    } else if (verdict->misere) {
        explain_parts(verdict, winning, text);
        explain_values(verdict, winning, text);
    } else {
        verdict_value(verdict, EFFORT_CHEAP);
        verdict_try_value(verdict);
        explain_parts(verdict, winning, text);
        explain_normal(verdict, winning, text);
    }
    if (verdict->loopy && winning)
        text_add(text, _("The move shown makes progress: whoever keeps to such moves does not go round.\n"));
    explain_theorems(verdict, text);
}
