// Hypotheses that can be neither met nor refuted leave a proof standing, since what it says is true either way.
#include "campaign/constants/vacuity.h"

#include "campaign/state.h"

const char vacuity_of_axioms[] = "the axioms that it depends on are inconsistent";
const char vacuity_of_specification[] = "the axioms are inconsistent";

const Template *vacuity_template(const Frame *frame, const Conjuncts *hypotheses, const Term *claim, Arena *arena) {
    Conjuncts all = {0};
    VEC_APPEND(arena, &all, hypotheses);
    VEC_PUSH(arena, &all, (Conjunct){.term = claim, .role = ROLE_TACTIC});
    const Template *whole = frame_template(frame, &all, arena);
    Template *template = arena_copy(arena, whole, 1, sizeof *whole);
    template->conjuncts = (Conjuncts){0};
    FOR_EACH (conjunct, &whole->conjuncts) {
        if (conjunct->term != claim || conjunct->role == ROLE_AXIOM || conjuncts_hold(hypotheses, claim)) {
            VEC_PUSH(arena, &template->conjuncts, *conjunct);
        }
    }
    return template;
}

const char *vacuity_reason(const Verdict *verdict, const char *unmet, Arena *arena) {
    if (verdict->status != STATUS_INFEASIBLE) {
        return NULL;
    }
    size_t axioms = 0;
    FOR_EACH (conjunct, &verdict->clash) {
        if (conjunct->role == ROLE_SETTING) {
            return string_format(arena, "%s within --set and --int-range", unmet);
        }
        axioms += conjunct->role == ROLE_AXIOM;
    }
    return axioms && axioms == verdict->clash.count ? vacuity_of_axioms : unmet;
}

void vacuity_check_axioms_of(Campaign *campaign, const Schema *schema) {
    const Frame *frame = frame_new(campaign->theory, schema);
    Conjunct whole = {.term = theory_plain(campaign->theory, schema->predicate), .role = ROLE_GUARD};
    do {
        axioms_reach(campaign, frame_template(frame, &(Conjuncts){&whole, 1, 1}, campaign->arena));
    } while (!axioms_check_reached(campaign));
}

Verdict verdict_without_assumptions(Verdict verdict, Arena *arena) {
    if (verdict.status != STATUS_COVERED || !verdict.witness->assumed.count) {
        return verdict;
    }
    const Span span = verdict.witness->assumed.items[0].span;
    return (Verdict){.reason = string_format(arena, "a case was found, but an axiom%s could not be checked against it",
                                             span.source ? string_format(arena, " at line %zu", span_line(span)) : ""),
                     .hit_deadline = verdict.hit_deadline};
}
