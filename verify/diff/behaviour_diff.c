// The versions differ at an input if one, the *source*, allows results there that the other does not. Either the other
// has no results at all, or in some group it has different ones. Each of those is a search for regions. A region search
// runs only if the plain question, which needs no precondition, was not proved empty: first from the cases of both
// suites that the other version rejects, and then until the solvers prove that nothing is left.
#include "verify/diff/behaviour_diff.h"

#include "support/tunables.h"
#include "tactics/disjuncts/elimination.h"
#include "template/build.h"
#include "template/logic/conjuncts.h"
#include "verify/diff/samples.h"
#include "verify/regions.h"

typedef struct {
    Version source;
    const ResultGroup *group; // NULL where the other version has no results
    RegionSearch sought;
    const char *doubt;
} DifferenceSearch;

typedef struct {
    Pairing *pairing;
    Reasoner *reasoner;
    OperationDiff *operation_diff;
    VEC(DifferenceSearch) searches;
    Map reported;        // (condition, what holds the regions of its search)
    TermList conditions; // of the differences so far
    size_t regions;
    size_t limit;
    SampleLimit sample_limit;
} DiffRun;

static TermList renamed(const DiffRun *q, Version version, TermList predicates) {
    TermList result = {0};
    FOR_EACH (predicate, &predicates) {
        VEC_PUSH(q->reasoner->arena, &result, substitute(&q->pairing->sides[version].renaming, *predicate));
    }
    return result;
}

static void append(const DiffRun *q, TermList *list, TermList more) {
    VEC_APPEND(q->reasoner->arena, list, &more);
}

static TermList whole_of(const DiffRun *q, Version version) {
    TermList whole = renamed(q, version, pairing_effects(q->pairing, version, NULL));
    append(q, &whole, q->pairing->sides[version].guards);
    return whole;
}

// What the other version demands of a group's shared results, or without a group of the inputs, and the source does
// not.
static const Term *further_demands(const DiffRun *q, Version source, const ResultGroup *group) {
    const PairedVersion *other = &q->pairing->sides[!source];
    const TermList own = group ? pairing_effects(q->pairing, source, group) : q->pairing->sides[source].guards;
    const TermList all = group ? pairing_effects(q->pairing, !source, group) : other->guards;
    const Term *demands = reasoner_all(q->reasoner, &all);
    TermList parts = {0};
    conjuncts_append(q->reasoner->terms,
                     other->lone.count ? eliminate(q->reasoner->terms, &other->lone, demands) : demands,
                     q->reasoner->arena, &parts);
    Map known = {0};
    FOR_EACH (conjunct, &own) {
        map_add(q->reasoner->arena, &known, *conjunct);
    }
    FOR_EACH (part, &parts) {
        *part = map_get(&known, *part) ? term_truth(q->reasoner->terms, true) : *part;
    }
    return reasoner_all(q->reasoner, &parts);
}

// That the other version rejects the source's results.
static const Term *rejection(const DiffRun *q, Version source, const ResultGroup *group) {
    return term_not_true(q->reasoner->terms,
                         substitute(&q->pairing->sides[source].renaming, further_demands(q, source, group)));
}

static bool may_reject(const DiffRun *q, Version source, const ResultGroup *group) {
    const Term *rejected = rejection(q, source, group);
    if (rejected->op == TERM_FALSE) {
        return false;
    }
    const TermList whole = whole_of(q, source);
    const Term *question = term_and(q->reasoner->terms, reasoner_all(q->reasoner, &whole), rejected);
    return reasoner_try(q->reasoner, question, true).status != STATUS_INFEASIBLE;
}

// Where a version has results for a group.
static const Term *precondition(const DiffRun *q, Version version, const ResultGroup *group) {
    TermList results = {0};
    FOR_EACH (result, &q->pairing->sides[version].results) {
        VEC_PUSH(q->reasoner->arena, &results, result->symbol);
    }
    const TermList effects = pairing_effects(q->pairing, version, group);
    return eliminate(q->reasoner->terms, &results, reasoner_all(q->reasoner, &effects));
}

// Adds that a version runs. Only its paths through `focus` tell regions apart.
static void add_run(const DiffRun *q, Version version, const ResultGroup *focus, RegionSearch *sought) {
    append(q, &sought->main, q->pairing->sides[version].guards);
    FOR_EACH (group, &q->pairing->groups) {
        append(q, group == focus ? &sought->main : &sought->support,
               renamed(q, version, pairing_effects(q->pairing, version, group)));
        if (group != focus) {
            VEC_PUSH(q->reasoner->arena, &sought->follow, precondition(q, version, group));
        }
    }
}

static void add_change_search(DiffRun *q, Version source, const ResultGroup *group, TermList *found) {
    Terms *terms = q->reasoner->terms;
    DifferenceSearch search = {source, group, .sought = {.found = found}};
    add_run(q, VERSION_OLD, group, &search.sought);
    add_run(q, VERSION_NEW, group, &search.sought);
    const Term *unequal = term_truth(terms, false);
    FOR_EACH (result, &group->results) {
        const Term *old = substitute(&q->pairing->sides[VERSION_OLD].renaming, *result);
        unequal = term_or(terms, unequal, term_binary(terms, TERM_NOT_EQUAL, old, *result));
    }
    VEC_PUSH(q->reasoner->arena, &search.sought.main, unequal);
    VEC_PUSH(q->reasoner->arena, &search.sought.aside, rejection(q, source, group));
    VEC_PUSH(q->reasoner->arena, &q->searches, search);
}

// The other version has no results where it has none for one of the `suspect` groups, or where a guard fails.
static void add_domain_search(DiffRun *q, Version source, const Map *suspects) {
    Terms *terms = q->reasoner->terms;
    DifferenceSearch search = {source, NULL, .sought = {.found = NEW(q->reasoner->arena, TermList)}};
    add_run(q, source, q->pairing->groups.count == 1 ? q->pairing->groups.items : NULL, &search.sought);
    const Term *runs = further_demands(q, source, NULL);
    FOR_EACH (group, &q->pairing->groups) {
        runs = map_get(suspects, group) ? term_and(terms, runs, precondition(q, !source, group)) : runs;
    }
    VEC_PUSH(q->reasoner->arena, &search.sought.main, term_not_true(terms, runs));
    VEC_PUSH(q->reasoner->arena, &q->searches, search);
}

static void plan_searches(DiffRun *q) {
    TermList *found = NEW_ARRAY(q->reasoner->arena, TermList, q->pairing->groups.count);
    for (Version source = 0; source < VERSION_COUNT; source++) {
        Map suspects = {0};
        FOR_EACH (group, &q->pairing->groups) {
            if (may_reject(q, source, group)) {
                map_add(q->reasoner->arena, &suspects, group);
                add_change_search(q, source, group, &found[group - q->pairing->groups.items]);
            }
        }
        if (suspects.count || may_reject(q, source, NULL)) {
            add_domain_search(q, source, &suspects);
        }
    }
}

// With loose results, the other version's example may be one that the source allows too.
static const char *remark_on(const DiffRun *q, const DifferenceSearch *search, const Witness *witness) {
    if (!search->group ||
        reasoner_truth(q->reasoner, rejection(q, !search->source, search->group), witness) != TRUTH_FALSE) {
        return NULL;
    }
    return search->source == VERSION_OLD ? "the old version allows both results, and the new one not the old"
                                         : "the new version allows both results, and the old one not the new";
}

static bool holds_all(const Formulas *whole, const Formulas *parts) {
    size_t found = 0;
    FOR_EACH (part, parts) {
        FOR_EACH (formula, whole) {
            found += string_equal(formula->in[0], part->in[0]);
        }
    }
    return found >= parts->count;
}

// Drops the differences whose conditions evidently lie within that of `wider`.
static void drop_narrower(OperationDiff *operation_diff, const Difference *wider) {
    size_t kept = 0;
    FOR_EACH (difference, &operation_diff->differences) {
        if (!difference->found_by || difference->change != wider->change ||
            !holds_all(&difference->predicate, &wider->predicate)) {
            operation_diff->differences.items[kept++] = *difference;
        }
    }
    operation_diff->differences.count = kept;
}

static Difference *report(DiffRun *q, const DifferenceSearch *search, const Region *region, const char *found_by) {
    Reasoner *reasoner = q->reasoner;
    const Term *condition = reasoner_all(reasoner, &region->condition);
    q->regions++;
    if (map_get_pair(&q->reported, condition, search->sought.found)) {
        return NULL;
    }
    map_put_pair(reasoner->arena, &q->reported, condition, search->sought.found, condition);
    VEC_PUSH(reasoner->arena, &q->conditions, condition);
    const Change lost = search->source == VERSION_OLD ? CHANGE_REMOVED : CHANGE_ADDED;
    Difference difference = {search->group ? CHANGE_CHANGED : lost, reasoner_formulas(reasoner, &region->condition),
                             .found_by = found_by, .remark = remark_on(q, search, region->witness)};
    for (Version version = 0; version < VERSION_COUNT; version++) {
        if (search->group || version == search->source) {
            difference.runs[version] = reasoner_case(reasoner, &q->pairing->sides[version].call, region->witness);
        }
    }
    if (search->sought.is_coarse && q->pairing->groups.count == 1) {
        drop_narrower(q->operation_diff, &difference);
    }
    VEC_PUSH(reasoner->arena, &q->operation_diff->differences, difference);
    return &VEC_LAST(&q->operation_diff->differences);
}

static void try_sample(DiffRun *q, Version source, const ResultGroup *group, const Witness *sample) {
    Reasoner *reasoner = q->reasoner;
    const Term *demands =
        term_and(reasoner->terms, further_demands(q, source, NULL), further_demands(q, source, group));
    if (reasoner_truth(reasoner, demands, sample) == TRUTH_TRUE) {
        return;
    }
    const TermList pins = reasoner_pins(reasoner, sample);
    FOR_EACH (search, &q->searches) {
        if (search->source != source || (search->group && search->group != group)) {
            continue;
        }
        if (q->regions >= q->limit || region_search_has_found(reasoner, &search->sought, sample)) {
            return;
        }
        const Region region = region_search_next(reasoner, &search->sought, &pins);
        if (region.status == STATUS_COVERED) {
            report(q, search, &region, source == VERSION_OLD ? "old suite" : "new suite");
            return;
        }
    }
}

// Groups that are proved alike need no cases, but a changed guard shows in any group's.
static bool deserves_samples(const DiffRun *q, const ResultGroup *group) {
    bool has_suspect = false;
    FOR_EACH (search, &q->searches) {
        if (search->group == group) {
            return true;
        }
        has_suspect |= search->group != NULL;
    }
    return q->searches.count && !has_suspect && group == q->pairing->groups.items;
}

// Stops following paths through the claim that the results are unequal. It follows from the rest, and would tie the
// paths of one version to those of the other.
static void turn_coarse(DiffRun *q) {
    FOR_EACH (search, &q->searches) {
        RegionSearch *sought = &search->sought;
        if (search->group && !sought->is_coarse) {
            VEC_PUSH(q->reasoner->arena, &sought->aside, sought->main.items[--sought->main.count]);
        }
        sought->is_coarse = true;
    }
    q->limit = TUNE_DIFF_CONDITIONS;
}

static void try_suites(DiffRun *q, const Criterion *wanted) {
    FOR_EACH (group, &q->pairing->groups) {
        for (Version source = 0; source < VERSION_COUNT && deserves_samples(q, group); source++) {
            const Criterion *criterion = wanted;
            const Samples samples = samples_of(q->pairing, source, group, &criterion, &q->sample_limit);
            if (criterion != wanted) {
                turn_coarse(q);
            }
            q->operation_diff->cases[source] += samples.count;
            q->operation_diff->criterion = criterion ? criterion->name : q->operation_diff->criterion;
            FOR_EACH (sample, &samples) {
                try_sample(q, source, group, *sample);
            }
        }
    }
}

static void exhaust(DiffRun *q, DifferenceSearch *search) {
    while (q->regions < q->limit) {
        const Region region = region_search_next(q->reasoner, &search->sought, NULL);
        if (region.status != STATUS_COVERED) {
            search->doubt = region.reason;
            return;
        }
        report(q, search, &region, "solver");
    }
    search->doubt = string_format(q->reasoner->arena, "the search ends after %zu differences", q->limit);
}

// The other version rejects the source's results at `witness`. That is a change if it has results of its own there.
static void find_other_results(DiffRun *q, Version source, const Witness *witness, Difference *difference) {
    TermList question = whole_of(q, !source);
    append(q, &question, reasoner_pins(q->reasoner, witness));
    FOR_EACH (carrier, &witness->carriers) {
        VEC_PUSH(q->reasoner->arena, &question,
                 term_carrier_equation(q->reasoner->terms, carrier->type, carrier->size));
    }
    const Verdict verdict = reasoner_try(q->reasoner, reasoner_all(q->reasoner, &question), true);
    if (verdict.status != STATUS_COVERED || verdict.witness->carriers.count != witness->carriers.count) {
        difference->remark = "the other version does not allow this result; whether it has another is unknown";
        return;
    }
    difference->change = CHANGE_CHANGED;
    difference->runs[!source] = reasoner_case(q->reasoner, &q->pairing->sides[!source].call, verdict.witness);
    difference->remark = "whether both versions have results wherever this condition holds is unknown";
}

// Where the other version's precondition is beyond the solvers, the plain question may still show that no difference
// is left, or give one without saying what the other version does instead.
static const char *settle_doubt(DiffRun *q, Version source, const char *doubt) {
    Terms *terms = q->reasoner->terms;
    DifferenceSearch search = {source, NULL,
                               .sought = {whole_of(q, source), .found = NEW(q->reasoner->arena, TermList)}};
    append(q, search.sought.found, q->conditions);
    const Term *rejected = rejection(q, source, NULL);
    FOR_EACH (group, &q->pairing->groups) {
        rejected = term_or(terms, rejected, rejection(q, source, group));
    }
    VEC_PUSH(q->reasoner->arena, &search.sought.main, rejected);
    while (q->regions < q->limit) {
        const Region region = region_search_next(q->reasoner, &search.sought, NULL);
        if (region.status != STATUS_COVERED) {
            return region.reason;
        }
        Difference *difference = report(q, &search, &region, "solver");
        if (difference) {
            find_other_results(q, source, region.witness, difference);
        }
    }
    return doubt;
}

static DiffRun run_searches(Pairing *pairing, const Criterion *criterion, bool is_coarse,
                            OperationDiff *operation_diff) {
    DiffRun q = {pairing, pairing->reasoner, operation_diff, .limit = TUNE_DIFF_FINE_CONDITIONS,
                 .sample_limit.applies = true};
    operation_diff->groups = pairing->groups.count;
    plan_searches(&q);
    if (is_coarse) {
        turn_coarse(&q);
    }
    try_suites(&q, criterion);
    const char *doubts[VERSION_COUNT] = {0};
    FOR_EACH (search, &q.searches) {
        exhaust(&q, search);
        doubts[search->source] = search->doubt ? search->doubt : doubts[search->source];
    }
    if ((doubts[VERSION_OLD] || doubts[VERSION_NEW]) && q.sample_limit.was_reached) {
        q.sample_limit.applies = false;
        operation_diff->cases[VERSION_OLD] = operation_diff->cases[VERSION_NEW] = 0;
        try_suites(&q, criterion);
    }
    for (Version source = 0; source < VERSION_COUNT; source++) {
        const char *doubt = doubts[source] ? settle_doubt(&q, source, doubts[source]) : NULL;
        operation_diff->doubt = doubt ? doubt : operation_diff->doubt;
    }
    if (q.limit == TUNE_DIFF_CONDITIONS) {
        VEC_PUSH(q.reasoner->arena, &operation_diff->notes, "there are many paths, so one condition may hold several");
    }
    return q;
}

void diff_behaviours(Pairing *pairing, const Criterion *criterion, OperationDiff *operation_diff) {
    const OperationDiff before = *operation_diff;
    const DiffRun first = run_searches(pairing, criterion, false, operation_diff);
    if (first.limit == TUNE_DIFF_FINE_CONDITIONS && first.regions >= TUNE_DIFF_FINE_CONDITIONS &&
        !campaign_must_stop(pairing->reasoner->campaign)) {
        OperationDiff coarse = {before.operation, .notes = before.notes};
        VEC_APPEND(pairing->reasoner->arena, &coarse.differences, &before.differences);
        run_searches(pairing, criterion, true, &coarse);
        *operation_diff =
            coarse.doubt && coarse.differences.count < operation_diff->differences.count ? *operation_diff : coarse;
    }
}
