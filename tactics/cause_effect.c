// CE: splits by what a result can be. A class's template includes its results, so solving it finds their cause.
//
// A result of a free type takes each branch. Another component of the after-state is compared with its value before:
// a number falls, stays or rises, and a set shrinks, stays, grows or changes otherwise. Any other number is compared
// with 0, and any other set with the empty one. A predicate is true or is not.
#include "tactics/tactic.h"

#include "tactics/arguments.h"
#include "tactics/free_type.h"
#include "tactics/subjects.h"
#include "template/build.h"

static void add_comparisons(Split *split, const Term *other, const Op *ops, size_t count, Terms *terms, Arena *arena) {
    for (size_t i = 0; i < count; i++) {
        split_add_row(split, term_binary(terms, ops[i], split->subject, other), arena);
    }
    split_covers(split, split->subject, terms, arena);
}

static void add_set_changes(Split *split, const Term *before, Terms *terms, Arena *arena) {
    const Term *after = split->subject;
    add_comparisons(split, before, (Op[]){TERM_SUBSET, TERM_EQUAL}, 2, terms, arena);
    split_add_row(split, term_binary(terms, TERM_SUBSET, before, after), arena);
    split_add_row(split,
                  term_and(terms, term_not(terms, term_binary(terms, TERM_SUBSET_EQUAL, after, before)),
                           term_not(terms, term_binary(terms, TERM_SUBSET_EQUAL, before, after))),
                  arena);
}

Split cause_effect_split(const Tree *tree, const Term *result, Arena *arena) {
    Terms *terms = theory_terms(tree->theory);
    const Term *before = value_before(tree, result);
    Split split = {
        .tactic = cause_effect_tactic.name, .arguments = argument_text(tree, result, arena), .subject = result};
    if (!result->type) {
        split_add_row(&split, result, arena);
        split_add_row(&split, term_not_true(terms, result), arena);
        split.is_exhaustive = true;
    } else if (result->type->kind == TYPE_FREE) {
        split_by_branch(&split, result, terms, arena);
    } else if (result->type->kind == TYPE_INTEGER) {
        const Term *other = before ? before : term_number(terms, integer_of(0));
        add_comparisons(&split, other, (Op[]){TERM_LESS, TERM_EQUAL, TERM_GREATER}, 3, terms, arena);
    } else if (result->type->kind == TYPE_SET && before) {
        add_set_changes(&split, before, terms, arena);
    } else if (result->type->kind == TYPE_SET || before) {
        const Term *other = before ? before : term_display(terms, TERM_SET, result->type, NULL, 0);
        add_comparisons(&split, other, (Op[]){TERM_EQUAL, TERM_NOT_EQUAL}, 2, terms, arena);
    }
    return split;
}

static bool read(const TacticContext *tactic_context, Span arguments, Split *split, Diagnostics *diagnostics) {
    const Term *result = argument_read(tactic_context->tree, (Phrase){.span = arguments}, diagnostics);
    if (!result) {
        return false;
    }
    *split = cause_effect_split(tactic_context->tree, result, theory_arena(tactic_context->tree->theory));
    if (split->rows.count == 0) {
        report_error(diagnostics, arguments, "CE has nothing to compare this with; give it a predicate instead");
    }
    return split->rows.count > 0;
}

// Each output and component of the after-state, but those that the class leaves as they were.
static void suggest(const TacticContext *tactic_context, const Class *class, Arena *arena, Splits *splits) {
    Facts *facts = class_facts(tactic_context->tree, class, arena);
    FOR_EACH (variable, &tactic_context->tree->operation->variables) {
        const Term *result = variable->symbol;
        const Term *before = value_before(tactic_context->tree, result);
        if (frame_knows(tactic_context->tree->frame, result) ||
            (before && facts_exclude(facts, term_binary(facts_terms(facts), TERM_EQUAL, result, before), false))) {
            continue;
        }
        const Split split = cause_effect_split(tactic_context->tree, result, arena);
        if (split.rows.count > 0) {
            VEC_PUSH(arena, splits, split);
        }
    }
}

const Tactic cause_effect_tactic = {
    .name = "CE",
    .usage = "RESULT or PREDICATE",
    .summary = "cause-effect: one class for each kind of value that a result can take",
    .example = "takings'",
    .read = read,
    .suggest = suggest,
};
