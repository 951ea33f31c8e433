// MTS: an expression equals each of the given values, or none of them.
#include "tactics/tactic.h"

#include "tactics/arguments.h"
#include "tactics/subjects.h"
#include "template/build.h"

static Split split_of(const Tree *tree, const Term *subject, const Term *display, Arena *arena) {
    Terms *terms = theory_terms(tree->theory);
    Split split = {.tactic = mandatory_set_tactic.name,
                   .arguments = string_format(arena, "\"%s\" %s", argument_text(tree, subject, arena),
                                              argument_text(tree, display, arena)),
                   .subject = subject};
    for (size_t i = 0; i < display->count; i++) {
        split_add_row(&split, term_binary(terms, TERM_EQUAL, subject, display->args[i]), arena);
    }
    split_add_row(&split, term_binary(terms, TERM_NOT_MEMBER, subject, display), arena);
    split_covers(&split, subject, terms, arena);
    split_covers(&split, display, terms, arena);
    return split;
}

static bool read(const TacticContext *tactic_context, Span arguments, Split *split, Diagnostics *diagnostics) {
    Arena *arena = theory_arena(tactic_context->tree->theory);
    Span rest = arguments;
    const Term *subject = argument_read_known(
        tactic_context->tree, (Phrase){span_take_subject(&rest), .kind = PHRASE_EXPRESSION}, diagnostics);
    if (!subject) {
        return false;
    }
    const Phrase values = {rest, PHRASE_EXPRESSION, .type = type_set(arena, subject->type), .allows_elements = true};
    const Term *display = argument_read_known(tactic_context->tree, values, diagnostics);
    if (!display) {
        return false;
    }
    display = term_unfold(display);
    if (display->op != TERM_SET || display->count == 0 || display->count >= MAX_ROWS) {
        report_error(diagnostics, rest, "MTS needs from 1 to %d values, as in \\{ 0, 1 \\}", MAX_ROWS - 1);
        return false;
    }
    *split = split_of(tactic_context->tree, subject, display, arena);
    return true;
}

// Each variable that the class reads, at the constants of its type that the operation depends on.
static void suggest(const TacticContext *tactic_context, const Class *class, Arena *arena, Splits *splits) {
    const TermList subjects = class_subjects(tactic_context->tree, class, arena);
    const Template *template = class_template(tactic_context->tree, tactic_context->tree->root, NULL, arena);
    FOR_EACH (subject, &subjects) {
        TermList values = {0};
        FOR_EACH (variable, &template->variables) {
            if ((*subject)->op == TERM_VARIABLE && variable->part == PART_CONSTANT &&
                type_equal(variable->symbol->type, (*subject)->type)) {
                VEC_PUSH(arena, &values, variable->symbol);
            }
        }
        if (values.count > 0 && values.count < MAX_ROWS) {
            const Term *display =
                term_make(theory_terms(tactic_context->tree->theory), TERM_SET, values.items, values.count);
            VEC_PUSH(arena, splits, split_of(tactic_context->tree, *subject, display, arena));
        }
    }
}

const Tactic mandatory_set_tactic = {
    .name = "MTS",
    .usage = "\"EXPRESSION\" \\{ a, b \\}",
    .summary = "mandatory test set: one class for each given value, and one for all others",
    .example = "\"price?\" \\{ 1, limit \\}",
    .read = read,
    .suggest = suggest,
};
