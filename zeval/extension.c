#include "zeval/extension.h"

#include "template/build.h"
#include "zeval/sets.h"

static bool is_only_applied(Evaluator *e, const Term *term, const Term *function, Map *seen) {
    if (!term_mentions(term, function) || !map_add(e->arena, seen, term)) {
        return term != function;
    }
    bool holds = term != function && term->op != TERM_NOT_TRUE;
    for (size_t i = term->op == TERM_APPLY && term->args[0] == function; holds && i < term->count; i++) {
        holds = is_only_applied(e, term->args[i], function, seen);
    }
    return holds;
}

// Whether a type's carrier grows with a given set.
static bool is_built_from(Evaluator *e, const Type *type, const Type *given, Map *seen) {
    if (type->kind == TYPE_SET) {
        return is_built_from(e, type->element, given, seen);
    }
    bool holds = type_equal(type, given);
    for (size_t i = 0; (type->kind == TYPE_TUPLE || type->kind == TYPE_BINDING) && i < type->count; i++) {
        holds = holds || is_built_from(e, type->parts[i], given, seen);
    }
    if (type->kind == TYPE_FREE && map_add(e->arena, seen, type->free)) {
        FOR_EACH (branch, &type->free->branches) {
            holds = holds || (branch->payload && is_built_from(e, branch->payload, given, seen));
        }
    }
    return holds;
}

// The space of an axiom `c \in A \inj G`, where G is an infinite given set. Otherwise NULL.
static const Term *injections_into_given(const Evaluator *e, const Conjunct *conjunct) {
    const Term *atom = conjunct->term;
    if (conjunct->role != ROLE_AXIOM || atom->op != TERM_MEMBER || atom->args[0]->op != TERM_CONSTANT) {
        return NULL;
    }
    const Term *space = term_unfold(atom->args[1]);
    const Type *target = space->op == TERM_INJ ? space->args[1]->type->element : NULL;
    return target && target->kind == TYPE_GIVEN && term_is_carrier(space->args[1]) && !carrier_size(e, target) ? space
                                                                                                               : NULL;
}

// Two such injections could ask each of two given sets to be larger than the other.
static bool may_outgrow(Evaluator *e, const Template *template, const Type *given) {
    FOR_EACH (conjunct, &template->conjuncts) {
        const Term *space = injections_into_given(e, conjunct);
        if (space && is_built_from(e, space->args[0]->type, given, &(Map){0})) {
            return true;
        }
    }
    return false;
}

const Term *declaration_of_part(Evaluator *e, const Template *template, const Conjunct *conjunct) {
    const Term *space = injections_into_given(e, conjunct);
    if (!space || may_outgrow(e, template, space->args[1]->type->element)) {
        return NULL;
    }
    const Term *constant = conjunct->term->args[0];
    Map seen = {0};
    bool holds = true;
    FOR_EACH (other, &template->conjuncts) {
        holds = holds &&
                (other == conjunct || other->role == ROLE_SETTING || is_only_applied(e, other->term, constant, &seen));
    }
    FOR_EACH (variable, &template->variables) {
        holds = holds && (variable->symbol != constant || !(variable->definition || variable->is_in_types)) &&
                (!variable->definition || is_only_applied(e, variable->definition, constant, &seen));
    }
    return holds ? term_binary(e->terms, TERM_MEMBER, constant, term_make(e->terms, TERM_FINJ, space->args, 2)) : NULL;
}
