// A template is first matched against the clashes that its unit of work already knows. Failing that it is searched,
// and a proof is boiled down to a clash, which later templates may share.
#include "solvers/portfolio.h"

#include "solvers/clash.h"
#include "solvers/excerpt.h"
#include "support/tunables.h"

struct Portfolio {
    Arena *arena;
    Inquiry inquiry;
    Experience experience;
    Clashes clashes;
    Map blames; // the conjunction of a clash -> whether it needs definedness
};

Portfolio *portfolio_open(Solvers *solvers) {
    Arena *arena = arena_new();
    Portfolio *portfolio = NEW(arena, Portfolio);
    portfolio->arena = arena;
    inquiry_open(&portfolio->inquiry, solvers, arena);
    return portfolio;
}

void portfolio_close(Portfolio *portfolio) {
    solvers_add_statistics(portfolio->inquiry.solvers, &portfolio->inquiry.statistics);
    arena_free(portfolio->arena);
}

void portfolio_begin(Portfolio *portfolio, Terms *terms) {
    inquiry_begin_unit(&portfolio->inquiry, terms);
    portfolio->experience = (Experience){0};
    portfolio->clashes = (Clashes){0};
    portfolio->blames = (Map){0};
}

static Verdict unknown(Inquiry *inquiry, const char *reason) {
    statistics_count(&inquiry->statistics, SECTION_UNKNOWN, inquiry->hit_deadline ? "out of time" : "other causes");
    return (Verdict){.status = STATUS_UNKNOWN, .reason = reason};
}

static void count_finding(Inquiry *inquiry, Section section, const Finding *finding) {
    const char *method = finding->prover.method == BY_LOCAL_SEARCH ? "local search" : prover_name(finding->prover);
    if (finding->prover.method == BY_SOLVER) {
        const char *how =
            finding->is_repair ? "from an earlier case" : encoding_name(finding->prover.encoding, inquiry->arena);
        method = string_format(inquiry->arena, "%s, %s", method, how);
    }
    statistics_count(&inquiry->statistics, section, method);
}

// Makes a clash fit for the request. Returns the cross-check's objection, if it has one.
static const char *polish(Inquiry *inquiry, Clash *clash) {
    if (!inquiry->request.is_quick) {
        clash_minimise(inquiry, clash);
    }
    return inquiry->settings->cross_check ? clash_cross_check(inquiry, clash) : NULL;
}

static bool is_tactics_own(const Conjunct *conjunct) {
    return conjunct->role == ROLE_TACTIC && conjunct->term->is_total;
}

static bool is_no_effect(const Conjunct *conjunct) {
    return conjunct->role < ROLE_EFFECT || is_tactics_own(conjunct);
}

static Conjuncts those_that(bool (*test)(const Conjunct *), const Conjuncts *conjuncts, Arena *arena) {
    Conjuncts kept = {0};
    FOR_EACH (conjunct, conjuncts) {
        if (test(conjunct)) {
            VEC_PUSH(arena, &kept, *conjunct);
        }
    }
    return kept;
}

// A minimal clash that is known or that the analysis finds, or NULL.
static const Clash *evident_clash(Portfolio *portfolio, const Template *template) {
    Inquiry *inquiry = &portfolio->inquiry;
    const Clash *known = clashes_find(&portfolio->clashes, template, inquiry->arena);
    if (known && known->is_minimal) {
        return known;
    }
    Finding finding = {.status = STATUS_INFEASIBLE, .prover.method = BY_ANALYSIS};
    if (!prove_by_analysis(inquiry, template, &finding.guess, &(Facts){0})) {
        return NULL;
    }
    Clash clash = clash_establish(inquiry, template, &finding);
    if (polish(inquiry, &clash)) {
        return NULL;
    }
    VEC_PUSH(terms_arena(inquiry->terms), &portfolio->clashes, clash);
    return &VEC_LAST(&portfolio->clashes);
}

// Of several clashes, the one that explains best lies in the tactic's own predicate, or else needs no effect.
static Verdict infeasible(Portfolio *portfolio, const Template *template, Clash clash) {
    static bool (*const circles[])(const Conjunct *) = {is_tactics_own, is_no_effect};
    Inquiry *inquiry = &portfolio->inquiry;
    Conjuncts shown = clash_conjuncts(&clash, template, terms_arena(inquiry->terms));
    for (size_t i = 0; i < COUNT_OF(circles) && !inquiry->request.is_quick &&
                       those_that(circles[i], &shown, inquiry->arena).count < shown.count;
         i++) {
        const Conjuncts within = those_that(circles[i], &template->conjuncts, inquiry->arena);
        const Clash *plainer =
            within.count ? evident_clash(portfolio, template_excerpt(template, &within, inquiry->arena)) : NULL;
        if (plainer) {
            shown = clash_conjuncts(plainer, template, terms_arena(inquiry->terms));
        }
    }
    return (Verdict){.status = STATUS_INFEASIBLE, .clash = shown, .method = clash.method};
}

static Verdict reuse(Portfolio *portfolio, const Template *template, Clash *known) {
    Inquiry *inquiry = &portfolio->inquiry;
    if (!known->is_minimal && !inquiry->request.is_quick) {
        Clash smaller = *known;
        const char *objection = polish(inquiry, &smaller);
        if (objection) {
            return unknown(inquiry, objection);
        }
        *known = smaller;
    }
    statistics_count(&inquiry->statistics, SECTION_INFEASIBLE, "a known clash");
    return infeasible(portfolio, template, *known);
}

static Verdict decide(Portfolio *portfolio, const Template *template) {
    Inquiry *inquiry = &portfolio->inquiry;
    Clash *known = clashes_find(&portfolio->clashes, template, inquiry->arena);
    if (known) {
        return reuse(portfolio, template, known);
    }
    const Finding finding = search_template(inquiry, &portfolio->experience, template);
    if (finding.status == STATUS_UNKNOWN) {
        return unknown(inquiry, inquiry_reason(inquiry));
    }
    if (finding.status == STATUS_COVERED) {
        count_finding(inquiry, SECTION_COVERED, &finding);
        return (Verdict){.status = STATUS_COVERED, .witness = finding.witness, .method = prover_name(finding.prover)};
    }
    Clash clash = clash_establish(inquiry, template, &finding);
    const char *objection = polish(inquiry, &clash);
    if (objection) {
        return unknown(inquiry, objection);
    }
    VEC_PUSH(terms_arena(inquiry->terms), &portfolio->clashes, clash);
    count_finding(inquiry, SECTION_INFEASIBLE, &finding);
    return infeasible(portfolio, template, clash);
}

Verdict portfolio_decide(Portfolio *portfolio, const Template *template, Request request) {
    inquiry_begin_request(&portfolio->inquiry, request);
    Verdict verdict = decide(portfolio, template);
    verdict.hit_deadline = portfolio->inquiry.hit_deadline;
    return verdict;
}

Verdict portfolio_glance(Portfolio *portfolio, const Template *template, Request request) {
    request.is_quick = portfolio->inquiry.is_glance = true;
    const Verdict verdict = portfolio_decide(portfolio, template, request);
    portfolio->inquiry.is_glance = false;
    return verdict;
}

const Witness *portfolio_confirm(Portfolio *portfolio, const Template *template, const Witness *witness,
                                 Request request) {
    inquiry_begin_request(&portfolio->inquiry, request);
    return confirm_axioms(&portfolio->inquiry, &portfolio->experience.confirmations, template, witness);
}

const Witness *portfolio_confirm_parts(Portfolio *portfolio, const Template *template, const Witness *witness,
                                       Request request) {
    Inquiry *inquiry = &portfolio->inquiry;
    inquiry_begin_request(inquiry, request);
    const FiniteParts parts = template_with_finite_parts(template, inquiry->terms, inquiry->arena);
    return confirm_parts(inquiry, &portfolio->experience.confirmations, template, &parts, witness);
}

bool portfolio_has_solver(const Portfolio *portfolio) {
    return inquiry_best_seat(&portfolio->inquiry) != NULL;
}

static Answer ask_exactly(Inquiry *inquiry, const Template *template, Encoding encoding, bool ignores_definedness) {
    static const Effort effort = {.seconds = TUNE_EXACT_QUESTION_EFFORT_MS / 1000.0};
    encoding.ignores_definedness = ignores_definedness;
    Seat *seat = inquiry_best_seat(inquiry);
    Conjuncts guess = {0};
    return seat ? prove_by_solver(inquiry, template, &(Facts){0}, encoding, seat, effort, &guess) : ANSWER_FAILED;
}

// An exact query is only an approximation, so its sat tells something only if definedness makes the difference. It
// keeps its quantifiers, since the two queries might otherwise differ in their instances too.
static bool needs_definedness(Inquiry *inquiry, const Template *clash) {
    const Encoding encoding = {.is_exact = true, .keeps_quantifiers = true};
    return ask_exactly(inquiry, clash, encoding, true) == ANSWER_SAT &&
           ask_exactly(inquiry, clash, encoding, false) == ANSWER_UNSAT;
}

// Whether the first proof that a search would try fails without definedness.
static bool has_no_other_clash(Inquiry *inquiry, const Template *template) {
    const Template *reduced = reduce_equations(template, inquiry->terms, inquiry->arena).template;
    const Encodings ladder = embed_ladder(reduced, inquiry->arena);
    FOR_EACH (encoding, &ladder) {
        if (encoding->is_exact) {
            return ask_exactly(inquiry, reduced, *encoding, true) == ANSWER_SAT;
        }
    }
    return false;
}

bool portfolio_blames_undefinedness(Portfolio *portfolio, const Template *template, const Verdict *verdict,
                                    Request request) {
    static const bool answers[] = {false, true};
    Inquiry *inquiry = &portfolio->inquiry;
    inquiry_begin_request(inquiry, request);
    const Term *clash = conjunction_of(&verdict->clash, inquiry->terms);
    if (clash->is_total) {
        return false;
    }
    const bool *is_blamed = map_get(&portfolio->blames, clash);
    if (!is_blamed) {
        is_blamed = &answers[needs_definedness(inquiry, template_excerpt(template, &verdict->clash, inquiry->arena))];
        map_put(terms_arena(inquiry->terms), &portfolio->blames, clash, is_blamed);
    }
    return *is_blamed && has_no_other_clash(inquiry, template);
}
