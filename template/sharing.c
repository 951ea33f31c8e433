// One walk counts the uses of each subterm and the size of its tree. Large ones that recur are worth a name, and
// so are constructors at intervals in a value that is nested too deeply for the reader.
#include "template/sharing.h"

#include "support/map.h"
#include "support/tunables.h"
#include "zparse/limits.h"

enum { TALLEST = LIMIT_NESTING / 3 };

typedef struct {
    size_t uses;
    double size;
    size_t height; // down to the parts that are too tall
    bool is_too_tall;
} Usage;

typedef struct {
    Arena *arena;
    Map usages;
    TermList order; // each term after its parts
} TermUsages;

static const Usage *take_census(TermUsages *counted, const Term *term) {
    Usage *usage = map_get(&counted->usages, term);
    if (!usage) {
        usage = NEW(counted->arena, Usage);
        usage->size = 1;
        for (size_t i = term->op == TERM_NAMED; i < term->count && !term_is_binder(term); i++) {
            const Usage *part = take_census(counted, term->args[i]);
            usage->size += part->size;
            if (!part->is_too_tall && part->height >= usage->height) {
                usage->height = part->height + 1;
            }
        }
        usage->is_too_tall = term->op == TERM_BRANCH && usage->height >= TALLEST;
        map_put(counted->arena, &counted->usages, term, usage);
        VEC_PUSH(counted->arena, &counted->order, term);
    }
    usage->uses++;
    return usage;
}

TermList terms_worth_naming(const Term *term, Arena *arena) {
    TermUsages counted = {.arena = arena};
    const double size = take_census(&counted, term)->size;
    const bool is_too_large =
        size > TUNE_PRINT_FULL_SIZE && size > TUNE_PRINT_FULL_GROWTH * (double)counted.order.count;
    TermList worthy = {0};
    FOR_EACH (part, &counted.order) {
        const Usage *usage = map_get(&counted.usages, *part);
        const bool recurs = (*part)->type && usage->uses > 1 && usage->size > TUNE_PRINT_REPEATED_SIZE;
        if ((is_too_large && recurs) || (usage->is_too_tall && *part != term)) {
            VEC_PUSH(arena, &worthy, *part);
        }
    }
    return worthy;
}
