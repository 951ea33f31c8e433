// Collects the equations that hold throughout a template, and follows them from what is known before the operation.
#include "campaign/determined.h"

typedef struct {
    Arena *arena;
    Map memo; // from a predicate to its Assignments
} Collector;

// A record is fixed part by part. Where the other side is no record, each part depends on all of it.
static void match(const Collector *c, const Term *pattern, const Term *value, Assignments *found) {
    if (pattern->op == TERM_VARIABLE) {
        VEC_PUSH(c->arena, found, (Assignment){pattern, value});
    } else if (pattern->op == TERM_TUPLE || pattern->op == TERM_BINDING || pattern->op == TERM_BRANCH) {
        const bool is_alike = value->op == pattern->op && value->index == pattern->index;
        for (size_t i = 0; i < pattern->count; i++) {
            match(c, pattern->args[i], is_alike ? value->args[i] : value, found);
        }
    }
}

static bool includes(const Assignments *equations, Assignment wanted) {
    FOR_EACH (equation, equations) {
        if (equation->symbol == wanted.symbol && equation->value == wanted.value) {
            return true;
        }
    }
    return false;
}

static const Assignments *equations_of(Collector *c, const Term *predicate);

static void add_common(Collector *c, const Term *disjunction, Assignments *found) {
    const Assignments *first = equations_of(c, disjunction->args[0]);
    FOR_EACH (equation, first) {
        size_t agreeing = 1;
        while (agreeing < disjunction->count && includes(equations_of(c, disjunction->args[agreeing]), *equation)) {
            agreeing++;
        }
        if (agreeing == disjunction->count) {
            VEC_PUSH(c->arena, found, *equation);
        }
    }
}

static const Assignments *equations_of(Collector *c, const Term *predicate) {
    Assignments *found = map_get(&c->memo, predicate);
    if (found) {
        return found;
    }
    found = NEW(c->arena, Assignments);
    map_put(c->arena, &c->memo, predicate, found);
    if (predicate->op == TERM_EQUAL) {
        match(c, predicate->args[0], predicate->args[1], found);
        match(c, predicate->args[1], predicate->args[0], found);
    } else if (predicate->op == TERM_OR && predicate->count) {
        add_common(c, predicate, found);
    } else if (predicate->op == TERM_AND) {
        for (size_t i = 0; i < predicate->count; i++) {
            const Assignments *part = equations_of(c, predicate->args[i]);
            VEC_APPEND(c->arena, found, part);
        }
    }
    return found;
}

static bool is_known(const Map *known, const Term *term) {
    FOR_EACH (symbol, &term->symbols) {
        if (!map_get(known, *symbol)) {
            return false;
        }
    }
    return true;
}

Map determined_variables(const Template *template, Arena *arena) {
    Map known = {0};
    FOR_EACH (variable, &template->variables) {
        if (variable->part == PART_CONSTANT || variable->part == PART_STATE || variable->part == PART_INPUT) {
            map_add(arena, &known, variable->symbol);
        }
    }
    // What a tactic or an option adds narrows the test, and not what the operation may answer.
    Collector collector = {.arena = arena};
    Assignments equations = {0};
    FOR_EACH (conjunct, &template->conjuncts) {
        if (conjunct->role != ROLE_TACTIC && conjunct->role != ROLE_SETTING) {
            const Assignments *part = equations_of(&collector, conjunct->term);
            VEC_APPEND(arena, &equations, part);
        }
    }
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        FOR_EACH (equation, &equations) {
            has_grown |= is_known(&known, equation->value) && map_add(arena, &known, equation->symbol);
        }
    }
    return known;
}
