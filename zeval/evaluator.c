// Limits, bindings and the memo. What each operator means is in expression.c and predicate.c.
#include "zeval/evaluator.h"

#include "support/tunables.h"
#include "template/build.h"
#include "template/print.h"

enum { QUOTED_NODES = 40 };

Evaluator *evaluator_new(Terms *terms, Carriers carriers, Deadline deadline) {
    Arena *arena = arena_new();
    Evaluator *e = NEW(arena, Evaluator);
    *e = (Evaluator){
        .arena = arena,
        .terms = terms,
        .deadline = deadline,
        .carriers = carriers,
        .step_limit = SIZE_MAX / 2,
        .generation = 1,
    };
    return e;
}

void evaluator_free(Evaluator *e) {
    arena_free(e->arena);
}

void evaluator_rewind(Evaluator *e, ArenaMark mark) {
    arena_release(e->arena, mark);
    *e = (Evaluator){
        .arena = e->arena,
        .terms = e->terms,
        .deadline = e->deadline,
        .carriers = e->carriers,
        .steps = e->steps,
        .step_limit = e->step_limit,
        .next_poll = e->next_poll,
        .depth = e->depth,
        .halt = e->halt,
        .generation = 1,
        .random_state = e->random_state,
        .variety = e->variety,
    };
}

const Value *undefined(Evaluator *e, const char *what) {
    e->fault = BELIEF_UNDEFINED;
    e->cause = (Cause){.what = what};
    return NULL;
}

const Value *cannot_tell(Evaluator *e, const char *what) {
    e->fault = BELIEF_ANY;
    e->cause = (Cause){.what = what};
    return NULL;
}

const Value *fail_with(Evaluator *e, Belief condition) {
    e->fault = condition == BELIEF_UNDEFINED ? BELIEF_UNDEFINED : BELIEF_ANY;
    return NULL;
}

Belief undecided(Evaluator *e, const char *what) {
    cannot_tell(e, what);
    return BELIEF_ANY;
}

// Whether a term has at most `*room` nodes as it is printed.
static bool fits(const Term *term, size_t *room) {
    if (!*room) {
        return false;
    }
    --*room;
    for (size_t i = term->op == TERM_NAMED; i < term->count; i++) {
        if (!fits(term->args[i], room)) {
            return false;
        }
    }
    return term->op != TERM_VARIABLE || term->name[0] != '#';
}

const char *cause_string(Cause cause, Arena *arena) {
    const char *what = cause.what ? cause.what : "the evaluator cannot tell";
    size_t room = QUOTED_NODES;
    if (!cause.term || !fits(cause.term, &room)) {
        return arena_string(arena, what);
    }
    return string_format(arena, "%s, in %s", what, term_string(arena, cause.term, &(Notation){0}));
}

bool is_spent(const Evaluator *e) {
    return e->steps > e->step_limit || e->halt;
}

bool spend(Evaluator *e, size_t steps) {
    e->steps += steps;
    if (e->steps >= e->next_poll) {
        e->next_poll = e->steps + TUNE_EVALUATION_POLL_STEPS;
        if (arena_size(e->arena) > TUNE_EVALUATION_BYTES) {
            e->halt = "the evaluator's memory limit was reached";
        } else if (deadline_passed(e->deadline)) {
            e->halt = "the time limit was reached";
        }
    }
    if (is_spent(e)) {
        cannot_tell(e, e->halt ? e->halt : "the evaluator's step limit was reached");
        return false;
    }
    return true;
}

size_t limit_steps(Evaluator *e, size_t steps) {
    const size_t outer = e->step_limit;
    e->step_limit = e->steps + steps < outer ? e->steps + steps : outer;
    return outer;
}

bool descend(Evaluator *e) {
    if (!spend(e, 1)) {
        return false;
    }
    if (e->depth >= TUNE_EVALUATION_DEPTH) {
        e->interruptions++;
        cannot_tell(e, "the evaluator's recursion limit was reached");
        return false;
    }
    e->depth++;
    return true;
}

TermEntry *entry_of(Evaluator *e, const Term *term) {
    TermEntry *entry = map_get(&e->entries, term);
    if (!entry) {
        entry = NEW(e->arena, TermEntry);
        entry->term = term;
        map_put(e->arena, &e->entries, term, entry);
    }
    return entry;
}

static void add_inputs(Evaluator *e, const Term *term, TermEntries *inputs, Map *expanded) {
    FOR_EACH (symbol, &term->symbols) {
        TermEntry *entry = entry_of(e, *symbol);
        if (!entry->definition) {
            VEC_PUSH(e->arena, inputs, entry);
        } else if (map_add(e->arena, expanded, entry)) {
            add_inputs(e, entry->definition, inputs, expanded);
        }
    }
}

const TermEntries *entry_inputs(Evaluator *e, TermEntry *entry) {
    if (!entry->has_inputs) {
        const size_t count = entry->term->symbols.count;
        entry->inputs =
            (TermEntries){.items = count ? NEW_ARRAY(e->arena, TermEntry *, count) : NULL, .capacity = count};
        add_inputs(e, entry->term, &entry->inputs, &(Map){0});
        entry->has_inputs = true;
    }
    return &entry->inputs;
}

bool entry_is_ready(Evaluator *e, TermEntry *entry) {
    const TermEntries *inputs = entry_inputs(e, entry);
    FOR_EACH (input, inputs) {
        if (!(*input)->slot.value) {
            return false;
        }
    }
    return true;
}

bool is_ready(Evaluator *e, const Term *term) {
    return !term->symbols.count || entry_is_ready(e, entry_of(e, term));
}

static void set_slot(Evaluator *e, TermEntry *entry, Slot slot) {
    entry->slot = slot;
    if (entry->is_in_types) {
        e->generation++;
        e->listings = (Map){0};
        e->memberships = (Map){0};
        e->calls = (Map){0};
    }
}

void bind_symbol(Evaluator *e, const Term *symbol, const Value *value) {
    TermEntry *entry = entry_of(e, symbol);
    VEC_PUSH(e->arena, &e->trail, (Saved){entry, entry->slot});
    set_slot(e, entry, (Slot){.value = value, .stamp = ++e->clock, .level = e->trail.count - 1});
}

void unbind(Evaluator *e, size_t mark) {
    while (e->trail.count > mark) {
        const Saved *saved = &e->trail.items[--e->trail.count];
        set_slot(e, saved->entry, saved->slot);
    }
}

const Term *placeholder(Evaluator *e, size_t number, const Type *type) {
    return term_intern(e->terms, &(Term){.op = TERM_VARIABLE, .type = type, .name = "#", .index = number});
}

static size_t newest_stamp(Evaluator *e, TermEntry *entry) {
    const TermEntries *inputs = entry_inputs(e, entry);
    size_t stamp = 0;
    FOR_EACH (input, inputs) {
        stamp = (*input)->slot.stamp > stamp ? (*input)->slot.stamp : stamp;
    }
    return stamp;
}

// Leaves the answer in the entry's memo, which it marks as valid unless the answer is a passing failure.
static void compute(Evaluator *e, TermEntry *entry, size_t stamp) {
    const Term *term = entry->definition ? entry->definition : entry->term;
    const size_t interruptions = e->interruptions;
    Memo memo = {.stamp = stamp, .belief = BELIEF_ANY};
    if (descend(e)) {
        if (term->type) {
            memo.value = entry->definition ? value_of(e, term) : compute_value(e, term);
            memo.belief = memo.value ? BELIEF_TRUE : e->fault;
        } else {
            memo.belief = compute_belief(e, term);
        }
        e->depth--;
    }
    if (!belief_is_boolean(memo.belief)) {
        memo.cause = (Cause){e->cause.what, e->cause.term || is_spent(e) ? e->cause.term : entry->term};
    }
    if (belief_is_definite(memo.belief) || (interruptions == e->interruptions && !is_spent(e))) {
        memo.generation = e->generation;
    }
    entry->memo = memo;
}

static const Memo *recall(Evaluator *e, TermEntry *entry) {
    const size_t stamp = newest_stamp(e, entry);
    if (entry->memo.generation != e->generation || entry->memo.stamp != stamp) {
        compute(e, entry, stamp);
    }
    if (!belief_is_boolean(entry->memo.belief)) {
        e->fault = entry->memo.belief;
        e->cause = entry->memo.cause;
    }
    return &entry->memo;
}

const Value *value_of(Evaluator *e, const Term *expression) {
    TermEntry *entry = entry_of(e, expression);
    return entry->slot.value ? entry->slot.value : recall(e, entry)->value;
}

Belief belief_in(Evaluator *e, const Term *predicate) {
    return recall(e, entry_of(e, predicate))->belief;
}

bool values_of(Evaluator *e, const Term *const *terms, size_t count, const Value **values) {
    bool has_all = true;
    Cause first = {0};
    for (size_t i = 0; i < count; i++) {
        values[i] = value_of(e, terms[i]);
        if (!values[i] && e->fault == BELIEF_UNDEFINED) {
            return false;
        }
        if (!values[i] && has_all) {
            has_all = false;
            first = e->cause;
        }
    }
    if (!has_all) {
        e->fault = BELIEF_ANY;
        e->cause = first;
    }
    return has_all;
}
