// SDP: one row from the partition of each operator nested in a term, in every combination. The outermost operator
// varies slowest, and a combination is dropped as soon as it contradicts itself.
#include "tactics/standard_partition.h"

#include "support/map.h"
#include "tactics/arguments.h"
#include "tactics/subjects.h"
#include "template/build.h"

typedef VEC(const PartitionMatch *) Matches;

static Matches nested_partitions(const TacticContext *tactic_context, const Term *term, Arena *arena) {
    const TermList nested =
        occurrences_in(theory_terms(tactic_context->tree->theory), &(TermList){.items = &term, .count = 1}, arena);
    Matches matches = {0};
    FOR_EACH (part, &nested) {
        const PartitionMatch *match = partition_worth_applying(tactic_context->partitions, *part);
        if (match) {
            VEC_PUSH(arena, &matches, match);
        }
    }
    return matches;
}

// False if there would be too many rows.
static bool combine(const TacticContext *tactic_context, const Term *term, const Matches *matches, Arena *arena,
                    Split *split) {
    Terms *terms = theory_terms(tactic_context->tree->theory);
    Facts *blank = facts_new(arena, terms);
    *split = (Split){.tactic = subdomain_tactic.name,
                     .arguments = argument_text(tactic_context->tree, term, arena),
                     .subject = term,
                     .is_exhaustive = true,
                     .drops_contradictions = true};
    VEC_PUSH(arena, &split->rows, (TermList){0});
    FOR_EACH (match, matches) {
        const Rows outer = split->rows;
        split->rows = (Rows){0};
        FOR_EACH (first, &outer) {
            FOR_EACH (second, &(*match)->split.rows) {
                const Term *both = term_and(terms, row_term(terms, first), row_term(terms, second));
                if (!facts_exclude(blank, both, true)) {
                    split_add_row(split, both, arena);
                }
            }
        }
        if (split->rows.count > MAX_ROWS) {
            return false;
        }
        split->is_exhaustive = split->is_exhaustive && (*match)->split.is_exhaustive;
        VEC_APPEND(arena, &split->provisos, &(*match)->split.provisos);
    }
    return true;
}

static bool read(const TacticContext *tactic_context, Span arguments, Split *split, Diagnostics *diagnostics) {
    Arena *arena = theory_arena(tactic_context->tree->theory);
    const Term *term = partition_subject_read(tactic_context->tree, arguments, diagnostics);
    if (!term) {
        return false;
    }
    const Matches matches = nested_partitions(tactic_context, term, arena);
    if (matches.count == 0) {
        report_error(diagnostics, arguments, "the table has no partition for any operator in this term");
        return false;
    }
    if (!combine(tactic_context, term, &matches, arena, split)) {
        report_error(diagnostics, arguments, "the partitions in this term have more than %d combinations", MAX_ROWS);
        return false;
    }
    return true;
}

// The largest terms that have an operator with a partition, and another inside it.
static void suggest(const TacticContext *tactic_context, const Class *class, Arena *arena, Splits *splits) {
    const TermList subjects = class_subjects(tactic_context->tree, class, arena);
    Map combined = {0};
    FOR_EACH (subject, &subjects) {
        if (map_get(&combined, *subject) || !partition_worth_applying(tactic_context->partitions, *subject)) {
            continue;
        }
        const Matches matches = nested_partitions(tactic_context, *subject, arena);
        Split split;
        if (matches.count > 1 && combine(tactic_context, *subject, &matches, arena, &split)) {
            VEC_PUSH(arena, splits, split);
            FOR_EACH (match, &matches) {
                map_add(arena, &combined, (*match)->split.subject);
            }
        }
    }
}

const Tactic subdomain_tactic = {
    .name = "SDP",
    .usage = "TERM",
    .summary = "sub-domain propagation: the partitions of nested operators, in every combination",
    .example = "(members \\cup new?) \\setminus members",
    .read = read,
    .suggest = suggest,
};
