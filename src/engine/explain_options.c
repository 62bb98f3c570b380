/* For games with no theory, the reasoning is the definition: the options, and what each is worth. */
#include "engine/explain.h"
#include "engine/search.h"

enum { SHOWN_OPTIONS = 12, COUNTED_OPTIONS = 1 << 16 };

static const char *option_text(struct part option) {
    struct text text = text_new(option.game->env);
    if (!option.count) return "none";
    if (option.game->type->notation.write && !(option.game->flags & GAME_LISTS))
        option.game->type->notation.write(option, &text);
    else
        option_numbers_write(option, true, &text);
    return text_abridge(text.env, text.at + 1);
}

/* False if it is infinite. */
static bool value_of(struct part term, num *value) {
    if (position_is_sudden((struct position){&term, 1})) return false;
    if (term.game->flags & GAME_LOOPY) return token_value(token_of(term), value);
    *value = NUM(0);
    FOR_EACH_PART (place, ((struct position){&term, 1}))
        *value = num_xor(term.game->env, *value, part_value(place.part).value);
    return true;
}

static const char *worth(struct part option, bool misere) {
    static const char *const outcomes[] = {[LOSES] = N_("loses"), [WINS] = N_("wins"), [DRAWS] = N_("draws")};
    struct env *env = option.game->env;
    num value;
    if (position_is_sudden((struct position){&option, 1})) return _("the other player wins at once");
    if (misere) return _(outcomes[misere_outcome(env, (struct position){&option, 1}, false)]);
    if (value_of(option, &value)) return format(env, _("value %s"), num_brief(env, value));
    return format(env, _("infinite value; alone it %s"),
                  _(outcomes[token_outcome(token_of(option), NUM(0))]));
}

static void explain_mex(struct part part, struct nums values, bool all, struct text *text) {
    struct env *env = part.game->env;
    size_t distinct = 0;
    nums_sort(env, values.at, values.count, 1);
    for (size_t i = 0; i < values.count; i++)
        if (!i || !num_eq(values.at[i], values.at[i - 1])) values.at[distinct++] = values.at[i];
    num value;
    if (!value_of(part, &value)) {
        text_add(text, _("Its own value is infinite: the mex of the finite values would need each infinite "
                         "option to have a move back to that value, and one has none.\n"));
        return;
    }
    if (all)
        text_format(text, _("Its value is their mex, the least number that none has: mex{%s} = %s.\n"),
                    brief_list(env, values.at, distinct, ", "), num_brief(env, value));
    else
        text_format(text, _("Its value is the mex, the least number that no option has: %s.\n"),
                    num_brief(env, value));
}

/* In misere play, the options after the first that loses may be costly, and are not needed. */
void explain_options(struct part part, struct explanation explanation) {
    struct env *env = part.game->env;
    const struct game_type *type = part.game->type;
    if (!part_has_move(part)) {
        text_add(explanation.text, _("It has no move, so its value is 0.\n"));
        return;
    }
    if (!explanation.misere && part.game->flags & GAME_UNPROVEN &&
        part_ask(part, (struct query){.budget = BRIEFLY}).known != KNOWN_EXACT) {
        text_add(explanation.text,
                 _("The values of its options take a long search, which --value asks for.\n"));
        return;
    }
    text_add(explanation.text, explanation.misere ? _("Its options, for the player who must move in them:\n")
                                                  : _("Its options:\n"));
    struct nums values = {0};
    size_t count = 0, hidden = 0;
    bool more = true, won = false;
    for (struct move move = {0}; !won && count < COUNTED_OPTIONS && (more = type->rules.next(part, &move));
         count++) {
        struct part option = part_after(part, move);
        bool played = explanation.move && nums_compare(explanation.move->at, move.at, move.count) == 0;
        num value;
        if (count < SHOWN_OPTIONS || played)
            text_format(explanation.text, "  %s %s%s\n", padded(env, option_text(option), LABEL_WIDTH),
                        worth(option, explanation.misere), played ? _("  <- the move") : "");
        else
            hidden++;
        if (!explanation.misere && value_of(option, &value)) PUSH(&env->scratch, &values, value);
        won = explanation.misere && played;
        env_tick(env, 64);
    }
    if (hidden)
        text_format(explanation.text, more ? _("  ... and at least %zu more\n") : _("  ... and %zu more\n"),
                    hidden);
    if (explanation.misere)
        text_add(explanation.text, won ? _("One that loses is enough, so this wins.\n")
                                       : _("A position loses if all its options win.\n"));
    else
        explain_mex(part, values, !more, explanation.text);
}
