// Elements are numbered for each given set in order of appearance. Those that the template names keep their numbers.
#include "zeval/renumber.h"

#include "template/build.h"

typedef struct {
    const Type *type;
    size_t next;
} Counter;

typedef struct {
    const Template *template;
    const Carriers *carriers;
    Terms *terms;
    Arena *arena;
    bool has_read_template;
    Map in_template; // its subterms
    Map renumbered;
    VEC(Counter) counters;
} Numbering;

static void read_term(Numbering *numbering, const Term *term) {
    if (map_add(numbering->arena, &numbering->in_template, term)) {
        for (size_t i = 0; i < term->count; i++) {
            read_term(numbering, term->args[i]);
        }
    }
}

static bool is_named(Numbering *numbering, const Term *element) {
    if (!numbering->has_read_template) {
        numbering->has_read_template = true;
        FOR_EACH (conjunct, &numbering->template->conjuncts) {
            read_term(numbering, conjunct->term);
        }
    }
    return map_get(&numbering->in_template, element);
}

static Counter *counter_of(Numbering *numbering, const Type *type) {
    FOR_EACH (counter, &numbering->counters) {
        if (type_equal(counter->type, type)) {
            return counter;
        }
    }
    VEC_PUSH(numbering->arena, &numbering->counters, (Counter){.type = type});
    return &VEC_LAST(&numbering->counters);
}

static const Term *renumber_element(Numbering *numbering, const Term *element) {
    FOR_EACH (carrier, numbering->carriers) {
        if (type_equal(carrier->type, element->type) && element->index >= carrier->size) {
            return element;
        }
    }
    if (is_named(numbering, element)) {
        return element;
    }
    Counter *counter = counter_of(numbering, element->type);
    do {
        element = term_element(numbering->terms, counter->type, counter->next++);
    } while (is_named(numbering, element));
    return element;
}

static const Term *renumber(Numbering *numbering, const Term *term) {
    if (!term->count && term->op != TERM_ELEMENT) {
        return term;
    }
    const Term *result = map_get(&numbering->renumbered, term);
    if (result) {
        return result;
    }
    const Term **args = NEW_ARRAY(numbering->arena, const Term *, term->count);
    bool has_changed = false;
    for (size_t i = 0; i < term->count; i++) {
        args[i] = renumber(numbering, term->args[i]);
        has_changed = has_changed || args[i] != term->args[i];
    }
    result = !term->count  ? renumber_element(numbering, term)
             : has_changed ? term_rebuild(numbering->terms, term, args)
                           : term;
    map_put(numbering->arena, &numbering->renumbered, term, result);
    return result;
}

void renumber_elements(const Template *template, const Candidate *candidate, Terms *terms, Arena *arena, Map *values) {
    Numbering numbering = {.template = template, .carriers = &candidate->carriers, .terms = terms, .arena = arena};
    Map given = {0};
    FOR_EACH (assignment, &candidate->assignments) {
        map_put(arena, &given, assignment->symbol, assignment->value);
    }
    FOR_EACH (variable, &template->variables) {
        const Term *value = map_get(&given, variable->symbol);
        if (value && !variable->definition) {
            map_put(arena, values, variable->symbol, renumber(&numbering, value));
        }
    }
}
