// A generic constant is a function of the sets that it is given, and not of how they are written. Each instance is a
// constant of its own. Two whose parameters differ only in names are one, and any other two get the axiom
//
//     A = B \implies c[A] = c[B]
#include "template/lower/lowering.h"

#include "template/build.h"
#include "template/logic/rewrite.h"

static const Term *without_names(Rewriter *rewriter, const Term *term) {
    return term->op == TERM_NAMED ? term_rewrite(rewriter, term->args[0]) : rewrite_operands(rewriter, term);
}

const Term *instance_identity(Theory *theory, const char *name, const Term *const *sets, size_t count) {
    Rewriter rewriter = {theory->terms, arena_new(), .rule = without_names};
    const Term *identity = term_rewrite(
        &rewriter, term_intern(theory->terms, &(Term){.op = TERM_OPAQUE, .name = name, .args = sets, .count = count}));
    arena_free(rewriter.arena);
    return identity;
}

const Term *instance_family(Terms *terms, const char *name, const Term *const *sets, size_t count) {
    const Term **wholes = NEW_ARRAY(terms_arena(terms), const Term *, count);
    for (size_t i = 0; i < count; i++) {
        wholes[i] = term_display(terms, TERM_SET, sets[i]->type, NULL, 0);
    }
    return term_intern(terms, &(Term){.op = TERM_OPAQUE, .name = name, .args = wholes, .count = count});
}

// The order of the two is that of their parameters' hashes, so that it does not depend on which was met first.
static void add_congruence(Theory *theory, const Term *a, const Term *b) {
    Terms *terms = theory->terms;
    const TermList left = theory_constant_parameters(theory, a);
    const TermList right = theory_constant_parameters(theory, b);
    const Term *same_sets = term_truth(terms, true);
    for (size_t i = 0; i < left.count; i++) {
        if (same_sets->op == TERM_TRUE && left.items[i]->hash > right.items[i]->hash) {
            add_congruence(theory, b, a);
            return;
        }
        if (left.items[i] != right.items[i]) {
            same_sets = term_and(terms, same_sets, term_binary(terms, TERM_EQUAL, left.items[i], right.items[i]));
        }
    }
    const Term *axiom = term_or(terms, term_not_true(terms, same_sets), term_binary(terms, TERM_EQUAL, a, b));
    const Span span = theory->generic_boxes.items[a->index - 1]->instance.paragraph->span;
    axioms_add_instance(theory, &(Variables){0}, marked(theory, (Mark){.kind = MARK_WRITTEN, .span = span}, axiom));
}

static bool box_determines(const Theory *theory, const Variable *instance) {
    return instance->is_determined && !axioms_pin_instance(theory->axioms, instance->symbol);
}

// Two that their box determines need no axiom.
void relate_instances(Theory *theory) {
    const Variables *constants = &theory_axioms(theory)->variables;
    for (; theory->related < constants->count; theory->related++) {
        const Variable constant = constants->items[theory->related];
        const TermList sets = theory_constant_parameters(theory, constant.symbol);
        if (!sets.count) {
            continue;
        }
        const Term *family = instance_family(theory->terms, constant.symbol->name, sets.items, sets.count);
        Variables *siblings = map_get(&theory->families, family);
        if (!siblings) {
            siblings = NEW(theory->arena, Variables);
            map_put(theory->arena, &theory->families, family, siblings);
        }
        FOR_EACH (sibling, siblings) {
            if (!box_determines(theory, &constant) || !box_determines(theory, sibling)) {
                add_congruence(theory, sibling->symbol, constant.symbol);
            }
        }
        VEC_PUSH(theory->arena, siblings, constant);
    }
    axioms_settle(theory->axioms);
}
