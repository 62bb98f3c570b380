#include "rule/take_table.h"

enum { MOST_TAKES = 1 << 20 };

static bool is_take(const struct rule_move *move, size_t heap) {
    const struct expr *result = move->results,
                      *take = result->kind == EXPR_FOLD ? result->operands->next : NULL,
                      *condition = move->clauses->condition;
    return take && !take->next && take->joined == OP_SUB && result->operands->kind == EXPR_VARIABLE &&
           result->operands->slot == heap && !expr_reads(take, heap) &&
           !expr_reads(move->clauses->low, heap) && !(condition && expr_reads(condition, heap));
}

struct take_table *take_table_of(struct take_table **tables, struct arena *memory, const struct rule *rule,
                                 const struct rule_move *move, int64_t low) {
    if (rule->width != 1 || move->count != 1 || move->linear || move->checked || move->clauses->next)
        return NULL;
    struct take_table *table = *tables;
    while (table && table->move != move) table = table->other;
    if (!table)
        table = *tables =
            arena_copy(memory,
                       &(struct take_table){move, .next = low, .closed = !is_take(move, rule->param_count),
                                            .other = *tables},
                       sizeof *table);
    return table->count || !table->closed ? table : NULL;
}

void take_table_extend(struct take_table *table, struct machine *machine, int64_t *variable) {
    const struct expr *condition = table->move->clauses->condition;
    int64_t holds = 1, take = 0, last = table->count ? table->takes[table->count - 1] : 0;
    *variable = table->next;
    table->closed = table->count == MOST_TAKES || (condition && !word_value(machine, condition, &holds)) ||
                    (holds && (!word_value(machine, table->move->results->operands->next, &take) ||
                               take > UINT32_MAX || take <= last));
    if (table->closed) return;
    if (table->count == table->room) {
        table->ks = arena_grow(machine->memory, table->ks, table->count, &(size_t){table->room},
                               table->count + 1, sizeof *table->ks);
        table->takes = arena_grow(machine->memory, table->takes, table->count, &table->room, table->count + 1,
                                  sizeof *table->takes);
    }
    table->ks[table->count] = table->next++;
    table->takes[table->count] = (uint32_t)take;
    table->count += holds != 0;
}

size_t legal_takes(const struct take_table *table, uint64_t heap, int64_t high) {
    size_t low = 0, end = table->count;
    if (end && table->ks[end - 1] <= high && table->takes[end - 1] <= heap) return end;
    while (low < end) {
        size_t middle = (low + end) / 2;
        if (table->ks[middle] <= high && table->takes[middle] <= heap)
            low = middle + 1;
        else
            end = middle;
    }
    return low;
}
