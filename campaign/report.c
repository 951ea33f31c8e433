// Turns the trees and their records into a suite.
#include "campaign/glossary.h"
#include "campaign/review.h"
#include "campaign/standing.h"

typedef struct {
    const Campaign *campaign;
    Suite *suite;
    Arena *arena;
    Scribe *scribe;
    Formulas assumed; // by every case of the target at hand
} Report;

// The named schemas among the branches that a class takes, each once. One that holds another of them is left out.
static Strings branch_names(const Tree *tree, const Class *class, Arena *arena) {
    Map outer = {0};
    FOR_EACH (id, &class->disjuncts) {
        const WrittenDisjunct *branch = tree->disjuncts.items[*id];
        for (const WrittenDisjunct *above = branch->within; branch->schema && above; above = above->within) {
            map_add(arena, &outer, above);
        }
    }
    Strings names = {0};
    Map seen = {0};
    FOR_EACH (id, &class->disjuncts) {
        const WrittenDisjunct *branch = tree->disjuncts.items[*id];
        if (branch->schema && !map_get(&outer, branch) && !map_get_name(&seen, branch->schema)) {
            map_put_name(arena, &seen, branch->schema, branch);
            VEC_PUSH(arena, &names, branch->schema);
        }
    }
    return names;
}

static const Case *marked_case(const Report *r, const Target *target, const Case *example) {
    const bool is_apart = example && target->kind == TARGET_OPERATION && !choice_serves(&r->campaign->choice, example);
    if (!example || (!is_apart && !r->assumed.count)) {
        return example;
    }
    Case *marked = arena_copy(r->arena, example, 1, sizeof *example);
    marked->has_own_constants = is_apart;
    marked->assumed = (Formulas){0};
    VEC_APPEND(r->arena, &marked->assumed, &example->assumed);
    VEC_APPEND(r->arena, &marked->assumed, &r->assumed);
    return marked;
}

static Formulas assumed_axioms(const Report *r, const Target *target, Arena *scratch) {
    Formulas formulas = {0};
    if (r->campaign->axioms.unsettled.count) {
        const Template *whole = class_template(target->tree, target->tree->root, NULL, scratch);
        const Conjuncts assumed = axioms_assumed(r->campaign, whole, scratch);
        FOR_EACH (axiom, &assumed) {
            VEC_PUSH(r->arena, &formulas, scribe_formula(r->scribe, axiom->term));
        }
    }
    return formulas;
}

static void add_class(const Report *r, Target *target, const Class *class) {
    const bool shows_children = !target->blocking_axioms;
    SuiteClass row = {
        .operation = target->name->name,
        .name = target->kind == TARGET_OPERATION || class->parent ? class->name : target->name->name,
        .parent = class->parent ? class->parent->name : NULL,
        .tactic = class->parent ? class->tactic : NULL,
        .subject = class->subject ? scribe_formula(r->scribe, class->subject) : (Formula){{0}},
        .schemas = branch_names(target->tree, class, r->arena),
        .is_leaf = !class->children.count || !shows_children,
        .outcome = standing_outcome(r->campaign, target, class),
    };
    FOR_EACH (term, &class->predicate) {
        VEC_PUSH(r->arena, &row.predicate, scribe_formula(r->scribe, *term));
    }
    row.outcome.example = marked_case(r, target, row.outcome.example);
    VEC_PUSH(r->arena, &r->suite->classes, row);
    for (size_t i = 0; shows_children && i < class->children.count; i++) {
        add_class(r, target, class->children.items[i]);
    }
}

Suite *campaign_blank_suite(const Campaign *campaign, SuiteKind kind, Arena *arena) {
    Suite *suite = NEW(arena, Suite);
    *suite = (Suite){.kind = kind, .files = campaign->options.files};
    const atomic_bool *interrupted = campaign->options.deadline.interrupted;
    if (campaign->is_cut_short) {
        suite->cut = interrupted && *interrupted ? CUT_INTERRUPT : CUT_TIME_LIMIT;
    } else if (campaign->hit_deadline) {
        suite->cut = CUT_TIMEOUT;
    }
    return suite;
}

const Suite *campaign_report(Campaign *campaign, SuiteKind kind, Arena *arena, Diagnostics *diagnostics) {
    Suite *suite = campaign_blank_suite(campaign, kind, arena);
    suite->constants = campaign->choice.entries;
    VEC_APPEND(arena, &suite->left_out, &campaign->left_out);
    Report report = {campaign, suite, arena, scribe_new(campaign->theory, arena), {0}};
    Arena *scratch = arena_new();
    FOR_EACH (target, &campaign->targets) {
        scribe_begin(report.scribe, terms_new(scratch, theory_terms(campaign->theory)));
        report.assumed = assumed_axioms(&report, *target, scratch);
        add_class(&report, *target, (*target)->tree->root);
        arena_clear(scratch);
    }
    arena_free(scratch);
    suite->glossary = glossary_compile(campaign, suite, arena);
    review_axioms(campaign, suite, arena, diagnostics);
    if (kind == SUITE_TESTS) {
        review_operations(campaign, suite, arena, diagnostics);
    }
    solvers_report_troubles(campaign->solvers, diagnostics);
    return suite;
}
