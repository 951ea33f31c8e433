// Pairs the operations by name, brings both versions into one theory, and reports what differs in a pair's signatures
// before its behaviours are compared.
#include "verify/diff/diff.h"

#include <assert.h>
#include <stdlib.h>

#include "campaign/constants/settings.h"
#include "campaign/constants/vacuity.h"
#include "campaign/pattern.h"
#include "export/legible.h"
#include "template/build.h"
#include "template/code.h"
#include "template/logic/conjuncts.h"
#include "template/operations.h"
#include "verify/diff/axiom_diff.h"
#include "verify/diff/behaviour_diff.h"
#include "verify/diff/parameters.h"
#include "verify/prove/ranks.h"

// One of the two may be missing.
typedef struct {
    const Global *names[VERSION_COUNT];
    const Schema *schemas[VERSION_COUNT];
    const Term *unseen[VERSION_COUNT]; // see code_unseen
} OperationPair;

typedef struct {
    Campaign *campaigns[VERSION_COUNT];
    const DiffOptions *options;
    Arena *arena;
    VEC(OperationPair) pairs;
    MergedVersions merged;
    Reasoner reasoner;
    Conjuncts settings;
} Diff;

// The operations and initialisations. `wholes` gets those that are no part of another.
static Globals comparable_schemas(const Theory *theory, Globals *wholes, Arena *arena) {
    const Operations operations = theory_operations(theory, arena);
    bool is_code = false; // whose f_Finish would pass for an initialisation
    FOR_EACH (operation, &operations) {
        is_code |= code_is_function(theory, operation->name->name);
    }
    Globals all = is_code ? (Globals){0} : theory_initialisations(theory, arena);
    VEC_APPEND(arena, wholes, &all);
    FOR_EACH (operation, &operations) {
        VEC_PUSH(arena, &all, operation->name);
        if (!operation->part_of) {
            VEC_PUSH(arena, wholes, operation->name);
        }
    }
    return all;
}

static bool keep_matching(Diff *d, Diagnostics *diagnostics) {
    bool *is_chosen = NEW_ARRAY(d->arena, bool, d->pairs.count);
    FOR_EACH (text, &d->options->patterns) {
        const Pattern *pattern = pattern_new(*text, "--op", d->arena, diagnostics);
        bool has_matched = false;
        for (size_t i = 0; pattern && i < d->pairs.count; i++) {
            const Global *const *names = d->pairs.items[i].names;
            const bool matches = pattern_matches(pattern, names[names[VERSION_NEW] != NULL]->name);
            is_chosen[i] |= matches;
            has_matched |= matches;
        }
        if (pattern && !has_matched) {
            report_error(diagnostics, (Span){0}, "--op '%s' matches no operation of either version", *text);
        }
        if (!has_matched) {
            return false;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < d->pairs.count; i++) {
        d->pairs.items[kept] = d->pairs.items[i];
        kept += is_chosen[i];
    }
    d->pairs.count = kept;
    return true;
}

// Two specifications of one operation each are compared whatever those are called.
static bool pair_operations(Diff *d, Diagnostics *diagnostics) {
    Globals all[VERSION_COUNT];
    Globals wholes[VERSION_COUNT] = {0};
    for (Version version = 0; version < VERSION_COUNT; version++) {
        all[version] = comparable_schemas(campaign_theory(d->campaigns[version]), &wholes[version], d->arena);
        if (!all[version].count) {
            report_error(diagnostics, (Span){0}, "%s has no operation to compare",
                         VEC_LAST(&campaign_options(d->campaigns[version])->files));
            return false;
        }
    }
    const bool has_patterns = d->options->patterns.count > 0;
    for (Version version = VERSION_COUNT; version-- > 0;) {
        FOR_EACH (name, &all[version]) {
            OperationPair pair = {.names = {globals_find(&all[VERSION_OLD], (*name)->name),
                                            globals_find(&all[VERSION_NEW], (*name)->name)}};
            const bool is_whole = globals_find(&wholes[0], (*name)->name) || globals_find(&wholes[1], (*name)->name);
            if ((has_patterns || is_whole) && (version == VERSION_NEW || !pair.names[VERSION_NEW])) {
                VEC_PUSH(d->arena, &d->pairs, pair);
            }
        }
    }
    OperationPair *pairs = d->pairs.items;
    if (!has_patterns && d->pairs.count == 2 && !pairs[0].names[VERSION_OLD] && !pairs[1].names[VERSION_NEW]) {
        pairs[0].names[VERSION_OLD] = pairs[1].names[VERSION_OLD];
        d->pairs.count = 1;
    }
    return !has_patterns || keep_matching(d, diagnostics);
}

static void flatten_version(Diff *d, Version version) {
    Campaign *campaign = d->campaigns[version];
    FOR_EACH (pair, &d->pairs) {
        if (pair->names[version]) {
            pair->schemas[version] = target_new(campaign, pair->names[version], TARGET_OPERATION)->tree->operation;
            pair->unseen[version] = code_unseen(campaign_theory(campaign), pair->schemas[version]);
            vacuity_check_axioms_of(campaign, pair->schemas[version]);
        }
    }
}

// The name as it is typed.
static const char *shown(const Diff *d, const Term *symbol) {
    return renderer_formula(d->reasoner.renderer, symbol).in[MARKUP_UNICODE];
}

// A difference that no input shows, with any case of the version that has more.
static void add_structural(Diff *d, Version version, const Schema *schema, Change change, const char *remark,
                           OperationDiff *operation_diff) {
    Reasoner own = reasoner_in(&d->reasoner, joint_own_theory(d->merged.joint, version));
    Reasoner *reasoner = &own;
    const Term *predicate = theory_plain(reasoner->theory, schema->predicate);
    reasoner_begin(reasoner, schema->name, &schema->variables);
    reasoner_impose(reasoner, &d->settings, predicate, &schema->variables);
    const Verdict verdict = reasoner_try(reasoner, schema->predicate, false);
    Difference difference = {change, .remark = remark};
    if (verdict.status == STATUS_COVERED) {
        const OperationCall call = call_of(&schema->variables, predicate, d->arena);
        difference.runs[version] = reasoner_case(reasoner, &call, verdict.witness);
    }
    d->reasoner.questions = own.questions;
    VEC_PUSH(d->arena, &operation_diff->differences, difference);
}

static Change change_for(Version owner) {
    return owner == VERSION_NEW ? CHANGE_ADDED : CHANGE_REMOVED;
}

// False if a variable has changed its type, so that the behaviours cannot be compared.
static bool compare_signatures(Diff *d, const Schema *const schemas[VERSION_COUNT], bool are_functions,
                               OperationDiff *operation_diff) {
    bool is_comparable = true;
    for (Version version = VERSION_COUNT; version-- > 0;) {
        FOR_EACH (variable, &schemas[version]->variables) {
            const Variable *twin = variables_find(&schemas[!version]->variables, variable->symbol);
            if (twin && (!are_functions || ranks_agree(twin->symbol->type, variable->shape, twin->shape))) {
                continue;
            }
            const bool has_namesake = variables_named(&schemas[!version]->variables, variable->symbol->name);
            const char *name = shown(d, variable->symbol);
            const char *remark = string_format(d->arena, "only the %s version has %s", version_word(version), name);
            if (has_namesake && version == VERSION_NEW) {
                remark = string_format(d->arena, "%s has another type", name);
                add_structural(d, version, schemas[version], CHANGE_CHANGED, remark, operation_diff);
                is_comparable = false;
            } else if (!has_namesake && variable->part >= PART_AFTER) {
                add_structural(d, version, schemas[version], change_for(version), remark, operation_diff);
            } else if (!has_namesake) {
                VEC_PUSH(d->arena, &operation_diff->notes, remark);
            }
        }
    }
    return is_comparable;
}

static int compare_differences(const void *a, const void *b) {
    const Difference *left = *(const Difference *const *)a;
    const Difference *right = *(const Difference *const *)b;
    return left->change != right->change ? (int)left->change - (int)right->change : (left > right) - (left < right);
}

static void sort_by_change(OperationDiff *operation_diff, Arena *arena) {
    const size_t count = operation_diff->differences.count;
    const Difference *found = arena_copy(arena, operation_diff->differences.items, count, sizeof *found);
    const Difference **order = NEW_ARRAY(arena, const Difference *, count);
    for (size_t i = 0; i < count; i++) {
        order[i] = &found[i];
    }
    qsort(order, count, sizeof *order, compare_differences);
    for (size_t i = 0; i < count; i++) {
        operation_diff->differences.items[i] = *order[i];
    }
}

static void compare_behaviours(Diff *d, const Schema *old, const Schema *new, const Term *unseen,
                               OperationDiff *operation_diff) {
    Reasoner *reasoner = &d->reasoner;
    Pairing pairing = pairing_new(reasoner, old, new);
    const Term *const predicates[] = {pairing.sides[0].call.predicate, pairing.sides[1].call.predicate};
    const Term *both = term_binary(reasoner->terms, TERM_IFF, predicates[0], predicates[1]);
    Conjuncts imposed = {0};
    VEC_APPEND(d->arena, &imposed, &d->settings);
    VEC_APPEND(d->arena, &imposed, &d->merged.agreements);
    reasoner_impose(reasoner, &imposed, both, &pairing.known);
    for (Version version = 0; version < VERSION_COUNT; version++) {
        conjuncts_append(reasoner->terms, term_not_true(reasoner->terms, unseen), d->arena,
                         &pairing.sides[version].guards);
    }
    diff_behaviours(&pairing, d->options->criterion, operation_diff);
    if (unseen->op != TERM_FALSE && reasoner_try(reasoner, unseen, true).status != STATUS_INFEASIBLE) {
        if (!operation_diff->doubt && !operation_diff->differences.count) {
            VEC_PUSH(d->arena, &operation_diff->notes, "the versions agree on all other inputs");
        }
        operation_diff->doubt = operation_diff->doubt ? operation_diff->doubt : code_unseen_reason;
    }
    const char *vacuity = NULL;
    if (!operation_diff->differences.count && !operation_diff->doubt) {
        const Term *runs = term_or(reasoner->terms, predicates[0], predicates[1]);
        vacuity = reasoner_vacuity(reasoner, runs, both, "no state and inputs let either version run");
    }
    compare_axioms(&d->merged, &pairing, &d->settings, operation_diff);
    if (!operation_diff->differences.count && !operation_diff->doubt) {
        operation_diff->doubt = vacuity;
    }
    if (operation_diff->differences.count) {
        sort_by_change(operation_diff, d->arena);
    }
}

// What is found goes straight into `operation_diff`, where it stays if the comparison is abandoned.
static void compare_pair(Diff *d, const OperationPair *pair, OperationDiff *operation_diff) {
    const Schema *schemas[VERSION_COUNT] = {0};
    for (Version version = VERSION_COUNT; version-- > 0;) {
        schemas[version] =
            pair->schemas[version] ? joint_schema(d->merged.joint, version, pair->schemas[version]) : NULL;
    }
    const Version owner = schemas[VERSION_NEW] ? VERSION_NEW : VERSION_OLD;
    if (!schemas[VERSION_OLD] || !schemas[VERSION_NEW]) {
        const char *remark = string_format(d->arena, "only the %s version has this operation", version_word(owner));
        assert(schemas[owner]);
        add_structural(d, owner, schemas[owner], change_for(owner), remark, operation_diff);
        return;
    }
    if (!string_equal(pair->names[VERSION_OLD]->name, operation_diff->operation)) {
        VEC_PUSH(d->arena, &operation_diff->notes,
                 string_format(d->arena, "the old version calls it %s", pair->names[VERSION_OLD]->name));
    }
    const Term *unseen = joint_term(d->merged.joint, VERSION_OLD, pair->unseen[VERSION_OLD]);
    Substitution renaming = {.terms = d->reasoner.terms, .arena = d->arena};
    if (d->options->matches_by_position && parameters_match(schemas, &renaming)) {
        unseen = substitute(&renaming, unseen);
        VEC_PUSH(d->arena, &operation_diff->notes, "the parameters are matched by position, and have their new names");
    }
    const bool are_functions =
        code_is_function(campaign_theory(d->campaigns[VERSION_OLD]), pair->names[VERSION_OLD]->name) &&
        code_is_function(campaign_theory(d->campaigns[VERSION_NEW]), operation_diff->operation);
    if (are_functions) {
        parameters_complete(schemas, d->reasoner.terms, d->arena);
    }
    unseen = term_or(d->reasoner.terms, unseen, joint_term(d->merged.joint, VERSION_NEW, pair->unseen[VERSION_NEW]));
    if (!compare_signatures(d, schemas, are_functions, operation_diff)) {
        operation_diff->doubt = "variables of different types cannot be compared";
    } else {
        compare_behaviours(d, schemas[VERSION_OLD], schemas[VERSION_NEW], unseen, operation_diff);
    }
}

static void join_settings(Diff *d, Version version) {
    FOR_EACH (setting, campaign_settings(d->campaigns[version])) {
        Conjunct copy = *setting;
        copy.term = joint_term(d->merged.joint, version, setting->term);
        VEC_PUSH(d->arena, &d->settings, copy);
    }
}

// As they were typed, or NULL if there is none.
static const char *narrowing_options(const CampaignOptions *options, Arena *arena) {
    Strings words = {0};
    FOR_EACH (setting, &options->settings) {
        VEC_PUSH(arena, &words, string_format(arena, "--set %s", legible(arena, *setting)));
    }
    FOR_EACH (assumption, &options->assumptions) {
        VEC_PUSH(arena, &words, string_format(arena, "--assume %s", *assumption));
    }
    if (options->int_range) {
        VEC_PUSH(arena, &words, string_format(arena, "--int-range %s", options->int_range));
    }
    return words.count ? string_join(arena, &words, " ") : NULL;
}

static void flatten_versions(void *context) {
    flatten_version(context, VERSION_OLD);
    flatten_version(context, VERSION_NEW);
}

// Brings both versions into one theory.
static void join_versions(void *context) {
    Diff *d = context;
    d->merged = constants_merge(d->campaigns, d->arena);
    join_settings(d, VERSION_NEW);
    join_settings(d, VERSION_OLD);
}

typedef struct {
    Diff *diff;
    const OperationPair *pair;
    OperationDiff operation_diff;
} PairComparison;

static void compare(void *context) {
    PairComparison *c = context;
    compare_pair(c->diff, c->pair, &c->operation_diff);
}

const Comparison *diff_versions(Campaign *old, Campaign *new, const DiffOptions *options, Diagnostics *diagnostics) {
    Diff d = {{old, new}, options, .arena = campaign_arena(new)};
    if (!pair_operations(&d, diagnostics)) {
        return NULL;
    }
    const bool is_flat = campaign_attempt(new, flatten_versions, &d);
    Comparison *comparison = NEW(d.arena, Comparison);
    comparison->within = narrowing_options(campaign_options(new), d.arena);
    for (Version version = 0; is_flat && version < VERSION_COUNT; version++) {
        comparison->has_inconsistent_axioms |= campaign_report_axioms(d.campaigns[version], diagnostics);
    }
    const bool is_joined = is_flat && !comparison->has_inconsistent_axioms && campaign_attempt(new, join_versions, &d);
    d.reasoner = reasoner_open(new, is_joined ? joint_theory(d.merged.joint) : campaign_theory(new));
    renderer_begin(d.reasoner.renderer, d.reasoner.terms);
    VEC_APPEND(d.arena, &comparison->files, &campaign_options(old)->files);
    VEC_APPEND(d.arena, &comparison->files, &campaign_options(new)->files);
    FOR_EACH (pair, &d.pairs) {
        reasoner_report_progress(&d.reasoner, "operations", comparison->operations.count, d.pairs.count);
        PairComparison comparing = {&d, pair, {.operation = pair->names[pair->names[VERSION_NEW] != NULL]->name}};
        if (comparison->has_inconsistent_axioms) {
            comparing.operation_diff.doubt = vacuity_of_specification;
        } else if (!is_joined || !campaign_attempt(new, compare, &comparing)) {
            comparing.operation_diff.doubt = campaign_reason_undecided(new);
        }
        VEC_PUSH(d.arena, &comparison->operations, comparing.operation_diff);
    }
    comparison->cut = reasoner_close(&d.reasoner, diagnostics);
    return comparison;
}
