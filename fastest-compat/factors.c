// The marks in a flattened schema show how it was written, and Fastest has one rule for each way:
//
//     [D | P]       the factors of its inclusions, then P in disjunctive normal form
//     A \land B     those of A, then those of B
//     A \lor B      f \lor g, for each factor f of A and g of B
//
// A schema inside a predicate stands for the conjunction of its factors, except under a written \lnot.
#include "fastest-compat/factors.h"

#include "fastest-compat/layout.h"
#include "fastest-compat/proposition.h"
#include "template/build.h"
#include "template/logic/walk.h"

typedef struct {
    FastestModel *model;
    const Variables *known;
    Arena *arena;
    Precondition result;
    Map unfolded;           // a named schema's predicate -> TermList, its factors
    Map propositions[2][2]; // a predicate -> Proposition, for each Polarity
} FactorReader;

// Whether a predicate is to be true or false, and whether it lies under a written \lnot.
typedef struct {
    bool truth;
    bool is_under_not;
} Polarity;

static TermList factors_of_schema(FactorReader *reader, const Term *schema);
static Proposition *proposition_of(FactorReader *reader, const Term *predicate, Polarity polarity);

static bool is_mark(const Term *term, MarkKind kind) {
    return term->op == TERM_MARK && term->mark->kind == kind;
}

static const Term *listing(const FactorReader *reader, Op op, const TermList *operands) {
    return term_intern(reader->model->terms, &(Term){.op = op, .args = operands->items, .count = operands->count});
}

const Term *labelled_atom(FastestModel *model, const char *label, const Term *predicate, const Variables *known) {
    Arena *scratch = arena_new();
    const TermList variables = term_variables(predicate, scratch);
    VEC(Declared) results = {0};
    FOR_EACH (variable, &variables) {
        if (!variables_find(known, *variable)) {
            VEC_PUSH(scratch, &results, (Declared){*variable, term_carrier(model->terms, (*variable)->type)});
        }
    }
    if (results.count) {
        predicate = term_binder(model->terms, TERM_EXISTS, results.items, results.count, term_truth(model->terms, true),
                                predicate);
    }
    arena_free(scratch);
    const Mark mark = {.kind = MARK_SCHEMA, .schema = arena_string(model->arena, label)};
    return term_intern(model->terms, &(Term){.op = TERM_MARK, .args = &predicate, .count = 1, .mark = &mark});
}

// The schema that a reference names, if it is neither generic nor renamed nor decorated. Otherwise NULL.
static const Global *plainly_named(const FactorReader *reader, const Term *reference) {
    Theory *theory = reader->model->theory;
    const Globals schemas = theory_schema_names(theory);
    const Global *name = globals_find(&schemas, reference->mark->schema);
    const bool is_plain =
        name && !name->paragraph->parameters.count && theory_schema(theory, name)->predicate == reference->args[0];
    return is_plain ? name : NULL;
}

static const Global *selected_schema(const FactorReader *reader, const Term *reference) {
    const char *name = reference->mark->schema;
    const bool is_selected =
        globals_find(&reader->model->selected, name) || globals_find(&reader->model->predicates, name);
    return is_selected ? plainly_named(reader, reference) : NULL;
}

// S, or \pre S if it has results.
static const Term *reference_atom(const FactorReader *reader, const Term *reference) {
    const char *label = string_format(reader->arena, "%s%s", variables_cover(reader->known, reference) ? "" : "\\pre ",
                                      layout_name(reference->mark->schema, reader->arena));
    return labelled_atom(reader->model, label, reference, reader->known);
}

static TermList factor_of_atom(const FactorReader *reader, const Term *atom) {
    const Term *disjunct = listing(reader, TERM_AND, &(TermList){&atom, 1, 1});
    TermList factors = {0};
    VEC_PUSH(reader->arena, &factors, listing(reader, TERM_OR, &(TermList){&disjunct, 1, 1}));
    return factors;
}

static Proposition *literal(const FactorReader *reader, const Term *atom, bool truth) {
    if (atom && !truth) {
        atom = atom->op == TERM_NOT ? atom->args[0] : term_unary(reader->model->terms, TERM_NOT, atom);
    }
    return proposition_atom(reader->arena, atom);
}

// The connective that takes the place of TERM_AND or TERM_OR where a negation is pushed through it.
static Op connective(Op op, bool truth) {
    return (op == TERM_AND) == truth ? TERM_AND : TERM_OR;
}

// `level` is 2 for a factor, 1 for one of its disjuncts, and 0 for an atom.
static Proposition *proposition_of_listing(const FactorReader *reader, const Term *term, size_t level, bool truth) {
    if (level == 0) {
        return literal(reader, term, truth);
    }
    Proposition *whole = NULL;
    for (size_t i = 0; i < term->count; i++) {
        whole = proposition_join(reader->arena, connective(term->op, truth), whole,
                                 proposition_of_listing(reader, term->args[i], level - 1, truth));
    }
    return whole ? whole : literal(reader, NULL, truth);
}

static Proposition *proposition_of_junction(FactorReader *reader, const Term *junction, Polarity polarity) {
    Proposition *whole = NULL;
    for (size_t i = 0; i < junction->count; i++) {
        whole = proposition_join(reader->arena, connective(junction->op, polarity.truth), whole,
                                 proposition_of(reader, junction->args[i], polarity));
    }
    return whole;
}

// p \implies q  is  \lnot p \lor q,  and  p \iff q  is  (\lnot p \land \lnot q) \lor (p \land q).
static Proposition *proposition_of_arrow(FactorReader *reader, const Term *arrow, Polarity polarity) {
    const Polarity opposite = {!polarity.truth, polarity.is_under_not};
    Proposition *first = proposition_of(reader, arrow->args[0], opposite);
    Proposition *second = proposition_of(reader, arrow->args[1], polarity);
    if (arrow->op == TERM_IFF) {
        const Op both = connective(TERM_AND, polarity.truth);
        first = proposition_join(reader->arena, both, first, proposition_of(reader, arrow->args[1], opposite));
        second = proposition_join(reader->arena, both, proposition_of(reader, arrow->args[0], polarity), second);
    }
    return proposition_join(reader->arena, connective(TERM_OR, polarity.truth), first, second);
}

// Where S has results, \lnot S asks for some that it does not allow.
static Proposition *proposition_of_name(const FactorReader *reader, const Term *reference, bool truth) {
    if (truth || variables_cover(reader->known, reference)) {
        return literal(reader, reference_atom(reader, reference), truth);
    }
    const char *name = layout_name(reference->mark->schema, reader->arena);
    const char *label = string_format(reader->arena, "\\pre ( \\lnot %s )", name);
    const Term *negation = term_unary(reader->model->terms, TERM_NOT, reference);
    return literal(reader, labelled_atom(reader->model, label, negation, reader->known), true);
}

static Proposition *proposition_of_mark(FactorReader *reader, const Term *marked, Polarity polarity) {
    const Term *inner = marked->args[0];
    if (is_mark(marked, MARK_WRITTEN) || is_mark(marked, MARK_INVARIANT)) {
        if (!inner->is_marked && !map_get(&reader->result.places, inner)) {
            map_put(reader->arena, &reader->result.places, inner, marked->mark);
        }
        return proposition_of(reader, inner, polarity);
    }
    if (is_mark(marked, MARK_SCHEMA) && polarity.is_under_not && plainly_named(reader, marked)) {
        return proposition_of_name(reader, marked, polarity.truth);
    }
    if (is_mark(marked, MARK_SCHEMA) && selected_schema(reader, marked)) {
        return literal(reader, reference_atom(reader, marked), polarity.truth);
    }
    const TermList factors = factors_of_schema(reader, marked);
    return proposition_of_listing(reader, listing(reader, TERM_AND, &factors), 3, polarity.truth);
}

static Proposition *read_proposition(FactorReader *reader, const Term *predicate, Polarity polarity) {
    FastestModel *model = reader->model;
    switch (predicate->is_marked ? predicate->op : TERM_TRUE) {
    case TERM_MARK:
        return proposition_of_mark(reader, predicate, polarity);
    case TERM_NOT:
        return proposition_of(reader, predicate->args[0], (Polarity){!polarity.truth, .is_under_not = true});
    case TERM_AND:
    case TERM_OR:
        return proposition_of_junction(reader, predicate, polarity);
    case TERM_IMPLIES:
    case TERM_IFF:
        return proposition_of_arrow(reader, predicate, polarity);
    default:
        if (!variables_cover(reader->known, predicate)) {
            return literal(reader, NULL, polarity.truth);
        }
        return literal(reader, substitute(&model->replacements, theory_plain(model->theory, predicate)),
                       polarity.truth);
    }
}

static Proposition *proposition_of(FactorReader *reader, const Term *predicate, Polarity polarity) {
    Map *propositions = &reader->propositions[polarity.truth][polarity.is_under_not];
    Proposition *proposition = map_get(propositions, predicate);
    if (!proposition) {
        proposition = read_proposition(reader, predicate, polarity);
        map_put(reader->arena, propositions, predicate, proposition);
    }
    return proposition;
}

// One factor, or none if no atom is left. A schema's name that is the whole predicate is not unfolded.
static TermList factors_of_predicate(FactorReader *reader, const Term *predicate) {
    const Term *written = is_mark(predicate, MARK_WRITTEN) ? predicate->args[0] : predicate;
    if (is_mark(written, MARK_SCHEMA) && plainly_named(reader, written)) {
        return factor_of_atom(reader, reference_atom(reader, written));
    }
    const NormalForm form = proposition_normal_form(proposition_of(reader, predicate, (Polarity){.truth = true}),
                                                    reader->model->limits.combinations, reader->arena);
    reader->result.is_truncated |= form.is_truncated;
    TermList disjuncts = {0};
    FOR_EACH (atoms, &form.disjuncts) {
        if (atoms->count) {
            VEC_PUSH(reader->arena, &disjuncts, listing(reader, TERM_AND, atoms));
        }
    }
    TermList factors = {0};
    if (disjuncts.count) {
        reader->result.loses_branch |= disjuncts.count < form.disjuncts.count;
        VEC_PUSH(reader->arena, &factors, listing(reader, TERM_OR, &disjuncts));
    }
    return factors;
}

static void add_factor(FactorReader *reader, TermList *factors, const Term *factor) {
    reader->result.is_too_large |= factors->count + 1 >= reader->model->limits.factors;
    if (!reader->result.is_too_large) {
        VEC_PUSH(reader->arena, factors, factor);
    }
}

static void add_factors(FactorReader *reader, TermList *factors, TermList more) {
    FOR_EACH (factor, &more) {
        add_factor(reader, factors, *factor);
    }
}

// The operands of a schema conjunction are all marked as written. In a box only the predicate is.
static TermList factors_of_conjunction(FactorReader *reader, const Term *conjunction) {
    bool is_box = false;
    for (size_t i = 0; i < conjunction->count; i++) {
        is_box = is_box || !is_mark(conjunction->args[i], MARK_WRITTEN);
    }
    TermList factors = {0};
    for (size_t i = 0; i < conjunction->count; i++) {
        const Term *operand = conjunction->args[i];
        add_factors(reader, &factors, factors_of_schema(reader, is_box ? operand : operand->args[0]));
    }
    return factors;
}

static bool all_occur_in(const TermList *some, const TermList *others) {
    FOR_EACH (factor, some) {
        bool occurs = false;
        FOR_EACH (other, others) {
            occurs = occurs || *other == *factor;
        }
        if (!occurs) {
            return false;
        }
    }
    return true;
}

typedef VEC(TermList) Operands; // the factors of each

// An operand is skipped if another has all its factors. Of those with the same factors, the first stays.
static bool is_skipped(FactorReader *reader, const Operands *operands, const TermList *operand) {
    bool is_repeated = false;
    FOR_EACH (other, operands) {
        if (other == operand || !all_occur_in(operand, other)) {
            continue;
        }
        if (!all_occur_in(other, operand)) {
            reader->result.loses_branch = true;
            return true;
        }
        is_repeated = is_repeated || other < operand;
    }
    return is_repeated;
}

static const Term *either(const FactorReader *reader, const Term *f, const Term *g) {
    Arena *scratch = arena_new();
    TermList disjuncts = {0};
    Map seen = {0};
    for (size_t i = 0; i < f->count + g->count; i++) {
        const Term *disjunct = i < f->count ? f->args[i] : g->args[i - f->count];
        if (map_add(scratch, &seen, disjunct)) {
            VEC_PUSH(scratch, &disjuncts, disjunct);
        }
    }
    const Term *factor = listing(reader, TERM_OR, &disjuncts);
    arena_free(scratch);
    return factor;
}

// Brackets make no difference.
static void gather_operands(FactorReader *reader, const Term *schema, Operands *operands) {
    if (schema->op != TERM_OR) {
        const TermList factors = factors_of_schema(reader, schema);
        VEC_PUSH(reader->arena, operands, factors);
        return;
    }
    for (size_t i = 0; i < schema->count; i++) {
        gather_operands(reader, schema->args[i]->args[0], operands);
    }
}

static TermList factors_of_disjunction(FactorReader *reader, const Term *disjunction) {
    Operands operands = {0};
    gather_operands(reader, disjunction, &operands);
    TermList so_far = {0};
    FOR_EACH (next, &operands) {
        if (reader->result.is_too_large || is_skipped(reader, &operands, next)) {
            continue;
        }
        TermList folded = {0};
        for (size_t pair = 0; pair < so_far.count * next->count && !reader->result.is_too_large; pair++) {
            add_factor(reader, &folded,
                       either(reader, so_far.items[pair / next->count], next->items[pair % next->count]));
        }
        so_far = so_far.count ? folded : *next;
    }
    return so_far;
}

static bool mentions_known(const FactorReader *reader, const Term *term) {
    FOR_EACH (variable, reader->known) {
        if (term_mentions(term, variable->symbol)) {
            return true;
        }
    }
    return false;
}

static TermList factors_of_reference(FactorReader *reader, const Term *reference) {
    const Global *selected = selected_schema(reader, reference);
    if (!mentions_known(reader, reference) && (selected || !plainly_named(reader, reference))) {
        return (TermList){0};
    }
    if (selected) {
        if (!globals_find(&reader->result.inclusions, selected->name)) {
            VEC_PUSH(reader->arena, &reader->result.inclusions, selected);
        }
        return variables_cover(reader->known, reference) ? (TermList){0}
                                                         : factor_of_atom(reader, reference_atom(reader, reference));
    }
    TermList *factors = map_get(&reader->unfolded, reference->args[0]);
    if (!factors) {
        factors = NEW(reader->arena, TermList);
        *factors = factors_of_schema(reader, reference->args[0]);
        map_put(reader->arena, &reader->unfolded, reference->args[0], factors);
    }
    return *factors;
}

// The operands of A \semi B are taken as in A \land B: under their own names, with no state between them.
static TermList factors_of_composition(FactorReader *reader, const Term *body) {
    FastestModel *model = reader->model;
    if (body->op == TERM_AND && !is_mark(body->args[0], MARK_WRITTEN)) {
        TermList factors = {0};
        for (size_t i = 0; i < body->count; i++) {
            add_factors(reader, &factors, factors_of_composition(reader, body->args[i]));
        }
        return factors;
    }
    const Globals schemas = theory_schema_names(model->theory);
    const Global *name = is_mark(body, MARK_SCHEMA) ? globals_find(&schemas, body->mark->schema) : NULL;
    if (name && !name->paragraph->parameters.count) {
        body = term_rebuild(model->terms, body, &theory_schema(model->theory, name)->predicate);
    }
    return factors_of_schema(reader, is_mark(body, MARK_WRITTEN) ? body->args[0] : body);
}

static TermList factors_of_schema(FactorReader *reader, const Term *schema) {
    if (schema->op == TERM_TRUE || is_mark(schema, MARK_DECLARATION) || is_mark(schema, MARK_FRAME)) {
        return (TermList){0};
    }
    if (is_mark(schema, MARK_INVARIANT)) {
        return factors_of_schema(reader, schema->args[0]);
    }
    if (is_mark(schema, MARK_SCHEMA)) {
        return factors_of_reference(reader, schema);
    }
    switch (schema->op) {
    case TERM_AND:
        return factors_of_conjunction(reader, schema);
    case TERM_OR:
        return factors_of_disjunction(reader, schema);
    case TERM_EXISTS:
        return factors_of_composition(reader, binder_body(schema));
    default:
        return factors_of_predicate(reader, schema);
    }
}

Precondition precondition_of(FastestModel *model, const Schema *operation, const Variables *known, Arena *arena) {
    FactorReader reader = {.model = model, .known = known, .arena = arena};
    const TermList factors = factors_of_schema(&reader, operation->predicate);
    reader.result.factors = factors;
    return reader.result;
}
