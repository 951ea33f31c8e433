// Expands the formula, and plans one class for each group of combinations that have the same guard. A written
// disjunct that is in no combination gets a plan too, for the solver to prove empty. Plans are numbered in source
// order. Then either all become classes, or only enough to take each branch.
#include "tactics/disjuncts/dnf.h"

#include <assert.h>
#include <stdlib.h>

#include "support/map.h"
#include "support/tunables.h"
#include "tactics/disjuncts/combinations.h"
#include "tactics/disjuncts/guard.h"
#include "tactics/disjuncts/merge.h"
#include "tactics/disjuncts/route.h"
#include "template/build.h"
#include "template/code.h"

// A DNF class that may be made. It is the disjunction of its members, or if it has none, of all the ways to reach one
// of its goals.
typedef struct {
    Combinations members;
    FormulaClauses goals;
    FormulaClauses branches; // those that lie in it
    size_t position;         // how many combinations come before it
    size_t number;
    Class *class; // once it is made
    bool is_empty;
} PlannedClass;

typedef VEC(PlannedClass *) PlannedClasses;

typedef struct {
    PlannedClasses plans; // those that take it
    size_t tries;
    bool is_settled; // there is nothing left to try
    bool has_class;  // one that is not known to be empty
} BranchState;

typedef struct Dnf {
    Tree *tree;
    Arena *arena;
    const OperationFormula *formula;
    Deadline deadline; // of tree_add_dnf, while that runs
    Facts *blank;
    PlannedClasses plans;
    bool is_complete;      // the plans hold every combination
    size_t numbers;        // those that the first plans have taken
    BranchState *branches; // by FormulaClause.id
} Dnf;

static Indices disjuncts_among(const Dnf *dnf, const FormulaClauses *branches, Arena *scratch) {
    Indices ids = {0};
    Map seen = {0};
    FOR_EACH (branch, branches) {
        if ((*branch)->written && map_add(scratch, &seen, (*branch)->written)) {
            VEC_PUSH(dnf->arena, &ids, (*branch)->written->id);
        }
    }
    indices_sort(&ids);
    return ids;
}

static Class *make_class(const Dnf *dnf, PlannedClass *plan, Arena *scratch) {
    const size_t count = plan->members.count ? plan->members.count : 1;
    Literals *members = NEW_ARRAY(scratch, Literals, count);
    FormulaClauses branches = {0};
    VEC_APPEND(scratch, &branches, &plan->branches);
    for (size_t i = 0; i < plan->members.count; i++) {
        members[i] = combination_literals(dnf->formula, &plan->members.items[i], scratch);
    }
    if (plan->members.count == 0) {
        const Route route = route_to(dnf->formula, &plan->goals, scratch);
        members[0] = route_literals(&route, dnf->tree, scratch, &branches);
    }
    Class class = class_of_members(dnf->tree, dnf->blank, members, count, scratch);
    class.disjuncts = disjuncts_among(dnf, &branches, scratch);
    plan->class = tree_add(dnf->tree, dnf->tree->root, &class, plan->number);
    arena_clear(scratch);
    return plan->class;
}

// Shows that one of the conditions is undefined: neither it nor its negation is true.
static void add_remainder(const Dnf *dnf, const bool *has_gap, Arena *scratch) {
    Terms *terms = theory_terms(dnf->tree->theory);
    TermList undefined = {0};
    FOR_EACH (branch, &dnf->formula->branches) {
        const FormulaChoice *choice = (*branch)->choice;
        if (has_gap[choice->id]) {
            const Term *either = term_or(terms, choice->condition, term_not(terms, choice->condition));
            VEC_PUSH(scratch, &undefined, term_not_true(terms, either));
        }
    }
    if (undefined.count > 0) {
        const Route route = route_to_gaps(dnf->formula, has_gap, scratch);
        FormulaClauses forced = {0};
        const Literals literals = route_literals(&route, dnf->tree, scratch, &forced);
        Class class = class_of_members(dnf->tree, dnf->blank, &literals, 1, scratch);
        class.is_remainder = true;
        class.own.count = 0;
        class.disjuncts = disjuncts_among(dnf, &forced, scratch);
        VEC_PUSH(dnf->arena, &class.predicate, term_junction(terms, TERM_OR, undefined.items, undefined.count));
        tree_add(dnf->tree, dnf->tree->root, &class, dnf->numbers + 1);
    }
}

static PlannedClass *add_plan(Dnf *dnf, size_t position) {
    PlannedClass *plan = NEW(dnf->arena, PlannedClass);
    plan->position = position;
    plan->number = dnf->plans.count + 1;
    VEC_PUSH(dnf->arena, &dnf->plans, plan);
    return plan;
}

static void add_goal(const Dnf *dnf, PlannedClass *plan, const FormulaClause *goal) {
    VEC_PUSH(dnf->arena, &plan->goals, goal);
    VEC_PUSH(dnf->arena, &plan->branches, goal);
}

static void plan_combinations(Dnf *dnf, const Combinations *combinations, Arena *arena) {
    Arena *scratch = arena_new();
    // Paths through a summarised loop differ only in hidden variables, and each still needs a test.
    const bool merges = !code_is_function(dnf->tree->theory, dnf->tree->operation->name);
    Map by_guard = {0};
    Map included = {0}; // (PlannedClass, FormulaClause)
    for (size_t i = 0; i < combinations->count && !deadline_passed(dnf->deadline); i++) {
        const Combination *combination = &combinations->items[i];
        const Literals literals = combination_literals(dnf->formula, combination, scratch);
        const TermList guard = guard_of(dnf->tree, &literals, dnf->blank, scratch);
        const Term *identity = guard_identity(theory_terms(dnf->tree->theory), &guard, scratch);
        PlannedClass *plan = merges ? map_get(&by_guard, identity) : NULL;
        if (!plan) {
            plan = add_plan(dnf, i);
            map_put(arena, &by_guard, identity, plan);
        }
        Combination member = {0};
        FOR_EACH (branch, combination) {
            VEC_PUSH(dnf->arena, &member, *branch);
            if (!map_get_pair(&included, plan, *branch)) {
                map_put_pair(arena, &included, plan, *branch, plan);
                VEC_PUSH(dnf->arena, &plan->branches, *branch);
                VEC_PUSH(dnf->arena, &dnf->branches[(*branch)->id].plans, plan);
            }
        }
        VEC_PUSH(dnf->arena, &plan->members, member);
        arena_clear(scratch);
    }
    arena_free(scratch);
}

static void plan_dead_disjuncts(Dnf *dnf, const Expansion *expansion, Arena *arena) {
    const size_t count = dnf->tree->disjuncts.count;
    bool *is_alive = NEW_ARRAY(arena, bool, count);
    PlannedClass **plans = NEW_ARRAY(arena, PlannedClass *, count);
    FOR_EACH (branch, &dnf->formula->branches) {
        if ((*branch)->written && dnf->branches[(*branch)->id].plans.count > 0) {
            is_alive[(*branch)->written->id] = true;
        }
    }
    FOR_EACH (branch, &dnf->formula->branches) {
        const WrittenDisjunct *written = (*branch)->written;
        if (written && !is_alive[written->id] && (!written->within || is_alive[written->within->id])) {
            if (!plans[written->id]) {
                plans[written->id] = add_plan(dnf, expansion->first_try[(*branch)->id]);
            }
            add_goal(dnf, plans[written->id], *branch);
        }
    }
}

// A dead disjunct comes before the combination that followed its first try.
static int compare_plans(const void *a, const void *b) {
    const PlannedClass *left = *(PlannedClass *const *)a;
    const PlannedClass *right = *(PlannedClass *const *)b;
    if (left->position != right->position) {
        return left->position < right->position ? -1 : 1;
    }
    const int order = (left->members.count > 0) - (right->members.count > 0);
    return order ? order : (left->number > right->number) - (left->number < right->number);
}

static void number_plans(Dnf *dnf) {
    if (dnf->plans.count > 0) {
        qsort(dnf->plans.items, dnf->plans.count, sizeof *dnf->plans.items, compare_plans);
    }
    FOR_EACH (plan, &dnf->plans) {
        (*plan)->number = ++dnf->numbers;
    }
}

static size_t count_without_class(const Dnf *dnf, const PlannedClass *plan) {
    size_t count = 0;
    FOR_EACH (branch, &plan->branches) {
        count += !dnf->branches[(*branch)->id].has_class;
    }
    return count;
}

// The untried plan that takes the branch and the most others that need a class. NULL if the branch is dead.
static PlannedClass *next_plan(Dnf *dnf, const FormulaClause *branch) {
    BranchState *state = &dnf->branches[branch->id];
    PlannedClass *best = NULL;
    size_t most = 0;
    FOR_EACH (plan, &state->plans) {
        const size_t count = (*plan)->class ? 0 : count_without_class(dnf, *plan);
        if (count > most) {
            best = *plan;
            most = count;
        }
    }
    if (best && state->tries++ < TUNE_DNF_BRANCH_TRIES) {
        return best;
    }
    state->is_settled = true;
    if (!best && dnf->is_complete) {
        return NULL;
    }
    PlannedClass *open = add_plan(dnf, SIZE_MAX);
    open->number = dnf->numbers + 2 + branch->id; // past the remainder's
    add_goal(dnf, open, branch);
    return open;
}

static void note_class_of(const Dnf *dnf, const PlannedClass *plan) {
    FOR_EACH (branch, &plan->branches) {
        dnf->branches[(*branch)->id].has_class = true;
    }
}

// Appends a plan for each branch that has no class.
static void choose_cover(Dnf *dnf, Arena *arena, PlannedClasses *chosen) {
    FOR_EACH (branch, &dnf->formula->branches) {
        dnf->branches[(*branch)->id].has_class = false;
    }
    FOR_EACH (plan, &dnf->plans) {
        if ((*plan)->class && !(*plan)->is_empty) {
            note_class_of(dnf, *plan);
        }
    }
    FOR_EACH (branch, &dnf->formula->branches) {
        const BranchState *state = &dnf->branches[(*branch)->id];
        const bool is_due = !state->has_class && !state->is_settled && !deadline_passed(dnf->deadline);
        PlannedClass *plan = is_due ? next_plan(dnf, *branch) : NULL;
        if (plan) {
            note_class_of(dnf, plan);
            VEC_PUSH(arena, chosen, plan);
        }
    }
}

static Classes make_classes(const Dnf *dnf, PlannedClasses plans, Arena *arena) {
    if (plans.count > 0) {
        qsort(plans.items, plans.count, sizeof *plans.items, compare_plans);
    }
    Classes classes = {0};
    Arena *scratch = arena_new();
    for (size_t i = 0; i < plans.count && !deadline_passed(dnf->deadline); i++) {
        VEC_PUSH(arena, &classes, make_class(dnf, plans.items[i], scratch));
    }
    arena_free(scratch);
    return classes;
}

static Expansion expand(const Dnf *dnf, size_t max_classes, Arena *arena) {
    Facts *facts = facts_new(arena, theory_terms(dnf->tree->theory));
    const Template *whole = class_template(dnf->tree, dnf->tree->root, NULL, arena);
    // If the axioms contradict each other, none is assumed: they would refute every class, and are reported separately.
    FOR_EACH (conjunct, &whole->conjuncts) {
        if (conjunct->role == ROLE_AXIOM && !facts_assume(facts, conjunct->term, true)) {
            facts_undo(facts, 0);
            break;
        }
    }
    const size_t classes = max_classes < DEFAULT_MAX_CLASSES ? DEFAULT_MAX_CLASSES : max_classes;
    return formula_expand(dnf->formula, facts,
                          (classes < INT32_MAX ? classes : INT32_MAX) * TUNE_DNF_COMBINATIONS_PER_CLASS, dnf->deadline,
                          arena);
}

void tree_add_dnf(Tree *tree, size_t max_classes, Deadline deadline) {
    assert(tree->root->children.count == 0);
    const Checkpoint start = tree_checkpoint(tree);
    Arena *arena = theory_arena(tree->theory);
    Arena *scratch = arena_new();
    Dnf *dnf = tree->dnf = NEW(arena, Dnf);
    *dnf = (Dnf){.tree = tree, .arena = arena, .formula = formula_of(tree, deadline), .deadline = deadline};
    dnf->blank = facts_new(arena, theory_terms(tree->theory));
    dnf->branches = NEW_ARRAY(arena, BranchState, dnf->formula->branches.count);

    const Expansion expansion = expand(dnf, max_classes, scratch);
    dnf->is_complete = expansion.is_complete;
    plan_combinations(dnf, &expansion.combinations, scratch);
    const size_t groups = dnf->plans.count;
    if (dnf->is_complete) {
        plan_dead_disjuncts(dnf, &expansion, scratch);
    }
    if (dnf->is_complete && dnf->plans.count == 0) {
        add_plan(dnf, 0);
    }
    number_plans(dnf);

    tree->covers_branches = !dnf->is_complete || (groups > max_classes && groups > 1);
    PlannedClasses chosen = {0};
    FOR_EACH (plan, &dnf->plans) {
        if (!tree->covers_branches || (*plan)->members.count == 0) {
            VEC_PUSH(scratch, &chosen, *plan);
        }
    }
    if (tree->covers_branches) {
        choose_cover(dnf, scratch, &chosen);
    }
    make_classes(dnf, chosen, scratch);
    if (deadline_passed(deadline)) {
        tree_rewind(tree, start);
        tree->disjuncts.count = 0;
        tree->covers_branches = false;
    } else {
        add_remainder(dnf, expansion.has_gap, scratch);
    }
    dnf->deadline = (Deadline){0};
    arena_free(scratch);
}

Classes tree_retry_branches(Tree *tree, const Classes *empty, Arena *arena) {
    if (!tree->covers_branches) {
        return (Classes){0};
    }
    Map is_empty = {0};
    FOR_EACH (class, empty) {
        map_add(arena, &is_empty, *class);
    }
    FOR_EACH (plan, &tree->dnf->plans) {
        (*plan)->is_empty = (*plan)->is_empty || ((*plan)->class && map_get(&is_empty, (*plan)->class));
    }
    PlannedClasses chosen = {0};
    choose_cover(tree->dnf, arena, &chosen);
    return make_classes(tree->dnf, chosen, arena);
}
