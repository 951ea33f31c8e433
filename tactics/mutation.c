// SM: for each mutant of a term, the inputs on which the two differ. A predicate gives two rows for each, one where
// only it is true and one where only the mutant is. The rows may overlap.
#include "tactics/tactic.h"

#include "tactics/arguments.h"
#include "tactics/criteria/mutants.h"

static Split split_of(const Tree *tree, const Term *subject, Arena *arena) {
    Terms *terms = theory_terms(tree->theory);
    const TermList mutants = mutants_of(terms, subject, MAX_ROWS / 2, arena);
    Split split = {.tactic = mutation_tactic.name,
                   .arguments = argument_text(tree, subject, arena),
                   .subject = subject,
                   .drops_contradictions = true};
    FOR_EACH (mutant, &mutants) {
        const TermList signs = mutant_signs(terms, subject, *mutant, arena);
        FOR_EACH (sign, &signs) {
            split_add_row(&split, *sign, arena);
        }
    }
    return split;
}

static bool read(const TacticContext *tactic_context, Span arguments, Split *split, Diagnostics *diagnostics) {
    const Term *subject = argument_read(tactic_context->tree, (Phrase){.span = arguments}, diagnostics);
    if (!subject) {
        return false;
    }
    *split = split_of(tactic_context->tree, subject, theory_arena(tactic_context->tree->theory));
    if (split->rows.count == 0) {
        report_error(diagnostics, arguments, "SM knows no slip that could be made in this term");
    }
    return split->rows.count > 0;
}

// Each conjunct of the class's own guard and effect.
static void suggest(const TacticContext *tactic_context, const Class *class, Arena *arena, Splits *splits) {
    FOR_EACH (predicate, &class_base(class)->own) {
        const Split split = split_of(tactic_context->tree, *predicate, arena);
        if (split.rows.count > 0) {
            VEC_PUSH(arena, splits, split);
        }
    }
}

const Tactic mutation_tactic = {
    .name = "SM",
    .usage = "TERM",
    .summary = "specification mutation: inputs on which a small slip in a term would show",
    .example = "price? \\leq limit",
    .read = read,
    .suggest = suggest,
};
