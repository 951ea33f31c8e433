// The evaluator decides. Its "false" stands only for a conjunct whose variables all have given values; where it had to
// pick a value, the question goes to the solvers, which look at all of them.
#include "verify/oracle.h"

#include "campaign/precondition.h"
#include "template/build.h"
#include "template/parts.h"
#include "zeval/evaluate.h"

enum { MOST_OBJECTIONS = 8 };

// The operation as it was written, down to the parts that are no connective.
typedef struct Clause {
    Conjunct conjunct;
    Op op; // TERM_AND, TERM_OR, TERM_IMPLIES, TERM_EXISTS, or any other for a clause without parts
    VEC(const struct Clause *) parts;
    Conjuncts opened; // TERM_EXISTS: its body, over hidden variables
} Clause;

struct Oracle {
    Frame *frame;
    const Template *template;
    const Clause *whole;
    const Oracle *over_parts;
    const Oracle *over_wholes;
};

static const Clause *clause_of(Frame *frame, const Term *predicate, Origin origin, Map *memo, Arena *arena) {
    Clause *clause = map_get(memo, predicate);
    if (clause) {
        return clause;
    }
    clause = NEW(arena, Clause);
    map_put(arena, memo, predicate, clause);
    clause->conjunct = frame_conjunct(frame, predicate, origin);
    const Term *inner = origin_enter(&origin, predicate);
    clause->op = inner->op;
    if (inner->op == TERM_EXISTS) {
        const Term *body = frame_open(frame, inner);
        frame_split(frame, body, origin, arena, &clause->opened);
        VEC_PUSH(arena, &clause->parts, clause_of(frame, body, origin, memo, arena));
    } else if (term_is(inner, OP_JUNCTION) || inner->op == TERM_IMPLIES) {
        for (size_t i = 0; i < inner->count; i++) {
            VEC_PUSH(arena, &clause->parts, clause_of(frame, inner->args[i], origin, memo, arena));
        }
    }
    return clause;
}

Oracle *oracle_new(Campaign *campaign, const Global *operation) {
    Arena *arena = theory_arena(campaign_theory(campaign));
    const Tree *tree = target_new(campaign, operation, TARGET_OPERATION)->tree;
    Oracle *oracle = NEW(arena, Oracle);
    oracle->frame = tree->frame;
    oracle->template = class_template(tree, tree->root, NULL, arena);
    oracle->whole = clause_of(tree->frame, tree->operation->predicate, (Origin){0}, &(Map){0}, arena);
    oracle->over_wholes = oracle;
    const Template *finite =
        template_with_finite_parts(oracle->template, theory_terms(campaign_theory(campaign)), arena).template;
    if (finite) {
        Oracle *twin = NEW(arena, Oracle);
        oracle->over_parts = twin;
        *twin = *oracle;
        twin->template = finite;
    }
    return oracle;
}

const Template *oracle_template(const Oracle *oracle) {
    return oracle->template;
}

const Oracle *oracle_over_parts(const Oracle *oracle) {
    return oracle->over_parts;
}

const Oracle *oracle_over_wholes(const Oracle *oracle) {
    return oracle->over_wholes;
}

static bool has_parts(const Plea *plea) {
    return plea->oracle == plea->oracle->over_parts;
}

static void impose(Template *template, const Term *term, Terms *terms) {
    VEC_PUSH(terms_arena(terms), &template->conjuncts, (Conjunct){.term = term, .role = ROLE_SETTING});
}

static Template extended(const Plea *plea, const Template *template) {
    Template copy = {.variables = template->variables};
    VEC_APPEND(terms_arena(plea->terms), &copy.conjuncts, &template->conjuncts);
    return copy;
}

// The judge renumbers the elements that its template does not mention, so e = e is added for each.
static Judgement judge_with_names(const Plea *plea, Template *template, const Candidate *candidate) {
    FOR_EACH (name, plea->names) {
        const Term *element = term_element(plea->terms, name->type, name->index);
        impose(template, term_binary(plea->terms, TERM_EQUAL, element, element), plea->terms);
    }
    return judge(template, candidate, plea->terms, plea->request.deadline);
}

// `template`, or its form over finite parts if the plea has those.
static const Template *fitted(const Plea *plea, const Template *template) {
    const Template *finite =
        has_parts(plea) ? template_with_finite_parts(template, plea->terms, terms_arena(plea->terms)).template : NULL;
    return finite ? finite : template;
}

static Template pleaded_template(const Plea *plea, const Template *base) {
    Template template = extended(plea, base);
    FOR_EACH (equation, &plea->equations) {
        impose(&template, *equation, plea->terms);
    }
    return template;
}

// Whether the plea leaves no choice for any symbol of `term`.
static bool is_fixed(const Plea *plea, const Term *term, Map *fixed) {
    FOR_EACH (symbol, &term->symbols) {
        const Variable *variable = variables_find(&plea->oracle->template->variables, *symbol);
        const Term *definition = variable ? variable->definition : NULL;
        if (map_add(terms_arena(plea->terms), fixed, *symbol) && !(definition && is_fixed(plea, definition, fixed))) {
            return false;
        }
    }
    return true;
}

static bool is_fixed_by_plea(const Plea *plea, const Term *term) {
    Map fixed = {0};
    FOR_EACH (assignment, &plea->candidate.assignments) {
        map_add(terms_arena(plea->terms), &fixed, assignment->symbol);
    }
    return is_fixed(plea, term, &fixed);
}

static bool is_certain(const Plea *plea, const Judgement *judgement) {
    // What is undefined in a part may be true in the whole.
    const bool is_final = has_parts(plea) ? judgement->truth == TRUTH_FALSE : judgement->truth != TRUTH_UNKNOWN;
    return is_final && judgement->failed && is_fixed_by_plea(plea, judgement->failed->term);
}

static bool is_part(const Plea *plea, const Term *symbol) {
    const Variable *variable = variables_find(&plea->oracle->template->variables, symbol);
    return variable &&
           variable->shape != variables_find(&plea->oracle->over_wholes->template->variables, symbol)->shape;
}

// Against the whole operation, a finite part stands for any function that includes it.
static Verdict ask_solvers(const Plea *plea, const Template *base) {
    Terms *terms = plea->terms;
    Template template = pleaded_template(plea, base);
    FOR_EACH (carrier, &plea->candidate.carriers) {
        impose(&template, term_carrier_equation(terms, carrier->type, carrier->size), terms);
    }
    FOR_EACH (assignment, &plea->candidate.assignments) {
        if (base != plea->oracle->template && is_part(plea, assignment->symbol)) {
            impose(&template, term_binary(terms, TERM_SUBSET_EQUAL, assignment->value, assignment->symbol), terms);
        } else {
            impose(&template, term_binary(terms, TERM_EQUAL, assignment->symbol, assignment->value), terms);
        }
    }
    portfolio_begin(plea->portfolio, terms);
    Verdict verdict = portfolio_decide(plea->portfolio, &template, plea->request);
    Conjuncts written = {0};
    FOR_EACH (conjunct, &verdict.clash) {
        if (conjunct->role != ROLE_SETTING) {
            VEC_PUSH(terms_arena(terms), &written, *conjunct);
        }
    }
    verdict.clash = written;
    return verdict;
}

Verdict oracle_ask_solvers(const Plea *plea) {
    Verdict verdict = ask_solvers(plea, plea->oracle->template);
    if (!has_parts(plea) || verdict.status != STATUS_INFEASIBLE) {
        return verdict;
    }
    verdict = ask_solvers(plea, plea->oracle->over_wholes->template);
    return verdict.status == STATUS_INFEASIBLE
               ? verdict
               : (Verdict){.reason = "that depends on a constant function beyond the part that the case gives"};
}

Verdict oracle_decide(const Plea *plea) {
    Template template = pleaded_template(plea, plea->oracle->template);
    const Judgement judgement = judge_with_names(plea, &template, &plea->candidate);
    if (judgement.truth == TRUTH_TRUE) {
        return (Verdict){.status = STATUS_COVERED, .witness = judgement.witness};
    }
    const char *undefined = judgement.truth == TRUTH_UNDEFINED ? judgement.reason : NULL;
    Verdict verdict = {.status = STATUS_INFEASIBLE};
    if (is_certain(plea, &judgement)) {
        VEC_PUSH(terms_arena(plea->terms), &verdict.clash, *judgement.failed);
    } else {
        verdict = oracle_ask_solvers(plea);
    }
    verdict.reason = verdict.status == STATUS_INFEASIBLE ? undefined : verdict.reason;
    return verdict;
}

const Witness *oracle_confirm(const Plea *plea, const Witness *witness) {
    if (!has_parts(plea) && !witness->assumed.count) {
        return witness;
    }
    const Template *whole = plea->oracle->over_wholes->template;
    portfolio_begin(plea->portfolio, plea->terms);
    const Witness *confirmed = has_parts(plea) ? portfolio_confirm_parts(plea->portfolio, whole, witness, plea->request)
                                               : portfolio_confirm(plea->portfolio, whole, witness, plea->request);
    if (confirmed) {
        return confirmed;
    }
    Arena *arena = terms_arena(plea->terms);
    Witness *doubtful = arena_copy(arena, witness, 1, sizeof *witness);
    doubtful->assumed = (Conjuncts){0};
    FOR_EACH (axiom, &whole->conjuncts) {
        if (axiom->role == ROLE_AXIOM && !conjuncts_hold(&plea->oracle->template->conjuncts, axiom->term)) {
            VEC_PUSH(arena, &doubtful->assumed, *axiom);
        }
    }
    return doubtful;
}

bool oracle_finds_no_results(const Plea *plea) {
    Arena *arena = terms_arena(plea->terms);
    const Template *whole = plea->oracle->template;
    Template before = {0};
    FOR_EACH (variable, &whole->variables) {
        if (variable->part <= PART_INPUT) {
            VEC_PUSH(arena, &before.variables, *variable);
        }
    }
    FOR_EACH (conjunct, &whole->conjuncts) {
        if (conjunct->role == ROLE_AXIOM) {
            VEC_PUSH(arena, &before.conjuncts, *conjunct);
        }
    }
    const Term *denial =
        term_not_true(plea->terms, template_precondition(whole, &before.conjuncts, plea->terms, arena));
    impose(&before, denial, plea->terms);
    return !has_parts(plea) && is_fixed_by_plea(plea, denial) &&
           judge_with_names(plea, &before, &plea->candidate).truth == TRUTH_TRUE;
}

bool oracle_places_in(const Plea *plea, const Template *class) {
    Template template = extended(plea, fitted(plea, class));
    return judge_with_names(plea, &template, &plea->candidate).truth == TRUTH_TRUE;
}

// Two bindings of the same variables, which differ only in the results that were pleaded.
typedef struct {
    const Plea *plea;
    Witness allowed;
    Witness pleaded;
    Map *visited;
} Comparison;

static Truth truth_in(const Comparison *c, const Clause *clause, const Witness *witness) {
    return evaluate(clause->conjunct.term, witness, c->plea->terms, c->plea->request.deadline).truth;
}

// Gives both bindings the hidden values with which the allowed one makes an existential true.
static bool open_existential(Comparison *c, const Clause *clause) {
    Arena *arena = terms_arena(c->plea->terms);
    Candidate candidate = {.carriers = c->allowed.carriers};
    Comparison wider = {c->plea, {.carriers = candidate.carriers}, {.carriers = candidate.carriers}, c->visited};
    Map known = {0};
    FOR_EACH (bound, &c->allowed.values) {
        map_add(arena, &known, bound->variable.symbol);
        VEC_PUSH(arena, &candidate.assignments, (Assignment){bound->variable.symbol, bound->term});
    }
    const Template *body = frame_template(c->plea->oracle->frame, &clause->opened, arena);
    Template template = extended(c->plea, fitted(c->plea, body));
    const Witness *witness = judge_with_names(c->plea, &template, &candidate).witness;
    if (!witness) {
        return false;
    }
    VEC_APPEND(arena, &wider.allowed.values, &c->allowed.values);
    VEC_APPEND(arena, &wider.pleaded.values, &c->pleaded.values);
    FOR_EACH (bound, &witness->values) {
        if (!map_get(&known, bound->variable.symbol)) {
            VEC_PUSH(arena, &wider.allowed.values, *bound);
            VEC_PUSH(arena, &wider.pleaded.values, *bound);
        }
    }
    *c = wider;
    return true;
}

static bool mentions_any(const Term *term, const TermList *symbols) {
    FOR_EACH (symbol, symbols) {
        if (term_mentions(term, *symbol)) {
            return true;
        }
    }
    return false;
}

// A second declaration with another set, as in a schema that is used as a predicate, is a constraint like any other.
static bool is_own_declaration(const Plea *plea, const Conjunct *conjunct) {
    const Term *term = conjunct->term;
    const Variable *variable = conjunct->is_declaration && term->op == TERM_MEMBER
                                   ? variables_find(&plea->oracle->template->variables, term->args[0])
                                   : NULL;
    return variable && variable->shape == term->args[1];
}

// Whether a clause is true for all declared values of `omitted`, which the pleaded binding lacks. `is_true` says that
// the allowed one is known to make it true.
static bool is_indifferent(Comparison c, const Clause *clause, const TermList *omitted, bool is_true);

static bool parts_are_indifferent(Comparison c, const Clause *clause, const TermList *omitted, bool is_true) {
    if (clause->op == TERM_EXISTS && !open_existential(&c, clause)) {
        return false;
    }
    const bool needs_all = clause->op == TERM_AND || clause->op == TERM_EXISTS;
    for (size_t i = clause->op == TERM_IMPLIES; i < clause->parts.count; i++) {
        if (is_indifferent(c, clause->parts.items[i], omitted, clause->op == TERM_EXISTS || (needs_all && is_true)) !=
            needs_all) {
            return !needs_all;
        }
    }
    return needs_all;
}

static bool is_indifferent(Comparison c, const Clause *clause, const TermList *omitted, bool is_true) {
    const Term *term = clause->conjunct.term;
    if (!mentions_any(term, omitted)) {
        return is_true || truth_in(&c, clause, &c.allowed) == TRUTH_TRUE;
    }
    if (is_own_declaration(c.plea, &clause->conjunct) && !mentions_any(term->args[1], omitted)) {
        return true;
    }
    bool *answer = map_get(c.visited, clause);
    if (!answer) {
        answer = NEW(terms_arena(c.plea->terms), bool);
        *answer = (clause->parts.count && parts_are_indifferent(c, clause, omitted, is_true)) ||
                  truth_in(&c, clause, &c.pleaded) == TRUTH_TRUE;
        map_put(terms_arena(c.plea->terms), c.visited, clause, answer);
    }
    return *answer;
}

static bool may_omit(const Plea *plea, const Witness *allowed, const TermList *omitted) {
    Comparison c = {plea, *allowed, {.carriers = allowed->carriers}, &(Map){0}};
    FOR_EACH (bound, &allowed->values) {
        if (!mentions_any(bound->variable.symbol, omitted)) {
            VEC_PUSH(terms_arena(plea->terms), &c.pleaded.values, *bound);
        }
    }
    return is_indifferent(c, plea->oracle->whole, omitted, true);
}

const Term *oracle_first_constrained(const Plea *plea, const Witness *allowed, const TermList *omitted) {
    if (may_omit(plea, allowed, omitted)) {
        return NULL;
    }
    TermList first = {.items = omitted->items, .count = 1};
    while (first.count < omitted->count && may_omit(plea, allowed, &first)) {
        first.count++;
    }
    return VEC_LAST(&first);
}

static Conjuncts objections(Comparison c, const Clause *clause);

// Of the branches that the state and inputs enable, the one that the plea comes closest to.
static Conjuncts nearest_branch(const Comparison *c, const Clause *clause) {
    Conjuncts fewest = {0};
    FOR_EACH (part, &clause->parts) {
        const Conjuncts found = truth_in(c, *part, &c->allowed) == TRUTH_TRUE ? objections(*c, *part) : (Conjuncts){0};
        fewest = found.count && (!fewest.count || found.count < fewest.count) ? found : fewest;
    }
    return fewest;
}

static Conjuncts objections_of_parts(Comparison c, const Clause *clause) {
    if (clause->op == TERM_OR) {
        return nearest_branch(&c, clause);
    }
    Conjuncts found = {0};
    if (clause->op == TERM_EXISTS && !open_existential(&c, clause)) {
        return found;
    }
    for (size_t i = clause->op == TERM_IMPLIES; i < clause->parts.count; i++) {
        const Conjuncts more = objections(c, clause->parts.items[i]);
        FOR_EACH (conjunct, &more) {
            if (!conjuncts_hold(&found, conjunct->term)) {
                VEC_PUSH(terms_arena(c.plea->terms), &found, *conjunct);
            }
        }
    }
    return found;
}

static Conjuncts objections(Comparison c, const Clause *clause) {
    Arena *arena = terms_arena(c.plea->terms);
    Conjuncts *found = map_get(c.visited, clause);
    if (found) {
        return *found;
    }
    found = NEW(arena, Conjuncts);
    const Truth truth = truth_in(&c, clause, &c.pleaded);
    if (truth != TRUTH_TRUE) {
        *found = objections_of_parts(c, clause);
    }
    if (!found->count && (truth == TRUTH_FALSE || truth == TRUTH_UNDEFINED)) {
        VEC_PUSH(arena, found, clause->conjunct);
    }
    map_put(arena, c.visited, clause, found);
    return *found;
}

Conjuncts oracle_objections(const Plea *plea, const Witness *allowed) {
    Arena *arena = terms_arena(plea->terms);
    Comparison c = {plea, *allowed, {.carriers = allowed->carriers}, &(Map){0}};
    VEC_APPEND(arena, &c.pleaded.values, &allowed->values);
    FOR_EACH (bound, &c.pleaded.values) {
        FOR_EACH (assignment, &plea->candidate.assignments) {
            if (assignment->symbol == bound->variable.symbol && bound->variable.part >= PART_AFTER) {
                bound->value = evaluate(assignment->value, allowed, plea->terms, plea->request.deadline).value;
            }
        }
    }
    const Conjuncts found = objections(c, plea->oracle->whole);
    Conjuncts ordered = {0};
    for (int wants_invariants = 0; wants_invariants < 2; wants_invariants++) {
        FOR_EACH (conjunct, &found) {
            if ((conjunct->role == ROLE_INVARIANT) == wants_invariants && ordered.count < MOST_OBJECTIONS) {
                VEC_PUSH(arena, &ordered, *conjunct);
            }
        }
    }
    return ordered;
}
