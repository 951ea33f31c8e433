// The versions differ at an input if one, the *source*, allows results there that the other does not. Either the other
// has no results at all, or in some group it has different ones. Each of those is a hunt for regions. A hunt runs only
// if the plain question, which needs no precondition, was not proved empty: first from the cases of both suites that
// the other version rejects, and then until the solvers prove that nothing is left.
#include "verify/diff/contrast.h"

#include "support/tunables.h"
#include "tactics/elimination.h"
#include "template/build.h"
#include "template/logic/conjuncts.h"
#include "verify/diff/samples.h"
#include "verify/regions.h"

typedef struct {
    Version source;
    const Group *group; // NULL where the other version has no results
    Hunt hunt;
    const char *doubt;
} Search;

typedef struct {
    Pairing *pairing;
    Inquirer *inquirer;
    Contrast *contrast;
    VEC(Search) searches;
    Map reported;        // (condition, what holds the regions of its search)
    TermList conditions; // of the differences so far
    size_t regions;
    size_t limit;
    Thrift thrift;
} Inquest;

static TermList renamed(const Inquest *q, Version version, TermList predicates) {
    TermList result = {0};
    FOR_EACH (predicate, &predicates) {
        VEC_PUSH(q->inquirer->arena, &result, substitute(&q->pairing->sides[version].renaming, *predicate));
    }
    return result;
}

static void append(const Inquest *q, TermList *list, TermList more) {
    VEC_APPEND(q->inquirer->arena, list, &more);
}

static TermList whole_of(const Inquest *q, Version version) {
    TermList whole = renamed(q, version, pairing_effects(q->pairing, version, NULL));
    append(q, &whole, q->pairing->sides[version].guards);
    return whole;
}

// What the other version demands of a group's shared results, or without a group of the inputs, and the source does
// not.
static const Term *further_demands(const Inquest *q, Version source, const Group *group) {
    const Side *other = &q->pairing->sides[!source];
    const TermList own = group ? pairing_effects(q->pairing, source, group) : q->pairing->sides[source].guards;
    const TermList all = group ? pairing_effects(q->pairing, !source, group) : other->guards;
    const Term *demands = inquirer_all(q->inquirer, &all);
    TermList parts = {0};
    conjuncts_append(q->inquirer->terms,
                     other->lone.count ? eliminate(q->inquirer->terms, &other->lone, demands) : demands,
                     q->inquirer->arena, &parts);
    Map known = {0};
    FOR_EACH (conjunct, &own) {
        map_add(q->inquirer->arena, &known, *conjunct);
    }
    FOR_EACH (part, &parts) {
        *part = map_get(&known, *part) ? term_truth(q->inquirer->terms, true) : *part;
    }
    return inquirer_all(q->inquirer, &parts);
}

// That the other version rejects the source's results.
static const Term *rejection(const Inquest *q, Version source, const Group *group) {
    return term_not_true(q->inquirer->terms,
                         substitute(&q->pairing->sides[source].renaming, further_demands(q, source, group)));
}

static bool may_reject(const Inquest *q, Version source, const Group *group) {
    const Term *rejected = rejection(q, source, group);
    if (rejected->op == TERM_FALSE) {
        return false;
    }
    const TermList whole = whole_of(q, source);
    const Term *question = term_and(q->inquirer->terms, inquirer_all(q->inquirer, &whole), rejected);
    return inquirer_try(q->inquirer, question, true).status != STATUS_INFEASIBLE;
}

// Where a version has results for a group.
static const Term *precondition(const Inquest *q, Version version, const Group *group) {
    TermList results = {0};
    FOR_EACH (result, &q->pairing->sides[version].results) {
        VEC_PUSH(q->inquirer->arena, &results, result->symbol);
    }
    const TermList effects = pairing_effects(q->pairing, version, group);
    return eliminate(q->inquirer->terms, &results, inquirer_all(q->inquirer, &effects));
}

// Adds that a version runs. Only its paths through `focus` tell regions apart.
static void add_run(const Inquest *q, Version version, const Group *focus, Hunt *hunt) {
    append(q, &hunt->main, q->pairing->sides[version].guards);
    FOR_EACH (group, &q->pairing->groups) {
        append(q, group == focus ? &hunt->main : &hunt->support,
               renamed(q, version, pairing_effects(q->pairing, version, group)));
        if (group != focus) {
            VEC_PUSH(q->inquirer->arena, &hunt->follow, precondition(q, version, group));
        }
    }
}

static void add_change_search(Inquest *q, Version source, const Group *group, TermList *found) {
    Terms *terms = q->inquirer->terms;
    Search search = {source, group, .hunt = {.found = found}};
    add_run(q, VERSION_OLD, group, &search.hunt);
    add_run(q, VERSION_NEW, group, &search.hunt);
    const Term *unequal = term_truth(terms, false);
    FOR_EACH (result, &group->results) {
        const Term *old = substitute(&q->pairing->sides[VERSION_OLD].renaming, *result);
        unequal = term_or(terms, unequal, term_binary(terms, TERM_NOT_EQUAL, old, *result));
    }
    VEC_PUSH(q->inquirer->arena, &search.hunt.main, unequal);
    VEC_PUSH(q->inquirer->arena, &search.hunt.aside, rejection(q, source, group));
    VEC_PUSH(q->inquirer->arena, &q->searches, search);
}

// The other version has no results where it has none for one of the `suspect` groups, or where a guard fails.
static void add_domain_search(Inquest *q, Version source, const Map *suspects) {
    Terms *terms = q->inquirer->terms;
    Search search = {source, NULL, .hunt = {.found = NEW(q->inquirer->arena, TermList)}};
    add_run(q, source, q->pairing->groups.count == 1 ? q->pairing->groups.items : NULL, &search.hunt);
    const Term *runs = further_demands(q, source, NULL);
    FOR_EACH (group, &q->pairing->groups) {
        runs = map_get(suspects, group) ? term_and(terms, runs, precondition(q, !source, group)) : runs;
    }
    VEC_PUSH(q->inquirer->arena, &search.hunt.main, term_not_true(terms, runs));
    VEC_PUSH(q->inquirer->arena, &q->searches, search);
}

static void plan_searches(Inquest *q) {
    TermList *found = NEW_ARRAY(q->inquirer->arena, TermList, q->pairing->groups.count);
    for (Version source = 0; source < VERSION_COUNT; source++) {
        Map suspects = {0};
        FOR_EACH (group, &q->pairing->groups) {
            if (may_reject(q, source, group)) {
                map_add(q->inquirer->arena, &suspects, group);
                add_change_search(q, source, group, &found[group - q->pairing->groups.items]);
            }
        }
        if (suspects.count || may_reject(q, source, NULL)) {
            add_domain_search(q, source, &suspects);
        }
    }
}

// With loose results, the other version's example may be one that the source allows too.
static const char *remark_on(const Inquest *q, const Search *search, const Witness *witness) {
    if (!search->group ||
        inquirer_truth(q->inquirer, rejection(q, !search->source, search->group), witness) != TRUTH_FALSE) {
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
static void drop_narrower(Contrast *contrast, const Difference *wider) {
    size_t kept = 0;
    FOR_EACH (difference, &contrast->differences) {
        if (!difference->found_by || difference->change != wider->change ||
            !holds_all(&difference->predicate, &wider->predicate)) {
            contrast->differences.items[kept++] = *difference;
        }
    }
    contrast->differences.count = kept;
}

static Difference *report(Inquest *q, const Search *search, const Region *region, const char *found_by) {
    Inquirer *inquirer = q->inquirer;
    const Term *condition = inquirer_all(inquirer, &region->condition);
    q->regions++;
    if (map_get_pair(&q->reported, condition, search->hunt.found)) {
        return NULL;
    }
    map_put_pair(inquirer->arena, &q->reported, condition, search->hunt.found, condition);
    VEC_PUSH(inquirer->arena, &q->conditions, condition);
    const Change lost = search->source == VERSION_OLD ? CHANGE_REMOVED : CHANGE_ADDED;
    Difference difference = {search->group ? CHANGE_CHANGED : lost, inquirer_formulas(inquirer, &region->condition),
                             .found_by = found_by, .remark = remark_on(q, search, region->witness)};
    for (Version version = 0; version < VERSION_COUNT; version++) {
        if (search->group || version == search->source) {
            difference.runs[version] = inquirer_case(inquirer, &q->pairing->sides[version].call, region->witness);
        }
    }
    if (search->hunt.is_coarse && q->pairing->groups.count == 1) {
        drop_narrower(q->contrast, &difference);
    }
    VEC_PUSH(inquirer->arena, &q->contrast->differences, difference);
    return &VEC_LAST(&q->contrast->differences);
}

static void try_sample(Inquest *q, Version source, const Group *group, const Witness *sample) {
    Inquirer *inquirer = q->inquirer;
    const Term *demands =
        term_and(inquirer->terms, further_demands(q, source, NULL), further_demands(q, source, group));
    if (inquirer_truth(inquirer, demands, sample) == TRUTH_TRUE) {
        return;
    }
    const TermList pins = inquirer_pins(inquirer, sample);
    FOR_EACH (search, &q->searches) {
        if (search->source != source || (search->group && search->group != group)) {
            continue;
        }
        if (q->regions >= q->limit || hunt_has_found(inquirer, &search->hunt, sample)) {
            return;
        }
        const Region region = hunt_next(inquirer, &search->hunt, &pins);
        if (region.status == STATUS_COVERED) {
            report(q, search, &region, source == VERSION_OLD ? "old suite" : "new suite");
            return;
        }
    }
}

// Groups that are proved alike need no cases, but a changed guard shows in any group's.
static bool deserves_samples(const Inquest *q, const Group *group) {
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
static void turn_coarse(Inquest *q) {
    FOR_EACH (search, &q->searches) {
        Hunt *hunt = &search->hunt;
        if (search->group && !hunt->is_coarse) {
            VEC_PUSH(q->inquirer->arena, &hunt->aside, hunt->main.items[--hunt->main.count]);
        }
        hunt->is_coarse = true;
    }
    q->limit = TUNE_DIFF_CONDITIONS;
}

static void try_suites(Inquest *q, const Criterion *wanted) {
    FOR_EACH (group, &q->pairing->groups) {
        for (Version source = 0; source < VERSION_COUNT && deserves_samples(q, group); source++) {
            const Criterion *criterion = wanted;
            const Samples samples = samples_of(q->pairing, source, group, &criterion, &q->thrift);
            if (criterion != wanted) {
                turn_coarse(q);
            }
            q->contrast->cases[source] += samples.count;
            q->contrast->criterion = criterion ? criterion->name : q->contrast->criterion;
            FOR_EACH (sample, &samples) {
                try_sample(q, source, group, *sample);
            }
        }
    }
}

static void exhaust(Inquest *q, Search *search) {
    while (q->regions < q->limit) {
        const Region region = hunt_next(q->inquirer, &search->hunt, NULL);
        if (region.status != STATUS_COVERED) {
            search->doubt = region.reason;
            return;
        }
        report(q, search, &region, "solver");
    }
    search->doubt = string_format(q->inquirer->arena, "the search ends after %zu differences", q->limit);
}

// The other version rejects the source's results at `witness`. That is a change if it has results of its own there.
static void find_other_results(Inquest *q, Version source, const Witness *witness, Difference *difference) {
    TermList question = whole_of(q, !source);
    append(q, &question, inquirer_pins(q->inquirer, witness));
    FOR_EACH (carrier, &witness->carriers) {
        VEC_PUSH(q->inquirer->arena, &question,
                 term_carrier_equation(q->inquirer->terms, carrier->type, carrier->size));
    }
    const Verdict verdict = inquirer_try(q->inquirer, inquirer_all(q->inquirer, &question), true);
    if (verdict.status != STATUS_COVERED || verdict.witness->carriers.count != witness->carriers.count) {
        difference->remark = "the other version does not allow this result; whether it has another is unknown";
        return;
    }
    difference->change = CHANGE_CHANGED;
    difference->runs[!source] = inquirer_case(q->inquirer, &q->pairing->sides[!source].call, verdict.witness);
    difference->remark = "whether both versions have results wherever this condition holds is unknown";
}

// Where the other version's precondition is beyond the solvers, the plain question may still show that no difference
// is left, or give one without saying what the other version does instead.
static const char *settle_doubt(Inquest *q, Version source, const char *doubt) {
    Terms *terms = q->inquirer->terms;
    Search search = {source, NULL, .hunt = {whole_of(q, source), .found = NEW(q->inquirer->arena, TermList)}};
    append(q, search.hunt.found, q->conditions);
    const Term *rejected = rejection(q, source, NULL);
    FOR_EACH (group, &q->pairing->groups) {
        rejected = term_or(terms, rejected, rejection(q, source, group));
    }
    VEC_PUSH(q->inquirer->arena, &search.hunt.main, rejected);
    while (q->regions < q->limit) {
        const Region region = hunt_next(q->inquirer, &search.hunt, NULL);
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

static Inquest hold_inquest(Pairing *pairing, const Criterion *criterion, bool is_coarse, Contrast *contrast) {
    Inquest q = {pairing, pairing->inquirer, contrast, .limit = TUNE_DIFF_FINE_CONDITIONS, .thrift.applies = true};
    contrast->groups = pairing->groups.count;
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
    if ((doubts[VERSION_OLD] || doubts[VERSION_NEW]) && q.thrift.has_saved) {
        q.thrift.applies = false;
        contrast->cases[VERSION_OLD] = contrast->cases[VERSION_NEW] = 0;
        try_suites(&q, criterion);
    }
    for (Version source = 0; source < VERSION_COUNT; source++) {
        const char *doubt = doubts[source] ? settle_doubt(&q, source, doubts[source]) : NULL;
        contrast->doubt = doubt ? doubt : contrast->doubt;
    }
    if (q.limit == TUNE_DIFF_CONDITIONS) {
        VEC_PUSH(q.inquirer->arena, &contrast->notes, "there are many paths, so one condition may hold several");
    }
    return q;
}

void contrast_behaviours(Pairing *pairing, const Criterion *criterion, Contrast *contrast) {
    const Contrast before = *contrast;
    const Inquest first = hold_inquest(pairing, criterion, false, contrast);
    if (first.limit == TUNE_DIFF_FINE_CONDITIONS && first.regions >= TUNE_DIFF_FINE_CONDITIONS &&
        !campaign_must_stop(pairing->inquirer->campaign)) {
        Contrast coarse = {before.operation, .notes = before.notes};
        VEC_APPEND(pairing->inquirer->arena, &coarse.differences, &before.differences);
        hold_inquest(pairing, criterion, true, &coarse);
        *contrast = coarse.doubt && coarse.differences.count < contrast->differences.count ? *contrast : coarse;
    }
}
