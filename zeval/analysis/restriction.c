// Narrows the range of a term, and from it those of its operands. Only strict operands are narrowed, since they too
// must be defined.
#include "support/tunables.h"
#include "zeval/analysis/knowledge.h"

static void restrict_within(Analysis *analysis, const Term *term, Range range, size_t depth);

static void restrict_to_interval(Analysis *analysis, const Term *term, Interval interval, const Reason *why,
                                 size_t depth) {
    if (interval.has_low || interval.has_high) {
        restrict_within(analysis, term, (Range){.values = intervals_of(analysis->arena, interval), .reason = why},
                        depth);
    }
}

static bool is_constant(Interval a) {
    return a.has_low && a.has_high && integer_compare(a.low, a.high) == 0;
}

// The operand at `side` of a sum, difference or product, from the result and the other operand.
static void restrict_operand(Analysis *analysis, const Term *term, size_t side, Range result, size_t depth) {
    Arena *arena = analysis->arena;
    const Range known = range_of(analysis, term->args[1 - side]);
    if (!known.values.count || term->args[side]->op == TERM_NUMBER) {
        return;
    }
    const Interval other = intervals_hull(known.values);
    const Reason *why = both_reasons(analysis, result.reason, known.reason);
    const Integer minus = integer_of(-1);
    if (term->op == TERM_MULTIPLY) {
        if (is_constant(other) && integer_sign(other.low)) {
            const Intervals values = intervals_solve(arena, result.values, other.low, integer_of(0));
            restrict_within(analysis, term->args[side], (Range){.values = values, .reason = why}, depth);
        }
        return;
    }
    const bool is_difference = term->op == TERM_SUBTRACT;
    const Interval added = is_difference && !side ? other : interval_scale(arena, other, minus);
    const Interval value = interval_add(arena, intervals_hull(result.values), added);
    restrict_to_interval(analysis, term->args[side],
                         is_difference && side ? interval_scale(arena, value, minus) : value, why, depth);
}

static void restrict_dividend(Analysis *analysis, const Term *term, Range result, size_t depth) {
    const Term *divisor = term_unfold(term->args[1]);
    const Interval rest = intervals_hull(result.values);
    if (divisor->op == TERM_NUMBER && integer_compare(divisor->number, integer_of(1)) > 0 && is_constant(rest)) {
        const Range range = {intervals_of(analysis->arena, (Interval){0}), divisor->number, rest.low, result.reason};
        restrict_within(analysis, term->args[0], range, depth);
    }
}

static void restrict_sizes(Analysis *analysis, const Term *set, Range result, size_t depth) {
    const Interval size = intervals_hull(result.values);
    const Interval at_least = interval_from(size.low);
    const Interval at_most = {.has_high = size.has_high, .high = size.high};
    const Reason *why = result.reason;
    switch (set->op) {
    case TERM_DOMAIN:
    case TERM_CODOMAIN: {
        const bool is_exact = (size.has_high && integer_is(size.high, 0)) ||
                              (set->op == TERM_DOMAIN && is_known_function(analysis, set->args[0], &why));
        restrict_to_interval(analysis, set->args[0], is_exact ? size : at_least, why, depth);
        break;
    }
    case TERM_UNION:
    case TERM_CONCATENATE:
    case TERM_INTERSECTION:
        for (size_t i = 0; i < set->count; i++) {
            restrict_to_interval(analysis, set->args[i], set->op == TERM_INTERSECTION ? at_least : at_most, why, depth);
        }
        break;
    case TERM_DOMAIN_RESTRICT:
    case TERM_DOMAIN_SUBTRACT:
    case TERM_DIFFERENCE:
    case TERM_RANGE_RESTRICT:
    case TERM_RANGE_SUBTRACT:
        restrict_to_interval(analysis, set->args[set->op == TERM_DOMAIN_RESTRICT || set->op == TERM_DOMAIN_SUBTRACT],
                             at_least, why, depth);
        break;
    case TERM_INVERSE:
    case TERM_REVERSE:
        restrict_to_interval(analysis, set->args[0], size, why, depth);
        break;
    default:
        break;
    }
}

static void restrict_operands(Analysis *analysis, const Term *term, Range range, size_t depth) {
    switch (term->op) {
    case TERM_NEGATE:
        restrict_to_interval(analysis, term->args[0],
                             interval_scale(analysis->arena, intervals_hull(range.values), integer_of(-1)),
                             range.reason, depth);
        break;
    case TERM_ADD:
    case TERM_SUBTRACT:
    case TERM_MULTIPLY:
        restrict_operand(analysis, term, 0, range, depth);
        restrict_operand(analysis, term, 1, range, depth);
        break;
    case TERM_MODULO:
        restrict_dividend(analysis, term, range, depth);
        break;
    case TERM_SIZE:
        restrict_within(analysis, term->args[0], range, depth);
        break;
    default:
        if (term->type->kind == TYPE_SET) {
            restrict_sizes(analysis, term, range, depth);
        }
    }
}

// Whether `range` would only cut more holes in one that has enough. Each further hole would cost a copy of them all.
static bool only_perforates(Range old, Range range) {
    if (old.values.count <= TUNE_RESTRICTION_INTERVALS || !range.values.count || integer_sign(range.modulus)) {
        return false;
    }
    const Interval hull = intervals_hull(range.values);
    return !hull.has_low && !hull.has_high;
}

static void restrict_within(Analysis *analysis, const Term *term, Range range, size_t depth) {
    term = term_unfold(term);
    if (depth > TUNE_RESTRICTION_DEPTH || range.values.count > TUNE_RESTRICTION_INTERVALS || !may_infer(analysis)) {
        return;
    }
    const Range old = range_of(analysis, term);
    if (only_perforates(old, range)) {
        return;
    }
    const Range narrower = range_meet(analysis, old, range);
    if (!narrower.values.count) {
        // The term is defined because of `range`, even if `old` alone is empty.
        refute(analysis, both_reasons(analysis, narrower.reason, range.reason));
        return;
    }
    Range stored = narrower;
    const Term *leader = leader_of(analysis, term, &stored.reason);
    ValueCell cell = *cell_at(analysis, leader);
    const Range known = leader != term && cell.has_range ? cell.range : old;
    const bool is_news =
        !intervals_equal(narrower.values, known.values) || integer_compare(narrower.modulus, known.modulus) != 0;
    if (is_news || (leader != term && !cell.has_range)) {
        cell.has_range = true;
        cell.range = stored;
        set_cell(analysis, leader, cell);
        if (term_is_symbol(term) && term->name[0] != '#') {
            VEC_PUSH(analysis->arena, &analysis->symbols, term);
        }
    }
    if (!term_is_symbol(term)) {
        Range result = narrower;
        add_reason(analysis, &result.reason, range.reason);
        restrict_operands(analysis, term, result, depth + 1);
    }
}

void restrict_term(Analysis *analysis, const Term *term, Range range) {
    restrict_within(analysis, term, range, 0);
}
