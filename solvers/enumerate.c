// Searches in rounds, each with more samples and more steps than the last. A round tries infinite given sets, and
// then, if the template may depend on their whole extent, small finite ones.
//
// What the search finds goes to the judge like any other candidate. A search that ends without sampling or doubt has
// tried every value, which proves the template empty provided that no given set's size could matter.
#include "solvers/enumerate.h"

#include "support/tunables.h"
#include "template/build.h"
#include "zeval/completion.h"
#include "zeval/sets/sets.h"

typedef struct {
    const Type *type;
    size_t named; // the least size that holds the elements that the template names
} Given;

typedef struct {
    const Template *template;
    Terms *terms;
    Deadline deadline;
    Arena *arena;
    VEC(Given) givens;
    Map seen;
    bool has_opaque;
    bool needs_extents; // more than declarations use a given set as a whole
    bool has_sampled;
    size_t steps_left;
    Verdict verdict;
} Enumeration;

static Given *given_of(Enumeration *enumeration, const Type *type) {
    FOR_EACH (given, &enumeration->givens) {
        if (type_equal(given->type, type)) {
            return given;
        }
    }
    VEC_PUSH(enumeration->arena, &enumeration->givens, (Given){.type = type});
    return &VEC_LAST(&enumeration->givens);
}

static void read_term(Enumeration *enumeration, const Term *term, bool is_bound_only);

static void read_free_type(Enumeration *enumeration, const Type *type, bool is_bound_only) {
    for (size_t i = 0; i < type->free->branches.count; i++) {
        if (type->free->branches.items[i].payload) {
            read_term(enumeration, terms_branch_domain(enumeration->terms, type, i), is_bound_only);
        }
    }
}

// Finds the given sets, and whether the extent of one matters. It does not where the set only bounds a value from
// above, as in x \in \power S: what is true on a finite carrier is then true on an infinite one.
static void read_term(Enumeration *enumeration, const Term *term, bool is_bound_only) {
    const void *mode = is_bound_only ? enumeration : NULL;
    if (map_get_pair(&enumeration->seen, term, mode)) {
        return;
    }
    map_put_pair(enumeration->arena, &enumeration->seen, term, mode, term);
    const Type *carried = term->op == TERM_CARRIER ? term->type->element : NULL;
    if (term->op == TERM_ELEMENT) {
        Given *given = given_of(enumeration, term->type);
        given->named = term->index >= given->named ? term->index + 1 : given->named;
    } else if (carried && carried->kind == TYPE_GIVEN) {
        given_of(enumeration, carried);
        enumeration->needs_extents = enumeration->needs_extents || !is_bound_only;
    } else if (carried && carried->kind == TYPE_FREE) {
        read_free_type(enumeration, carried, is_bound_only);
    } else if (term->op == TERM_BRANCH) {
        read_free_type(enumeration, term->type, true);
    }
    const Space *space = space_of(term->op);
    if (term->op == TERM_COMPREHENSION && term_is_carrier(term)) {
        for (size_t i = 0; i < binder_count(term); i++) {
            read_term(enumeration, binder_set(term, i), is_bound_only);
        }
        return;
    }
    const bool passes_on =
        term->op == TERM_NAMED || term->op == TERM_PRODUCT || (space && !space->is_total && !space->is_surjective);
    for (size_t i = 0; i < (term->op == TERM_NAMED ? 1 : term->count); i++) {
        read_term(enumeration, term->args[i], (term->op == TERM_MEMBER && i) || (is_bound_only && passes_on));
    }
    const bool uses_carrier = term_is(term, OP_USES_CARRIER);
    enumeration->has_opaque = enumeration->has_opaque || term->op == TERM_OPAQUE;
    if (uses_carrier) {
        read_term(enumeration, term_carrier(enumeration->terms, term->type), false);
    }
}

static void read_template(Enumeration *enumeration) {
    FOR_EACH (conjunct, &enumeration->template->conjuncts) {
        read_term(enumeration, conjunct->term, false);
    }
    FOR_EACH (variable, &enumeration->template->variables) {
        if (variable->definition) {
            read_term(enumeration, variable->definition, false);
        }
    }
    // A constructor's domain limits a variable's values even if no conjunct mentions it.
    if (!enumeration->needs_extents) {
        const size_t givens = enumeration->givens.count;
        FOR_EACH (variable, &enumeration->template->variables) {
            read_term(enumeration, term_carrier(enumeration->terms, variable->symbol->type), true);
        }
        enumeration->givens.count = enumeration->needs_extents ? enumeration->givens.count : givens;
    }
    enumeration->needs_extents = enumeration->needs_extents || (enumeration->has_opaque && enumeration->givens.count);
}

static bool submit(Completion *completion) {
    Enumeration *enumeration = completion->context;
    Evaluator *e = completion->e;
    Candidate candidate = {.carriers = e->carriers};
    FOR_EACH (variable, &enumeration->template->variables) {
        // A closure came from an equation, which the judge can only confirm if it computes the same one.
        const Value *value = variable->definition ? NULL : value_of(e, variable->symbol);
        if (value && value->kind != VALUE_CLOSURE) {
            const Term *term = value_term(e->terms, value, variable->symbol->type, NULL);
            VEC_PUSH(e->arena, &candidate.assignments, (Assignment){variable->symbol, term});
        }
    }
    const Judgement judgement = judge(enumeration->template, &candidate, e->terms, e->deadline);
    if (judgement.truth == TRUTH_TRUE) {
        enumeration->verdict = (Verdict){.status = STATUS_COVERED, .witness = judgement.witness};
    }
    completion->is_partial = true;
    return true;
}

// A proof may use a definition only if the axioms allow no other value.
static bool has_loose_definition(const Template *template) {
    FOR_EACH (variable, &template->variables) {
        if (variable->definition && !variable->is_determined) {
            return true;
        }
    }
    return false;
}

static void record_proof(Enumeration *enumeration, const Completion *completion) {
    Verdict *verdict = &enumeration->verdict;
    *verdict = (Verdict){.status = STATUS_INFEASIBLE};
    FOR_EACH (conjunct, &enumeration->template->conjuncts) {
        if (conjunct->defines || map_get(&completion->culprits, conjunct)) {
            VEC_PUSH(terms_arena(enumeration->terms), &verdict->clash, *conjunct);
        }
    }
}

// Returns whether more steps or samples could find more.
static bool search_once(Enumeration *enumeration, Carriers carriers, size_t round, size_t steps) {
    Evaluator *e = evaluator_new(enumeration->terms, carriers, enumeration->deadline);
    e->random_state = round;
    Completion completion = {
        .e = e,
        .template = enumeration->template,
        .width = (size_t)TUNE_FIRST_ROUND_WIDTH << (round < TUNE_WIDENING_ROUNDS ? round : TUNE_WIDENING_ROUNDS),
        .samples = TUNE_FIRST_ROUND_SAMPLES + 2 * round,
        .first_attempt = round % 2 ? 3 : 0,
        .visit = submit,
        .context = enumeration,
    };
    admit_template(e, enumeration->template);
    limit_steps(e, steps < enumeration->steps_left ? steps : enumeration->steps_left);
    const bool is_exhausted = !complete(&completion) && !completion.is_partial && !is_spent(e);
    const bool is_general = !carriers.count && !enumeration->needs_extents && !e->has_undefined_set;
    if (is_exhausted && is_general && !has_loose_definition(enumeration->template)) {
        record_proof(enumeration, &completion);
    }
    enumeration->has_sampled = enumeration->has_sampled || e->has_inventory;
    enumeration->steps_left -= e->steps < enumeration->steps_left ? e->steps : enumeration->steps_left;
    evaluator_free(e);
    return !is_exhausted;
}

// Size 0 is for generic parameters alone. The other sets then have size 1.
static Carriers carriers_of_size(const Enumeration *enumeration, size_t size) {
    Carriers carriers = {0};
    FOR_EACH (given, &enumeration->givens) {
        const size_t own = size || (type_is_formal(given->type) && !given->named) ? size : 1;
        VEC_PUSH(enumeration->arena, &carriers, (Carrier){given->type, given->named + own - (given->named > 0)});
    }
    return carriers;
}

static bool has_parameter(const Enumeration *enumeration) {
    FOR_EACH (given, &enumeration->givens) {
        if (type_is_formal(given->type)) {
            return true;
        }
    }
    return false;
}

static bool is_over(const Enumeration *enumeration) {
    return enumeration->verdict.status != STATUS_UNKNOWN || !enumeration->steps_left ||
           deadline_passed(enumeration->deadline);
}

Verdict enumerate(const Template *template, size_t budget, Terms *terms, Deadline deadline) {
    Enumeration enumeration = {
        .template = template, .terms = terms, .deadline = deadline, .arena = arena_new(), .steps_left = budget};
    read_template(&enumeration);
    const size_t sizes = enumeration.needs_extents && enumeration.givens.count ? TUNE_ENUMERATED_CARRIER : 0;
    size_t steps = TUNE_FIRST_ROUND_STEPS + TUNE_FIRST_ROUND_STEPS_PER_CONJUNCT * template->conjuncts.count;
    bool has_more = true;
    for (size_t round = 0; has_more && !is_over(&enumeration); round++) {
        has_more = search_once(&enumeration, (Carriers){0}, round, steps);
        for (size_t size = 1; size <= sizes && !is_over(&enumeration); size++) {
            has_more = search_once(&enumeration, carriers_of_size(&enumeration, size), round, steps) || has_more;
        }
        if (sizes && has_parameter(&enumeration) && !is_over(&enumeration)) {
            has_more = search_once(&enumeration, carriers_of_size(&enumeration, 0), round, steps) || has_more;
        }
        // A search without samples would only repeat itself, so it gets its steps in few rounds.
        steps = enumeration.has_sampled ? steps + steps / 2 : TUNE_UNSAMPLED_ROUND_GROWTH * steps;
    }
    arena_free(enumeration.arena);
    Verdict verdict = enumeration.verdict;
    verdict.method = "enumeration";
    if (verdict.status == STATUS_UNKNOWN) {
        verdict.hit_deadline = deadline_passed(deadline);
        verdict.reason = verdict.hit_deadline ? "the time limit was reached" : "there is no case among small values";
    }
    return verdict;
}
