// One version, the *source*, runs under its own axioms alone. Its model *extends* if the other's axioms can be met too,
// by some values of the constants that only the other has. If each model extends, nothing was missed.
//
// Otherwise the constants that the operation does not depend on are freed as well. A model that still does not extend
// is a difference. The rest was compared only if the freed constants can suit both versions at once.
#include "verify/diff/axiom_diff.h"

#include "tactics/disjuncts/elimination.h"
#include "template/build.h"
#include "template/logic/conjuncts.h"
#include "template/reach.h"

typedef enum { EXTEND_ALL, EXTEND_USED, EXTEND_USED_JOINTLY } Extension;

typedef struct {
    const MergedVersions *merged;
    const Pairing *pairing;
    Terms *terms;
    Arena *arena;
    const Template *slice; // the constants and axioms that matter to either version of the operation
    Map used;              // the constants that it depends on, and those that the user has set
    Version source;
} AxiomComparison;

// A set of demands that are connected by their free symbols.
typedef struct {
    TermList demands;
    TermList symbols;
    bool is_own; // a demand is of one version alone
} DemandGroup;

typedef struct {
    const AxiomComparison *comparison;
    Extension extension;
    Substitution values; // of the constants that follow from others
    Map is_expanded;
    TermList demands; // NULL once a piece has taken it
    Map own_demands;
} ExtensionCheck;

// A constant that one version alone has depends on all that its axioms mention.
static void note_used(AxiomComparison *a, const Term *term) {
    const Joint *joint = a->merged->joint;
    Reach reach = {.terms = a->terms, .arena = a->arena};
    reach_term(&reach, term);
    FOR_EACH (constant, &reach.constants) {
        if (!map_add(a->arena, &a->used, *constant)) {
            continue;
        }
        if (joint_definition(joint, *constant)) {
            note_used(a, joint_definition(joint, *constant));
            continue;
        }
        FOR_EACH (axiom, &a->slice->conjuncts) {
            if (axiom->role == ROLE_AXIOM && !joint_is_shared(joint, *constant) &&
                term_mentions(axiom->term, *constant)) {
                note_used(a, axiom->term);
            }
        }
    }
}

static const Term *value_of(const ExtensionCheck *e, const Term *constant) {
    const MergedVersions *merged = e->comparison->merged;
    FOR_EACH (link, &merged->links[!e->comparison->source]) {
        if (link->symbol == constant && e->extension != EXTEND_USED) {
            return link->value;
        }
    }
    FOR_EACH (guess, &merged->guesses[!e->comparison->source]) {
        if (guess->symbol == constant && e->extension == EXTEND_ALL) {
            return guess->value;
        }
    }
    return joint_definition(merged->joint, constant);
}

static const Term *expanded(ExtensionCheck *e, const Term *term) {
    FOR_EACH (symbol, &term->symbols) {
        const Term *value = value_of(e, *symbol);
        if (value && map_add(e->comparison->arena, &e->is_expanded, *symbol)) {
            substitution_add(&e->values, *symbol, expanded(e, value));
        }
    }
    return substitute(&e->values, term);
}

static bool is_free(const ExtensionCheck *e, const Term *symbol) {
    const AxiomComparison *a = e->comparison;
    if (symbol->op == TERM_VARIABLE) {
        return !variables_find(&a->pairing->sides[a->source].schema->variables, symbol);
    }
    return !joint_has(a->merged->joint, a->source, symbol) ||
           (e->extension != EXTEND_ALL && !map_get(&a->used, symbol));
}

static void add_demand(ExtensionCheck *e, const Term *term, bool is_own) {
    VEC_PUSH(e->comparison->arena, &e->demands, expanded(e, term));
    if (is_own) {
        map_add(e->comparison->arena, &e->own_demands, VEC_LAST(&e->demands));
    }
}

static DemandGroup take_piece(ExtensionCheck *e, size_t first) {
    Arena *arena = e->comparison->arena;
    DemandGroup piece = {0};
    Map symbols = {0};
    for (size_t before = SIZE_MAX; before != symbols.count;) {
        before = symbols.count;
        for (size_t i = first; i < e->demands.count; i++) {
            const Term *demand = e->demands.items[i];
            if (!demand || (i != first && !term_mentions_any(demand, &symbols))) {
                continue;
            }
            FOR_EACH (symbol, &demand->symbols) {
                if (is_free(e, *symbol)) {
                    map_add(arena, &symbols, *symbol);
                }
            }
            VEC_PUSH(arena, &piece.demands, demand);
            piece.is_own |= map_get(&e->own_demands, demand) != NULL;
            e->demands.items[i] = NULL;
        }
    }
    FOR_EACH (variable, &e->comparison->slice->variables) {
        if (map_get(&symbols, variable->symbol)) {
            VEC_PUSH(arena, &piece.symbols, variable->symbol);
        }
    }
    FOR_EACH (filler, &e->comparison->merged->fillers) {
        if (map_get(&symbols, *filler)) {
            VEC_PUSH(arena, &piece.symbols, *filler);
        }
    }
    return piece;
}

// Whether the piece holds in all of the source's models or in none, and so is a matter of consistency alone. A
// definition supplies a value for given sets of any size.
static bool stands_alone(const AxiomComparison *a, const DemandGroup *piece, const Term *whole) {
    Reach reach = {.terms = a->terms, .arena = a->arena};
    reach_term(&reach, whole);
    bool are_defined = piece->symbols.count > 0;
    FOR_EACH (symbol, &piece->symbols) {
        if ((*symbol)->op == TERM_VARIABLE) {
            return false;
        }
        are_defined &= variables_find(&a->slice->variables, *symbol)->definition != NULL;
    }
    return whole->symbols.count == piece->symbols.count && reach.constants.count == piece->symbols.count &&
           (are_defined || (!reach.mentions.names.count && !reach.extents.names.count));
}

static const Term *can_be_met(const AxiomComparison *a, const DemandGroup *piece, const Term *whole) {
    Substitution renaming = {.terms = a->terms, .arena = a->arena};
    TermList variables = {0};
    FOR_EACH (symbol, &piece->symbols) {
        const char *stem = (*symbol)->name;
        const char *name = stem;
        for (size_t number = 1; (*symbol)->index && term_mentions_name(whole, name); number++) {
            name = name_numbered(a->arena, stem, (*symbol)->index + number * a->slice->variables.count);
        }
        VEC_PUSH(a->arena, &variables, term_variable(a->terms, name, (*symbol)->type));
        substitution_add(&renaming, *symbol, VEC_LAST(&variables));
    }
    return eliminate(a->terms, &variables, substitute(&renaming, whole));
}

// Predicates that are all true where the source's model extends.
static TermList conditions_of(const AxiomComparison *a, Extension extension) {
    const Joint *joint = a->merged->joint;
    ExtensionCheck e = {a, extension, .values = {a->terms, a->arena}};
    FOR_EACH (axiom, &a->slice->conjuncts) {
        if (axiom->role == ROLE_AXIOM &&
            (extension == EXTEND_USED_JOINTLY || joint_has(joint, !a->source, axiom->term))) {
            add_demand(&e, axiom->term, !joint_has(joint, a->source, axiom->term));
        }
    }
    FOR_EACH (setting, &a->slice->conjuncts) {
        const Term *name =
            setting->role == ROLE_SETTING && setting->term->op == TERM_EQUAL ? setting->term->args[0] : NULL;
        if (name && name->op == TERM_CONSTANT && !joint_has(joint, a->source, name)) {
            add_demand(&e, setting->term, true);
        }
    }
    FOR_EACH (premise, &a->pairing->sides[!a->source].premises) {
        add_demand(&e, *premise, true);
    }
    TermList conditions = {0};
    for (size_t i = 0; i < e.demands.count; i++) {
        const DemandGroup piece = e.demands.items[i] ? take_piece(&e, i) : (DemandGroup){0};
        const Term *whole = term_junction(a->terms, TERM_AND, piece.demands.items, piece.demands.count);
        const Term *condition = piece.is_own && !stands_alone(a, &piece, whole) ? can_be_met(a, &piece, whole) : NULL;
        if (condition && condition->op != TERM_TRUE) {
            VEC_PUSH(a->arena, &conditions, condition);
        }
    }
    return conditions;
}

// Looks for a run of the source where `held` is true and `failed` is not.
static Verdict find_run(const AxiomComparison *a, Reasoner *own, const Term *held, const Term *failed, bool is_quick) {
    const Term *runs = term_and(a->terms, a->pairing->sides[a->source].schema->predicate, held);
    return reasoner_try(own, term_and(a->terms, runs, term_not_true(a->terms, failed)), is_quick);
}

static void add_difference(const AxiomComparison *a, Reasoner *own, const Term *condition, const Witness *witness,
                           OperationDiff *operation_diff) {
    const PairedVersion *side = &a->pairing->sides[a->source];
    const OperationCall call = call_of(&side->schema->variables, side->call.predicate, a->arena);
    TermList shown = {0};
    conjuncts_append(a->terms, term_not_true(a->terms, condition), a->arena, &shown);
    Difference difference = {
        a->source == VERSION_OLD ? CHANGE_REMOVED : CHANGE_ADDED, reasoner_formulas(own, &shown), .found_by = "solver",
        .remark = a->source == VERSION_OLD ? "the new version's axioms or declarations rule this out"
                                           : "the old version's axioms or declarations rule this out"};
    difference.runs[a->source] = reasoner_case(own, &call, witness);
    VEC_PUSH(a->arena, &operation_diff->differences, difference);
}

// Returns a doubt, or NULL.
static const char *compare_from(const AxiomComparison *a, const Conjuncts *settings, OperationDiff *operation_diff) {
    const Term *always = term_truth(a->terms, true);
    const TermList strict = conditions_of(a, EXTEND_ALL);
    if (!strict.count) {
        return NULL;
    }
    const PairedVersion *side = &a->pairing->sides[a->source];
    Reasoner own = reasoner_in(a->pairing->reasoner, joint_own_theory(a->merged->joint, a->source));
    const Term *extends = reasoner_all(&own, &strict);
    reasoner_begin(&own, string_format(a->arena, "%s_%s", side->schema->name, version_word(a->source)),
                   &side->schema->variables);
    reasoner_impose(&own, settings, term_binary(a->terms, TERM_IFF, side->call.predicate, extends), &side->known);
    if (find_run(a, &own, always, extends, true).status == STATUS_INFEASIBLE) {
        return NULL;
    }
    const char *doubt = NULL;
    const TermList conditions = conditions_of(a, EXTEND_USED);
    FOR_EACH (condition, &conditions) {
        const Verdict verdict = find_run(a, &own, always, *condition, false);
        if (verdict.status == STATUS_COVERED) {
            add_difference(a, &own, *condition, verdict.witness, operation_diff);
        }
        doubt = verdict.status == STATUS_UNKNOWN ? verdict.reason : doubt;
    }
    if (doubt) {
        return string_format(a->arena, "the versions' axioms may allow different constants: %s", doubt);
    }
    const TermList jointly = conditions_of(a, EXTEND_USED_JOINTLY);
    const Term *allowed = reasoner_all(&own, &conditions);
    const Term *compared = reasoner_all(&own, &jointly);
    const bool is_settled =
        allowed == compared || find_run(a, &own, allowed, compared, true).status == STATUS_INFEASIBLE;
    return is_settled ? NULL : "the versions' axioms conflict over constants that the operation does not use";
}

void compare_axioms(const MergedVersions *merged, const Pairing *pairing, const Conjuncts *settings,
                    OperationDiff *operation_diff) {
    const Reasoner *reasoner = pairing->reasoner;
    AxiomComparison a = {merged, pairing, reasoner->terms, .arena = reasoner->arena};
    Conjuncts both = {0};
    VEC_APPEND(a.arena, &both, &reasoner->context);
    for (Version version = 0; version < VERSION_COUNT; version++) {
        VEC_PUSH(a.arena, &both, (Conjunct){.term = pairing->sides[version].call.predicate, .role = ROLE_GUARD});
    }
    a.slice = frame_template(reasoner->frame, &both, a.arena);
    FOR_EACH (conjunct, &both) {
        note_used(&a, conjunct->term);
    }
    for (; a.source < VERSION_COUNT; a.source++) {
        const char *doubt = compare_from(&a, settings, operation_diff);
        operation_diff->doubt = operation_diff->doubt ? operation_diff->doubt : doubt;
    }
}
