// One walk counts the uses of each subterm and the size of its tree. Large ones that recur are worth a name.
#include "template/sharing.h"

#include "support/map.h"

enum { LARGEST_WRITTEN_OUT = 2000, LARGEST_REPEATED = 12, GROWTH = 8 };

typedef struct {
    size_t uses;
    double size;
} Usage;

typedef struct {
    Arena *arena;
    Map usages;
    TermList order; // each term after its parts
} Census;

static double take_census(Census *census, const Term *term) {
    Usage *usage = map_get(&census->usages, term);
    if (!usage) {
        usage = NEW(census->arena, Usage);
        usage->size = 1;
        for (size_t i = term->op == TERM_NAMED; i < term->count && !term_is_binder(term); i++) {
            usage->size += take_census(census, term->args[i]);
        }
        map_put(census->arena, &census->usages, term, usage);
        VEC_PUSH(census->arena, &census->order, term);
    }
    usage->uses++;
    return usage->size;
}

TermList terms_worth_naming(const Term *term, Arena *arena) {
    Census census = {.arena = arena};
    const double size = take_census(&census, term);
    TermList worthy = {0};
    if (size <= LARGEST_WRITTEN_OUT || size <= GROWTH * (double)census.order.count) {
        return worthy;
    }
    FOR_EACH (part, &census.order) {
        const Usage *usage = map_get(&census.usages, *part);
        if ((*part)->type && usage->uses > 1 && usage->size > LARGEST_REPEATED) {
            VEC_PUSH(arena, &worthy, *part);
        }
    }
    return worthy;
}
