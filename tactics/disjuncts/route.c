// While only one way leads on, a route takes it and keeps its literals apart, each with its place in the source.
// Where the ways fork, one more literal says that one of them is taken.
#include "tactics/disjuncts/route.h"

#include "support/map.h"
#include "template/build.h"

bool route_has_choice(const Route *route, const FormulaChoice *choice) {
    return route->leads[choice->id];
}

static size_t count_ways_in(const Route *route, const FormulaClause *clause) {
    size_t ways = 0;
    FOR_EACH (item, &clause->items) {
        ways += item->choice && route->leads[item->choice->id];
    }
    return ways;
}

bool route_has_branch(const Route *route, const FormulaClause *branch) {
    return route->is_goal[branch->id] || count_ways_in(route, branch) > 0;
}

static bool is_gap(const Route *route, const FormulaChoice *choice) {
    return route->gaps && route->gaps[choice->id];
}

static void find_leads(Route *route, const FormulaClause *clause, bool *visited) {
    FOR_EACH (item, &clause->items) {
        const FormulaChoice *choice = item->choice;
        if (!choice || visited[choice->id]) {
            continue;
        }
        visited[choice->id] = true;
        route->leads[choice->id] = is_gap(route, choice);
        FOR_EACH (branch, &choice->branches) {
            find_leads(route, *branch, visited);
            route->leads[choice->id] = route->leads[choice->id] || route_has_branch(route, *branch);
        }
    }
}

static Route route_new(const OperationFormula *formula, const FormulaClauses *goals, const bool *gaps, Arena *arena) {
    Route route = {.formula = formula,
                   .is_goal = NEW_ARRAY(arena, bool, formula->branches.count),
                   .gaps = gaps,
                   .leads = NEW_ARRAY(arena, bool, formula->choices)};
    FOR_EACH (goal, goals) {
        route.is_goal[(*goal)->id] = true;
    }
    find_leads(&route, formula->top, NEW_ARRAY(arena, bool, formula->choices));
    return route;
}

Route route_to(const OperationFormula *formula, const FormulaClauses *goals, Arena *arena) {
    return route_new(formula, goals, NULL, arena);
}

Route route_to_gaps(const OperationFormula *formula, const bool *gaps, Arena *arena) {
    return route_new(formula, &(FormulaClauses){0}, gaps, arena);
}

typedef struct {
    const Route *route;
    Tree *tree;
    Terms *terms;
    Arena *arena;
    Map through; // Choice -> what through_choice gave
    Map opened;  // Choice -> what open_choice gave
    Literals literals;
    FormulaClauses *forced;
} RouteWalk;

static bool opens_existential(const FormulaClause *clause) {
    FOR_EACH (term, &clause->implied) {
        if ((*term)->op == TERM_EXISTS) {
            return true;
        }
    }
    return false;
}

// The choice as one literal, with hidden variables for the existentials in its branches. The one that \semi makes binds
// a whole state, which no solver could take as a quantifier.
static const Literal *open_choice(RouteWalk *walk, const FormulaChoice *choice) {
    const Literal *known = choice->condition ? &choice->whole : map_get(&walk->opened, choice);
    if (known) {
        return known;
    }
    bool differs = false;
    TermList branches = {0};
    FOR_EACH (branch, &choice->branches) {
        TermList parts = {0};
        FOR_EACH (item, &(*branch)->items) {
            const Literal *part = item->choice ? open_choice(walk, item->choice) : item->literal;
            differs |= item->choice && part != &item->choice->whole;
            VEC_PUSH(walk->arena, &parts, part->conjunct.term);
        }
        differs |= opens_existential(*branch);
        VEC_PUSH(walk->arena, &branches, term_junction(walk->terms, TERM_AND, parts.items, parts.count));
    }
    Literal *open = arena_copy(walk->arena, &choice->whole, 1, sizeof *open);
    open->conjunct.term = term_junction(walk->terms, TERM_OR, branches.items, branches.count);
    map_put(walk->arena, &walk->opened, choice, differs ? open : &choice->whole);
    return map_get(&walk->opened, choice);
}

// NULL for the one choice of a clause that leads to a goal branch, since reaching that makes the choice true.
static const Literal *literal_beside_route(RouteWalk *walk, const Item *item, size_t ways) {
    if (!item->choice) {
        return item->literal;
    }
    const bool is_implied = ways == 1 && !walk->route->gaps && route_has_choice(walk->route, item->choice);
    return is_implied ? NULL : open_choice(walk, item->choice);
}

static const Term *through_choice(RouteWalk *walk, const FormulaChoice *choice);

// That one of the clause's choices reaches a goal.
static const Term *through_clause(RouteWalk *walk, const FormulaClause *clause) {
    TermList ways = {0};
    FOR_EACH (item, &clause->items) {
        if (item->choice && route_has_choice(walk->route, item->choice)) {
            VEC_PUSH(walk->arena, &ways, through_choice(walk, item->choice));
        }
    }
    return term_junction(walk->terms, TERM_OR, ways.items, ways.count);
}

// That the branch is true, and reaches a goal.
static const Term *through_branch(RouteWalk *walk, const FormulaClause *branch) {
    if (walk->route->is_goal[branch->id]) {
        return branch->term;
    }
    TermList parts = {0};
    const size_t ways = count_ways_in(walk->route, branch);
    FOR_EACH (item, &branch->items) {
        const Literal *literal = literal_beside_route(walk, item, ways);
        if (literal) {
            VEC_PUSH(walk->arena, &parts, literal->conjunct.term);
        }
    }
    VEC_PUSH(walk->arena, &parts, through_clause(walk, branch));
    return term_junction(walk->terms, TERM_AND, parts.items, parts.count);
}

// That the choice reaches a goal, given that it is true.
static const Term *through_choice(RouteWalk *walk, const FormulaChoice *choice) {
    const Term *result = map_get(&walk->through, choice);
    if (result) {
        return result;
    }
    TermList ways = {0};
    TermList branches = {0};
    FOR_EACH (branch, &choice->branches) {
        VEC_PUSH(walk->arena, &branches, (*branch)->term);
        if (route_has_branch(walk->route, *branch)) {
            VEC_PUSH(walk->arena, &ways, through_branch(walk, *branch));
        }
    }
    if (is_gap(walk->route, choice)) {
        const Term *some_branch = term_junction(walk->terms, TERM_OR, branches.items, branches.count);
        VEC_PUSH(walk->arena, &ways, term_not_true(walk->terms, some_branch));
    }
    result = term_junction(walk->terms, TERM_OR, ways.items, ways.count);
    map_put(walk->arena, &walk->through, choice, result);
    return result;
}

// NULL if there is none, or more than one.
static const FormulaClause *only_way_through(const Route *route, const FormulaChoice *choice) {
    const FormulaClause *way = NULL;
    size_t ways = is_gap(route, choice);
    FOR_EACH (branch, &choice->branches) {
        if (route_has_branch(route, *branch)) {
            way = *branch;
            ways++;
        }
    }
    return ways == 1 ? way : NULL;
}

static void walk_clause(RouteWalk *walk, const FormulaClause *clause) {
    const bool has_arrived = clause->choice && walk->route->is_goal[clause->id];
    const size_t ways = has_arrived ? 0 : count_ways_in(walk->route, clause);
    bool forks = ways > 0;
    FOR_EACH (item, &clause->items) {
        const FormulaClause *way = item->choice && ways == 1 ? only_way_through(walk->route, item->choice) : NULL;
        if (way) {
            forks = false;
            VEC_PUSH(walk->arena, walk->forced, way);
            walk_clause(walk, way);
        } else if (literal_beside_route(walk, item, ways)) {
            VEC_PUSH(walk->arena, &walk->literals, literal_beside_route(walk, item, ways));
        }
    }
    if (forks) {
        const Schema *operation = walk->tree->operation;
        Literal *fork = NEW(walk->arena, Literal);
        fork->conjunct = (Conjunct){.term = through_clause(walk, clause), .role = ROLE_TACTIC, .span = operation->span};
        VEC_PUSH(walk->arena, &walk->literals, fork);
    }
}

Literals route_literals(const Route *route, Tree *tree, Arena *arena, FormulaClauses *forced) {
    RouteWalk walk = {
        .route = route, .tree = tree, .terms = theory_terms(tree->theory), .arena = arena, .forced = forced};
    walk_clause(&walk, route->formula->top);
    return walk.literals;
}
