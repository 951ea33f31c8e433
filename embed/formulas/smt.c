// The table of formulas, its leaves, and substitution. Each node knows its free variables, so substitution skips
// whatever does not mention them.
#include "embed/formulas/smt.h"

#include <assert.h>

#include "support/hash.h"
#include "support/tunables.h"

SmtTable *smt_table_new(Arena *arena, size_t work_limit, Deadline deadline, jmp_buf *escape) {
    SmtTable *f = NEW(arena, SmtTable);
    *f = (SmtTable){.arena = arena, .work_limit = work_limit, .deadline = deadline, .escape = escape};
    f->yes = smt_intern(f, &(SmtNode){.op = SMT_TRUE});
    f->no = smt_not(f, f->yes);
    return f;
}

void smt_table_spend(SmtTable *f, size_t work) {
    const bool reads_clock = f->work % TUNE_EMBED_POLL_WORK + work >= TUNE_EMBED_POLL_WORK;
    f->work += work;
    if (f->work > f->work_limit || (reads_clock && deadline_passed(f->deadline))) {
        longjmp(*f->escape, 1);
    }
}

static uint64_t node_hash(const SmtNode *node) {
    uint64_t hash = hash_mix(node->op, node->symbol ? node->symbol->id : integer_hash(node->constant));
    for (size_t i = 0; i < node->count; i++) {
        hash = hash_mix(hash, node->args[i]->id + (node->factors ? (uint64_t)node->factors[i].small << 32 : 0));
    }
    return hash;
}

static bool same_node(const void *first, const void *second) {
    const SmtNode *a = first;
    const SmtNode *b = second;
    if (a->op != b->op || a->count != b->count || a->symbol != b->symbol || integer_compare(a->constant, b->constant)) {
        return false;
    }
    for (size_t i = 0; i < a->count; i++) {
        if (a->args[i] != b->args[i] || (a->factors && integer_compare(a->factors[i], b->factors[i]))) {
            return false;
        }
    }
    return true;
}

static Smt copy_node(SmtTable *f, const SmtNode *prototype) {
    SmtNode *node = arena_copy(f->arena, prototype, 1, sizeof *node);
    node->id = f->next_id++;
    node->args = node->count ? arena_copy(f->arena, node->args, node->count, sizeof(Smt)) : NULL;
    node->factors =
        node->count && node->factors ? arena_copy(f->arena, node->factors, node->count, sizeof(Integer)) : NULL;
    node->has_quantifier = node->op == SMT_EXISTS;
    for (size_t i = 0; i < node->count; i++) {
        node->has_quantifier |= node->args[i]->has_quantifier;
        node->variables = smts_merge(f, node->variables, node->args[i]->variables);
    }
    if (node->op == SMT_EXISTS) {
        node->variables = smts_without(f, node->variables, smt_bound_variables(node));
    }
    return node;
}

Smt smt_intern(SmtTable *f, const SmtNode *prototype) {
    smt_table_spend(f, 1 + prototype->count);
    const void **slot = intern_slot(f->arena, &f->nodes, prototype, node_hash(prototype), same_node);
    if (!*slot) {
        *slot = copy_node(f, prototype);
    }
    return *slot;
}

const SmtSymbol *smt_symbol(SmtTable *f, Sort sort, SmtBounds bounds) {
    SmtSymbol *symbol = NEW(f->arena, SmtSymbol);
    *symbol = (SmtSymbol){.id = f->next_id++, .sort = sort, .bounds = sort == SORT_INT ? bounds : UNBOUNDED};
    return symbol;
}

Smt smt_apply(SmtTable *f, const SmtSymbol *symbol, Smts arguments) {
    if (symbol->bounds.low == symbol->bounds.high) {
        return smt_number(f, symbol->bounds.low);
    }
    return smt_intern(f, &(SmtNode){.op = SMT_APPLY,
                                    .sort = symbol->sort,
                                    .args = arguments.items,
                                    .count = arguments.count,
                                    .symbol = symbol,
                                    .bounds = symbol->bounds});
}

Smt smt_constant(SmtTable *f, Sort sort, SmtBounds bounds) {
    return smt_apply(f, smt_symbol(f, sort, bounds), (Smts){0});
}

Smt smt_variable(SmtTable *f, Sort sort, SmtBounds bounds) {
    smt_table_spend(f, 1);
    SmtNode *node = NEW(f->arena, SmtNode);
    *node = (SmtNode){.op = SMT_VARIABLE, .sort = sort, .id = f->next_id++};
    node->bounds = sort == SORT_INT ? bounds : UNBOUNDED;
    node->variables = smts_of(f, node);
    return node;
}

bool smts_contain(Smts sorted, Smt wanted) {
    size_t low = 0;
    size_t high = sorted.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (sorted.items[middle]->id < wanted->id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < sorted.count && sorted.items[low] == wanted;
}

static bool includes(Smts whole, Smts part) {
    for (size_t i = 0; i < part.count && whole.items != part.items; i++) {
        if (!smts_contain(whole, part.items[i])) {
            return false;
        }
    }
    return whole.count >= part.count;
}

Smts smts_merge(SmtTable *f, Smts a, Smts b) {
    if (includes(a, b)) {
        return a;
    }
    if (includes(b, a)) {
        return b;
    }
    Smts both = {.items = NEW_ARRAY(f->arena, Smt, a.count + b.count)};
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        Smt next = j == b.count || (i < a.count && a.items[i]->id < b.items[j]->id) ? a.items[i] : b.items[j];
        i += i < a.count && a.items[i] == next;
        j += j < b.count && b.items[j] == next;
        both.items[both.count++] = next;
    }
    return both;
}

Smts smts_without(SmtTable *f, Smts sorted, Smts unwanted) {
    Smts kept = {0};
    FOR_EACH (item, &sorted) {
        bool is_wanted = true;
        FOR_EACH (other, &unwanted) {
            is_wanted &= *other != *item;
        }
        if (is_wanted) {
            VEC_PUSH(f->arena, &kept, *item);
        }
    }
    kept.capacity = 0;
    return kept;
}

Smts smts_of(SmtTable *f, Smt only) {
    return (Smts){.items = arena_copy(f->arena, &only, 1, sizeof only), .count = 1};
}

Smts smts_join(SmtTable *f, Smts a, Smts b) {
    Smts both = a.count ? a : b;
    both.capacity = 0;
    if (a.count) {
        VEC_APPEND(f->arena, &both, &b);
    }
    both.capacity = 0;
    return both;
}

Smt smt_rebuild(SmtTable *f, Smt smt, const Smt *args) {
    const Smts operands = {.items = (Smt *)args, .count = smt->count};
    switch (smt->op) {
    case SMT_APPLY:
        return smt_apply(f, smt->symbol, operands);
    case SMT_SUM:
        return smt_linear(f, smt->constant, smt->factors, args, smt->count);
    case SMT_MULTIPLY:
        return smt_multiply(f, args[0], args[1]);
    case SMT_DIVIDE:
    case SMT_MODULO:
        return smt_euclidean(f, smt->op, args[0], args[1]);
    case SMT_IF:
        return smt_if(f, args[0], args[1], args[2]);
    case SMT_NOT:
        return smt_not(f, args[0]);
    case SMT_AND:
        return smt_all(f, operands);
    case SMT_EQUAL:
        return smt_equal(f, args[0], args[1]);
    case SMT_ZERO:
    case SMT_NOT_POSITIVE:
        return smt_compare(f, smt->op, args[0]);
    case SMT_EXISTS:
        return smt_exists(f, (Smts){.items = operands.items + 1, .count = smt->count - 1}, args[0]);
    default:
        return smt;
    }
}

bool replacement_touches(const Replacement *replacement, Smts variables) {
    for (size_t i = 0; variables.count && i < replacement->variables.count; i++) {
        if (smts_contain(variables, replacement->variables.items[i])) {
            return true;
        }
    }
    return false;
}

// Whether the replacement would change or capture a variable that the quantifier binds.
static bool clashes(const Replacement *replacement, Smt quantifier) {
    for (size_t i = 1; i < quantifier->count; i++) {
        for (size_t j = 0; j < replacement->variables.count; j++) {
            if (replacement->variables.items[j] == quantifier->args[i] ||
                smt_mentions(replacement->values.items[j], quantifier->args[i])) {
                return true;
            }
        }
    }
    return false;
}

Replacement replacement_renaming(SmtTable *f, Smts variables) {
    Replacement renaming = {.variables = variables};
    FOR_EACH (variable, &variables) {
        VEC_PUSH(f->arena, &renaming.values, smt_variable(f, (*variable)->sort, (*variable)->bounds));
    }
    return renaming;
}

// Stops at the first operand that decides an `if` or an `and`.
static Smt replace_operands(SmtTable *f, Replacement *replacement, Smt smt) {
    if (smt->op == SMT_EXISTS && clashes(replacement, smt)) {
        Replacement renaming = replacement_renaming(f, smt_bound_variables(smt));
        return smt_exists(f, renaming.values, smt_replace(f, replacement, smt_replace(f, &renaming, smt->args[0])));
    }
    Smt *args = NEW_ARRAY(f->arena, Smt, smt->count);
    for (size_t i = 0; i < smt->count; i++) {
        args[i] = smt_replace(f, replacement, smt->args[i]);
        if (smt->op == SMT_IF && (args[0] == f->yes || args[0] == f->no)) {
            return smt_replace(f, replacement, smt->args[args[0] == f->yes ? 1 : 2]);
        }
        if (smt->op == SMT_AND && args[i] == f->no) {
            return f->no;
        }
    }
    return smt_rebuild(f, smt, args);
}

Smt smt_replace(SmtTable *f, Replacement *replacement, Smt smt) {
    if (!replacement_touches(replacement, smt->variables)) {
        return smt;
    }
    for (size_t i = 0; smt->op == SMT_VARIABLE; i++) {
        if (replacement->variables.items[i] == smt) {
            return replacement->values.items[i];
        }
    }
    Smt result = map_get(&replacement->memo, smt);
    if (!result) {
        result = replace_operands(f, replacement, smt);
        map_put(f->arena, &replacement->memo, smt, result);
    }
    return result;
}

Smt smt_at(SmtTable *f, Smt smt, Smt variable, Smt value) {
    assert(variable->op == SMT_VARIABLE && variable->sort == value->sort);
    Replacement replacement = {.variables = {.items = &variable, .count = 1}, .values = {.items = &value, .count = 1}};
    return smt_replace(f, &replacement, smt);
}
