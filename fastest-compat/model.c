// The campaign does the solving. This file adds Fastest's rule for which schemas are operations, and a Design for each
// of them.
#include "fastest-compat/model.h"

#include "template/build.h"
#include "template/logic/walk.h"

// An operation has a variable that it reads and one that it sets. Fastest does not list a sequential composition.
static bool is_operation(const Global *schema) {
    const Type *signature = schema->type->element;
    bool reads = false;
    bool sets = false;
    for (size_t i = 0; i < signature->count; i++) {
        const bool is_result = string_ends_with(signature->names[i], "'") || string_ends_with(signature->names[i], "!");
        reads = reads || !is_result;
        sets = sets || is_result;
    }
    const bool is_frame = string_starts_with(schema->name, "\\Delta ") || string_starts_with(schema->name, "\\Xi ");
    return reads && sets && !is_frame && schema->paragraph->body->kind != NODE_COMPOSE;
}

FastestModel *model_open(const CampaignOptions *options, Limits limits, Arena *arena, Diagnostics *diagnostics) {
    Campaign *campaign = campaign_open(options, arena, diagnostics);
    if (!campaign) {
        return NULL;
    }
    Theory *theory = campaign_theory(campaign);
    FastestModel *model = NEW(arena, FastestModel);
    *model = (FastestModel){arena, campaign, theory, theory_terms(theory), .limits = limits};
    model->replacements = (Substitution){.terms = model->terms, .arena = arena};
    const Globals schemas = theory_schema_names(theory);
    FOR_EACH (schema, &schemas) {
        if (is_operation(*schema)) {
            VEC_PUSH(arena, &model->operations, *schema);
        }
    }
    return model;
}

void model_close(FastestModel *model) {
    if (model) {
        campaign_close(model->campaign, NULL);
        arena_free(model->arena);
    }
}

void globals_remove(Globals *globals, const Global *global) {
    size_t kept = 0;
    FOR_EACH (other, globals) {
        if (*other != global) {
            globals->items[kept++] = *other;
        }
    }
    globals->count = kept;
}

Design *model_design(FastestModel *model, const Global *operation) {
    FOR_EACH (design, &model->designs) {
        if ((*design)->name == operation) {
            return *design;
        }
    }
    Schema *signature = NEW(model->arena, Schema);
    *signature = (Schema){.name = operation->name, .predicate = term_truth(model->terms, true)};
    VEC_APPEND(model->arena, &signature->variables, &theory_schema(model->theory, operation)->variables);
    FOR_EACH (variable, &signature->variables) {
        variable->part = PART_STATE;
    }
    Design *design = NEW(model->arena, Design);
    *design = (Design){.name = operation, .reader = tree_new(model->theory, signature)};
    VEC_PUSH(model->arena, &model->designs, design);
    return design;
}

TreeSite model_find(const FastestModel *model, const char *name) {
    FOR_EACH (design, &model->designs) {
        if (string_equal((*design)->name->name, name) && ((*design)->target || globals_find(&model->selected, name))) {
            return (TreeSite){.design = *design};
        }
    }
    FOR_EACH (design, &model->designs) {
        const bool may_hold = (*design)->target && string_starts_with(name, (*design)->name->name);
        Class *class = may_hold ? tree_find((*design)->target->tree, name) : NULL;
        if (class) {
            return (TreeSite){*design, class};
        }
    }
    return (TreeSite){0};
}

Annotation *model_annotation(FastestModel *model, const Class *class) {
    Annotation *annotation = map_get(&model->annotations, class);
    if (!annotation) {
        annotation = NEW(model->arena, Annotation);
        map_put(model->arena, &model->annotations, class, annotation);
    }
    return annotation;
}

// Whether it or a class above it is pruned.
static bool model_is_pruned(FastestModel *model, const Class *class) {
    return class && (model_annotation(model, class)->is_pruned || model_is_pruned(model, class->parent));
}

static void gather_leaves(FastestModel *model, Class *class, Arena *arena, Classes *leaves) {
    const size_t before = leaves->count;
    FOR_EACH (child, &class->children) {
        if (!model_annotation(model, *child)->is_pruned) {
            gather_leaves(model, *child, arena, leaves);
        }
    }
    if (leaves->count == before) {
        VEC_PUSH(arena, leaves, class);
    }
}

Classes model_leaves(FastestModel *model, Class *top, Arena *arena) {
    Classes leaves = {0};
    if (!model_is_pruned(model, top)) {
        gather_leaves(model, top, arena, &leaves);
    }
    return leaves;
}

TermList class_atoms(const Class *class, Arena *arena) {
    TermList atoms = class->stands_alone ? (TermList){0} : class_atoms(class->parent, arena);
    VEC_APPEND(arena, &atoms, &class->predicate);
    return atoms;
}

bool terms_contain(const TermList *terms, const Term *part) {
    TermWalk walk = {.arena = arena_new()};
    FOR_EACH (term, terms) {
        walk_through(&walk, *term);
    }
    const bool is_found = map_get(&walk.seen, part);
    arena_free(walk.arena);
    return is_found;
}

bool class_mentions(const Class *class, const Term *part) {
    return terms_contain(&class->predicate, part) || (!class->stands_alone && class_mentions(class->parent, part));
}
