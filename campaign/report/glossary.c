// Cases are text by now, so their elements are found among their words.
#include "campaign/report/glossary.h"

#include <ctype.h>

#include "campaign/state.h"

typedef struct {
    Campaign *campaign;
    const Specification *specification;
    Arena *arena;
    Arena *scratch;
    Glossary glossary;
    VEC(const Type *) given_sets;
    Map texts; // those that were searched, by address
    Map words; // and the words in them
} GlossaryBuilder;

static bool is_letter(char c) {
    return isalnum((unsigned char)c) || (c & 0x80);
}

const char *latex_next_word(const char **at, Arena *arena) {
    const char *start = *at;
    while (*start && !is_letter(start[*start == '\\'])) {
        start++;
    }
    const char *end = start + (*start == '\\');
    while (is_letter(*end) || *end == '_' || *end == '\'' || *end == '?' || *end == '!' ||
           (end[0] == '\\' && end[1] == '_')) {
        end++;
    }
    *at = end;
    return *start ? arena_substring(arena, start, (size_t)(end - start)) : NULL;
}

static const char *name_latex(const GlossaryBuilder *c, const char *name) {
    return markup_string(c->arena, name, MARKUP_LATEX);
}

static Typing typing(const GlossaryBuilder *c, const char *name, const Type *type) {
    Text set = {.arena = c->arena};
    type_print(&set, type, MARKUP_LATEX);
    return (Typing){name_latex(c, name), text_string(&set)};
}

static void add_globals(GlossaryBuilder *c) {
    FOR_EACH (paragraph, &c->specification->paragraphs) {
        for (size_t i = 0; !(*paragraph)->in_prelude && i < (*paragraph)->globals.count; i++) {
            const Global *global = (*paragraph)->globals.items[i];
            VEC_PUSH(c->arena, &c->glossary.globals, name_latex(c, global->name));
            if (global->kind == GLOBAL_GIVEN) {
                VEC_PUSH(c->scratch, &c->given_sets, global->type->element);
            } else if (global->kind == GLOBAL_CONSTANT && global->type->kind == TYPE_GIVEN) {
                VEC_PUSH(c->arena, &c->glossary.elements, typing(c, global->name, global->type));
            }
        }
    }
}

static void add_signature(GlossaryBuilder *c, const Target *target) {
    Signature signature = {.operation = target->name->name};
    FOR_EACH (parameter, &target->name->paragraph->parameters) {
        const Type *given = theory_parameter_type(c->campaign->theory, *parameter, c->scratch);
        VEC_PUSH(c->arena, &signature.parameters, name_latex(c, given->name));
        VEC_PUSH(c->scratch, &c->given_sets, given);
    }
    FOR_EACH (variable, frame_variables(target->tree->frame)) {
        if (variable->part == PART_HIDDEN) {
            VEC_PUSH(c->arena, &signature.hidden, typing(c, variable->symbol->name, variable->symbol->type));
        }
    }
    VEC_PUSH(c->arena, &c->glossary.signatures, signature);
}

// The operations of a saved suite are no targets, and may be gone from the specification.
static void add_saved_signatures(GlossaryBuilder *c, const Suite *suite) {
    Map operations = {0};
    FOR_EACH (class, &suite->classes) {
        map_put_name(c->scratch, &operations, class->operation, class);
    }
    const Globals schemas = theory_schema_names(c->campaign->theory);
    FOR_EACH (schema, &schemas) {
        const bool is_saved = map_get_name(&operations, (*schema)->name);
        const Target *target = is_saved ? target_attempt(c->campaign, *schema, TARGET_OPERATION) : NULL;
        if (target) {
            add_signature(c, target);
        }
    }
}

static void add_if_element(GlossaryBuilder *c, const char *name) {
    if (map_get_name(&c->words, name)) {
        return;
    }
    map_put_name(c->scratch, &c->words, name, name);
    FOR_EACH (given, &c->given_sets) {
        if (theory_names_element(c->campaign->theory, *given, name, c->scratch)) {
            VEC_PUSH(c->arena, &c->glossary.elements, typing(c, name, *given));
            return;
        }
    }
}

static const char *canonical(const char *word, Arena *arena) {
    Text name = {.arena = arena};
    for (const char *at = word; *at; at++) {
        text_put_bytes(&name, at, at[0] != '\\' || at[1] != '_');
    }
    return text_string(&name);
}

static void search(GlossaryBuilder *c, const char *latex) {
    if (map_add(c->scratch, &c->texts, latex)) {
        for (const char *word; (word = latex_next_word(&latex, c->scratch));) {
            add_if_element(c, canonical(word, c->scratch));
        }
    }
}

static void search_case(GlossaryBuilder *c, const Case *example) {
    FOR_EACH (extent, &example->given) {
        FOR_EACH (member, &extent->members) {
            add_if_element(c, *member);
        }
    }
    for (size_t part = 0; part < PART_COUNT; part++) {
        FOR_EACH (entry, &example->parts[part]) {
            search(c, (*entry)->z.in[MARKUP_LATEX]);
        }
    }
}

Glossary glossary_compile(Campaign *campaign, const Suite *suite, Arena *arena) {
    GlossaryBuilder c = {campaign, theory_specification(campaign->theory), arena, .scratch = arena_new()};
    add_globals(&c);
    FOR_EACH (target, &campaign->targets) {
        add_signature(&c, *target);
    }
    if (!campaign->targets.count) {
        add_saved_signatures(&c, suite);
    }
    for (size_t i = 0; c.given_sets.count && i < suite->classes.count; i++) {
        const SuiteClass *class = &suite->classes.items[i];
        FOR_EACH (formula, &class->predicate) {
            search(&c, formula->in[MARKUP_LATEX]);
        }
        if (class->outcome.example) {
            search_case(&c, class->outcome.example);
        }
    }
    arena_free(c.scratch);
    return c.glossary;
}
