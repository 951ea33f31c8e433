// A depth-first search, in which the first choice varies slowest. Taking a branch assumes all its literals at once,
// so a contradiction cuts off everything below it. When the full search is too long, one short search for each
// branch replaces it, which prefers the branches that have been taken least.
#include "tactics/disjuncts/combinations.h"

#include "support/map.h"
#include "support/tunables.h"
#include "tactics/disjuncts/evident.h"
#include "tactics/disjuncts/route.h"

// What is left to choose: the items of a clause from one on, and then those that were left outside it.
typedef struct Agenda {
    const FormulaClause *clause;
    size_t item;
    const struct Agenda *outer;
} Agenda;

typedef struct {
    const OperationFormula *formula;
    Facts *facts;
    Arena *arena;
    Expansion expansion;
    Deadline deadline;
    size_t steps_left;
    size_t combinations_left;

    FormulaClauses path;
    const FormulaClause **taken;      // by FormulaChoice.id
    const FormulaClause **same_taken; // by the id of FormulaChoice.first

    // For a short search.
    const FormulaClause *goal;
    Route route;
    size_t *uses; // by FormulaClause.id
} CombinationSearch;

static bool search_from(CombinationSearch *search, Agenda agenda);

static bool assume_clause(Facts *facts, const FormulaClause *clause) {
    FOR_EACH (item, &clause->items) {
        if (item->literal && !facts_assume(facts, item->literal->conjunct.term, true)) {
            return false;
        }
    }
    FOR_EACH (term, &clause->implied) {
        if (!facts_assume(facts, *term, true)) {
            return false;
        }
    }
    return true;
}

// Each of the searching functions says whether to go on.
static bool try_branch(CombinationSearch *search, const FormulaClause *branch, const Agenda *rest) {
    if (search->steps_left == 0 || deadline_passed(search->deadline)) {
        return false;
    }
    search->steps_left--;
    size_t *first_try = &search->expansion.first_try[branch->id];
    *first_try = *first_try == SIZE_MAX ? search->expansion.combinations.count : *first_try;

    const size_t mark = facts_mark(search->facts);
    bool goes_on = true;
    if (assume_clause(search->facts, branch)) {
        const FormulaChoice *choice = branch->choice;
        const FormulaClause *same = search->same_taken[choice->first->id];
        search->taken[choice->id] = search->same_taken[choice->first->id] = branch;
        VEC_PUSH(search->arena, &search->path, branch);
        goes_on = search_from(search, (Agenda){.clause = branch, .outer = rest});
        search->path.count--;
        search->taken[choice->id] = NULL;
        search->same_taken[choice->first->id] = same;
    }
    facts_undo(search->facts, mark);
    return goes_on;
}

static bool may_have_gap(Facts *facts, const FormulaChoice *choice) {
    if (!choice->condition || choice->condition->is_total) {
        return false;
    }
    const size_t mark = facts_mark(facts);
    const bool has_gap = (!choice->consequent || facts_assume(facts, choice->consequent, true)) &&
                         !evidently_defined(facts, choice->condition);
    facts_undo(facts, mark);
    return has_gap;
}

static bool choose_for_goal(CombinationSearch *search, const FormulaChoice *choice, const Agenda *rest) {
    const bool must_lead =
        search->taken[search->goal->choice->id] != search->goal && route_has_choice(&search->route, choice);
    const FormulaClauses *branches = &choice->branches;
    size_t start = 0;
    for (size_t i = 1; i < branches->count; i++) {
        start = search->uses[branches->items[i]->id] < search->uses[branches->items[start]->id] ? i : start;
    }
    for (size_t i = 0; i < branches->count; i++) {
        const FormulaClause *branch = branches->items[(start + i) % branches->count];
        if ((!must_lead || route_has_branch(&search->route, branch)) && !try_branch(search, branch, rest)) {
            return false;
        }
    }
    return true;
}

static bool choose(CombinationSearch *search, const FormulaChoice *choice, const Agenda *rest) {
    const FormulaClause *same = search->same_taken[choice->first->id];
    FOR_EACH (branch, &choice->branches) {
        if (same && (*branch)->term == same->term) {
            return try_branch(search, *branch, rest);
        }
    }
    bool *has_gap = &search->expansion.has_gap[choice->id];
    *has_gap = *has_gap || may_have_gap(search->facts, choice);
    if (search->goal) {
        return choose_for_goal(search, choice, rest);
    }
    FOR_EACH (branch, &choice->branches) {
        if (!try_branch(search, *branch, rest)) {
            return false;
        }
    }
    return true;
}

static bool keep_combination(CombinationSearch *search) {
    if (search->goal && search->taken[search->goal->choice->id] != search->goal) {
        return true;
    }
    Combination combination = {.count = search->path.count};
    combination.items = NEW_ARRAY(search->arena, const FormulaClause *, combination.count);
    for (size_t i = 0; i < combination.count; i++) {
        combination.items[i] = search->path.items[i];
        search->uses[combination.items[i]->id]++;
    }
    VEC_PUSH(search->arena, &search->expansion.combinations, combination);
    return --search->combinations_left > 0;
}

static bool search_from(CombinationSearch *search, Agenda agenda) {
    for (;;) {
        while (agenda.item < agenda.clause->items.count) {
            const FormulaChoice *choice = agenda.clause->items.items[agenda.item++].choice;
            if (choice && !search->taken[choice->id]) {
                return choose(search, choice, &agenda);
            }
        }
        if (!agenda.outer) {
            return keep_combination(search);
        }
        agenda = *agenda.outer;
    }
}

static void search_for_each_branch(CombinationSearch *search) {
    const FormulaClauses *branches = &search->formula->branches;
    Arena *scratch = arena_new();
    search->expansion.combinations.count = 0;
    search->uses = NEW_ARRAY(search->arena, size_t, branches->count);
    FOR_EACH (branch, branches) {
        if (search->uses[(*branch)->id] == 0 && !deadline_passed(search->deadline)) {
            search->goal = *branch;
            search->route = route_to(search->formula, &(FormulaClauses){.items = branch, .count = 1}, scratch);
            search->steps_left = TUNE_DNF_STEPS_PER_BRANCH * branches->count;
            search->combinations_left = 1;
            search_from(search, (Agenda){.clause = search->formula->top});
            arena_clear(scratch);
        }
    }
    arena_free(scratch);
}

Expansion formula_expand(const OperationFormula *formula, Facts *facts, size_t limit, Deadline deadline, Arena *arena) {
    const size_t branches = formula->branches.count;
    CombinationSearch search = {
        .formula = formula,
        .facts = facts,
        .arena = arena,
        .deadline = deadline,
        .expansion = {.first_try = NEW_ARRAY(arena, size_t, branches),
                      .has_gap = NEW_ARRAY(arena, bool, formula->choices)},
        .steps_left = limit * TUNE_DNF_STEPS_PER_COMBINATION,
        .combinations_left = limit + 1,
        .taken = NEW_ARRAY(arena, const FormulaClause *, formula->choices),
        .same_taken = NEW_ARRAY(arena, const FormulaClause *, formula->choices),
        .uses = NEW_ARRAY(arena, size_t, branches),
    };
    for (size_t i = 0; i < branches; i++) {
        search.expansion.first_try[i] = SIZE_MAX;
    }
    const size_t mark = facts_mark(facts);
    search.expansion.is_complete =
        !assume_clause(facts, formula->top) || search_from(&search, (Agenda){.clause = formula->top});
    if (!search.expansion.is_complete) {
        search_for_each_branch(&search);
    }
    facts_undo(facts, mark);
    return search.expansion;
}

typedef struct {
    Arena *arena;
    const FormulaClause **taken; // by FormulaChoice.id, until it has been read
    Map seen;
    Literals literals;
} LiteralCollector;

static void read_clause(LiteralCollector *reading, const FormulaClause *clause) {
    FOR_EACH (item, &clause->items) {
        if (item->literal && map_add(reading->arena, &reading->seen, item->literal->conjunct.term)) {
            VEC_PUSH(reading->arena, &reading->literals, item->literal);
        } else if (item->choice && reading->taken[item->choice->id]) {
            const FormulaClause *branch = reading->taken[item->choice->id];
            reading->taken[item->choice->id] = NULL;
            read_clause(reading, branch);
        }
    }
}

Literals combination_literals(const OperationFormula *formula, const Combination *combination, Arena *arena) {
    LiteralCollector reading = {.arena = arena, .taken = NEW_ARRAY(arena, const FormulaClause *, formula->choices)};
    FOR_EACH (branch, combination) {
        reading.taken[(*branch)->choice->id] = *branch;
    }
    read_clause(&reading, formula->top);
    return reading.literals;
}
