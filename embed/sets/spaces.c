// Membership of a space: that a set is a function, a sequence, finite, and so on.
#include "embed/sets/sets.h"

// That all results of a relation lie in `target`. A default stands for the results that are not exceptions, even if
// the exceptions happen to leave none.
static Smt maps_into(Embedder *e, const Form *relation, const Form *target) {
    if (form_is_everything(e, target)) {
        return e->f->yes;
    }
    if (relation->kind == FORM_CHOICE) {
        Smt then = maps_into(e, form_part(relation, 0), target);
        return smt_if(e->f, form_leaf(relation), then, maps_into(e, form_part(relation, 1), target));
    }
    if (!form_default_part(relation)) {
        return form_subset(e, form_column(e, relation, 1), target);
    }
    if (relation->kind == FORM_GRAPH) {
        return form_member(e, target, form_part(relation, 1));
    }
    Smt old = maps_into(e, form_part(relation, 0), target);
    return smt_and(e->f, old, maps_into(e, form_part(relation, 1), target));
}

static void require_of_arrow(Embedder *e, const Form *space, const Form *relation, Smts *conditions) {
    const Space *kind = space_of((Op)space->index);
    const Form *source = form_part(space, 0);
    const Form *domain = form_column(e, relation, 0);
    VEC_PUSH(e->arena, conditions, form_subset(e, domain, source));
    VEC_PUSH(e->arena, conditions, maps_into(e, relation, form_part(space, 1)));
    if (kind->is_function) {
        VEC_PUSH(e->arena, conditions, form_functional(e, relation));
    }
    if (kind->is_total) {
        VEC_PUSH(e->arena, conditions, form_subset(e, source, domain));
    }
    if (kind->is_surjective) {
        VEC_PUSH(e->arena, conditions, form_subset(e, form_part(space, 1), form_column(e, relation, 1)));
    }
}

Smt form_in_space(Embedder *e, const Form *space, const Form *set) {
    const Space *kind = space_of((Op)space->index);
    Smts conditions = {0};
    if (kind->is_arrow) {
        require_of_arrow(e, space, set, &conditions);
    } else if (kind->is_sequence) {
        VEC_PUSH(e->arena, &conditions, form_as_sequence(e, set).defined);
        VEC_PUSH(e->arena, &conditions, maps_into(e, set, form_part(space, 0)));
    } else {
        VEC_PUSH(e->arena, &conditions, form_subset(e, set, form_part(space, 0)));
    }
    if (kind->is_injective) {
        VEC_PUSH(e->arena, &conditions, form_injective(e, set));
    }
    if ((kind->is_injective || kind->is_surjective) && e->encoding.is_exact && set->variables.count == 0) {
        VEC_PUSH(e->arena, &e->injections, set);
    }
    if (kind->is_finite && !kind->is_sequence) {
        VEC_PUSH(e->arena, &conditions, form_finite(e, set));
    }
    if (kind->is_nonempty) {
        VEC_PUSH(e->arena, &conditions, form_inhabited(e, set));
    }
    return smt_all(e->f, conditions);
}
