// Elements are numbered for each given set in order of appearance. Those that the template names keep their numbers.
#include "zeval/renumber.h"

#include "template/build.h"
#include "template/logic/rewrite.h"
#include "template/logic/walk.h"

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
    TermWalk in_template;
    VEC(Counter) counters;
} Numbering;

static bool is_named(Numbering *numbering, const Term *element) {
    if (!numbering->has_read_template) {
        numbering->has_read_template = true;
        FOR_EACH (conjunct, &numbering->template->conjuncts) {
            walk_through(&numbering->in_template, conjunct->term);
        }
    }
    return map_get(&numbering->in_template.seen, element);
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

static const Term *renumber(Rewriter *rewriter, const Term *term) {
    return term->op == TERM_ELEMENT ? renumber_element(rewriter->context, term) : rewrite_operands(rewriter, term);
}

void renumber_elements(const Template *template, const Candidate *candidate, Terms *terms, Arena *arena, Map *values) {
    Numbering numbering = {.template = template,
                           .carriers = &candidate->carriers,
                           .terms = terms,
                           .arena = arena,
                           .in_template.arena = arena};
    Rewriter rewriter = {terms, arena, renumber, .context = &numbering};
    Map given = {0};
    FOR_EACH (assignment, &candidate->assignments) {
        map_put(arena, &given, assignment->symbol, assignment->value);
    }
    FOR_EACH (variable, &template->variables) {
        const Term *value = map_get(&given, variable->symbol);
        if (value && !variable->definition) {
            map_put(arena, values, variable->symbol, term_rewrite(&rewriter, value));
        }
    }
}
