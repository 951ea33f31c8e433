// Such a constant may be given only in part, provided that the template does nothing with it but apply it.
#include "zeval/extension.h"

#include "template/build.h"
#include "template/constants/parts.h"
#include "zeval/search/narrowing.h"
#include "zeval/sets/sets.h"

// Whether a type's carrier grows with a given set.
static bool is_built_from(Evaluator *e, const Type *type, const Type *given, Map *seen) {
    if (type->kind == TYPE_SET) {
        return is_built_from(e, type->element, given, seen);
    }
    bool holds = type_equal(type, given);
    for (size_t i = 0; type_is_record(type) && i < type->count; i++) {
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
    return target && target->kind == TYPE_GIVEN && term_is_carrier(space->args[1]) && !carrier_is_finite(e, target)
               ? space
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
    TermWalk walk = {.arena = e->arena};
    bool holds = true;
    FOR_EACH (other, &template->conjuncts) {
        holds = holds &&
                (other == conjunct || other->role == ROLE_SETTING || is_only_applied(other->term, constant, &walk));
    }
    FOR_EACH (variable, &template->variables) {
        holds = holds && (variable->symbol != constant || !(variable->definition || variable->is_in_types)) &&
                (!variable->definition || is_only_applied(variable->definition, constant, &walk));
    }
    return holds ? term_binary(e->terms, TERM_MEMBER, constant, term_make(e->terms, TERM_FINJ, space->args, 2)) : NULL;
}

// In a structure around one application of a constant to a variable: that application. Otherwise NULL.
static const Term *application_within(const Term *term) {
    if (term->op == TERM_APPLY) {
        return term->args[0]->op == TERM_CONSTANT && term->args[1]->op == TERM_VARIABLE ? term : NULL;
    }
    const Term *found = NULL;
    for (size_t i = 0; term_is(term, OP_CONSTRUCTOR) && i < term->count && !found; i++) {
        found = application_within(term->args[i]);
    }
    return found;
}

static const Term *with_hole(Evaluator *e, const Term *term, const Term *application, const Term *hole) {
    if (term == application || application_within(term) != application) {
        return term == application ? hole : term;
    }
    const Term **args = NEW_ARRAY(e->arena, const Term *, term->count);
    for (size_t i = 0; i < term->count; i++) {
        args[i] = with_hole(e, term->args[i], application, hole);
    }
    return term_rebuild(e->terms, term, args);
}

// The source of the injection, if the witness holds only a part of it. Otherwise NULL.
static const Term *source_of_part(Evaluator *e, const Template *template, const Term *constant) {
    FOR_EACH (axiom, &template->conjuncts) {
        const Term *space = injections_into_given(e, axiom);
        if (space && axiom->term->args[0] == constant && declaration_of_part(e, template, axiom)) {
            return space->args[0];
        }
    }
    return NULL;
}

// `atom` must be true for a binding of the universal to count. NULL if the rule does not apply.
static const Term *restrict_to_part(Evaluator *e, const Template *template, const Term *universal, const Term *atom) {
    const Term *application = atom->op == TERM_MEMBER ? application_within(atom->args[0]) : NULL;
    if (!application || atom->args[1]->op != TERM_VARIABLE || binder_binds(universal, atom->args[1])) {
        return NULL;
    }
    const Value *set = known_value(e, atom->args[1]);
    const Term *source = set && !set->is_plain ? NULL : source_of_part(e, template, application->args[0]);
    const Term *hole = placeholder(e, SIZE_MAX, application->type);
    const Term *context = with_hole(e, atom->args[0], application, hole);
    const size_t count = binder_count(universal);
    Declared *inside = NEW_ARRAY(e->arena, Declared, count);
    Declared *outside = NEW_ARRAY(e->arena, Declared, count);
    bool is_found = false;
    for (size_t i = 0; source && i < count; i++) {
        inside[i] = outside[i] = (Declared){binder_variable(universal, i), binder_set(universal, i)};
        if (inside[i].variable == application->args[1] && term_unfold(inside[i].set) == term_unfold(source)) {
            inside[i].set = term_unary(e->terms, TERM_DOMAIN, application->args[0]);
            outside[i] = (Declared){hole, term_carrier(e->terms, hole->type)};
            is_found = true;
        }
    }
    if (!is_found || term_mentions(context, application->args[1])) {
        return NULL;
    }
    const Term *is_defined = term_binary(e->terms, TERM_EQUAL, context, context);
    return term_and(
        e->terms, term_binder(e->terms, TERM_FORALL, outside, count, term_truth(e->terms, true), is_defined),
        term_binder(e->terms, TERM_FORALL, inside, count, binder_constraint(universal), binder_body(universal)));
}

const Term *claim_about_part(Evaluator *e, const Template *template, const Conjunct *conjunct) {
    const Term *universal = conjunct->term;
    if (universal->op != TERM_FORALL || universal->is_total) {
        return universal;
    }
    TermList atoms = {0};
    split_conjunction(e, binder_constraint(universal), false, &atoms);
    split_conjunction(e, binder_body(universal), true, &atoms);
    FOR_EACH (atom, &atoms) {
        const Term *claim = restrict_to_part(e, template, universal, *atom);
        if (claim) {
            return claim;
        }
    }
    return universal;
}
