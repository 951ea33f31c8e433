// Shapes are found through abbreviations, and through the operators and comprehensions that only narrow a set.
#include "campaign/declared.h"

// The set that a comprehension declares for `variable`, or NULL.
static const Term *declared_set(const Term *comprehension, const Term *variable) {
    for (size_t i = 0; i < binder_count(comprehension); i++) {
        if (binder_variable(comprehension, i) == variable) {
            return binder_set(comprehension, i);
        }
    }
    return NULL;
}

static const Term *core(const Term *shape) {
    shape = shape ? term_unfold(shape) : NULL;
    if (shape && (shape->op == TERM_INTERSECTION || shape->op == TERM_DIFFERENCE)) {
        return core(shape->args[0]);
    }
    if (shape && shape->op == TERM_COMPREHENSION && binder_body(shape)->op == TERM_VARIABLE) {
        return core(declared_set(shape, binder_body(shape)));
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
    return body && (body->op == TERM_TUPLE || body->op == TERM_BINDING) ? declared_set(shape, body->args[index]) : NULL;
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
