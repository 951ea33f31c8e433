// NR: a number below, at, between and above some points. The rows cover every number in whatever order the points are.
#include "tactics/tactic.h"

#include <stdlib.h>

#include "support/map.h"
#include "tactics/arguments.h"
#include "tactics/subjects.h"
#include "template/build.h"

static int compare_numerals(const void *a, const void *b) {
    return integer_compare((*(const Term *const *)a)->number, (*(const Term *const *)b)->number);
}

// Without repeats, and in ascending order if all are numerals. There is at least one.
static TermList tidy_points(const Term *const *points, size_t count, Arena *arena) {
    TermList tidy = {0};
    Map seen = {0};
    bool are_numerals = true;
    for (size_t i = 0; i < count; i++) {
        are_numerals = are_numerals && points[i]->op == TERM_NUMBER;
        if (map_add(arena, &seen, points[i])) {
            VEC_PUSH(arena, &tidy, points[i]);
        }
    }
    if (are_numerals && tidy.count > 1) {
        qsort(tidy.items, tidy.count, sizeof *tidy.items, compare_numerals);
    }
    return tidy;
}

static Split split_of(const Tree *tree, const Term *subject, const TermList *points, Arena *arena) {
    Terms *terms = theory_terms(tree->theory);
    const Term *display = term_make(terms, TERM_SEQUENCE, points->items, points->count);
    Split split = {.tactic = numeric_range_tactic.name,
                   .arguments = string_format(arena, "%s %s", argument_text(tree, subject, arena),
                                              argument_text(tree, display, arena)),
                   .subject = subject};
    const Term *past_last = term_truth(terms, true);
    FOR_EACH (point, points) {
        split_add_row(&split, term_and(terms, past_last, term_binary(terms, TERM_LESS, subject, *point)), arena);
        split_add_row(&split, term_binary(terms, TERM_EQUAL, subject, *point), arena);
        past_last = term_binary(terms, TERM_GREATER, subject, *point);
        split_covers(&split, *point, terms, arena);
    }
    split_add_row(&split, past_last, arena);
    split_covers(&split, subject, terms, arena);
    return split;
}

static bool read(const TacticContext *tactic_context, Span arguments, Split *split, Diagnostics *diagnostics) {
    Arena *arena = theory_arena(tactic_context->tree->theory);
    const Type *number = type_integer();
    Span rest = arguments;
    const Phrase first = {.span = span_take_subject(&rest), .kind = PHRASE_EXPRESSION, .type = number};
    const Phrase second = {rest, PHRASE_EXPRESSION, .type = type_set(arena, type_pair(arena, number, number))};
    const Term *subject = argument_read_known(tactic_context->tree, first, diagnostics);
    const Term *display = subject ? argument_read_known(tactic_context->tree, second, diagnostics) : NULL;
    if (!display) {
        return false;
    }
    if (display->op != TERM_SEQUENCE || display->count == 0 || 2 * display->count >= MAX_ROWS) {
        report_error(diagnostics, rest, "NR needs from 1 to %d points, as in \\langle 0, 255 \\rangle",
                     MAX_ROWS / 2 - 1);
        return false;
    }
    const TermList points = tidy_points(display->args, display->count, arena);
    *split = split_of(tactic_context->tree, subject, &points, arena);
    return true;
}

// Each numeric variable that the class reads, at the limits of a 32-bit integer and at 0.
static void suggest(const TacticContext *tactic_context, const Class *class, Arena *arena, Splits *splits) {
    Terms *terms = theory_terms(tactic_context->tree->theory);
    const Term *limits[] = {term_number(terms, integer_of(INT32_MIN)), term_number(terms, integer_of(0)),
                            term_number(terms, integer_of(INT32_MAX))};
    const TermList points = {.items = limits, .count = COUNT_OF(limits)};
    const TermList subjects = class_subjects(tactic_context->tree, class, arena);
    FOR_EACH (subject, &subjects) {
        if ((*subject)->op == TERM_VARIABLE && (*subject)->type->kind == TYPE_INTEGER) {
            VEC_PUSH(arena, splits, split_of(tactic_context->tree, *subject, &points, arena));
        }
    }
}

const Tactic numeric_range_tactic = {
    .name = "NR",
    .usage = "EXPRESSION \\langle a, b \\rangle",
    .summary = "numeric ranges: below, at, between and above the given points",
    .example = "takings \\langle 0, 255 \\rangle",
    .read = read,
    .suggest = suggest,
};
