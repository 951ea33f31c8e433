// Reads declared sets as template/declared.h does, and also through defined constants and other variables' shapes.
#include "embed/compile.h"
#include "embed/unknowns.h"
#include "support/tunables.h"
#include "template/declared.h"

enum { LARGEST_BOUND = 1 << 30 };

static bool small_number(const Term *term, int64_t *number) {
    term = term_unfold(term);
    *number = term->number.small;
    return term->op == TERM_NUMBER && !term->number.big && *number > -LARGEST_BOUND && *number < LARGEST_BOUND;
}

// The n of a conjunct `\# variable \leq n`, or SIZE_MAX.
static size_t size_limit(const Term *predicate, const Term *variable) {
    size_t most = SIZE_MAX;
    for (size_t i = 0; predicate->op == TERM_AND && i < predicate->count; i++) {
        const size_t limit = size_limit(predicate->args[i], variable);
        most = limit < most ? limit : most;
    }
    int64_t number = 0;
    const bool limits = (predicate->op == TERM_LESS_EQUAL || predicate->op == TERM_EQUAL) &&
                        predicate->args[0]->op == TERM_SIZE && predicate->args[0]->args[0] == variable &&
                        small_number(predicate->args[1], &number) && number >= 0;
    return limits ? (size_t)number : most;
}

// A set that includes this one and may say more about its members, or the same term if there is none. A proof does not
// rely on the shapes of other variables.
static const Term *wider(Embedder *e, const Term *shape) {
    if (declared_wider(shape) != shape) {
        return declared_wider(shape);
    }
    const bool is_column = shape->op == TERM_DOMAIN || shape->op == TERM_CODOMAIN;
    const Variable *variable = map_get(&e->variables, is_column ? shape->args[0] : shape);
    if (variable && !is_column && variable_is_defined(e, variable)) {
        return variable->definition;
    }
    if (!variable || e->encoding.is_exact) {
        return shape;
    }
    unsigned *depth = embedder_unfoldings(e, variable);
    const SetShape sets = shape_of_sets(e, ++*depth > 1 ? NULL : variable->shape);
    --*depth;
    return !is_column ? sets.elements : shape->op == TERM_DOMAIN ? sets.source : sets.target;
}

// Follows `wider` to its end, and lowers `most` to any limit on sizes that it passes.
static const Term *widest(Embedder *e, const Term *shape, size_t *most) {
    for (size_t step = 0; shape && step < TUNE_SHAPE_STEPS; step += shape && shape->op != TERM_NAMED) {
        if (shape->op == TERM_COMPREHENSION) {
            const size_t limit = size_limit(binder_constraint(shape), binder_body(shape));
            *most = limit < *most ? limit : *most;
        }
        const Term *next = wider(e, shape);
        if (next == shape) {
            break;
        }
        shape = next;
    }
    return shape;
}

SetShape shape_of_sets(Embedder *e, const Term *shape) {
    SetShape sets = {.most = SIZE_MAX};
    shape = widest(e, shape, &sets.most);
    if (!shape || !space_of(shape->op)) {
        return sets;
    }
    sets.space = *space_of(shape->op);
    if (sets.space.is_arrow || sets.space.is_sequence) {
        sets.source = declared_source(shape);
        sets.target = declared_target(shape);
        return sets;
    }
    sets.elements = declared_member(shape);
    const Type *type = sets.elements->type->element;
    if (type_is_pair(type)) {
        sets.source = shape_of_part(e, sets.elements, 0);
        sets.target = shape_of_part(e, sets.elements, 1);
    }
    return sets;
}

const Term *shape_of_part(Embedder *e, const Term *shape, size_t index) {
    return declared_part(widest(e, shape, &(size_t){0}), index);
}

// The value that a constant has in a witness, if that is evident. Otherwise the term itself.
static const Term *settled(const Embedder *e, const Term *term) {
    const Variable *variable = e->encoding.is_exact ? NULL : map_get(&e->variables, term_unfold(term));
    const Term *value = !variable              ? NULL
                        : variable->definition ? variable->definition
                                               : variable_fixed_value(e, variable->symbol);
    return value ? value : term;
}

SmtBounds shape_of_elements(Embedder *e, const Term *shape) {
    shape = shape ? term_unfold(settled(e, shape)) : NULL;
    if (!shape || shape->op != TERM_SET || !shape->count) {
        return NOT_NEGATIVE;
    }
    SmtBounds bounds = {NO_BOUND, 0};
    for (size_t i = 0; i < shape->count; i++) {
        const int64_t index = (int64_t)shape->args[i]->index;
        if (shape->args[i]->op != TERM_ELEMENT) {
            return NOT_NEGATIVE;
        }
        bounds = (SmtBounds){index < bounds.low ? index : bounds.low, index > bounds.high ? index : bounds.high};
    }
    return bounds;
}

SmtBounds shape_of_integers(Embedder *e, const Term *shape) {
    shape = widest(e, shape, &(size_t){0});
    if (shape && (shape->op == TERM_NATURALS || shape->op == TERM_POSITIVES)) {
        return (SmtBounds){shape->op == TERM_POSITIVES, NO_BOUND};
    }
    SmtBounds bounds;
    const bool is_range = shape && shape->op == TERM_RANGE && small_number(settled(e, shape->args[0]), &bounds.low) &&
                          small_number(settled(e, shape->args[1]), &bounds.high) && bounds.low <= bounds.high;
    return is_range ? bounds : UNBOUNDED;
}
