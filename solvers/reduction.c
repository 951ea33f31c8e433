// The one-point rule:  \exists x @ x = e \land P(x)   <=>   e = e \land P(e),  where e = e says that e is defined.
//
// One pass chooses an equation for each variable that it can, refusing those that would close a cycle. Then the
// values are resolved, innermost first, and substituted everywhere at once.
#include "solvers/reduction.h"

#include "solvers/excerpt.h"
#include "template/build.h"
#include "template/inhabited.h"
#include "template/logic/conjuncts.h"
#include "template/substitute.h"

// A conjunct, or one component of an equation between records.
typedef struct {
    const Term *term;
    const Conjunct *source;
} SourcedTerm;

typedef struct {
    Variable variable;
    bool is_pinned;    // a definition or a type depends on it
    const Term *value; // by its equation, or NULL
    bool is_resolved;
    size_t visit; // the last search for a cycle that came here
} Unknown;

typedef struct {
    Terms *terms;
    Arena *arena;
    Reduction *reduction;
    VEC(SourcedTerm) pieces;
    VEC(Unknown) unknowns; // in the template's order
    Map of_symbol;
    size_t visits;
    Substitution substitution;
} Reducer;

// A conjunct need only stay true where it is, so its records may be undefined.
static void add_pieces(Reducer *reducer, const Conjunct *source) {
    TermList parts = {0};
    conjuncts_split(reducer->terms, source->term, source->defines ? 0 : SPLIT_RECORDS | SPLIT_PARTIAL, reducer->arena,
                    &parts);
    FOR_EACH (part, &parts) {
        VEC_PUSH(reducer->arena, &reducer->pieces, (SourcedTerm){*part, source});
    }
}

static Unknown *unknown_of(const Reducer *reducer, const Term *term) {
    return term_is_symbol(term) ? map_get(&reducer->of_symbol, term) : NULL;
}

static void list_unknowns(Reducer *reducer, const Variables *variables) {
    FOR_EACH (variable, variables) {
        VEC_PUSH(reducer->arena, &reducer->unknowns,
                 (Unknown){.variable = *variable, .is_pinned = variable->is_in_types || variable->definition});
    }
    FOR_EACH (unknown, &reducer->unknowns) {
        map_put(reducer->arena, &reducer->of_symbol, unknown->variable.symbol, unknown);
    }
    FOR_EACH (variable, variables) {
        for (size_t i = 0; variable->definition && i < variable->definition->symbols.count; i++) {
            unknown_of(reducer, variable->definition->symbols.items[i])->is_pinned = true;
        }
    }
}

static bool depends_on(const Reducer *reducer, const Term *term, const Unknown *target) {
    FOR_EACH (symbol, &term->symbols) {
        Unknown *unknown = unknown_of(reducer, *symbol);
        if (unknown == target) {
            return true;
        }
        if (unknown->value && unknown->visit != reducer->visits) {
            unknown->visit = reducer->visits;
            if (depends_on(reducer, unknown->value, target)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_constant(const Reducer *reducer, const Term *term) {
    FOR_EACH (symbol, &term->symbols) {
        if (unknown_of(reducer, *symbol)->variable.part != PART_CONSTANT) {
            return false;
        }
    }
    return true;
}

// A constant stays a constant, since shapes mention it.
static bool eliminate(Reducer *reducer, Unknown *unknown, const Term *value, const Conjunct *source) {
    reducer->visits++;
    if (!unknown || unknown->is_pinned || unknown->value || depends_on(reducer, value, unknown) ||
        (unknown->variable.part == PART_CONSTANT && !is_constant(reducer, value))) {
        return false;
    }
    unknown->value = value;
    map_put(reducer->arena, &reducer->reduction->equations, unknown->variable.symbol, source);
    return true;
}

// Of two variables, the later one goes.
static void use_equation(Reducer *reducer, const SourcedTerm *piece) {
    const Term *const *sides = piece->term->args;
    Unknown *unknowns[] = {unknown_of(reducer, sides[0]), unknown_of(reducer, sides[1])};
    const size_t first = unknowns[0] && unknowns[1] && unknowns[1] > unknowns[0];
    if (!eliminate(reducer, unknowns[first], sides[1 - first], piece->source)) {
        eliminate(reducer, unknowns[1 - first], sides[first], piece->source);
    }
}

static void resolve(Reducer *reducer, Unknown *unknown) {
    if (!unknown->value || unknown->is_resolved) {
        return;
    }
    FOR_EACH (symbol, &unknown->value->symbols) {
        resolve(reducer, unknown_of(reducer, *symbol));
    }
    unknown->value = substitute(&reducer->substitution, unknown->value);
    unknown->is_resolved = true;
    substitution_add(&reducer->substitution, unknown->variable.symbol, unknown->value);
}

// A shape may mention only what comes before its variable. One that no longer does gives way to the whole type,
// which is safe because its conjunct stays.
static const Term *reduced_shape(Reducer *reducer, const Unknown *unknown, const Term *shape) {
    const Term *reduced = substitute(&reducer->substitution, shape);
    FOR_EACH (symbol, &reduced->symbols) {
        if (!term_mentions(unknown->variable.shape, *symbol) && unknown_of(reducer, *symbol) >= unknown) {
            return term_carrier(reducer->terms, unknown->variable.symbol->type);
        }
    }
    return reduced;
}

// A variable that stands for another inherits its shape, if it has none to speak of.
static Variables reduced_variables(Reducer *reducer) {
    Map inherited = {0};
    FOR_EACH (unknown, &reducer->unknowns) {
        if (unknown->value) {
            VEC_PUSH(reducer->arena, &reducer->reduction->eliminated,
                     (Assignment){unknown->variable.symbol, unknown->value});
        }
        if (unknown->value && term_is_symbol(unknown->value) && !term_is_carrier(unknown->variable.shape)) {
            map_put(reducer->arena, &inherited, unknown->value, unknown->variable.shape);
        }
    }
    Variables variables = {0};
    FOR_EACH (unknown, &reducer->unknowns) {
        if (!unknown->value) {
            Variable variable = unknown->variable;
            const Term *heirloom = term_is_carrier(variable.shape) ? map_get(&inherited, variable.symbol) : NULL;
            variable.shape = reduced_shape(reducer, unknown, heirloom ? heirloom : variable.shape);
            VEC_PUSH(reducer->arena, &variables, variable);
        }
    }
    return variables;
}

static bool is_evident(const Terms *terms, const Term *predicate) {
    return (predicate->is_total && predicate->op == TERM_EQUAL && predicate->args[0] == predicate->args[1]) ||
           membership_is_idle(terms, predicate);
}

static Conjuncts reduced_conjuncts(Reducer *reducer) {
    Conjuncts conjuncts = {0};
    Map *sources = &reducer->reduction->sources;
    FOR_EACH (piece, &reducer->pieces) {
        Conjunct conjunct = *piece->source;
        conjunct.term = substitute(&reducer->substitution, piece->term);
        conjunct.is_declaration = conjunct.is_declaration && declared_symbol(conjunct.term);
        if (!is_evident(reducer->terms, conjunct.term) && !map_get(sources, conjunct.term)) {
            map_put(reducer->arena, sources, conjunct.term, piece->source);
            VEC_PUSH(reducer->arena, &conjuncts, conjunct);
        }
    }
    return conjuncts;
}

Reduction reduction_none(const Template *template) {
    return (Reduction){.original = template, .template = template};
}

Reduction reduce_equations(const Template *template, Terms *terms, Arena *arena) {
    Reduction reduction = reduction_none(template);
    Reducer reducer = {
        .terms = terms,
        .arena = arena,
        .reduction = &reduction,
        .substitution = {.terms = terms, .arena = arena, .joins_offsets = true},
    };
    list_unknowns(&reducer, &template->variables);
    FOR_EACH (conjunct, &template->conjuncts) {
        add_pieces(&reducer, conjunct);
    }
    FOR_EACH (piece, &reducer.pieces) {
        if (piece->term->op == TERM_EQUAL) {
            use_equation(&reducer, piece);
        }
    }
    if (reduction.equations.count) {
        FOR_EACH (unknown, &reducer.unknowns) {
            resolve(&reducer, unknown);
        }
        Template *reduced = NEW(arena, Template);
        reduced->variables = reduced_variables(&reducer);
        reduced->conjuncts = reduced_conjuncts(&reducer);
        reduction.template = reduced;
    }
    return reduction;
}

Conjuncts reduction_sources(const Reduction *reduction, const Conjuncts *conjuncts, Arena *arena) {
    TermList needed = {0};
    FOR_EACH (conjunct, conjuncts) {
        const Conjunct *source = map_get(&reduction->sources, conjunct->term);
        VEC_PUSH(arena, &needed, source ? source->term : conjunct->term);
    }
    Map seen = {0};
    for (size_t i = 0; i < needed.count; i++) {
        FOR_EACH (symbol, &needed.items[i]->symbols) {
            const Conjunct *equation = map_get(&reduction->equations, *symbol);
            if (equation && map_add(arena, &seen, equation)) {
                VEC_PUSH(arena, &needed, equation->term);
            }
        }
    }
    return template_select(reduction->original, &needed, arena);
}
