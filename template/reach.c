// A given set's name depends on its extent unless it only serves as a type, as in `s \in \power G`.
#include "template/reach.h"
#include "template/logic/walk.h"

// How much of a set its place needs.
typedef enum {
    NEED_MEMBERSHIP, // a test of values that come from elsewhere
    NEED_WHOLE,      // all its members
} Need;

static void walk(Reach *reach, const Term *term, Need need);

bool given_sets_hold(const GivenSets *sets, const char *name) {
    return map_get_name(&sets->seen, name) != NULL;
}

static void note(Reach *reach, GivenSets *sets, const Type *given) {
    if (!given_sets_hold(sets, given->name)) {
        map_put_name(reach->arena, &sets->seen, given->name, given);
        VEC_PUSH(reach->arena, &sets->names, given->name);
    }
}

static bool is_first_visit(Reach *reach, const void *node, Need need) {
    static const char needs[NEED_WHOLE + 1];
    if (map_get_pair(&reach->visited, node, &needs[need])) {
        return false;
    }
    map_put_pair(reach->arena, &reach->visited, node, &needs[need], node);
    return true;
}

// As for the set of all the type's values.
static void walk_type(Reach *reach, const Type *type, Need need) {
    if (!is_first_visit(reach, type->free ? (const void *)type->free : type, need)) {
        return;
    }
    if (type->kind == TYPE_GIVEN) {
        note(reach, &reach->mentions, type);
        if (need == NEED_WHOLE) {
            note(reach, &reach->extents, type);
        }
    } else if (type->element) {
        walk_type(reach, type->element, need);
    }
    for (size_t i = 0; i < type->count; i++) {
        walk_type(reach, type->parts[i], need);
    }
    for (size_t i = 0; type->free && i < type->free->branches.count; i++) {
        if (type->free->branches.items[i].payload) {
            walk(reach, terms_branch_domain(reach->terms, type, i), need);
        }
    }
}

// A test for membership ranges over those variables that the tested value does not fix.
static void walk_binder(Reach *reach, const Term *binder, Need need) {
    const bool is_set = binder->op == TERM_COMPREHENSION || binder->op == TERM_LAMBDA;
    for (size_t i = 0; i < binder_count(binder); i++) {
        const bool is_tested = is_set && pattern_has(binder_body(binder), binder_variable(binder, i), reach->arena);
        walk(reach, binder_set(binder, i), is_tested ? need : NEED_WHOLE);
    }
    walk(reach, binder_constraint(binder), NEED_WHOLE);
    walk(reach, binder_body(binder), NEED_WHOLE);
}

static Need operand_need(const Term *term, size_t index, Need need) {
    const Space *space = space_of(term->op);
    if (space) {
        return (index == 0 ? space->is_total : space->is_surjective) ? NEED_WHOLE : need;
    }
    switch (term->op) {
    case TERM_NAMED:
        return index > 0 ? NEED_MEMBERSHIP : need;
    case TERM_PRODUCT:
    case TERM_UNION:
    case TERM_INTERSECTION:
    case TERM_DIFFERENCE:
        return need;
    case TERM_MEMBER:
    case TERM_NOT_MEMBER:
    case TERM_SUBSET_EQUAL:
        return index == 1 ? NEED_MEMBERSHIP : NEED_WHOLE;
    case TERM_APPLY: // of any other relation, it must rule out a second image
        return index == 0 && term_unfold(term->args[0])->op == TERM_LAMBDA ? NEED_MEMBERSHIP : NEED_WHOLE;
    default:
        return NEED_WHOLE;
    }
}

static void walk(Reach *reach, const Term *term, Need need) {
    if (!is_first_visit(reach, term, term->op == TERM_CONSTANT ? NEED_WHOLE : need)) {
        return;
    }
    if (term->op == TERM_CONSTANT) {
        VEC_PUSH(reach->arena, &reach->constants, term);
    }
    const bool may_hold_carrier = term->op == TERM_CARRIER || term_is(term, OP_USES_CARRIER);
    if (may_hold_carrier) {
        walk_type(reach, term->type, need);
    } else if (term->type && (term->count == 0 || term->op == TERM_BRANCH || term->op == TERM_OPAQUE)) {
        walk_type(reach, term->type, NEED_MEMBERSHIP);
    }
    if (term_is_binder(term)) {
        walk_binder(reach, term, need);
        return;
    }
    for (size_t i = 0; i < term->count; i++) {
        walk(reach, term->args[i], operand_need(term, i, need));
    }
}

void reach_term(Reach *reach, const Term *term) {
    walk(reach, term, NEED_WHOLE);
}

void reach_variable(Reach *reach, const Variable *variable) {
    walk(reach, variable->symbol, NEED_WHOLE);
    walk(reach, variable->shape, NEED_MEMBERSHIP);
}

void reach_template(Reach *reach, const Template *template) {
    FOR_EACH (variable, &template->variables) {
        reach_variable(reach, variable);
    }
    FOR_EACH (conjunct, &template->conjuncts) {
        reach_term(reach, conjunct->term);
    }
}

bool term_is_absolute(const Terms *terms, const Term *term, Arena *scratch) {
    Reach reach = {.terms = terms, .arena = scratch};
    reach_term(&reach, term);
    return !reach.constants.count && !reach.mentions.names.count;
}
