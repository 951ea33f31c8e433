// FT: e = c for each constant c of a free type, and \exists x : S @ e = c~x for each constructor.
#include "tactics/free_type.h"

#include "tactics/arguments.h"
#include "tactics/subjects.h"
#include "tactics/tactic.h"
#include "template/build.h"
#include "template/substitute.h"

static const Term *is_of_branch(Terms *terms, const Term *subject, size_t index, Arena *arena) {
    const Type *payload = subject->type->free->branches.items[index].payload;
    if (!payload) {
        return term_binary(terms, TERM_EQUAL, subject, term_branch(terms, subject->type, index, NULL));
    }
    const Term *domain = terms_branch_domain(terms, subject->type, index);
    const char *name = "x";
    for (size_t number = 1; term_mentions_name(subject, name); number++) {
        name = name_numbered(arena, "x", number);
    }
    const Declared declared = {term_variable(terms, name, payload), domain};
    const Term *made = term_branch(terms, subject->type, index, declared.variable);
    return term_binder(terms, TERM_EXISTS, &declared, 1, term_truth(terms, true),
                       term_binary(terms, TERM_EQUAL, subject, made));
}

void split_by_branch(Split *split, const Term *subject, Terms *terms, Arena *arena) {
    for (size_t i = 0; i < subject->type->free->branches.count; i++) {
        split_add_row(split, is_of_branch(terms, subject, i, arena), arena);
    }
    split_covers(split, subject, terms, arena);
}

static Split split_of(const Tree *tree, const Term *subject, Arena *arena) {
    Split split = {
        .tactic = free_type_tactic.name, .arguments = argument_text(tree, subject, arena), .subject = subject};
    split_by_branch(&split, subject, theory_terms(tree->theory), arena);
    return split;
}

static bool read(const TacticContext *tactic_context, Span arguments, Split *split, Diagnostics *diagnostics) {
    const Phrase phrase = {.span = arguments, .kind = PHRASE_EXPRESSION};
    const Term *subject = argument_read_known(tactic_context->tree, phrase, diagnostics);
    if (!subject) {
        return false;
    }
    if (subject->type->kind != TYPE_FREE) {
        report_error(diagnostics, arguments, "FT needs an expression whose type is a free type");
        return false;
    }
    *split = split_of(tactic_context->tree, subject, theory_arena(tactic_context->tree->theory));
    return true;
}

// Variables, components and applications that the class's own predicate reads.
static void suggest(const TacticContext *tactic_context, const Class *class, Arena *arena, Splits *splits) {
    const TermList subjects = class_subjects(tactic_context->tree, class, arena);
    FOR_EACH (entry, &subjects) {
        const Term *subject = *entry;
        const bool is_read = subject->op == TERM_VARIABLE || subject->op == TERM_SELECT || subject->op == TERM_APPLY;
        if (is_read && subject->type->kind == TYPE_FREE && subject->type->free->branches.count <= MAX_ROWS) {
            VEC_PUSH(arena, splits, split_of(tactic_context->tree, subject, arena));
        }
    }
}

const Tactic free_type_tactic = {
    .name = "FT",
    .usage = "EXPRESSION",
    .summary = "free type: one class for each constant and each constructor",
    .example = "note?",
    .read = read,
    .suggest = suggest,
};
