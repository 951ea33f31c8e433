// ISE, SSE and PSSE: an expression that lies in, or within, a set display takes each value that this allows.
#include "tactics/tactic.h"

#include "tactics/arguments.h"
#include "tactics/subjects.h"
#include "template/build.h"

// A display with more members has more than MAX_ROWS subsets.
enum { MAX_SUBSET_MEMBERS = 10 };

static const Tactic *tactic_for(Op op) {
    return op == TERM_MEMBER ? &in_set_tactic : op == TERM_SUBSET_EQUAL ? &subset_tactic : &proper_subset_tactic;
}

static const Term *display_of(const Term *atom, Op op) {
    const Term *set = atom->op == op ? term_unfold(atom->args[1]) : NULL;
    return set && set->op == TERM_SET && set->count > 0 ? set : NULL;
}

static size_t member_limit(Op op) {
    return op == TERM_MEMBER ? MAX_ROWS : MAX_SUBSET_MEMBERS;
}

// Subsets count in binary, with the last member lowest.
static const Term *subset_at(Terms *terms, const Term *display, size_t number, Arena *arena) {
    TermList members = {0};
    for (size_t i = 0; i < display->count; i++) {
        if (number >> (display->count - 1 - i) & 1) {
            VEC_PUSH(arena, &members, display->args[i]);
        }
    }
    return term_display(terms, TERM_SET, display->type, members.items, members.count);
}

static Split split_of(const Tree *tree, const Term *atom, Arena *arena) {
    Terms *terms = theory_terms(tree->theory);
    const Term *display = term_unfold(atom->args[1]);
    Split split = {
        .tactic = tactic_for(atom->op)->name, .arguments = argument_text(tree, atom, arena), .subject = atom};
    const size_t count =
        atom->op == TERM_MEMBER ? display->count : ((size_t)1 << display->count) - (atom->op == TERM_SUBSET);
    for (size_t i = 0; i < count; i++) {
        const Term *value = atom->op == TERM_MEMBER ? display->args[i] : subset_at(terms, display, i, arena);
        split_add_row(&split, term_binary(terms, TERM_EQUAL, atom->args[0], value), arena);
    }
    split_covers(&split, atom, terms, arena);
    return split;
}

// An enumeration or a range of numerals as a display, which may be too long for any tactic. Any other set as it is.
static const Term *listed(Terms *terms, const Term *written, Arena *arena) {
    const Term *set = term_unfold(written);
    const Type *type = set->type->element;
    TermList members = {0};
    if (set->op == TERM_CARRIER && type_is_enumeration(type)) {
        for (size_t i = 0; i < type->free->branches.count; i++) {
            VEC_PUSH(arena, &members, term_branch(terms, type, i, NULL));
        }
    } else if (set->op == TERM_RANGE && set->args[0]->op == TERM_NUMBER && set->args[1]->op == TERM_NUMBER) {
        for (Integer n = set->args[0]->number;
             integer_compare(n, set->args[1]->number) <= 0 && members.count <= MAX_ROWS;
             n = integer_add(arena, n, integer_of(1))) {
            VEC_PUSH(arena, &members, term_number(terms, n));
        }
    }
    return members.count ? term_display(terms, TERM_SET, set->type, members.items, members.count) : written;
}

static bool read_atom(const Tree *tree, Op op, Span arguments, Split *split, Diagnostics *diagnostics) {
    const Tactic *tactic = tactic_for(op);
    const Term *atom = argument_read_known(tree, (Phrase){.span = arguments, .kind = PHRASE_PREDICATE}, diagnostics);
    if (!atom) {
        return false;
    }
    if (atom->op == op) {
        Terms *terms = theory_terms(tree->theory);
        atom = term_binary(terms, op, atom->args[0], listed(terms, atom->args[1], diagnostics->arena));
    }
    const Term *display = display_of(atom, op);
    if (!display) {
        report_error(diagnostics, arguments, "%s needs a predicate of the form %s", tactic->name, tactic->usage);
        return false;
    }
    if (display->count > member_limit(op)) {
        report_error(diagnostics, arguments, "%s takes a set of at most %zu members", tactic->name, member_limit(op));
        return false;
    }
    *split = split_of(tree, atom, theory_arena(tree->theory));
    return true;
}

// Declarations count too: x? : \{ 1, 2 \} is as good as a guard.
static void suggest_atoms(const Tree *tree, Op op, const Class *class, Arena *arena, Splits *splits) {
    TermList atoms = class_subjects(tree, class, arena);
    FOR_EACH (conjunct, &class_base(class)->conjuncts) {
        if (conjunct->is_declaration && conjunct->role == ROLE_GUARD) {
            VEC_PUSH(arena, &atoms, conjunct->term);
        }
    }
    FOR_EACH (atom, &atoms) {
        const Term *display = display_of(*atom, op);
        if (display && display->count <= member_limit(op)) {
            VEC_PUSH(arena, splits, split_of(tree, *atom, arena));
        }
    }
}

static bool read_member(const TacticContext *tactic_context, Span arguments, Split *split, Diagnostics *diagnostics) {
    return read_atom(tactic_context->tree, TERM_MEMBER, arguments, split, diagnostics);
}

static bool read_subset(const TacticContext *tactic_context, Span arguments, Split *split, Diagnostics *diagnostics) {
    return read_atom(tactic_context->tree, TERM_SUBSET_EQUAL, arguments, split, diagnostics);
}

static bool read_proper_subset(const TacticContext *tactic_context, Span arguments, Split *split,
                               Diagnostics *diagnostics) {
    return read_atom(tactic_context->tree, TERM_SUBSET, arguments, split, diagnostics);
}

static void suggest_members(const TacticContext *tactic_context, const Class *class, Arena *arena, Splits *splits) {
    suggest_atoms(tactic_context->tree, TERM_MEMBER, class, arena, splits);
}

static void suggest_subsets(const TacticContext *tactic_context, const Class *class, Arena *arena, Splits *splits) {
    suggest_atoms(tactic_context->tree, TERM_SUBSET_EQUAL, class, arena, splits);
}

static void suggest_proper_subsets(const TacticContext *tactic_context, const Class *class, Arena *arena,
                                   Splits *splits) {
    suggest_atoms(tactic_context->tree, TERM_SUBSET, class, arena, splits);
}

const Tactic in_set_tactic = {
    .name = "ISE",
    .usage = "e \\in \\{ a, b \\}",
    .summary = "in set extension: one class for each member",
    .example = "price? \\in \\{ 1, 50, 99 \\}",
    .read = read_member,
    .suggest = suggest_members,
};
const Tactic subset_tactic = {
    .name = "SSE",
    .usage = "e \\subseteq \\{ a, b \\}",
    .summary = "subset of set extension: one class for each subset",
    .example = "coins? \\subseteq \\{ penny, dime \\}",
    .read = read_subset,
    .suggest = suggest_subsets,
};
const Tactic proper_subset_tactic = {
    .name = "PSSE",
    .usage = "e \\subset \\{ a, b \\}",
    .summary = "proper subset of set extension: one class for each proper subset",
    .example = "coins? \\subset \\{ penny, dime \\}",
    .read = read_proper_subset,
    .suggest = suggest_proper_subsets,
};
