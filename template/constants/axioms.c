// Axioms are indexed by what they reach. Those that matter to a template are the closure of its own reach.
//
// A witness must extend to a model of all the axioms. Those that are left out share no constant with the template, so
// they can take their values from any model whose given sets have the witness's sizes. An axiom that mentions one of
// the template's given sets is therefore left out only for one of these reasons:
//
//   - It is idle: it can be met whatever the sizes and the other constants are.
//   - The set is infinite in the witness, which is so unless the template depends on its extent, and also in some model
//     of the axioms. That is known if no axiom depends on its extent, or once such a model has been found.
//   - It is about an instance of a generic constant. A generic box speaks of all sets alike, and limits none.
#include "template/constants/axioms.h"

#include <stdlib.h>

#include "template/build.h"
#include "template/constants/definitions.h"
#include "template/frame.h"
#include "template/inhabited.h"
#include "template/logic/rewrite.h"
#include "template/lower/lowering.h"
#include "template/reach.h"

struct Axioms {
    Terms *terms;
    Arena *arena;
    Template all;
    size_t settled_constants;
    size_t settled_axioms;
    Map known;       // the axioms' terms
    Map in_types;    // constants that a constructor's domain mentions
    Map owned;       // an axiom's term, alone and with each constant that owns it
    Map isolated;    // axioms' terms that only their own constants lead to
    Map positions;   // constant -> size_t, among the variables
    Map by_constant; // constant -> Indices of axioms
    Map by_extent;   // name of a given set -> Indices of axioms that depend on its extent
    Map by_mention;  // name of a given set -> Indices of axioms that mention it
    Map generic;     // the terms of the axioms of generic constants' instances
    Map instances;   // the constants that came with those
    Map unlimited;   // names of given sets that are infinite in some model of the axioms
};

Axioms *axioms_new(Terms *terms) {
    Axioms *axioms = NEW(terms_arena(terms), Axioms);
    *axioms = (Axioms){.terms = terms, .arena = terms_arena(terms)};
    return axioms;
}

const Template *axioms_template(const Axioms *axioms) {
    return &axioms->all;
}

// \forall D @ p \land q  becomes two axioms, since each may define another constant. The declaration c == e,
// which arrives as c \in \{ e \}, becomes an equation.
static void add_axiom(Axioms *axioms, const Term *term, Origin origin) {
    if (term->op == TERM_MEMBER && term->args[1]->op == TERM_SET && term->args[1]->count == 1) {
        origin.is_declaration = false;
        add_axiom(axioms, term_binary(axioms->terms, TERM_EQUAL, term->args[0], term->args[1]->args[0]), origin);
    } else if (term->op == TERM_FORALL && binder_body(term)->op == TERM_AND) {
        for (size_t i = 0; i < binder_body(term)->count; i++) {
            add_axiom(axioms, term_with_operand(axioms->terms, term, 1, binder_body(term)->args[i], axioms->arena),
                      origin);
        }
    } else if (term->op != TERM_TRUE && map_add(axioms->arena, &axioms->known, term)) {
        VEC_PUSH(axioms->arena, &axioms->all.conjuncts,
                 (Conjunct){term, ROLE_AXIOM, origin.is_declaration, origin.span, .schema = origin.schema});
    }
}

static void add_conjuncts(Theory *theory, const Term *predicate, Origin origin, Map *visited) {
    const Term *inner = origin_enter(&origin, predicate);
    if (inner->op != TERM_AND) {
        add_axiom(theory->axioms, theory_plain(theory, predicate), origin);
    } else if (map_add(theory->arena, visited, inner)) {
        for (size_t i = 0; i < inner->count; i++) {
            add_conjuncts(theory, inner->args[i], origin, visited);
        }
    }
}

static void note_owner(Axioms *axioms, const Term *axiom, const Term *constant) {
    map_add(axioms->arena, &axioms->owned, axiom);
    map_put_pair(axioms->arena, &axioms->owned, axiom, constant, axiom);
}

// The constants of the axiom's own box that it mentions, or failing those the last declared one that is not generic.
static void note_owners(Axioms *axioms, const Term *axiom, const Variables *box) {
    const size_t *last = NULL;
    FOR_EACH (symbol, &axiom->symbols) {
        if (variables_find(box, *symbol)) {
            note_owner(axioms, axiom, *symbol);
        }
        const size_t *position = (*symbol)->index ? NULL : map_get(&axioms->positions, *symbol);
        last = position && (!last || *position > *last) ? position : last;
    }
    if (last && !map_get(&axioms->owned, axiom)) {
        note_owner(axioms, axiom, axioms->all.variables.items[*last].symbol);
    }
}

void axioms_add(Theory *theory, const Variables *constants, const Term *predicate) {
    Axioms *axioms = theory->axioms;
    FOR_EACH (constant, constants) {
        if (!map_get(&axioms->positions, constant->symbol)) {
            const size_t *position = arena_copy(axioms->arena, &axioms->all.variables.count, 1, sizeof *position);
            map_put(axioms->arena, &axioms->positions, constant->symbol, position);
            VEC_PUSH(axioms->arena, &axioms->all.variables, *constant);
        }
    }
    const size_t first = axioms->all.conjuncts.count;
    add_conjuncts(theory, predicate, (Origin){0}, &(Map){0});
    for (size_t i = first; i < axioms->all.conjuncts.count; i++) {
        note_owners(axioms, axioms->all.conjuncts.items[i].term, constants);
    }
}

void axioms_add_instance(Theory *theory, const Variables *constants, const Term *predicate) {
    Axioms *axioms = theory->axioms;
    const size_t first = axioms->all.conjuncts.count;
    axioms_add(theory, constants, predicate);
    FOR_EACH (constant, constants) {
        map_add(axioms->arena, &axioms->instances, constant->symbol);
    }
    for (size_t i = first; i < axioms->all.conjuncts.count; i++) {
        const Term *axiom = axioms->all.conjuncts.items[i].term;
        FOR_EACH (symbol, &axiom->symbols) {
            if ((*symbol)->index) {
                map_add(axioms->arena, &axioms->generic, axiom);
            }
        }
    }
}

void axioms_note_domain(Axioms *axioms, const Term *domain) {
    term_note_symbols(axioms->arena, &axioms->in_types, domain);
}

static void index_by_name(Arena *arena, Map *index, const Strings *names, size_t axiom) {
    FOR_EACH (name, names) {
        Indices *list = map_get_name(index, *name);
        if (!list) {
            list = NEW(arena, Indices);
            map_put_name(arena, index, *name, list);
        }
        VEC_PUSH(arena, list, axiom);
    }
}

static void index_by_constants(Axioms *axioms, size_t position) {
    const Conjunct *axiom = &axioms->all.conjuncts.items[position];
    Reach reach = {.terms = axioms->terms, .arena = arena_new()};
    reach_term(&reach, axiom->term);
    FOR_EACH (constant, map_get(&axioms->generic, axiom->term) ? &axiom->term->symbols : &reach.constants) {
        Indices *list = map_get(&axioms->by_constant, *constant);
        if (!list) {
            list = NEW(axioms->arena, Indices);
            map_put(axioms->arena, &axioms->by_constant, *constant, list);
        }
        VEC_PUSH(axioms->arena, list, position);
    }
    arena_free(reach.arena);
}

// An axiom about a generic constant may limit a given set through that constant's own axioms, as size[G] = 1 does.
static Reach reach_of_axiom(const Axioms *axioms, const Term *axiom, Arena *arena) {
    Reach reach = {.terms = axioms->terms, .arena = arena};
    reach_term(&reach, axiom);
    for (size_t i = 0; i < reach.constants.count; i++) {
        const Term *constant = reach.constants.items[i];
        const Indices *users = constant->index ? map_get(&axioms->by_constant, constant) : NULL;
        for (size_t j = 0; users && j < users->count; j++) {
            const Term *other = axioms->all.conjuncts.items[users->items[j]].term;
            if (map_get(&axioms->generic, other)) {
                reach_term(&reach, other);
            }
        }
    }
    return reach;
}

static void index_by_sets(Axioms *axioms, size_t position) {
    const Term *axiom = axioms->all.conjuncts.items[position].term;
    if (map_get(&axioms->generic, axiom)) {
        return;
    }
    const Reach reach = reach_of_axiom(axioms, axiom, arena_new());
    index_by_name(axioms->arena, &axioms->by_extent, &reach.extents.names, position);
    index_by_name(axioms->arena, &axioms->by_mention, &reach.mentions.names, position);
    FOR_EACH (name, &reach.extents.names) {
        map_put_name(axioms->arena, &axioms->unlimited, *name, NULL);
    }
    arena_free(reach.arena);
}

void axioms_settle(Axioms *axioms) {
    Variables *constants = &axioms->all.variables;
    Conjuncts *conjuncts = &axioms->all.conjuncts;
    if (constants->count > axioms->settled_constants && conjuncts->count > axioms->settled_axioms) {
        Template recent = {
            {.items = constants->items + axioms->settled_constants,
             .count = constants->count - axioms->settled_constants},
            {.items = conjuncts->items + axioms->settled_axioms, .count = conjuncts->count - axioms->settled_axioms},
        };
        find_definitions(axioms->terms, &recent);
    }
    for (; axioms->settled_constants < constants->count; axioms->settled_constants++) {
        Variable *constant = &constants->items[axioms->settled_constants];
        constant->is_in_types = map_get(&axioms->in_types, constant->symbol);
    }
    for (size_t i = axioms->settled_axioms; i < conjuncts->count; i++) {
        index_by_constants(axioms, i);
    }
    for (; axioms->settled_axioms < conjuncts->count; axioms->settled_axioms++) {
        index_by_sets(axioms, axioms->settled_axioms);
    }
}

bool axioms_pin_instance(const Axioms *axioms, const Term *instance) {
    const Indices *users = map_get(&axioms->instances, instance) ? map_get(&axioms->by_constant, instance) : NULL;
    for (size_t i = 0; users && i < users->count; i++) {
        const Conjunct *axiom = &axioms->all.conjuncts.items[users->items[i]];
        if (axiom->defines == instance && !map_get(&axioms->generic, axiom->term)) {
            return true;
        }
    }
    return false;
}

static void isolate(Axioms *axioms, const Term *axiom) {
    if (!map_add(axioms->arena, &axioms->isolated, axiom)) {
        return;
    }
    FOR_EACH (constant, &axiom->symbols) {
        const Indices *others = map_get(&axioms->by_constant, *constant);
        for (size_t i = 0; others && i < others->count; i++) {
            isolate(axioms, axioms->all.conjuncts.items[others->items[i]].term);
        }
    }
}

void axioms_isolate(Axioms *axioms, const Conjuncts *inconsistent) {
    FOR_EACH (axiom, inconsistent) {
        if (axiom->term->symbols.count) {
            isolate(axioms, axiom->term);
        }
    }
}

void theory_set_axioms_aside(Theory *theory, const Conjuncts *unsettled) {
    Axioms *axioms = theory->axioms;
    FOR_EACH (axiom, unsettled) {
        map_add(axioms->arena, &axioms->isolated, axiom->term);
    }
}

// Whether the axiom is all that is said of a constant, and some value meets it whatever else holds.
static bool is_idle(const Axioms *axioms, const Conjunct *axiom) {
    const Term *term = axiom->term;
    const Term *constant = term->op == TERM_MEMBER ? term->args[0] : term->op == TERM_EQUAL ? axiom->defines : NULL;
    const Indices *own = constant ? map_get(&axioms->by_constant, constant) : NULL;
    if (!own || own->count > 1 || !term->is_total || map_get(&axioms->in_types, constant)) {
        return false;
    }
    const Term *other = term->args[term->args[0] == constant];
    return !term_mentions(other, constant) && (term->op == TERM_EQUAL || set_is_inhabited(axioms->terms, other));
}

// Whether the axioms may forbid the given set to be infinite.
static bool is_limited(const Axioms *axioms, const char *set) {
    const Indices *users = map_get_name(&axioms->unlimited, set) ? NULL : map_get_name(&axioms->by_extent, set);
    for (size_t i = 0; users && i < users->count; i++) {
        if (!is_idle(axioms, &axioms->all.conjuncts.items[users->items[i]])) {
            return true;
        }
    }
    return false;
}

typedef struct {
    const Axioms *axioms;
    Reach reach;
    Map seen;
    Indices chosen;
} AxiomClosure;

// `constant` is NULL where the way to the axiom is a given set. A constant never comes without the axioms that its
// definition was read from, since they bring in the constants that the definition mentions.
static bool leads_to(const Axioms *axioms, const Term *constant, const Conjunct *axiom) {
    if (!(constant && term_mentions(axiom->term, constant)) && is_idle(axioms, axiom)) {
        return false;
    }
    return !map_get(&axioms->isolated, axiom->term) ||
           (constant && (axiom->defines == constant || !map_get(&axioms->owned, axiom->term) ||
                         map_get_pair(&axioms->owned, axiom->term, constant)));
}

static void choose(AxiomClosure *closure, const Indices *positions, const Term *constant) {
    for (size_t i = 0; positions && i < positions->count; i++) {
        const Conjunct *axiom = &closure->axioms->all.conjuncts.items[positions->items[i]];
        if (leads_to(closure->axioms, constant, axiom) && map_add(closure->reach.arena, &closure->seen, axiom)) {
            VEC_PUSH(closure->reach.arena, &closure->chosen, positions->items[i]);
            reach_term(&closure->reach, axiom->term);
        }
    }
}

static void close_over_axioms(AxiomClosure *closure) {
    const Axioms *axioms = closure->axioms;
    const Reach *reach = &closure->reach;
    for (size_t constant = 0, extent = 0, mention = 0;;) {
        if (constant < reach->constants.count) {
            const Term *symbol = reach->constants.items[constant++];
            choose(closure, map_get(&axioms->by_constant, symbol), symbol);
        } else if (extent < reach->extents.names.count) {
            choose(closure, map_get_name(&axioms->by_mention, reach->extents.names.items[extent++]), NULL);
        } else if (mention < reach->mentions.names.count) {
            const char *set = reach->mentions.names.items[mention++];
            choose(closure, is_limited(axioms, set) ? map_get_name(&axioms->by_mention, set) : NULL, NULL);
        } else {
            return;
        }
    }
}

Template axioms_relevant(const Axioms *axioms, const Template *template, Arena *arena) {
    Template relevant = {0};
    if (axioms->all.variables.count == 0 && axioms->all.conjuncts.count == 0) {
        return relevant;
    }
    AxiomClosure closure = {.axioms = axioms, .reach = {.terms = axioms->terms, .arena = arena_new()}};
    reach_template(&closure.reach, template);
    close_over_axioms(&closure);
    Indices constants = {0};
    FOR_EACH (constant, &closure.reach.constants) {
        VEC_PUSH(closure.reach.arena, &constants, *(const size_t *)map_get(&axioms->positions, *constant));
    }
    indices_sort(&constants);
    indices_sort(&closure.chosen);
    FOR_EACH (position, &constants) {
        VEC_PUSH(arena, &relevant.variables, axioms->all.variables.items[*position]);
    }
    FOR_EACH (position, &closure.chosen) {
        VEC_PUSH(arena, &relevant.conjuncts, axioms->all.conjuncts.items[*position]);
    }
    arena_free(closure.reach.arena);
    return relevant;
}

Templates theory_size_limits(const Theory *theory, Arena *arena) {
    const Axioms *axioms = theory->axioms;
    Templates groups = {0};
    Map grouped = {0};
    FOR_EACH (axiom, &axioms->all.conjuncts) {
        if (map_get(&grouped, axiom->term) || map_get(&axioms->generic, axiom->term) || is_idle(axioms, axiom)) {
            continue;
        }
        const Reach reach = reach_of_axiom(axioms, axiom->term, arena);
        bool may_limit = false;
        FOR_EACH (set, &reach.extents.names) {
            may_limit = may_limit || is_limited(axioms, *set);
        }
        if (may_limit) {
            Template *group = NEW(arena, Template);
            *group = axioms_relevant(axioms, &(Template){.conjuncts = {axiom, 1, 1}}, arena);
            FOR_EACH (member, &group->conjuncts) {
                map_add(arena, &grouped, member->term);
            }
            VEC_PUSH(arena, &groups, group);
        }
    }
    return groups;
}

void theory_lift_size_limits(Theory *theory, const Template *group) {
    Axioms *axioms = theory->axioms;
    Reach reach = {.terms = axioms->terms, .arena = arena_new()};
    reach_template(&reach, group);
    FOR_EACH (set, &reach.extents.names) {
        map_put_name(axioms->arena, &axioms->unlimited, *set, *set);
    }
    arena_free(reach.arena);
}
