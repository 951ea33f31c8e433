// A term is defined where its operands are and they lie in its operator's domain. Connectives, conditionals and
// binders are read from left to right, so that a guard protects what follows it.
#include "tactics/disjuncts/evident.h"

#include "support/tunables.h"
#include "template/build.h"
#include "template/substitute.h"

// The space that a set lies within, through names and restrictions such as \{ s : \seq X | P \}. Or NULL.
static const Term *enclosing_space(const Term *set) {
    set = term_unfold(set);
    if (set->op == TERM_COMPREHENSION && binder_count(set) == 1 && binder_body(set) == binder_variable(set, 0)) {
        return enclosing_space(binder_set(set, 0));
    }
    return space_of(set->op) ? set : NULL;
}

// A space that holds `term`, one for each call: a declared set, or the target of the function that gave it.
static const Term *next_space(Facts *facts, const Term *term, size_t *cursor) {
    if (term->op == TERM_APPLY) {
        for (const Term *arrow; (arrow = next_space(facts, term->args[0], cursor));) {
            if (enclosing_space(arrow->args[arrow->count - 1]) && space_of(arrow->op)->is_function) {
                return enclosing_space(arrow->args[arrow->count - 1]);
            }
        }
        return NULL;
    }
    for (const Term *set; (set = facts_next_set(facts, term, cursor));) {
        if (enclosing_space(set)) {
            return enclosing_space(set);
        }
    }
    return NULL;
}

static bool is_finite_type(const Type *type) {
    if (type->kind == TYPE_SET) {
        return is_finite_type(type->element);
    }
    for (size_t i = 0; i < type->count; i++) {
        if (!is_finite_type(type->parts[i])) {
            return false;
        }
    }
    return type->count > 0 || type_is_enumeration(type);
}

static Space space_within(Facts *facts, const Term *set, size_t depth);

static Space space_by_operator(Facts *facts, const Term *set, size_t depth) {
    if (set->op == TERM_SEQUENCE || (term_is(set, OP_ON_SEQUENCES) && set->op != TERM_HEAD && set->op != TERM_LAST)) {
        const bool is_nonempty = set->op == TERM_SEQUENCE && set->count > 0;
        return (Space){.is_sequence = true, .is_function = true, .is_finite = true, .is_nonempty = is_nonempty};
    }
    switch (set->op) {
    case TERM_SET:
        return (Space){.is_sequence = set->count == 0, .is_function = set->count <= 1, .is_finite = true};
    case TERM_RANGE:
        return (Space){.is_finite = true};
    case TERM_LAMBDA:
        return (Space){.is_function = true};
    case TERM_DOMAIN:
    case TERM_CODOMAIN:
    case TERM_INVERSE:
    case TERM_IMAGE:
        return (Space){.is_finite = space_within(facts, set->args[0], depth).is_finite};
    case TERM_UNION:
    case TERM_OVERRIDE: {
        const Space left = space_within(facts, set->args[0], depth);
        const Space right = space_within(facts, set->args[1], depth);
        return (Space){.is_function = set->op == TERM_OVERRIDE && left.is_function && right.is_function,
                       .is_finite = left.is_finite && right.is_finite};
    }
    case TERM_INTERSECTION:
    case TERM_DIFFERENCE:
    case TERM_RANGE_RESTRICT:
    case TERM_RANGE_SUBTRACT:
    case TERM_DOMAIN_RESTRICT:
    case TERM_DOMAIN_SUBTRACT: {
        const bool is_second = set->op == TERM_DOMAIN_RESTRICT || set->op == TERM_DOMAIN_SUBTRACT;
        const Space whole = space_within(facts, set->args[is_second], depth);
        return (Space){.is_function = whole.is_function, .is_finite = whole.is_finite};
    }
    default:
        return (Space){0};
    }
}

static Space space_within(Facts *facts, const Term *set, size_t depth) {
    set = term_unfold(set);
    Space known = depth > 0 ? space_by_operator(facts, set, depth - 1) : (Space){0};
    known.is_finite = known.is_finite || is_finite_type(set->type);
    size_t cursor = 0;
    for (const Term *space; (space = next_space(facts, set, &cursor));) {
        const Space *declared = space_of(space->op);
        const bool has_finite_source = depth > 0 && (declared->is_function || !declared->is_arrow) &&
                                       space_by_operator(facts, term_unfold(space->args[0]), 0).is_finite;
        known.is_function = known.is_function || declared->is_function;
        known.is_sequence = known.is_sequence || declared->is_sequence;
        known.is_finite = known.is_finite || declared->is_finite || has_finite_source;
        known.is_nonempty = known.is_nonempty || declared->is_nonempty;
    }
    return known;
}

// Which of is_function, is_sequence, is_finite and is_nonempty evidently hold of a set, where it is defined.
static Space evident_space(Facts *facts, const Term *set) {
    return space_within(facts, set, TUNE_EVIDENT_SPACE_DEPTH);
}

// For an atom whose operands are defined.
static bool holds(Facts *facts, Op op, const Term *left, const Term *right) {
    return facts_exclude(facts, term_binary(facts_terms(facts), op, left, right), false);
}

static const Term *numeral(Facts *facts, int64_t value) {
    return term_number(facts_terms(facts), integer_of(value));
}

static bool is_in_domain(Facts *facts, const Term *argument, const Term *function) {
    Terms *terms = facts_terms(facts);
    size_t cursor = 0;
    for (const Term *space; (space = next_space(facts, function, &cursor));) {
        if (space_of(space->op)->is_total && holds(facts, TERM_MEMBER, argument, space->args[0])) {
            return true;
        }
    }
    return holds(facts, TERM_MEMBER, argument, term_unary(terms, TERM_DOMAIN, function)) ||
           (evident_space(facts, function).is_sequence && holds(facts, TERM_LESS, numeral(facts, 0), argument) &&
            holds(facts, TERM_LESS_EQUAL, argument, term_unary(terms, TERM_SIZE, function)));
}

static bool is_nonempty(Facts *facts, const Term *set) {
    Terms *terms = facts_terms(facts);
    const Space space = evident_space(facts, set);
    return space.is_nonempty || holds(facts, TERM_NOT_EQUAL, set, term_display(terms, TERM_SET, set->type, NULL, 0)) ||
           (space.is_sequence &&
            holds(facts, TERM_NOT_EQUAL, set, term_display(terms, TERM_SEQUENCE, set->type, NULL, 0))) ||
           (space.is_finite && holds(facts, TERM_GREATER, term_unary(terms, TERM_SIZE, set), numeral(facts, 0)));
}

// Whether an operator is defined on its operands, given that they are.
static bool accepts_operands(Facts *facts, const Term *term) {
    const Term *const *args = term->args;
    switch (term->op) {
    case TERM_BRANCH: {
        const Term *domain = terms_branch_domain(facts_terms(facts), term->type, term->index);
        return domain && evidently_defined(facts, domain) && holds(facts, TERM_MEMBER, args[0], domain);
    }
    case TERM_DIVIDE:
    case TERM_MODULO:
        return holds(facts, TERM_NOT_EQUAL, args[1], numeral(facts, 0));
    case TERM_SIZE:
        return evident_space(facts, args[0]).is_finite;
    case TERM_MIN:
    case TERM_MAX:
        return evident_space(facts, args[0]).is_finite && is_nonempty(facts, args[0]);
    case TERM_APPLY:
        return evident_space(facts, args[0]).is_function && is_in_domain(facts, args[1], args[0]);
    case TERM_HEAD:
    case TERM_LAST:
    case TERM_TAIL:
    case TERM_FRONT:
        return evident_space(facts, args[0]).is_sequence && is_nonempty(facts, args[0]);
    case TERM_REVERSE:
    case TERM_FILTER:
    case TERM_EXTRACT:
        return evident_space(facts, args[term->op == TERM_EXTRACT]).is_sequence;
    case TERM_CONCATENATE:
        return evident_space(facts, args[0]).is_sequence && evident_space(facts, args[1]).is_sequence;
    case TERM_SQUASH:
        return evident_space(facts, args[0]).is_function && evident_space(facts, args[0]).is_finite;
    case TERM_FLATTEN:
    case TERM_OPAQUE:
    case TERM_MU:
        return false;
    default:
        return true;
    }
}

// Whether each of `parts` is defined wherever those before it all have the value `truth`.
static bool defined_in_turn(Facts *facts, const Term *const *parts, size_t count, bool truth) {
    const size_t mark = facts_mark(facts);
    bool is_defined = evidently_defined(facts, parts[0]);
    for (size_t i = 1; i < count && is_defined && facts_assume(facts, parts[i - 1], truth); i++) {
        is_defined = evidently_defined(facts, parts[i]);
    }
    facts_undo(facts, mark);
    return is_defined;
}

// The bound variables get names that no fact mentions: the length of the trail is new at each level.
static bool binder_is_defined(Facts *facts, const Term *binder) {
    Terms *terms = facts_terms(facts);
    Substitution renaming = {.terms = terms, .arena = arena_new()};
    TermList parts = {0};
    bool is_defined = binder->op != TERM_MU;
    for (size_t i = 0; i < binder_count(binder); i++) {
        const Term *bound = binder_variable(binder, i);
        const char *name = string_format(renaming.arena, "%s#%zu", bound->name, facts_mark(facts));
        const Term *fresh = term_variable(terms, name, bound->type);
        is_defined = is_defined && evidently_defined(facts, binder_set(binder, i));
        substitution_add(&renaming, bound, fresh);
        VEC_PUSH(renaming.arena, &parts, term_binary(terms, TERM_MEMBER, fresh, binder_set(binder, i)));
    }
    VEC_PUSH(renaming.arena, &parts, substitute(&renaming, binder_constraint(binder)));
    VEC_PUSH(renaming.arena, &parts, substitute(&renaming, binder_body(binder)));
    is_defined = is_defined && defined_in_turn(facts, parts.items, parts.count, true);
    arena_free(renaming.arena);
    return is_defined;
}

// A free type declares its constructors as constants, so they have values whatever their domains are made of.
static bool is_constructor(const Terms *terms, const Term *binder) {
    if (binder->op != TERM_LAMBDA || binder_count(binder) != 1 || binder_constraint(binder)->op != TERM_TRUE) {
        return false;
    }
    const Term *result = binder_body(binder)->args[1];
    return result->op == TERM_BRANCH && result->count && result->args[0] == binder_variable(binder, 0) &&
           binder_set(binder, 0) == terms_branch_domain(terms, result->type, result->index);
}

static bool is_defined_by_parts(Facts *facts, const Term *term) {
    const Term *const *args = term->args;
    if (term_is_binder(term)) {
        return is_constructor(facts_terms(facts), term) || binder_is_defined(facts, term);
    }
    if (term_is(term, OP_JUNCTION) || term->op == TERM_IMPLIES) {
        return defined_in_turn(facts, args, term->count, term->op != TERM_OR);
    }
    if (term->op == TERM_IF) {
        return defined_in_turn(facts, args, 2, true) &&
               defined_in_turn(facts, (const Term *[]){args[0], args[2]}, 2, false);
    }
    for (size_t i = 0; i < term->count; i++) {
        if (!evidently_defined(facts, args[i])) {
            return false;
        }
    }
    return accepts_operands(facts, term);
}

bool evidently_defined(Facts *facts, const Term *term) {
    if (term->is_total || facts_have_value(facts, term)) {
        return true;
    }
    if (!is_defined_by_parts(facts, term_unfold(term))) {
        return false;
    }
    facts_note_value(facts, term);
    return true;
}

// For the spaces that Space tells all about: all the finite sets, or all the sequences, of some type.
static bool is_in_whole_space(Facts *facts, const Term *predicate) {
    const Term *space = predicate->op == TERM_MEMBER ? term_unfold(predicate->args[1]) : predicate;
    if ((space->op != TERM_FINITE && space->op != TERM_SEQ) || !term_is_carrier(space->args[0])) {
        return false;
    }
    const Space known = evident_space(facts, predicate->args[0]);
    return space->op == TERM_SEQ ? known.is_sequence : known.is_finite;
}

bool evidently_true(Facts *facts, const Term *predicate) {
    return evidently_defined(facts, predicate) &&
           (facts_exclude(facts, predicate, false) || is_in_whole_space(facts, predicate));
}
