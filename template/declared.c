// Shapes are found through abbreviations, and through the operators and comprehensions that only narrow a set.
#include "template/declared.h"
#include "template/logic/walk.h"

// In a predicate that must be true: the S of a conjunct `variable \in S`, outside the binder's scope, or NULL.
static const Term *constrained_set(const Term *binder, const Term *predicate, const Term *variable) {
    for (size_t i = 0; predicate->op == TERM_AND && i < predicate->count; i++) {
        const Term *set = constrained_set(binder, predicate->args[i], variable);
        if (set) {
            return set;
        }
    }
    const bool declares = predicate->op == TERM_MEMBER && predicate->args[0] == variable;
    return declares && !binder_captures(binder, predicate->args[1]) ? predicate->args[1] : NULL;
}

// The shape of a part of a comprehension's body, if that is one of its variables.
static const Term *bound_shape(const Term *binder, const Term *part) {
    for (size_t i = 0; i < binder_count(binder); i++) {
        if (binder_variable(binder, i) == part) {
            const Term *set = binder_set(binder, i);
            const Term *stated = term_is_carrier(set) ? constrained_set(binder, binder_constraint(binder), part) : NULL;
            return stated ? stated : set;
        }
    }
    return NULL;
}

const Term *declared_wider(const Term *shape) {
    if (shape->op == TERM_NAMED || shape->op == TERM_INTERSECTION || shape->op == TERM_DIFFERENCE) {
        return shape->args[0];
    }
    const bool narrows = shape->op == TERM_COMPREHENSION && binder_body(shape)->op == TERM_VARIABLE;
    return narrows ? bound_shape(shape, binder_body(shape)) : shape;
}

static const Term *core(const Term *shape) {
    while (shape && declared_wider(shape) != shape) {
        shape = declared_wider(shape);
    }
    return shape;
}

const Space *declared_space(const Term *shape) {
    shape = core(shape);
    return shape ? space_of(shape->op) : NULL;
}

const Term *declared_part(const Term *shape, size_t index) {
    shape = core(shape);
    if (shape && shape->op == TERM_PRODUCT) {
        return shape->args[index];
    }
    const Term *body = shape && shape->op == TERM_COMPREHENSION ? binder_body(shape) : NULL;
    return body && term_is_record(body) ? bound_shape(shape, body->args[index]) : NULL;
}

const Term *declared_member(const Term *shape) {
    const Space *space = declared_space(shape);
    return space && !space->is_arrow && !space->is_sequence ? core(shape)->args[0] : NULL;
}

const Term *declared_source(const Term *shape) {
    const Space *space = declared_space(shape);
    return space && space->is_arrow ? core(shape)->args[0] : declared_part(declared_member(shape), 0);
}

const Term *declared_target(const Term *shape) {
    const Space *space = declared_space(shape);
    if (space && (space->is_arrow || space->is_sequence)) {
        return core(shape)->args[space->is_arrow];
    }
    return declared_part(declared_member(shape), 1);
}
