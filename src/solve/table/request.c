#include "solve/table/request.h"

#include "engine/source.h"
#include "solve/notation/notation.h"

struct table_request read_ranged(nimber_context *context, const char *request, unsigned flags) {
    struct env *env = &context->env;
    context_make_room(context);
    context_tidy(context);
    struct scan scan = scan_new(env, request);
    struct table_request table = {read_game(&context->engine, &scan), .home = &context->result,
                                  .misere = flags & NIMBER_MISERE,
                                  .outcomes = flags & (NIMBER_MISERE | NIMBER_OUTCOMES | NIMBER_ONLY_LOSING)};
    if (!takes_numbers(table.game))
        env_fail(env, NIMBER_BAD_INPUT, _("%s has no table, as its positions are not numbers"),
                 table.game->type->name);
    table.box = read_ranges(&scan);
    table.flags = (flags & (NIMBER_MISERE | NIMBER_GUESS)) | (table.outcomes ? NIMBER_OUTCOMES : 0);
    return table;
}

struct table_request read_table(nimber_context *context, const char *request, unsigned flags) {
    struct table_request table = read_ranged(context, request, flags);
    if (!may_have_gaps(table.game, table.box.count))
        term_of_numbers(table.game, table.box.low, table.box.count);
    require_checkpoint_fits(context, table.game);
    return table;
}

const char *table_variable(const struct table_request *table, size_t index) {
    const char *const *names = given_names(table->game->type, table->box.count);
    if (names) return names[index];
    return table->box.count == 1 ? "n" : format(table->game->env, "%c", (int)('a' + index));
}

void table_run(nimber_context *context, struct table_request *table, void (*work)(void *data), void *data) {
    table->game = game_for_box(table->game, table->box, table->flags, table->home);
    if (!(table->game->flags & GAME_SEQUENCE)) {
        work(data);
        return;
    }
    uint64_t total = table->box.count == 1 && num_small(*table->box.high) ? table->box.high->bits + 1 : 0;
    struct failure failure = long_run(context, table->game, total, work, data);
    if (failure.status != NIMBER_OK) env_raise(&context->env, &failure);
}
