// Results belong to one group if a conjunct of either version mentions both. A long disjunction of paths, as extracted
// code has, is first tried as the conjunction of what it says of each result alone.
#include "verify/diff/pairing.h"

#include "solvers/excerpt.h"
#include "support/tunables.h"
#include "tactics/disjuncts/elimination.h"
#include "template/build.h"
#include "template/logic/conjuncts.h"
#include "verify/behaviour.h"

static const Term *old_result(const Pairing *p, const Term *symbol, Map *names) {
    Arena *arena = p->reasoner->arena;
    const int stem = (int)name_stem_length(symbol->name);
    const char *base = string_format(arena, "%.*s_old%s", stem, symbol->name, symbol->name + stem);
    const char *name = base;
    for (size_t number = 1; map_get_name(names, name); number++) {
        name = name_numbered(arena, base, number);
    }
    map_put_name(arena, names, name, name);
    return term_variable(p->reasoner->terms, name, symbol->type);
}

// Returns all the variables of a question about both versions.
static Variables sort_variables(Pairing *p) {
    Arena *arena = p->reasoner->arena;
    Map names = {0};
    for (Version version = VERSION_COUNT; version-- > 0;) {
        FOR_EACH (variable, &p->sides[version].schema->variables) {
            if (part_is_result(variable->part)) {
                VEC_PUSH(arena, &p->sides[version].results, *variable);
            } else {
                VEC_PUSH(arena, &p->sides[version].known, *variable);
                if (!map_get_name(&names, variable->symbol->name)) {
                    VEC_PUSH(arena, &p->known, *variable);
                }
            }
            map_put_name(arena, &names, variable->symbol->name, variable);
        }
    }
    Variables all = {0};
    VEC_APPEND(arena, &all, &p->known);
    for (Version version = 0; version < VERSION_COUNT; version++) {
        PairedVersion *side = &p->sides[version];
        side->renaming = (Substitution){.terms = p->reasoner->terms, .arena = arena};
        side->call = call_of(&p->known, theory_plain(p->reasoner->theory, side->schema->predicate), arena);
        FOR_EACH (result, &side->results) {
            const Term *symbol = version == VERSION_OLD ? old_result(p, result->symbol, &names) : result->symbol;
            substitution_add(&side->renaming, result->symbol, symbol);
            VEC_PUSH(arena, &side->call.variables, *result);
            VEC_PUSH(arena, &side->call.values, symbol);
            VEC_PUSH(arena, &all,
                     (Variable){symbol, result->part, .shape = substitute(&side->renaming, result->shape)});
            if (!variables_find(&p->sides[!version].schema->variables, result->symbol)) {
                VEC_PUSH(arena, &side->lone, result->symbol);
            }
        }
    }
    return all;
}

// Whether a conjunct is about variables that `other` lacks, and about no others.
static bool is_foreign(const Term *conjunct, const Schema *other) {
    bool has_variable = false;
    FOR_EACH (symbol, &conjunct->symbols) {
        if (variables_find(&other->variables, *symbol)) {
            return false;
        }
        has_variable |= (*symbol)->op == TERM_VARIABLE;
    }
    return has_variable;
}

static TermList results_in(const Pairing *p, Version version, const Term *term) {
    TermList results = {0};
    FOR_EACH (result, &p->sides[version].results) {
        if (term_mentions(term, result->symbol)) {
            VEC_PUSH(p->reasoner->arena, &results, result->symbol);
        }
    }
    return results;
}

// The disjunction as it constrains each of its results alone, if those together are proved to say as much. Else none.
static TermList projections_of(Pairing *p, Version version, const Term *disjunction) {
    Reasoner *reasoner = p->reasoner;
    const TermList results = results_in(p, version, disjunction);
    TermList projections = {0};
    if (disjunction->op != TERM_OR || disjunction->count <= TUNE_DIFF_FEW_PATHS || results.count < 2) {
        return projections;
    }
    Conjuncts question = {0};
    Substitution *renaming = &p->sides[version].renaming;
    for (size_t kept = 0; kept < results.count; kept++) {
        TermList others = {0};
        VEC_APPEND(reasoner->arena, &others, &results);
        others.items[kept] = others.items[--others.count];
        VEC_PUSH(reasoner->arena, &projections, eliminate(reasoner->terms, &others, disjunction));
        reasoner_add(reasoner, &question, substitute(renaming, VEC_LAST(&projections)));
    }
    reasoner_add(reasoner, &question, term_not_true(reasoner->terms, substitute(renaming, disjunction)));
    return reasoner_ask(reasoner, &question, true).status == STATUS_INFEASIBLE ? projections : (TermList){0};
}

// A variable that only some disjuncts declare lies in one of the sets that those declare it in. The others cannot
// mention it. NULL if none does.
static const Term *declared_anywhere(const Pairing *p, const Term *predicate, const Term *symbol, Map *seen) {
    const Reasoner *reasoner = p->reasoner;
    Origin origin = {0};
    const Term *bare = origin_enter(&origin, predicate);
    if (!term_mentions(bare, symbol) || !map_add(reasoner->arena, seen, predicate)) {
        return NULL;
    }
    if (origin.is_declaration && declared_symbol(bare) == symbol && term_is_fixed(bare->args[1])) {
        return bare;
    }
    const Term *any = NULL;
    for (size_t i = 0; term_is(bare, OP_JUNCTION) && i < bare->count; i++) {
        const Term *one = declared_anywhere(p, bare->args[i], symbol, seen);
        any = any && one ? term_or(reasoner->terms, any, one) : one ? one : any;
    }
    return any;
}

static void add_declarations(Pairing *p, Version version) {
    Reasoner *reasoner = p->reasoner;
    PairedVersion *side = &p->sides[version];
    FOR_EACH (variable, &side->known) {
        const Term *declaration = variables_find(&p->sides[!version].known, variable->symbol)
                                      ? NULL
                                      : declared_anywhere(p, side->schema->predicate, variable->symbol, &(Map){0});
        if (declaration && (declaration->op != TERM_MEMBER || !term_is_carrier(declaration->args[1]))) {
            VEC_PUSH(reasoner->arena, &side->premises, declaration);
            VEC_PUSH(reasoner->arena, &reasoner->context,
                     (Conjunct){declaration, ROLE_GUARD, .is_declaration = declaration->op == TERM_MEMBER});
        }
    }
}

static void fill_context(Pairing *p, Version version, const Conjuncts behaviours[VERSION_COUNT]) {
    Reasoner *reasoner = p->reasoner;
    const Schema *other = p->sides[!version].schema;
    add_declarations(p, version);
    FOR_EACH (conjunct, &behaviours[version]) {
        if ((!conjunct->is_declaration && conjunct->role != ROLE_INVARIANT) ||
            results_in(p, version, conjunct->term).count) {
            continue;
        }
        const bool is_premise = is_foreign(conjunct->term, other);
        if (is_premise) {
            VEC_PUSH(reasoner->arena, &p->sides[version].premises, conjunct->term);
        }
        if (is_premise || conjuncts_hold(&behaviours[!version], conjunct->term)) {
            VEC_PUSH(reasoner->arena, &reasoner->context, *conjunct);
        }
    }
}

// Returns the effects.
static Conjuncts sort_conjuncts(Pairing *p, Version version, const Conjuncts *behaviour) {
    Arena *arena = p->reasoner->arena;
    Conjuncts effects = {0};
    FOR_EACH (conjunct, behaviour) {
        const TermList projections = projections_of(p, version, conjunct->term);
        TermList parts = {0};
        conjuncts_append(p->reasoner->terms,
                         projections.count ? reasoner_all(p->reasoner, &projections) : conjunct->term, arena, &parts);
        FOR_EACH (part, &parts) {
            Conjunct own = *conjunct;
            own.term = *part;
            if (results_in(p, version, *part).count) {
                VEC_PUSH(arena, &effects, own);
            } else if (!conjuncts_hold(&p->reasoner->context, *part)) {
                VEC_PUSH(arena, &p->sides[version].guards, *part);
            }
        }
    }
    return effects;
}

// Adds the group of a result that is in none yet.
static void add_group(Pairing *p, const Term *first, const Conjuncts effects[VERSION_COUNT], Map *grouped) {
    Arena *arena = p->reasoner->arena;
    Map members = {0};
    map_add(arena, &members, first);
    for (size_t before = 0; before != members.count;) {
        before = members.count;
        for (Version version = 0; version < VERSION_COUNT; version++) {
            FOR_EACH (effect, &effects[version]) {
                const TermList results =
                    term_mentions_any(effect->term, &members) ? results_in(p, version, effect->term) : (TermList){0};
                FOR_EACH (result, &results) {
                    map_add(arena, &members, *result);
                    map_add(arena, grouped, *result);
                }
            }
        }
    }
    ResultGroup group = {0};
    FOR_EACH (result, &p->sides[VERSION_NEW].results) {
        if (map_get(&members, result->symbol) && variables_find(&p->sides[VERSION_OLD].results, result->symbol)) {
            VEC_PUSH(arena, &group.results, result->symbol);
        }
    }
    for (Version version = 0; version < VERSION_COUNT; version++) {
        FOR_EACH (effect, &effects[version]) {
            if (term_mentions_any(effect->term, &members)) {
                VEC_PUSH(arena, &group.effects[version], *effect);
            }
        }
    }
    VEC_PUSH(arena, &p->groups, group);
}

Pairing pairing_new(Reasoner *reasoner, const Schema *old, const Schema *new) {
    Pairing p = {reasoner, .sides = {{.schema = old}, {.schema = new}}};
    const Variables all = sort_variables(&p);
    reasoner_begin(reasoner, new->name, &all);
    const Conjuncts behaviours[] = {behaviour_of(reasoner->theory, old), behaviour_of(reasoner->theory, new)};
    fill_context(&p, VERSION_NEW, behaviours);
    fill_context(&p, VERSION_OLD, behaviours);
    Conjuncts effects[VERSION_COUNT];
    for (Version version = 0; version < VERSION_COUNT; version++) {
        effects[version] = sort_conjuncts(&p, version, &behaviours[version]);
    }
    Map grouped = {0};
    for (Version version = VERSION_COUNT; version-- > 0;) {
        FOR_EACH (result, &p.sides[version].results) {
            if (map_add(reasoner->arena, &grouped, result->symbol)) {
                add_group(&p, result->symbol, effects, &grouped);
            }
        }
    }
    return p;
}

TermList pairing_effects(const Pairing *pairing, Version version, const ResultGroup *group) {
    TermList effects = {0};
    FOR_EACH (one, &pairing->groups) {
        for (size_t i = 0; (!group || one == group) && i < one->effects[version].count; i++) {
            VEC_PUSH(pairing->reasoner->arena, &effects, one->effects[version].items[i].term);
        }
    }
    return effects;
}
