// A given set's name depends on its extent unless it only serves as a type, as in `s \in \power G`.
#include "template/reach.h"

// How much of a set its place needs.
typedef enum {
    NEED_MEMBERSHIP, // a test of values that come from elsewhere
    NEED_EACH,       // something for each member, which any number of them could have
    NEED_WHOLE,      // the set as a value
} Need;

static void walk(Reach *reach, const Term *term, Need need);

static void note(Reach *reach, GivenSets *sets, const Type *given) {
    if (!map_get_name(&sets->seen, given->name)) {
        map_put_name(reach->arena, &sets->seen, given->name, given);
        VEC_PUSH(reach->arena, &sets->names, given->name);
    }
}

static void walk_type(Reach *reach, const Type *type) {
    if (!map_add(reach->arena, &reach->visited, type->free ? (const void *)type->free : type)) {
        return;
    }
    if (type->kind == TYPE_GIVEN) {
        note(reach, &reach->mentions, type);
    } else if (type->element) {
        walk_type(reach, type->element);
    }
    for (size_t i = 0; i < type->count; i++) {
        walk_type(reach, type->parts[i]);
    }
    for (size_t i = 0; type->free && i < type->free->branches.count; i++) {
        if (type->free->branches.items[i].payload) {
            walk(reach, terms_branch_domain(reach->terms, type, i), NEED_MEMBERSHIP);
        }
    }
}

static void walk_carrier(Reach *reach, const Type *type, Need need) {
    if (type->kind == TYPE_GIVEN && need != NEED_MEMBERSHIP) {
        note(reach, &reach->extents, type);
        if (need == NEED_WHOLE) {
            note(reach, &reach->limits, type);
        }
    }
    for (size_t i = 0; type->free && i < type->free->branches.count; i++) {
        if (type->free->branches.items[i].payload) {
            walk(reach, terms_branch_domain(reach->terms, type, i), need);
        }
    }
}

// Whether `variable` is compared, or tested for membership, as it stands. Only so can a quantifier run out of values.
static bool occurs_bare(Reach *reach, const Term *term, const Term *variable, Map *visited) {
    if (!term_mentions(term, variable) || !map_add(reach->arena, visited, term)) {
        return false;
    }
    const bool compares = term->op >= TERM_EQUAL && term->op <= TERM_SUBSET;
    for (size_t i = 0; i < term->count; i++) {
        if (((compares || term->op == TERM_SET) && term->args[i] == variable) ||
            occurs_bare(reach, term->args[i], variable, visited)) {
            return true;
        }
    }
    return false;
}

static void walk_binder(Reach *reach, const Term *binder, Need need) {
    const bool is_set = binder->op == TERM_COMPREHENSION || binder->op == TERM_LAMBDA;
    for (size_t i = 0; i < binder_count(binder); i++) {
        const Term *variable = binder_variable(binder, i);
        Need of_set = need;
        if (!is_set) {
            const bool may_run_out = variable->type->kind == TYPE_GIVEN && binder->op != TERM_EXISTS &&
                                     (occurs_bare(reach, binder_constraint(binder), variable, &(Map){0}) ||
                                      occurs_bare(reach, binder_body(binder), variable, &(Map){0}));
            of_set = may_run_out ? NEED_WHOLE : NEED_EACH;
        }
        walk(reach, binder_set(binder, i), of_set);
    }
    walk(reach, binder_constraint(binder), NEED_WHOLE);
    walk(reach, binder_body(binder), NEED_WHOLE);
}

static Need operand_need(const Term *term, size_t index, Need need) {
    const Space *space = space_of(term->op);
    if (space && space->is_total && index == 0) {
        return space->is_injective || need == NEED_WHOLE ? NEED_WHOLE : NEED_EACH;
    }
    if (space && space->is_surjective && index == 1) {
        return NEED_WHOLE;
    }
    if (space || term->op == TERM_NAMED || term->op == TERM_PRODUCT ||
        (term->op >= TERM_UNION && term->op <= TERM_DIFFERENCE)) {
        return term->op == TERM_NAMED && index > 0 ? NEED_MEMBERSHIP : need;
    }
    const bool is_tested =
        index == 1 && (term->op == TERM_MEMBER || term->op == TERM_NOT_MEMBER || term->op == TERM_SUBSET_EQUAL);
    return is_tested || (term->op == TERM_APPLY && index == 0) ? NEED_MEMBERSHIP : NEED_WHOLE;
}

static void walk(Reach *reach, const Term *term, Need need) {
    static const char needs[NEED_WHOLE + 1];
    const void *key = &needs[term->op == TERM_CONSTANT ? NEED_WHOLE : need];
    if (map_get_pair(&reach->visited, term, key)) {
        return;
    }
    map_put_pair(reach->arena, &reach->visited, term, key, term);
    if (term->op == TERM_CONSTANT) {
        VEC_PUSH(reach->arena, &reach->constants, term);
    } else if (term->op == TERM_CARRIER) {
        walk_carrier(reach, term->type->element, need);
    }
    if (term->type && (term->count == 0 || term->op == TERM_BRANCH || term->op == TERM_OPAQUE)) {
        walk_type(reach, term->type);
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

bool term_is_absolute(const Terms *terms, const Term *term, Arena *scratch) {
    Reach reach = {.terms = terms, .arena = scratch};
    reach_term(&reach, term);
    return !reach.constants.count && !reach.mentions.names.count && !reach.extents.names.count;
}
