// The symbolic interpreter, for the files that make it up.
//
// It runs the function from the start once for each path. Where the inputs decide, it follows a list of choices, and
// the next run differs in the last choice that can still change. So the interpreter is a plain recursive one, and a
// run that ends early leaves by longjmp. What a run finds is recorded only past the choices that it repeats.
#pragma once

#include <setjmp.h>

#include "extract/behaviour.h"
#include "extract/knowledge.h"

typedef enum {
    ENDING_NONE,
    ENDING_ABANDONED, // the path has no result, or a trial evaluation has failed
    ENDING_RESTART,   // a summarised loop changes more than was thought
    ENDING_TOO_LARGE,
    ENDING_REFUSED,
} Ending;

// How a statement ends.
typedef enum { FLOW_ON, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN, FLOW_GOTO } Flow;

typedef struct {
    const Term *value; // NULL once its lifetime has ended
    size_t birth;      // by Run.clock
} Object;

typedef struct {
    const Term *place;
    size_t birth; // of its object
    bool is_write;
} Access;

typedef struct Call {
    const struct Call *caller;
    const Function *function;
    size_t depth;
    size_t forks;       // before it began
    const Term *result; // NULL until a value is returned
    const char *label;  // that a goto is heading for
    Map start;          // the objects when it was called
} Call;

// A loop that is being summarised by its invariant.
typedef struct Summary {
    const struct Summary *outer;
    const Node *loop;
    size_t birth;
} Summary;

typedef struct {
    size_t unroll;
    size_t most_paths;
    size_t most_steps;     // statements, over all paths
    bool keeps_infeasible; // outside loops, both ways are taken even where one is evidently impossible
    bool counts_all_turns; // also those of a loop that runs a fixed number of times
    bool merges;           // see merge.c
} Strategy;

// A visit to record, or if there is no list for it, something to require.
typedef struct {
    Visits *visits;
    const Term *predicate;
    Hazard hazard;
    const Node *node;
} Held;

typedef VEC(Held) HeldList;

// The state of one run, in its own arena.
typedef struct {
    Knowledge knowledge;
    const Trail *trail;
    size_t facts; // on the trail
    size_t forks;
    Map objects;
    TermList object_list;
    size_t clock;
    VEC(Access) accesses;
    Call *call;
    const Summary *summary;
    size_t loops;      // that are running
    uint32_t position; // see Obligation
    Strings hidden;    // the stem of each hidden symbol so far
    Map lines;
    Indices line_list;

    // While a condition is evaluated on trial, what it needs in order to be defined. Otherwise NULL.
    TermList *provisos;
    size_t trial_depth; // of the call in which the trial began. It may write only to the objects of deeper ones

    HeldList *held; // while both ways of a branch are run, and otherwise NULL
} Run;

// Whether what is done now may yet be taken back, so that nothing may be assumed or chosen.
static inline bool run_is_tentative(const Run *run) {
    return run->provisos || run->held;
}

typedef struct {
    Arena *arena;
    Arena *scratch; // of the run
    Program *program;
    Terms *terms;
    Names *names;
    Diagnostics *diagnostics;
    Strategy strategy;
    Behaviour *behaviour;
    Map trails, obligations, decisions;
    Map changes; // a summarised loop -> the TermList of places that it writes
    Map targets; // a pointer parameter -> the Variable that it leads to
    Map warned;

    VEC(bool) choices;
    size_t repeated; // how many of them an earlier run has made
    size_t steps;
    jmp_buf *escape;
    Run run;
} Machine;

// machine.c
_Noreturn void machine_end(Machine *m, Ending ending);
PRINTF_LIKE(3, 4) _Noreturn void machine_refuse(Machine *m, Span span, const char *format, ...);
bool machine_fork(Machine *m, const Term *condition, Span span);
void machine_assume(Machine *m, const Term *fact, Span span, const char *remark);
void machine_record(Machine *m, Visits *visits, const Term *predicate);
void machine_step(Machine *m, const Node *node);
const Term *machine_hidden(Machine *m, const char *name, const Type *type);

// What `work` gives, or NULL if it abandons the path. The run is then back in the call and the loop where it was.
const Term *machine_try(Machine *m, const Term *(*work)(Machine *m, const Node *node), const Node *node);

// Records an obligation, and returns what of it is not evident.
const Term *machine_oblige(Machine *m, const Term *condition, Hazard hazard, const Node *node);

// The same, and the path goes on only where it is met.
void machine_require(Machine *m, const Term *condition, Hazard hazard, const Node *node);
_Noreturn void machine_fail(Machine *m, Hazard hazard, const Node *node);

// Notes that nothing is known of the runs that come here with `condition` true.
void machine_cut(Machine *m, const Term *condition);
_Noreturn void machine_reach_bound(Machine *m, Span span);

// memory.c
const Term *memory_object(Machine *m, const Variable *variable);
void memory_create(Machine *m, const Term *object, const Term *value); // NULL for a value that is not set
void memory_destroy(Machine *m, const Term *object);
Map memory_snapshot(Machine *m);
const Term *memory_peek(Machine *m, const Map *objects, const Term *place); // NULL if its object does not exist
const Term *memory_load(Machine *m, const Term *place, const Node *node);
void memory_store(Machine *m, const Term *place, const Term *value, const Node *node);
const Term *memory_root(const Term *place);
const Term *pointer_target(Machine *m, const Term *pointer, const Node *node);
// `is_read` says that pointer_target follows, whose demand is stricter.
const Term *pointer_moved(Machine *m, const Term *pointer, const Term *distance, const Node *node, bool is_read);
const Term *pointer_distance(Machine *m, const Term *a, const Term *b, const Node *node);
const Term *pointer_compare(Machine *m, const Term *a, unsigned orders, const Term *b, const Node *node);

// Refuses if the accesses from `first` to `second`, and those since, conflict: C leaves their order open.
void memory_check_order(Machine *m, size_t first, size_t second, const Node *node);

// arithmetic.c
const Term *arithmetic_convert(Machine *m, const Term *value, const Type *type);
const Term *arithmetic_binary(Machine *m, Operator op, const Term *a, const Term *b, const Type *type,
                              const Node *node);
const Term *arithmetic_modulo(Machine *m, const Term *value, unsigned bits);
const Term *arithmetic_truncate(Machine *m, Operator op, const Term *a, const Term *b); // / or %, where b is not 0

// bits.c: &, | and ^ in two's complement.
const Term *bits_combine(Machine *m, Operator op, const Term *a, const Term *b);

// evaluate.c
const Term *evaluate(Machine *m, const Node *node);
void evaluate_for_effect(Machine *m, const Node *node);
const Term *evaluate_condition(Machine *m, const Node *node); // one without && or || at its top

// execute.c
Flow execute(Machine *m, const Node *node);
const Term *execute_call(Machine *m, const Function *function, const TermList *arguments, Span span);

// decisions.c
void decisions_list(Machine *m);
bool decide(Machine *m, const Node *condition);
bool decision_note_visit(Machine *m, const Node *condition); // without deciding it; false if that cannot be done
bool decide_case(Machine *m, const Node *label, const Term *value);
bool is_compound_condition(const Node *node);

// merge.c: runs an `if`, a `?:` or a compound condition without forking. NULL if that is not wanted or not possible.
const Term *merge_ways(Machine *m, const Node *node);

// loops.c
Flow loop_run(Machine *m, const Node *loop);
void loop_note_write(Machine *m, const Term *place, size_t birth);

// invariant.c: what an annotation says now. `entry` is the memory when its loop was entered.
const Term *invariant_meaning(Machine *m, const Node *invariant, const Map *entry);
