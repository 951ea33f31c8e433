// Bound variables.
//
// While its scope is translated, a variable whose name is in use goes by a temporary one, such as x#1, which no
// user can write. Once the binder is built it gets its own name back, or x_1 if that would capture. So the names in a
// term depend on the term alone, and not on where it was written.
#include "template/lower/lowering.h"

#include "template/build.h"
#include "template/logic/rewrite.h"
#include "template/logic/walk.h"
#include "template/print.h"
#include "template/substitute.h"

static void note_names(Arena *arena, Map *names, const Term *term) {
    FOR_EACH (symbol, &term->symbols) {
        map_put_name(arena, names, (*symbol)->name, *symbol);
    }
}

const Term *fresh_variables(const Context *context, const Type *signature, const Locals *also) {
    Arena *scratch = arena_new();
    Map in_use = {0};
    for (const Locals *locals = context->locals; locals; locals = locals->outer) {
        note_names(scratch, &in_use, locals->binding);
    }
    for (; also; also = also->outer) {
        note_names(scratch, &in_use, also->binding);
    }
    for (size_t i = 0; context->instance.sets && i < context->instance.paragraph->parameters.count; i++) {
        note_names(scratch, &in_use, context->instance.sets[i]);
    }
    const Term **variables = NEW_ARRAY(scratch, const Term *, signature->count);
    for (size_t i = 0; i < signature->count; i++) {
        const char *name = signature->names[i];
        for (size_t number = 1; map_get_name(&in_use, name); number++) {
            name = string_format(scratch, "%s#%zu", signature->names[i], number);
        }
        variables[i] = term_variable(context->theory->terms, name, signature->parts[i]);
    }
    const Term *binding = term_record(context->theory->terms, signature, variables);
    arena_free(scratch);
    return binding;
}

typedef struct {
    Theory *theory;
    Arena *arena;
    const Term *variables;
    VEC(Declared) declared;
    Map sets; // variable -> its declared set
} Peeler;

static bool mentions_any(const Term *term, const Term *variables) {
    FOR_EACH (symbol, &term->symbols) {
        if (term_mentions(variables, *symbol)) {
            return true;
        }
    }
    return false;
}

static void declare(Peeler *peeler, const Term *variable, const Term *set) {
    map_put(peeler->arena, &peeler->sets, variable, set);
    VEC_PUSH(peeler->arena, &peeler->declared, (Declared){variable, set});
}

// Whether `variable \in set` is, or now becomes, that variable's declaration.
static bool take_declaration(Peeler *peeler, const Term *variable, const Term *set) {
    if (variable->op != TERM_VARIABLE || !term_mentions(peeler->variables, variable) ||
        mentions_any(set, peeler->variables)) {
        return false;
    }
    if (!map_get(&peeler->sets, variable)) {
        declare(peeler, variable, set);
    }
    return map_get(&peeler->sets, variable) == set;
}

// What is left of a conjunction without the declarations of the bound variables.
static const Term *peel(Rewriter *rewriter, const Term *predicate) {
    if (predicate->op != TERM_AND && predicate->op != TERM_MARK) {
        return predicate;
    }
    if (predicate->op == TERM_MARK && predicate->mark->kind == MARK_DECLARATION) {
        const Term *member = predicate->args[0];
        return take_declaration(rewriter->context, member->args[0], member->args[1]) ? term_truth(rewriter->terms, true)
                                                                                     : predicate;
    }
    const Term *rest = rewrite_operands(rewriter, predicate);
    return predicate->op == TERM_MARK && rest->args[0]->op == TERM_TRUE ? rest->args[0] : rest;
}

// Whether printing `term` writes the global name `name`, other than as a constant.
static bool writes_global(const Term *whole, const char *name, Arena *arena) {
    TermWalk walk = {.arena = arena};
    FOR_EACH_SUBTERM (term, &walk, whole) {
        const char *own = term->op == TERM_NAMED     ? term->name
                          : term->op == TERM_CARRIER ? term->type->element->name
                          : term->op == TERM_BRANCH  ? term->type->free->branches.items[term->index].name
                                                     : op_name(term->op);
        if (string_equal(own, name)) {
            return true;
        }
        if (term->op == TERM_NAMED) {
            walk_skip_first(&walk);
        }
    }
    return false;
}

// Gives each variable its own name where nothing else in the scope has it.
static Substitution choose_names(Peeler *peeler, const Term *constraint, const Term *body) {
    Arena *arena = peeler->arena;
    const Term *variables = peeler->variables;
    Map taken = {0};
    const Term *const scope[] = {constraint, body};
    for (size_t i = 0; i < COUNT_OF(scope); i++) {
        FOR_EACH (symbol, &scope[i]->symbols) {
            if (!term_mentions(variables, *symbol)) {
                map_put_name(arena, &taken, (*symbol)->name, *symbol);
            }
        }
    }
    Substitution renaming = {.terms = peeler->theory->terms, .arena = arena};
    for (size_t i = 0; i < variables->count; i++) {
        const char *own = variables->type->names[i];
        const char *name = own;
        if (specification_find(peeler->theory->specification, own) &&
            (writes_global(constraint, own, peeler->arena) || writes_global(body, own, peeler->arena))) {
            map_put_name(arena, &taken, own, variables);
        }
        for (size_t number = 1;
             map_get_name(&taken, name) || (name != own && type_component(variables->type, name) < variables->count);
             number++) {
            name = name_numbered(arena, own, number);
        }
        if (!string_equal(name, variables->args[i]->name)) {
            substitution_add(&renaming, variables->args[i],
                             term_variable(renaming.terms, name, variables->type->parts[i]));
        }
    }
    return renaming;
}

const Term *bind_variables(Theory *theory, Op op, const Term *variables, const Term *constraint, const Term *body) {
    Terms *terms = theory->terms;
    if (variables->count == 0 && !body->type) {
        return term_binary(terms, op == TERM_FORALL ? TERM_IMPLIES : TERM_AND, constraint, body);
    }
    Peeler peeler = {.theory = theory, .arena = arena_new(), .variables = variables};
    Rewriter peeling = {theory->terms, peeler.arena, peel, .context = &peeler};
    constraint = term_rewrite(&peeling, constraint);
    if (op == TERM_EXISTS) {
        body = term_rewrite(&peeling, body);
    } else if (body->type) {
        constraint = theory_plain(theory, constraint);
    }
    for (size_t i = 0; i < variables->count; i++) {
        if (!map_get(&peeler.sets, variables->args[i])) {
            declare(&peeler, variables->args[i], term_carrier(terms, variables->args[i]->type));
        }
    }
    Substitution renaming = choose_names(&peeler, constraint, body);
    FOR_EACH (declared, &peeler.declared) {
        declared->variable = substitute(&renaming, declared->variable);
    }
    constraint = substitute(&renaming, constraint);
    body = substitute(&renaming, body);
    const Term *binder = term_binder(terms, op, peeler.declared.items, peeler.declared.count, constraint, body);
    arena_free(peeler.arena);
    return binder;
}
