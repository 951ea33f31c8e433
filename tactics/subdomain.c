// SDP: one row from the partition of each operator nested in a term, in every combination. The outermost operator
// varies slowest, and a combination is dropped as soon as it contradicts itself.
#include "tactics/standard_partition.h"

#include "support/map.h"
#include "tactics/arguments.h"
#include "tactics/subjects.h"
#include "template/build.h"

typedef VEC(const PartitionMatch *) Matches;

static Matches nested_partitions(const Workbench *bench, const Term *term, Arena *arena) {
    const TermList nested =
        occurrences_in(theory_terms(bench->tree->theory), &(TermList){.items = &term, .count = 1}, arena);
    Matches matches = {0};
    FOR_EACH (part, &nested) {
        const PartitionMatch *match = partition_worth_applying(bench->partitions, *part);
        if (match) {
            VEC_PUSH(arena, &matches, match);
        }
    }
    return matches;
}

// False if there would be too many rows.
static bool combine(const Workbench *bench, const Term *term, const Matches *matches, Arena *arena, Split *split) {
    Terms *terms = theory_terms(bench->tree->theory);
    Facts *blank = facts_new(arena, terms);
    *split = (Split){.tactic = subdomain_tactic.name,
                     .arguments = argument_text(bench->tree, term, arena),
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

static bool read(const Workbench *bench, Span arguments, Split *split, Diagnostics *diagnostics) {
    Arena *arena = theory_arena(bench->tree->theory);
    const Term *term = partition_subject_read(bench->tree, arguments, diagnostics);
    if (!term) {
        return false;
    }
    const Matches matches = nested_partitions(bench, term, arena);
    if (matches.count == 0) {
        report_error(diagnostics, arguments, "the table has no partition for any operator in this term");
        return false;
    }
    if (!combine(bench, term, &matches, arena, split)) {
        report_error(diagnostics, arguments, "the partitions in this term have more than %d combinations", MAX_ROWS);
        return false;
    }
    return true;
}

// The largest terms that have an operator with a partition, and another inside it.
static void suggest(const Workbench *bench, const Class *class, Arena *arena, Splits *splits) {
    const TermList subjects = class_subjects(bench->tree, class, arena);
    Map combined = {0};
    FOR_EACH (subject, &subjects) {
        if (map_get(&combined, *subject) || !partition_worth_applying(bench->partitions, *subject)) {
            continue;
        }
        const Matches matches = nested_partitions(bench, *subject, arena);
        Split split;
        if (matches.count > 1 && combine(bench, *subject, &matches, arena, &split)) {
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
