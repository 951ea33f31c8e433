// A value is read from its plain form, since that is what an implementation is given, and otherwise from its Z.
#include "suite/recall.h"

#include <string.h>

#include "template/build.h"
#include "template/logic/rewrite.h"

typedef struct {
    Theory *theory;
    const Template *template;
    const Case *example;
    Arena *arena;
    RecalledCase result;
} Recall;

bool recall_lists(const Theory *theory, const Variable *variable) {
    if (variable->part != PART_CONSTANT || !variable->definition) {
        return true;
    }
    const Global *global = specification_find(theory_specification(theory), variable->symbol->name);
    return global && !global->paragraph->in_prelude && !global->paragraph->parameters.count;
}

const char *recall_name(const Theory *theory, const Variable *variable, Arena *arena) {
    const Term *symbol = variable->symbol;
    // Two instances of a generic constant have one name, and are told apart by their parameters.
    if (symbol->op == TERM_CONSTANT && symbol->index) {
        return term_string(arena, symbol, &(Notation){.theory = theory, .shows_types = true});
    }
    const char *decoration = part_decoration(variable->part);
    const size_t cut = string_ends_with(symbol->name, decoration) ? strlen(decoration) : 0;
    return arena_substring(arena, symbol->name, strlen(symbol->name) - cut);
}

const Entry *entries_find(const Entries *entries, const char *name) {
    FOR_EACH (entry, entries) {
        if (string_equal((*entry)->name, name)) {
            return *entry;
        }
    }
    return NULL;
}

// A generic schema's parameter is a given set that the specification does not declare.
static void read_extent(Recall *r, const Extent *extent) {
    const Global *global = specification_find(theory_specification(r->theory), extent->name);
    if (global && global->kind != GLOBAL_GIVEN) {
        r->result.fault = string_format(r->arena, "%s is not a given set", extent->name);
        return;
    }
    PlainReader *reader = &r->result.reader;
    Arena *lasting = theory_arena(r->theory);
    const Type *type =
        global ? global->type->element : theory_parameter_type(r->theory, arena_string(lasting, extent->name), lasting);
    const size_t before = reader->names.count;
    FOR_EACH (member, &extent->members) {
        plain_element(reader, type, *member);
    }
    VEC_PUSH(r->arena, &reader->carriers, (Carrier){type, reader->names.count - before});
}

// The theory numbers elements in its own way, and reads one that is named after a constant as that constant.
static const Term *with_own_elements(Rewriter *rewriter, const Term *term) {
    Recall *r = rewriter->context;
    const bool is_element = term->op == TERM_ELEMENT;
    if (is_element || (term->op == TERM_CONSTANT && term->type->kind == TYPE_GIVEN)) {
        const char *name = is_element ? theory_element_name(r->theory, term->type, term->index, r->arena) : term->name;
        const Entry *constant = is_element ? NULL : entries_find(&r->example->parts[PART_CONSTANT], name);
        const bool is_alias =
            constant && constant->plain && !string_equal(constant->plain, string_format(r->arena, "\"%s\"", name));
        const Term *element = is_alias ? NULL : plain_element(&r->result.reader, term->type, name);
        return element ? element : term;
    }
    return rewrite_operands(rewriter, term);
}

static const Term *read_z(Recall *r, const Variable *variable, const char *z) {
    Arena *lasting = theory_arena(r->theory);
    const Source *source = source_new(lasting, "the suite", arena_string(lasting, z));
    const Phrase phrase = {.span = source_span(source),
                           .kind = PHRASE_EXPRESSION,
                           .type = variable->symbol->type,
                           .allows_elements = true};
    Diagnostics diagnostics = {.arena = r->arena};
    const Term *term = theory_read(r->theory, phrase, NULL, &diagnostics);
    if (!term) {
        r->result.fault = string_format(r->arena, "the value of %s cannot be read: %s", variable->symbol->name,
                                        diagnostics.entries.items[0].message);
        return NULL;
    }
    return term_rewrite(&(Rewriter){theory_terms(r->theory), r->arena, with_own_elements, .context = r}, term);
}

static const Term *read_entry(Recall *r, const Variable *variable, const Entry *entry) {
    if (!entry->plain) {
        return variable->definition ? NULL : read_z(r, variable, entry->z.in[MARKUP_LATEX]);
    }
    json_t *json = json_loads(entry->plain, JSON_DECODE_ANY, NULL);
    const Term *symbol = variable->symbol;
    const Term *term =
        plain_read(&r->result.reader, json, symbol->type, variable->shape, symbol->name, &r->result.fault);
    json_decref(json);
    return term;
}

static void read_variables(Recall *r, Map *used) {
    FOR_EACH (variable, &r->template->variables) {
        if (r->result.fault || variable->part == PART_HIDDEN) {
            continue;
        }
        const Entries *entries = &r->example->parts[variable->part];
        const Entry *entry = entries_find(entries, recall_name(r->theory, variable, r->arena));
        if (!entry) {
            if (variable->part == PART_STATE || variable->part == PART_INPUT) {
                r->result.fault = string_format(r->arena, "it has no value for %s", variable->symbol->name);
            }
            continue;
        }
        map_put_pair(r->arena, used, entry, entries, entry);
        const Term *value = read_entry(r, variable, entry);
        if (value && variable->definition) {
            VEC_PUSH(r->arena, &r->result.definitions,
                     term_binary(theory_terms(r->theory), TERM_EQUAL, variable->symbol, value));
        } else if (value) {
            VEC_PUSH(r->arena, &r->result.candidate.assignments, (Assignment){variable->symbol, value});
        }
    }
}

// A class may reach constants that its operation does not, so only the other parts can have too much.
static void check_all_used(Recall *r, const Map *used) {
    for (Part part = PART_STATE; part <= PART_OUTPUT; part++) {
        const Entries *entries = &r->example->parts[part];
        FOR_EACH (entry, entries) {
            if (!r->result.fault && !map_get_pair(used, *entry, entries)) {
                r->result.fault =
                    string_format(r->arena, "the operation has no %s%s", (*entry)->name, part_decoration(part));
            }
        }
    }
}

RecalledCase recall_case(Theory *theory, const Template *template, const Case *example, Arena *arena) {
    Recall r = {theory, template, example, arena, {.reader = {.terms = theory_terms(theory), .arena = arena}}};
    FOR_EACH (extent, &example->given) {
        read_extent(&r, extent);
    }
    Map used = {0};
    read_variables(&r, &used);
    check_all_used(&r, &used);
    VEC_APPEND(arena, &r.result.candidate.carriers, &r.result.reader.carriers);
    return r.result;
}
