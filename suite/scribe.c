// From witnesses and clashes to text. Strings and entries are looked up by their LaTeX before anything more is done.
#include "suite/scribe.h"

#include <string.h>

#include "suite/determined.h"
#include "suite/plain.h"
#include "suite/recall.h"

enum { LONGEST_CITATION = 400 };

struct Scribe {
    const Theory *theory;
    Arena *arena;
    Map strings;
    Map entries;

    Terms *terms;
    Arena *scratch; // that of `terms`
    Map formulas;   // by term
};

Scribe *scribe_new(const Theory *theory, Arena *arena) {
    Scribe *scribe = NEW(arena, Scribe);
    scribe->theory = theory;
    scribe->arena = arena;
    return scribe;
}

Arena *scribe_arena(const Scribe *scribe) {
    return scribe->arena;
}

void scribe_begin(Scribe *scribe, Terms *terms) {
    scribe->terms = terms;
    scribe->scratch = terms_arena(terms);
    scribe->formulas = (Map){0};
}

const char *scribe_string(Scribe *scribe, const char *text) {
    return text ? map_intern(scribe->arena, &scribe->strings, text) : NULL;
}

static const char *printed(const Scribe *scribe, const Term *term, Notation notation, Markup markup) {
    notation.markup = markup;
    return term_string(scribe->scratch, term, &notation);
}

Formula scribe_formula(Scribe *scribe, const Term *term) {
    Formula *formula = map_get(&scribe->formulas, term);
    if (!formula) {
        formula = NEW(scribe->scratch, Formula);
        for (Markup markup = MARKUP_LATEX; markup <= MARKUP_UNICODE; markup++) {
            formula->in[markup] = map_intern(scribe->arena, &scribe->strings,
                                             printed(scribe, term, (Notation){.theory = scribe->theory}, markup));
        }
        map_put(scribe->scratch, &scribe->formulas, term, formula);
    }
    return *formula;
}

// It cuts at a space, and so never within a character.
static const char *shortened(Scribe *scribe, const char *text) {
    const char *space =
        strnlen(text, LONGEST_CITATION) == LONGEST_CITATION ? memrchr(text, ' ', LONGEST_CITATION) : NULL;
    return space ? scribe_string(scribe, string_format(scribe->scratch, "%.*s ...", (int)(space - text), text)) : text;
}

Citations scribe_clash(Scribe *scribe, const Conjuncts *clash) {
    Citations citations = {NEW_ARRAY(scribe->arena, Citation, clash->count), clash->count, clash->count};
    for (size_t i = 0; i < clash->count; i++) {
        const Conjunct *conjunct = &clash->items[i];
        const Formula z = scribe_formula(scribe, conjunct->term);
        citations.items[i] = (Citation){{{shortened(scribe, z.in[0]), shortened(scribe, z.in[1])}},
                                        conjunct->role,
                                        place_of(conjunct->span),
                                        conjunct->schema};
    }
    return citations;
}

static bool names_element(const ElementNames *names, const Type *type, size_t index) {
    FOR_EACH (name, names) {
        if (name->index == index && type_equal(name->type, type)) {
            return true;
        }
    }
    return false;
}

// The instances of a generic constant have one name, and may have different values.
static bool uses_name(const ElementNames *names, const Term *constant) {
    FOR_EACH (name, names) {
        if (string_equal(name->name, constant->name) && type_equal(name->type, constant->type)) {
            return true;
        }
    }
    return false;
}

// Settings are short, so this needs no memo.
static size_t elements_in(const Term *term, const Type *given) {
    size_t count = term->op == TERM_ELEMENT && type_equal(term->type, given) ? term->index + 1 : 0;
    for (size_t i = 0; term->op != TERM_NAMED && i < term->count; i++) {
        const size_t below = elements_in(term->args[i], given);
        count = below > count ? below : count;
    }
    return count;
}

size_t elements_named(const Conjuncts *settings, const Type *given) {
    size_t count = 0;
    FOR_EACH (setting, settings) {
        const size_t named = elements_in(setting->term, given);
        count = named > count ? named : count;
    }
    return count;
}

ElementNames constant_names(const Template *template, const Witness *witness, Arena *arena) {
    // What the user typed has a place, and the suite's own choices have none.
    Conjuncts typed = {0};
    FOR_EACH (conjunct, &template->conjuncts) {
        if (conjunct->role == ROLE_SETTING && conjunct->span.source) {
            VEC_PUSH(arena, &typed, *conjunct);
        }
    }
    ElementNames names = {0};
    FOR_EACH (bound, &witness->values) {
        const Term *symbol = bound->variable.symbol;
        if (symbol->op == TERM_CONSTANT && bound->value && bound->value->kind == VALUE_ELEMENT &&
            !names_element(&names, symbol->type, bound->value->index) && !uses_name(&names, symbol) &&
            bound->value->index >= elements_named(&typed, symbol->type)) {
            VEC_PUSH(arena, &names, (ElementName){symbol->type, bound->value->index, symbol->name});
        }
    }
    return names;
}

static Notation case_notation(const Scribe *scribe, const Template *template, const Witness *witness,
                              const ElementNames *borrowed) {
    ElementNames names = {0};
    for (size_t i = 0; borrowed && i < borrowed->count; i++) {
        if (!variables_named(&template->variables, borrowed->items[i].name)) {
            VEC_PUSH(scribe->scratch, &names, borrowed->items[i]);
        }
    }
    const ElementNames own = constant_names(template, witness, scribe->scratch);
    FOR_EACH (name, &own) {
        if (!names_element(&names, name->type, name->index)) {
            VEC_PUSH(scribe->scratch, &names, *name);
        }
    }
    return (Notation){.theory = scribe->theory, .elements = names};
}

static const Entry *entry_of(Scribe *scribe, const Bound *bound, const char *name, Notation notation) {
    const Variable *variable = &bound->variable;
    const bool shows_value = variable->definition && bound->value && bound->value->is_plain;
    const Term *term =
        shows_value ? value_term(scribe->terms, bound->value, variable->symbol->type, variable->shape) : bound->term;
    const char *latex = printed(scribe, term, notation, MARKUP_LATEX);
    const char *key = string_format(scribe->scratch, "%s %llx %s", name,
                                    (unsigned long long)(variable->shape ? variable->shape->hash : 0), latex);
    Entry *entry = map_get_name(&scribe->entries, key);
    if (!entry) {
        entry = NEW(scribe->arena, Entry);
        entry->name = scribe_string(scribe, name);
        entry->z.in[MARKUP_LATEX] = scribe_string(scribe, latex);
        entry->z.in[MARKUP_UNICODE] = scribe_string(scribe, printed(scribe, term, notation, MARKUP_UNICODE));
        entry->plain = scribe_string(scribe, plain_text(bound, &notation, scribe->terms, scribe->scratch));
        map_put_name(scribe->arena, &scribe->entries, arena_string(scribe->arena, key), entry);
    }
    return entry;
}

static void put_extents(Scribe *scribe, const Witness *witness, const Notation *notation, Case *example) {
    FOR_EACH (carrier, &witness->carriers) {
        Extent extent = {.name = scribe_string(scribe, carrier->type->name)};
        for (size_t i = 0; i < carrier->size; i++) {
            const char *member = notation_element_name(notation, carrier->type, i, scribe->scratch);
            VEC_PUSH(scribe->arena, &extent.members, scribe_string(scribe, member));
        }
        VEC_PUSH(scribe->arena, &example->given, extent);
    }
}

// Moves a finished vector to the scribe's arena, where it takes no more room than it needs.
#define KEEP(scribe, vec)                                                                                              \
    ((vec)->items = arena_copy((scribe)->arena, (vec)->items, (vec)->count, sizeof *(vec)->items),                     \
     (vec)->capacity = (vec)->count)

const Case *scribe_case(Scribe *scribe, const Template *template, const Witness *witness,
                        const ElementNames *borrowed) {
    Case *example = NEW(scribe->arena, Case);
    const Notation notation = case_notation(scribe, template, witness, borrowed);
    const Map determined = determined_variables(template, witness, scribe->terms);
    put_extents(scribe, witness, &notation, example);
    FOR_EACH (bound, &witness->values) {
        const Variable *variable = &bound->variable;
        if (recall_lists(scribe->theory, variable)) {
            const char *name = recall_name(scribe->theory, variable, scribe->scratch);
            VEC_PUSH(scribe->scratch, &example->parts[variable->part], entry_of(scribe, bound, name, notation));
        }
        if (part_is_result(variable->part)) {
            Strings *list = map_get(&determined, variable->symbol) ? &example->determined : &example->free;
            VEC_PUSH(scribe->scratch, list, scribe_string(scribe, variable->symbol->name));
        }
    }
    FOR_EACH (axiom, &witness->assumed) {
        VEC_PUSH(scribe->arena, &example->assumed, scribe_formula(scribe, axiom->term));
    }
    for (size_t part = 0; part < PART_COUNT; part++) {
        KEEP(scribe, &example->parts[part]);
    }
    KEEP(scribe, &example->determined);
    KEEP(scribe, &example->free);
    return example;
}
