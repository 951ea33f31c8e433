// Results that an equation gives are left out. So that no equation is solved for the state or an input, these pass as
// constants that types depend on.
#include "campaign/precondition.h"

#include "solvers/reduction.h"
#include "template/build.h"

bool mentions_result(const Template *template, const Term *term) {
    FOR_EACH (symbol, &term->symbols) {
        const Variable *variable = variables_find(&template->variables, *symbol);
        if ((*symbol)->op == TERM_VARIABLE && (!variable || variable->part > PART_INPUT)) {
            return true;
        }
    }
    return false;
}

const Term *template_precondition(const Template *whole, const Conjuncts *setting, Terms *terms, Arena *arena) {
    Template template = {0};
    VEC_APPEND(arena, &template.variables, &whole->variables);
    FOR_EACH (variable, &template.variables) {
        variable->is_in_types |= variable->part <= PART_INPUT;
    }
    FOR_EACH (conjunct, &whole->conjuncts) {
        if (!conjuncts_hold(setting, conjunct->term)) {
            VEC_PUSH(arena, &template.conjuncts, *conjunct);
        }
    }
    const Template *reduced = reduce_equations(&template, terms, arena).template;
    TermList parts = {0};
    FOR_EACH (conjunct, &reduced->conjuncts) {
        if (!conjuncts_hold(setting, conjunct->term)) {
            VEC_PUSH(arena, &parts, conjunct->term);
        }
    }
    const Term *body = term_junction(terms, TERM_AND, parts.items, parts.count);
    VEC(Declared) results = {0};
    FOR_EACH (variable, &reduced->variables) {
        if (variable->part > PART_INPUT && term_mentions(body, variable->symbol)) {
            const Term *declaration = term_binary(terms, TERM_MEMBER, variable->symbol, variable->shape);
            const bool is_declared =
                conjuncts_hold(&reduced->conjuncts, declaration) && !mentions_result(whole, variable->shape);
            VEC_PUSH(arena, &results,
                     (Declared){variable->symbol,
                                is_declared ? variable->shape : term_carrier(terms, variable->symbol->type)});
        }
    }
    return results.count ? term_binder(terms, TERM_EXISTS, results.items, results.count, term_truth(terms, true), body)
                         : body;
}
