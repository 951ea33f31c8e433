// Depth-first search with conflict-directed backjumping.
//
// A goal that is neither true nor false does not end a branch, since a later one may still be false. Its belief is
// carried down, and joins the outcome at the leaves.
#include "zeval/search/search.h"

#include "support/tunables.h"
#include "template/build.h"
#include "template/logic/conjuncts.h"
#include "zeval/elements.h"
#include "zeval/search/narrowing.h"
#include "zeval/search/pattern.h"
#include "zeval/sets/sets.h"

enum { LAST_BIT = 255 };

static const Conflict every_choice = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};

Search search_new(Evaluator *e, Aim aim) {
    return (Search){
        .e = e,
        .aim = aim,
        .width = TUNE_LIST_LIMIT,
        .samples = TUNE_SEARCH_SAMPLES,
        .goal_steps = TUNE_EVALUATION_STEPS,
        .old_elements = SIZE_MAX,
        .outcome = BELIEF_FALSE,
    };
}

void search_add_variable(Search *search, const Term *symbol, const Term *shape) {
    bind_symbol(search->e, symbol, NULL);
    VEC_PUSH(search->e->arena, &search->variables, (Sought){symbol, shape, entry_of(search->e, symbol)});
}

void split_conjunction(Evaluator *e, const Term *predicate, bool is_negated, TermList *conjuncts) {
    conjuncts_split(e->terms, is_negated ? term_not(e->terms, predicate) : predicate, SPLIT_CONNECTIVES | SPLIT_RECORDS,
                    e->arena, conjuncts);
}

void search_add_goal(Search *search, Goal goal) {
    Evaluator *e = search->e;
    const Term *whole = goal.term;
    TermList own = {.items = &whole, .count = 1};
    const TermList *parts = &own;
    if (!term_is(whole, OP_ATOM) || (whole->op == TERM_EQUAL && term_is_record(whole->args[0]))) {
        parts = map_get(&e->plans, whole);
    }
    if (!parts) {
        TermList *split = NEW(e->arena, TermList);
        split_conjunction(e, whole, false, split);
        map_put(e->arena, &e->plans, whole, split);
        parts = split;
    }
    FOR_EACH (part, parts) {
        goal.term = *part;
        goal.entry = entry_of(e, *part);
        const size_t operands = term_is(goal.term, OP_ATOM) ? goal.term->count : 0;
        for (size_t side = 0; side < 2; side++) {
            goal.operands[side] = side < operands ? entry_of(e, goal.term->args[side]) : NULL;
        }
        VEC_PUSH(e->arena, &search->goals, goal);
    }
}

static size_t bit_of(const Search *search, size_t level) {
    return level - search->base < LAST_BIT ? level - search->base : LAST_BIT;
}

static void add_level(const Search *search, Conflict *conflict, size_t level) {
    if (level >= search->base) {
        const size_t bit = bit_of(search, level);
        conflict->words[bit / 64] |= (uint64_t)1 << bit % 64;
    }
}

void depend_on(Search *search, const Goal *goal, Conflict *conflict) {
    const TermEntries *inputs = entry_inputs(search->e, goal->entry);
    FOR_EACH (input, inputs) {
        if ((*input)->slot.value) {
            add_level(search, conflict, (*input)->slot.level);
        }
    }
    if (goal->is_hint) {
        add_level(search, conflict, goal->level);
    }
    if (goal->source && map_add(search->e->arena, &search->blamed, goal->source)) {
        VEC_PUSH(search->e->arena, &search->culprits, goal->source);
    }
}

void depend_on_mentions(Search *search, const Term *variable, Conflict *conflict) {
    FOR_EACH (goal, &search->goals) {
        if (is_pending(goal) && term_mentions(goal->term, variable)) {
            depend_on(search, goal, conflict);
        }
    }
}

// Adds to `into` the choices of `from` that were made before the trail had `mark` entries. Returns whether there are
// later ones.
static bool merge_earlier(const Search *search, Conflict *into, const Conflict *from, size_t mark) {
    const size_t bit = bit_of(search, mark);
    bool has_later = search->is_chronological;
    for (size_t i = 0; i < COUNT_OF(from->words); i++) {
        const uint64_t earlier = i < bit / 64 ? UINT64_MAX : i > bit / 64 ? 0 : ((uint64_t)1 << bit % 64) - 1;
        into->words[i] |= bit == LAST_BIT ? from->words[i] : from->words[i] & earlier;
        has_later = has_later || (from->words[i] & ~earlier);
    }
    return has_later;
}

static void leave_untried(Search *search, Belief carried, const char *why) {
    search->is_partial = true;
    search->outcome = belief_or(search->outcome, belief_and(carried, BELIEF_ANY));
    search->cause = is_spent(search->e) || !why ? search->e->cause : (Cause){.what = why};
}

// Takes a goal's truth into `carried`. False if that ends the branch.
static bool take_belief(Search *search, const Goal *goal, Belief belief, Belief *carried, Conflict *conflict) {
    const bool is_in_doubt = belief != BELIEF_TRUE && (belief & BELIEF_TRUE);
    if (search->aim == AIM_FIND ? belief == BELIEF_TRUE || (is_in_doubt && (goal->may_be_unknown || goal->is_hint))
                                : belief != BELIEF_FALSE) {
        if (belief != BELIEF_TRUE && !goal->is_hint) {
            *carried = belief_and(*carried, belief);
            search->cause = search->e->cause;
        }
        return true;
    }
    if (is_in_doubt) {
        leave_untried(search, BELIEF_TRUE, NULL);
    }
    search->failed = goal->source;
    search->failure = belief;
    search->failure_cause = search->e->cause;
    depend_on(search, goal, conflict);
    return false;
}

static bool check_goals(Search *search, Belief *carried, Conflict *conflict) {
    Evaluator *e = search->e;
    e->steps += search->goals.count / 16;
    FOR_EACH (goal, &search->goals) {
        if (!is_pending(goal) || !entry_is_ready(e, goal->entry)) {
            continue;
        }
        goal->done_at = search->depth;
        const size_t outer = goal->may_be_unknown ? limit_steps(e, search->goal_steps) : e->step_limit;
        const Belief belief = belief_in(e, goal->term);
        e->step_limit = outer;
        if (!take_belief(search, goal, belief, carried, conflict)) {
            return false;
        }
    }
    return true;
}

static bool explore(Search *search, Belief carried, Conflict *conflict);

// One node of the search tree, while its alternatives are tried.
typedef struct {
    SearchChoice choice;
    Belief carried;
    Conflict conflict;
    bool is_over;    // no other alternative can help
    bool is_stopped; // nor can anything else
} Fork;

// Explores below an alternative that has bound its variables since `mark`, and undoes it.
static void follow(Search *search, Fork *fork, size_t mark, Belief matched) {
    Belief carried = fork->carried;
    Conflict below = {0};
    if (matched == BELIEF_TRUE ||
        (matched != BELIEF_FALSE &&
         take_belief(search, &search->goals.items[fork->choice.goal], matched, &carried, &below))) {
        fork->is_stopped = explore(search, carried, &below);
        if (!merge_earlier(search, &fork->conflict, &below, mark) && matched == BELIEF_TRUE) {
            fork->conflict = below;
            fork->is_over = true;
        }
    }
    fork->is_over = fork->is_over || fork->is_stopped;
    unbind(search->e, mark);
}

static void try_value(Search *search, Fork *fork, const Value *value) {
    Evaluator *e = search->e;
    const SearchChoice *choice = &fork->choice;
    const size_t mark = e->trail.count;
    const bool is_new = choice->kind == CHOICE_FRESH || choice->kind == CHOICE_SAMPLES;
    const size_t elements = is_new ? take_inventory(e) : 0;
    const size_t old_elements = search->old_elements;
    if (is_new) {
        search->old_elements = elements < old_elements ? elements : old_elements;
        note_elements(e, value);
    }
    const bool is_region = choice->kind == CHOICE_REGIONS && is_member(e, value, choice->exact) != BELIEF_TRUE;
    search->regions += is_region;
    const Belief matched = match(e, choice->pattern, value);
    if (choice->goal == NO_GOAL && matched != BELIEF_FALSE && e->trail.count == mark) {
        leave_untried(search, fork->carried, NULL);
        fork->conflict = every_choice;
    } else {
        follow(search, fork, mark, choice->goal == NO_GOAL && matched != BELIEF_FALSE ? BELIEF_TRUE : matched);
    }
    search->regions -= is_region;
    search->old_elements = old_elements;
    e->elements.count = is_new ? elements : e->elements.count;
}

static void try_values(Search *search, Fork *fork) {
    const Value *values = fork->choice.values;
    const size_t start = search->aim == AIM_FIND ? preferred_position(search->e, values, search->first_attempt) : 0;
    for (size_t i = 0; i < values->count && !fork->is_over; i++) {
        try_value(search, fork, values->items[(start + i) % values->count]);
    }
}

static void try_samples(Search *search, Fork *fork) {
    Evaluator *e = search->e;
    const SearchChoice *choice = &fork->choice;
    if (search->aim == AIM_DECIDE && !search->is_partial) {
        limit_steps(e, TUNE_SEARCH_SAMPLE_STEPS);
    }
    leave_untried(search, search->aim == AIM_FIND ? BELIEF_TRUE : fork->carried,
                  "a variable ranges over a set that is infinite or too large");
    fork->is_stopped = search->aim == AIM_LIST;
    fork->is_over = fork->is_stopped;
    Values tried = {0};
    for (size_t i = 0;
         i < TUNE_SEARCH_DRAWS_PER_SAMPLE * search->samples && tried.count < search->samples && !fork->is_over; i++) {
        const Value *source = choice->sources.items[(i ? i - 1 : 0) / 3 % choice->sources.count];
        const Value *value = draw(e, source, &choice->request, search->first_attempt + i);
        FOR_EACH (earlier, &tried) {
            value = value_compare(*earlier, value) ? value : NULL;
        }
        if (value) {
            VEC_PUSH(e->arena, &tried, value);
            try_value(search, fork, value);
        }
    }
    if (search->aim != AIM_FIND) {
        fork->conflict = every_choice;
    }
}

static void try_hints(Search *search, Fork *fork) {
    Evaluator *e = search->e;
    const SearchChoice *choice = &fork->choice;
    const size_t goals = search->goals.count;
    const size_t variables = search->variables.count;
    search->goals.items[choice->goal].is_expanded = true;
    for (size_t i = 0; i < choice->alternatives.count && !fork->is_over; i++) {
        // The entry on the trail stands for this choice in conflicts.
        const size_t mark = e->trail.count;
        bind_symbol(e, choice->alternatives.items[i], NULL);
        FOR_EACH (variable, &choice->variables) {
            search_add_variable(search, *variable, NULL);
        }
        const Conjunct *source = search->goals.items[choice->goal].source;
        search_add_goal(
            search, (Goal){.term = choice->alternatives.items[i], .source = source, .is_hint = true, .level = mark});
        follow(search, fork, mark, BELIEF_TRUE);
        search->goals.count = goals;
        search->variables.count = variables;
    }
    search->goals.items[choice->goal].is_expanded = false;
}

static bool branch(Search *search, Belief carried, Conflict *conflict) {
    Fork fork = {.choice = {.goal = NO_GOAL}, .carried = carried};
    choose(search, &fork.choice);
    fork.conflict = fork.choice.depends;
    if (fork.choice.goal != NO_GOAL && fork.choice.kind != CHOICE_HINTS) {
        search->goals.items[fork.choice.goal].done_at = search->depth;
    }
    switch (fork.choice.kind) {
    case CHOICE_NONE:
        leave_untried(search, BELIEF_TRUE, NULL);
        fork.is_stopped = true;
        break;
    case CHOICE_UNDEFINED:
        return take_belief(search, &search->goals.items[fork.choice.goal], BELIEF_UNDEFINED, &carried, conflict) &&
               explore(search, carried, conflict);
    case CHOICE_HINTS:
        try_hints(search, &fork);
        break;
    case CHOICE_SAMPLES:
        try_samples(search, &fork);
        break;
    default:
        try_values(search, &fork);
    }
    *conflict = fork.conflict;
    return fork.is_stopped;
}

static bool is_complete(const Search *search) {
    FOR_EACH (variable, &search->variables) {
        if (!variable->entry->slot.value) {
            return false;
        }
    }
    return true;
}

static bool reach_leaf(Search *search, Belief carried) {
    search->outcome = belief_or(search->outcome, carried);
    return search->visit ? search->visit(search, carried) : search->outcome == BELIEF_TRUE;
}

// Returns whether to stop. Otherwise `conflict` holds the choices that would have to change for more to be found.
static bool explore(Search *search, Belief carried, Conflict *conflict) {
    Evaluator *e = search->e;
    if (!descend(e)) {
        leave_untried(search, BELIEF_TRUE, NULL);
        return true;
    }
    search->depth++;
    bool is_stopped = false;
    if (check_goals(search, &carried, conflict)) {
        const bool adds_nothing = !search->visit && !(carried & BELIEF_TRUE) && !(search->outcome & BELIEF_FALSE);
        if (adds_nothing || is_complete(search)) {
            *conflict = every_choice;
            is_stopped = !adds_nothing && reach_leaf(search, carried);
        } else {
            is_stopped = branch(search, carried, conflict);
        }
    }
    FOR_EACH (goal, &search->goals) {
        goal->done_at = goal->done_at == search->depth ? 0 : goal->done_at;
    }
    search->depth--;
    e->depth--;
    return is_stopped;
}

bool search_run(Search *search) {
    Evaluator *e = search->e;
    const size_t outer = e->step_limit;
    search->base = e->trail.count;
    Conflict conflict = {0};
    const bool is_stopped = explore(search, BELIEF_TRUE, &conflict);
    e->step_limit = outer;
    if (search->cause.what) {
        e->cause = search->cause;
    }
    return is_stopped;
}
