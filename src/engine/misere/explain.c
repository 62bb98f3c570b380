/* The reasons of a verdict by a quotient or by genus. */
#include "engine/explain.h"
#include "engine/misere/misere.h"

enum { SHOWN_PARTS = 12, SHOWN_ELEMENTS = 24 };

static void write_monoid(const struct presentation *presentation, struct text *text) {
    const struct monoid *monoid = presentation->monoid;
    size_t losing = 0;
    if (presentation->relations.count && presentation->relations.count <= SHOWN_ELEMENTS) {
        struct text relations = text_new(text->env);
        for (size_t i = 0; i < presentation->relations.count; i++)
            text_format(&relations, "%s%s", i ? ", " : "",
                        relation_text(presentation, presentation->relations.at[i]));
        text_format(text, _("They multiply by the relations %s.\n"), relations.at);
    }
    for (size_t x = 0; x < monoid->order; x++) losing += monoid->loses[x];
    if (!losing || losing > SHOWN_ELEMENTS) return;
    struct text losers = text_new(text->env);
    for (size_t i = 0; i < monoid->order; i++)
        if (monoid->loses[presentation->sorted[i]])
            text_format(&losers, "%s%s", losers.length ? ", " : "",
                        element_text(presentation, presentation->sorted[i]));
    text_format(text, _("The losing elements are %s.\n"), losers.at);
}

void explain_quotient(const struct verdict *verdict, const struct cursor *winning, struct text *text) {
    struct env *env = verdict->env;
    const struct quotient *quotient = verdict_quotient(verdict);
    struct presentation presentation =
        present(env, &quotient->monoid, quotient->pretensions, quotient->count);
    size_t index = 0;
    text_format(
        text,
        _("The heaps up to %s have a verified misere quotient of %zu elements. Each heap pretends to be "
          "one of them, and a sum is the product.\n"),
        num_brief(env, verdict->place.part.at[0]), quotient->monoid.order);
    write_monoid(&presentation, text);
    if (quotient->period && num_le(NUM(quotient->count), verdict->place.part.at[0]))
        text_format(text, _("The pretensions provably repeat every %zu from heap %zu on.\n"),
                    quotient->period, quotient->preperiod);
    FOR_EACH_PART (place, verdict->position)
        if (index++ < SHOWN_PARTS)
            text_format(text, _("  %s %s pretends to be %s\n"), padded(env, place_label(&place), LABEL_WIDTH),
                        term_brief(place.part),
                        element_text(&presentation,
                                     position_element(quotient, (struct position){&place.part, 1}, NULL)));
    if (index > SHOWN_PARTS) text_format(text, _("  ... and %zu more\n"), index - SHOWN_PARTS);
    text_format(text,
                verdict->wins
                    ? _("The product is %s, which is no losing element, so the player to move wins.\n")
                    : _("The product is %s, a losing element, so the player to move loses.\n"),
                element_text(&presentation, position_element(quotient, verdict->position, NULL)));
    if (!winning) return;
    struct position after =
        position_after(verdict->position, &winning->place, part_after(winning->place.part, winning->move));
    text_format(text, _("The move leaves the losing element %s.\n"),
                element_text(&presentation, position_element(quotient, after, NULL)));
}

void explain_genus(const struct verdict *verdict, const struct cursor *winning, struct text *text) {
    size_t index = 0;
    text_add(
        text,
        _("Every part is tame: it plays in a sum as a position of Nim does. It is fickle if its value and "
          "its misere value are 0 and 1, and firm if they are equal.\n"));
    FOR_EACH_PART (place, verdict->position) {
        if (index++ >= SHOWN_PARTS) continue;
        text_format(text, "  %s %s ", padded(text->env, place_label(&place), LABEL_WIDTH),
                    term_brief(place.part));
        if (verdict->open && place.heap == verdict->place.heap) {
            text_format(text, _("is firm, and its value is not %s\n"), num_brief(text->env, verdict->sum));
            continue;
        }
        struct genus genus = tame_genus(place.part);
        text_format(text, is_firm(genus) ? _("is firm, with genus %s\n") : _("is fickle, with genus %s\n"),
                    text_abridge(text->env, genus_text(text->env, genus)));
    }
    if (index > SHOWN_PARTS) text_format(text, _("  ... and %zu more\n"), index - SHOWN_PARTS);
    text_add(text, verdict->large
                       ? _("With a firm part, the sum loses exactly when the values xor to 0.\n")
                       : _("With no firm part, the sum loses exactly when the values xor to 1.\n"));
    text_add(text, verdict->wins ? _("They do not, so the player to move wins.\n")
                                 : _("They do, so the player to move loses.\n"));
    if (winning)
        text_format(text, _("The move in %s leaves a sum that loses.\n"), place_label(&winning->place));
}
