// A saved case counts once it is a binding of its operation again. A label that none of them makes true goes to the
// solvers, unless a case found for an earlier label meets it. New cases take the suite's constants where they can.
#include "verify/cover/cover.h"

#include "campaign/constants/settings.h"
#include "template/build.h"
#include "template/constants/parts.h"
#include "verify/oracle.h"
#include "verify/reasoner.h"
#include "zeval/evaluate.h"

// The first case to meet a label.
typedef struct {
    const char *name; // NULL if none has so far
    bool is_saved;
} FirstCase;

typedef struct {
    Reasoner reasoner;
    Suite *suite;
    const Criteria *criteria;
    Coverage *coverage;
    Diagnostics *diagnostics;
    Map names; // of the suite's classes

    // The operation at hand.
    const Target *target;
    const Oracle *oracle;
    Labels labels;
    FirstCase *first_cases; // by label
    size_t saved;           // the cases that count
    Conjuncts whole;
    const char *vacuity;     // why no label can be met, or NULL
    Conjuncts constants;     // equations for the suite's
    VEC(SuiteClass) classes; // of the added cases
} CoverRun;

// With the suite's constants, where it has none of its own.
static RecalledCase recalled(const CoverRun *s, Case example) {
    Arena *arena = s->reasoner.arena;
    const Entries own = example.parts[PART_CONSTANT];
    example.parts[PART_CONSTANT] = (Entries){0};
    VEC_APPEND(arena, &example.parts[PART_CONSTANT], &own);
    for (size_t i = 0; !example.has_own_constants && i < s->suite->constants.count; i++) {
        VEC_PUSH(arena, &example.parts[PART_CONSTANT], s->suite->constants.items[i]);
    }
    return recall_case(s->reasoner.theory, oracle_template(s->oracle), &example, arena);
}

// Whether a predicate that is true of the witness stays so when its finite parts become whole functions.
static bool outlasts_parts(const Term *predicate, const Witness *witness, Arena *scratch) {
    FOR_EACH (bound, &witness->values) {
        if (bound->is_part && !is_only_applied(predicate, bound->variable.symbol, &(TermWalk){.arena = scratch})) {
            return false;
        }
    }
    return true;
}

// One evaluator serves all the labels that are still open, since they share most of their conditions.
static void note_labels_met(const CoverRun *s, const Witness *witness, FirstCase first_case) {
    const Reasoner *reasoner = &s->reasoner;
    Arena *scratch = arena_new();
    Indices open = {0};
    TermList predicates = {0};
    for (size_t i = 0; i < s->labels.count; i++) {
        if (!s->first_cases[i].name && outlasts_parts(s->labels.items[i].predicate, witness, scratch)) {
            VEC_PUSH(scratch, &open, i);
            VEC_PUSH(scratch, &predicates, s->labels.items[i].predicate);
        }
    }
    Evaluation *results = NEW_ARRAY(scratch, Evaluation, open.count);
    evaluate_all(&predicates, witness, terms_new(scratch, reasoner->terms),
                 campaign_options(reasoner->campaign)->deadline, results);
    for (size_t i = 0; i < open.count; i++) {
        const bool is_in_doubt = results[i].truth == TRUTH_UNKNOWN && !campaign_must_stop(reasoner->campaign);
        const Truth truth = is_in_doubt ? reasoner_truth(reasoner, predicates.items[i], witness) : results[i].truth;
        if (truth == TRUTH_TRUE) {
            s->first_cases[open.items[i]] = first_case;
        }
    }
    arena_free(scratch);
}

static void admit(CoverRun *s, const SuiteClass *class) {
    Reasoner *reasoner = &s->reasoner;
    const RecalledCase case_ = recalled(s, *class->outcome.example);
    OracleQuery query = {s->oracle,
                         case_.candidate,
                         case_.definitions,
                         &case_.reader.names,
                         reasoner->terms,
                         reasoner->portfolio,
                         {class->name, .deadline = campaign_search_deadline(reasoner->campaign)}};
    Verdict verdict = case_.fault ? (Verdict){.reason = case_.fault} : oracle_decide(&query);
    if (verdict.status == STATUS_INFEASIBLE && oracle_over_parts(s->oracle)) {
        query.oracle = oracle_over_parts(s->oracle);
        verdict = oracle_decide(&query);
    }
    verdict.witness = verdict.witness ? oracle_confirm(&query, verdict.witness) : NULL;
    if (verdict.witness && verdict.witness->assumed.count) {
        verdict = (Verdict){.reason = "it rests on an axiom that could not be checked"};
    }
    campaign_note_timeout(reasoner->campaign, verdict.hit_deadline);
    if (!verdict.witness) {
        report_warning(s->diagnostics, (Span){0}, "%s is not counted: %s", class->name,
                       verdict.status == STATUS_INFEASIBLE || !verdict.reason ? "the specification does not allow it"
                                                                              : verdict.reason);
        return;
    }
    note_labels_met(s, verdict.witness, (FirstCase){class->name, .is_saved = true});
    s->saved++;
    if (s->constants.count || class->outcome.example->has_own_constants) {
        return;
    }
    FOR_EACH (bound, &verdict.witness->values) {
        if (bound->variable.part == PART_CONSTANT && !bound->variable.definition && !bound->is_part) {
            const Term *equation = term_binary(reasoner->terms, TERM_EQUAL, bound->variable.symbol, bound->term);
            VEC_PUSH(reasoner->arena, &s->constants, (Conjunct){.term = equation, .role = ROLE_SETTING});
        }
    }
}

static const char *unused_name(CoverRun *s, const Label *label) {
    for (size_t number = s->classes.count + 1;; number++) {
        const char *name =
            string_format(s->reasoner.arena, "%s_%s_%zu", s->target->name->name, label->criterion->tactic, number);
        if (!map_get_name(&s->names, name)) {
            map_put_name(s->reasoner.arena, &s->names, name, name);
            return name;
        }
    }
}

static void add_case(CoverRun *s, const Label *label, const Verdict *verdict, bool has_own_constants,
                     MeasuredLabel *measured) {
    Reasoner *reasoner = &s->reasoner;
    const Schema *operation = s->target->tree->operation;
    const OperationCall call =
        call_of(&operation->variables, theory_plain(reasoner->theory, operation->predicate), reasoner->arena);
    Case *example = arena_copy(reasoner->arena, reasoner_case(reasoner, &call, verdict->witness), 1, sizeof *example);
    example->has_own_constants = has_own_constants;
    measured->by = unused_name(s, label);
    measured->example = example;
    note_labels_met(s, verdict->witness, (FirstCase){.name = measured->by});
    VEC_PUSH(reasoner->arena, &s->classes,
             (SuiteClass){measured->operation, measured->by, .tactic = label->criterion->tactic,
                          .subject = measured->subject, .predicate = measured->predicate, .is_leaf = true,
                          .outcome = {STATUS_COVERED, example, .method = verdict->method}});
}

static LabelStatus seek(CoverRun *s, const Label *label, MeasuredLabel *measured) {
    Reasoner *reasoner = &s->reasoner;
    Conjuncts question = {0};
    VEC_APPEND(reasoner->arena, &question, &s->whole);
    const size_t first = question.count;
    reasoner_add(reasoner, &question, label->predicate);
    for (size_t i = first; i < question.count; i++) {
        question.items[i].role = ROLE_TACTIC;
    }
    VEC_APPEND(reasoner->arena, &question, &s->constants);
    Verdict verdict = reasoner_ask(reasoner, &question, false);
    const bool is_misfit = verdict.status != STATUS_COVERED && s->constants.count;
    if (is_misfit) {
        question.count -= s->constants.count;
        verdict = reasoner_ask(reasoner, &question, false);
    }
    if (verdict.status == STATUS_COVERED) {
        add_case(s, label, &verdict, is_misfit, measured);
        return LABEL_MISSED;
    }
    if (verdict.status == STATUS_UNKNOWN) {
        measured->reason = verdict.reason;
        return LABEL_UNKNOWN;
    }
    FOR_EACH (conjunct, &verdict.clash) {
        if (conjunct->role == ROLE_SETTING) {
            return LABEL_EXCLUDED;
        }
    }
    return LABEL_INFEASIBLE;
}

static MeasuredLabel measure(CoverRun *s, const Label *label) {
    Reasoner *reasoner = &s->reasoner;
    MeasuredLabel measured = {
        s->target->name->name,
        label->criterion->name,
        place_of(label->span),
        label->code,
        .subject = label->subject ? renderer_formula(reasoner->renderer, label->subject) : (Formula){{0}},
        .mutant = label->mutant ? renderer_formula(reasoner->renderer, label->mutant) : (Formula){{0}},
        .aim = label->aim,
        .predicate = reasoner_formulas(reasoner, &label->shown),
    };
    const FirstCase first_case = s->first_cases[label - s->labels.items];
    measured.by = first_case.name;
    if (s->vacuity) {
        measured.status = LABEL_UNKNOWN;
        measured.reason = s->vacuity;
    } else if (!first_case.is_saved) {
        measured.status = measured.by ? LABEL_MISSED : seek(s, label, &measured);
    }
    return measured;
}

// After the operation's last class, or with a root of their own at the end.
static void insert_classes(CoverRun *s) {
    Arena *arena = s->reasoner.arena;
    const char *operation = s->target->name->name;
    const Suite old = *s->suite;
    size_t root = 0;
    while (root < old.classes.count && !string_equal(old.classes.items[root].operation, operation)) {
        root++;
    }
    size_t end = root + (root < old.classes.count);
    while (end < old.classes.count && old.classes.items[end].parent) {
        end++;
    }
    s->suite->classes.items = arena_copy(arena, old.classes.items, end, sizeof *old.classes.items);
    s->suite->classes.count = s->suite->classes.capacity = end;
    if (root == end) {
        VEC_PUSH(arena, &s->suite->classes, (SuiteClass){operation, .name = s->target->tree->root->name});
    }
    SuiteClass *top = &s->suite->classes.items[root];
    const char *parent = top->name;
    top->is_leaf = false;
    top->outcome = top->outcome.status == STATUS_COVERED ? top->outcome : (Outcome){.status = STATUS_COVERED};
    FOR_EACH (class, &s->classes) {
        class->parent = parent;
        VEC_PUSH(arena, &s->suite->classes, *class);
    }
    for (size_t i = end; i < old.classes.count; i++) {
        VEC_PUSH(arena, &s->suite->classes, old.classes.items[i]);
    }
}

static void measure_labels(void *context) {
    CoverRun *s = context;
    Reasoner *reasoner = &s->reasoner;
    const Target *target = s->target;
    const Schema *operation = target->tree->operation;
    s->labels = labels_of(reasoner->theory, operation, s->criteria);
    s->first_cases = NEW_ARRAY(reasoner->arena, FirstCase, s->labels.count);
    s->oracle = oracle_new(reasoner->campaign, target->name);
    reasoner_begin(reasoner, operation->name, &operation->variables);
    reasoner_impose(reasoner, campaign_settings(reasoner->campaign),
                    theory_plain(reasoner->theory, operation->predicate), &operation->variables);
    reasoner_add(reasoner, &s->whole, operation->predicate);
    FOR_EACH (class, &s->suite->classes) {
        if (class->outcome.example && !class->is_negative && string_equal(class->operation, target->name->name) &&
            !campaign_must_stop(reasoner->campaign)) {
            admit(s, class);
        }
    }
    const Term *plain = theory_plain(reasoner->theory, operation->predicate);
    s->vacuity = s->saved ? NULL : reasoner_vacuity(reasoner, operation->predicate, plain, "it can never run");
    if (s->vacuity) {
        report_warning(s->diagnostics, target->name->span,
                       "nothing of %s can be covered, since %s; `ttf gen` says more", target->name->name, s->vacuity);
    }
    for (size_t i = 0; i < s->labels.count; i++) {
        reasoner_report_progress(reasoner, "labels", i, s->labels.count);
        VEC_PUSH(reasoner->arena, &s->coverage->labels, measure(s, &s->labels.items[i]));
    }
}

// One unknown label stands for the rest of each criterion that the deadline left unfinished.
static void add_unmeasured(const CoverRun *s, const Global *operation) {
    Coverage *coverage = s->coverage;
    const bool has_begun = coverage->labels.count && VEC_LAST(&coverage->labels).operation == operation->name;
    bool is_unfinished = !has_begun;
    FOR_EACH (criterion, s->criteria) {
        is_unfinished = is_unfinished || (*criterion)->name == VEC_LAST(&coverage->labels).criterion;
        if (is_unfinished) {
            VEC_PUSH(s->reasoner.arena, &coverage->labels,
                     (MeasuredLabel){operation->name, (*criterion)->name, place_of(operation->span),
                                     .aim = "further labels", .status = LABEL_UNKNOWN,
                                     .reason = campaign_reason_undecided(s->reasoner.campaign)});
        }
    }
}

static void measure_operation(CoverRun *s, const Target *target) {
    *s = (CoverRun){s->reasoner, s->suite, s->criteria, s->coverage, s->diagnostics, s->names, .target = target};
    if (!campaign_attempt(s->reasoner.campaign, measure_labels, s)) {
        add_unmeasured(s, target->name);
    }
    s->coverage->cases += s->saved;
    s->coverage->further_cases += s->classes.count;
    if (s->classes.count) {
        insert_classes(s);
    }
}

Coverage *cover_suite(Campaign *campaign, Suite *suite, const Criteria *criteria, Diagnostics *diagnostics) {
    Arena *arena = campaign_arena(campaign);
    CoverRun s = {reasoner_open(campaign, campaign_theory(campaign)), suite, criteria, NEW(arena, Coverage),
                  .diagnostics = diagnostics};
    FOR_EACH (class, &suite->classes) {
        map_put_name(arena, &s.names, class->name, class->name);
    }
    FOR_EACH (criterion, criteria) {
        VEC_PUSH(arena, &s.coverage->criteria, (*criterion)->name);
    }
    FOR_EACH (target, campaign_targets(campaign)) {
        measure_operation(&s, *target);
    }
    FOR_EACH (operation, campaign_unflattened(campaign)) {
        add_unmeasured(&s, *operation);
    }
    s.coverage->files = campaign_options(campaign)->files;
    s.coverage->cut = reasoner_close(&s.reasoner, diagnostics);
    return s.coverage;
}
