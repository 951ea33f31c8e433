// Puts questions to solvers, and keeps one that fails from costing much.
//
// Resource counts end a query repeatably. The clock is only for a solver that ignores them or hangs: it gets a share
// of the time that is left, so that the other methods have their turn. Each silence in a row cuts its time, and from
// the third on it sits out twice as many requests as before. One answer restores it.
#include "solvers/inquiry.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "support/hash.h"
#include "support/tunables.h"

enum {
    MAX_FILE_STEM = 160,
    CAUSES_SHOWN = 2,
};

// A greater effort is a share of the timeout, which must not outgrow it.
static const double most_effort_per_length = TUNE_ADDED_EFFORT_MS / 1000.0;

static void release(void *arena) {
    arena_free(arena);
}

void inquiry_open(Inquiry *inquiry, Solvers *solvers, Arena *arena) {
    *inquiry = (Inquiry){.solvers = solvers, .settings = solvers_settings(solvers), .statistics = {.arena = arena}};
    FOR_EACH (program, &inquiry->settings->programs) {
        const bool is_referee = inquiry->seats.count >= inquiry->settings->searchers;
        VEC_PUSH(arena, &inquiry->seats,
                 (Seat){.program = *program, .session = session_new(*program, arena), .is_referee = is_referee});
    }
    inquiry->arena = arena_new();
    arena_on_free(arena, release, inquiry->arena);
}

void inquiry_begin_unit(Inquiry *inquiry, Terms *terms) {
    inquiry->terms = terms;
    inquiry->questions = 0;
    FOR_EACH (seat, &inquiry->seats) {
        session_forget(seat->session);
    }
}

void inquiry_begin_request(Inquiry *inquiry, Request request) {
    arena_clear(inquiry->arena);
    memset(inquiry->causes, 0, sizeof inquiry->causes);
    inquiry->request = request;
    inquiry->script_bytes = 0;
    inquiry->setbacks = 0;
    inquiry->hit_deadline = false;
    FOR_EACH (seat, &inquiry->seats) {
        seat->failures = seat->is_broken || seat->rest ? TUNE_SOLVER_FAILURES : 0;
        if (seat->failures) {
            inquiry_note(inquiry, CAUSE_FAILURE, "%s", seat->excuse);
        }
        if (seat->rest) {
            seat->rest--;
            inquiry->hit_deadline = true;
        }
    }
}

void inquiry_note(Inquiry *inquiry, CauseKind cause, const char *format, ...) {
    if (!inquiry->causes[cause]) {
        va_list arguments;
        va_start(arguments, format);
        const char *text = string_vformat(inquiry->arena, format, arguments);
        va_end(arguments);
        inquiry->causes[cause] = text;
    }
}

bool inquiry_is_late(Inquiry *inquiry) {
    const Deadline deadline = inquiry->request.deadline;
    if (!deadline_passed(deadline)) {
        return false;
    }
    const bool was_interrupted = deadline.interrupted && atomic_load(deadline.interrupted);
    inquiry_note(inquiry, CAUSE_TIME, "%s", was_interrupted ? "interrupted" : "the time limit was reached");
    inquiry->hit_deadline = true;
    return true;
}

const char *inquiry_reason(const Inquiry *inquiry) {
    Strings shown = {0};
    for (size_t cause = 0; cause < CAUSE_KINDS && shown.count < CAUSES_SHOWN; cause++) {
        if (inquiry->causes[cause]) {
            VEC_PUSH(inquiry->arena, &shown, inquiry->causes[cause]);
        }
    }
    return shown.count ? string_join(terms_arena(inquiry->terms), &shown, "; ") : "no chosen method applies";
}

bool seat_is_available(const Seat *seat) {
    return seat->failures < TUNE_SOLVER_FAILURES;
}

Seat *inquiry_best_seat(const Inquiry *inquiry) {
    Seat *best = NULL;
    FOR_EACH (seat, &inquiry->seats) {
        if (!seat->is_referee && seat_is_available(seat) && (!best || seat->failures < best->failures)) {
            best = seat;
        }
    }
    return best;
}

Question inquiry_pose(Inquiry *inquiry, const Template *template, Encoding encoding) {
    const double start = clock_seconds();
    Question question = {.encoding = encoding, .number = ++inquiry->questions, .arena = arena_new()};
    question.name = encoding_name(encoding, question.arena);
    question.query =
        embed(template, encoding, question.number, inquiry->terms, inquiry->request.deadline, question.arena);
    statistics_time(&inquiry->statistics, "embedding", start);
    inquiry->script_bytes += question.query.script ? strlen(question.query.script) : TUNE_ABANDONED_SCRIPT_BYTES;
    inquiry->setbacks += !question.query.script;
    if (question.query.gap && !inquiry_is_late(inquiry)) {
        inquiry_note(inquiry, CAUSE_GAP, "%s", question.query.gap);
    }
    return question;
}

Strings question_selectors(const Question *question) {
    Strings selectors = {0};
    FOR_EACH (selector, &question->query.selectors) {
        if (*selector) {
            VEC_PUSH(question->arena, &selectors, *selector);
        }
    }
    return selectors;
}

// Letters, digits and _ stand for themselves, and other bytes are escaped, so different names stay different.
static const char *file_stem(const char *name, Arena *arena) {
    Text stem = {.arena = arena};
    for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
        if (*c < 0x80 && (isalnum(*c) || *c == '_')) {
            text_put_char(&stem, (char)*c);
        } else {
            text_printf(&stem, "%%%02X", *c);
        }
    }
    if (stem.length > MAX_FILE_STEM) {
        text_truncate(&stem, MAX_FILE_STEM);
        text_printf(&stem, "-%016llx", (unsigned long long)hash_string(name));
    }
    return text_string(&stem);
}

static void dump(const Inquiry *inquiry, const Question *question, const Strings *assumptions) {
    Text path = {.arena = question->arena};
    text_printf(&path, "%s/%s.%04zu.", inquiry->settings->dump_directory,
                file_stem(inquiry->request.name ? inquiry->request.name : "query", question->arena), question->number);
    for (const char *c = question->name; *c; c++) {
        text_put_char(&path, (char)(isalnum((unsigned char)*c) ? *c : '-'));
    }
    text_put(&path, ".smt2");
    const char *refusal = guard_refusal(inquiry->settings->guard, text_string(&path), question->arena);
    if (refusal) {
        solvers_note_trouble(inquiry->solvers, inquiry->seats.count, TROUBLE_DUMP, refusal);
        return;
    }
    Text check = {.arena = question->arena};
    print_check(&check, assumptions);
    FILE *file = fopen(text_string(&path), "we");
    const bool is_written = file && fprintf(file, "(set-logic ALL)\n%s%s", question->query.script, check.bytes) >= 0;
    if (!file || fclose(file) != 0 || !is_written) {
        solvers_note_trouble(inquiry->solvers, inquiry->seats.count, TROUBLE_DUMP,
                             string_format(question->arena, "cannot write %s: %s", path.bytes, strerror(errno)));
    }
}

// The wall-clock seconds that a solver gets for work of `effort` seconds, on a machine that may be busy. Its share of
// the time that is left is never so short that silence would say nothing about it.
static double patience(const Inquiry *inquiry, const Seat *seat, double effort) {
    const double usual =
        (TUNE_REPLY_SECONDS + TUNE_REPLY_SECONDS_PER_EFFORT * effort) / pow(4, fmin((double)seat->silences, 2));
    const double at = inquiry->request.deadline.at;
    const bool has_rivals = inquiry->settings->searchers > 1 || inquiry->settings->uses_enumerator;
    const double share = (at - clock_seconds()) * ((has_rivals ? TUNE_REPLY_PERCENT : TUNE_SOLE_REPLY_PERCENT) / 100.0);
    return at > 0 ? fmin(usual, fmax(share, inquiry->settings->timeout / TUNE_LEAST_REPLY_DIVISOR)) : usual;
}

static Deadline deadline_for(const Inquiry *inquiry, const Seat *seat, double effort) {
    return deadline_within(inquiry->request.deadline, patience(inquiry, seat, effort));
}

static void note_silence(Inquiry *inquiry, Seat *seat) {
    inquiry->hit_deadline = true;
    if (++seat->silences >= TUNE_SOLVER_SILENCES) {
        const size_t exponent = seat->silences - TUNE_SOLVER_SILENCES + 1;
        seat->rest = (size_t)1 << (exponent < TUNE_SOLVER_REST_EXPONENT ? exponent : TUNE_SOLVER_REST_EXPONENT);
        seat->failures = TUNE_SOLVER_FAILURES;
    }
}

static void note_failure(Inquiry *inquiry, Seat *seat) {
    static const TroubleKind troubles[] = {
        [FAILURE_CRASH] = TROUBLE_CRASH,
        [FAILURE_ERROR] = TROUBLE_ERROR,
        [FAILURE_RUBBISH] = TROUBLE_RUBBISH,
        [FAILURE_SILENCE] = TROUBLE_SILENCE,
    };
    const Failure failure = session_failure(seat->session);
    const bool is_silence = failure.kind == FAILURE_SILENCE;
    seat->failures += failure.is_in_greeting ? TUNE_SOLVER_FAILURES : 1;
    if (is_silence && inquiry_is_late(inquiry)) {
        return;
    }
    if (is_silence) {
        note_silence(inquiry, seat);
    }
    seat->is_broken = failure.is_in_greeting && !is_silence;
    if (!string_equal(seat->excuse, failure.message)) {
        seat->excuse = arena_string(inquiry->statistics.arena, failure.message);
    }
    inquiry_note(inquiry, CAUSE_FAILURE, "%s", failure.message);
    // A sound solver overruns its resource limit now and then.
    if (!is_silence || !seat->has_answered || seat->silences >= TUNE_SOLVER_SILENCES) {
        solvers_note_trouble(inquiry->solvers, (size_t)(seat - inquiry->seats.items), troubles[failure.kind],
                             failure.message);
    }
}

static void note_time(Inquiry *inquiry, const Seat *seat, const Question *question, const char *what, double start) {
    statistics_time(&inquiry->statistics, string_format(question->arena, "%s, %s", seat->program->name, what), start);
}

static Answer check(Inquiry *inquiry, Seat *seat, const Question *question, const Strings *assumptions, Effort effort) {
    const double lengths = (double)strlen(question->query.script) / TUNE_SCRIPT_BYTES_PER_EFFORT;
    const double seconds = effort.seconds + lengths * fmin(effort.seconds, most_effort_per_length);
    const Answer answer = session_check(seat->session, assumptions, seconds, deadline_for(inquiry, seat, seconds));
    if (answer != ANSWER_FAILED) {
        seat->silences = 0;
        seat->has_answered = true;
    } else if (effort.is_alone && session_failure(seat->session).kind == FAILURE_SILENCE) {
        // Only hard queries are asked alone, so this says nothing about the solver's health.
        seat->failures++;
        inquiry->hit_deadline = true;
        inquiry_note(inquiry, CAUSE_LIMIT, "%s", session_failure(seat->session).message);
    } else {
        note_failure(inquiry, seat);
    }
    return answer;
}

static const char *options_when_alone(const Protocol *protocol, const Question *question) {
    if (!question->query.has_quantifiers) {
        return "";
    }
    return question->encoding.is_exact ? protocol->options_for_proofs : protocol->options_for_models;
}

Answer inquiry_ask(Inquiry *inquiry, Seat *seat, const Question *question, const Strings *assumptions, Effort effort) {
    if (!seat_is_available(seat) || inquiry_is_late(inquiry)) {
        return ANSWER_FAILED;
    }
    if (inquiry->settings->dump_directory) {
        dump(inquiry, question, assumptions);
    }
    const double start = clock_seconds();
    const char *options = effort.is_alone ? options_when_alone(seat->program->protocol, question) : NULL;
    Answer answer = ANSWER_FAILED;
    if (session_load(seat->session, question->query.script, options, deadline_for(inquiry, seat, 0))) {
        answer = check(inquiry, seat, question, assumptions, effort);
    } else {
        note_failure(inquiry, seat);
    }
    note_time(inquiry, seat, question, question->encoding.is_exact ? "exact queries" : "bounded queries", start);
    if (answer == ANSWER_UNKNOWN) {
        inquiry->setbacks++;
        inquiry_note(inquiry, CAUSE_LIMIT, "%s gave up on the query \"%s\" within its resource limit",
                     seat->program->name, question->name);
    }
    return answer;
}

Answer inquiry_ask_again(Inquiry *inquiry, Seat *seat, const Question *question, const Strings *assumptions,
                         Effort effort) {
    const double start = clock_seconds();
    const Answer answer = check(inquiry, seat, question, assumptions, effort);
    note_time(inquiry, seat, question, "preferences", start);
    return answer;
}

// A solver may refuse what it need not have, such as a model after unknown. That ends its process, but is no fault.
static void note_refusal(Inquiry *inquiry, Seat *seat) {
    const FailureKind kind = session_failure(seat->session).kind;
    if (kind != FAILURE_ERROR && kind != FAILURE_RUBBISH) {
        note_failure(inquiry, seat);
    }
}

const Integer *inquiry_model(Inquiry *inquiry, Seat *seat, const Question *question, Answer answer) {
    const double start = clock_seconds();
    const Strings *unknowns = &question->query.unknowns;
    Integer *values = NEW_ARRAY(question->arena, Integer, unknowns->count);
    const bool is_read =
        session_values(seat->session, unknowns, question->arena, values, deadline_for(inquiry, seat, 0));
    note_time(inquiry, seat, question, "models and cores", start);
    if (!is_read) {
        (answer == ANSWER_SAT ? note_failure : note_refusal)(inquiry, seat);
    }
    return is_read ? values : NULL;
}

const bool *inquiry_core(Inquiry *inquiry, Seat *seat, const Question *question, const Strings *assumptions) {
    const double start = clock_seconds();
    bool *needed = NEW_ARRAY(question->arena, bool, assumptions->count);
    const bool is_read = session_core(seat->session, assumptions, needed, deadline_for(inquiry, seat, 0));
    note_time(inquiry, seat, question, "models and cores", start);
    if (!is_read) {
        note_refusal(inquiry, seat);
    }
    return is_read ? needed : NULL;
}
