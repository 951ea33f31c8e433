// Walks the marked predicate a conjunction at a time. The conjuncts that mention no result are that conjunction's
// decision, and the others are reached where it is true. Invariants, declarations and the equations of \Xi are neither.
#include "tactics/criteria/decisions.h"

#include "support/tunables.h"
#include "tactics/disjuncts/conditional.h"
#include "template/build.h"
#include "template/logic/one_point.h"
#include "template/substitute.h"

typedef struct {
    Theory *theory;
    Terms *terms;
    Arena *arena;
    Frame *frame;
    Map results;
    Map hidden;
    Map visited; // (predicate, reach)
    Structure structure;
} DecisionWalk;

typedef struct {
    const Term *term; // marked within
    Origin origin;
} MarkedConjunct;

typedef VEC(MarkedConjunct) MarkedConjuncts;

static void walk_conjunction(DecisionWalk *walk, const Term *predicate, Origin origin, const Term *reach);
static void walk_conditionals(DecisionWalk *walk, const Term *term, Span span, const Term *reach);

const Term *shape_placeholder(Terms *terms, size_t index) {
    return term_intern(terms, &(Term){.op = TERM_OPAQUE, .name = "condition", .index = index});
}

const Term *shape_filled(Terms *terms, const Term *shape, const TermList *conditions) {
    if (shape->op == TERM_OPAQUE) {
        return conditions->items[shape->index];
    }
    const Term **args = NEW_ARRAY(terms_arena(terms), const Term *, shape->count);
    for (size_t i = 0; i < shape->count; i++) {
        args[i] = shape_filled(terms, shape->args[i], conditions);
    }
    return shape->op == TERM_NOT ? term_not(terms, args[0]) : term_rebuild(terms, shape, args);
}

static bool is_new(DecisionWalk *walk, const Term *term, const Term *reach) {
    if (map_get_pair(&walk->visited, term, reach)) {
        return false;
    }
    walk->structure.is_incomplete |= walk->visited.count >= TUNE_DECISION_PLACES;
    map_put_pair(walk->arena, &walk->visited, term, reach, term);
    return !walk->structure.is_incomplete;
}

// A state's invariant within a guard counts as one condition.
static const Term *shape_of(DecisionWalk *walk, const Term *predicate, Origin origin, TermList *conditions) {
    const Term *bare = origin_enter(&origin, predicate);
    const Term *plain = theory_plain(walk->theory, predicate);
    if (term_is(plain, OP_TRUTH)) {
        return plain;
    }
    if (!term_is(bare, OP_CONNECTIVE) || bare->op == TERM_NOT_TRUE || origin.in_invariant ||
        conditions->count >= TUNE_DECISION_CONDITIONS) {
        VEC_PUSH(walk->arena, conditions, plain);
        return shape_placeholder(walk->terms, conditions->count - 1);
    }
    const Term **args = NEW_ARRAY(walk->arena, const Term *, bare->count);
    for (size_t i = 0; i < bare->count; i++) {
        args[i] = shape_of(walk, bare->args[i], origin, conditions);
    }
    return term_rebuild(walk->terms, bare, args);
}

static void add_decision(DecisionWalk *walk, const Term *predicate, Span span, const Term *reach) {
    Visit visit = {.reach = reach};
    const Term *shape = shape_of(walk, predicate, (Origin){0}, &visit.conditions);
    Decision decision = {shape, visit.conditions.count, .span = span};
    if (!decision.width || term_mentions_any(predicate, &walk->hidden) || !is_new(walk, predicate, reach)) {
        return;
    }
    VEC_PUSH(walk->arena, &decision.visits, visit);
    VEC_PUSH(walk->arena, &walk->structure.decisions, decision);
    FOR_EACH (condition, &visit.conditions) {
        walk_conditionals(walk, *condition, span, reach);
    }
}

static const Term *reach_with(const DecisionWalk *walk, const Term *reach, const Term *condition) {
    const Term *plain = theory_plain(walk->theory, condition);
    return term_mentions_any(plain, &walk->hidden) ? reach : term_and(walk->terms, reach, plain);
}

static void walk_conditionals(DecisionWalk *walk, const Term *term, Span span, const Term *reach) {
    const TermList conditionals = conditionals_of(term, walk->arena);
    FOR_EACH (conditional, &conditionals) {
        const Term *const *args = (*conditional)->args;
        if (is_new(walk, *conditional, reach)) {
            add_decision(walk, args[0], span, reach);
            walk_conditionals(walk, args[1], span, reach_with(walk, reach, args[0]));
            walk_conditionals(walk, args[2], span, reach_with(walk, reach, term_not(walk->terms, args[0])));
        }
    }
}

static bool is_guard(const DecisionWalk *walk, const Term *term) {
    return !term_mentions_any(term, &walk->results) && !term_mentions_any(term, &walk->hidden);
}

static void gather(DecisionWalk *walk, const Term *predicate, Origin origin, MarkedConjuncts *pieces, Map *seen) {
    const Term *bare = origin_enter(&origin, predicate);
    if (origin.in_invariant || origin.is_declaration || !map_add(walk->arena, seen, bare)) {
        return;
    }
    if (bare->op == TERM_EXISTS && !is_guard(walk, bare)) {
        const Term *body = frame_open(walk->frame, bare);
        FOR_EACH (variable, frame_variables(walk->frame)) {
            if (variable->part == PART_HIDDEN) {
                map_add(walk->arena, &walk->hidden, variable->symbol);
            }
        }
        gather(walk, body, origin, pieces, seen);
    } else if (bare->op != TERM_AND) {
        VEC_PUSH(walk->arena, pieces, (MarkedConjunct){bare, origin});
    }
    for (size_t i = 0; bare->op == TERM_AND && i < bare->count; i++) {
        gather(walk, bare->args[i], origin, pieces, seen);
    }
}

// Puts their values in place of the hidden variables that equations fix. Those equations go.
static void resolve_hidden(DecisionWalk *walk, MarkedConjuncts *pieces) {
    TermList equations = {0};
    FOR_EACH (piece, pieces) {
        if (piece->term->op == TERM_EQUAL && term_mentions_any(piece->term, &walk->hidden)) {
            VEC_PUSH(walk->arena, &equations, piece->term);
        }
    }
    const Assignments values = solve_equations(walk->terms, &walk->hidden, &equations, walk->arena);
    Substitution substitution = {.terms = walk->terms, .arena = walk->arena};
    FOR_EACH (value, &values) {
        substitution_add(&substitution, value->symbol, value->value);
    }
    FOR_EACH (piece, pieces) {
        const Term *term = substitute(&substitution, piece->term);
        const bool is_used = term != piece->term && term->op == TERM_EQUAL &&
                             (term->args[0] == term->args[1] || piece->term->args[0]->op == TERM_BINDING ||
                              piece->term->args[1]->op == TERM_BINDING) &&
                             is_guard(walk, term);
        piece->term = is_used ? term_truth(walk->terms, true) : term;
    }
}

static Span span_of(const Term *predicate, Origin origin) {
    origin_enter(&origin, predicate);
    return origin.span;
}

static void walk_effect(DecisionWalk *walk, MarkedConjunct piece, const Term *reach) {
    const Term *term = piece.term;
    if (term->op == TERM_OR) {
        for (size_t i = 0; i < term->count; i++) {
            walk_conjunction(walk, term->args[i], piece.origin, reach);
        }
    } else if (term->op == TERM_IMPLIES) {
        add_decision(walk, term->args[0], span_of(term->args[0], piece.origin), reach);
        walk_conjunction(walk, term->args[1], piece.origin, reach_with(walk, reach, term->args[0]));
    } else if (term->op == TERM_IFF) {
        const bool is_left = is_guard(walk, term->args[0]);
        add_decision(walk, term->args[!is_left], span_of(term->args[!is_left], piece.origin), reach);
    } else {
        const Term *atom = theory_plain(walk->theory, term);
        walk_conditionals(walk, atom, piece.origin.span, reach);
        if (!term_mentions_any(atom, &walk->hidden)) {
            VEC_PUSH(walk->arena, &walk->structure.effects, (Effect){reach, atom, piece.origin.span});
        }
    }
}

static void walk_conjunction(DecisionWalk *walk, const Term *predicate, Origin origin, const Term *reach) {
    MarkedConjuncts pieces = {0};
    if (!map_get_pair(&walk->visited, &predicate->args, reach)) {
        map_put_pair(walk->arena, &walk->visited, &predicate->args, reach, predicate);
        gather(walk, predicate, origin, &pieces, &(Map){0});
    }
    resolve_hidden(walk, &pieces);
    TermList guards = {0};
    Span span = {0};
    FOR_EACH (piece, &pieces) {
        if (piece->term->op != TERM_TRUE && is_guard(walk, piece->term)) {
            span = guards.count ? span : piece->origin.span;
            VEC_PUSH(walk->arena, &guards, piece->term);
        }
    }
    const Term *guard = term_junction(walk->terms, TERM_AND, guards.items, guards.count);
    add_decision(walk, guard, span, reach);
    FOR_EACH (piece, &pieces) {
        if (!is_guard(walk, piece->term) && !piece->origin.in_frame && !walk->structure.is_incomplete) {
            walk_effect(walk, *piece, reach_with(walk, reach, guard));
        }
    }
}

Structure structure_of(Theory *theory, const Schema *operation) {
    DecisionWalk walk = {theory, theory_terms(theory), theory_arena(theory), .frame = frame_new(theory, operation)};
    FOR_EACH (variable, &operation->variables) {
        if (part_is_result(variable->part)) {
            map_add(walk.arena, &walk.results, variable->symbol);
        }
    }
    walk.structure.beyond = term_truth(walk.terms, false);
    walk_conjunction(&walk, operation->predicate, (Origin){0}, term_truth(walk.terms, true));
    structure_read_code(theory, operation, &walk.structure);
    return walk.structure;
}
