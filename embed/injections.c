// Such a constant is known by its declaration alone: the arrow, and the sets at its two ends.
#include "embed/injections.h"

#include "embed/compile.h"
#include "template/build.h"

static bool is_infinite(Embedder *e, const Term *set) {
    const Type *type = set->type->element;
    const bool is_endless = type->kind == TYPE_INTEGER || (type->kind == TYPE_GIVEN && !embedder_carrier_size(e, type));
    return set->op == TERM_NATURALS || set->op == TERM_POSITIVES || (set->op == TERM_CARRIER && is_endless);
}

// Whether a set is too large to list, however small the given sets are made.
static bool is_vast(const Term *set) {
    set = term_unfold(set);
    for (size_t i = 0; set->op == TERM_PRODUCT && i < set->count; i++) {
        if (is_vast(set->args[i])) {
            return true;
        }
    }
    const Type *type = set->type->element;
    return (type->kind == TYPE_INTEGER && set->count == 0 && !term_is_symbol(set)) ||
           (space_of(set->op) && (space_of(set->op)->is_sequence || term_unfold(set->args[0])->op != TERM_CARRIER));
}

const Template *with_finite_injections(Embedder *e) {
    Template *finite = NEW(e->arena, Template);
    VEC_APPEND(e->arena, &finite->variables, &e->template->variables);
    VEC_APPEND(e->arena, &finite->conjuncts, &e->template->conjuncts);
    FOR_EACH (variable, &finite->variables) {
        const Term *shape = variable->shape && !variable->definition ? term_unfold(variable->shape) : NULL;
        if (!shape || shape->op != TERM_INJ || !is_vast(shape->args[0]) ||
            !is_infinite(e, term_unfold(shape->args[1]))) {
            continue;
        }
        const Conjunct *declaration = variable_declaration(e, variable);
        if (declaration && declaration->role == ROLE_AXIOM && declaration->term->args[1] == variable->shape) {
            variable->shape = term_make(e->terms, TERM_FINJ, shape->args, 2);
            finite->conjuncts.items[declaration - e->template->conjuncts.items].term =
                term_binary(e->terms, TERM_MEMBER, variable->symbol, variable->shape);
        }
    }
    return finite;
}
