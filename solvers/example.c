// A bounded query is first asked plainly. Once it has a model, a few cheap checks look for one that makes a better
// test: they assume all the query's preferences, and give up those that the unsat cores blame.
#include "solvers/example.h"

#include "support/tunables.h"
#include "template/reach.h"

static const Effort preference_effort = {.seconds = TUNE_PREFERENCE_EFFORT_MS / 1000.0};

static void note_rejection(Inquiry *inquiry, const Judgement *judgement) {
    const Span span = judgement->failed ? judgement->failed->span : (Span){0};
    const char *place = span.source ? string_format(inquiry->arena, " at line %zu", span_line(span)) : "";
    inquiry_note(inquiry, CAUSE_JUDGE, "the evaluator %s a candidate%s%s%s",
                 judgement->truth == TRUTH_UNKNOWN ? "could not confirm" : "refused", place,
                 judgement->reason ? ": " : "", judgement->reason ? judgement->reason : "");
}

static void add_carrier(Carriers *carriers, Carrier more, Arena *arena) {
    FOR_EACH (carrier, carriers) {
        if (type_equal(carrier->type, more.type)) {
            carrier->size = more.size > carrier->size ? more.size : carrier->size;
            return;
        }
    }
    VEC_PUSH(arena, carriers, more);
}

// The axioms that a template leaves out may need its other given sets to be infinite. See template/axioms.c.
static Carriers carriers_that_matter(const Inquiry *inquiry, const Template *template, const Carriers *carriers) {
    Carriers kept = {0};
    Reach reach = {.terms = inquiry->terms, .arena = inquiry->arena};
    if (carriers->count) {
        reach_template(&reach, template);
    }
    FOR_EACH (carrier, carriers) {
        if (given_sets_hold(&reach.extents, carrier->type->name) || type_is_formal(carrier->type)) {
            VEC_PUSH(inquiry->arena, &kept, *carrier);
        }
    }
    return kept;
}

const Witness *accept_candidate(Inquiry *inquiry, const Reduction *reduction, Candidate candidate) {
    const double start = clock_seconds();
    Candidate whole = {0};
    VEC_APPEND(inquiry->arena, &whole.carriers, &candidate.carriers);
    FOR_EACH (carrier, &reduction->carriers) {
        add_carrier(&whole.carriers, *carrier, inquiry->arena);
    }
    whole.carriers = carriers_that_matter(inquiry, reduction->original, &whole.carriers);
    VEC_APPEND(inquiry->arena, &whole.assignments, &candidate.assignments);
    VEC_APPEND(inquiry->arena, &whole.assignments, &reduction->eliminated);
    const Judgement judgement = judge(reduction->original, &whole, inquiry->terms, inquiry->request.deadline);
    statistics_time(&inquiry->statistics, "evaluator", start);
    if (judgement.truth == TRUTH_TRUE) {
        return judgement.witness;
    }
    if (!inquiry_is_late(inquiry)) {
        note_rejection(inquiry, &judgement);
    }
    return NULL;
}

void candidate_extend(Candidate *candidate, const Witness *witness, Arena *arena) {
    FOR_EACH (carrier, &witness->carriers) {
        add_carrier(&candidate->carriers, *carrier, arena);
    }
    Map assigned = {0};
    FOR_EACH (assignment, &candidate->assignments) {
        map_add(arena, &assigned, assignment->symbol);
    }
    FOR_EACH (bound, &witness->values) {
        if (!bound->variable.definition && !map_get(&assigned, bound->variable.symbol)) {
            VEC_PUSH(arena, &candidate->assignments, (Assignment){bound->variable.symbol, bound->term});
        }
    }
}

static Strings without_blamed(const Strings *preferences, const bool *blamed, bool only_last, Arena *arena) {
    size_t last = 0;
    for (size_t i = 0; i < preferences->count; i++) {
        last = blamed[i] ? i : last;
    }
    Strings kept = {0};
    for (size_t i = 0; i < preferences->count; i++) {
        if (only_last ? i != last : !blamed[i]) {
            VEC_PUSH(arena, &kept, preferences->items[i]);
        }
    }
    return kept;
}

// NULL if the solver finds none soon.
static const Integer *preferred_model(Inquiry *inquiry, Seat *seat, const Question *question) {
    Strings preferences = question->query.preferences;
    for (size_t round = 0; round < TUNE_PREFERENCE_ROUNDS && preferences.count; round++) {
        const Answer answer = inquiry_ask_again(inquiry, seat, question, &preferences, preference_effort);
        if (answer != ANSWER_UNSAT) {
            return answer == ANSWER_SAT ? inquiry_model(inquiry, seat, question, answer) : NULL;
        }
        const bool *blamed = inquiry_core(inquiry, seat, question, &preferences);
        if (!blamed) {
            return NULL;
        }
        preferences = without_blamed(&preferences, blamed, round < TUNE_CAREFUL_PREFERENCE_ROUNDS, question->arena);
    }
    return NULL;
}

static const Witness *accept_model(Inquiry *inquiry, const Reduction *reduction, const Question *question,
                                   const Integer *model) {
    Candidate candidate = {0};
    if (!model) {
        return NULL;
    }
    if (!query_candidate(&question->query, model, inquiry->terms, &candidate)) {
        inquiry_note(inquiry, CAUSE_JUDGE, "a model was too large to write down");
        return NULL;
    }
    return accept_candidate(inquiry, reduction, candidate);
}

static bool wants_good_values(const Inquiry *inquiry, const Template *template) {
    const Request *request = &inquiry->request;
    return !request->is_quick && (!request->is_draft || template->conjuncts.count > TUNE_IMPROVED_CONJUNCTS);
}

Answer find_by_solver(Inquiry *inquiry, const Reduction *reduction, Encoding encoding, Seat *seat, Effort effort,
                      const Witness **witness) {
    const Question question = inquiry_pose(inquiry, reduction->template, encoding);
    const Answer answer =
        question.query.script ? inquiry_ask(inquiry, seat, &question, &(Strings){0}, effort) : ANSWER_UNASKED;
    const Integer *plain =
        answer == ANSWER_SAT || answer == ANSWER_UNKNOWN ? inquiry_model(inquiry, seat, &question, answer) : NULL;
    *witness = NULL;
    if (plain && answer == ANSWER_SAT && wants_good_values(inquiry, reduction->original)) {
        *witness = accept_model(inquiry, reduction, &question, preferred_model(inquiry, seat, &question));
    }
    if (!*witness) {
        *witness = accept_model(inquiry, reduction, &question, plain);
    }
    arena_free(question.arena);
    return answer == ANSWER_SAT && !plain ? ANSWER_FAILED : answer;
}
