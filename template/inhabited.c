// A free type holds only what its constructors build in finitely many steps, so the answer is a least fixed point. Each
// pass looks at a set or type once, and takes one that it meets again to be empty unless it has been found not to be.
#include "template/inhabited.h"

typedef struct {
    const Terms *terms;
    bool if_in_doubt; // the answer for a set whose form does not tell
    Arena *arena;
    Map inhabited;
    Map seen; // in this pass
} InhabitedCheck;

static bool has_member(InhabitedCheck *check, const Term *set);
static bool has_value(InhabitedCheck *check, const Type *type);

static bool is_member_built(InhabitedCheck *check, const Term *set) {
    const Space *space = space_of(set->op);
    if (space) {
        const bool is_any_choice_good = !space->is_surjective && !(space->is_total && space->is_injective);
        if (space->is_total || space->is_surjective) {
            return check->if_in_doubt || (is_any_choice_good && has_member(check, set->args[1]));
        }
        return !space->is_nonempty || has_member(check, set->args[0]);
    }
    bool all = true;
    switch (set->op) {
    case TERM_CARRIER:
        return has_value(check, set->type->element);
    case TERM_NATURALS:
    case TERM_POSITIVES:
        return true;
    case TERM_SET:
    case TERM_SEQUENCE:
        return set->count > 0;
    case TERM_RANGE:
        if (term_unfold(set->args[0])->op == TERM_NUMBER && term_unfold(set->args[1])->op == TERM_NUMBER) {
            return integer_compare(term_unfold(set->args[0])->number, term_unfold(set->args[1])->number) <= 0;
        }
        return check->if_in_doubt;
    case TERM_UNION:
        return has_member(check, set->args[0]) || has_member(check, set->args[1]);
    case TERM_PRODUCT:
        for (size_t i = 0; all && i < set->count; i++) {
            all = has_member(check, set->args[i]);
        }
        return all;
    case TERM_COMPREHENSION:
        for (size_t i = 0; all && i < binder_count(set); i++) {
            all = has_member(check, binder_set(set, i));
        }
        return all && (binder_constraint(set)->op == TERM_TRUE || check->if_in_doubt);
    default:
        return check->if_in_doubt;
    }
}

static bool has_member(InhabitedCheck *check, const Term *set) {
    if (!set || !set->is_total) {
        return check->if_in_doubt;
    }
    set = term_unfold(set);
    if (map_add(check->arena, &check->seen, set) && is_member_built(check, set)) {
        map_add(check->arena, &check->inhabited, set);
    }
    return map_get(&check->inhabited, set);
}

static bool is_value_built(InhabitedCheck *check, const Type *type) {
    if (type->kind == TYPE_FREE) {
        for (size_t i = 0; i < type->free->branches.count; i++) {
            if (!type->free->branches.items[i].payload ||
                has_member(check, terms_branch_domain(check->terms, type, i))) {
                return true;
            }
        }
        return false;
    }
    for (size_t i = 0; i < type->count; i++) {
        if (!has_value(check, type->parts[i])) {
            return false;
        }
    }
    return !type_is_formal(type) || check->if_in_doubt;
}

static bool has_value(InhabitedCheck *check, const Type *type) {
    if (map_add(check->arena, &check->seen, type) && is_value_built(check, type)) {
        map_add(check->arena, &check->inhabited, type);
    }
    return map_get(&check->inhabited, type);
}

// Of `set`, or of `type` if that is NULL.
static bool find_member(const Terms *terms, const Term *set, const Type *type, bool if_in_doubt) {
    InhabitedCheck check = {.terms = terms, .if_in_doubt = if_in_doubt, .arena = arena_new()};
    bool is_found = false;
    for (size_t known = SIZE_MAX; !is_found && known != check.inhabited.count;) {
        known = check.inhabited.count;
        check.seen = (Map){0};
        is_found = set ? has_member(&check, set) : has_value(&check, type);
    }
    arena_free(check.arena);
    return is_found;
}

bool set_is_inhabited(const Terms *terms, const Term *set) {
    return find_member(terms, set, NULL, false);
}

static bool is_plainly_inhabited(const Type *type) {
    if (type->kind == TYPE_FREE) {
        return type->free->branches.count && !type->free->branches.items[0].payload;
    }
    return !type_is_record(type) && !type_is_formal(type);
}

bool type_is_inhabited(const Terms *terms, const Type *type) {
    return is_plainly_inhabited(type) || find_member(terms, NULL, type, false);
}

bool type_is_void(const Terms *terms, const Type *type) {
    return !is_plainly_inhabited(type) && !find_member(terms, NULL, type, true);
}

bool membership_is_idle(const Terms *terms, const Term *predicate) {
    return predicate->op == TERM_MEMBER && predicate->args[0]->is_total && term_is_carrier(predicate->args[1]) &&
           type_is_inhabited(terms, predicate->args[0]->type);
}
