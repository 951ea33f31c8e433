// Takes a binding outside the regions so far, and the path that it follows. The path's equations give the results as
// expressions over the inputs. Its other literals, and the claim that those results do not do, cannot all be true, and
// the literals in that clash are the condition. So a region merges all the paths that differ in nothing that matters.
#include "verify/regions.h"

#include "solvers/excerpt.h"
#include "tactics/disjuncts/elimination.h"
#include "template/build.h"
#include "template/logic/conjuncts.h"
#include "template/logic/one_point.h"
#include "template/logic/walk.h"
#include "template/substitute.h"
#include "verify/path.h"

typedef struct {
    Reasoner *reasoner;
    const Witness *witness;
    TermList variables; // the unknowns
    Map unknowns;
    Substitution results;
    TermList defined; // say that the results' expressions have values
} Generalisation;

// An unknown of an enumerated type that no equation fixes keeps its value, as where `r! = yes \iff p` has left r! \neq
// yes.
static void solve_path(Generalisation *g, TermList *path) {
    const Reasoner *reasoner = g->reasoner;
    const Term *whole = reasoner_all(reasoner, path);
    FOR_EACH (bound, &g->witness->values) {
        const Term *symbol = bound->variable.symbol;
        if (bound->variable.part >= PART_AFTER) {
            VEC_PUSH(reasoner->arena, &g->variables, symbol);
            map_add(reasoner->arena, &g->unknowns, symbol);
        }
    }
    Assignments values = solve_equations(reasoner->terms, &g->unknowns, path, reasoner->arena);
    Substitution choices = {.terms = reasoner->terms, .arena = reasoner->arena};
    FOR_EACH (bound, &g->witness->values) {
        const Term *symbol = bound->variable.symbol;
        if (map_get(&g->unknowns, symbol) && term_mentions(whole, symbol) && symbol->type->kind == TYPE_FREE &&
            symbol->type->free->is_enumeration) {
            substitution_add(&choices, symbol, bound->term);
            substitution_add(&g->results, symbol, bound->term);
        }
    }
    FOR_EACH (assignment, &values) {
        const Term *value = substitute(&choices, assignment->value);
        substitution_add(&g->results, assignment->symbol, value);
        VEC_PUSH(reasoner->arena, &g->defined, term_binary(reasoner->terms, TERM_EQUAL, value, value));
    }
    FOR_EACH (literal, path) {
        *literal = substitute(&choices, *literal);
    }
}

// Without repeats, and without what the context says.
static void add_literals(Generalisation *g, const TermList *path, Conjuncts *literals) {
    const Reasoner *reasoner = g->reasoner;
    FOR_EACH (step, path) {
        const Term *literal = substitute(&g->results, *step);
        if (!conjuncts_hold(literals, literal) && !conjuncts_hold(&reasoner->context, literal) &&
            eliminate(reasoner->terms, &(TermList){0}, literal)->op != TERM_TRUE) {
            VEC_PUSH(reasoner->arena, literals, (Conjunct){.term = literal, .role = ROLE_TACTIC});
        }
    }
}

// Keeps only the literals that are needed to rule out `failure`. False, with all of them kept, if that is not proved.
static bool keep_needed(Reasoner *reasoner, Conjuncts *literals, const Term *failure) {
    Conjuncts question = {0};
    VEC_APPEND(reasoner->arena, &question, literals);
    VEC_PUSH(reasoner->arena, &question, (Conjunct){.term = failure, .role = ROLE_TACTIC});
    const Verdict verdict = reasoner_ask(reasoner, &question, false);
    if (verdict.status != STATUS_INFEASIBLE) {
        return false;
    }
    size_t kept = 0;
    FOR_EACH (literal, literals) {
        if (conjuncts_hold(&verdict.clash, literal->term)) {
            literals->items[kept++] = *literal;
        }
    }
    literals->count = kept;
    return true;
}

// The same, but first without the results' declarations, as in f \oplus g \in X \pfun Y. They mostly follow from the
// rest.
static bool keep_plainest(Reasoner *reasoner, Conjuncts *literals, const Term *failure) {
    Conjuncts plain = {0};
    FOR_EACH (literal, literals) {
        const Term *term = literal->term;
        if (term->op != TERM_MEMBER || term_is_symbol(term->args[0]) || !space_of(term_unfold(term->args[1])->op)) {
            VEC_PUSH(reasoner->arena, &plain, *literal);
        }
    }
    if (plain.count < literals->count && keep_needed(reasoner, &plain, failure)) {
        *literals = plain;
        return true;
    }
    return keep_needed(reasoner, literals, failure);
}

static bool has_existential(const Term *predicate, Arena *arena) {
    TermWalk walk = {.arena = arena};
    FOR_EACH_SUBTERM (part, &walk, predicate) {
        if (part->op == TERM_EXISTS) {
            return true;
        }
        if (!term_is(part, OP_JUNCTION)) {
            walk_skip(&walk);
        }
    }
    return false;
}

// Keeps only the literals that it takes for `main` to have results, and for all of those to make `aside` true. False,
// with all of them kept, if that is not proved.
static bool coarsen(const Generalisation *g, Conjuncts *literals, const Term *main, const Term *aside) {
    Terms *terms = g->reasoner->terms;
    Conjuncts known = {0};
    FOR_EACH (literal, literals) {
        if (!term_mentions_any(literal->term, &g->unknowns)) {
            VEC_PUSH(g->reasoner->arena, &known, *literal);
        }
    }
    const Term *runs = eliminate(terms, &g->variables, main);
    const Term *failure =
        term_or(terms, term_not_true(terms, runs), term_and(terms, main, term_not_true(terms, aside)));
    const bool is_proved = !has_existential(runs, g->reasoner->arena) && keep_plainest(g->reasoner, &known, failure);
    *literals = is_proved ? known : *literals;
    return is_proved;
}

// Literals that are true at the witness, and that make `main` and `aside` true for some results.
static const Term *generalise(Generalisation *g, const Term *main, const Term *aside, bool is_coarse) {
    Reasoner *reasoner = g->reasoner;
    TermList path = path_at(reasoner, main, g->witness);
    solve_path(g, &path);
    Conjuncts literals = {0};
    add_literals(g, &path, &literals);
    if (is_coarse && coarsen(g, &literals, main, aside)) {
        return conjunction_of(&literals, reasoner->terms);
    }
    const Term *goal = term_and(reasoner->terms, substitute(&g->results, term_and(reasoner->terms, main, aside)),
                                reasoner_all(reasoner, &g->defined));
    const Term *failure = term_not_true(reasoner->terms, eliminate(reasoner->terms, &(TermList){0}, goal));
    if (!keep_plainest(reasoner, &literals, failure)) {
        const size_t before = literals.count;
        path = path_at(reasoner, aside, g->witness);
        add_literals(g, &path, &literals);
        if (literals.count > before) {
            keep_plainest(reasoner, &literals, failure);
        }
    }
    if (is_coarse) {
        coarsen(g, &literals, main, aside);
    }
    return conjunction_of(&literals, reasoner->terms);
}

// By the orders that each allows its operands, as bits: less, equal, greater.
static const Op comparisons[] = {TERM_FALSE,   TERM_LESS,      TERM_EQUAL,        TERM_LESS_EQUAL,
                                 TERM_GREATER, TERM_NOT_EQUAL, TERM_GREATER_EQUAL};

// What `literal` allows of the operands of `model`, in their order there. 0 if it does not compare those.
static unsigned orders_allowed(const Term *literal, const Term *model) {
    for (unsigned orders = 1; orders < COUNT_OF(comparisons) && model->count == 2; orders++) {
        if (literal->op == comparisons[orders] && literal->args[0] == model->args[0] &&
            literal->args[1] == model->args[1]) {
            return orders;
        }
        if (literal->op == comparisons[orders] && literal->args[0] == model->args[1] &&
            literal->args[1] == model->args[0]) {
            return (orders & 2U) | (orders & 1U) << 2 | orders >> 2;
        }
    }
    return 0;
}

// x \leq y \land y \neq x  is  x < y
static void merge_comparisons(Terms *terms, TermList *literals) {
    size_t kept = 0;
    FOR_EACH (literal, literals) {
        const Term **earlier = literals->items;
        while (earlier < literals->items + kept &&
               !(orders_allowed(*earlier, *earlier) & orders_allowed(*literal, *earlier))) {
            earlier++;
        }
        if (earlier == literals->items + kept) {
            literals->items[kept++] = *literal;
        } else {
            const Op op = comparisons[orders_allowed(*earlier, *earlier) & orders_allowed(*literal, *earlier)];
            *earlier = term_binary(terms, op, (*earlier)->args[0], (*earlier)->args[1]);
        }
    }
    literals->count = kept;
}

Region region_search_next(Reasoner *reasoner, const RegionSearch *sought, const TermList *pins) {
    Conjuncts main = {0};
    reasoner_add_all(reasoner, &main, &sought->main);
    Conjuncts question = {0};
    VEC_APPEND(reasoner->arena, &question, &main);
    reasoner_add_all(reasoner, &question, &sought->aside);
    reasoner_add_all(reasoner, &question, &sought->support);
    reasoner_add_all(reasoner, &question, pins ? pins : &(TermList){0});
    FOR_EACH (region, sought->found) {
        const Term *outside = term_not_true(reasoner->terms, *region);
        VEC_PUSH(reasoner->arena, &question, (Conjunct){.term = outside, .role = ROLE_TACTIC});
    }
    Verdict verdict = reasoner_ask(reasoner, &question, true);
    if (verdict.status != STATUS_COVERED) {
        return (Region){verdict.status, .reason = verdict.reason};
    }
    if (!pins) {
        const Verdict better = reasoner_ask(reasoner, &question, false);
        verdict = better.status == STATUS_COVERED ? better : verdict;
    }
    Generalisation g = {reasoner, verdict.witness, .results = {.terms = reasoner->terms, .arena = reasoner->arena}};
    const Term *aside =
        term_and(reasoner->terms, reasoner_all(reasoner, &sought->aside), reasoner_all(reasoner, &sought->follow));
    const Term *literals = generalise(&g, conjunction_of(&main, reasoner->terms), aside, sought->is_coarse);
    const Term *condition = eliminate(reasoner->terms, &g.variables, literals);
    // Solvers are poor at a negated existential, so where results are loose only those on this path are ruled out.
    VEC_PUSH(reasoner->arena, sought->found, has_existential(condition, reasoner->arena) ? literals : condition);
    Region region = {.status = STATUS_COVERED, .witness = verdict.witness};
    conjuncts_append(reasoner->terms, condition, reasoner->arena, &region.condition);
    merge_comparisons(reasoner->terms, &region.condition);
    return region;
}

bool region_search_has_found(const Reasoner *reasoner, const RegionSearch *sought, const Witness *witness) {
    FOR_EACH (region, sought->found) {
        if (frame_knows(reasoner->frame, *region) && reasoner_truth(reasoner, *region, witness) == TRUTH_TRUE) {
            return true;
        }
    }
    return false;
}
