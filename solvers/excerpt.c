// A variable is reached from a conjunct that mentions it, and from the shape or definition of one that is reached.
#include "solvers/excerpt.h"

#include "support/map.h"
#include "template/build.h"

const Term *declared_symbol(const Term *predicate) {
    return predicate->op == TERM_MEMBER && term_is_symbol(predicate->args[0]) ? predicate->args[0] : NULL;
}

const Term *conjunction_of(const Conjuncts *conjuncts, Terms *terms) {
    TermList operands = {0};
    FOR_EACH (conjunct, conjuncts) {
        VEC_PUSH(terms_arena(terms), &operands, conjunct->term);
    }
    return term_junction(terms, TERM_AND, operands.items, operands.count);
}

Conjuncts template_select(const Template *template, const TermList *terms, Arena *arena) {
    Map wanted = {0};
    FOR_EACH (term, terms) {
        map_add(arena, &wanted, *term);
    }
    Conjuncts selected = {0};
    FOR_EACH (conjunct, &template->conjuncts) {
        if (map_get(&wanted, conjunct->term)) {
            VEC_PUSH(arena, &selected, *conjunct);
        }
    }
    return selected;
}

static bool equates(const Term *predicate, const Term *symbol) {
    return predicate->op == TERM_EQUAL && (predicate->args[0] == symbol || predicate->args[1] == symbol);
}

// The constants whose definitions need an axiom that is not kept. An equation needs no other; a definition point by
// point also needs the declaration, which says that there are no more points.
static Map undefined_constants(const Template *template, const Conjuncts *conjuncts, Arena *arena) {
    Map kept = {0};
    Map pointwise = {0};
    FOR_EACH (conjunct, conjuncts) {
        map_add(arena, &kept, conjunct->term);
        if (conjunct->defines && !equates(conjunct->term, conjunct->defines)) {
            map_add(arena, &pointwise, conjunct->defines);
        }
    }
    Map undefined = {0};
    FOR_EACH (conjunct, &template->conjuncts) {
        const Term *declared = conjunct->is_declaration ? declared_symbol(conjunct->term) : NULL;
        const Term *served = declared && map_get(&pointwise, declared) ? declared : conjunct->defines;
        if (served && !map_get(&kept, conjunct->term)) {
            map_add(arena, &undefined, served);
        }
    }
    return undefined;
}

typedef struct {
    Arena *arena;
    Map variables; // symbol -> Variable
    Map undefined;
    Map reached;
} VariableReach;

static void reach_from(VariableReach *reach, const Term *term) {
    FOR_EACH (symbol, &term->symbols) {
        const Variable *variable = map_get(&reach->variables, *symbol);
        if (variable && map_add(reach->arena, &reach->reached, *symbol)) {
            reach_from(reach, variable->shape);
            if (variable->definition && !map_get(&reach->undefined, *symbol)) {
                reach_from(reach, variable->definition);
            }
        }
    }
}

static void reach_from_all(VariableReach *reach, const Template *template, const Conjuncts *conjuncts) {
    FOR_EACH (variable, &template->variables) {
        map_put(reach->arena, &reach->variables, variable->symbol, variable);
    }
    FOR_EACH (variable, &template->variables) {
        if (variable->is_in_types) {
            reach_from(reach, variable->symbol);
        }
    }
    FOR_EACH (conjunct, conjuncts) {
        reach_from(reach, conjunct->term);
    }
}

const Template *template_excerpt(const Template *template, const Conjuncts *conjuncts, Arena *arena) {
    VariableReach reach = {.arena = arena_new()};
    reach.undefined = undefined_constants(template, conjuncts, reach.arena);
    reach_from_all(&reach, template, conjuncts);
    Template *excerpt = NEW(arena, Template);
    FOR_EACH (conjunct, conjuncts) {
        VEC_PUSH(arena, &excerpt->conjuncts, *conjunct);
        if (conjunct->defines && map_get(&reach.undefined, conjunct->defines)) {
            VEC_LAST(&excerpt->conjuncts).defines = NULL;
        }
    }
    FOR_EACH (variable, &template->variables) {
        Variable kept = *variable;
        if (map_get(&reach.undefined, kept.symbol)) {
            kept.definition = NULL;
            kept.is_determined = false;
        }
        if (map_get(&reach.reached, kept.symbol)) {
            VEC_PUSH(arena, &excerpt->variables, kept);
        }
    }
    arena_free(reach.arena);
    return excerpt;
}

const Template *template_defined_excerpt(const Template *template, const Conjuncts *conjuncts, Arena *arena) {
    VariableReach reach = {.arena = arena_new()};
    reach_from_all(&reach, template, conjuncts);
    TermList wanted = {0};
    FOR_EACH (conjunct, conjuncts) {
        VEC_PUSH(reach.arena, &wanted, conjunct->term);
    }
    FOR_EACH (conjunct, &template->conjuncts) {
        const Term *declared = conjunct->is_declaration ? declared_symbol(conjunct->term) : NULL;
        const Term *subject = conjunct->defines ? conjunct->defines : declared;
        const Variable *variable = subject ? map_get(&reach.variables, subject) : NULL;
        if (variable && variable->definition && map_get(&reach.reached, subject)) {
            VEC_PUSH(reach.arena, &wanted, conjunct->term);
        }
    }
    const Conjuncts selected = template_select(template, &wanted, reach.arena);
    const Template *excerpt = template_excerpt(template, &selected, arena);
    arena_free(reach.arena);
    return excerpt;
}

// A node of a union-find forest. The root holds its group's conjuncts.
typedef struct ConjunctGroup {
    struct ConjunctGroup *parent;
    Conjuncts conjuncts;
} ConjunctGroup;

static ConjunctGroup *root_of(ConjunctGroup *group) {
    while (group->parent) {
        group->parent = group->parent->parent ? group->parent->parent : group->parent;
        group = group->parent;
    }
    return group;
}

static void join_symbols(const Map *groups, ConjunctGroup *group, const Term *term) {
    FOR_EACH (symbol, &term->symbols) {
        ConjunctGroup *other = map_get(groups, *symbol);
        if (other && root_of(other) != root_of(group)) {
            root_of(group)->parent = root_of(other);
        }
    }
}

Templates template_groups(const Template *template, Arena *arena) {
    Map of_symbol = {0};
    FOR_EACH (variable, &template->variables) {
        map_put(arena, &of_symbol, variable->symbol, NEW(arena, ConjunctGroup));
    }
    FOR_EACH (variable, &template->variables) {
        join_symbols(&of_symbol, map_get(&of_symbol, variable->symbol), variable->shape);
        if (variable->definition) {
            join_symbols(&of_symbol, map_get(&of_symbol, variable->symbol), variable->definition);
        }
    }
    ConjunctGroup *of_conjunct = NEW_ARRAY(arena, ConjunctGroup, template->conjuncts.count);
    for (size_t i = 0; i < template->conjuncts.count; i++) {
        join_symbols(&of_symbol, &of_conjunct[i], template->conjuncts.items[i].term);
    }
    VEC(ConjunctGroup *) roots = {0};
    for (size_t i = 0; i < template->conjuncts.count; i++) {
        ConjunctGroup *root = root_of(&of_conjunct[i]);
        if (!root->conjuncts.count) {
            VEC_PUSH(arena, &roots, root);
        }
        VEC_PUSH(arena, &root->conjuncts, template->conjuncts.items[i]);
    }
    Templates groups = {0};
    FOR_EACH (root, &roots) {
        VEC_PUSH(arena, &groups, template_defined_excerpt(template, &(*root)->conjuncts, arena));
    }
    return groups;
}
