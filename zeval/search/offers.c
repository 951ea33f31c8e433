// Each goal may offer a finite set that holds every value worth trying for a pattern. The smallest offer wins.
#include "support/tunables.h"
#include "zeval/search/narrowing.h"
#include "zeval/search/pattern.h"
#include "zeval/sets/sets.h"

// The best finite choice so far. Its values may be intervals that are not listed yet.
typedef struct {
    Search *search;
    size_t limit;
    size_t size;
    const Term *pattern;
    const Value *values;
    Indices goals;
    ptrdiff_t goal;
    bool is_decisive; // the match decides `goal`
} Best;

static bool is_wanted(const Best *best, const Term *pattern, size_t size) {
    return size <= best->limit && size < best->size &&
           (size <= 1 || best->search->aim != AIM_FIND ||
            !is_awaited(best->search, entry_of(best->search->e, pattern)));
}

static void offer(Best *best, const Term *pattern, const Value *set, const Goal *goal, bool is_decisive) {
    set = set ? list_set(best->search->e, set, best->limit) : NULL;
    if (set && is_wanted(best, pattern, set->count)) {
        const ptrdiff_t index = goal ? goal - best->search->goals.items : NO_GOAL;
        *best = (Best){best->search, best->limit, set->count, pattern, set, {0}, index, is_decisive};
    }
}

// The functions or relations between what the goals allow of a variable's domain and range, where it lies in `set`.
static void offer_narrower_space(Best *best, const Goal *goal, const Term *variable, const Value *set) {
    Search *search = best->search;
    Evaluator *e = search->e;
    const Space *space = space_of(set->op);
    DrawRequest request = {0};
    Indices used = {0};
    FOR_EACH (other, &search->goals) {
        if (is_pending(other) && read_wish(e, other->term, variable, &request)) {
            VEC_PUSH(e->arena, &used, (size_t)(other - search->goals.items));
        }
    }
    const Value *target = request.within[1] ? request.within[1] : set->items[set->count - 1];
    const Value *source = request.within[0] ? request.within[0] : space->is_arrow ? set->items[0] : NULL;
    if (!source && request.sizes.count && !request.has_loose_sizes) {
        const Interval indices = {true, VEC_LAST(&request.sizes).has_high, integer_of(1),
                                  VEC_LAST(&request.sizes).high};
        source = make_intervals(e, intervals_of(e->arena, indices));
    }
    const bool is_total = source && (source == request.including[0] || (space->is_total && !request.within[0]));
    const Op op = !space->is_function ? TERM_REL : is_total ? TERM_FUN : TERM_PFUN;
    const size_t size = best->size;
    if (used.count && (source || space->is_injective)) {
        const Value *const operands[] = {source, target};
        offer(best, variable,
              source ? make_operation(e, op, set->type, operands, 2)
                     : make_operation(e, TERM_ISEQ, set->type, &target, 1),
              goal, false);
    }
    best->goals = best->size < size ? used : best->goals;
}

// Whether a term is a sequence wherever the other goals hold, so that a concatenation of such is defined.
static bool is_sure_sequence(Search *search, const Term *term) {
    if (term->op == TERM_CONCATENATE) {
        return is_sure_sequence(search, term->args[0]) && is_sure_sequence(search, term->args[1]);
    }
    const Value *value = known_value(search->e, term);
    bool is_sure = value ? value_is_sequence(value) : term->op == TERM_SEQUENCE && term->is_total;
    FOR_EACH (goal, &search->goals) {
        const bool declares = !is_sure && goal->term->op == TERM_MEMBER && goal->term->args[0] == term;
        const Value *set = declares ? known_value(search->e, goal->term->args[1]) : NULL;
        is_sure =
            is_sure || (set && set->kind == VALUE_OPERATION && space_of(set->op) && space_of(set->op)->is_sequence);
    }
    return is_sure;
}

static void offer_members(Best *best, const Goal *goal) {
    Evaluator *e = best->search->e;
    const Term *pattern = term_unfold(goal->term->args[0]);
    const Value *set = known_value(e, goal->term->args[1]);
    if (!set || set->kind == VALUE_INTERVALS) {
        return;
    }
    const Fit fit = pattern_fit(e, pattern, is_lenient(best->search, goal));
    if (fit == FIT_NONE) {
        const bool has_none = set->kind == VALUE_SET && !set->count;
        if (has_none && pattern->op == TERM_CONCATENATE && is_sure_sequence(best->search, pattern)) {
            offer(best, pattern, set, goal, false);
        }
        return;
    }
    for (size_t side = 0; pattern->op == TERM_TUPLE && pattern->count == 2 && side < 2; side++) {
        const Value *key = known_value(e, pattern->args[side]);
        const Value *partners = key ? images(e, set, key, side) : NULL;
        if (partners) {
            offer(best, pattern->args[1 - side], partners, goal, fit == FIT_WHOLE);
            return;
        }
    }
    offer(best, pattern, set, goal, fit == FIT_WHOLE);
    const Space *space = set->kind == VALUE_OPERATION ? space_of(set->op) : NULL;
    if (space && (space->is_arrow || space->is_sequence) && best->search->aim != AIM_FIND && is_unbound(e, pattern)) {
        offer_narrower_space(best, goal, pattern, set);
    }
}

static bool is_join(const Term *set) {
    return set->op == TERM_UNION || set->op == TERM_OVERRIDE;
}

// Where a union lies within a known set, so does each operand. So does the second of an override.
static void offer_subsets(Best *best, const Goal *goal, const Term *part, const Term *whole) {
    Evaluator *e = best->search->e;
    part = term_unfold(part);
    if (is_join(part) && (part->is_total || is_lenient(best->search, goal)) && spend(e, 1)) {
        for (size_t i = part->op == TERM_OVERRIDE; i < 2; i++) {
            offer_subsets(best, goal, part->args[i], whole);
        }
    }
    for (size_t i = 0; part->op == TERM_SET && part->is_total && i < part->count; i++) {
        if (pattern_fit(e, part->args[i], false) != FIT_NONE) {
            offer(best, part->args[i], known_value(e, whole), goal, false);
        }
    }
    const Value *set = is_unbound(e, part) ? known_value(e, whole) : NULL;
    if (set) {
        offer(best, part, make_operation(e, TERM_POWER, part->type, &set, 1), goal, false);
    }
}

// The length of a sequence expression, or SIZE_MAX if that is not known yet.
static size_t known_length(Evaluator *e, const Term *term) {
    if (term->op == TERM_CONCATENATE && spend(e, 1)) {
        const size_t left = known_length(e, term->args[0]);
        const size_t right = known_length(e, term->args[1]);
        return left == SIZE_MAX || right == SIZE_MAX ? SIZE_MAX : left + right;
    }
    const Value *value = term->op == TERM_SEQUENCE ? NULL : known_value(e, term);
    return term->op == TERM_SEQUENCE ? term->count : value && value->kind == VALUE_SET ? value->count : SIZE_MAX;
}

// Each operand of a concatenation that is a known sequence is a segment of it.
static void offer_segments(Best *best, const Goal *goal, const Term *part, Segments segments) {
    Evaluator *e = best->search->e;
    for (size_t i = 0; part->op == TERM_CONCATENATE && i < 2 && spend(e, 1); i++) {
        const size_t other = known_length(e, part->args[1 - i]);
        Segments own = {segments.whole, segments.is_prefix && !i, segments.is_suffix && i,
                        known_length(e, part->args[i])};
        if (own.length == SIZE_MAX && segments.length != SIZE_MAX && other <= segments.length) {
            own.length = segments.length - other;
        }
        offer_segments(best, goal, part->args[i], own);
    }
    if (best->size > 1 && pattern_fit(e, part, false) != FIT_NONE) {
        offer(best, part, list_segments(e, segments, part->type, best->limit), goal, false);
    }
}

static void offer_from_sequence_atom(Best *best, const Goal *goal, size_t side) {
    const Term *atom = goal->term;
    const Value *whole = known_value(best->search->e, atom->args[1 - side]);
    if (whole && value_is_sequence(whole) &&
        (is_lenient(best->search, goal) || is_sure_sequence(best->search, atom->args[side]))) {
        const bool is_whole = atom->op == TERM_EQUAL;
        offer_segments(best, goal, atom->args[side],
                       (Segments){whole, is_whole || atom->op == TERM_PREFIX, is_whole || atom->op == TERM_SUFFIX,
                                  is_whole ? whole->count : SIZE_MAX});
    }
}

// An atom is true only where the functions in it are applied within their domains.
static void offer_arguments(Best *best, const Goal *goal, const Term *term, size_t depth) {
    Evaluator *e = best->search->e;
    if (term->is_total || !depth || term->op == TERM_IF || term->op == TERM_NAMED || term_is_binder(term)) {
        return;
    }
    const Value *function =
        term->op == TERM_APPLY && is_unbound(e, term->args[1]) ? known_value(e, term->args[0]) : NULL;
    if (function && function->kind == VALUE_SET && function->count <= best->limit) {
        offer(best, term->args[1], column_of(e, function, 0), goal, false);
    }
    for (size_t i = 0; i < term->count; i++) {
        offer_arguments(best, goal, term->args[i], depth - 1);
    }
}

static void offer_from_goal(Best *best, const Goal *goal) {
    const Term *atom = goal->term;
    if (best->search->aim == AIM_FIND && goal->operands[0]) {
        offer_arguments(best, goal, atom, TUNE_OFFER_DEPTH);
    }
    if (atom->op == TERM_MEMBER) {
        offer_members(best, goal);
    } else if (atom->op == TERM_SUBSET_EQUAL || atom->op == TERM_SUBSET) {
        offer_subsets(best, goal, atom->args[0], atom->args[1]);
    } else if (term_is(atom, OP_SUBSEQUENCE)) {
        offer_from_sequence_atom(best, goal, 0);
    }
    for (size_t side = 0; atom->op == TERM_EQUAL && side < 2; side++) {
        if (is_join(atom->args[side])) {
            offer_subsets(best, goal, atom->args[side], atom->args[1 - side]);
        } else if (atom->args[side]->op == TERM_CONCATENATE) {
            offer_from_sequence_atom(best, goal, side);
        }
    }
}

static void offer_integers(Best *best, const VariableBounds *bounds) {
    const Term *variable = bounds->variable;
    Evaluator *e = best->search->e;
    if (!intervals_are_finite(bounds->values)) {
        return;
    }
    const Integer size = intervals_size(e->arena, bounds->values);
    if (!size.big && is_wanted(best, variable, (size_t)size.small)) {
        *best = (Best){
            best->search, best->limit, (size_t)size.small, variable, make_intervals(e, bounds->values), bounds->goals,
            NO_GOAL,      false};
    }
}

bool choose_finite(Search *search, const BoundsList *all, size_t limit, SearchChoice *choice) {
    Evaluator *e = search->e;
    Best best = {.search = search, .limit = limit, .size = SIZE_MAX};
    FOR_EACH (bounds, all) {
        offer_integers(&best, *bounds);
    }
    FOR_EACH (goal, &search->goals) {
        if (goal->is_in_view && best.size > 1) {
            offer_from_goal(&best, goal);
        }
    }
    FOR_EACH (variable, &search->variables) {
        const Type *type = variable->symbol->type;
        if (!best.values && is_open(search, variable) && (type->kind != TYPE_SET || search->aim != AIM_FIND)) {
            offer(&best, variable->symbol, carrier_of(e, type), NULL, false);
        }
    }
    choice->values = best.values ? list_set(e, best.values, limit) : NULL;
    if (!choice->values) {
        return false;
    }
    choice->kind = CHOICE_VALUES;
    choice->pattern = best.pattern;
    choice->goal = best.is_decisive ? best.goal : NO_GOAL;
    if (best.goal != NO_GOAL) {
        depend_on(search, &search->goals.items[best.goal], &choice->depends);
    }
    FOR_EACH (index, &best.goals) {
        depend_on(search, &search->goals.items[*index], &choice->depends);
    }
    return true;
}
