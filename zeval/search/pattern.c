// A survey of the parts tells what a pattern could bind. Matching then follows the pattern and the value together.
#include "zeval/search/pattern.h"

#include "support/tunables.h"
#include "zeval/sets/sets.h"

static bool is_structure(const Term *term) {
    return term_is(term, OP_CONSTRUCTOR) || term->op == TERM_SEQUENCE || (term->op == TERM_SET && term->count == 1);
}

bool is_unbound(Evaluator *e, const Term *term) {
    if (!term_is_symbol(term)) {
        return false;
    }
    const TermEntry *entry = entry_of(e, term);
    return !entry->slot.value && !entry->definition;
}

bool pattern_fixes(const Term *pattern, const Term *variable) {
    pattern = term_unfold(pattern);
    for (size_t i = 0; is_structure(pattern) && i < pattern->count; i++) {
        if (term_mentions(pattern->args[i], variable) && pattern_fixes(pattern->args[i], variable)) {
            return true;
        }
    }
    return pattern == variable;
}

typedef struct {
    bool binds;
    bool skips;
    bool skips_partial;
    bool has_fault;
} PatternTraits;

static void survey_parts(Evaluator *e, const Term *pattern, PatternTraits *survey) {
    pattern = term_unfold(pattern);
    if (is_unbound(e, pattern)) {
        survey->binds = true;
    } else if (is_ready(e, pattern)) {
        survey->has_fault = survey->has_fault || !value_of(e, pattern);
    } else if (is_structure(pattern) && spend(e, 1)) {
        for (size_t i = 0; i < pattern->count; i++) {
            survey_parts(e, pattern->args[i], survey);
        }
    } else {
        survey->skips = true;
        survey->skips_partial = survey->skips_partial || !pattern->is_total;
    }
}

Fit pattern_fit(Evaluator *e, const Term *pattern, bool is_lenient) {
    PatternTraits survey = {0};
    survey_parts(e, pattern, &survey);
    if (!survey.binds || survey.has_fault || (survey.skips_partial && !is_lenient)) {
        return FIT_NONE;
    }
    return survey.skips ? FIT_PART : FIT_WHOLE;
}

static Belief match_all(Evaluator *e, const Term *pattern, const Value *value) {
    Belief all = BELIEF_TRUE;
    for (size_t i = 0; i < pattern->count && all != BELIEF_FALSE; i++) {
        const Value *part = pattern->op == TERM_SEQUENCE ? value->items[i]->items[1] : value->items[i];
        all = belief_and(all, match(e, pattern->args[i], part));
    }
    return all;
}

static Belief match_display(Evaluator *e, const Term *pattern, const Value *set) {
    const Belief finite = is_finite(e, set);
    set = finite == BELIEF_TRUE ? list_set(e, set, TUNE_LIST_LIMIT) : fail_with(e, finite);
    if (!set) {
        return finite == BELIEF_FALSE ? finite : e->fault;
    }
    const bool fits = set->count == pattern->count && (pattern->op == TERM_SET || value_is_sequence(set));
    return fits ? match_all(e, pattern, set) : BELIEF_FALSE;
}

Belief match(Evaluator *e, const Term *pattern, const Value *value) {
    pattern = term_unfold(pattern);
    if (is_unbound(e, pattern)) {
        bind_symbol(e, pattern, value);
        return BELIEF_TRUE;
    }
    if (is_ready(e, pattern)) {
        const Value *own = value_of(e, pattern);
        return own ? is_equal(e, own, value) : e->fault;
    }
    if (!is_structure(pattern)) {
        return BELIEF_TRUE;
    }
    if (pattern->op == TERM_BRANCH) {
        return pattern->index == value->index ? match(e, pattern->args[0], value->payload) : BELIEF_FALSE;
    }
    return value->kind == VALUE_RECORD ? match_all(e, pattern, value) : match_display(e, pattern, value);
}
