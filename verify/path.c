// Walks down with what is wanted of each part. Where any one operand would do, it takes the first that does.
#include "verify/path.h"

#include "tactics/disjuncts/conditional.h"
#include "template/build.h"
#include "template/logic/walk.h"

typedef enum { WANT_TRUE, WANT_FALSE, WANT_NOT_TRUE } WantedTruth;

typedef struct {
    const Reasoner *reasoner;
    Terms *terms;
    const Witness *witness;
    Arena *scratch;
    Map truths;
    Map visited[WANT_NOT_TRUE + 1];
    Map emitted;
    TermList literals;
} PathWalk;

static void follow(PathWalk *walk, const Term *predicate, WantedTruth want);

static Truth truth_of(PathWalk *walk, const Term *predicate) {
    static const Truth truths[] = {TRUTH_FALSE, TRUTH_TRUE, TRUTH_UNDEFINED, TRUTH_UNKNOWN};
    const Truth *truth = map_get(&walk->truths, predicate);
    if (!truth) {
        truth = &truths[reasoner_truth(walk->reasoner, predicate, walk->witness)];
        map_put(walk->scratch, &walk->truths, predicate, truth);
    }
    return *truth;
}

static void emit(PathWalk *walk, const Term *predicate, WantedTruth want) {
    const Term *literal = want == WANT_TRUE    ? predicate
                          : want == WANT_FALSE ? term_not(walk->terms, predicate)
                                               : term_not_true(walk->terms, predicate);
    if (literal->op != TERM_TRUE && map_add(walk->scratch, &walk->emitted, literal)) {
        VEC_PUSH(walk->reasoner->arena, &walk->literals, literal);
    }
}

// Such as x \notin \dom f: a predicate that leaves `term` without a value although its operands have one, or NULL.
static const Term *outside_domain(Terms *terms, const Term *term) {
    if (term->op == TERM_APPLY) {
        return term_binary(terms, TERM_NOT_MEMBER, term->args[1], term_unary(terms, TERM_DOMAIN, term->args[0]));
    }
    if (term_is(term, OP_DIVISION)) {
        return term_binary(terms, TERM_EQUAL, term->args[1], term_number(terms, integer_of(0)));
    }
    if (term_is(term, OP_NEEDS_ITEM)) {
        return term_binary(terms, TERM_EQUAL, term->args[0],
                           term_display(terms, TERM_SEQUENCE, term->args[0]->type, NULL, 0));
    }
    return NULL;
}

// A predicate that is true here, and wherever it is, leaves `atom` without a value.
static const Term *cause_of_undefinedness(PathWalk *walk, const Term *atom) {
    TermWalk parts = {.arena = walk->scratch};
    FOR_EACH_SUBTERM (part, &parts, atom) {
        const Term *cause = part->is_total ? NULL : outside_domain(walk->terms, part);
        if (cause && truth_of(walk, cause) == TRUTH_TRUE) {
            return cause;
        }
        if (part->is_total || term_is_binder(part) || part->op == TERM_IF) {
            walk_skip(&parts);
        }
    }
    return NULL;
}

static void follow_atom(PathWalk *walk, const Term *atom, WantedTruth want) {
    const TermList conditionals = term_is(atom, OP_PROPOSITION) ? conditionals_of(atom, walk->scratch) : (TermList){0};
    const Term *condition = conditionals.count ? conditionals.items[0]->args[0] : NULL;
    const Truth truth = condition ? truth_of(walk, condition) : TRUTH_UNKNOWN;
    if (truth == TRUTH_TRUE || truth == TRUTH_FALSE) {
        follow(walk, condition, truth == TRUTH_TRUE ? WANT_TRUE : WANT_FALSE);
        follow(walk, conditionals_resolve(walk->terms, atom, condition, truth == TRUTH_TRUE), want);
        return;
    }
    const Term *cause = want == WANT_NOT_TRUE ? cause_of_undefinedness(walk, atom) : NULL;
    emit(walk, cause ? cause : atom, cause ? WANT_TRUE : want);
}

static bool follow_one(PathWalk *walk, const Term *junction, Truth truth, WantedTruth want) {
    for (size_t i = 0; i < junction->count; i++) {
        if (truth_of(walk, junction->args[i]) == truth) {
            follow(walk, junction->args[i], want);
            return true;
        }
    }
    return false;
}

static bool follow_junction(PathWalk *walk, const Term *junction, WantedTruth want) {
    if ((junction->op == TERM_AND) == (want == WANT_TRUE)) {
        for (size_t i = 0; i < junction->count; i++) {
            follow(walk, junction->args[i], want);
        }
        return true;
    }
    return want == WANT_NOT_TRUE ? follow_one(walk, junction, TRUTH_UNDEFINED, want)
                                 : follow_one(walk, junction, want == WANT_TRUE ? TRUTH_TRUE : TRUTH_FALSE, want);
}

// False if the predicate must stay whole.
static bool follow_connective(PathWalk *walk, const Term *predicate, WantedTruth want) {
    const Term *const *args = predicate->args;
    if (term_is(predicate, OP_JUNCTION)) {
        return follow_junction(walk, predicate, want);
    }
    if (predicate->op == TERM_IMPLIES) {
        follow(walk, term_or(walk->terms, term_not(walk->terms, args[0]), args[1]), want);
        return true;
    }
    if (want == WANT_NOT_TRUE) {
        return false;
    }
    if (predicate->op == TERM_IFF) {
        const Truth left = truth_of(walk, args[0]);
        if (left != TRUTH_UNKNOWN) {
            follow(walk, args[0], left == TRUTH_TRUE ? WANT_TRUE : WANT_FALSE);
            follow(walk, args[1], (left == TRUTH_TRUE) == (want == WANT_TRUE) ? WANT_TRUE : WANT_FALSE);
        }
        return left != TRUTH_UNKNOWN;
    }
    follow(walk, args[0], want == WANT_FALSE ? WANT_TRUE : predicate->op == TERM_NOT ? WANT_FALSE : WANT_NOT_TRUE);
    return true;
}

static void follow(PathWalk *walk, const Term *predicate, WantedTruth want) {
    if (want == WANT_NOT_TRUE && (predicate->is_total || truth_of(walk, predicate) == TRUTH_FALSE)) {
        want = WANT_FALSE;
    }
    if (!map_add(walk->scratch, &walk->visited[want], predicate)) {
        return;
    }
    if (!term_is(predicate, OP_CONNECTIVE)) {
        follow_atom(walk, predicate, want);
    } else if (!follow_connective(walk, predicate, want)) {
        emit(walk, predicate, want);
    }
}

TermList path_at(const Reasoner *reasoner, const Term *predicate, const Witness *witness) {
    PathWalk walk = {reasoner, reasoner->terms, witness, .scratch = arena_new()};
    follow(&walk, predicate, WANT_TRUE);
    arena_free(walk.scratch);
    return walk.literals;
}
