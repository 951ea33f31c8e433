// WEQ and SEQ: an existential is made true by each of the given values of its variables in turn, through each
// disjunct of its body. SEQ adds that no other value makes it true. Variables that are given no values stay bound.
#include "tactics/tactic.h"

#include "tactics/arguments.h"
#include "tactics/subjects.h"
#include "template/build.h"
#include "template/substitute.h"

typedef struct {
    const Tree *tree;
    const Tactic *tactic;
    Terms *terms;
    Arena *arena;
    const Term *exists;
    const Term **displays; // for each bound variable, its values or NULL
} ExistentialRequest;

// \lnot \forall D | P @ Q is \exists D | P @ \lnot Q. NULL for what is neither.
static const Term *as_existential(Terms *terms, const Term *predicate, Arena *arena) {
    if (predicate->op != TERM_NOT || predicate->args[0]->op != TERM_FORALL) {
        return predicate->op == TERM_EXISTS ? predicate : NULL;
    }
    Term exists = *predicate->args[0];
    const Term **args = arena_copy(arena, exists.args, exists.count, sizeof *args);
    args[1] = term_not(terms, args[1]);
    exists.op = TERM_EXISTS;
    exists.args = args;
    return term_intern(terms, &exists);
}

static size_t count_disjuncts(const Term *body) {
    return body->op == TERM_OR ? body->count : 1;
}

// Past MAX_ROWS it stops counting.
static size_t count_bindings(const ExistentialRequest *request) {
    size_t count = 1;
    for (size_t i = 0; i < binder_count(request->exists) && count <= MAX_ROWS; i++) {
        count *= request->displays[i] ? request->displays[i]->count : 1;
    }
    return count;
}

// The bound variables as a function of the binding's number, with the last varying fastest.
static const Term *value_at(const ExistentialRequest *request, size_t variable, size_t binding) {
    for (size_t i = variable + 1; i < binder_count(request->exists); i++) {
        binding /= request->displays[i] ? request->displays[i]->count : 1;
    }
    const Term *display = request->displays[variable];
    return display ? display->args[binding % display->count] : NULL;
}

// The existential with another constraint and body.
static const Term *requantified(const ExistentialRequest *request, const Term *constraint, const Term *body) {
    const Term **args = arena_copy(request->arena, request->exists->args, request->exists->count, sizeof *args);
    args[0] = constraint;
    args[1] = body;
    return term_rebuild(request->terms, request->exists, args);
}

static const Term *row_of(const ExistentialRequest *request, const Term *disjunct, size_t binding) {
    Terms *terms = request->terms;
    const Term *exists = request->exists;
    Substitution values = {.terms = terms, .arena = request->arena};
    VEC(Declared) open = {0};
    const Term *row = term_truth(terms, true);
    const Term *is_this_one = row;
    for (size_t i = 0; i < binder_count(exists); i++) {
        const Term *variable = binder_variable(exists, i);
        const Term *value = value_at(request, i, binding);
        if (!value) {
            VEC_PUSH(request->arena, &open, (Declared){variable, binder_set(exists, i)});
            continue;
        }
        substitution_add(&values, variable, value);
        is_this_one = term_and(terms, is_this_one, term_binary(terms, TERM_EQUAL, variable, value));
        if (!term_is_carrier(binder_set(exists, i))) {
            row = term_and(terms, row, term_binary(terms, TERM_MEMBER, value, binder_set(exists, i)));
        }
    }
    const Term *holds = substitute(&values, term_and(terms, binder_constraint(exists), disjunct));
    row = term_and(terms, row,
                   open.count ? term_binder(terms, TERM_EXISTS, open.items, open.count, term_truth(terms, true), holds)
                              : holds);
    if (request->tactic == &strong_existential_tactic) {
        const Term *is_another = term_and(terms, binder_constraint(exists), term_not(terms, is_this_one));
        row = term_and(terms, row, term_not_true(terms, requantified(request, is_another, binder_body(exists))));
    }
    return row;
}

static Split split_of(const ExistentialRequest *request) {
    const Term *body = binder_body(request->exists);
    Strings bindings = {0};
    for (size_t i = 0; i < binder_count(request->exists); i++) {
        if (request->displays[i]) {
            const char *name = argument_text(request->tree, binder_variable(request->exists, i), request->arena);
            const char *values = argument_text(request->tree, request->displays[i], request->arena);
            VEC_PUSH(request->arena, &bindings, string_format(request->arena, "%s == %s", name, values));
        }
    }
    Split split = {.tactic = request->tactic->name,
                   .arguments = string_format(request->arena, "\"%s\" \"%s\"",
                                              argument_text(request->tree, request->exists, request->arena),
                                              string_join(request->arena, &bindings, "; ")),
                   .subject = request->exists};
    for (size_t i = 0; i < count_disjuncts(body); i++) {
        for (size_t binding = 0; binding < count_bindings(request); binding++) {
            split_add_row(&split, row_of(request, body->op == TERM_OR ? body->args[i] : body, binding), request->arena);
        }
    }
    return split;
}

static bool is_too_large(const ExistentialRequest *request) {
    return count_bindings(request) * count_disjuncts(binder_body(request->exists)) > MAX_ROWS;
}

static bool captures(const Term *exists, const Term *values) {
    for (size_t i = 0; i < binder_count(exists); i++) {
        if (term_mentions_name(values, binder_variable(exists, i)->name)) {
            return true;
        }
    }
    return false;
}

// NAME == \{ values \}, where the name is a bound variable's, or that of the set of some.
static bool read_binding(const ExistentialRequest *request, Span binding, Diagnostics *diagnostics) {
    const Span name = span_take_until(&binding, "==");
    bool is_bound = false;
    for (size_t i = 0; i < binder_count(request->exists); i++) {
        const Term *set = binder_set(request->exists, i);
        if (!span_is(name, argument_text(request->tree, binder_variable(request->exists, i), request->arena)) &&
            !span_is(name, argument_text(request->tree, set, request->arena))) {
            continue;
        }
        const Phrase phrase = {binding, PHRASE_EXPRESSION, .type = set->type, .allows_elements = true};
        const Term *values = argument_read_known(request->tree, phrase, diagnostics);
        if (values && (values->op != TERM_SET || values->count == 0 || captures(request->exists, values))) {
            report_error(diagnostics, binding, "expected values that mention no bound name, as in \\{ 1, 2 \\}");
            return false;
        }
        if (!values) {
            return false;
        }
        request->displays[i] = values;
        is_bound = true;
    }
    if (!is_bound) {
        report_error(diagnostics, name, "expected NAME == VALUES, for a variable of the quantifier or its set");
    }
    return is_bound;
}

static ExistentialRequest request_for(const Tree *tree, const Tactic *tactic, const Term *predicate, Arena *arena) {
    ExistentialRequest request = {tree, tactic, theory_terms(tree->theory), .arena = arena};
    request.exists = as_existential(request.terms, predicate, arena);
    request.displays = NEW_ARRAY(arena, const Term *, request.exists ? binder_count(request.exists) : 0);
    return request;
}

static bool read_request(const Tree *tree, const Tactic *tactic, Span arguments, Split *split,
                         Diagnostics *diagnostics) {
    const Span quantifier = span_take_subject(&arguments);
    const Term *predicate = argument_read_known(tree, (Phrase){quantifier, .kind = PHRASE_PREDICATE}, diagnostics);
    if (!predicate) {
        return false;
    }
    const ExistentialRequest request = request_for(tree, tactic, predicate, theory_arena(tree->theory));
    if (!request.exists) {
        report_error(diagnostics, quantifier, "%s needs a predicate that starts with \\exists or \\lnot \\forall",
                     tactic->name);
        return false;
    }
    Span bindings = span_unquoted(arguments);
    do {
        if (!read_binding(&request, span_take_until(&bindings, ";"), diagnostics)) {
            return false;
        }
    } while (bindings.length > 0);
    if (is_too_large(&request)) {
        report_error(diagnostics, arguments, "these values have more than %d combinations", MAX_ROWS);
        return false;
    }
    *split = split_of(&request);
    return true;
}

// The members of a display or an enumeration, or the ends of a range. NULL for another set.
static const Term *evident_values(Terms *terms, const Term *set, Arena *arena) {
    set = term_unfold(set);
    const Type *type = set->type->element;
    if (set->op == TERM_CARRIER && type_is_enumeration(type)) {
        TermList constants = {0};
        for (size_t i = 0; i < type->free->branches.count; i++) {
            VEC_PUSH(arena, &constants, term_branch(terms, type, i, NULL));
        }
        return term_display(terms, TERM_SET, set->type, constants.items, constants.count);
    }
    const bool is_listed = (set->op == TERM_SET && set->count > 0) || set->op == TERM_RANGE;
    return is_listed ? term_display(terms, TERM_SET, set->type, set->args, set->count) : NULL;
}

// DNF has opened a class's existentials, so they are looked for in the whole operation.
static void suggest_requests(const Tree *tree, const Tactic *tactic, Arena *arena, Splits *splits) {
    const Term *whole = theory_plain(tree->theory, tree->operation->predicate);
    const TermList all = occurrences_in(theory_terms(tree->theory), &(TermList){.items = &whole, .count = 1}, arena);
    FOR_EACH (predicate, &all) {
        const ExistentialRequest request = request_for(tree, tactic, *predicate, arena);
        bool has_values = false;
        for (size_t i = 0; request.exists && i < binder_count(request.exists); i++) {
            const Term *values = evident_values(request.terms, binder_set(request.exists, i), arena);
            request.displays[i] = values && !captures(request.exists, values) ? values : NULL;
            has_values = has_values || request.displays[i];
        }
        if (has_values && frame_knows(tree->frame, *predicate) && !is_too_large(&request)) {
            VEC_PUSH(arena, splits, split_of(&request));
        }
    }
}

static bool read_weak(const TacticContext *tactic_context, Span arguments, Split *split, Diagnostics *diagnostics) {
    return read_request(tactic_context->tree, &weak_existential_tactic, arguments, split, diagnostics);
}

static bool read_strong(const TacticContext *tactic_context, Span arguments, Split *split, Diagnostics *diagnostics) {
    return read_request(tactic_context->tree, &strong_existential_tactic, arguments, split, diagnostics);
}

static void suggest_weak(const TacticContext *tactic_context, const Class *class, Arena *arena, Splits *splits) {
    (void)class;
    suggest_requests(tactic_context->tree, &weak_existential_tactic, arena, splits);
}

static void suggest_strong(const TacticContext *tactic_context, const Class *class, Arena *arena, Splits *splits) {
    (void)class;
    suggest_requests(tactic_context->tree, &strong_existential_tactic, arena, splits);
}

const Tactic weak_existential_tactic = {
    .name = "WEQ",
    .usage = "\"\\exists i : S @ P\" \"i == \\{ a, b \\}\"",
    .summary = "weak existential: each given value satisfies the quantifier",
    .example = "\"\\exists n : \\nat @ price? = 10 * n\" \"n == \\{ 1, 9 \\}\"",
    .read = read_weak,
    .suggest = suggest_weak,
};
const Tactic strong_existential_tactic = {
    .name = "SEQ",
    .usage = "\"\\exists i : S @ P\" \"i == \\{ a, b \\}\"",
    .summary = "strong existential: each given value, and no other, satisfies the quantifier",
    .example = "\"\\exists c : COIN @ c \\in coins?\" \"c == \\{ penny, dime \\}\"",
    .read = read_strong,
    .suggest = suggest_strong,
};
