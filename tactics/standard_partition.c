// SP: the rows of the table for a term's outermost operator.
#include "tactics/standard_partition.h"

#include <string.h>

#include "tactics/arguments.h"
#include "tactics/subjects.h"
#include "template/build.h"
#include "template/print.h"

// Whether `word` is how the toolkit spells an operator.
static bool spells(const char *word, Op op) {
    const char *name = op_name(op);
    const char *found = name && *word ? strstr(name, word) : NULL;
    return found && (found == name || found[-1] == ' ') && strchr(" ", found[strlen(word)]);
}

// Whether `word` is an operator that the term after it uses, in a spelling that is not its Op's own: \circ, or a
// symbol of Unicode.
static bool is_other_spelling(const Tree *tree, const char *word, Span arguments, Span rest, Arena *arena) {
    Diagnostics trial = {.arena = arena};
    return *word && strstr(span_text(rest, arena), word) && !argument_read(tree, (Phrase){.span = arguments}, &trial) &&
           argument_read(tree, (Phrase){.span = rest}, &trial);
}

const Term *partition_subject_read(const Tree *tree, Span arguments, Diagnostics *diagnostics) {
    Span rest = arguments;
    const char *word = span_text(span_take_word(&rest), diagnostics->arena);
    bool is_operator = false;
    for (int op = 0; op < OP_COUNT; op++) {
        is_operator = is_operator || spells(word, op);
    }
    if (!is_operator && is_other_spelling(tree, word, arguments, rest, diagnostics->arena)) {
        arguments = rest;
    }
    // A prefix operator may also start the term: \# s, as well as \# \# s.
    Diagnostics trial = {.arena = diagnostics->arena};
    const Term *after = is_operator ? argument_read(tree, (Phrase){.span = rest}, &trial) : NULL;
    const bool is_named = is_operator && ((after && spells(word, after->op)) ||
                                          !argument_read(tree, (Phrase){.span = arguments}, &trial));
    const Term *term = argument_read_known(tree, (Phrase){.span = is_named ? rest : arguments}, diagnostics);
    if (term && is_named && !spells(word, (term->op == TERM_NOT ? term->args[0] : term)->op)) {
        report_error(diagnostics, rest, "the outermost operator of this term is not %s", word);
        return NULL;
    }
    return term && term->op == TERM_NOT ? term_not(theory_terms(tree->theory), term->args[0]) : term;
}

// The partitions of \in and \notin vary the set, so they are of no use where it only describes the element.
static bool only_describes(const PartitionMatch *match) {
    const Term *term = match->split.subject;
    if (!term_is(term, OP_MEMBERSHIP)) {
        return false;
    }
    const Term *set = term_unfold(term->args[1]);
    bool is_operand = false;
    FOR_EACH (operand, &match->operands) {
        is_operand = is_operand || *operand == term->args[1];
    }
    return is_operand && (term_is_fixed(set) || space_of(set->op) || set->op == TERM_RANGE);
}

const PartitionMatch *partition_worth_applying(Partitions *partitions, const Term *term) {
    const PartitionMatch *match = term_is_fixed(term) ? NULL : partitions_match(partitions, term);
    return match && !match->is_on_request && !only_describes(match) ? match : NULL;
}

static Split split_of(const Tree *tree, const PartitionMatch *match, Arena *arena) {
    Split split = match->split;
    // Empty rows are kept for sets and other structures, where the reason is worth showing, and dropped for numbers,
    // where it is trivial.
    FOR_EACH (operand, &match->operands) {
        split.keeps_empty_rows = split.keeps_empty_rows || (*operand)->type->kind != TYPE_INTEGER;
    }
    split.tactic = standard_partition_tactic.name;
    split.arguments = argument_text(tree, split.subject, arena);
    return split;
}

static bool read(const TacticContext *tactic_context, Span arguments, Split *split, Diagnostics *diagnostics) {
    const Term *term = partition_subject_read(tactic_context->tree, arguments, diagnostics);
    const PartitionMatch *match = term ? partitions_match(tactic_context->partitions, term) : NULL;
    if (match) {
        *split = split_of(tactic_context->tree, match, theory_arena(tactic_context->tree->theory));
    } else if (term) {
        report_error(diagnostics, arguments, "the table has no partition for the outermost operator of this term");
    }
    return match;
}

static void suggest(const TacticContext *tactic_context, const Class *class, Arena *arena, Splits *splits) {
    const TermList subjects = class_subjects(tactic_context->tree, class, arena);
    FOR_EACH (subject, &subjects) {
        const PartitionMatch *match = partition_worth_applying(tactic_context->partitions, *subject);
        if (match) {
            VEC_PUSH(arena, splits, split_of(tactic_context->tree, match, arena));
        }
    }
}

const Tactic standard_partition_tactic = {
    .name = "SP",
    .usage = "[OPERATOR] TERM",
    .summary = "standard partition: the table's cases for the operands of an operator",
    .example = "members \\cup new?",
    .read = read,
    .suggest = suggest,
};
